"""What every graph file comes down to: cells with attributes, edges, and the graph's attributes."""

import json
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import networkx as nx

import mswp
from mswp import counted
from mswp_plugins.formats.graphs import cell_names, coordinates, variant_attributes
from mswp_plugins.formats.lines import at, excerpt
from mswp_plugins.formats.states import (
    GIVEN,
    HOLE,
    Value,
    assemble,
    find_mixed_state,
    state_of,
    stated_total,
    states_of,
    total_of,
)
from mswp_plugins.formats.variant_data import VariantData, variant_data_of

_READ = {"id", "polygon", "pos", "state", "x", "y", cell_names.ATTRIBUTE}
_LABELS = {"tile": str, "topology": str, "width": int, "height": int, "coordinates": str}
CREDITS = "title", "author"


class GraphBuilder:
    """A graph file as it is read. Add the cells, then the edges, then call `finish`."""

    def __init__(self, source: mswp.Source) -> None:
        self._source = source
        self._graph: nx.Graph[Any] = nx.Graph()
        self._states: dict[Hashable, str] = {}
        self._lines: dict[Hashable, int | None] = {}
        self._unread: set[str] = set()
        self._dropped = {"self-loop": 0, "repeated edge": 0}

    def add(self, cell: Hashable, attributes: Mapping[str, Any], line: int | None = None) -> None:
        if cell in self._states:
            raise mswp.ParseError(f"the cell {excerpt(cell)} is given twice: keep one", line)
        given = _given(attributes)
        self._unread.update(given.keys() - _READ)
        try:
            self._states[cell] = state_of(given.get("state", "H"))
            point, polygon = coordinates.point(given), coordinates.polygon(given)
        except mswp.ParseError as error:
            raise mswp.ParseError(f"in the node {excerpt(cell)}, {error}", line) from None
        self._unread.update({"pos"} & given.keys() if not point else ())
        self._unread.update({"polygon"} & given.keys() if not polygon else ())
        self._graph.add_node(cell, **point, **polygon)
        self._lines[cell] = line

    def join(self, one: Hashable, other: Hashable, line: int | None = None) -> None:
        for cell in (one, other):
            if cell not in self._states:
                raise mswp.ParseError(
                    f"an edge leads to {excerpt(cell)}, which is not among the nodes: add it", line
                )
        if one == other:
            self._dropped["self-loop"] += 1
        elif self._graph.has_edge(one, other):
            self._dropped["repeated edge"] += 1
        else:
            self._graph.add_edge(one, other)

    def leave_out(self, edge_attributes: Iterable[str]) -> None:
        self._unread.update({*edge_attributes} - {"id", "key", "source", "target"})

    def finish(
        self,
        attributes: Mapping[str, Any],
        *,
        directed: bool = False,
        line: int | None = None,
        extras: VariantData | None = None,
    ) -> Value:
        """The board or position. `line` is where the attribute `mines` stands."""
        if mixed := find_mixed_state(self._states):
            cell, message = mixed
            raise mswp.ParseError(f"at the cell {excerpt(cell)}, {message}", self._lines[cell])
        self._graph.remove_nodes_from(c for c, state in self._states.items() if state == HOLE)
        if not len(self._graph):
            raise mswp.ParseError("the graph has no cells")
        if directed:
            self._source.note("one-way edges are read as two-way")
        for noun, number in self._dropped.items():
            if number:
                self._source.note(f"dropped {counted(number, noun)}")
        given = _given(
            dict(pair for pair in attributes.items() if pair != variant_attributes.GUARD)
        )
        stated = given.keys() & variant_attributes.KEYS or {*GIVEN} & {*self._states.values()}
        level = extras or stated or _has_polygons(self._graph)
        labels = _LABELS | dict.fromkeys(CREDITS if level else (), str)
        self._unread.update(given.keys() - {"mines", *labels, *variant_attributes.KEYS})
        if self._unread:
            unread = ", ".join(sorted(self._unread))
            self._source.note(f"left out attributes that are no part of a board: {unread:.200}")
        for key, kind in labels.items():
            text = str(given.get(key, ""))
            if text and (kind is str or (text.isdecimal() and len(text) < 8)):
                self._graph.graph[key] = kind(text)
        # Checking a lattice builds all of it, which a few cells must not bring about.
        label = self._graph.graph
        if label.get("width", 0) * label.get("height", 0) > 10_000 + 100 * len(self._graph):
            del label["width"], label["height"]
        with at(line):
            total = total_of(given["mines"]) if "mines" in given else None
            value = assemble(self._source, self._graph, self._states, total)
        return (extras or variant_attributes.read(given)).added_to(value)


def bare(
    source: mswp.Source,
    cells: Iterable[Hashable],
    edges: Iterable[tuple[Hashable, Hashable]],
    directed: bool = False,
) -> Value:
    """A graph that has no mines."""
    network = GraphBuilder(source)
    for cell in cells:
        network.add(cell, {})
    for one, other in edges:
        network.join(one, other)
    return network.finish({}, directed=directed)


def _given(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in attributes.items() if value not in (None, "")}


def _has_polygons(graph: Any) -> bool:
    return any("polygon" in own for own in graph.nodes.values())


def labels_of(value: Value) -> dict[str, Any]:
    """What a file keeps of the graph's own attributes. Only a level has its title kept."""
    own = value.graph.graph
    kept = {key: own[key] for key, kind in _LABELS.items() if type(own.get(key)) is kind}
    if not value.classic or _has_polygons(value.graph):
        for key in CREDITS:
            if text := "".join(filter(str.isprintable, " ".join(str(own.get(key, "")).split()))):
                kept[key] = text
    return kept


def graph_attributes(value: Value) -> dict[str, Any]:
    """What a file keeps of the graph as a whole."""
    mines = {} if (total := stated_total(value)) is None else {"mines": total}
    return labels_of(value) | mines | variant_attributes.attributes_of(variant_data_of(value))


def cell_attributes(value: Value) -> dict[Hashable, dict[str, Any]]:
    """What a file keeps of each cell: its state, its place and its polygon."""
    states = states_of(value)
    return {
        cell: {"state": states[cell]} | coordinates.point(own) | coordinates.polygon(own)
        for cell, own in value.graph.nodes(data=True)
    }


def _flat(attributes: dict[str, Any]) -> dict[str, Any]:
    return {k: json.dumps(v) if isinstance(v, list | tuple) else v for k, v in attributes.items()}


def named_by_text(value: Value) -> Any:
    """The graph for networkx to write in a format whose nodes are text."""
    graph: nx.Graph[str] = nx.Graph(**_flat(graph_attributes(value)))
    name = {cell: mswp.cell_name(cell) for cell in value.graph}
    for cell, attributes in cell_attributes(value).items():
        # One type for each attribute, or GraphML would declare it twice.
        attributes |= {key: float(attributes[key]) for key in "xy" if key in attributes}
        if not (isinstance(cell, str) and cell[:1].isalnum()):
            attributes[cell_names.ATTRIBUTE] = cell_names.to_json(cell)
        graph.add_node(name[cell], **_flat(attributes))
    graph.add_edges_from((name[one], name[other]) for one, other in value.graph.edges)
    return graph
