"""Offsets between `(column, row)` cells, and the shapes that they make on a grid."""

from collections.abc import Container, Iterable, Iterator
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import networkx as nx

Cell: TypeAlias = tuple[int, int]

RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SIDES = RING[::2]
CROSS = [(k * x, k * y) for x, y in SIDES for k in (1, 2)]
KNIGHT = [(1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2)]
BLOCK = [(0, 0), (1, 0), (0, 1), (1, 1)]

_BY_SIDES: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()


def stepped(cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    """Where the steps lead, on the board or off it."""
    return [(cell[0] + across, cell[1] + down) for across, down in steps]


def reached(board: Container[Cell], cell: Cell, steps: Iterable[Cell]) -> list[Cell]:
    """The cells of the board that the steps lead to."""
    return [other for other in stepped(cell, steps) if other in board]


def in_sight(board: Container[Cell], cell: Cell, step: Cell) -> Iterator[Cell]:
    """The cells in one direction, up to the edge or a hole."""
    while (cell := stepped(cell, [step])[0]) in board:
        yield cell


def placements(graph: Any, steps: list[Cell]) -> Iterator[list[Cell]]:
    """Each place where the whole shape is on the board."""
    return (cells for cell in graph if len(cells := reached(graph, cell, steps)) == len(steps))


def segments(graph: Any, length: int, directions: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Each straight line of so many cells."""
    for x, y in directions:
        yield from placements(graph, [(k * x, k * y) for k in range(length)])


def rows(graph: Any) -> list[list[Cell]]:
    width, height = graph.graph["width"], graph.graph["height"]
    return [[(x, y) for x in range(width) if (x, y) in graph] for y in range(height)]


def columns(graph: Any) -> list[list[Cell]]:
    width, height = graph.graph["width"], graph.graph["height"]
    return [[(x, y) for y in range(height) if (x, y) in graph] for x in range(width)]


def beside(graph: Any, cell: Any) -> list[Any]:
    """The cells that share a side with it on a grid, and its neighbours on any other board."""
    if graph.graph.get("topology") == "grid":
        return reached(graph, cell, SIDES)
    return list(graph[cell])


def by_sides(graph: Any) -> Any:
    """The graph that joins each cell to those `beside` it."""
    if graph not in _BY_SIDES:  # a clue asks for it once for each cell
        _BY_SIDES[graph] = nx.Graph({cell: beside(graph, cell) for cell in graph})
    return _BY_SIDES[graph]


def coloured(graph: Any, cell: Cell) -> bool:
    """The shading of a checkerboard."""
    return sum(cell) % 2 == 1
