"""A graph's cells: their names, and their indices for the engines."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeAlias
from weakref import WeakKeyDictionary

import networkx as nx

from mswp.errors import Error, note
from mswp.limits import check_size

Cell: TypeAlias = Any
"""Any hashable node. A type checker cannot know which, so `x, y = cell` must pass."""
if TYPE_CHECKING:
    Graph: TypeAlias = nx.Graph[Any]
else:
    Graph = nx.Graph


def cell_name(cell: Cell, *, quoted: bool = False) -> str:
    """Return the name of `cell`: a tuple's parts joined by spaces, or any other node as text.

    With `quoted`, a name that could be misread in a transcript is written as a JSON string.
    """
    name = " ".join(map(cell_name, cell)) if isinstance(cell, tuple) else str(cell)
    if quoted and not (
        name.isprintable() and all(name.split(" ")) and name[0] != '"' and "#" not in name
    ):
        return json.dumps(name, ensure_ascii=not name.isprintable())
    return name


class CellIndex:
    """The cells of a frozen graph, indexed from 0 in node order."""

    def __init__(self, graph: Graph) -> None:
        self.nodes: tuple[Cell, ...] = tuple(graph)
        self.index: dict[Cell, int] = {cell: i for i, cell in enumerate(self.nodes)}
        index = self.index.__getitem__
        self.neighbours = [tuple(sorted(map(index, near))) for _, near in graph.adjacency()]

    def near(self, cell: Cell) -> list[Cell]:
        """A cell's neighbours, in node order."""
        return [self.nodes[i] for i in self.neighbours[self.index[cell]]]

    def pack(self, indices: Iterable[int]) -> bytes:
        """A bit for each cell, set for these: in node order, high bit first, padded with zeros."""
        packed = bytearray((len(self.nodes) + 7) // 8)
        for i in indices:
            packed[i // 8] |= 0x80 >> i % 8
        return bytes(packed)

    def subset(self, cells: Iterable[Cell], role: str) -> frozenset[Cell]:
        """The given cells as a set, or an error that names one which is not on the board."""
        try:
            chosen = frozenset(cells)
        except TypeError:
            raise Error(f"{role} must be a collection of cells, not {cells!r:.60}") from None
        if not self.index.keys() >= chosen:
            stranger = min(repr(cell) for cell in chosen if cell not in self.index)
            raise Error(f"{role} holds {stranger}, which is not a cell of the graph")
        return chosen


_FROZEN: WeakKeyDictionary[Graph, CellIndex] = WeakKeyDictionary()


def frozen(graph: Graph) -> Graph:
    """A frozen, simple copy of a graph. Such a copy is returned as it is."""
    if not isinstance(graph, nx.Graph):
        raise Error(f"expected a networkx graph, not {type(graph).__name__}")
    if graph in _FROZEN:
        return graph
    shared = shared_lattice(*label_of(graph))
    return (
        shared if shared and _is_unchanged(graph, shared) else freeze_in_place(_simple_copy(graph))
    )


_SHARED: dict[tuple[object, ...], Graph] = {}
_MOST_SHARED = 16


def share(lattice: Graph) -> None:
    """Keep a frozen copy of a built-in lattice, for all the values that are made on it."""
    if len(_SHARED) >= _MOST_SHARED:
        _SHARED.clear()
    _SHARED[label_of(lattice)] = freeze_in_place(_simple_copy(lattice))


def shared_lattice(topology: object, width: object, height: object) -> Graph | None:
    is_label = isinstance(topology, str) and isinstance(width, int) and isinstance(height, int)
    return _SHARED.get((topology, width, height)) if is_label else None


def label_of(graph: Graph) -> tuple[Any, Any, Any]:
    """The topology, width and height that a graph claims."""
    claim = graph.graph.get
    return claim("topology"), claim("width"), claim("height")


def _is_unchanged(graph: Graph, original: Graph) -> bool:
    def content(one: Graph) -> tuple[object, ...]:
        return type(one), one.graph, list(one.nodes(data=True)), dict(one.adjacency())

    try:
        return content(graph) == content(original)
    except ValueError:  # an attribute holds an array
        return False


def freeze_in_place(graph: Graph) -> Graph:
    """Freeze in place a simple graph that nobody else holds, which saves copying it."""
    # Files keep the layout and the clues in these attributes, and a player can see the graph.
    for key in ("mines", "clues"):
        graph.graph.pop(key, None)
    for _, attributes in graph.nodes(data=True):
        attributes.pop("state", None)
    _check_names(graph)
    _FROZEN[nx.freeze(graph)] = CellIndex(graph)
    return graph


def cells_of(graph: Graph) -> CellIndex:
    """The indices of a graph that `frozen` returned."""
    if graph not in _FROZEN:  # it came through pickle or deepcopy
        _FROZEN[graph] = CellIndex(graph)
    return _FROZEN[graph]


def is_simple(graph: Graph) -> bool:
    return not (graph.is_directed() or graph.is_multigraph() or nx.number_of_selfloops(graph))


def _simple_copy(graph: Graph) -> Graph:
    check_size(len(graph), graph.number_of_edges() // (2 if graph.is_directed() else 1))
    copy: Graph = nx.Graph()
    copy.graph.update(graph.graph)
    copy.add_nodes_from(graph.nodes(data=True))
    copy.add_edges_from(edge for edge in graph.edges(data=True) if edge[0] != edge[1])
    if not is_simple(graph):
        note("the graph is read as undirected, without repeated edges and self-loops")
    return copy


def _check_names(graph: Graph) -> None:
    if len(kinds := set(map(type, graph))) == 1 and kinds <= {int, str}:
        return
    named: dict[str, Cell] = {}
    for cell in graph:
        if (other := named.setdefault(cell_name(cell), cell)) != cell:
            raise Error(f"the cells {other!r} and {cell!r} have the same name: rename one")


def same_graph(one: Graph, other: Graph) -> bool:
    """Whether two graphs have the same cells and neighbours, in any order."""
    return one is other or (
        len(one) == len(other)
        and all(cell in other and near.keys() == set(other[cell]) for cell, near in one.adjacency())
    )
