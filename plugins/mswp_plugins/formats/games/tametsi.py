"""Levels of Tametsi: XML with any graph, a polygon for each cell, and counts of sets of cells."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any
from xml.etree.ElementTree import Element

import networkx as nx

import mswp
from mswp_plugins.formats.lines import excerpt

# Each name's usual shade, and its dark one.
COLOURS = {
    "red": ("#e5484d", "#8f2327"),
    "orange": ("#f2922e", "#a3570c"),
    "yellow": ("#eed23b", "#968012"),
    "green": ("#4cb85c", "#236b2e"),
    "blue": ("#4593ea", "#1d5194"),
    "indigo": ("#6c63d9", "#383185"),
    "violet": ("#b264dd", "#672e86"),
    "pink": ("#f28cbe", "#a1436f"),
    "grey": ("#9aa0a8", "#54585e"),
}
_MAX_TAGS = 2_000_000
_OPENING = re.compile(r"\s*+(?:<[?!][^>]*+>\s*+)*+<PUZZLE[\s>/]")


def sniff(source: mswp.Source) -> bool:
    return bool(_OPENING.match(source.text))


def parse(source: mswp.Source) -> mswp.Board:
    """A level of Tametsi."""
    root = _xml(source)
    nodes: dict[int, Element] = {}
    for i, node in enumerate(root.iterfind("GRAPH/NODE"), 1):
        (cell,) = _numbers(node, "ID", f"<NODE> number {i}", int, 1)
        if nodes.setdefault(cell, node) is not node:
            raise mswp.ParseError(f"two nodes have the ID {cell}: keep one")
    if not nodes:
        raise mswp.ParseError("the level has no cells: <GRAPH> needs a <NODE> for each")
    graph = _graph(nodes)
    unit = _place(graph, nodes)
    for key in ("title", "author"):
        if text := " ".join((root.findtext(f".//{key.upper()}") or "").split()):
            graph.graph[key] = text
    if text := (root.findtext("TEXT") or "").strip():
        graph.graph["text"] = text
    mines, secret, revealed = (
        {cell for cell, node in nodes.items() if _is_true(node, tag, f"the node {cell}")}
        for tag in ("HAS_MINE", "SECRET", "REVEALED")
    )
    return mswp.Board(
        graph,
        mines,
        revealed - mines,
        clues=dict.fromkeys(secret - mines, mswp.Clue("none")),
        known=revealed & mines,
        groups=[*_colours(root, nodes), *_lines(root, nodes, unit)],
    )


def _xml(source: mswp.Source) -> Element:
    from xml.etree.ElementTree import ParseError, fromstring
    from xml.parsers.expat import ErrorString

    if b"ACROSS&DOWN" in source.data[:100]:
        raise mswp.ParseError("this .puz file is a crossword, not a level of Tametsi")
    text = source.text
    if "<!DOCTYPE" in text:  # only there can entities be declared, which could fill the memory
        line = text.count("\n", 0, text.find("<!DOCTYPE")) + 1
        raise mswp.ParseError("XML entities are not read: remove the <!DOCTYPE>", line)
    mswp.check_size(text.count("<NODE>"), text.count(",") // 2)
    if text.count("<") > _MAX_TAGS:
        raise mswp.ParseError(f"the level has more than the limit of {_MAX_TAGS:,} tags")
    try:
        root = fromstring(re.sub(r"\A(\s++)(<\?xml.*?\?>)", r"\2\1", text))
    except ParseError as error:
        cause = ErrorString(error.code).replace("no element found", "it ends too soon")
        line, column = error.position
        raise mswp.ParseError(f"this is not XML: {cause}", line, column + 1) from None
    if root.tag != "PUZZLE":
        raise mswp.ParseError(f"a level of Tametsi opens with <PUZZLE>, not {excerpt(root.tag)}")
    return root


def _numbers(
    parent: Element, tag: str, owner: str, kind: type[float], count: int | None = None
) -> list[Any]:
    text = parent.findtext(tag) or ""
    try:
        numbers = list(map(kind, text.replace(",", " ").split()))
        if count in (None, len(numbers)) and all(abs(number) < 1e15 for number in numbers):
            return numbers
    except ValueError:
        pass
    noun = "whole number" if kind is int else "number"
    wanted = f"{noun}s with commas" if count is None else mswp.counted(count, noun)
    raise mswp.ParseError(f"<{tag}> of {owner} must hold {wanted}, not {excerpt(text)}")


def _ids(parent: Element, tag: str, owner: str, nodes: dict[int, Element]) -> dict[int, None]:
    cells = dict.fromkeys(_numbers(parent, tag, owner, int))
    if unknown := cells.keys() - nodes.keys():
        raise mswp.ParseError(
            f"<{tag}> of {owner} holds {min(unknown)}, which is not the ID of a node"
        )
    return cells


def _is_true(parent: Element, tag: str, owner: str) -> bool:
    text = (parent.findtext(tag) or "").strip()
    if text.lower() not in ("true", "false", ""):
        raise mswp.ParseError(f"<{tag}> of {owner} must be true or false, not {excerpt(text)}")
    return text.lower() == "true"


def _graph(nodes: dict[int, Element]) -> Any:
    near = {cell: _ids(node, "EDGES", f"the node {cell}", nodes) for cell, node in nodes.items()}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(nodes)
    for cell, others in near.items():
        for other in others:
            if cell not in near[other]:  # the game would count the mine from one side alone
                raise mswp.ParseError(
                    f"the node {cell} has an edge to {other}, which has none back: "
                    "neighbours must name each other"
                )
        graph.add_edges_from((cell, other) for other in others if other > cell)
    return graph


def _place(graph: Any, nodes: dict[int, Element]) -> float:
    """Give each cell its place and polygon, scaled to put neighbours 1 apart. Return the scale."""
    places, polygons = {}, {}
    for cell, node in nodes.items():
        if node.find("POS") is not None:
            places[cell] = _numbers(node, "POS", f"the node {cell}", float, 2)
        points = _numbers(node, "POLY/POINTS", f"the node {cell}", float)
        if len(points) % 2:
            raise mswp.ParseError(f"<POINTS> of the node {cell} must hold a y for each x")
        polygons[cell] = list(zip(points[::2], points[1::2], strict=True))
    if len(places) < len(nodes):
        return 1
    gaps = [min((math.dist(places[c], places[o]) for o in graph[c]), default=0) for c in graph]
    widths = [max(corners)[0] - min(corners)[0] for corners in polygons.values() if corners]
    unit: float = median([g for g in gaps if g > 1e-6] or [w for w in widths if w > 1e-6] or [1])
    for cell, own in graph.nodes(data=True):
        own["x"], own["y"] = _scaled(places[cell], unit)
        if len(polygons[cell]) > 2:
            own["polygon"] = tuple(_scaled(corner, unit) for corner in polygons[cell])
    return unit


def _scaled(point: Any, unit: float) -> tuple[float, float]:
    return round(point[0] / unit, 4), round(point[1] / unit, 4)


def _colours(root: Element, nodes: dict[int, Element]) -> Iterator[mswp.Group]:
    used = Counter[str]()
    for i, hint in enumerate(root.iterfind("HINT_LIST/HINT"), 1):
        owner, colour = f"<HINT> number {i}", (hint.findtext("COLOR") or "").strip()
        if (name := colour.lower().replace("gray", "grey")) not in COLOURS:
            names = ", ".join(COLOURS).upper()
            raise mswp.ParseError(f"<COLOR> of {owner} is {excerpt(colour)}: choose from {names}")
        dark = _is_true(hint, "IS_DARK", owner)
        shade, name = COLOURS[name][dark], f"dark {name}" if dark else name
        if cells := _ids(hint, "IDS", owner, nodes):
            used[name] += 1
            name = f"{name} {used[name]}" if used[name] > 1 else name
            yield mswp.Group(name, tuple(cells), colour=shade)


def _lines(root: Element, nodes: dict[int, Element], unit: float) -> Iterator[mswp.Group]:
    for i, hint in enumerate(root.iterfind("COLUMN_HINT_LIST/COLUMN_HINT"), 1):
        owner, at = f"<COLUMN_HINT> number {i}", None
        if hint.findtext("TEXT_LOCATION"):
            x, y = _scaled(_numbers(hint, "TEXT_LOCATION", owner, float, 2), unit)
            at = x, y, (_numbers(hint, "TEXT_ROTATION", owner, float) or [0])[0]
        if cells := _ids(hint, "IDS", owner, nodes):
            yield mswp.Group(f"line {i}", tuple(cells), at=at)
