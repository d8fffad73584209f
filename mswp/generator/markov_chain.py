"""A Markov chain on lawful layouts: it draws a few cells afresh at a time while the others stay."""

from collections.abc import Sequence
from random import Random

from mswp.budgets import budgets
from mswp.errors import Undecided
from mswp.inference.constraints import FIRST_SECRET, TRUE
from mswp.inference.enumeration import uniform_sampler
from mswp.inference.problem import Problem, cells_in, constraints_by_cell
from mswp.inference.propagation import reduced
from mswp.limits import Deadline

_PATCH = 12  # cells; a window has two patches, so that mines can travel far
_ROUNDS = 12  # how often each cell is drawn afresh, on average
_PATIENCE = 10  # rounds in which the number of mines comes no nearer


class LayoutChain:
    """Each draw is uniform given the rest, so the layouts come ever nearer to uniform.

    A layout is the set of its variables that are 1: its mines, and any secrets.
    """

    def __init__(
        self, problem: Problem, neighbours: Sequence[Sequence[int]], rng: Random, deadline: Deadline
    ) -> None:
        self._problem = problem
        self._holders = constraints_by_cell(problem.constraints)
        self._open = {*self._holders, *problem.free}
        self._cells = sorted(cell for cell in self._open if cell < FIRST_SECRET)
        self._secrets = self._open.difference(self._cells)
        self._round = len(self._cells) // (2 * _PATCH) + 1
        self._neighbours = neighbours
        self._rng = rng
        self._deadline = deadline

    def mix(self, layout: set[int]) -> None:
        for _ in range(_ROUNDS * self._round):
            self._redraw(layout, 0)

    def resize(self, layout: set[int]) -> bool:
        """Bring a layout to the problem's total. False if progress stalls."""
        gap = (self._problem.total or 0) - len(layout - self._secrets)
        stalled = 0
        while gap and stalled < _PATIENCE * self._round:
            change = self._rng.randint(1, min(abs(gap), _PATCH // 2)) * (1 if gap > 0 else -1)
            if self._redraw(layout, change):
                gap, stalled = gap - change, 0
            else:
                self._redraw(layout, 0)
                stalled += 1
        return gap == 0

    def _redraw(self, layout: set[int], change: int) -> bool:
        """Draw one window afresh with `change` more mines. False if that cannot be done."""
        self._deadline.check()
        cells = dict.fromkeys(self._patch() + self._patch())
        window = dict.fromkeys(self._some_secrets(list(cells))) | cells
        touched = sorted({key for cell in window for key in self._holders.get(cell, ())})
        constraints = [self._problem.constraints[key] for key in touched]
        outside = {cell: cell in layout for cell in cells_in(constraints).difference(window)}
        left = tuple(one for whole in constraints if (one := reduced(whole, outside)) != TRUE)
        part = Problem(left, total=len(layout.intersection(cells)) + change)
        try:
            draw = uniform_sampler(part, budgets().chain_window, self._deadline, list(window))
        except Undecided:
            self._deadline.check()
            return False
        if draw is None:
            return False
        layout.difference_update(window)
        layout.update(draw(self._rng))
        return True

    def _patch(self) -> list[int]:
        patch = [self._rng.choice(self._cells)]
        for cell in patch:
            near = [i for i in self._neighbours[cell] if i in self._open and i not in patch]
            patch += self._rng.sample(near, min(len(near), _PATCH - len(patch)))
        return sorted(patch)

    def _some_secrets(self, cells: list[int]) -> list[int]:
        """A few of the secrets that share a constraint with these cells."""
        if not self._secrets:
            return []
        keys = {key for cell in cells for key in self._holders.get(cell, ())}
        near = sorted(self._secrets & cells_in(self._problem.constraints[key] for key in keys))
        return self._rng.sample(near, min(len(near), _PATCH))
