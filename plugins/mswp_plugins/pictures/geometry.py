"""Where each cell goes, in pixels."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from mswp_plugins.pictures import polygons
from mswp_plugins.pictures.polygons import Shape
from mswp_plugins.pictures.template_loader import short
from mswp_plugins.pictures.text_metrics import ems, name_of, name_tags

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]

NAME_SIZE, NAME_LINE = 11, 12
_ROW = math.sqrt(3) / 2
# For each tile: the pixels in one unit of `x` and `y`, and the units from row to row.
_TILES = {"square": (32, 1.0), "hex": (36, _ROW), "flat-hex": (36, _ROW), "triangle": (60, _ROW)}
# How far a tile reaches sideways, and up or down.
REACH = {"square": (16, 16), "hex": (18, 21), "flat-hex": (21, 18), "triangle": (30, 26)}
# A triangle's content goes to its centroid, which is off the middle of its row.
_CENTROIDS = {"triangle": 8.66, "triangle-down": -8.66}
_DISC_SPACING = 52
_WIDEST_SHAPE = 26  # from its centre, for a polygon that stands in for a disc
_ROOM = 19  # the radius that a clue and a name need within a polygon
_SPARSEST = 10  # radii from cell to cell; polygons farther apart do not show their neighbours
_FARTHEST = 1e15


class Tile(NamedTuple):
    """A shape by name, or a polygon about its centre, drawn with its content at `scale`."""

    shape: str
    corners: tuple[Point, ...] = ()
    scale: float = 1


@dataclass(frozen=True)
class Geometry:
    """Each cell's centre. `tile` is `disc` where the cells do not tile, and edges must be drawn.

    `unit` is the pixels in one unit of the graph's `x` and `y`, if cells are at their own places.
    """

    tile: str
    centres: dict[Any, Point]
    unit: float | None = None
    upside_down: frozenset[Any] = frozenset()
    outlines: dict[Any, Tile] = field(default_factory=dict)
    name_tags: dict[Any, list[str]] = field(default_factory=dict)

    def tile_of(self, cell: Any) -> Tile:
        if self.tile in REACH:
            return Tile("triangle-down" if cell in self.upside_down else self.tile)
        return self.outlines.get(cell, Tile("disc"))

    def transform(self, cell: Any) -> str:
        """The SVG `transform` that puts a cell in its place."""
        (x, y), tile = self.centres[cell], self.tile_of(cell)
        move = f"translate({short(x)} {short(y + _CENTROIDS.get(tile.shape, 0))})"
        return move if tile.scale == 1 else f"{move} scale({tile.scale})"

    @cached_property
    def places(self) -> dict[Any, tuple[str, str, Tile]]:
        """Each cell's name, transform and tile."""
        return {c: (name_of(c), self.transform(c), self.tile_of(c)) for c in self.centres}

    @cached_property
    def extent(self) -> Box:
        return bounding_box([*map(self.box, self.centres)] or [(-16, -16, 16, 16)])

    def box(self, cell: Any) -> Box:
        """The left, top, right and bottom of a cell, with its name if that stands under it."""
        x, y = self.centres[cell]
        right, bottom = REACH.get(self.tile, (16, 16))
        box: Box = -right, -bottom, right, bottom
        if outline := self.outlines.get(cell):
            xs, ys = ([outline.scale * v for v in vs] for vs in zip(*outline.corners, strict=True))
            box = min(xs), min(ys), max(xs), max(ys)
        if tag := self.name_tags.get(cell):
            half = math.ceil(NAME_SIZE * max(map(ems, tag)) / 2)
            box = min(box[0], -half), box[1], max(box[2], half), box[3] + NAME_LINE * len(tag)
        return x + box[0], y + box[1], x + box[2], y + box[3]


def bounding_box(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


_CACHE: WeakKeyDictionary[Any, Geometry] = WeakKeyDictionary()


def geometry_of(graph: Any) -> Geometry:
    """The geometry of a frozen graph. It is cached, since the workbench redraws on each edit."""
    if graph not in _CACHE:
        _CACHE[graph] = _lay_out(graph)
    return _CACHE[graph]


def _lay_out(graph: Any) -> Geometry:
    """The cells' own polygons, or tiles if `tile`, `x` and `y` make a tiling, or else discs."""
    tile = str(graph.graph.get("tile", "square" if "topology" in graph.graph else "disc"))
    points, shapes = given_points(graph), polygons.shapes_of(graph)
    if not graph:
        return Geometry("square", {})
    if points and shapes and (geometry := _polygons(points, shapes)):
        return geometry
    if points and tile in _TILES and (geometry := _tiling(tile, points)):
        return geometry
    return _discs(graph, points, shapes)


def _discs(graph: Any, points: dict[Any, Point] | None, shapes: dict[Any, Shape]) -> Geometry:
    """Discs with room for their names. A cell with a polygon keeps it, at a disc's size."""
    from mswp_plugins.pictures import embedding  # NumPy and SciPy are slow to import

    tags = dict(zip(graph, name_tags(list(graph)), strict=True))
    outlines = {}
    for cell, (corners, middle, radius) in shapes.items():
        size = min(14 / radius, _WIDEST_SHAPE / max(abs(z - middle) for z in corners))
        outlines[cell] = Tile("polygon", tuple(_pair((z - middle) * size) for z in corners))
    width = NAME_SIZE * max(ems(line) for tag in tags.values() for line in tag)
    height = (2 * _WIDEST_SHAPE if shapes else 32) + NAME_LINE * max(map(len, tags.values()))
    spacing = max(_DISC_SPACING, math.hypot(width, height))
    if points:
        spots = embedding.separated(list(points.values()))
    else:
        spots = embedding.force_directed(graph)
    centres = {cell: (x * spacing, y * spacing) for cell, (x, y) in zip(graph, spots, strict=True)}
    return Geometry("disc", centres, outlines=outlines, name_tags=tags)


def given_points(graph: Any) -> dict[Any, Point] | None:
    """Every cell's `x` and `y` or `pos`, or else its `(column, row)`, or None if some have none."""
    try:
        points = {cell: _point(at) for cell, at in graph.nodes(data=True)}
    except (KeyError, TypeError, ValueError, OverflowError):
        if not all(map(is_pair, graph)):
            return None
        points = {cell: _in_rows(str(graph.graph.get("tile")), *cell) for cell in graph}
    usable = all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in points.values())
    return points if usable and len(set(points.values())) >= min(2, len(points)) else None


def _point(attributes: dict[str, Any]) -> Point:
    """`pos` is networkx's name for a node's place."""
    x, y = (attributes["x"], attributes["y"]) if "x" in attributes else attributes["pos"]
    return float(x), float(y)


def is_pair(cell: Any) -> bool:
    pair = isinstance(cell, tuple) and len(cell) == 2
    return pair and all(isinstance(part, int) and abs(part) < _FARTHEST for part in cell)


def _in_rows(tile: str, column: int, row: int) -> Point:
    if tile == "hex":
        return column + row % 2 / 2, row * _ROW
    if tile == "flat-hex":
        return column * _ROW, row / 2
    return (column / 2, row * _ROW) if tile == "triangle" else (column, row)


def _tiling(tile: str, points: dict[Any, Point]) -> Geometry | None:
    """A tiling, or None unless the points lie in rows, on half steps, without overlap."""
    unit, pitch = _TILES[tile]
    way = -1 if tile == "flat-hex" else 1  # whose rows stand upright
    slots = {}
    for cell, point in points.items():
        x, y = point[::way]
        half, row = round(2 * x), round(y / pitch)
        if abs(half - 2 * x) + abs(row - y / pitch) > 0.05:
            return None
        slots[half, row] = cell
    crowded = tile != "triangle" and any((half + 1, row) in slots for half, row in slots)
    if crowded or len(slots) < len(points):
        return None
    spots = {cell: (half * unit / 2, row * pitch * unit) for (half, row), cell in slots.items()}
    centres = spots if way == 1 else {cell: (y, x) for cell, (x, y) in spots.items()}
    down = (cell for slot, cell in slots.items() if tile == "triangle" and sum(slot) % 2)
    return Geometry(tile, centres, unit, frozenset(down))


def _polygons(points: dict[Any, Point], shapes: dict[Any, Shape]) -> Geometry | None:
    """The polygons, scaled so that nearly all have room for their text. None if too sparse."""
    radii = sorted(shape.radius for shape in shapes.values())
    width, height = (max(axis) - min(axis) for axis in zip(*points.values(), strict=True))
    pitch = _SPARSEST * median(radii)
    if width * height > len(points) * pitch**2 or width + height > len(points) * pitch:
        return None
    unit = _ROOM / max(radii[len(radii) // 10], median(radii) / 2)
    centres, outlines = {cell: (x * unit, y * unit) for cell, (x, y) in points.items()}, {}
    for cell, (corners, middle, radius) in shapes.items():
        centres[cell] = _pair((complex(*points[cell]) + middle) * unit)
        scale = round(min(max(radius * unit / _ROOM, 0.3), 1), 1)
        drawn = [_pair((z - middle) * unit / scale) for z in polygons.inset(corners, 1 / unit)]
        outlines[cell] = Tile("polygon", tuple(drawn), scale)
    return Geometry("polygon", centres, unit, outlines=outlines)


def _pair(point: complex) -> Point:
    return point.real, point.imag
