"""Rows: the native form of a lattice, in our letters or in any other symbols."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache, partial
from itertools import dropwhile
from typing import Any

import mswp
from mswp_plugins.formats import variant_lines
from mswp_plugins.formats.games import janko
from mswp_plugins.formats.graphs import edge_lists, graph_text
from mswp_plugins.formats.lines import (
    Line,
    content,
    head,
    in_sections,
    refuse_other_kinds,
    sections,
)
from mswp_plugins.formats.rows import native, preamble, row_syntax, shown_values, symbols
from mswp_plugins.formats.rows.foreign import SEVERAL_READINGS, AmbiguousRows, ForeignRows
from mswp_plugins.formats.rows.infer_symbols import has_layout
from mswp_plugins.formats.rows.symbols import BLANK
from mswp_plugins.formats.rows.tables import NotRows
from mswp_plugins.formats.states import HOLE, Value, final
from mswp_plugins.formats.variant_data import VariantData, shows_counts

_LIST = re.compile(r"""\s*\[\s*(?:\[\s*[^\s\[{]|["'][^"']*["']\s*[,\]])""")
_HEADER = re.compile(r"^\W*(?:mines|topology)\W*[:=]", re.IGNORECASE | re.MULTILINE)
_SPARE_BLANK = re.compile(r"""^[\s,;]|[ \t,;]$|[\s,;][\s,;]|""|''""", re.MULTILINE)
_PROSE = re.compile(r"(?!.*[=<{\[]).*[^\W\d_]{3}")

Foreign = Callable[[], ForeignRows]
"""The same text in any alphabet. It is computed only if it is needed."""


def sniff(source: mswp.Source) -> bool:
    lines = head(source)
    if lines and (preamble.SYMBOLS_HEADER.match(lines[0]) or _LIST.match("".join(lines))):
        return not graph_text.sniff(source)
    if janko.sniff(source):
        return False
    if lines and edge_lists.is_heading(lines[0]) and edge_lists.sniff(source):
        return False
    lines = list(dropwhile(lambda line: _PROSE.match(line) and not _fits(line), lines))
    if not (lines and all(map(_fits, lines))):
        return False
    rows = [row_syntax.cells(line) for line in lines]
    if len(rows[0]) == 2 and all(cell.isdigit() for row in rows for cell in row):
        return not re.search(r"^(?:\d+\s+)?\d\d", source.text, re.MULTILINE)  # else, an edge list
    return len(set(map(len, rows))) == 1


def _fits(line: str) -> bool:
    return row_syntax.is_row(line) and all(len(cell) == 1 for cell in row_syntax.cells(line))


def parse(source: mswp.Source) -> Iterator[Value]:
    """A line for each row, in our letters (H, M, R, F and numbers) or in any other symbols."""
    for text, first in sections(source):
        yield read(source, text, first)


def read(source: mswp.Source, text: str, first: int = 1) -> Value:
    """The one board or position in a text."""
    refuse_other_kinds(text)
    text, data = variant_lines.take(text, first)
    if data is None:
        position = shown_values.read(source, text, first, VariantData())
        return position or _cells(source, text, first, has_variant_lines=False)
    source = copy(source)
    source.variant = source.variant | data.variant
    source.cut = (*source.cut, *data.cut)
    if data.cut or data.beyond:  # the loader decides whether --mines applies to a part of a board
        source.total = None
    position = shown_values.read(source, text, first, data)
    return position or data.added_to(_cells(source, text, first, has_variant_lines=True))


def _cells(source: mswp.Source, text: str, first: int, has_variant_lines: bool) -> Value:
    """Our own letters are read as they stand. Any other symbols must fit the rules."""
    foreign = cache(partial(ForeignRows, source, text, first, has_variant_lines))
    if source.symbols or (":" in text and preamble.SYMBOLS_HEADER.search(text)):
        return foreign().read()
    lines = list(native.within_limits(content(text, first)))
    notes: list[str] = []
    try:
        value, letters = native.read(source, lines, notes, has_variant_lines)
    except mswp.ParseError as error:
        return _foreign_or_error(foreign, lines, text, error)
    doubtful = isinstance(value, mswp.Position) or letters == {"M"}
    if doubtful and _is_foreign(source, foreign, lines, text, letters):
        return foreign().read()
    if isinstance(value, mswp.Position) and "H" not in letters:
        if "?" in letters:
            notes += _remark_on_holes(foreign, text, letters)
        elif not (has_variant_lines or source.cut):
            value = _with_nothing_hidden(source, foreign, text, value, notes)
        elif HOLE in letters and not value.marks:
            notes.append('nothing is hidden: if - is not a hole, give --symbols "hidden=-"')
    if letters == {"M", HOLE}:
        offer = symbols.option({"M": "mine", HOLE: "safe"})
        notes.append(f"in our own letters every cell is a mine: if - is not a hole, give {offer}")
    for note in notes:
        source.note(note)
    return value


def _foreign_or_error(
    foreign: Foreign, lines: list[Line], text: str, error: mswp.ParseError
) -> Value:
    """Rows that are not in our letters. If they nearly are, `error` says best what is wrong."""
    starts = [line.text[:200].partition("#")[0].upper() for line in lines[:50]]
    rows = [x for x in starts if not (preamble.is_prose(x) or re.search(r"A\W*B\W*C", x))]
    if lines[50:] and all(map(preamble.is_prose, starts)):  # however long it goes on
        raise error
    own = not set("".join(rows)).isdisjoint("HR") or all(re.match(r"\s*\w+: ", x) for x in rows)
    nearly = not (re.search(r"""[^MF?\d\s,;"'-]""", "".join(rows)) or preamble.has_hash_cells(text))
    try:
        reading = foreign().best
    except AmbiguousRows as unclear:
        tied_by_blanks = unclear.message.startswith(SEVERAL_READINGS) and BLANK in unclear.message
        if (own or nearly or "M" in "".join(rows)) and not tied_by_blanks:
            raise _extended(error, f"in other letters, {unclear.message}") from None
        raise
    except mswp.ParseError as other:
        ours = nearly and any(map(row_syntax.is_row, rows)) and not isinstance(other, NotRows)
        raise (error if own or ours else other) from None
    if own := not set("HRhr").isdisjoint(reading.roles):
        body = reading.grid.table.lines[0].text
        strange = set(reading.roles) - set("HMRFhmrf*S")
        numbered = "number" in reading.roles.values()
        mistyped = not all(row_syntax.is_title(x.text, body) for x in foreign().preamble.titles)
        if mistyped or (strange and not numbered):
            raise error
    if (own or nearly) and reading.cost > 0:
        raise _extended(error, f"or, {foreign().offer()}")
    return foreign().read()


def _extended(error: mswp.ParseError, more: str) -> mswp.ParseError:
    return mswp.ParseError(f"{error.message} ({more})", error.line, error.column)


def _is_foreign(
    source: mswp.Source, foreign: Foreign, lines: list[Line], text: str, letters: set[str]
) -> bool:
    """Whether our own reading has dropped cells or headers."""
    hashed = letters.isdisjoint("HM") and preamble.has_hash_cells(text)
    if hashed and "?" not in letters:
        return True
    headed = any(preamble.is_header(x.text) and not _HEADER.match(x.text) for x in lines[:20])
    complete = "0" in letters and letters & set("H?")  # so a blank has no role left
    numbered = any(map(str.isdigit, letters)) and shows_counts(source.variant)
    with suppress(mswp.ParseError):
        if hashed or headed:
            return bool(foreign())
        if (letters == {"M"} or (numbered and not complete)) and _SPARE_BLANK.search(
            text.rstrip("\n")
        ):
            return foreign().blank_may_be_a_cell
    return False


def _remark_on_holes(foreign: Foreign, text: str, letters: set[str]) -> list[str]:
    """A note, if the holes would make good sense as 0s."""
    with suppress(mswp.ParseError):
        if HOLE in letters and not _HEADER.search(text):
            reading = foreign().best
            if "zero" in reading.roles.values() and reading.cost <= 0:
                return [f"read in our own letters, but {foreign().offer()} with more 0s"]
    return []


def _with_nothing_hidden(
    source: mswp.Source, foreign: Foreign, text: str, position: mswp.Position, notes: list[str]
) -> Value:
    """What we could have written stays as it is, with a note if it may mean something else."""
    headed, fitting = _HEADER.search(text), _fits_as_it_stands(source, position)
    if fitting and (headed or HOLE not in text):
        return position
    bare = [line.text.rstrip() for line in content(text)]
    ours = headed or position.marks or bare == native.cells_of(replace(position, total=None))
    cause = "nothing is hidden" if fitting else "nothing is hidden and no layout fits"
    try:
        offer = foreign().offer()
    except AmbiguousRows as unclear:
        if not (ours or fitting):
            raise
        notes.append(f"{cause}; in other letters, {unclear.message}")
        return position
    except mswp.ParseError:
        if not (ours or fitting):
            raise mswp.ParseError(f"{cause}, so this is not a position or a board") from None
        if not fitting:
            notes.append(cause)
        return position
    if not ours:
        notes.clear()
        return foreign().read()
    with suppress(mswp.ParseError):  # the board may have another total
        if not fitting and isinstance(board := foreign().value(), mswp.Board):
            notes.append(f"{cause}: {offer}, and it is played as that")
            return source.playable(position, board)
    notes.append(f"{cause}: {offer}")
    return position


def _fits_as_it_stands(source: mswp.Source, position: mswp.Position) -> bool:
    """Whether a layout fits a position in which only flags are hidden."""
    if not shows_counts(source.variant):
        return has_layout(source, position)
    graph, marks = position.graph, position.marks
    beside = Counter(other for cell in marks for other in graph[cell])
    if all(beside[cell] == number for cell, number in position.numbers.items()):
        return True
    return bool(marks) and has_layout(source, position)


def write(value: Any) -> Iterator[str]:
    """A line for each row of a lattice. A solution is written as its final position."""
    return in_sections(value, lambda item: native.text_of(final(item)))
