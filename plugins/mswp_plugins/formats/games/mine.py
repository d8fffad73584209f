"""The `.mine` positions of JSMinesweeper and its Java sibling."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.lines import Line, at, content, head
from mswp_plugins.formats.states import Value

_SIZE = re.compile(r"\s*([0-9]{1,9})[xX×]([0-9]{1,9})[xX×]([0-9]{1,9})\s*")
_WRONG = re.compile("[^0-8HhFM?m]")


def sniff(source: mswp.Source) -> bool:
    return any(map(_SIZE.fullmatch, head(source)[:1]))


def parse(source: mswp.Source) -> Iterator[Value]:
    """JSMinesweeper's positions. One that shows every mine can be played too."""
    lines = content(source.text)
    first = next(lines, Line(1, ""))
    with at(first.number):
        if not (size := _SIZE.fullmatch(first.text)):
            raise mswp.ParseError("the first line must be WIDTHxHEIGHTxMINES, such as 30x16x99")
        width, height, total = map(int, size.groups())
        grids.check_sides(width, height)
    rows = [_row(line, width) for line in islice(lines, height)]
    if len(rows) < height:
        message = f"the file has {counted(len(rows), 'row')}, but this line says {height}"
        raise mswp.ParseError(message, first.number)
    cells = {(x, y): letter for y, row in enumerate(rows) for x, letter in enumerate(row)}
    numbers = {cell: int(letter) for cell, letter in cells.items() if letter.isdigit()}
    flags = {cell for cell, letter in cells.items() if letter in "FM"}
    unflagged = {cell for cell, letter in cells.items() if letter in "?m"}
    graph = grids.whole_lattice(source, width, height)
    position, mines = mswp.Position(graph, numbers, total, flags), flags | unflagged
    if not unflagged or source.total not in (None, total):
        yield position
    elif len(mines) != total or _numbers(graph, mines, numbers) != numbers:
        source.note("its mines do not make up a whole board, so each ? is read as a hidden cell")
        yield position
    else:
        yield source.playable(position, mines) if flags else mswp.Board(graph, mines, numbers)


def _row(line: Line, width: int) -> str:
    row = line.text.strip()
    indent = line.text.index(row)
    if wrong := _WRONG.search(row):
        message = f"{wrong[0]!r} is not a cell: use 0 to 8, H (hidden), F (flag) or ? (mine)"
        raise mswp.ParseError(message, line.number, indent + wrong.end())
    if len(row) != width:
        message = f"this row has {counted(len(row), 'cell')}, but the first line says {width}"
        raise mswp.ParseError(message, line.number, indent + min(len(row), width) + 1)
    return row


def _numbers(graph: Any, mines: Any, cells: Any) -> dict[Any, int]:
    return {cell: len(mines.intersection(graph[cell])) for cell in cells}


def write(value: Value) -> str:
    """A grid for JSMinesweeper. A position needs its mine total."""
    width, height = grids.sides(value, "mine")
    capacity.require(value, "mine", holds=["revealed cells", "flags"])
    if value.total is None:
        raise mswp.Error(
            "mine cannot hold a position whose mine total is hidden or unknown: "
            "use --format rows, or state the total and do not hide it"
        )
    if isinstance(value, mswp.Board):
        numbers = _numbers(value.graph, value.mines, value.revealed)
        letters = dict.fromkeys(value.mines, "?")
    else:
        numbers, letters = dict(value.numbers), dict.fromkeys(value.marks, "F")
        if board := mswp.loaded_board(value):  # its file also gave the mines
            if not value.marks <= board.mines:
                raise mswp.Error(
                    "mine cannot hold both the mines and a wrong flag: "
                    "`mswp convert --hide` writes the mines, and --format rows the flags"
                )
            letters |= dict.fromkeys(board.mines - value.marks, "?")
    if max(numbers.values(), default=0) > 8:
        raise capacity.cannot_hold("mine", "a number above 8")
    letters |= {cell: str(number) for cell, number in numbers.items()}
    rows = ("".join([letters.get((x, y), "H") for x in range(width)]) for y in range(height))
    return "\n".join([f"{width}x{height}x{value.total}", *rows, ""])
