"""An analysis at a glance: the board with its chances, or a table where no board can be drawn.

Every symbol differs in shape, so colour only adds to it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import chain, product
from typing import TYPE_CHECKING, Any

import mswp
from mswp import percent
from mswp_plugins.results import rules

if TYPE_CHECKING:
    from rich.console import Console

_CELL = 4
_PIPE_WIDTH = 132  # an expert board fits
_MOST_BANDS = 3
_BLOCK_CELLS = 1000
_TABLE_ROWS = 40
_NAMED = 8
_COLOURED = "'"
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
    "unsettled": "dim",
    "number": "bold",
    "flagged": "dim",
    "known": "dim",
    "none": "bold",
    "unread": "reverse",
}
_LEGEND = {
    "safe": "ok safe",
    "mine": "* mine",
    "flagged": "F flagged mine",
    "known": "K known mine",
    "none": "S safe, with no number",
    "unread": "// could not be read",
    "chance": "12% chance of a mine",
    "best": "> best guess",
    "flag": "F flag",
    "wrong": "!F wrong flag",
    "conflict": "[1] in the conflict",
    "undecided": "? not known",
    "unsettled": "? its estimate has not settled",
}


def view(analysis: mswp.Analysis) -> Iterator[str]:
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = max(console.width, _PIPE_WIDTH)
    graph = analysis.position.graph
    shape = mswp.lattice(graph)
    sides = [range(shape.width), range(shape.height)] if shape else _block(graph)
    with console.capture() as capture:
        if not (sides and _board(console, analysis, sides)):
            _table(console, analysis)
        elif graph.graph.get("tile") == "triangle":
            console.print("The triangle at 0 0 points up.")
        for line in _variant(analysis.position):
            console.print(line)
    return (line.rstrip() for line in capture.get().splitlines())


def _variant(position: mswp.Position) -> Iterator[str]:
    """All that is known beside what the cells show."""
    for group in position.groups[:_TABLE_ROWS]:
        names = [f"({mswp.cell_name(cell, quoted=True)})" for cell in group.cells]
        names = names if len(names) <= _NAMED else [*names[: _NAMED - 2], "...", names[-1]]
        size = mswp.counted(len(group.cells), "cell")
        yield f"{mswp.cell_name(group.name, quoted=True)}: {group} in {size} {' '.join(names)}"
    if (more := len(position.groups) - _TABLE_ROWS) > 0:
        yield f"and {mswp.counted(more, 'more group')}"
    yield from rules.rule_lines(position, rules.kinds_of(position))
    if position.beyond:
        sides = rules.cut_sides(position)
        where = f", beyond its {' and '.join(sides)} side{'s' * (len(sides) > 1)}"
        yield f"The board goes on out of sight{where * bool(sides)}."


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


def _board(console: Console, analysis: mswp.Analysis, sides: list[range]) -> bool:
    """Draw the board: if need be without the percent signs, or else in a few bands of columns."""
    from rich.text import Text

    across, down, *depth = sides
    position, width = analysis.position, len(across)
    margin = max(len(str(down[0])), len(str(down[-1]))) + 1
    shift = _CELL // 2 if position.graph.graph.get("tile") == "hex" else 0
    room = console.width - margin - shift
    if width > room // _CELL * _MOST_BANDS:
        return False
    symbols = _symbols(analysis)
    coloured = rules.coloured_squares(position, rules.kinds_of(position))
    narrow = _CELL * width > room >= (_CELL - 1) * width and not coloured
    narrow &= all(len(symbol.removesuffix("%")) < _CELL for symbol, _ in symbols.values())
    size = max([_CELL - narrow, *(len(symbols[cell][0]) + 1 for cell in position.clues)])
    gap = " " * bool(coloured)
    band = math.ceil(width / math.ceil(width / max(room // (size + len(gap)), 1)))
    for *layer, first in product(*depth, range(0, width, band)):
        columns = across[first : first + band]
        if first or layer != [axis[0] for axis in depth]:
            console.print()
        if layer:
            console.print(f"layer {layer[0]}")
        console.print(" " * margin + gap.join(f"{x:>{size}}" for x in columns), style="dim")
        for y in down:
            line = Text.assemble((f"{y:<{margin}}", "dim"), " " * (shift * (y % 2)))
            for x in columns:
                symbol, kind = symbols.get((x, y, *layer), ("", "number"))
                if narrow and symbol.endswith("%"):  # a bare 7 would be taken for a number
                    symbol = symbol[:-1].zfill(2)
                line.append(" " * (size - len(symbol))).append(symbol, _STYLES[kind])
                line.append(_COLOURED if (x, y, *layer) in coloured else gap, "bold magenta")
            console.print(line)
    kinds = {"chance" if kind == "far" else kind for _, kind in symbols.values()}
    entries = [text for kind, text in _LEGEND.items() if kind in kinds]
    legend = "   ".join(entries + [f"{_COLOURED} coloured square"] * bool(coloured))
    console.print(legend.replace("12% chance", "12 percent chance") if narrow else legend)
    return True


def _symbols(analysis: mswp.Analysis) -> dict[Any, tuple[str, str]]:
    """Each cell's symbol, and its kind."""
    position, unsettled = analysis.position, analysis.unsettled
    far, letters = far_cells(position), rules.kind_letters(position, rules.kinds_of(position))
    symbols = {
        cell: ("?", "unsettled") if cell in unsettled else _verdict(analysis, cell, cell in far)
        for cell in position.hidden
    }
    if (best := analysis.best) and best.cell not in analysis.safe:
        symbol, kind = symbols[best.cell]
        symbols[best.cell] = ">" + symbol, kind if kind == "unsettled" else "best"
    symbols |= dict.fromkeys(position.unread, ("//", "unread"))
    symbols |= dict.fromkeys(position.known, ("K", "known"))
    symbols |= {cell: (str(number or "."), "number") for cell, number in position.numbers.items()}
    for cell, clue in position.clues.items():
        shown = (f"K{clue}", "known") if clue.rule.on_mine else (str(clue), "number")
        symbol, kind = ("S", "none") if clue.kind == "none" else shown
        symbols[cell] = symbol + letters.get(clue.kind, ""), kind
    for cell in analysis.conflict:
        symbols[cell] = f"[{position.numbers.get(cell, symbols[cell][0])}]", "conflict"
    return symbols


def _verdict(analysis: mswp.Analysis, cell: Any, far: bool) -> tuple[str, str]:
    flagged = cell in analysis.position.marks
    if cell in analysis.safe:
        return ("!F", "wrong") if flagged else ("ok", "safe")
    if cell in analysis.mines:
        return ("F", "flagged") if flagged else ("*", "mine")
    if cell not in analysis.probabilities:
        return ("F", "flag") if flagged else ("?", "undecided")
    return percent(analysis.probabilities[cell]), "far" if far else "chance"


def far_cells(position: mswp.Position) -> set[Any]:
    """The hidden cells of which nothing but the total speaks, so that all have one chance."""
    graph = position.graph
    forms = [clue.rule.form(graph, cell) for cell, clue in position.clues.items()]
    laws = [rule.forms(graph, position.total) for rule in position.variant.laws]
    spoken_of = (one.cells for one in chain(forms, position.groups, *laws))
    near = map(graph.__getitem__, position.numbers)
    return set(position.hidden).difference(position.known, position.unread, *spoken_of, *near)


def _table(console: Console, analysis: mswp.Analysis) -> None:
    """The hidden cells, safest first. Many that touch no number share a row."""
    from rich.table import Table
    from rich.text import Text

    position, chances = analysis.position, analysis.probabilities
    cells = [cell for cell in position.hidden if cell not in position.known]
    if analysis.consistent is False or not cells:
        return
    symbols, far = _symbols(analysis), [*filter(far_cells(position).__contains__, cells)]
    names = {cell: mswp.cell_name(cell, quoted=True) for cell in cells}
    if len(cells) > _TABLE_ROWS and len(far) > 1:
        names[far[0]] = f"{len(far):,} cells far from any number"
        for cell in far[1:]:
            del names[cell]
    known = dict.fromkeys(analysis.safe, 0.0) | dict.fromkeys(analysis.mines, 1.0) | dict(chances)
    known |= dict.fromkeys(analysis.unsettled, 0.5)
    table = Table("cell", "chance of a mine", box=None, pad_edge=False)
    table.columns[0].overflow, table.columns[1].justify = "fold", "right"
    for cell in sorted(names, key=lambda c: round(known.get(c, 0.5), 12))[:_TABLE_ROWS]:
        kind = symbols[cell][1]
        verdict = {"wrong": "safe", "flag": "undecided", "flagged": "flagged mine"}.get(kind, kind)
        if kind in ("chance", "far", "best"):
            error = f" ± {percent(analysis.errors[cell], 1)}" if cell in analysis.errors else ""
            verdict = percent(chances[cell], 1) + error
        table.add_row(Text(names[cell]), Text(verdict, _STYLES[kind]))
    console.print(table)
    if len(names) > _TABLE_ROWS:
        console.print(f"and {len(names) - _TABLE_ROWS:,} riskier cells: --format json lists all")
