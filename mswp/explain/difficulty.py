"""How hard a board is: the least size of step that wins it."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from mswp.board import Board
from mswp.budgets import budgets
from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.explain.steps import Proof, StepFinder
from mswp.game import Game
from mswp.inference.constraints import Forced
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.model import ConstraintModel
from mswp.inference.secret_variables import cells_only
from mswp.limits import NEVER, Deadline
from mswp.position import Position


class StepResult(NamedTuple):
    """How far steps got, the smallest always first. `difficulty` is None if they did not win."""

    difficulty: int | None
    sizes: Counter[int]
    proved: Forced
    """By index, the cells that were revealed or proved in the end."""
    exact: bool
    """False if a budget ran out, so that the difficulty may be lower."""
    used_total: bool


def solve_by_steps(
    board: Board,
    most: int | None = None,
    deadline: Deadline = NEVER,
    puzzle: Position | None = None,
) -> StepResult:
    """Play a board by steps, of at `most` so many clues.

    A `puzzle` is a position that the board's mines fit. Its cells show nothing more, and every one
    of them must be decided.
    """
    start = Game(board).position if puzzle is None else puzzle
    cells = cells_of(start.graph)
    mines = set(map(cells.index.__getitem__, board.mines))
    finder = StepFinder(ConstraintModel(start), deadline, mines, budgets().rating_search)
    settled = finder.evidence.propagator.settled
    left = (mines if puzzle is None else set(range(len(cells.nodes)))).difference(settled)
    player = StepPlayer(board, finder, deadline)
    sizes, at_least, used_total = Counter[int](), 0, False
    while left:
        if not (proof := finder.next(player.forced) if most is None else finder.within(most)):
            return StepResult(None, sizes, settled, True, used_total)
        sizes[proof.size] += 1
        at_least = max(at_least, proof.size if proof.smallest else finder.ruled_out + 1)
        used_total = used_total or finder.evidence.model.cite(proof.parts).total
        left.difference_update(proof.found)
        if puzzle is None:
            player.show(proof)
    hardest = max(sizes, default=0)
    return StepResult(hardest, sizes, settled, hardest == at_least, used_total)


class StepPlayer:
    """Plays each step on a game, and shows the step finder the clues that appear."""

    def __init__(self, board: Board, finder: StepFinder, deadline: Deadline) -> None:
        self._game = Game(board)
        self._checked = board.variant.checks_marks
        self._evidence, self._deadline = finder.evidence, deadline
        self._deducer: Deducer | None = None
        self._numbers: dict[Cell, int] = {}
        self._clues: dict[Cell, Clue] = {}

    def show(self, proof: Proof) -> None:
        evidence = self._evidence
        for i in cells_only(proof.found):
            mine = proof.found[i]
            if (self._checked if mine else i not in evidence.revealed) and not self._game.won:
                move = self._game.play("mark" if mine else "reveal", evidence.cells.nodes[i])
                evidence.see(move.opened, move.clues)
                self._numbers.update(move.opened)
                self._clues.update(move.clues)

    def forced(self) -> Collection[int]:
        """Some cells that are forced and not yet proved, if there are any."""
        settled = self._evidence.propagator.settled
        deducer = self._deducer or Deducer(self._evidence.model, AUTO, self._deadline)
        deducer.see(self._numbers, self._clues)
        deducer.take(settled)
        self._deducer, self._numbers, self._clues = deducer, {}, {}
        return deducer.proved.keys() - settled.keys() or deducer.learn()
