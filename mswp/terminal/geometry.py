"""Where each cell sits among the characters of a terminal."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import isfinite
from typing import Any

from rich.cells import cell_len, set_cell_size

from mswp.cells import Cell, Graph, cell_name
from mswp.plugin.topologies import lattice

_LONGEST_NAME = 14
_SPARSEST = 8  # points of the lattice for each cell
_ANY_LEVEL = 33 * 33  # points that may be empty beside those
_SLACK = 0.1


@dataclass
class TerminalGeometry:
    """Each cell takes `size` characters from its offset `(x, y)` on.

    A lattice has rulers, which need a `margin`. Cells with no coordinates stand in a list, each
    with its name in `labels`.
    """

    size: int
    offsets: dict[Cell, tuple[int, int]]
    margin: int = 0
    labels: dict[Cell, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rows: dict[int, list[tuple[int, Cell]]] = defaultdict(list)
        for cell, (x, y) in sorted(self.offsets.items(), key=lambda item: item[1]):
            self.rows[y].append((x, cell))
        self.span = self.size + max(map(cell_len, self.labels.values()), default=0)
        self.width = max(row[-1][0] for row in self.rows.values()) + self.span
        self.height = max(self.rows) + 1

    def at(self, x: int, y: int) -> Cell | None:
        return next((c for left, c in self.rows.get(y, ()) if 0 <= x - left < self.span), None)

    def step(self, cell: Cell, across: int, down: int) -> Cell:
        """The next cell in a direction: over any hole, and round the edge."""
        x, y = self.offsets[cell]
        if across:
            row = self.rows[y]
            return row[(row.index((x, cell)) + across) % len(row)][1]
        ys = sorted(self.rows)
        row = self.rows[ys[(ys.index(y) + down) % len(ys)]]
        # Between staggered rows the tie goes each way in turn, which keeps the column.
        return min(row, key=lambda offset: (abs(offset[0] - x), offset[0] * (1 if y % 2 else -1)))[
            1
        ]


def fit_geometry(graph: Graph, room: int, least: int = 0) -> TerminalGeometry:
    """The widest cells at which the board fits in `room` characters, or else the narrowest."""
    digits = max(least, len(str(max(len(near) for _, near in graph.adjacency()))))
    shape = lattice(graph)
    points: dict[Any, Any] | None = {cell: cell for cell in graph} if shape else _tiles(graph)
    if points is None:
        return _listed(graph, max(3, digits), room)
    staggered = shape is not None and graph.graph.get("tile") == "hex"
    margin = len(str(shape.height - 1)) + 1 if shape else 0
    columns = max(x for x, _ in points.values()) + 1 + staggered / 2
    size = 3 + staggered
    size = max(digits, size if margin + columns * size <= room else 2)
    shift = staggered * size // 2
    return TerminalGeometry(
        size, {c: (x * size + y % 2 * shift, y) for c, (x, y) in points.items()}, margin
    )


def _tiles(graph: Graph) -> dict[Cell, tuple[int, int]] | None:
    """The columns and rows of tiles, such as a cube's or a level's, if apart and compact."""
    points = [(at.get("x"), at.get("y")) for _, at in graph.nodes(data=True)]
    placed = all(isinstance(n, int | float) and isfinite(n) for point in points for n in point)
    if not (placed and has_tiles(graph)):
        return None
    xs, ys = (_steps(axis) for axis in zip(*points, strict=True))
    if not (xs and ys) or len(set(zip(xs, ys, strict=True))) < len(points):
        return None
    if (max(xs) + 1) * (max(ys) + 1) > _SPARSEST * len(points) + _ANY_LEVEL:
        return None
    return dict(zip(graph, zip(xs, ys, strict=True), strict=True))


def has_tiles(graph: Graph) -> bool:
    return "tile" in graph.graph or any("polygon" in at for _, at in graph.nodes(data=True))


def _steps(values: Sequence[float]) -> list[int] | None:
    """Each value in steps from the least, if all lie on one ruler."""
    ordered = sorted(values)
    step = min((b - a for a, b in pairwise(ordered) if b - a > _SLACK), default=1)
    step = 1 if all(value % 1 == 0 for value in values) else step
    found = [(value - ordered[0]) / step for value in values]
    return [round(n) for n in found] if all(abs(n - round(n)) < _SLACK for n in found) else None


def _listed(graph: Graph, size: int, room: int) -> TerminalGeometry:
    names = {cell: cell_name(cell, quoted=True) for cell in graph}
    longest = min(_LONGEST_NAME, max(map(cell_len, names.values())))
    span = size + longest + 2
    across = max(1, min(room // span, round(len(names) ** 0.5)))
    labels = {
        cell: " " + (name if cell_len(name) <= longest else set_cell_size(name, longest - 1) + "…")
        for cell, name in names.items()
    }
    offsets = {cell: (i % across * span, i // across) for i, cell in enumerate(names)}
    return TerminalGeometry(size, offsets, labels=labels)
