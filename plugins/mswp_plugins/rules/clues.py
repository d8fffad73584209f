"""The clues of 14 Minesweeper Variants. Cells off the board count as safe."""

from collections.abc import Set
from itertools import groupby
from typing import Any

import mswp
from mswp_plugins.rules.offsets import RING, SIDES, Cell, reached, stepped


def liar(graph: Any, cell: Any) -> mswp.Scan:
    """Each number is off by one."""
    return mswp.Sum(graph[cell], shows=lambda n: {n - 1, n + 1} - {-1})


def multiple(graph: Any, cell: Cell) -> mswp.Scan:
    """The mines around the cell, with one on a coloured square counting twice."""
    return mswp.Sum({near: 2 if coloured(graph, near) else 1 for near in graph[cell]})


def negation(graph: Any, cell: Cell) -> mswp.Scan:
    """The difference between the mines on coloured and on plain squares around the cell."""
    return mswp.Sum({near: 1 if coloured(graph, near) else -1 for near in graph[cell]}, shows=abs)


def cross_count(graph: Any, cell: Cell) -> mswp.Scan:
    """The mines one or two steps straight up, down, left and right."""
    return mswp.Sum(reached(graph, cell, [(k * x, k * y) for x, y in SIDES for k in (1, 2)]))


def wall(graph: Any, cell: Cell) -> mswp.Scan:
    """The lengths of the runs of mines round the cell."""
    return mswp.Function(reached(graph, cell, RING), lambda mines: _runs(cell, mines))


def partition(graph: Any, cell: Cell) -> mswp.Scan:
    """The number of runs of mines round the cell."""
    return mswp.Function(reached(graph, cell, RING), lambda mines: len(_runs(cell, mines)))


def eyesight(graph: Any, cell: Cell) -> mswp.Scan:
    """The safe cells in sight up, down, left and right, with the cell itself."""
    line, nearest = [], set(stepped(cell, SIDES))
    for side in SIDES:
        seen = cell
        while (seen := stepped(seen, [side])[0]) in graph:
            line.append(seen)

    def look(state: tuple[int, bool], other: Cell, mine: bool) -> tuple[int, bool]:
        clear = (state[1] or other in nearest) and not mine
        return state[0] + clear, clear

    return mswp.Scan(line, (1, False), look, shows=lambda state: state[0])


def coloured(graph: Any, cell: Cell) -> bool:
    return sum(cell) % 2 == 1


def _runs(cell: Cell, mines: Set[Cell]) -> tuple[int, ...]:
    ring = [near in mines for near in stepped(cell, RING)]
    gap = 0 if all(ring) else ring.index(False)
    return tuple(sorted(len([*run]) for mine, run in groupby(ring[gap:] + ring[:gap]) if mine))
