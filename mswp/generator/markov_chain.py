"""Shuffling a lawful layout, by drawing a few cells afresh at a time while the others stay."""

from collections.abc import Sequence
from random import Random

from mswp.errors import Undecided
from mswp.inference.constraints import TRUE
from mswp.inference.enumeration import LayoutEnumerator
from mswp.inference.layered_graph import Budget
from mswp.inference.problem import Problem, cells_in, constraints_by_cell
from mswp.inference.propagation import reduced
from mswp.limits import Deadline

_PATCH = 12  # cells; a window has two patches, so that mines can travel far
_ROUNDS = 12  # how often each cell is drawn afresh, on average
_WORK = 100_000
_PATIENCE = 10  # rounds in which the number of mines comes no nearer


class LayoutChain:
    """Each draw is uniform given the rest, so the layouts come ever nearer to uniform."""

    def __init__(
        self, problem: Problem, neighbours: Sequence[Sequence[int]], rng: Random, deadline: Deadline
    ) -> None:
        self._problem = problem
        self._holders = constraints_by_cell(problem.constraints)
        self._open = {*self._holders, *problem.free}
        self._cells = sorted(self._open)
        self._round = len(self._cells) // (2 * _PATCH) + 1
        self._neighbours = neighbours
        self._rng = rng
        self._deadline = deadline

    def mixed(self, mines: set[int]) -> set[int]:
        for _ in range(_ROUNDS * self._round):
            mines = self._redrawn(mines, 0)
        return mines

    def resized(self, mines: set[int]) -> set[int] | None:
        """A layout with the problem's total, from one with any, or None if progress stalls."""
        stalled, total = 0, self._problem.total or 0
        while (gap := total - len(mines)) and stalled < _PATIENCE * self._round:
            change = self._rng.randint(1, min(abs(gap), _PATCH // 2)) * (1 if gap > 0 else -1)
            mines = self._redrawn(mines, change)
            if total - len(mines) == gap:
                mines, stalled = self._redrawn(mines, 0), stalled + 1
            else:
                stalled = 0
        return None if gap else mines

    def _redrawn(self, mines: set[int], change: int) -> set[int]:
        """The layout with one window drawn afresh with so many more mines, if it can be."""
        window = self._patch() | self._patch()
        touched = sorted({key for cell in window for key in self._holders.get(cell, ())})
        statements = [self._problem.constraints[key] for key in touched]
        outside = {cell: cell in mines for cell in cells_in(statements) - window}
        left = tuple(one for whole in statements if (one := reduced(whole, outside)) != TRUE)
        if (total := len(mines & window) + change) < 0:
            return mines
        try:
            part = Problem(left, tuple(sorted(window - cells_in(left))), total)
            listing = LayoutEnumerator(part, Budget(_WORK, self._deadline))
        except Undecided:
            self._deadline.check()
            return mines
        return (mines - window).union(listing.sample(self._rng)) if listing.size else mines

    def _patch(self) -> set[int]:
        patch = [self._rng.choice(self._cells)]
        for cell in patch:
            near = [i for i in self._neighbours[cell] if i in self._open and i not in patch]
            patch += self._rng.sample(near, min(len(near), _PATCH - len(patch)))
        return set(patch)
