"""How hard a board is: the least size of step that wins it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.explain.evidence import TOTAL
from mswp.explain.steps import Proof, StepFinder
from mswp.game import Game
from mswp.inference.constraints import Forced
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.limits import NEVER, Deadline
from mswp.position import Position

_PATIENCE = 20  # a rating may search so many times longer than an explanation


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
    walk = StepFinder(start, deadline, mines, _PATIENCE)
    settled = walk.evidence.frontier.settled
    left = (mines if puzzle is None else set(range(len(cells.nodes)))).difference(settled)
    showing = _Showing(board, start, walk, deadline)
    sizes, at_least, used_total = Counter[int](), 0, False
    while left:
        if not (proof := walk.next(showing.forced) if most is None else walk.within(most)):
            return StepResult(None, sizes, settled, True, used_total)
        sizes[proof.size] += 1
        at_least = max(at_least, proof.size if proof.smallest else walk.ruled_out + 1)
        used_total |= TOTAL in proof.parts
        left.difference_update(proof.found)
        if puzzle is None:
            showing.show(proof)
    hardest = max(sizes, default=0)
    return StepResult(hardest, sizes, settled, hardest == at_least, used_total)


def needs_total(board: Board, deadline: Deadline) -> bool:
    """Whether some mine could not be proved by a player who was not told the total."""
    game = Game(board)
    knowledge = Deducer(replace(game.position, total=None), AUTO, deadline)
    while not game.won and (found := knowledge.learn()):
        for i, mine in found.items():
            if not game.won and i not in knowledge.revealed:
                move = game.play("mark" if mine else "reveal", knowledge.cells.nodes[i])
                knowledge.see(move.opened, move.clues)
    return not game.won


class _Showing:
    """Shows a walk the clue of each cell that it proves, and of those that open with it."""

    def __init__(self, board: Board, start: Position, walk: StepFinder, deadline: Deadline) -> None:
        self._game = Game(board)
        self._checked = board.variant.checks_marks
        self._start, self._evidence, self._deadline = start, walk.evidence, deadline
        self._knowledge: Deducer | None = None
        self._numbers: dict[Cell, int] = {}
        self._clues: dict[Cell, Clue] = {}

    def show(self, proof: Proof) -> None:
        evidence = self._evidence
        for i, mine in proof.found.items():
            if (self._checked if mine else i not in evidence.revealed) and not self._game.won:
                move = self._game.play("mark" if mine else "reveal", evidence.cells.nodes[i])
                evidence.see(move.opened, move.clues)
                self._numbers.update(move.opened)
                self._clues.update(move.clues)

    def forced(self) -> Collection[int]:
        """Some cells that are forced and not yet proved, if there are any."""
        settled = self._evidence.frontier.settled
        knowledge = self._knowledge or Deducer(self._start, AUTO, self._deadline)
        knowledge.see(self._numbers, self._clues)
        knowledge.take(settled)
        self._knowledge, self._numbers, self._clues = knowledge, {}, {}
        return knowledge.proved.keys() - settled.keys() or knowledge.learn()
