"""Whether a move was proved, a forced guess, a needless guess or certain to lose.

The referee, the review and the verdict after a loss all judge moves here. The better move that they
name is the hint of the classification's analysis.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mswp.cells import Cell
from mswp.errors import Undecided
from mswp.inference.counting import DENSITY
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.moves import Move
from mswp.position import Position, copy_unchecked
from mswp.solver.analysis import Analysis
from mswp.solver.assumptions import with_assumptions


class ForcedCell(NamedTuple):
    cell: Cell
    mine: bool


class Risk(NamedTuple):
    """The `chance` that a move loses, or None if it is unknown."""

    chance: float | None
    exact: bool = True
    certain: bool = False  # proved, and not read from a rounded chance
    stopped: str | None = None  # the budget that ran out


@dataclass(frozen=True)
class Classification:
    """The verdict on a move that was not proved, and the `analysis` of the position before it.

    `avoidable` says whether a safe move existed, and is None if a budget ran out first.
    """

    verdict: Literal["guess", "needless", "blunder"]
    unproved: tuple[Cell, ...]
    risk: Risk
    avoidable: bool | None
    analysis: Analysis


class MoveClassifier:
    """Follows one game, and knows only what its player could see.

    Its questions raise `Undecided` if a budget runs out.
    """

    def __init__(self, start: Position, deadline: Deadline, density: float | None = None) -> None:
        self._deducer = Deducer(ConstraintModel(start), AUTO, deadline)
        self._density = density or DENSITY
        self._deadline = deadline
        self._checks_marks = start.variant.checks_marks

    def see(self, move: Move) -> None:
        """Take in what a move showed. It must not be a move that lost the game."""
        if move.action == "mark" and self._checks_marks:
            self._deducer.take({self._deducer.cells.index[move.cell]: True})
        self._deducer.see(move.opened, move.clues)

    def is_mine(self, cell: Cell) -> bool | None:
        """Whether a cell is forced to be a mine or to be safe, or None if it is not forced."""
        return self._deducer.is_mine(self._deducer.cells.index[cell])

    def forced_move(self, marks: Collection[Cell], *, count_mines: bool) -> ForcedCell | None:
        """A hidden cell that is forced safe, or with `count_mines` a forced mine without a mark."""
        deducer, nodes = self._deducer, self._deducer.cells.nodes
        while True:
            for i in sorted(deducer.proved.keys() - deducer.revealed):
                if i >= len(nodes):  # it is out of sight, beyond a cut side
                    break
                mine = deducer.proved[i]
                if not mine or (count_mines and nodes[i] not in marks):
                    return ForcedCell(nodes[i], mine)
            if not deducer.learn():
                return None

    def analysis_of_guess(self, position: Position) -> Analysis:
        """The analysis of the current position, once `forced_move` has found nothing in it."""
        return Analysis(position, self._deadline, in_play=True, forced=self._deducer.proved)

    def unproved(self, cells: Sequence[Cell], *, mine: bool) -> tuple[Cell, ...]:
        """Those of the cells that are not proved to be safe, or with `mine` to be mines."""
        return tuple(cell for cell in cells if self.is_mine(cell) is not mine)

    def classify(self, position: Position, cells: Sequence[Cell], *, mine: bool) -> Classification:
        """Judge a move that reveals these cells, or with `mine` marks them. Some are `unproved`."""
        unproved = self.unproved(cells, mine=mine)
        if position.total is not None and len(position.marks) > position.total:
            position = copy_unchecked(position, marks=position.known)  # other games allow that
        analysis = Analysis(position, self._deadline, density=self._density)
        risk = self._risk(analysis, unproved, mine)
        if risk.certain:
            avoidable = None
            with suppress(Undecided):
                avoidable = self._has_safe_move(position)
            return Classification("blunder", unproved, risk, avoidable, analysis)
        if self._has_safe_move(position):
            return Classification("needless", unproved, risk, True, analysis)
        return Classification("guess", unproved, risk, False, analysis)

    def _has_safe_move(self, position: Position) -> bool:
        """A mark counts as a move only where it is checked, since only then can it show a clue."""
        return self.forced_move(position.known, count_mines=self._checks_marks) is not None

    def _risk(self, analysis: Analysis, cells: Sequence[Cell], mine: bool) -> Risk:
        """A chord loses if any of its cells does, so each is taken given the ones before it."""
        survival, exact = 1.0, True
        for i, cell in enumerate(cells):
            if i:
                given = with_assumptions(analysis.position, {cells[i - 1]: "safe"})
                analysis = Analysis(given, self._deadline, density=self._density)
            refuted = analysis.safe if mine else analysis.mines
            if not refuted.isdisjoint(cells[i:]):
                return Risk(1.0, certain=True)
            chance = analysis.probabilities.get(cell)
            if chance is None or cell in analysis.unsettled:
                return Risk(None, exact=False, stopped=analysis.stopped)
            survival *= chance if mine else 1 - chance
            exact = exact and cell not in analysis.errors
        return Risk(1 - survival, exact)
