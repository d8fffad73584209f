"""Boards as levels of Tametsi."""

import math
import re
from collections.abc import Iterable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zlib import crc32

import mswp
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.games.capacity import cannot_hold
from mswp_plugins.formats.games.tametsi import COLOURS
from mswp_plugins.pictures.geometry import geometry_of

Point: TypeAlias = tuple[float, float]

_UNIT = 40
_DISC_PIXELS = 52  # from one disc of a picture to the next, at the least
_POLYGONS = {  # corners, their distance from the middle, and the first one's angle
    "square": (4, 0.68, 225),
    "hex": (6, 0.55, 210),
    "flat-hex": (6, 0.55, 180),
    "triangle": (3, 0.53, 150),
    "triangle-down": (3, 0.53, 210),
    "disc": (12, 0.33, 195),
}
_CENTROIDS = {"triangle": math.sqrt(3) / 12, "triangle-down": -math.sqrt(3) / 12}
_UNLOCKING = {  # as in the community's levels
    "NEXT_PUZZLE_ID": "",
    "UNLOCKED_BY_AMOUNT": False,
    "REQUIRE_ALL_UNLOCK_PUZZLES": True,
    "REQUIRE_PERFECT": False,
    "UNLOCK_PUZZLES": 10,
    "UNLOCK_AMOUNT": 0,
}
_SHADES = {
    shade: (name, dark)
    for name, (usual, darker) in COLOURS.items()
    for shade, dark in ((name, False), (usual, False), (f"dark{name}", True), (darker, True))
}


def write(board: mswp.Board) -> str:
    """A level of Tametsi. Cells are numbered from 0, unless whole numbers name them already."""
    holds: list[capacity.Feature] = ["a level's text", "groups", "known mines", "revealed cells"]
    capacity.require(board, "tametsi", holds, rules=["none"])
    graph = board.graph
    numbered = all(type(cell) is int and abs(cell) < 2**31 for cell in graph)
    ids = {cell: str(cell if numbered else i) for i, cell in enumerate(graph)}
    title, author = (_printable(graph.graph.get(key, "")) for key in ("title", "author"))
    text = "\n".join(map(_printable, str(graph.graph.get("text", "")).splitlines()))
    root = Element("PUZZLE")
    level_id = SubElement(root, "ID")
    tile_text = re.sub("[^A-Z0-9]", "", title.upper())[:3] or "MSW"
    _fill(SubElement(root, "META"), TILE_TEXT=tile_text, **_UNLOCKING, AUTHOR=author)
    _fill(root, TITLE=title or "Untitled")
    nodes = SubElement(root, "GRAPH")
    for cell, (place, corners) in _tiles(board).items():
        node = SubElement(nodes, "NODE")
        edges = ",".join(ids[other] for other in graph[cell])
        _fill(node, ID=ids[cell], EDGES=edges, POS=_points([place]))
        polygon = SubElement(node, "POLY")
        _fill(polygon, POINTS=_points(corners), HIGHLIGHTS="0,1,2")
        _fill(polygon, HIGHLIGHTS_TAPER_START=True, HIGHLIGHTS_TAPER_END=True)
        revealed = cell in board.revealed or cell in board.known
        _fill(node, HAS_MINE=cell in board.mines, SECRET=cell in board.clues, REVEALED=revealed)
    _add_hints(root, board.groups, ids)
    _fill(root, TEXT=text, TEXT_POS="0.0,0.0", CORNER_FLAG=True)
    # The game shows one level for each ID, which has only letters and digits.
    level_id.text = f"mswp{crc32(tostring(root)):08x}"
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _add_hints(root: Element, groups: Iterable[mswp.Group], ids: dict[Any, str]) -> None:
    colours, lines = SubElement(root, "HINT_LIST"), SubElement(root, "COLUMN_HINT_LIST")
    coloured: set[Any] = set()
    for group in groups:
        if group.one_run is not None:
            raise cannot_hold("tametsi", f"the runs of the group {group.name!r}")
        cells = ",".join(ids[cell] for cell in group.cells)
        if shade := _SHADES.get((group.colour or "").lower().replace("gray", "grey")):
            if twice := [cell for cell in group.cells if cell in coloured]:
                raise cannot_hold("tametsi", f"two colours on the cell {mswp.cell_name(twice[0])}")
            coloured.update(group.cells)
            _fill(SubElement(colours, "HINT"), IDS=cells, COLOR=shade[0].upper(), IS_DARK=shade[1])
        elif group.at:
            hint, where = SubElement(lines, "COLUMN_HINT"), _points([group.at[:2]])
            _fill(hint, IDS=cells, TEXT_LOCATION=where, TEXT_ROTATION=group.at[2])
            _fill(hint, TEXT_SIZE_FACTOR=1.0)
        else:
            needs = f"a place or one of the colours {', '.join(COLOURS)}"
            raise cannot_hold("tametsi", f"the group {group.name!r} without {needs}")


def _fill(parent: Element, **values: object) -> None:
    for tag, value in values.items():
        SubElement(parent, tag).text = str(value).lower() if type(value) is bool else str(value)


def _printable(text: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(text).split())))


def _tiles(board: mswp.Board) -> dict[Any, tuple[Point, list[Point]]]:
    """Each cell's place, and its corners from there: its own, or else as pictures lay it out."""
    graph, nodes = board.graph, board.graph.nodes
    geometry = geometry_of(graph)
    placed = all({"x", "y"} <= own.keys() for own in nodes.values())
    has_polygons = any("polygon" in own for own in nodes.values())
    # A picture moves discs apart, which would leave the lines' counts behind.
    has_lines = geometry.tile == "disc" and any(group.at for group in board.groups)
    if placed and (has_polygons or has_lines):
        disc = _regular_polygon(*_POLYGONS["disc"])
        return {c: ((own["x"], own["y"]), own.get("polygon", disc)) for c, own in nodes.items()}
    unit, tiles = geometry.unit or _DISC_PIXELS, {}
    for cell in graph:
        (x, y), shape = geometry.centres[cell], geometry.tile_of(cell).shape
        place = x / unit, y / unit + _CENTROIDS.get(shape, 0)
        tiles[cell] = place, _regular_polygon(*_POLYGONS.get(shape, _POLYGONS["disc"]))
    return tiles


def _regular_polygon(corners: int, radius: float, first: float) -> list[Point]:
    angles = (math.radians(first + 360 * i / corners) for i in range(corners))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _points(points: Any) -> str:
    return ",".join(f"{round(part * _UNIT, 3) + 0:.12g}" for point in points for part in point)
