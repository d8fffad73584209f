"""Where each cell goes, in pixels."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

Point: TypeAlias = tuple[float, float]

_ROW = math.sqrt(3) / 2
# For each tile: the pixels in one unit of `x` and `y`, and the units from row to row.
_TILES = {"square": (32, 1.0), "hex": (36, _ROW), "triangle": (60, _ROW)}
_DISC_SPACING = 52
_FARTHEST = 1e15


@dataclass(frozen=True)
class Plan:
    """Each cell's centre. `tile` is `disc` where the cells do not tile, and edges must be drawn."""

    tile: str
    centres: dict[Any, Point]
    upside_down: frozenset[Any] = frozenset()

    def shape(self, cell: Any) -> str:
        return "triangle-down" if cell in self.upside_down else self.tile

    @property
    def reach(self) -> Point:
        """How far a cell, with its name if it has one, reaches sideways and up or down."""
        return {"square": (16, 16), "hex": (18, 21), "triangle": (30, 26)}.get(self.tile, (36, 28))


def plan_of(graph: Any) -> Plan:
    """Tiles if the graph's `tile`, `x` and `y` make a tiling, and otherwise discs."""
    tile = str(graph.graph.get("tile", "square" if "topology" in graph.graph else "disc"))
    points = given_points(graph)
    if not graph:
        return Plan("square", {})
    if points and tile in _TILES and (plan := _tiling(tile, points)):
        return plan
    from mswp_plugins.pictures import embedding  # NumPy and SciPy are slow to import

    spots = embedding.spaced(list(points.values())) if points else embedding.seeded(graph)
    scaled = [(x * _DISC_SPACING, y * _DISC_SPACING) for x, y in spots]
    return Plan("disc", dict(zip(graph, scaled, strict=True)))


def given_points(graph: Any) -> dict[Any, Point] | None:
    """Every cell's `x` and `y` or `pos`, or else its `(column, row)`, or None if some have none."""
    try:
        points = {cell: _point(at) for cell, at in graph.nodes(data=True)}
    except (KeyError, TypeError, ValueError, OverflowError):
        if not all(map(_is_pair, graph)):
            return None
        points = {cell: _in_rows(str(graph.graph.get("tile")), *cell) for cell in graph}
    usable = all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in points.values())
    return points if usable and len(set(points.values())) >= min(2, len(points)) else None


def _point(attributes: dict[str, Any]) -> Point:
    """`pos` is networkx's name for a node's place."""
    x, y = (attributes["x"], attributes["y"]) if "x" in attributes else attributes["pos"]
    return float(x), float(y)


def _is_pair(cell: Any) -> bool:
    pair = isinstance(cell, tuple) and len(cell) == 2
    return pair and all(isinstance(part, int) and abs(part) < _FARTHEST for part in cell)


def _in_rows(tile: str, column: int, row: int) -> Point:
    if tile == "hex":
        return column + row % 2 / 2, row * _ROW
    return (column / 2, row * _ROW) if tile == "triangle" else (column, row)


def _tiling(tile: str, points: dict[Any, Point]) -> Plan | None:
    """None unless the points lie in rows, on half steps, and no two tiles overlap."""
    unit, pitch = _TILES[tile]
    slots = {}
    for cell, (x, y) in points.items():
        half, row = round(2 * x), round(y / pitch)
        if abs(half - 2 * x) + abs(row - y / pitch) > 0.05:
            return None
        slots[half, row] = cell
    crowded = tile != "triangle" and any((half + 1, row) in slots for half, row in slots)
    if crowded or len(slots) < len(points):
        return None
    centres = {cell: (half * unit / 2, row * pitch * unit) for (half, row), cell in slots.items()}
    down = (cell for slot, cell in slots.items() if tile == "triangle" and sum(slot) % 2)
    return Plan(tile, centres, frozenset(down))
