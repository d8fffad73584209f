"""Whether some constraints can all hold: the one test under every minimal set."""

from collections.abc import Sequence
from functools import cache

from mswp.budgets import budgets
from mswp.errors import OutOfTime, Undecided
from mswp.inference import cpsat
from mswp.inference.constraints import set_bits
from mswp.inference.counting import mine_counts, sumset
from mswp.inference.problem import Constraints, Problem, components, only_counts
from mswp.inference.propagation import Propagator
from mswp.limits import Deadline


class Satisfiability:
    """Propagation, then counting where that is quick, and otherwise CP-SAT.

    A set of mine counts is held as the set bits of an integer. Those of each component are cached,
    since a search for a minimal set asks about the same components again and again.
    """

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._component_counts = cache(self._count)

    def holds(
        self, constraints: Constraints, cells: Sequence[int] = (), totals: int | None = None
    ) -> bool:
        """Whether a layout fits, with one of the `totals` in `cells` if those are given."""
        self._deadline.check()
        if (propagated := _propagated(constraints, cells)) is None:
            return False
        problem, placed = propagated
        left = None if totals is None else totals >> placed
        if only_counts(problem.constraints):
            try:
                counts = self._counts(problem)
                return bool(counts if left is None else counts & left)
            except OutOfTime:
                raise
            except Undecided:
                pass
        return cpsat.fits(problem, None if left is None else list(set_bits(left)), self._deadline)

    def mine_counts(self, constraints: Constraints, cells: Sequence[int]) -> int:
        """The numbers of mines that the cells can hold. Raises `Undecided` if it is too wide."""
        if (propagated := _propagated(constraints, cells)) is None:
            return 0
        problem, placed = propagated
        return self._counts(problem) << placed

    def _counts(self, problem: Problem) -> int:
        counts = (2 << len(problem.free)) - 1
        for component in components(problem.constraints):
            counts = sumset(counts, self._component_counts(component))
        return counts

    def _count(self, component: Constraints) -> int:
        return mine_counts(component, self._deadline, budgets().conflict_count)


def _propagated(constraints: Constraints, cells: Sequence[int]) -> tuple[Problem, int] | None:
    """What propagation leaves open and how many mines it places, or None if it finds a conflict."""
    propagator = Propagator(dict(enumerate(constraints)))
    if not propagator.propagate():
        return None
    return propagator.problem(cells, None), propagator.mines_settled()
