"""An analysis painted in characters: the board with its chances, or else a table of cells.

Every symbol differs in shape, so colour only adds to it.
"""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

import mswp
from mswp import percent

_CELL = 4
_PIPE_WIDTH = 132  # an expert board fits
_MOST_BANDS = 3
_BLOCK_CELLS = 1000
_TABLE_ROWS = 40
_NAMED = 8
_SHADING_MARKS = "'\"^"


class Symbol(NamedTuple):
    """A cell's characters, their Rich style, and the line that explains them in the legend."""

    text: str
    style: str
    legend: str = ""


_CHANCE = Symbol("", "none", "12% chance of a mine")
_BEST = Symbol("", "bold reverse", "> best guess")
_CONFLICT = Symbol("", "bold bright_white on magenta", "[1] in the conflict")
# By state, and by whether the cell is flagged. This is also the order of the legend.
_SYMBOLS = {
    "safe": Symbol("ok", "bold bright_white on blue", "ok safe"),
    "mine": Symbol("*", "bold dark_orange", "* mine"),
    "flagged mine": Symbol("F", "dim", "F flagged mine"),
    "known": Symbol("K", "dim", "K known mine"),
    "no-number": Symbol("S", "bold", "S safe, with no number"),
    "unread": Symbol("//", "reverse", "// could not be read"),
    "chance": _CHANCE,
    "best": _BEST,
    "flag": Symbol("F", "bold", "F flag"),
    "flagged safe": Symbol("!F", _CONFLICT.style, "!F wrong flag"),
    "conflict": _CONFLICT,
    "undecided": Symbol("?", "dim", "? not known"),
    "unsettled": Symbol("?", "dim", "? its estimate has not settled"),
}
_SYMBOLS |= {"hidden": _SYMBOLS["undecided"], "flagged undecided": _SYMBOLS["flag"]}


def lines(analysis: mswp.Analysis) -> Iterator[str]:
    """The board or the table, and then the groups and the rules."""
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPE_WIDTH)
    view, graph = mswp.view(analysis), analysis.position.graph
    shape = mswp.lattice(graph)
    sides = [range(shape.width), range(shape.height)] if shape else _block(graph)
    with console.capture() as capture:
        if sides and _board(console, view, sides):
            if graph.graph.get("tile") == "triangle":
                console.print("The triangle at 0 0 points up.")
        else:
            if analysis.consistent is not False:
                _table(console, view)
            for shading, name in view.shadings.items():
                cells = [cell for cell in graph if view.cell(cell).shading == shading]
                console.print(f"{name}: {_names(cells, _TABLE_ROWS)}")
        for line in _groups_and_rules(view):
            console.print(line)
    return (line.rstrip() for line in capture.get().splitlines())


def _groups_and_rules(view: mswp.View) -> Iterator[str]:
    groups = view.position.groups
    for group in groups[:_TABLE_ROWS]:
        cells = f"{mswp.counted(len(group.cells), 'cell')} {_names(list(group.cells), _NAMED)}"
        yield f"{mswp.cell_name(group.name, quoted=True)}: {group} in {cells}"
    if len(groups) > _TABLE_ROWS:
        yield f"and {mswp.counted(len(groups) - _TABLE_ROWS, 'more group')}"
    yield from view.descriptions
    if sides := view.cut_sides:
        noun = "sides" if len(sides) > 1 else "side"
        yield f"The board goes on out of sight, beyond its {' and '.join(sides)} {noun}."
    elif view.position.beyond:
        yield "The board goes on out of sight."


def _names(cells: list[Any], most: int) -> str:
    names = [f"({mswp.cell_name(cell, quoted=True)})" for cell in cells]
    return " ".join(names if len(names) <= most else [*names[: most - 2], "...", names[-1]])


def _block(graph: Any) -> list[range] | None:
    """The sides of a small block of tiles: a cube's `(column, row, layer)`, or flat hexagons."""
    if "tile" not in graph.graph or not 0 < len(graph) <= _BLOCK_CELLS:
        return None
    axes = 2 if graph.graph["tile"] == "flat-hex" else 3
    if not all(isinstance(c, tuple) and [*map(type, c)] == [int] * axes for c in graph):
        return None
    if any(max(axis) - min(axis) > _BLOCK_CELLS for axis in zip(*graph, strict=True)):
        return None
    sides = [range(min(axis), max(axis) + 1) for axis in zip(*graph, strict=True)]
    return sides if axes == 2 or math.prod(map(len, sides)) == len(graph) else None


def _board(console: Console, view: mswp.View, sides: list[range]) -> bool:
    """Print the board, if need be without percent signs or in bands. False if it is too wide."""
    across, down, *depth = sides
    graph, width = view.position.graph, len(across)
    margin = max(len(str(down[0])), len(str(down[-1]))) + 1
    shift = _CELL // 2 if graph.graph.get("tile") == "hex" else 0
    room = console.width - margin - shift
    if width > room // _CELL * _MOST_BANDS:
        return False
    cells = {cell: view.cell(cell) for cell in graph}
    symbols = {cell: _symbol(shown) for cell, shown in cells.items()}
    gap = " " if view.shadings else ""
    narrow = (
        _CELL * width > room >= (_CELL - 1) * width
        and not gap
        and all(cell_len(symbol.text.removesuffix("%")) < _CELL for symbol in symbols.values())
    )
    widest = max((cell_len(symbols[cell].text) for cell in view.position.clues), default=0)
    size = max(_CELL - 1 if narrow else _CELL, widest + 1)
    band = math.ceil(width / math.ceil(width / max(room // (size + len(gap)), 1)))
    for n, (*layer, first) in enumerate(product(*depth, range(0, width, band))):
        columns = across[first : first + band]
        if n:
            console.print()
        if layer:
            console.print(f"layer {layer[0]}")
        console.print(" " * margin + gap.join(f"{x:>{size}}" for x in columns), style="dim")
        for y in down:
            line = Text.assemble((f"{y:<{margin}}", "dim"), " " * (shift * (y % 2)))
            for x in columns:
                shown = cells.get(cell := (x, y, *layer), mswp.CellView("hidden"))
                text, style, _ = symbols.get(cell, Symbol("", "none"))
                if narrow and shown.chance:  # a bare 7 would be taken for a number
                    text = text[:-1].zfill(2)
                line.append(" " * (size - cell_len(text))).append(text, style)
                line.append(_mark(shown.shading) if shown.shading else gap, "bold magenta")
            console.print(line)
    used = {symbol.legend for symbol in symbols.values()}
    entries = [*dict.fromkeys(one.legend for one in _SYMBOLS.values() if one.legend in used)]
    legend = "   ".join(entries + [f"{_mark(n)} {name}" for n, name in view.shadings.items()])
    console.print(legend.replace("12% chance", "12 percent chance") if narrow else legend)
    return True


def _mark(shading: int) -> str:
    return _SHADING_MARKS[(shading - 1) % len(_SHADING_MARKS)]


def _symbol(cell: mswp.CellView) -> Symbol:
    if cell.state == "clue":
        blank = cell.kind == "number" and cell.text == "0" and not cell.emphasis
        symbol = Symbol("." if blank else cell.text + cell.letter, "bold")
    elif cell.state == "chance":
        symbol = _CHANCE._replace(text=cell.text, style="dim" if cell.far else "none")
    elif cell.state == "known":
        symbol = _SYMBOLS["known"]._replace(text=f"K{cell.text}")
    elif cell.flagged and cell.state != "unsettled":
        symbol = _SYMBOLS[f"flagged {cell.state}"]
    else:
        symbol = _SYMBOLS[cell.state]
    if cell.emphasis == "conflict":
        return _CONFLICT._replace(text=f"[{symbol.text}]")
    if cell.emphasis == "best":
        return (symbol if cell.state == "unsettled" else _BEST)._replace(text=f">{symbol.text}")
    return symbol


def _table(console: Console, view: mswp.View) -> None:
    """Print the hidden cells, safest first. Many that are far from every clue share a row."""
    position = view.position
    cells = {cell: view.cell(cell) for cell in position.hidden if cell not in position.known}
    names = {cell: mswp.cell_name(cell, quoted=True) for cell in cells}
    far = [cell for cell, shown in cells.items() if shown.far]
    if len(cells) > _TABLE_ROWS and len(far) > 1:
        names[far[0]] = f"{len(far):,} cells far from any number"
        for cell in far[1:]:
            del names[cell]
    table = Table("cell", "chance of a mine", box=None, pad_edge=False)
    table.columns[0].overflow, table.columns[1].justify = "fold", "right"
    for cell in sorted(names, key=lambda cell: _risk(cells[cell]))[:_TABLE_ROWS]:
        table.add_row(Text(names[cell]), Text(_verdict(cells[cell]), _symbol(cells[cell]).style))
    if names:
        console.print(table)
    if len(names) > _TABLE_ROWS:
        console.print(f"and {len(names) - _TABLE_ROWS:,} riskier cells: --format json lists all")


def _risk(cell: mswp.CellView) -> float:
    return {"safe": 0, "mine": 1}.get(cell.state, cell.chance or 0.5)


def _verdict(cell: mswp.CellView) -> str:
    if cell.chance is None:
        return "flagged mine" if cell.flagged and cell.state == "mine" else cell.state
    error = "" if cell.error is None else f" ± {percent(cell.error, 1)}"
    return percent(cell.chance, 1) + error
