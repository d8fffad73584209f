"""Each shape is a function from its sides to a graph. Its docstring is its help."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import networkx as nx

import mswp
from mswp_topologies.offsets import Point, stepped

if TYPE_CHECKING:
    from mswp_topologies.offsets import Graph

KING = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def _king(x: int, y: int) -> list[Point]:
    return KING


def grid(width: int, height: int) -> Graph:
    """The classic board: squares with eight neighbours."""
    return stepped(width, height, _king)


def torus(width: int, height: int) -> Graph:
    """A grid whose opposite edges are joined."""
    return stepped(width, height, _king, wrap=lambda x, y: (x % width, y % height))


def cylinder(width: int, height: int) -> Graph:
    """A grid whose left and right edges are joined."""
    return stepped(width, height, _king, wrap=lambda x, y: (x % width, y))


def mobius(width: int, height: int) -> Graph:
    """A grid whose left and right edges are joined with a half twist."""
    return stepped(width, height, _king, wrap=lambda x, y: _twist(x, y, width, height))


def klein(width: int, height: int) -> Graph:
    """A Klein bottle: a Möbius strip whose top and bottom edges are joined too."""
    return stepped(width, height, _king, wrap=lambda x, y: _twist(x, y % height, width, height))


def _twist(x: int, y: int, width: int, height: int) -> Point:
    return (x, y) if 0 <= x < width else (x % width, height - 1 - y)


def cross(width: int, height: int) -> Graph:
    """Squares with four neighbours: no diagonals."""
    steps = [(0, -1), (-1, 0), (1, 0), (0, 1)]
    return stepped(width, height, lambda x, y: steps)


def knight(width: int, height: int) -> Graph:
    """Squares whose neighbours are a knight's move away."""
    steps = [(dx, dy) for dx, dy in product(range(-2, 3), repeat=2) if abs(dx * dy) == 2]
    return stepped(width, height, lambda x, y: steps)


def hexagons(width: int, height: int) -> Graph:
    """Hexagons with six neighbours. Odd rows sit half a cell to the right."""
    steps = [[(-1, 0), (1, 0), (0, -1), (0, 1), (side, -1), (side, 1)] for side in (-1, 1)]
    graph = stepped(width, height, lambda x, y: steps[y % 2], tile="hex")
    for (x, y), place in graph.nodes(data=True):
        place.update(x=x + y % 2 / 2, y=y * math.sqrt(3) / 2)
    return graph


def triangle(width: int, height: int) -> Graph:
    """Triangles with twelve neighbours: all that share a corner. Cell 0 0 points up."""
    up = [*KING, (-2, 0), (2, 0), (-2, 1), (2, 1)]
    steps = [up, [(dx, -dy) for dx, dy in up]]
    graph = stepped(width, height, lambda x, y: steps[(x + y) % 2], tile="triangle")
    for (x, y), place in graph.nodes(data=True):
        place.update(x=x / 2, y=y * math.sqrt(3) / 2)
    return graph


def cube(width: int, height: int, depth: int) -> Graph:
    """A block of cubes with 26 neighbours. Pictures show its layers side by side."""
    sides = (width, height, depth)
    size = math.prod(sides)
    mswp.check_size(size, (math.prod(3 * side - 2 for side in sides) - size) // 2)
    graph: Graph = nx.Graph(tile="square")
    across = math.ceil(math.sqrt(depth))
    for z, y, x in product(range(depth), range(height), range(width)):
        graph.add_node((x, y, z), x=x + z % across * (width + 1), y=y + z // across * (height + 1))
    for (x, y, z), (dx, dy, dz) in product(list(graph), product((-1, 0, 1), repeat=3)):
        if (dx, dy, dz) > (0, 0, 0) and (other := (x + dx, y + dy, z + dz)) in graph:
            graph.add_edge((x, y, z), other)
    return graph


def regular(cells: int, *, degree: int = 8, seed: int = 0) -> Graph:
    """A random graph in which every cell has `degree` neighbours."""
    if not (isinstance(degree, int) and isinstance(seed, int)):
        raise mswp.Error("the degree and the seed of a regular graph are whole numbers")
    if not 0 <= degree < cells or cells * degree % 2:
        raise mswp.Error(
            f"no graph of {mswp.counted(cells, 'cell')} has the degree {degree}: the degree must"
            f" be from 0 to {cells - 1}, and even if the number of cells is odd"
        )
    mswp.check_size(cells, cells * degree // 2)
    # Pairing at random seldom ends well when nearly every pair is taken.
    sparse = min(degree, cells - 1 - degree)
    graph: Graph = nx.empty_graph(cells)
    graph.add_edges_from(nx.random_regular_graph(sparse, cells, seed).edges)
    return graph if sparse == degree else nx.complement(graph)
