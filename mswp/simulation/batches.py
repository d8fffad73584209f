"""A run of games and how it is played: in the kernel where it can be, and otherwise in Python.

A game depends only on the seed and its own number, so batches may be cut and placed at will.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple, TypeAlias

from mswp import kernel
from mswp.board import Board
from mswp.cells import Cell, Graph, cells_of, frozen
from mswp.deduce.engines import count_or_cpsat
from mswp.errors import Error, Undecided
from mswp.generator import Impossible
from mswp.generator.blanks import Blank
from mswp.generator.dealing import deal, openings
from mswp.guess.lookahead import CLASSIC_ONLY, best
from mswp.host.entries import Entry
from mswp.limits import NEVER, Deadline
from mswp.solving.analysis import Analysis
from mswp.solving.solver import lazy_solution
from mswp.solving.strategy import ask

LOST, WON, UNDECIDED = range(3)
NO_CELL = -1


class Results(NamedTuple):
    """For each game: its outcome, its guesses after the start, and its first cell."""

    outcomes: bytes
    guesses: list[int]
    firsts: list[int]


class Cancellation:
    """Lets one thread stop the games that others are playing."""

    def __init__(self) -> None:
        self.deadline = Deadline()
        self.kernel = kernel.Player()

    def cancel(self) -> None:
        self.deadline.expire()
        self.kernel.stop()


def kernel_name(strategy: Entry) -> str | None:
    """The kernel's name for a strategy, if it can play it."""
    return strategy.name if strategy.built_in and kernel.plays(strategy.name) else None


@dataclass(frozen=True)
class DealtBatch:
    """Games on boards that are dealt once the strategy has chosen its first cell."""

    blank: Blank
    seed: int
    games: range
    start: str

    @property
    def graph(self) -> Graph:
        return self.blank.graph

    @property
    def classic(self) -> bool:
        return self.blank.classic

    def board(self, game: int, strategy: Entry, deadline: Deadline) -> tuple[Board | None, int]:
        """A game's board with its start revealed, or None if that is a mine. Also the start."""
        first, mines = (self._deal if self.classic else self._lawful)(game, strategy, deadline)
        return None if first in mines else self.blank.board(mines, [first]), first

    def _deal(self, game: int, strategy: Entry, deadline: Deadline) -> tuple[int, Collection[int]]:
        cells, total = self.blank.cells, self.blank.total
        if kernel_name(strategy) == "best":  # it knows the start rule, which no hook is told
            first = kernel.first_cell(cells, total, self.start)
        else:
            first = self._first(game, strategy, frozenset())
        return first, deal(cells, total, self.seed, game, self.start, first)

    def _lawful(
        self, game: int, strategy: Entry, deadline: Deadline
    ) -> tuple[int, Collection[int]]:
        """Each strategy gets the same dice, and so mostly the same board."""
        blank, barred = self.blank, frozenset[int]()
        for _ in openings(blank.cells, blank.total, self.start):
            first = self._first(game, strategy, barred)
            dice = Random(game << 64 | self.seed)
            if layout := blank.lawful.draw(dice, blank.spared(self.start, first), deadline):
                return first, layout.mines
            barred |= {first}
        raise Impossible(f"no layout with the start {self.start!r} obeys {blank.laws}")

    def _first(self, game: int, strategy: Entry, barred: frozenset[int]) -> int:
        untouched = _untouched(self.blank, self.start, barred)
        return self.blank.cells.index[ask(strategy, untouched, Random(self.seed + game))]

    def in_kernel(self, name: str, player: kernel.Player) -> Results:
        cells = cells_of(self.graph)
        done = player.dealt(cells, name, self.blank.total, self.start, self.seed, self.games)
        return Results(done.outcomes, done.guesses, done.firsts)


@lru_cache(maxsize=1)  # under a law, these chances cost more than a game
def _untouched(blank: Blank, start: str, barred: frozenset[int]) -> Analysis:
    """Marks keep a strategy off the cells where the start's promise cannot be kept."""
    allowed = set(openings(blank.cells, blank.total, start)) - barred
    marks = frozenset(cell for i, cell in enumerate(blank.cells.nodes) if i not in allowed)
    return Analysis(replace(blank.position, marks=marks), NEVER, in_play=True)


@dataclass(frozen=True)
class DeckBatch:
    """Games on boards from a deck, all with one graph."""

    graph: Graph
    seed: int
    games: range
    layouts: Sequence[bytes]
    revealed: Sequence[frozenset[Cell]]
    whole: Sequence[Board] = ()
    """The boards themselves, unless they are classic and so their layouts tell all."""

    @property
    def classic(self) -> bool:
        return not self.whole

    def board(self, game: int, strategy: Entry, deadline: Deadline) -> tuple[Board | None, int]:
        i = game - self.games.start
        if self.whole:
            board = self.whole[i]
        else:
            board = Board.from_bits(self.graph, self.layouts[i], self.revealed[i])
        return board, min(map(cells_of(self.graph).index.__getitem__, board.revealed), default=-1)

    def in_kernel(self, name: str, player: kernel.Player) -> Results:
        cells = cells_of(self.graph)
        index = cells.index.__getitem__
        firsts = [min(map(index, shown)) if shown else NO_CELL for shown in self.revealed]
        if max(map(len, self.revealed)) <= 1:
            layouts = b"".join(self.layouts)
            done = player.given(cells, name, layouts, firsts, self.seed, self.games[0])
            return Results(done.outcomes, done.guesses, done.firsts)
        traces = []
        for game, bits, shown in zip(self.games, self.layouts, self.revealed, strict=True):
            mines = list(map(index, Board.from_bits(self.graph, bits).mines))
            traces.append(player.trace(cells, name, mines, [*map(index, shown)], self.seed + game))
        return Results(bytes(end for end, _ in traces), [len(made) for _, made in traces], firsts)


Batch: TypeAlias = DealtBatch | DeckBatch


def play(batch: Batch, strategies: Sequence[Entry], cancellation: Cancellation) -> list[Results]:
    """Each strategy's games. Once cancelled, the results are unfinished and of no use."""
    if isinstance(batch, DeckBatch):
        batch = replace(batch, graph=frozen(batch.graph))
    return [_play(batch, strategy, cancellation) for strategy in strategies]


def _play(batch: Batch, strategy: Entry, cancellation: Cancellation) -> Results:
    size = len(batch.games)
    if strategy.function is best and not batch.classic:
        raise Error(CLASSIC_ONLY)
    if batch.classic and (name := kernel_name(strategy)):
        done = batch.in_kernel(name, cancellation.kernel)
    else:
        done = Results(bytes([UNDECIDED]) * size, [0] * size, [NO_CELL] * size)
    # What the kernel found too wide to count is left to CP-SAT and to estimates.
    outcomes, i = bytearray(done.outcomes), -1
    while (i := outcomes.find(UNDECIDED, i + 1)) >= 0 and cancellation.deadline.left:
        game = batch.games[i]
        try:
            board, done.firsts[i] = batch.board(game, strategy, cancellation.deadline)
        except Undecided:
            continue
        if board is None:
            outcomes[i], done.guesses[i] = LOST, 1
        else:
            solution = lazy_solution(
                board, count_or_cpsat, strategy, batch.seed + game, cancellation.deadline
            )
            outcomes[i] = {"lost": LOST, "won": WON}.get(solution.outcome, UNDECIDED)
            done.guesses[i] = solution.guesses
    return done._replace(outcomes=bytes(outcomes))
