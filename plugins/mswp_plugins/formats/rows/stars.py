"""Layouts of `*` and `.`, bare or in the fields of UVa problem 10189."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.lines import EXTRA, Line, at, content, each, head
from mswp_plugins.formats.rows import preamble

_SIZE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")
_OTHER = re.compile(r"^[ \t]*+[*.][ \t*.]*+[^\s*.#]", re.MULTILINE)


def sniff(source: mswp.Source) -> bool:
    """Stars and dots alone. With any other symbol they are rows, whose meaning is worked out."""
    lines = head(source)
    rows = [line for line in lines if not _SIZE.fullmatch(line)]
    if source.symbols or not rows or re.search(r"[^\s*.]", "".join(rows)):
        return False
    if any(found(source.text) for found in (preamble.has_hash_cells, _OTHER.search, EXTRA.search)):
        return False
    if size := _SIZE.fullmatch(lines[0]):  # other programs give the width first
        width = len("".join(rows[0].split()))
        return (
            "*" in source.text if int(size[1]) != width != int(size[2]) else int(size[2]) == width
        )
    # Without a dot a space may be a cell, and without a star a dot may be a hidden one.
    dotted = "." in source.text or not re.search("[ \t]", "".join(rows))
    return dotted and bool(re.search(r"^[^#\n*]*+\*", source.text, re.MULTILINE))


def parse(source: mswp.Source) -> Iterator[mswp.Board]:
    """Rows of * (a mine) and . (safe). Several fields each open with a line ROWS COLUMNS."""
    lines = content(source.text)
    if not (first := next(lines, None)):
        return
    if not _SIZE.fullmatch(first.text):
        yield _field(source, chain([first], lines), len("".join(first.text.split())))
        return
    for number, line in chain([first], lines):
        with at(number):
            if not (size := _SIZE.fullmatch(line)):
                raise mswp.ParseError("the field above is full: a line ROWS COLUMNS must come next")
            height, width = map(int, size.groups())
            if not (height or width):
                break
            grids.check_sides(width, height)
            if len(rows := list(islice(lines, height))) < height:
                found = counted(len(rows), "row")
                raise mswp.ParseError(f"the field has {found}, but this line says {height}")
        yield _field(source, rows, width)
    if more := next(lines, None):
        raise mswp.ParseError("`0 0` ends the file: remove it, or what follows it", more.number)


def _field(source: mswp.Source, lines: Iterable[Line], width: int) -> mswp.Board:
    rows = []
    for number, line in lines:
        if wrong := re.search(r"[^\s*.]", line):
            message = f"{wrong[0]!r} is not a cell: use * for a mine and . for a safe cell"
            raise mswp.ParseError(message, number, wrong.end())
        rows.append("".join(line.split()))
        with at(number):
            mswp.check_size(width * len(rows))
            if len(rows[-1]) != width:
                found = counted(len(rows[-1]), "cell")
                raise mswp.ParseError(f"this row has {found}, but the field is {width} wide")
    graph = grids.whole_lattice(source, width, len(rows))
    return mswp.Board(graph, compress(graph, map("*".__eq__, "".join(rows))))


def write(value: Any) -> Iterator[str]:
    """Rows of * (a mine) and . (safe): a grid with nothing revealed."""
    # Bare dots could be a position of minesolve, so a board without mines gets its size too.
    sized = isinstance(value, list) or not value.total
    for board in each(value):
        width, height = grids.sides(board, "stars")
        capacity.require(board, "stars")
        rows = ["".join(".*"[(x, y) in board.mines] for x in range(width)) for y in range(height)]
        yield "\n".join([f"{height} {width}", *rows] if sized else rows) + "\n"
    if sized:
        yield "0 0\n"
