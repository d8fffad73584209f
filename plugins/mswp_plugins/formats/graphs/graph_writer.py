"""Writing any graph file: the attributes that it gives the graph, its nodes and its edges."""

import json
import re
from collections.abc import Callable, Hashable
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.formats import user_attributes
from mswp_plugins.formats.graphs import cell_names, coordinates, variant_attributes
from mswp_plugins.formats.graphs.graph_builder import EDGE_KEYS, NODE_KEYS, PACKED
from mswp_plugins.formats.states import Value, stated_total, states_of
from mswp_plugins.formats.user_attributes import LABELS, OF_GRAPHS, OF_NODES, storable
from mswp_plugins.formats.variant_data import variant_data_of

# GML and GraphML give these names a meaning, in addition to those that mswp does.
_STRUCTURAL = {"directed", "edge", "graphics", "label", "multigraph", "name", "node"}


def drawing(graph: Any) -> Any:
    """A copy of a graph with only its shape, and its cells' places and polygons."""
    copy: nx.Graph[Any] = nx.Graph()
    copy.graph.update((k, v) for k, v in graph.graph.items() if type(v) is LABELS.get(k))
    for cell, own in graph.nodes(data=True):
        copy.add_node(cell, **coordinates.point(own), **coordinates.polygon(own))
    copy.add_edges_from(graph.edges)
    return copy


def attributed(value: Value, format: str, holds: Callable[[str, Any], bool]) -> Any:
    """A copy of the value's graph, with all the attributes that its file has.

    The user's attributes are packed into one, unless the format `holds` that name and value.
    """
    stored = _with_user_attributes(value, of_nodes=isinstance(value, mswp.Board))
    # A node's attribute may tell where the mines are, so a position has them only for its rules.
    if isinstance(value, mswp.Position) and user_attributes.names(value.graph):
        needed = user_attributes.changed_rule(value, stored)
        stored = _with_user_attributes(value, of_nodes=True) if needed else stored
    user_attributes.check_left_out(value, format, lambda: stored)
    _pack(stored.graph, set(LABELS), OF_GRAPHS, holds)
    for own in stored.edges.values():
        _pack(own, set(), EDGE_KEYS, holds)
    for cell, state in states_of(value).items():
        _pack(stored.nodes[cell], OF_NODES, NODE_KEYS, holds)
        stored.nodes[cell]["state"] = state
    if (total := stated_total(value)) is not None:
        stored.graph["mines"] = total
    stored.graph.update(variant_attributes.attributes_of(variant_data_of(value)))
    return stored


def _with_user_attributes(value: Value, of_nodes: bool) -> Any:
    graph, copy = value.graph, drawing(value.graph)
    if user_attributes.names(graph):
        copy.graph.update(storable(graph.graph, OF_GRAPHS))
        for edge, own in graph.edges.items():
            copy.edges[edge].update(storable(own, set()))
        for cell in graph if of_nodes else ():
            copy.nodes[cell].update(storable(graph.nodes[cell], OF_NODES))
    return copy


def _pack(
    own: dict[str, Any], ours: set[str], reserved: set[str], holds: Callable[[str, Any], bool]
) -> None:
    users = [key for key in own if key not in ours]
    awkward = [key for key in users if key.lower() in reserved or not holds(key, own[key])]
    if awkward:
        own[PACKED] = json.dumps({key: own.pop(key) for key in awkward})


def _is_simple(key: str, value: Any) -> bool:
    """Whether GraphML and GML both give this attribute back as it is."""
    if key in _STRUCTURAL or not re.fullmatch(r"[A-Za-z]\w*", key, re.ASCII):
        return False
    if isinstance(value, str):
        return bool(re.fullmatch(r"\w(?:.*\S)?", value)) and value.isprintable()
    return type(value) is float or (type(value) is int and abs(value) < 2**31)


def named_by_text(value: Value, format: str) -> Any:
    """The graph for networkx to write in a format whose nodes and lists are text."""
    graph = attributed(value, format, _is_simple)
    names: dict[Hashable, str] = {cell: mswp.cell_name(cell) for cell in graph}
    for cell, own in graph.nodes(data=True):
        # One type for each attribute, or GraphML would declare it twice.
        own.update({key: float(own[key]) for key in "xy" if key in own})
        if not (isinstance(cell, str) and cell[:1].isalnum()):
            own[cell_names.ATTRIBUTE] = cell_names.to_json(cell)
    for own in (graph.graph, *graph.nodes.values()):
        own.update({k: json.dumps(v) for k, v in own.items() if isinstance(v, list | tuple)})
    return nx.relabel_nodes(graph, names)
