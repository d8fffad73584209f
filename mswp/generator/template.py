"""What is dealt on: a graph, a number of mines, and any laws, kinds of clue and groups."""

import os
import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import TypeAlias

import networkx as nx

from mswp.board import Board
from mswp.cells import CellIndex, Graph, cells_of, freeze_in_place, frozen
from mswp.clues import Group, in_one_run
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.generator.dealer import excluded
from mswp.generator.layout_sampler import Layout, LayoutSampler
from mswp.generator.request import Impossible
from mswp.limits import Deadline
from mswp.plugin import rule_lookup
from mswp.plugin.entries import Entry
from mswp.plugin.loader import File, load_shape
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.topologies import Options, build, is_spec, parse_spec
from mswp.position import Position, require_non_negative
from mswp.rules import CLASSIC, RuleNames, Variant

GraphSource: TypeAlias = Graph | Board | Position | File

_KEPT_CELLS = 10_000


@dataclass(frozen=True, eq=False)
class BoardTemplate:
    """A board before its mines are dealt. Each deal gives the `groups` fresh counts."""

    graph: Graph
    total: int
    variant: Variant = CLASSIC
    groups: tuple[Group, ...] = ()
    quick: bool = False

    @property
    def laws(self) -> str:
        """For messages."""
        return " and ".join(rule.mention for rule in self.variant.rules_with_laws) or "the rules"

    @property
    def classic(self) -> bool:
        return not (self.variant or self.groups)

    @property
    def cells(self) -> CellIndex:
        return cells_of(self.graph)

    @cached_property
    def position(self) -> Position:
        """What a player knows before the deal."""
        return Position(self.graph, total=self.total, variant=self.variant)

    @cached_property
    def lawful(self) -> LayoutSampler:
        return LayoutSampler(self.position, self.quick)

    @cached_property
    def with_small_budget(self) -> "BoardTemplate":
        """The same, but it soon gives up counting layouts: for when the deal is only the start."""
        return replace(self, quick=True)

    def draw(self, rng: Random, deadline: Deadline) -> Layout:
        """A lawful layout. Raises `Impossible` if there is none."""
        if (layout := self.lawful.draw(rng, frozenset(), deadline)) is None:
            raise Impossible(f"no layout of {counted(self.total, 'mine')} obeys {self.laws}")
        return layout

    def spared(self, start: str, first: int) -> frozenset[int]:
        """The cells that a start rule keeps free of mines. An opening spares all its clue's."""
        cells, spared = self.cells, set(excluded(self.cells, start, first))
        for kind in self.variant.clue_rules if start == "opening" else ():
            cell = cells.nodes[first]
            if not (form := kind.form(self.graph, cell)).secrets:
                with kind.wrap_errors():
                    opened = (
                        c for value in form.values(form.measure(set())) for c in form.opens(value)
                    )
                    spared.update(map(cells.index.__getitem__, opened))
        return frozenset(spared)

    def board(
        self, mines: Iterable[int], revealed: Iterable[int] = (), rng: Random | None = None
    ) -> Board:
        """`rng` deals the secrets, if the rules have any."""
        nodes = self.cells.nodes
        shown = [nodes[i] for i in revealed]
        if self.classic:  # packed, because a set of cells takes a hundred times the memory
            return Board.from_bits(self.graph, self.cells.pack(mines), shown)
        mined = {nodes[i] for i in mines}
        groups = [
            replace(
                group,
                mines=None,
                one_run=None if group.one_run is None else in_one_run(group.cells, mined),
            )
            for group in self.groups
        ]
        return Board(self.graph, mined, shown, groups=groups, variant=self.variant, secrets=rng)

    def __reduce__(self) -> tuple[Callable[[bytes], "BoardTemplate"], tuple[bytes]]:
        """A worker that is sent it again gets the same object, and so all that it worked out."""
        return _unpickled, (self._pickled,)

    @cached_property
    def _pickled(self) -> bytes:
        import cloudpickle

        return bytes(
            cloudpickle.dumps((self.graph, self.total, self.variant, self.groups, self.quick))
        )


@lru_cache(maxsize=1)
def _unpickled(pickled: bytes) -> BoardTemplate:
    graph, *rest = pickle.loads(pickled)
    return BoardTemplate(frozen(graph), *rest)


def names_a_shape(source: object) -> bool:
    """Whether this is meant as a SPEC, rightly spelt or not, and not as a file."""
    if not isinstance(source, str) or os.path.isfile(source):  # noqa: PTH113  (it never raises)
        return False
    return is_spec(source) or (source.isalpha() and not os.path.lexists(source))


def template_of(
    source: GraphSource | BoardTemplate,
    mines: int | None = None,
    topology: str | None = None,
    parser: str | None = None,
    plugins: Plugins = (),
    symbols: str | None = None,
    variant: RuleNames = None,
) -> BoardTemplate:
    """What a SPEC, a graph, a board or a file gives to deal on.

    `mines` replaces the total that the source has, and `variant` adds to its rules.
    """
    if isinstance(source, BoardTemplate):
        return source
    total: int | None = None
    rules, groups = (
        rule_lookup.variant(variant, plugins=plugins) if variant else CLASSIC,
        tuple[Group](),
    )
    if isinstance(source, nx.Graph):
        graph = frozen(source)
    elif names_a_shape(source):
        registered = registry(plugins)
        spec = parse_spec(str(source), topology, registered)
        with registered.active():
            graph = _shape(registered.get("topology", spec.topology), spec.size, spec.options)
        total = spec.mines(len(graph))
        if len(graph) > _KEPT_CELLS:
            _shape.cache_clear()
    else:
        if not isinstance(source, Board | Position):
            source = load_shape(source, parser, topology, plugins, symbols)
        graph, total, groups = source.graph, source.total or None, source.groups
        rules = source.variant | rules
    total = total if mines is None else require_non_negative(mines, "the number of mines")
    if total is None:
        raise Error("the number of mines is missing: give --mines, or a SPEC such as 9x9/10")
    if total > len(graph):
        raise Error(
            f"there is no room for {counted(total, 'mine')} on {counted(len(graph), 'cell')}"
        )
    template = BoardTemplate(graph, total, rules, groups)
    if rules:
        template.position  # noqa: B018  (refuses a rule that does not fit the shape)
    return template


@lru_cache(maxsize=8)  # building a small graph takes far longer than dealing on it
def _shape(entry: Entry, size: tuple[int, ...], options: Options) -> Graph:
    return freeze_in_place(build(registry(), entry.name, size, options))
