"""The laws of 14 Minesweeper Variants. Cells off the board count as safe."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.rules.offsets import RING, SIDES, Cell, reached

_BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]
_LINES = RING[1:5]
_OWN = 5  # a weight that a cell's four sides together do not reach


def connected(graph: Any) -> list[mswp.Connected]:
    """The mines are one connected group."""
    return [mswp.Connected(graph)]


def quad(graph: Any) -> list[mswp.Sum]:
    """Every 2×2 block holds a mine."""
    return [mswp.Sum(block, allows={1, 2, 3, 4}) for block in _shapes(graph, _BLOCK)]


def triplet(graph: Any) -> Iterator[mswp.Sum]:
    """No three mines are in a line, straight or diagonal."""
    for x, y in _LINES:
        for line in _shapes(graph, [(0, 0), (x, y), (2 * x, 2 * y)]):
            yield mswp.Sum(line, allows={0, 1, 2})


def in_triplet(graph: Any) -> list[mswp.Scan]:
    """Every mine is in a line of three mines, straight or diagonal."""
    return [_in_a_line(graph, cell) for cell in graph]


def dual(graph: Any) -> list[mswp.Sum]:
    """Every mine shares a side with exactly one other."""
    return [_beside(graph, cell, {1}) for cell in graph]


def outside(graph: Any) -> list[mswp.Connected]:
    """The safe cells are one group by their sides, and each group of mines reaches the edge."""
    sides = _by_sides(graph)
    return [mswp.Connected(sides, safe=True), mswp.Connected(sides, anchors=_edge(graph))]


def snake(graph: Any) -> Iterator[mswp.Sum | mswp.Connected]:
    """The mines are one path by their sides, which never branches, closes or lies beside itself."""
    if len(graph) < graph.graph["width"] * graph.graph["height"]:
        raise mswp.Error("the law 'snake' needs a grid without holes")
    yield from (_beside(graph, cell, {1, 2}) for cell in graph)
    yield mswp.Connected(_by_sides(graph))
    # A path that closed would be a 2×2 block, or would cut safe cells off from the edge.
    yield from (mswp.Sum(block, allows={0, 1, 2, 3}) for block in _shapes(graph, _BLOCK))
    yield mswp.Connected(graph, safe=True, anchors=_edge(graph))


def balance(graph: Any, total: int | None) -> list[mswp.Sum]:
    """All rows and columns hold equally many mines."""
    size = graph.graph["width"], graph.graph["height"]
    if size[0] != size[1]:
        raise mswp.Error(f"the law 'balance' needs a square grid, not {size[0]}x{size[1]}")
    lines = [[c for c in graph if c[axis] == i] for axis in (1, 0) for i in range(size[0])]
    if total is not None:
        each, spare = divmod(total, size[0])
        return [mswp.Sum(line, allows=set() if spare else {each}) for line in lines]
    return [
        mswp.Sum({c: (c in one) - (c in other) for c in one + other}, allows={0})
        for one, other in pairwise(lines)
    ]


def _shapes(graph: Any, steps: list[Cell]) -> Iterator[list[Cell]]:
    """Each place where the whole shape is on the board."""
    return (cells for cell in graph if len(cells := reached(graph, cell, steps)) == len(steps))


def _beside(graph: Any, cell: Cell, counts: set[int]) -> mswp.Sum:
    """If the cell is a mine, so many mines share a side with it."""
    weights = {cell: _OWN, **dict.fromkeys(reached(graph, cell, SIDES), 1)}
    return mswp.Sum(weights, allows=lambda n: n < _OWN or n - _OWN in counts)


def _in_a_line(graph: Any, cell: Cell) -> mswp.Scan:
    """It takes two mines in a row along a line through the cell. None means that all is well."""
    follows: dict[Cell, bool] = {}
    for x, y in _LINES:
        last: int | None = None
        for k in (-2, -1, 1, 2):
            other = cell[0] + k * x, cell[1] + k * y
            if other in graph and (
                abs(k) == 1 or (cell[0] + k // 2 * x, cell[1] + k // 2 * y) in graph
            ):
                follows[other], last = last == k - 1 or (last, k) == (-1, 1), k

    def step(after_mine: bool | None, other: Cell, mine: bool) -> bool | None:
        if other == cell:
            return False if mine else None
        return None if after_mine is None or (after_mine and mine and follows[other]) else mine

    return mswp.Scan([cell, *follows], False, step, allows={None})


def _by_sides(graph: Any) -> Any:
    return nx.Graph({cell: reached(graph, cell, SIDES) for cell in graph})


def _edge(graph: Any) -> list[Cell]:
    return [cell for cell in graph if len(reached(graph, cell, SIDES)) < len(SIDES)]
