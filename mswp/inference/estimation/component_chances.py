"""A position as counted components, wide components and free cells, and the chances in each."""

import math
from collections.abc import Callable

import numpy as np

from mswp.errors import OutOfTime, Undecided
from mswp.inference import counting
from mswp.inference.estimation.convolution import (
    Convolution,
    ExpectedMines,
    LogCounts,
    free_cell_counts,
)
from mswp.inference.estimation.estimator import Estimate, estimator_for, evenly, standard_errors
from mswp.inference.estimation.gaussian_proposal import Floats, solve_for_bias
from mswp.inference.problem import Constraints, Problem, components
from mswp.limits import Deadline


class ComponentChances:
    """Either way to weigh them fills `chances`, and `errors` for those that are estimates."""

    def __init__(
        self, problem: Problem, deadline: Deadline, layout: Callable[[], set[int]]
    ) -> None:
        self.chances: dict[int, float] = {}
        self.errors: dict[int, float] = {}
        self._free, self._deadline, self._layout = problem.free, deadline, layout
        self._counted: list[counting.ComponentCount] = []
        self._wide: list[Constraints] = []
        for component in components(problem.constraints):
            try:
                self._counted.append(counting.count_component(component, deadline))
            except OutOfTime:
                raise
            except Undecided:
                self._wide.append(component)
        self._tables = [LogCounts(part.fewest, np.array(part.log_ways)) for part in self._counted]

    def weigh_apart(self, density: float) -> None:
        """With no total, no part bears on another."""
        bias = math.log(density / (1 - density))
        self.chances.update(dict.fromkeys(self._free, density))
        for part, table in zip(self._counted, self._tables, strict=True):
            self.chances.update(part.chances(table.chances(bias).tolist()))
        for component in self._wide:
            estimator = estimator_for(component, bias, self._deadline)
            self._keep(estimator.estimate(evenly, self._layout))

    def weigh_together(self, total: int) -> None:
        """The wide components are estimated as one, and the others share what those leave."""
        balance = ExpectedMines(self._tables, len(self._free), total)
        tables = [*self._tables, free_cell_counts(len(self._free))]
        if not self._wide:
            join = Convolution(tables, solve_for_bias(balance.excess), self._deadline)
            left = join.fewest + np.arange(len(join.weights)) == total
            for i, held in enumerate(join.split(left[None] * 1.0)):
                self.chances.update(self._chances_in(i, held[0]))
            return
        wide = tuple(constraint for component in self._wide for constraint in component)
        estimator = estimator_for(wide, balance.excess, self._deadline)
        join = Convolution(tables, estimator.bias, self._deadline)
        found = estimator.estimate(lambda mines: join.weight(total - mines), self._layout)
        self._keep(found)
        self._share_the_rest(join, found, total)

    def _share_the_rest(self, join: Convolution, found: Estimate, total: int) -> None:
        """A counted part whose number of mines can vary is as unsure as that number."""
        taken = total - join.fewest - np.arange(len(join.weights))
        by_run = np.pad(found.counts, ((0, 0), (1, 1))).take(taken + 1, 1, mode="clip")
        # The last row is a wider spread, which stands for counts that no run has shown.
        wider = np.convolve(found.weights @ by_run, np.ones(5))[2:-2] * (join.weights > 0)
        for i, rows in enumerate(join.split(np.vstack([by_run, wider / wider.sum()]))):
            held = found.weights @ rows[:-1]
            self.chances.update(chances := self._chances_in(i, held))
            if len(held) > 1:
                if i == len(self._counted):
                    rows = rows @ np.linspace(0, 1, len(held))[:, None] * 2
                # No cell's chance can move by more than half of what those of the counts move.
                error = standard_errors(rows[:-1], found.weights).sum() / 2
                unseen = found.unseen * abs(rows[-1] - found.weights @ rows[:-1]).sum()
                self.errors.update(dict.fromkeys(chances, min(0.5, float(error + unseen) + 1e-9)))
                for cell, chance in chances.items():
                    if not 0 < chance < 1:
                        edge = self.errors[cell] / 4
                        self.chances[cell] = min(max(chance, edge), 1 - edge)

    def _chances_in(self, part: int, held: Floats) -> dict[int, float]:
        """`held` has the chance of each number of mines. The last part is the free cells."""
        if part < len(self._counted):
            return self._counted[part].chances(held.tolist())
        return dict.fromkeys(self._free, float(held @ np.linspace(0, 1, len(held))))

    def _keep(self, found: Estimate) -> None:
        self.chances.update(found.of)
        self.errors.update(found.errors)
