"""Boards as levels of Tametsi."""

import math
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import networkx as nx

import mswp
from mswp_plugins.formats.games.refusal import cannot_hold
from mswp_plugins.formats.games.tametsi import COLOURS

_UNIT = 40
_TILES = {  # corners, their distance from the middle, and the first one's angle
    "square": (4, 0.68, 45),
    "hex": (6, 0.55, 30),
    "flat-hex": (6, 0.55, 0),
}
_DISC = 12, 0.25, 0
_SHADES = {
    shade: (name, dark)
    for name, (usual, darker) in COLOURS.items()
    for shade, dark in ((name, False), (usual, False), (f"dark{name}", True), (darker, True))
}


def write(board: mswp.Board) -> str:
    """A level of Tametsi. Cells are numbered from 0, unless whole numbers name them already."""
    rules = board.variant.laws
    if rules := rules + [clue.rule for clue in board.clues.values() if clue.kind != "none"]:
        raise cannot_hold("tametsi", rules[0].mention)
    graph = board.graph
    numbered = all(type(cell) is int and abs(cell) < 2**31 for cell in graph)
    ids = {cell: str(cell if numbered else i) for i, cell in enumerate(graph)}
    places, root = _places(graph), Element("PUZZLE")
    title, author = (_printable(graph.graph.get(key, "")) for key in ("title", "author"))
    _fill(root, ID=title, TITLE=title)
    _fill(SubElement(root, "META"), AUTHOR=author)
    nodes = SubElement(root, "GRAPH")
    for cell, own in graph.nodes(data=True):
        node = SubElement(nodes, "NODE")
        edges = ",".join(map(ids.__getitem__, graph[cell]))
        _fill(node, ID=ids[cell], EDGES=edges, POS=_points([places[cell]]))
        _fill(SubElement(node, "POLY"), POINTS=_points(own.get("polygon") or _tile(graph)))
        revealed = cell in board.revealed or cell in board.known
        _fill(node, HAS_MINE=cell in board.mines, SECRET=cell in board.clues, REVEALED=revealed)
    colours, lines = SubElement(root, "HINT_LIST"), SubElement(root, "COLUMN_HINT_LIST")
    for group in board.groups:
        if group.one_run is not None:
            raise cannot_hold("tametsi", f"the runs of the group {group.name!r}")
        cells = ",".join(map(ids.__getitem__, group.cells))
        if shade := _SHADES.get((group.colour or "").lower().replace("gray", "grey")):
            _fill(SubElement(colours, "HINT"), IDS=cells, COLOR=shade[0].upper(), IS_DARK=shade[1])
        elif group.at:
            hint, where = SubElement(lines, "COLUMN_HINT"), _points([group.at[:2]])
            _fill(hint, IDS=cells, TEXT_LOCATION=where, TEXT_ROTATION=group.at[2])
            _fill(hint, TEXT_SIZE_FACTOR=1.0)
        else:
            needs = f"a place or one of the colours {', '.join(COLOURS)}"
            raise cannot_hold("tametsi", f"the group {group.name!r} without {needs}")
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _fill(parent: Element, **values: object) -> None:
    for tag, value in values.items():
        SubElement(parent, tag).text = str(value).lower() if type(value) is bool else str(value)


def _printable(text: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(text).split())))


def _places(graph: Any) -> dict[Any, Any]:
    if all({"x", "y"} <= own.keys() for own in graph.nodes.values()):
        return {cell: (own["x"], own["y"]) for cell, own in graph.nodes(data=True)}
    return dict(nx.spring_layout(graph, scale=math.sqrt(len(graph)), seed=0))


def _tile(graph: Any) -> list[tuple[float, float]]:
    corners, radius, first = _TILES.get(graph.graph.get("tile"), _DISC)
    angles = (math.radians(first + 360 * i / corners) for i in range(corners))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _points(points: Any) -> str:
    return ",".join(f"{round(part * _UNIT, 3) + 0:.12g}" for point in points for part in point)
