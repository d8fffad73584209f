"""Rows: the native form of a lattice, in our letters or in anybody's symbols."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile, islice
from typing import Any, NamedTuple

import mswp
from mswp_plugins.files import edge_lists, margins, own_rows, row_text
from mswp_plugins.files.foreign_rows import Rows, Unclear
from mswp_plugins.files.lines import content, head, in_sections, sections
from mswp_plugins.files.meanings import has_layout
from mswp_plugins.files.states import HOLE, Value, final
from mswp_plugins.files.tables import NoRows

_LIST = re.compile(r"""\s*\[\s*(?:\[\s*[^\s\[{]|["'][^"']*["']\s*[,\]])""")
_PROSE = re.compile(r"(?!.*[=<{\[]).*[^\W\d_]{3}")


def sniff(source: mswp.Source) -> bool:
    lines = head(source)
    if lines and (margins.SYMBOLS_HEADER.match(lines[0]) or _LIST.match("".join(lines))):
        return True
    if lines and edge_lists.is_heading(lines[0]) and edge_lists.sniff(source):
        return False
    lines = list(dropwhile(lambda line: _PROSE.match(line) and not _fits(line), lines))
    if not (lines and all(map(_fits, lines))):
        return False
    rows = [row_text.cells(line) for line in lines]
    if len(rows[0]) == 2 and all(cell.isdigit() for row in rows for cell in row):
        return not re.search(r"^(?:\d+\s+)?\d\d", source.text, re.MULTILINE)  # else, an edge list
    return len(set(map(len, rows))) == 1


def _fits(line: str) -> bool:
    return row_text.is_row(line) and all(len(cell) == 1 for cell in row_text.cells(line))


def parse(source: mswp.Source) -> Iterator[Value]:
    """A line for each row, in our letters (H, M, R, F and numbers) or in any other symbols."""
    for text, first in sections(source):
        yield read(source, text, first)


def read(source: mswp.Source, text: str, first: int = 1) -> Value:
    """Our own letters are taken at their word. Anything else must make sense by the rules."""
    if source.symbols or (":" in text and margins.SYMBOLS_HEADER.search(text)):
        rows = Rows(source, text, first)
        return rows.read(rows.best())
    lines = list(own_rows.within_limits(content(text, first)))
    notes: list[str] = []
    try:
        value, letters = own_rows.read(source, lines, notes)
    except mswp.ParseError as error:
        return _instead(source, text, first, error)
    if letters.isdisjoint("HMR") and (other := _second_look(source, text, first, value, letters)):
        if not isinstance(other, Hint):
            return other
        notes, value = [*notes, other.note], other.value
    for note in notes:
        source.note(note)
    return value


class Hint(NamedTuple):
    """Rows that stay as our letters have them, and the note that they may mean something else."""

    value: Value
    note: str


def _instead(source: mswp.Source, text: str, first: int, error: mswp.ParseError) -> Value:
    """Rows that are not in our letters. If they nearly are, `error` says best what is wrong."""
    lines = [line.text[:200] for line in islice(content(text, first), 50)]
    cells = {c.upper() for line in lines if not margins.is_prose(line) for c in line.split("#")[0]}
    own = not cells.isdisjoint("HR")
    nearly = own or (cells <= {*"MF?-0123456789,;\"' \t\xa0"} and "#" not in "".join(lines))
    try:
        rows = Rows(source, text, first)
        reading = rows.best()
    except Unclear as unclear:
        if not nearly:
            raise
        message = f"{error.message} (in other letters, {unclear.message})"
        raise mswp.ParseError(message, error.line, error.column) from None
    except mswp.ParseError as other:
        ours = any(map(row_text.is_row, lines)) and not isinstance(other, NoRows)
        raise (error if own or (nearly and ours) or not lines else other) from None
    body = reading.sheet.table.lines[0].text
    slips = [s for s in reading.roles if s.isalpha() and len(s) == 1 and s not in "HMRFhmrf"]
    slips += [x.text for x in rows.margins.titles if not row_text.is_title(x.text, body)]
    if own and (slips or reading.cost > 2 * ("number" in reading.roles.values())):
        raise error
    return rows.read(reading)


def _second_look(
    source: mswp.Source, text: str, first: int, value: Value, letters: set[str]
) -> Value | Hint | None:
    """Numbers, - and # alone are as likely somebody else's symbols as ours."""
    assert isinstance(value, mswp.Position)
    hashed = margins.has_hash_cells(text)
    if "?" in letters and not (hashed or re.search(r"^ +[0-9][0-9?]", text, re.MULTILINE)):
        return None
    if "?" in letters:
        try:
            rows = Rows(source, text, first)
        except mswp.ParseError:
            return None
        if not hashed and len(rows.tables) == 1:
            return None
        return rows.read(rows.best())
    if hashed:
        rows = Rows(source, text, first)
        return rows.read(rows.best())
    fitting = _fits_as_it_stands(value)
    headed = re.search(r"(?i)^\W*(?:mines|topology)\W*[:=]", text, re.MULTILINE)
    if fitting and (HOLE not in letters or headed):
        return None
    bare = "".join(f"{line.text.rstrip()}\n" for line in content(text))
    ours = headed or "F" in letters or bare == own_rows.text_of(replace(value, total=None))
    cause = "nothing is hidden" + ("" if fitting else " and no layout fits")
    try:
        rows = Rows(source, text, first)
        reading = rows.best()
    except Unclear as unclear:
        if ours or fitting:
            return Hint(value, f"{cause}; in other letters, {unclear.message}")
        raise
    except mswp.ParseError:
        return None if fitting else Hint(value, cause)
    if not ours:
        return rows.read(reading)
    note = f"{cause}: {rows.offer(reading)}"
    if reading.is_board and not fitting:
        with suppress(mswp.ParseError):  # its total is another
            board = reading.value(rows.total(reading))
            assert isinstance(board, mswp.Board)
            return Hint(source.playable(value, board), f"{note}, and it is played as that")
    return Hint(value, note)


def _fits_as_it_stands(position: mswp.Position) -> bool:
    """Whether a layout fits a position in which only flags are hidden."""
    graph, marks = position.graph, position.marks
    beside = Counter(other for cell in marks for other in graph[cell])
    if all(beside[cell] == number for cell, number in position.numbers.items()):
        return True
    return bool(marks) and has_layout(position)


def write(value: Any) -> Iterator[str]:
    """A line for each row of a lattice. A solution is written as its final position."""
    return in_sections(value, lambda item: own_rows.text_of(final(item)))
