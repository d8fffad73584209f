"""The steps and the reason behind each move of a game that was played."""

from collections.abc import Iterable, Iterator
from functools import partial

from mswp.errors import Undecided, note
from mswp.explain.reasons import ReasonFinder
from mswp.explain.steps import Proof, StepFinder
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.moves import Move, Reason, Step, explained
from mswp.position import Position


class GameExplainer:
    """Steps are found as the moves come. A reason takes longer, so it waits until it is read."""

    def __init__(self, start: Position, deadline: Deadline) -> None:
        self._model = ConstraintModel(start)
        self._deadline = deadline
        self._finder = StepFinder(self._model, deadline)
        self._explained: set[Proof] = set()
        self._moves: list[Move] = []
        self._reasons: ReasonFinder | None = None
        self._shown = 0
        self._noted = False

    def on(self, moves: Iterable[Move]) -> Iterator[Move]:
        evidence = self._finder.evidence
        for move in moves:
            self._moves.append(move)
            if move.guess or move.action == "unmark" or move.steps:
                yield move
            else:
                steps = self._steps(evidence.cells.index[move.cell], move.action == "mark")
                yield explained(move, steps, partial(self._reason, len(self._moves) - 1))
            evidence.see(move.opened, move.clues)

    def _steps(self, cell: int, mine: bool) -> tuple[Step, ...]:
        finder = self._finder
        try:
            while cell not in finder.evidence.propagator.settled:
                finder.next(lambda: [cell])
        except Undecided:  # the move is proved all the same
            finder.evidence.settle(cell, mine)
            self._note()
        if (proof := finder.proofs.get(cell)) is None:
            return ()
        chain = (
            [proof]
            if proof in self._explained
            else finder.premises(proof, self._explained.__contains__)
        )
        self._explained.update(chain)
        return finder.steps(chain)

    def _reason(self, number: int) -> Reason | None:
        try:
            self._deadline.check()
            if self._reasons is None or self._shown > number:
                self._reasons, self._shown = ReasonFinder(self._model, self._deadline), 0
            for move in self._moves[self._shown : number]:
                self._reasons.show(move)
            self._shown, move = number, self._moves[number]
            return self._reasons.of(move.cell, mine=move.action == "mark")
        except Undecided:
            self._note()
            return None

    def _note(self) -> None:
        if not self._noted:
            note("a budget ran out, so some moves come without their reasons")
        self._noted = True
