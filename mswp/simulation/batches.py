"""A run of games and how it is played: in the kernel where it can be, and otherwise in Python.

A game depends only on the seed and its own number, so batches may be cut and placed at will.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeAlias

from mswp import kernel
from mswp.board import Board
from mswp.cells import Cell, Graph, cells_of, frozen
from mswp.deduce.engines import count_or_cpsat
from mswp.generator.dealing import deal, openings
from mswp.host.entries import Entry
from mswp.limits import NEVER, Deadline
from mswp.position import Position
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

    graph: Graph
    seed: int
    games: range
    total: int
    start: str

    def board(self, game: int, strategy: Entry) -> tuple[Board | None, int]:
        """A game's board with its start revealed, or None if that is a mine. Also the start."""
        first = self._first(game, strategy)
        nodes = cells_of(self.graph).nodes
        mines = deal(cells_of(self.graph), self.total, self.seed, game, self.start, first)
        if first in mines:
            return None, first
        return Board(self.graph, [nodes[i] for i in mines], [nodes[first]]), first

    def _first(self, game: int, strategy: Entry) -> int:
        cells = cells_of(self.graph)
        if kernel_name(strategy) == "best":  # it knows the start rule, which no hook is told
            return kernel.first_cell(cells, self.total, self.start)
        # Marks keep the strategy off the cells where the promise cannot be kept.
        barred = set(cells.nodes) - {
            cells.nodes[i] for i in openings(cells, self.total, self.start)
        }
        blank = Analysis(Position(self.graph, {}, self.total, barred), NEVER, in_play=True)
        return cells.index[ask(strategy, blank, Random(self.seed + game))]

    def in_kernel(self, name: str, player: kernel.Player) -> Results:
        cells = cells_of(self.graph)
        done = player.dealt(cells, name, self.total, self.start, self.seed, self.games)
        return Results(done.outcomes, done.guesses, done.firsts)


@dataclass(frozen=True)
class DeckBatch:
    """Games on boards from a deck, all with one graph."""

    graph: Graph
    seed: int
    games: range
    layouts: Sequence[bytes]
    revealed: Sequence[frozenset[Cell]]

    def board(self, game: int, strategy: Entry) -> tuple[Board | None, int]:
        i = game - self.games.start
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
    batch = replace(batch, graph=frozen(batch.graph))
    return [_play(batch, strategy, cancellation) for strategy in strategies]


def _play(batch: Batch, strategy: Entry, cancellation: Cancellation) -> Results:
    size = len(batch.games)
    if name := kernel_name(strategy):
        done = batch.in_kernel(name, cancellation.kernel)
    else:
        done = Results(bytes([UNDECIDED]) * size, [0] * size, [NO_CELL] * size)
    # What the kernel found too wide to count is left to CP-SAT and to estimates.
    outcomes, i = bytearray(done.outcomes), -1
    while (i := outcomes.find(UNDECIDED, i + 1)) >= 0 and cancellation.deadline.left:
        game = batch.games[i]
        board, done.firsts[i] = batch.board(game, strategy)
        if board is None:
            outcomes[i], done.guesses[i] = LOST, 1
        else:
            solution = lazy_solution(
                board, count_or_cpsat, strategy, batch.seed + game, cancellation.deadline
            )
            outcomes[i] = {"lost": LOST, "won": WON}.get(solution.outcome, UNDECIDED)
            done.guesses[i] = solution.guesses
    return done._replace(outcomes=bytes(outcomes))
