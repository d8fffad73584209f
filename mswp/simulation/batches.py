"""The boards of a run of games.

A game depends only on the seed and its own number, so batches may be cut and placed at will.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias
from zlib import crc32

from mswp import kernel
from mswp.board import Board
from mswp.cells import Cell, CellIndex, Graph, cell_name, cells_of, freeze_in_place, frozen
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.generator import Impossible
from mswp.generator.dealer import deal, excluded, openings
from mswp.generator.template import BoardTemplate
from mswp.limits import NEVER, Deadline
from mswp.notation import CellParser
from mswp.plugin.entries import Entry
from mswp.plugin.registry import registry
from mswp.plugin.topologies import Spec, build
from mswp.plugin.writer import encoded, render
from mswp.simulation.results import Results, shares
from mswp.solver.analysis import Analysis
from mswp.solver.strategies import lookahead
from mswp.solver.strategy_lookup import ask

NO_CELL = -1


def kernel_name(strategy: Entry) -> str | None:
    """The kernel's name for a strategy, if it can play it."""
    return strategy.name if strategy.built_in and kernel.plays(strategy.name) else None


class Seeded(NamedTuple):
    """A shape that takes a seed, and so gives each game a graph of its own."""

    shape: Entry
    spec: Spec

    def graph(self, seed: int) -> Graph:
        options = (*self.spec.options, ("seed", seed))
        return freeze_in_place(build(registry(), self.shape, self.spec.size, options))


@dataclass(frozen=True)
class DealtBatch:
    """Games on boards that are dealt once the first cell is chosen, by the player or as `first`."""

    template: BoardTemplate
    seed: int
    games: range
    start: str
    first: Cell | None = None
    seeded: Seeded | None = None

    @property
    def graph(self) -> Graph:
        return self.template.graph

    @property
    def fits_kernel(self) -> bool:
        """Whether the kernel can deal and play whole games on these boards."""
        return self.template.classic

    @property
    def totals(self) -> list[int]:
        return [self.template.total] * len(self.games)

    def parts(self) -> Iterator[DealtBatch]:
        """The same games in batches that can be played: each has one graph."""
        if self.seeded is None:
            yield self
            return
        for game in self.games:
            template = replace(self.template, graph=self.seeded.graph(self.seed + game))
            yield replace(
                self, template=template, games=range(game, game + 1), seeded=None
            ).checked()

    def is_uniform(self, deadline: Deadline) -> bool:
        """Whether the deals are uniform. Raises `Impossible` if no layout obeys the laws."""
        return self.fits_kernel or self.template.draw(Random(0), deadline).uniform

    def checked(self) -> DealtBatch:
        """Itself, with `first` as a cell, unless the start's promise cannot be kept."""
        cells, total, first = self.template.cells, self.template.total, self.first
        if first is None:
            fits = bool(openings(cells, total, self.start))
        else:
            first = CellParser(cells.index).cell(first, "the start")
            fits = total + len(excluded(cells, self.start, cells.index[first])) <= len(cells.nodes)
        if not fits:
            lead = "no first cell leaves" if first is None else "this first cell does not leave"
            raise Error(f"{lead} room for {counted(total, 'mine')} with the start {self.start!r}")
        return replace(self, first=first)

    def mines(self, game: int, first: int, deadline: Deadline) -> Collection[int]:
        """Every player gets the same random numbers, and so mostly the same board."""
        template = self.template
        if self.fits_kernel:
            return deal(template.cells, template.total, self.seed, game, self.start, first)
        rng = Random(game << 64 | self.seed)
        if layout := template.lawful.draw(rng, template.spared(self.start, first), deadline):
            return layout.mines
        raise Impossible(f"no layout with the start {self.start!r} obeys {template.laws}")

    def board(
        self, game: int, strategy: Entry | None, deadline: Deadline
    ) -> tuple[Board | None, int]:
        """A game's board with its start revealed, or None if that is a mine. Also the start."""
        barred = frozenset[int]()
        while True:
            first = self._first(game, strategy, barred)
            try:
                mines = self.mines(game, first, deadline)
            except Impossible:
                barred |= {first}
                usable = openings(self.template.cells, self.template.total, self.start)
                if self.first is not None or barred.issuperset(usable):
                    raise
            else:
                return None if first in mines else self.template.board(mines, [first]), first

    def _first(self, game: int, strategy: Entry | None, barred: frozenset[int]) -> int:
        index = self.template.cells.index
        if self.first is not None:
            return index[self.first]
        if strategy is None:
            raise Error("a program chose its own first cell: give that of the log as --first")
        if (name := kernel_name(strategy)) and lookahead.name_of(strategy.function):
            return _own_start(self.template, name, self.start)
        untouched = _untouched(self.template, self.start, barred)
        return index[ask(strategy, untouched, Random(self.seed + game))]

    def in_kernel(self, name: str, guess: bool, player: kernel.Player) -> Results:
        cells, total = self.template.cells, self.template.total
        if self.first is None:
            done = player.dealt(cells, name, total, self.start, self.seed, self.games, guess)
        else:
            first = cells.index[self.first]
            deals = (kernel.deal(cells, total, self.seed, n, self.start, first) for n in self.games)
            layouts = b"".join(cells.pack(mines or ()) for mines in deals)
            firsts = [first] * len(self.games)
            done = player.given(cells, name, layouts, firsts, self.seed, self.games[0], guess)
        return _results(self, done.outcomes, done.guesses, done.firsts, done.shown)


@lru_cache(maxsize=2)
def _own_start(template: BoardTemplate, strategy: str, start: str) -> int:
    """The kernel knows the start rule, which no hook is told."""
    return kernel.first_cell(template.cells, template.total, strategy, start)


@lru_cache(maxsize=1)  # under a law, these chances cost more than a game
def _untouched(template: BoardTemplate, start: str, barred: frozenset[int]) -> Analysis:
    """Marks keep a strategy off the cells where the start's promise cannot be kept."""
    allowed = set(openings(template.cells, template.total, start)) - barred
    marks = frozenset(cell for i, cell in enumerate(template.cells.nodes) if i not in allowed)
    return Analysis(replace(template.position, marks=marks), NEVER, in_play=True)


@dataclass(frozen=True)
class DeckBatch:
    """Games on boards from a deck, all with one graph."""

    graph: Graph
    seed: int
    games: range
    layouts: Sequence[bytes]
    revealed: Sequence[frozenset[Cell]]
    totals: Sequence[int]
    whole: Sequence[Board] = ()
    """The boards themselves, unless they are classic and so their layouts tell all."""

    @property
    def fits_kernel(self) -> bool:
        return not self.whole

    @classmethod
    def of(cls, boards: Sequence[Board], seed: int, first_game: int) -> DeckBatch:
        """The boards must have the same `kind_of`."""
        layouts = [board.bits for board in boards]
        return cls(
            boards[0].graph,
            seed,
            range(first_game, first_game + len(boards)),
            layouts,
            [board.revealed for board in boards],
            [int.from_bytes(layout).bit_count() for layout in layouts],
            () if boards[0].classic else boards,
        )

    def checksums(self) -> list[str]:
        """One for each board, by which a log knows it again."""
        if self.whole:
            contents = [encoded(render(board, "builtin.json")) for board in self.whole]
            return [f"{crc32(content):08x}" for content in contents]
        cells = cells_of(self.graph)
        of_graph = crc32(ascii(cells.neighbours).encode())
        return [
            f"{crc32(layout + cells.pack(map(cells.index.__getitem__, shown)), of_graph):08x}"
            for layout, shown in zip(self.layouts, self.revealed, strict=True)
        ]

    def parts(self) -> Iterator[DeckBatch]:
        yield replace(self, graph=frozen(self.graph))  # it may have come through a pickle

    def board(
        self, game: int, strategy: Entry | None, deadline: Deadline
    ) -> tuple[Board | None, int]:
        i = game - self.games.start
        if self.whole:
            board = self.whole[i]
        else:
            board = Board.from_bits(self.graph, self.layouts[i], self.revealed[i])
        index = cells_of(self.graph).index.__getitem__
        return board, min(map(index, board.revealed), default=NO_CELL)

    def in_kernel(self, name: str, guess: bool, player: kernel.Player) -> Results:
        cells = cells_of(self.graph)
        index = cells.index.__getitem__
        firsts = [min(map(index, shown)) if shown else NO_CELL for shown in self.revealed]
        if max(map(len, self.revealed)) <= 1:
            layouts = b"".join(self.layouts)
            done = player.given(cells, name, layouts, firsts, self.seed, self.games[0], guess)
            return _results(self, done.outcomes, done.guesses, done.firsts, done.shown)
        traces = []
        for game, bits, shown in zip(self.games, self.layouts, self.revealed, strict=True):
            mines = list(map(index, Board.from_bits(self.graph, bits).mines))
            start = list(map(index, shown))
            traces.append(player.traced(cells, name, mines, start, self.seed + game, guess))
        ends, guesses, counts = zip(*traces, strict=True)
        return _results(self, bytes(ends), list(map(len, guesses)), firsts, counts)


Batch: TypeAlias = DealtBatch | DeckBatch


def kind_of(board: Board) -> object:
    """Boards of a deck can share a batch if this is equal."""
    return board.graph, board.classic


def start_name(cells: CellIndex, first: int) -> str:
    return "" if first == NO_CELL else cell_name(cells.nodes[first], quoted=True)


def _results(
    batch: Batch, outcomes: bytes, guesses: list[int], firsts: list[int], shown: Sequence[int]
) -> Results:
    cells = cells_of(batch.graph)
    names = {first: start_name(cells, first) for first in set(firsts)}
    cleared = shares(outcomes, shown, map(len(cells.nodes).__sub__, batch.totals))
    return Results(bytearray(outcomes), guesses, [*map(names.__getitem__, firsts)], cleared, [])
