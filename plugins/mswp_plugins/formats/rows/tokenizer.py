"""The ways in which lines can be cut into equally long rows of symbols."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mswp_plugins.formats.rows.symbols import BLANK, symbol_of

_SPOILER = re.compile(r"\|\|[^|]+\|\|")
_CHARACTER = re.compile(r":[a-z_]{3,}:|.")
_EMOJI = re.compile(rf"{_SPOILER.pattern}|:[a-z_]{{3,}}:|\S")
_BOXED = re.compile(r"\[([^\[\],]*)\]")
_BOXES = re.compile(rf"(?:\s*+{_BOXED.pattern}){{2,}}\s*")
_ONE_CELL = re.compile(r".|-?[0-9]+")

_symbol = lru_cache(maxsize=256)(symbol_of)

Rows = list[list[str]]


class Split(NamedTuple):
    rows: Rows
    cost: float = 0
    margin: bool = False
    """Whether its blanks may as well be indentation, and so are cells only if they are 0s."""
    uncovered: frozenset[tuple[int, int]] | None = None
    """Among spoilers, the cells that are in none."""


def splits(lines: list[str]) -> list[Split]:
    """Those whose rows are equally long. A line of spaces is a row only where blanks are cells."""
    found: list[Split] = []
    for split in attempts(lines):
        even = len(set(map(len, split.rows))) == 1 and split.rows[0]
        if even and all(split.rows != other.rows for other in found):
            found.append(split)
    return found


def attempts(lines: list[str]) -> Iterator[Split]:
    """The likeliest comes first, even if its rows are not equally long."""
    if not (filled := [line for line in lines if line.strip()]):
        return
    text = "\n".join(filled)
    if "||" in text and "|" not in _SPOILER.sub("", text):
        yield _spoilers(filled)
        return
    if all(map(_BOXES.fullmatch, filled)):
        yield Split([[*map(_symbol, _BOXED.findall(line))] for line in filled])
        return
    if all(line.lstrip().startswith("|") for line in filled):
        lines = filled = [line.lstrip()[1:] for line in filled]
    if all(line.rstrip().endswith("|") for line in filled):
        lines = filled = [line.rstrip()[:-1] for line in filled]
    delimiter = next((one for one in "|,;\t" if all(one in line for line in filled)), None)
    if delimiter:
        yield from _delimited([line for line in lines if delimiter in line], delimiter)
    if not delimiter or (delimiter == "\t" and all("\t" not in x.strip() for x in filled)):
        yield from _spaced(lines)


def _spoilers(lines: list[str]) -> Split:
    cells = [_EMOJI.findall(line) for line in lines]
    uncovered = frozenset(
        (x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell[0] != "|"
    )
    return Split([[_symbol(cell.strip("|")) for cell in row] for row in cells], 0, False, uncovered)


def _delimited(lines: list[str], delimiter: str) -> Iterator[Split]:
    rows = [[*map(_symbol, line.split(delimiter))] for line in lines]
    if any(" " in cell for cell in {cell for row in rows for cell in row}):
        return
    # Spreadsheets leave empty rows and columns around a board, and programs a last separator.
    spans = [(row, [x for x, cell in enumerate(row) if cell != BLANK]) for row in rows]
    used = [y for y, (_, columns) in enumerate(spans) if columns]
    inner = [row[columns[0] : columns[-1] + 1] for row, columns in spans if columns]
    edges = {(columns[0], columns[-1]) for _, columns in spans if columns}
    if len(edges) == 1 and all(BLANK not in row for row in inner):
        joined = len(inner[0]) == 1 and len(inner[0][0]) > 1
        if len(used) == used[-1] - used[0] + 1:
            yield _words([row[0] for row in inner]) if joined else Split(inner)
    yield Split(rows)
    if all(row[-1] == BLANK for row in rows):
        yield Split([row[:-1] for row in rows], 1)


def _words(lines: list[str]) -> Split:
    words = [line.split() for line in lines]
    if all(len(row) == 1 for row in words):
        return Split([_characters(row[0]) for row in words])
    return Split([[*map(_symbol, row)] for row in words])


def _characters(text: str) -> list[str]:
    return [*map(_symbol, _CHARACTER.findall(text) if ":" in text else text)]


def _spaced(lines: list[str]) -> Iterator[Split]:
    if not (filled := [line for line in lines if line.strip()]):
        return
    words, width = _words(filled), len(filled[0])
    if any(len(line) != width or "\t" in line for line in filled):
        # In short rows, uneven indentation may be blanks whose like an editor cut off the ends.
        indents = {len(line) - len(line.lstrip()) for line in filled}
        joined = all(len(line.split()) == 1 for line in filled)
        cut = joined and len(indents) > 1 and (len(words.rows[0]) < 4 or len(filled) < 3)
        yield Split([*map(_characters, filled)]) if cut else words
        return
    # The lines are equally long, so a space may be a cell.
    lines = [line for line in lines if len(line) == width]
    starts = {re.sub(r"\S+", lambda word: "x".ljust(len(word[0])), line) for line in lines}
    ends = {re.sub(r"\S+", lambda word: "x".rjust(len(word[0])), line) for line in lines}
    joined = len(filled[0].split()) == 1
    if aligned := (max if joined else min)(len(starts), len(ends)) == 1:
        yield words
    spaced = all(map(_ONE_CELL.fullmatch, filled[0].split())) and len(filled[0].split()) > 1
    columns = {x for line in set(filled) for x, sign in enumerate(line) if sign != " "}
    parities = {x % 2 for x in columns}
    marks = sum(len(line) - line.count(" ") for line in filled)
    numbered = any(re.search("[0-8]", line) for line in filled)
    # Without numbers no rule tells the two apart, but many marks keep in step only by design.
    stepped = len(parities) == 1 and (numbered or marks > 3) and width > 2
    if not (aligned and spaced) and (marks < 8 or not stepped):
        yield Split([*map(_characters, lines)], 0, aligned)
    if stepped:
        yield Split([_characters(line[min(parities) :: 2]) for line in lines], 0, aligned)
