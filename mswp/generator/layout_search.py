"""Looking for other layouts than a known one, while constraints are switched on and off."""

from collections.abc import Collection, Mapping, Sequence, Set
from math import inf

from mswp import kernel
from mswp.budgets import budgets
from mswp.inference import cpsat
from mswp.inference.automata import for_kernel, region_sizes
from mswp.inference.constraints import (
    Connectivity,
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
    subset_sums,
    weighted_sum,
)
from mswp.inference.layered_graph import Budget
from mswp.inference.propagation import Propagator
from mswp.inference.regions import RegionConstraint
from mswp.limits import Deadline


class LayoutSearch:
    """Constraints by their source, and a layout that fits them all, as its variables that are 1.

    The kernel compiles each source once and keeps what it learns. Without it, each question is a
    new CP-SAT problem. The two may find different layouts, but agree on whether there is one.
    """

    def __init__(
        self, sources: Mapping[int, Sequence[Constraint]], layout: Set[int], deadline: Deadline
    ) -> None:
        self._sources = sources
        self._layout = layout
        self._deadline = deadline
        work = budgets().puzzle_search if deadline.left == inf else 2**62
        self._in_kernel = kernel.layout_search(list(layout), work, deadline)
        self._compiled: set[int] = set()
        self._lazy: list[tuple[int, Constraint]] = []

    def find(self, sources: Set[int], changes: Sequence[Collection[int]]) -> set[int] | None:
        """Find a layout that fits these sources, and changes some variable of each of `changes`.

        Returns the variables that change, or None if there is no such layout. Raises `Undecided`
        if the budget runs out.
        """
        if self._in_kernel is None:
            constraints = [one for source in sorted(sources) for one in self._sources[source]]
            return changes_by_cpsat(constraints, self._layout, changes, self._deadline)
        for source in sorted(sources - self._compiled):
            self._compile(self._in_kernel, source)
        while (changed := self._in_kernel.find(sources, changes)) is not None:
            other = self._layout ^ changed
            broken = [
                (source, [(cell, cell not in other) for cell in cells])
                for source, constraint in self._lazy
                if source in sources
                for cells in constraint.violations(other)
            ]
            if not broken:
                break
            for source, clause in broken:
                self._in_kernel.add_clause(source, clause)
        return changed

    def _compile(self, native: kernel.LayoutSearch, source: int) -> None:
        """A constraint that the kernel does not know is checked here, on each layout it finds."""
        known, regions = list[Constraint](), list[kernel.Regions]()
        for one in self._sources[source]:
            if isinstance(one, ExactCount | WeightedSum | DiagramConstraint | Connectivity):
                known.append(one)
            elif isinstance(one, RegionConstraint) and (sizes := region_sizes(one)):
                regions.append(sizes)
            else:
                self._lazy.append((source, one))
        budget = Budget(budgets().count, self._deadline)
        native.add(source, for_kernel(tuple(known), budget), regions)
        self._compiled.add(source)


def changes_by_cpsat(
    constraints: Sequence[Constraint],
    layout: Set[int],
    changes: Sequence[Collection[int]],
    deadline: Deadline,
) -> set[int] | None:
    """As `LayoutSearch.find`, for constraints that are asked about only once."""
    demands = [_some_change(list(variables), layout) for variables in changes]
    propagator = Propagator(dict(enumerate([*constraints, *demands])))
    if not propagator.propagate():
        return None
    problem = propagator.problem((), None)
    if (ones := cpsat.layout(problem, deadline)) is None:
        return None
    found = {v: v in ones for one in problem.constraints for v in one.cells} | propagator.settled
    return {variable for variable, value in found.items() if value != (variable in layout)}


def _some_change(variables: list[int], layout: Set[int]) -> Constraint:
    weights = tuple(-1 if variable in layout else 1 for variable in variables)
    return weighted_sum(variables, weights, subset_sums(weights) - {-weights.count(-1)})
