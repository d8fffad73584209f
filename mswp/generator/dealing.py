"""Dealing boards at random. The kernel's dealer gives the same boards from the same seeds."""

import os
from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

import networkx as nx

from mswp.board import Board
from mswp.cells import Cells, Graph, adopt, frozen
from mswp.errors import Error, unknown
from mswp.explain.words import counted
from mswp.host.entries import Entry
from mswp.host.loading import File, load_shape
from mswp.host.registry import Plugins, registry
from mswp.host.shapes import Options, build, is_spec, parse_spec
from mswp.position import Position, natural

GraphSource: TypeAlias = Graph | Board | Position | File

STARTS = ("safe", "opening", "any")
_WORD = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15
_KEPT_CELLS = 10_000


def names_a_shape(source: object) -> bool:
    """Whether this is meant as a SPEC, rightly spelt or not, and not as a file."""
    if not isinstance(source, str) or os.path.isfile(source):  # noqa: PTH113  (it never raises)
        return False
    return is_spec(source) or (source.isalpha() and not os.path.lexists(source))


def graph_and_total(
    source: GraphSource,
    mines: int | None = None,
    topology: str | None = None,
    parser: str | None = None,
    plugins: Plugins = (),
    symbols: str | None = None,
) -> tuple[Graph, int]:
    """The frozen graph and the mine total of a SPEC, a graph, a board or a file.

    `mines` replaces the total that the source has.
    """
    total: int | None = None
    if isinstance(source, nx.Graph):
        graph = frozen(source)
    elif names_a_shape(source):
        registered = registry(plugins)
        spec = parse_spec(str(source), topology, registered)
        with registered.active():
            graph = _shape(registered.get("topology", spec.topology), spec.size, spec.options)
        total = spec.total
        if len(graph) > _KEPT_CELLS:
            _shape.cache_clear()
    else:
        if not isinstance(source, Board | Position):
            source = load_shape(source, parser, topology, plugins, symbols)
        graph, total = source.graph, source.total or None
    total = total if mines is None else natural(mines, "the number of mines")
    if total is None:
        raise Error("the number of mines is missing: give --mines, or a SPEC such as 9x9/10")
    if total > len(graph):
        raise Error(
            f"there is no room for {counted(total, 'mine')} on {counted(len(graph), 'cell')}"
        )
    return graph, total


@lru_cache(maxsize=8)  # building a small graph takes far longer than dealing on it
def _shape(entry: Entry, size: tuple[int, ...], options: Options) -> Graph:
    return adopt(build(registry(), entry.name, size, options))


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(5))


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one for None."""
    if seed is not None and natural(seed, "the seed") >= 2**63:
        raise Error(f"the seed must be below 2**63, not {seed}")
    return fresh_seed() if seed is None else int(seed)


def excluded(cells: Cells, start: str, first: int) -> tuple[int, ...]:
    """The cells that a start rule keeps free of mines."""
    if start not in STARTS:
        raise unknown("start", start, STARTS)
    if start == "any":
        return ()
    return (first, *cells.neighbours[first]) if start == "opening" else (first,)


def openings(cells: Cells, total: int, start: str) -> list[int]:
    """The first cells at which the start rule leaves room for the mines."""
    size = len(cells.nodes)
    return [i for i in range(size) if total <= size - len(excluded(cells, start, i))]


def deal(cells: Cells, total: int, seed: int, game: int, start: str, first: int) -> list[int]:
    """The mines of one game: uniform among the layouts that keep the start rule's promise.

    They are the first cells of a shuffle that the rule allows, so that strategies which start in
    different places still play nearly the same board.
    """
    spared, deck = set(excluded(cells, start, first)), list(range(len(cells.nodes)))
    if total > len(deck) - len(spared):
        raise Error(f"with the start rule {start!r}, {total} mines do not fit on the other cells")
    dice = _splitmix(next(_splitmix(next(_splitmix(seed)) + game)))
    mines: list[int] = []
    for top in range(len(deck)):
        if len(mines) == total:
            break
        mask = (1 << (len(deck) - top - 1).bit_length()) - 1
        # Masking and drawing again has no bias, unlike a remainder.
        pick = next(top + (die & mask) for die in dice if top + (die & mask) < len(deck))
        deck[top], deck[pick] = deck[pick], deck[top]
        if deck[top] not in spared:
            mines.append(deck[top])
    return sorted(mines)


def _splitmix(state: int) -> Iterator[int]:
    while True:
        state = word = (state + _GAMMA) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        yield word ^ word >> 31
