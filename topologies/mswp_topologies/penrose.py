"""Penrose's rhombi, by de Bruijn's method: a tile for each crossing in five families of lines."""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product
from random import Random
from typing import TYPE_CHECKING, TypeAlias

import networkx as nx

import mswp

if TYPE_CHECKING:
    from mswp_topologies.offsets import Graph

Corner: TypeAlias = tuple[int, ...]
"""How many steps in each of the five directions lead to it. Whole numbers compare exactly."""

_WAYS = [cmath.exp(2j * math.pi * k / 5) / 1j for k in range(5)]
_MEAN_AREA = 0.81  # of a tile whose sides are 1
_STRETCH = 2.5  # from a crossing to its tile


def penrose(cells: int, *, seed: int = 0) -> Graph:
    """A round patch of Penrose's rhombi. Tiles that share a corner are neighbours.

    The seed 0 gives a star at the centre, and each other seed another patch.
    """
    if not isinstance(seed, int):
        raise mswp.Error(f"the seed of a Penrose tiling is a whole number, not {seed!r}")
    mswp.check_size(cells, 5 * cells)
    tiles = [(sum(map(_point, tile)) / 4, tile) for tile in _rhombi(_shifts(seed), cells)]
    tiles.sort(key=lambda tile: (round(abs(tile[0]), 6), tile[1]))
    in_rows = sorted(tiles[:cells], key=lambda tile: _pair(tile[0])[::-1])
    graph: Graph = nx.Graph()
    sharing = defaultdict(list)
    for cell, (centre, corners) in enumerate(in_rows):
        x, y = _pair(centre)
        graph.add_node(cell, x=x, y=y, polygon=tuple(_pair(_point(c) - centre) for c in corners))
        for corner in corners:
            sharing[corner].append(cell)
    graph.add_edges_from(sorted(e for near in sharing.values() for e in combinations(near, 2)))
    return graph


def _shifts(seed: int) -> list[float]:
    """Of each family's lines. Their sum must be whole, or the rhombi would not be Penrose's."""
    if not seed:
        return [0.2] * 5
    rng = Random(seed)
    shifts = [rng.random() for _ in range(4)]
    return [*shifts, -sum(shifts) % 1]


def _rhombi(shifts: list[float], cells: int) -> Iterator[list[Corner]]:
    """More than that many, with all those nearest to the origin."""
    radius = math.sqrt(cells * _MEAN_AREA / math.pi) / _STRETCH + 3
    lines = range(-math.ceil(radius), math.ceil(radius) + 2)
    for (j, k), m, n in product(combinations(range(5), 2), lines, lines):
        one, other = _WAYS[j], _WAYS[k]
        crossing = (one * (n - shifts[k]) - other * (m - shifts[j])) * 1j
        crossing /= (one.conjugate() * other).imag
        if abs(crossing) <= radius:
            steps = [math.ceil((crossing / _WAYS[i]).real + shifts[i]) for i in range(5)]
            corners = []
            for steps[j], steps[k] in ((m, n), (m + 1, n), (m + 1, n + 1), (m, n + 1)):
                corners.append(tuple(steps))
            yield corners


def _point(corner: Corner) -> complex:
    return sum(steps * way for steps, way in zip(corner, _WAYS, strict=True))


def _pair(point: complex) -> tuple[float, float]:
    return round(point.real, 4) + 0.0, round(point.imag, 4) + 0.0
