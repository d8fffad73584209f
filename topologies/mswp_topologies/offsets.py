"""A lattice from the steps that lead to a cell's neighbours."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx

import mswp

Point: TypeAlias = tuple[int, int]
if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Any]


def stepped(
    width: int,
    height: int,
    steps: Callable[[int, int], Iterable[Point]],
    *,
    wrap: Callable[[int, int], Point] | None = None,
    tile: str = "square",
) -> Graph:
    """The cells `(column, row)`, each joined to where its `steps(column, row)` lead.

    `wrap` brings a step that left the board back onto it. One that stays outside is dropped, and
    so is one that wraps round to the cell itself. Every step needs its way back among the steps.
    """
    mswp.check_size(width * height, (width - 1) * (height - 1) * len([*steps(0, 0)]) // 2)
    # Looking a point up gives the one tuple for that cell, which saves a tuple for every edge.
    cells = {(x, y): (x, y) for y in range(height) for x in range(width)}
    graph: Graph = nx.Graph(tile=tile)
    graph.add_nodes_from(cells.values())
    for cell in cells.values():
        x, y = cell
        ends = ((x + dx, y + dy) for dx, dy in steps(x, y))
        near = (cells.get(end) or (cells.get(wrap(*end)) if wrap else None) for end in ends)
        graph.add_edges_from([(cell, other) for other in near if other and other > cell])
    return graph
