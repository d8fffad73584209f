"""Reading any graph file: cells and edges with attributes, and the graph's own attributes."""

import json
from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from typing import Any

import networkx as nx

import mswp
from mswp import counted
from mswp_plugins.formats.graphs import coordinates, variant_attributes
from mswp_plugins.formats.lines import at, excerpt
from mswp_plugins.formats.states import HOLE, Value, assemble, find_mixed_state, state_of, total_of
from mswp_plugins.formats.user_attributes import LABELS, OF_GRAPHS, OF_NODES
from mswp_plugins.formats.variant_data import VariantData

PACKED = "mswp_attributes"
"""The attribute that holds, as a JSON object, those that a format cannot hold as they are."""
NODE_KEYS = {"id", "pos", "state", *OF_NODES}
EDGE_KEYS = {"id", "key", "source", "target"}


class GraphBuilder:
    """A graph file as it is read. Add the cells, then the edges, then call `finish`."""

    def __init__(self, source: mswp.Source) -> None:
        self._source = source
        self._graph: nx.Graph[Any] = nx.Graph()
        self._states: dict[Hashable, str] = {}
        self._lines: dict[Hashable, int | None] = {}
        self._dropped = {"self-loop": 0, "repeated edge": 0}

    def add(self, cell: Hashable, attributes: Mapping[str, Any], line: int | None = None) -> None:
        if cell in self._states:
            raise mswp.ParseError(f"the cell {excerpt(cell)} is given twice: keep one", line)
        given = _given(attributes)
        try:
            self._states[cell] = state_of(given.get("state", "H"))
            point, polygon = coordinates.point(given), coordinates.polygon(given)
        except mswp.ParseError as error:
            raise mswp.ParseError(f"in the node {excerpt(cell)}, {error}", line) from None
        self._graph.add_node(cell)
        self._graph.nodes[cell].update(_users(attributes, NODE_KEYS) | point | polygon)
        self._lines[cell] = line

    def join(
        self, one: Hashable, other: Hashable, attributes: Mapping[str, Any], line: int | None = None
    ) -> None:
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
            self._graph.add_edges_from([(one, other, _users(attributes, EDGE_KEYS))])

    def finish(
        self,
        attributes: Mapping[str, Any],
        *,
        directed: bool = False,
        line: int | None = None,
        data: VariantData | None = None,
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
        # Stored files with a variant have this attribute, which is not a total.
        attributes = {k: v for k, v in attributes.items() if v != "this needs a newer mswp"}
        given = _given(attributes)
        self._graph.graph.update(_users(attributes, OF_GRAPHS))
        for key, kind in LABELS.items():
            text = str(given.get(key, ""))
            if text and (kind is str or (text.isdecimal() and len(text) < 8)):
                self._graph.graph[key] = kind(text)
        # Checking a lattice builds all of it, which a few cells must not bring about.
        label = self._graph.graph
        if label.get("width", 0) * label.get("height", 0) > 10_000 + 100 * len(self._graph):
            del label["width"], label["height"]
        data, source = data or variant_attributes.read(given), copy(self._source)
        if data.beyond:  # the loader decides whether --mines applies to a part of a board
            source.total = None
        with at(line):
            total = total_of(given["mines"]) if "mines" in given else None
            value = assemble(source, self._graph, self._states, total)
        return data.added_to(value)


def bare(
    source: mswp.Source,
    cells: Iterable[Hashable],
    edges: Iterable[tuple[Hashable, Hashable]],
    directed: bool = False,
) -> Value:
    """A graph that has no mines."""
    builder = GraphBuilder(source)
    for cell in cells:
        builder.add(cell, {})
    for one, other in edges:
        builder.join(one, other, {})
    return builder.finish({}, directed=directed)


def _given(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in attributes.items() if value not in (None, "")}


def _users(attributes: Mapping[str, Any], reserved: set[str]) -> dict[str, Any]:
    """The attributes that are the user's own."""
    own = {key: value for key, value in attributes.items() if key.lower() not in reserved}
    if packed := own.pop(PACKED, None):
        try:
            own.update(json.loads(packed))
        except (TypeError, ValueError, RecursionError):
            raise mswp.ParseError(f"{PACKED} must be the text of a JSON object") from None
    return own
