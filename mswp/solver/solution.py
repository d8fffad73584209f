"""A game as the solver played it."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from mswp.explain.game_steps import GameExplainer
from mswp.limits import Deadline
from mswp.moves import Move, Outcome, Reason
from mswp.notebook import SvgRepr
from mswp.position import Position


class Solution(SvgRepr):
    """A game that `solve` played. Iterating over it yields the moves.

    An output can be given a solution that is still being played. Iteration then yields each move as
    it is found, and the results wait for the end of the game.

    Attributes:
        start: The position before the first move.
    """

    def __init__(
        self, start: Position, play: Generator[Move, None, Outcome], engine: str | None = None
    ) -> None:
        self.start = start
        self.engine = engine
        """The name of the engine that found the forced cells."""
        self.name: str | None = None
        """What the command line calls the board."""
        self._play: Generator[Move, None, Outcome] | None = play
        self._moves: list[Move] = []
        self._outcome: Outcome = "undecided"

    def __iter__(self) -> Iterator[Move]:
        done = 0
        while done < len(self._moves) or self._advance():
            yield self._moves[done]
            done += 1

    def _advance(self) -> bool:
        if self._play is not None:
            try:
                self._moves.append(next(self._play))
            except StopIteration as end:
                self._outcome, self._play = end.value or "undecided", None
        return self._play is not None

    def finish(self, with_reasons: bool) -> list[Reason | None]:
        """Play to the end now. Reasons are found on demand, unless they are asked for here."""
        return [move.reason for move in self if with_reasons]

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The moves, in order."""
        return tuple(self)

    @property
    def outcome(self) -> Outcome:
        """`won`, `lost`, `stuck` (a guess is needed) or `undecided` (a budget ran out)."""
        while self._advance():
            pass
        return self._outcome

    @property
    def guesses(self) -> int:
        """The number of moves that were guesses."""
        return sum(move.guess for move in self.moves)

    @cached_property
    def position(self) -> Position:
        """What the player sees at the end."""
        return position_after(self.start, self.moves, lost=self.outcome == "lost")

    def explained(self) -> "Solution":
        """Return the same game, with `steps` and a `reason` on each proved move."""
        return Solution(self.start, explained_moves(self, Deadline()), self.engine)

    def __repr__(self) -> str:
        return f"<Solution: {self.outcome}, {len(self.moves)} moves, {self.guesses} guesses>"


def position_after(start: Position, moves: Sequence[Move], lost: bool = False) -> Position:
    """The position that moves lead to. If they `lost` the game, the last one changed nothing."""
    numbers, clues, marks = dict(start.numbers), dict(start.clues), set(start.marks)
    for move in moves[:-1] if lost else moves:
        numbers.update(move.opened)
        clues.update(move.clues)
        if move.action == "mark":
            marks.add(move.cell)
        else:
            marks.difference_update([move.cell], move.opened, move.clues)
    known = marks if start.variant.checks_marks else start.known
    return replace(
        start, numbers=numbers, marks=frozenset(marks), clues=clues, known=frozenset(known)
    )


def explained_moves(solution: Solution, deadline: Deadline) -> Generator[Move, None, Outcome]:
    """Under a time limit the game is played first, so that explaining it cannot cost the win."""
    moves = solution.moves if deadline.left < math.inf else solution
    yield from GameExplainer(solution.start, deadline).on(moves)
    return solution.outcome
