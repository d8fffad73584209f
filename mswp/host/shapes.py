"""Board shapes by name: SPECs, topologies and lattices."""

import inspect
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import networkx as nx

from mswp.cells import Cell, Graph, adopt, frozen, is_simple, same_graph
from mswp.errors import Error, unknown
from mswp.host.registry import Plugins, Registry, registry
from mswp.limits import check_size

DEFAULT_TOPOLOGY = "grid"
LEVELS = {"beginner": "9x9/10", "intermediate": "16x16/40", "expert": "30x16/99"}
_SPEC = re.compile(
    r"(?:(?P<topology>[^\W\d][\w.-]*):)?"
    rf"(?:(?P<level>{'|'.join(LEVELS)})|(?P<size>[0-9]+(?:[x×][0-9]+)*)(?:/(?P<total>[0-9]+))?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Spec:
    """`[topology:]SIZE[/MINES]`, taken apart."""

    topology: str
    size: tuple[int, ...]
    total: int | None

    def __str__(self) -> str:
        mines = "" if self.total is None else f"/{self.total}"
        return f"{self.topology}:{'x'.join(map(str, self.size))}{mines}"


class Lattice(NamedTuple):
    """The topology and the size from which a graph of `(column, row)` cells was made."""

    topology: str
    width: int
    height: int


def is_spec(text: str) -> bool:
    return len(text) < 200 and _SPEC.fullmatch(text.strip()) is not None


def parse_spec(text: str, topology: str | None = None) -> Spec:
    """Read a SPEC. `topology` is the `--topology` option, which it may not contradict."""
    match = _SPEC.fullmatch(text.strip()) if isinstance(text, str) and is_spec(text) else None
    if not match:
        if isinstance(text, str) and text.isalpha():
            raise Error(f"{unknown('level', text, LEVELS)}, or give a size such as hex:12x12/25")
        raise Error(f"{text!r:.80} is no SPEC: write [topology:]SIZE/MINES, such as hex:12x12/25")
    if match["topology"] and topology and match["topology"] != topology:
        raise Error(f"{text} contradicts the topology {topology!r}")
    name = match["topology"] or topology or DEFAULT_TOPOLOGY
    if match["level"]:
        return parse_spec(LEVELS[match["level"].lower()], name)
    size = tuple(map(int, re.findall("[0-9]+", match["size"])))
    return Spec(name, size, None if match["total"] is None else int(match["total"]))


def topology(spec: str, *, plugins: Plugins = ()) -> Graph:
    """A new graph for a SPEC such as `"hex:12x12"` or `"expert"`. Its mine count is ignored."""
    parsed = parse_spec(spec)
    return build(registry(plugins), parsed.topology, parsed.size)


def build(known: Registry, name: str, size: tuple[int, ...]) -> Graph:
    """Run a topology. A lattice is labelled with its topology, width and height."""
    entry = known.get("topology", name)
    label = Spec(name, size, None)
    if min(size) < 1:
        raise Error(f"{label}: every side must be at least 1")
    check_size(math.prod(size))
    try:
        (signature := inspect.signature(entry.function)).bind(*size)
    except TypeError:
        sides = [
            one.name.upper() for one in signature.parameters.values() if one.default is one.empty
        ]
        raise Error(
            f"{label}: wrong number of sides: write {name}:{'x'.join(sides)}/MINES"
        ) from None
    except ValueError:
        pass  # a compiled function may have no signature
    with entry.blamed(), known.active():
        graph: Graph = entry.function(*size)
    if not isinstance(graph, nx.Graph):
        raise entry.fault(f"returned {type(graph).__name__}, not a networkx graph")
    if not entry.built_in:  # it may hold on to its graph
        check_size(len(graph), graph.number_of_edges())
        graph = graph.copy() if is_simple(graph) else frozen(graph).copy()
    for key in Lattice._fields:  # it may have started from another lattice
        graph.graph.pop(key, None)
    if len(size) == 2 and len(graph) and all(_within(cell, *size) for cell in graph):
        graph = _row_by_row(graph)
        graph.graph.update(Lattice(name, *size)._asdict())
    return graph


_LATTICES: WeakKeyDictionary[Graph, Lattice] = WeakKeyDictionary()


def frozen_lattice(known: Registry, shape: Lattice, holes: Iterable[Cell] = ()) -> Graph:
    """The frozen graph of a lattice, less its holes."""
    graph = build(known, shape.topology, (shape.width, shape.height))
    if "topology" not in graph.graph:
        raise Error(f"the topology {shape.topology!r} is no lattice of (column, row) cells")
    graph.remove_nodes_from(holes)
    _LATTICES[adopt(graph)] = shape
    return graph


def lattice(graph: Graph, *, plugins: Plugins = ()) -> Lattice | None:
    """The `(topology, width, height)` of a lattice, holes allowed, or None for any other graph.

    The graph's own label is checked against its edges, so an edited graph is no lattice.
    """
    if graph in _LATTICES:
        return _LATTICES[graph]
    name, width, height = (graph.graph.get(key) for key in Lattice._fields)
    if not (isinstance(name, str) and isinstance(width, int) and isinstance(height, int)):
        return None
    try:
        whole = build(registry(plugins), name, (width, height))
    except Error:
        return None
    whole.remove_nodes_from([cell for cell in whole if cell not in graph])
    if "topology" not in whole.graph or not same_graph(whole, graph):
        return None
    if nx.is_frozen(graph):
        _LATTICES[graph] = Lattice(name, width, height)
    return Lattice(name, width, height)


def _within(cell: object, width: int, height: int) -> bool:
    match cell:
        case (int(column), int(row)):
            return 0 <= column < width and 0 <= row < height
    return False


def _row_by_row(graph: Graph) -> Graph:
    """Node order breaks ties and packs bits, so every lattice has the order of its rows."""
    order = sorted(graph, key=lambda cell: cell[::-1])
    if order == list(graph):
        return graph
    ordered: Graph = nx.Graph()
    ordered.add_nodes_from(order)
    ordered.update(graph)
    return ordered
