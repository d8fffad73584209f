"""Estimated chances, for positions that are too wide to count.

Sequential Monte Carlo grows many layouts cell by cell, in the order of a sweep, with beliefs
looking ahead for it. Several runs that share nothing give the standard error.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mswp.deduce.beliefs import Beliefs, Floats, beliefs, tails
from mswp.deduce.constraints import Constraint, Problem, linked, memberships
from mswp.deduce.sweep import order
from mswp.limits import Deadline

_RUNS = 16
_SAMPLES = 512  # in each run
_MEMORY = 2**27  # samples times cells: a very large frontier gets fewer samples


class Estimate(NamedTuple):
    chance: float
    error: float


def estimate(problem: Problem, density: float, deadline: Deadline) -> dict[int, Estimate]:
    """Each cell's chance of a mine, with its standard error. Constraints must all be open."""
    cells = [cell for box in order(problem.constraints) for cell in box.cells]
    rank = {cell: i for i, cell in enumerate(cells)}.__getitem__
    ranked = tuple(Constraint(tuple(sorted(map(rank, c))), n) for c, n in problem.constraints)
    problem = problem._replace(constraints=ranked)
    guide = beliefs(problem, len(cells), density, deadline)
    runs = _runs(problem, guide, density, deadline)
    if len(runs) > 1:
        chances = runs.mean(0)
        # Runs that all agree still allow for a value that is too rare to have shown.
        errors = np.sqrt(runs.var(0, ddof=1) / len(runs) + (0.25 / len(runs)) ** 2)
    else:  # hardly a layout was found, so the beliefs stand, and nothing bounds their error
        chances = np.append(guide.chances, 1 / (1 + math.exp(-guide.bias)))
        errors = np.maximum(chances, 1 - chances)
    *near, far = map(Estimate, np.clip(chances, 1e-6, 1 - 1e-6).tolist(), errors.tolist())
    return dict(zip(cells, near, strict=True)) | dict.fromkeys(problem.free, far)


def _runs(problem: Problem, guide: Beliefs, density: float, deadline: Deadline) -> Floats:
    """For each run that found layouts: the chances of the cells, and last that of a free cell."""
    sampler = _Sampler(problem, guide)
    for places in linked(problem.constraints):
        sampler.fill(places, deadline)
    placed = sampler.layouts.sum(0, dtype=np.int64)
    weights, far = np.ones(placed.shape), np.full(placed.shape, density)
    if problem.total is not None:
        weights = _weights_for_total(placed, len(problem.free), problem.total, guide.bias)
        far = (problem.total - placed) / max(1, len(problem.free))
    return np.array(
        [
            np.average([*sampler.layouts[:, run], far[run]], axis=1, weights=weights[run])
            for run in range(_RUNS)
            if sampler.alive[run] and weights[run].any()
        ]
    )


def _weights_for_total(placed: NDArray[np.int64], free: int, total: int, bias: float) -> Floats:
    """Swap the bias that layouts were drawn with for the ways to place the other mines."""
    logs = np.full(placed.max(initial=0) + 1, -np.inf)
    for k in np.unique(placed).tolist():
        if 0 <= total - k <= free:
            logs[k] = -math.lgamma(total - k + 1) - math.lgamma(free - total + k + 1) - bias * k
    weights: Floats = np.exp(logs - max(logs.max(), -1e300))[placed]
    return weights


class _Sampler:
    def __init__(self, problem: Problem, guide: Beliefs) -> None:
        self._constraints = problem.constraints
        self._holders = memberships(problem.constraints)
        self._guide = guide
        self._rng = np.random.default_rng(0)
        size = len(guide.chances)
        self._shape = _RUNS, max(8, min(_SAMPLES, _MEMORY // _RUNS // max(1, size)))
        self.layouts = np.zeros((size, *self._shape), np.bool_)
        self.alive = np.ones(_RUNS, np.bool_)

    def fill(self, places: list[int], deadline: Deadline) -> None:
        """Draw equally weighted layouts of one component."""
        cells = sorted({cell for place in places for cell in self._constraints[place].cells})
        needs: dict[int, NDArray[np.intp]] = {}
        ahead: dict[int, list[Floats]] = {}
        weights = np.ones(self._shape)
        parents = {}
        for cell in cells:
            deadline.check()
            safe, mine = np.ones(self._shape), np.full(self._shape, math.exp(self._guide.bias))
            for place in self._holders[cell]:
                if place not in needs:
                    mines = self._constraints[place].mines
                    needs[place] = np.full(self._shape, mines)
                    ahead[place] = list(tails(self._guide.cavities[place], mines))
                before, after = ahead[place].pop(0) + 1e-300, ahead[place][0]
                safe *= (after / before)[needs[place]]
                mine *= (np.append(0, after[:-1]) / before)[needs[place]]
            weights *= safe + mine
            self.layouts[cell] = drawn = self._rng.random(self._shape) * (safe + mine) < mine
            for place in self._holders[cell]:
                needs[place] -= drawn
                if len(ahead[place]) == 1:
                    del needs[place], ahead[place]
            self.alive &= weights.any(1)
            weights[~self.alive] = 1
            weights /= weights.mean(1, keepdims=True)
            if cell == cells[-1] or (weights[self.alive] ** 2).sum() > 2 * weights[self.alive].size:
                parents[cell] = chosen = self._resample(weights)
                needs = {place: need.take(chosen) for place, need in needs.items()}
                weights = np.ones(self._shape)
        # Follow each sample back through its parents. The shuffle keeps components independent.
        line = self._rng.permuted(np.arange(weights.size).reshape(self._shape), axis=1)
        for cell in reversed(cells):
            if cell in parents:
                line = parents[cell].take(line)
            self.layouts[cell] = self.layouts[cell].take(line)

    def _resample(self, weights: Floats) -> NDArray[np.int32]:
        """Systematic resampling within each run, whose weights have a mean of 1."""
        points = np.arange(weights.size).reshape(self._shape) + self._rng.uniform(
            1e-6, 1 - 1e-6, (_RUNS, 1)
        )
        return np.searchsorted(weights.cumsum(), points).astype(np.int32)
