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
_ONE_CELL = re.compile(r".|-?[0-9]{1,2}")

_symbol = lru_cache(maxsize=256)(symbol_of)

Rows = list[list[str]]


class Split(NamedTuple):
    rows: Rows
    cost: float = 0
    padded: bool = False
    """Whether short lines were filled with blanks, as if an editor had trimmed them."""
    uncovered: frozenset[tuple[int, int]] | None = None
    """Among spoilers, the cells that are in none."""


def splits(lines: list[str]) -> list[Split]:
    """The distinct splits whose rows are equally long."""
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
    for inner, cost in _without_frame(filled) if all("|" in x for x in filled) else [(lines, 0)]:
        filled = [line for line in inner if line.strip()] or inner
        delimiter = next((one for one in "|,;\t" if all(one in line for line in filled)), None)
        if delimiter:
            yield from _delimited([line for line in inner if delimiter in line], delimiter, cost)
        if not delimiter or (delimiter == "\t" and all("\t" not in x.strip() for x in filled)):
            yield from _spaced(inner)


def _without_frame(lines: list[str]) -> Iterator[tuple[list[str], float]]:
    """The lines without the bars at their ends, and with them if they may follow a blank cell."""
    left = all(line.lstrip().startswith("|") for line in lines)
    right = all(line.rstrip().endswith("|") for line in lines)
    inner = [line.lstrip()[1:] for line in lines] if left else lines
    inner = [line.rstrip()[:-1] for line in inner] if right else inner
    if not ((left or right) and all("|" in line for line in inner)):
        yield inner, 0
    elif left != right:
        yield lines, 0
        yield inner, 1
    else:
        yield inner, 0
        if all(line[0] == line[-1] == " " for line in lines) or any("||" in x for x in lines):
            yield lines, 0


def _spoilers(lines: list[str]) -> Split:
    cells = [_EMOJI.findall(line) for line in lines]
    uncovered = frozenset(
        (x, y) for y, row in enumerate(cells) for x, cell in enumerate(row) if cell[0] != "|"
    )
    return Split([[_symbol(cell.strip("|")) for cell in row] for row in cells], uncovered=uncovered)


def _delimited(lines: list[str], delimiter: str, cost: float) -> Iterator[Split]:
    rows = [[*map(_symbol, line.split(delimiter))] for line in lines]
    if not rows or any(" " in cell for cell in {cell for row in rows for cell in row}):
        return
    # Spreadsheets leave empty rows and columns around a board, and programs a last separator.
    spans = [(row, [x for x, cell in enumerate(row) if cell != BLANK]) for row in rows]
    used = [y for y, (_, columns) in enumerate(spans) if columns]
    inner = [row[columns[0] : columns[-1] + 1] for row, columns in spans if columns]
    edges = {(columns[0], columns[-1]) for _, columns in spans if columns}
    if len(edges) == 1 and all(BLANK not in row for row in inner):
        joined = len(inner[0]) == 1 and len(inner[0][0]) > 1
        if len(used) == used[-1] - used[0] + 1:
            yield _words([row[0] for row in inner]) if joined else Split(inner, cost)
    yield Split(rows, cost)
    if all(row[-1] == BLANK for row in rows):
        yield Split([row[:-1] for row in rows], cost + 1)
    width = max(map(len, rows))
    yield Split([row + [BLANK] * (width - len(row)) for row in rows], cost, padded=True)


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
    width = len(filled[0])
    if any("\t" in line for line in filled):
        yield _words(filled)
    elif "" not in lines and all(len(line) == width for line in filled):
        yield from _in_columns([line for line in lines if len(line) == width])
    else:
        yield _words(filled)
        width = max(len(line.rstrip()) for line in filled)
        for split in _in_columns([line.rstrip().ljust(width) for line in lines]):
            yield split._replace(padded=True)


def _in_columns(lines: list[str]) -> Iterator[Split]:
    """The splits of equally long lines, in which a space may be a cell."""
    filled = [line for line in lines if line.strip()]
    starts = {re.sub(r"\S+", lambda word: "x".ljust(len(word[0])), line) for line in filled}
    ends = {re.sub(r"\S+", lambda word: "x".rjust(len(word[0])), line) for line in filled}
    joined = len(filled[0].split()) == 1
    if aligned := (max if joined else min)(len(starts), len(ends)) == 1:
        yield _words(filled)
    spaced = not joined and filled == lines and all(map(_ONE_CELL.fullmatch, filled[0].split()))
    columns = {x for line in set(filled) for x, sign in enumerate(line) if sign != " "}
    parities = {x % 2 for x in columns}
    marks = sum(len(line) - line.count(" ") for line in filled)
    numbered = any(re.search("[0-8]", line) for line in filled)
    stepped = len(parities) == 1 and len(filled[0]) > 2
    if not (aligned and spaced) and (marks < 8 or not stepped):
        yield Split([*map(_characters, lines)])
    if stepped:
        # A few marks may keep in step by chance, unless they are where " ".join puts them.
        likely = numbered or marks > 3 or (marks > 1 and parities == {0} and len(filled[0]) % 2)
        yield Split([_characters(line[min(parities) :: 2]) for line in lines], 0 if likely else 1)
