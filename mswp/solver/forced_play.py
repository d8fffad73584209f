"""Playing every forced move of a game, until there is none."""

import math
from collections.abc import Iterator

from mswp.cells import Cell
from mswp.game import Game
from mswp.inference.constraints import FIRST_SECRET, Forced
from mswp.inference.deducer import Deducer
from mswp.inference.engines import Engine
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.moves import Action, Move


class Player:
    """Plays through a game's public moves alone, so its deducer never sees the mines."""

    def __init__(self, game: Game, engine: Engine, deadline: Deadline) -> None:
        self.game = game
        self.engine = engine
        self.start = game.position
        self.deducer = Deducer(ConstraintModel(self.start), engine, deadline)
        self._deadline = deadline
        self._cells = self.deducer.cells
        self._marks = len(self.start.marks)
        # Marks that were there before are no evidence, and go when they are in the way.
        self._unproved = {self._cells.index[cell] for cell in self.start.marks - self.start.known}

    @property
    def over(self) -> bool:
        return self.game.lost or self.game.won

    def forced_moves(self, engine_cells: float = math.inf) -> Iterator[Move]:
        """Make forced moves until the game is over or none is found.

        The engine is asked only while at most `engine_cells` cells are unknown. Raises `Undecided`
        if a budget runs out.
        """
        while not self.over:
            unknown = len(self._cells.nodes) - len(self.deducer.proved)
            if not (found := self.deducer.learn(cheaply=unknown > engine_cells)):
                return
            yield from self._act(found)

    def _act(self, found: Forced) -> Iterator[Move]:
        self._deadline.check()
        for i, mine in found.items():
            if self.over:
                return
            if i >= FIRST_SECRET:
                continue
            if mine:
                yield from self._mark(i)
            elif i not in self.deducer.revealed:
                if i in self._unproved:
                    yield from self._unmark({i})
                yield self.move("reveal", self._cells.nodes[i])

    def _mark(self, i: int) -> Iterator[Move]:
        if i in self._unproved:
            self._unproved.remove(i)
            return
        if self._marks == self.start.total:
            yield from self.remove_unproved_marks()
        self._marks += 1
        yield self.move("mark", self._cells.nodes[i])

    def remove_unproved_marks(self) -> Iterator[Move]:
        return self._unmark(self._unproved)

    def _unmark(self, cells: set[int]) -> Iterator[Move]:
        for i in sorted(cells):
            self._unproved.remove(i)
            self._marks -= 1
            yield self.move("unmark", self._cells.nodes[i])

    def move(self, action: Action, cell: Cell, guess: bool = False) -> Move:
        """Make any move, and let the deducer see what it shows."""
        move = self.game.play(action, cell, guess)
        if move.opened or move.clues:
            self.deducer.see(move.opened, move.clues)
            if swept_away := self._unproved and self._unproved & self.deducer.revealed:
                self._marks -= len(swept_away)
                self._unproved -= swept_away
        return move


def play_until_stuck(game: Game, engine: Engine, deadline: Deadline) -> None:
    """Make every forced move. Raises `Undecided` if a budget runs out."""
    for _ in Player(game, engine, deadline).forced_moves():
        pass
