"""An analysis at a glance: the board with its chances, or a table where no board can be drawn.

Every symbol differs in shape, so colour only adds to it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import mswp

if TYPE_CHECKING:
    from rich.console import Console

_CELL = 4
_PIPE_WIDTH = 132  # an expert board fits
_TABLE_ROWS = 40
_STYLES = {
    "safe": "bold bright_white on blue",
    "mine": "bold dark_orange",
    "wrong": "bold bright_white on magenta",
    "conflict": "bold bright_white on magenta",
    "best": "bold reverse",
    "chance": "dim",
    "undecided": "dim",
    "number": "bold",
}
_LEGEND = {
    "safe": "ok safe",
    "mine": "* mine",
    "chance": "12% chance of a mine",
    "best": "> best guess",
    "wrong": "!F wrong flag",
    "conflict": "[1] in the conflict",
    "undecided": "? not known",
}


def percent(chance: float, decimals: int = 0) -> str:
    """A chance that is not 0 or 1 never rounds to either."""
    step = 10.0 ** (-2 - decimals)
    return f"{min(max(chance, step), 1 - step) if 0 < chance < 1 else chance:.{decimals}%}"


def view(analysis: mswp.Analysis) -> Iterator[str]:
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPE_WIDTH)
    graph = analysis.position.graph
    shape = mswp.lattice(graph)
    with console.capture() as capture:
        if not (shape and _board(console, analysis, shape.width, shape.height)):
            _table(console, analysis)
    return (line.rstrip() for line in capture.get().splitlines())


def _board(console: Console, analysis: mswp.Analysis, width: int, height: int) -> bool:
    """Draw the board if it fits, if need be without the percent signs."""
    from rich.text import Text

    graph = analysis.position.graph
    margin = len(str(height - 1)) + 1
    shift = _CELL // 2 if graph.graph.get("tile") == "hex" else 0
    size = _CELL if margin + shift + _CELL * width <= console.width else _CELL - 1
    if margin + shift + size * width > console.width:
        return False
    console.print(" " * margin + "".join(f"{x:>{size}}" for x in range(width)), style="dim")
    kinds = set()
    for y in range(height):
        line = Text.assemble((f"{y:<{margin}}", "dim"), " " * (shift * (y % 2)))
        for x in range(width):
            symbol, kind = _symbol(analysis, (x, y)) if (x, y) in graph else ("", "number")
            symbol = symbol if size == _CELL else symbol.removesuffix("%")
            line.append(" " * (size - len(symbol))).append(symbol, _STYLES[kind])
            kinds.add(kind)
        console.print(line)
    legend = "   ".join(text for kind, text in _LEGEND.items() if kind in kinds)
    console.print(legend if size == _CELL else legend.replace("12% chance", "12 percent chance"))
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
        return "?", "undecided"
    chance = f"{percent(analysis.probabilities[cell]):0>3}"
    if analysis.best and cell == analysis.best.cell:
        return ">" + chance, "best"
    return chance, "chance"


def _table(console: Console, analysis: mswp.Analysis) -> None:
    """The hidden cells, safest first. Many that touch no number share a row."""
    from rich.table import Table
    from rich.text import Text

    position, chances = analysis.position, analysis.probabilities
    if analysis.consistent is False or not (cells := position.hidden):
        return
    far = [c for c in cells if position.numbers.keys().isdisjoint(position.graph[c])]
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
        verdict = {"wrong": "safe"}.get(kind, kind)
        if kind in ("chance", "best"):
            error = f" ± {analysis.errors[cell]:.1%}" if cell in analysis.errors else ""
            verdict = percent(chances[cell], 1) + error
        table.add_row(Text(names[cell]), Text(verdict, "" if kind == "chance" else _STYLES[kind]))
    console.print(table)
    if len(names) > _TABLE_ROWS:
        console.print(f"and {len(names) - _TABLE_ROWS:,} riskier cells: --format json lists all")
