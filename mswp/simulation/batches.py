"""A run of games and how it is played: in the kernel where it can be, and otherwise in Python.

A game depends only on the seed and its own number, so batches may be cut and placed at will.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mswp import kernel
from mswp.analysis import Analysis
from mswp.board import Board
from mswp.cells import Cell, Graph, cells_of, frozen
from mswp.dealing import deal, openings
from mswp.deduce.engines import quickest
from mswp.host.entries import Entry
from mswp.limits import NEVER, Deadline
from mswp.native import native_graph
from mswp.position import Position
from mswp.solver import begin
from mswp.strategy import ask

if TYPE_CHECKING:
    from mswp.kernel import _native

LOST, WON, UNDECIDED = range(3)
NO_CELL = -1


class Played(NamedTuple):
    """One entry for each game: its outcome, its guesses after the start, and its first cell."""

    outcomes: bytes
    guesses: list[int]
    firsts: list[int]


class Halt:
    """Lets one thread stop the games that others are playing."""

    def __init__(self) -> None:
        self.deadline = Deadline()
        self.native: _native.Stop | None = None
        if kernel.AVAILABLE:
            from mswp.kernel import _native as module

            self.native = module.Stop()

    def set(self) -> None:
        self.deadline.expire()
        if self.native is not None:
            self.native.set()


def twin(strategy: Entry) -> str | None:
    """The kernel's name for a strategy, if it can play it."""
    return strategy.name if kernel.AVAILABLE and strategy.built_in else None


@dataclass(frozen=True)
class Dealt:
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
        if twin(strategy) == "best":  # it knows the start rule, which no hook is told
            from mswp.kernel import _native

            return _native.first_cell(native_graph(cells), self.total, "best", self.start)
        # Marks keep the strategy off the cells where the promise cannot be kept.
        barred = set(cells.nodes) - {
            cells.nodes[i] for i in openings(cells, self.total, self.start)
        }
        blank = Analysis(Position(self.graph, {}, self.total, barred), NEVER, in_play=True)
        return cells.index[ask(strategy, blank, Random(self.seed + game))]

    def in_kernel(self, name: str, stop: _native.Stop | None) -> Played:
        from mswp.kernel import _native

        graph, games = native_graph(cells_of(self.graph)), self.games
        done = _native.play_dealt(
            graph, self.total, name, self.start, self.seed, games.start, len(games), stop
        )
        return Played(done.outcomes, done.guesses, done.firsts)


@dataclass(frozen=True)
class Given:
    """Games on boards from a deck, all with one graph."""

    graph: Graph
    seed: int
    games: range
    layouts: Sequence[bytes]
    revealed: Sequence[frozenset[Cell]]

    def board(self, game: int, strategy: Entry) -> tuple[Board | None, int]:
        place = game - self.games.start
        board = Board.from_bits(self.graph, self.layouts[place], self.revealed[place])
        return board, min(map(cells_of(self.graph).index.__getitem__, board.revealed), default=-1)

    def in_kernel(self, name: str, stop: _native.Stop | None) -> Played:
        from mswp.kernel import _native

        cells = cells_of(self.graph)
        graph, number = native_graph(cells), cells.index.__getitem__
        firsts = [min(map(number, shown)) if shown else NO_CELL for shown in self.revealed]
        if max(map(len, self.revealed)) <= 1:
            layouts = b"".join(self.layouts)
            done = _native.play_given(graph, layouts, firsts, name, self.seed, self.games[0], stop)
            return Played(done.outcomes, done.guesses, done.firsts)
        traces = []
        for game, bits, shown in zip(self.games, self.layouts, self.revealed, strict=True):
            mines = list(map(number, Board.from_bits(self.graph, bits).mines))
            traces.append(
                _native.trace(graph, mines, [*map(number, shown)], name, self.seed + game)
            )
        return Played(bytes(end for end, _ in traces), [len(made) for _, made in traces], firsts)


def play(batch: Dealt | Given, strategies: Sequence[Entry], halt: Halt) -> list[Played]:
    """Each strategy's games. After a halt, the results are unfinished and of no use."""
    batch = replace(batch, graph=frozen(batch.graph))
    return [_play(batch, strategy, halt) for strategy in strategies]


def _play(batch: Dealt | Given, strategy: Entry, halt: Halt) -> Played:
    size = len(batch.games)
    if name := twin(strategy):
        done = batch.in_kernel(name, halt.native)
    else:
        done = Played(bytes([UNDECIDED]) * size, [0] * size, [NO_CELL] * size)
    # What the kernel found too wide to count is left to CP-SAT and to estimates.
    outcomes, place = bytearray(done.outcomes), -1
    while (place := outcomes.find(UNDECIDED, place + 1)) >= 0 and halt.deadline.left:
        game = batch.games[place]
        board, done.firsts[place] = batch.board(game, strategy)
        if board is None:
            outcomes[place], done.guesses[place] = LOST, 1
        else:
            solution = begin(board, quickest, strategy, batch.seed + game, halt.deadline)
            outcomes[place] = {"lost": LOST, "won": WON}.get(solution.outcome, UNDECIDED)
            done.guesses[place] = solution.guesses
    return done._replace(outcomes=bytes(outcomes))
