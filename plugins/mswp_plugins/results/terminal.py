"""An analysis at a glance: the board with its chances, or a table where no board can be drawn.

Every symbol differs in shape, so colour only adds to it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, Any

import mswp
from mswp import percent

if TYPE_CHECKING:
    from rich.console import Console

_CELL = 4
_PIPE_WIDTH = 132  # an expert board fits
_MOST_BANDS = 3
_BLOCK_CELLS = 1000
_TABLE_ROWS = 40
_STYLES = {
    "safe": "bold bright_white on blue",
    "mine": "bold dark_orange",
    "wrong": "bold bright_white on magenta",
    "conflict": "bold bright_white on magenta",
    "best": "bold reverse",
    "chance": "none",
    "far": "dim",
    "flag": "bold",
    "undecided": "dim",
    "number": "bold",
}
_LEGEND = {
    "safe": "ok safe",
    "mine": "* mine",
    "chance": "12% chance of a mine",
    "best": "> best guess",
    "flag": "F flag",
    "wrong": "!F wrong flag",
    "conflict": "[1] in the conflict",
    "undecided": "? not known",
}


def view(analysis: mswp.Analysis) -> Iterator[str]:
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPE_WIDTH)
    graph = analysis.position.graph
    shape = mswp.lattice(graph)
    sides = (shape.width, shape.height) if shape else _block(graph)
    with console.capture() as capture:
        if not (sides and _board(console, analysis, sides)):
            _table(console, analysis)
        elif graph.graph.get("tile") == "triangle":
            console.print("The triangle at 0 0 points up.")
    return (line.rstrip() for line in capture.get().splitlines())


def _block(graph: Any) -> tuple[int, ...] | None:
    """The sides of a small block of `(column, row, layer)` tiles, such as a cube."""
    if "tile" not in graph.graph or not 0 < len(graph) <= _BLOCK_CELLS:
        return None
    if not all(isinstance(cell, tuple) and len(cell) == 3 for cell in graph):
        return None
    sides = tuple(len(set(axis)) for axis in zip(*graph, strict=True))
    whole = math.prod(sides) == len(graph) and all(c in graph for c in product(*map(range, sides)))
    return sides if whole else None


def _board(console: Console, analysis: mswp.Analysis, sides: tuple[int, ...]) -> bool:
    """Draw the board: if need be without the percent signs, or else in a few bands of columns."""
    from rich.text import Text

    width, height, *depth = sides
    graph = analysis.position.graph
    margin = len(str(height - 1)) + 1
    shift = _CELL // 2 if graph.graph.get("tile") == "hex" else 0
    room = console.width - margin - shift
    if width > room // _CELL * _MOST_BANDS:
        return False
    symbols = {cell: _symbol(analysis, cell) for cell in graph}
    narrow = _CELL * width > room >= (_CELL - 1) * width
    narrow &= all(len(symbol.removesuffix("%")) < _CELL for symbol, _ in symbols.values())
    size = _CELL - narrow
    band = math.ceil(width / math.ceil(width / (room // size)))
    for *layer, first in product(*map(range, depth), range(0, width, band)):
        columns = range(first, min(first + band, width))
        if first or any(layer):
            console.print()
        if layer:
            console.print(f"layer {layer[0]}")
        console.print(" " * margin + "".join(f"{x:>{size}}" for x in columns), style="dim")
        for y in range(height):
            line = Text.assemble((f"{y:<{margin}}", "dim"), " " * (shift * (y % 2)))
            for x in columns:
                symbol, kind = symbols.get((x, y, *layer), ("", "number"))
                symbol = symbol.removesuffix("%") if narrow else symbol
                line.append(" " * (size - len(symbol))).append(symbol, _STYLES[kind])
            console.print(line)
    kinds = {"chance" if kind == "far" else kind for _, kind in symbols.values()}
    legend = "   ".join(text for kind, text in _LEGEND.items() if kind in kinds)
    console.print(legend.replace("12% chance", "12 percent chance") if narrow else legend)
    return True


def _symbol(analysis: mswp.Analysis, cell: Any) -> tuple[str, str]:
    if (number := analysis.position.numbers.get(cell)) is not None:
        if cell in analysis.conflict:
            return f"[{number}]", "conflict"
        return str(number or "."), "number"
    if cell in analysis.safe:
        return ("!F", "wrong") if cell in analysis.position.marks else ("ok", "safe")
    if cell in analysis.mines:
        return "*", "mine"
    if cell not in analysis.probabilities:
        return ("F", "flag") if cell in analysis.position.marks else ("?", "undecided")
    chance = f"{percent(analysis.probabilities[cell]):0>3}"
    if analysis.best and cell == analysis.best.cell:
        return ">" + chance, "best"
    return chance, "far" if is_far(analysis.position, cell) else "chance"


def is_far(position: mswp.Position, cell: Any) -> bool:
    """Whether a cell is beside no number."""
    return position.numbers.keys().isdisjoint(position.graph[cell])


def _table(console: Console, analysis: mswp.Analysis) -> None:
    """The hidden cells, safest first. Many that touch no number share a row."""
    from rich.table import Table
    from rich.text import Text

    position, chances = analysis.position, analysis.probabilities
    if analysis.consistent is False or not (cells := position.hidden):
        return
    far = [cell for cell in cells if is_far(position, cell)]
    names = {cell: mswp.cell_name(cell, quoted=True) for cell in cells}
    if len(cells) > _TABLE_ROWS and len(far) > 1:
        names[far[0]] = f"{len(far):,} cells far from any number"
        for cell in far[1:]:
            del names[cell]
    known = dict.fromkeys(analysis.safe, 0.0) | dict.fromkeys(analysis.mines, 1.0) | dict(chances)
    table = Table("cell", "chance of a mine", box=None, pad_edge=False)
    table.columns[0].overflow, table.columns[1].justify = "fold", "right"
    for cell in sorted(names, key=lambda c: round(known.get(c, 0.5), 12))[:_TABLE_ROWS]:
        kind = _symbol(analysis, cell)[1]
        verdict = {"wrong": "safe", "flag": "undecided"}.get(kind, kind)
        if kind in ("chance", "far", "best"):
            error = f" ± {percent(analysis.errors[cell], 1)}" if cell in analysis.errors else ""
            verdict = percent(chances[cell], 1) + error
        table.add_row(Text(names[cell]), Text(verdict, _STYLES[kind]))
    console.print(table)
    if len(names) > _TABLE_ROWS:
        console.print(f"and {len(names) - _TABLE_ROWS:,} riskier cells: --format json lists all")
