"""Board shapes by name: SPECs, topologies and lattices."""

import inspect
import math
import pickle
import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

import networkx as nx

from mswp.cells import (
    Cell,
    Graph,
    freeze_in_place,
    frozen,
    is_simple,
    label_of,
    same_graph,
    share,
    shared_lattice,
)
from mswp.errors import Error, unknown_name
from mswp.limits import check_size
from mswp.plugin.entries import NAME_PATTERN, Entry
from mswp.plugin.registry import Plugins, Registry
from mswp.plugin.registry import registry as registry_of

DEFAULT_TOPOLOGY = "grid"
_LARGEST_SHARED = 10_000  # cells
LEVELS = {"beginner": "9x9/10", "intermediate": "16x16/40", "expert": "30x16/99"}
SPEC_FORM = "write [topology:]SIZE/MINES, such as hex:12x12/25"
DENSITY = r"[0-9]{1,9}(?:\.[0-9]{1,9})?(?=%)"
_OPTION = r"[^\W\d]\w*=[\w.+-]+"
_LEVEL = "|".join(LEVELS)
_SPEC = re.compile(
    rf"(?:(?P<topology>{NAME_PATTERN})(?::|(?=/)(?<!\.)))?"
    rf"(?:(?P<level>{_LEVEL})|(?P<size>[0-9]+(?:[x×][0-9]+)*)?"
    rf"(?P<options>(?:(?:,|(?<=:)){_OPTION})*)(?:/(?:(?P<total>[0-9]+)|(?P<percent>{DENSITY})%))?)",
    re.IGNORECASE,
)
_NEARLY_SPEC = re.compile(
    rf"(?:{_LEVEL})/[0-9]*\Z|[^\W\d][\w-]+:[^/\\]|[0-9]+ ?[x×*,:/] ?[0-9]*(?![^.]*\.[^\W\d])",
    re.IGNORECASE,
)

Options: TypeAlias = tuple[tuple[str, int | float | str], ...]


@dataclass(frozen=True)
class Spec:
    """`[topology:]SIZE[,NAME=VALUE...][/MINES]`, taken apart. A shape may have no size."""

    topology: str
    size: tuple[int, ...]
    total: int | None
    options: Options = ()
    percent: Decimal | None = None

    def mines(self, cells: int) -> int | None:
        """The total on a graph of this size, whether it was given as a number or a density."""
        return self.total if self.percent is None else mines_at(self.percent, cells)

    def __str__(self) -> str:
        parts = ["x".join(map(str, self.size)), *(f"{k}={v}" for k, v in self.options)]
        shape = f"{self.topology}:{','.join(filter(None, parts))}".removesuffix(":")
        mines = self.total if self.percent is None else f"{self.percent}%"
        return shape if mines is None else f"{shape}/{mines}"


def mines_at(percent: Decimal, cells: int) -> int:
    """The nearest whole number of mines. A half goes up."""
    if percent > 100:
        raise Error(f"a density is at most 100%, not {percent}%")
    return int(percent * cells / 100 + Decimal("0.5"))


class Lattice(NamedTuple):
    """The topology and the size from which a graph of `(column, row)` cells was made."""

    topology: str
    width: int
    height: int


def _match(text: object) -> re.Match[str] | None:
    match = _SPEC.fullmatch(text.strip()) if isinstance(text, str) and len(text) < 200 else None
    if match and (match["level"] or match["size"]):
        return match
    return match if match and match["topology"] and match["topology"] not in LEVELS else None


def is_spec(text: str) -> bool:
    return _match(text) is not None


def resembles_spec(text: str) -> bool:
    """Whether this is more likely a mistyped SPEC or game ID than the name of a file."""
    return bool(_NEARLY_SPEC.match(text))


def parse_spec(text: str, topology: str | None = None, registry: Registry | None = None) -> Spec:
    """Read a SPEC. `topology` is the `--topology` option, which it may not contradict."""
    if text in [entry.name for entry in (registry or registry_of()).all("topology")]:
        text = text if text in LEVELS else f"{text}:"
    if not (match := _match(text)):
        if isinstance(text, str) and text.isalpha():
            raise Error(
                f"{unknown_name('level', text, LEVELS)}, or give a size such as hex:12x12/25"
            )
        raise Error(f"{text!r:.80} is not a board size: {SPEC_FORM}")
    if match["topology"] and topology and match["topology"] != topology:
        raise Error(f"{text} contradicts the topology {topology!r}")
    name = match["topology"] or topology or DEFAULT_TOPOLOGY
    if match["level"]:
        return parse_spec(LEVELS[match["level"].lower()], name)
    size = tuple(map(int, re.findall("[0-9]+", match["size"] or "")))
    pairs = [option.split("=") for option in re.findall(_OPTION, match["options"])]
    if len(dict(pairs)) < len(pairs):
        raise Error(f"{text} gives an option twice")
    options = tuple((key, _value(value)) for key, value in pairs)
    total = None if match["total"] is None else int(match["total"])
    return Spec(name, size, total, options, Decimal(match["percent"]) if match["percent"] else None)


def _value(text: str) -> int | float | str:
    if re.fullmatch("[-+]?[0-9]+", text):
        return int(text)
    if re.fullmatch(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?", text):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def topology(spec: str, *, plugins: Plugins = ()) -> Graph:
    """Return a new graph for a board size.

    Args:
        spec: A size such as `"hex:12x12"` or `"expert"`. A number of mines in it is ignored.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: For an unknown topology or an invalid size.
    """
    registry = registry_of(plugins)
    parsed = parse_spec(spec, None, registry)
    entry = registry.get("topology", parsed.topology)
    if (
        not entry.built_in
        or parsed.options
        or len(parsed.size) != 2
        or math.prod(parsed.size) > _LARGEST_SHARED
    ):
        return build(registry, parsed.topology, parsed.size, parsed.options)
    graph: Graph = pickle.loads(_pickled(entry, parsed.size))
    if "topology" in graph.graph and not shared_lattice(*label_of(graph)):
        share(graph)
    return graph


@lru_cache(maxsize=16)
def _pickled(entry: Entry, size: tuple[int, ...]) -> bytes:
    """A bot asks for the same graph at every move, and a pickle is the quickest to copy from."""
    return pickle.dumps(build(registry_of(), entry, size))


def _check_arguments(entry: Entry, spec: Spec) -> None:
    try:
        signature = inspect.signature(entry.function)
    except ValueError:  # a compiled function may have no signature
        return
    try:
        signature.bind(*spec.size, **dict(spec.options))
    except TypeError:
        needed = [one for one in signature.parameters.values() if one.default is one.empty]
        sides = [one.name.upper() for one in needed if one.kind < one.KEYWORD_ONLY]
        named = [one.name for one in needed if one.kind == one.KEYWORD_ONLY]
        parts = ",".join(filter(None, ["x".join(sides), *(f"{key}=..." for key in named)]))
        if strange := [key for key, _ in spec.options if key not in signature.parameters]:
            raise Error(
                f"{spec}: {unknown_name('option', strange[0], signature.parameters)}"
            ) from None
        fault = "wrong number of sides" if len(sides) != len(spec.size) else "wrong options"
        shape = f"{entry.name}:{parts}" if parts else entry.name
        raise Error(f"{spec}: {fault}: write {shape}/MINES") from None


def build(
    registry: Registry, shape: str | Entry, size: tuple[int, ...], options: Options = ()
) -> Graph:
    """Run a topology. A lattice is labelled with its topology, width and height."""
    entry = shape if isinstance(shape, Entry) else registry.get("topology", shape)
    name = entry.name
    spec = Spec(name, size, None, options)
    if 0 in size:
        raise Error(f"{spec}: every side must be at least 1")
    check_size(math.prod(size))
    _check_arguments(entry, spec)
    with entry.wrap_errors(), registry.active():
        graph: Graph = entry.function(*size, **dict(options))
    if not isinstance(graph, nx.Graph):
        raise entry.fault(f"returned {type(graph).__name__}, not a networkx graph")
    if not entry.built_in:  # a plugin may keep the graph that it returned, so work on a copy
        check_size(len(graph), graph.number_of_edges())
        graph = graph.copy() if is_simple(graph) else frozen(graph).copy()
    for key in Lattice._fields:  # it may have started from another lattice
        graph.graph.pop(key, None)
    # A file of rows has no room for options, so it could not give such a graph back.
    if (
        len(size) == 2
        and not options
        and len(graph)
        and all(_within(cell, *size) for cell in graph)
    ):
        graph = _row_by_row(graph)
        graph.graph.update(Lattice(name, *size)._asdict())
    return graph


_LATTICES: WeakKeyDictionary[Graph, Lattice] = WeakKeyDictionary()


def frozen_lattice(registry: Registry, shape: Lattice, holes: Iterable[Cell] = ()) -> Graph:
    """The frozen graph of a lattice, without the cells in `holes`."""
    graph = build(registry, shape.topology, (shape.width, shape.height))
    if "topology" not in graph.graph:
        raise Error(f"the topology {shape.topology!r} is not a lattice of (column, row) cells")
    graph.remove_nodes_from(holes)
    _LATTICES[freeze_in_place(graph)] = shape
    return graph


def lattice(graph: Graph, *, plugins: Plugins = ()) -> Lattice | None:
    """Return the `topology`, `width` and `height` of a lattice, or None for any other graph.

    Args:
        graph: The graph. A lattice can have holes, but its edges must be those of its topology.
        plugins: Plugins to use besides the installed ones.
    """
    if not isinstance(graph, nx.Graph):
        raise Error(f"expected a networkx graph, not {type(graph).__name__}")
    if graph in _LATTICES:
        return _LATTICES[graph]
    name, width, height = (graph.graph.get(key) for key in Lattice._fields)
    if not (isinstance(name, str) and isinstance(width, int) and isinstance(height, int)):
        return None
    try:
        whole = build(registry_of(plugins), name, (width, height))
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
