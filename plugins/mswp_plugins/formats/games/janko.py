"""Pencil puzzles as janko.at has them: `ROWS COLUMNS MINES`, and then the rows."""

import re

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.lines import Line, at, excerpt

_SIZES = re.compile(r"\s*+([0-9]{1,9})[ \t]++([0-9]{1,9})[ \t]++([0-9]{1,9})[ \t]*+(?:\n|\Z)")
_CELL = re.compile(r"[-#]|[0-9]{1,7}")


def sniff(source: mswp.Source) -> bool:
    """Three columns could be rows of our own, so there the number of rows must be right too."""
    text = source.text
    if not (sizes := _SIZES.match(text)) or not re.fullmatch(r"[-#0-9\s]*+", text):
        return False
    start = [line.split() for line in text[sizes.end() :].lstrip().split("\n", 3)[:3]]
    if "-" not in text or len(start[0]) != int(sizes[2]) or not all(map(_CELL.fullmatch, start[0])):
        return False
    return len(start[0]) != 3 or len(text.split()) == 3 + 3 * int(sizes[1])


def parse(source: mswp.Source) -> mswp.Position:
    """A pencil puzzle of janko.at, in which - is hidden and # is safe with no number."""
    if not (sizes := _SIZES.match(source.text)):
        raise mswp.ParseError("the first line must be `ROWS COLUMNS MINES`, such as 4 4 3", 1)
    height, width, total = map(int, sizes.groups())
    grids.check_sides(width, height)
    lines = enumerate(source.text.split("\n"), 1)
    first, *rows = [Line(number, text) for number, text in lines if text.strip()]
    if len(rows) != height:
        found = counted(len(rows), "row")
        raise mswp.ParseError(f"this line says {height} rows, but {found} follow", first.number)
    clues: dict[tuple[int, int], int | None] = {}
    for y, line in enumerate(rows):
        with at(line.number):
            if len(cells := line.text.split()) != width:
                raise mswp.ParseError(f"this row has {counted(len(cells), 'cell')}, not {width}")
            for x, cell in enumerate(cells):
                if not _CELL.fullmatch(cell):
                    raise mswp.ParseError(f"{excerpt(cell)} is not a cell: use a number, - or #")
                if cell != "-":
                    clues[x, y] = None if cell == "#" else int(cell)
    return mswp.Position(grids.whole_lattice(source, width, height), total=total, clues=clues)
