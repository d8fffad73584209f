"""A component under conditions, counted in floating point, which is far quicker than integers."""

from collections.abc import Sequence
from itertools import count
from math import comb

import numpy as np
from scipy import sparse  # type: ignore[import-untyped, unused-ignore]

from mswp.errors import Undecided
from mswp.inference.counting import ComponentCount
from mswp.inference.estimation.gaussian_proposal import Floats
from mswp.inference.layered_graph import Budget, Layer, layered_graph
from mswp.inference.problem import Constraints, cells_in
from mswp.limits import Deadline

WORK = 10_000_000
_MOST_CELLS = 1000  # 2 ** this is still a float
_NUMBERS_PER_WORK = 8


def count_in_floats(component: Constraints, deadline: Deadline) -> ComponentCount:
    """Raises `Undecided` if it is too wide."""
    if len(cells_in(component)) > _MOST_CELLS:
        raise Undecided("the position is too wide to count")
    budget = Budget(WORK, deadline)
    steps = layered_graph(component, budget)
    moves = _matrices(steps, deadline)
    # Each layer has the ways to reach a state, by its number of mines beyond the fewest.
    layers, skipped = [np.ones((1, 1))], []
    for step, by_mines in zip(steps, moves, strict=True):
        width, states = layers[-1].shape[1], by_mines[0].shape[0]
        budget.spend(states * width // _NUMBERS_PER_WORK)
        layer = np.zeros((states, width + len(step.cells)))
        for mines, move in enumerate(by_mines):
            layer[:, mines : mines + width] += move @ layers[-1]
        first, last = np.flatnonzero(layer.any(0))[[0, -1]].tolist()
        layers.append(layer[:, first : last + 1])
        skipped.append((first, layer.shape[1] - last - 1))
    ways = layers.pop()[0]

    def chances(held: Sequence[float]) -> dict[int, float]:
        found: dict[int, float] = {}
        onward: Floats = (held / np.where(ways > 0, ways, np.inf))[None]
        for step, by_mines, layer, ends in [*zip(steps, moves, layers, skipped, strict=True)][::-1]:
            deadline.check()
            onward, width = np.pad(onward, ((0, 0), ends)), layer.shape[1]
            each = [move.T @ onward[:, n : n + width] for n, move in enumerate(by_mines)]
            shares = [float((layer * rest).sum()) for rest in each]
            mean = sum(mines * share for mines, share in enumerate(shares)) / sum(shares)
            found.update(dict.fromkeys(step.cells, mean / len(step.cells)))
            onward = np.sum(each, 0)
        return found

    logs = np.log(ways, out=np.full(len(ways), -np.inf), where=ways > 0)
    return ComponentCount(sum(first for first, _ in skipped), logs.tolist(), chances)


def _matrices(steps: list[Layer], deadline: Deadline) -> list[list[sparse.csr_array]]:
    """For each step and each number of mines in it, the ways from each state to each next one."""
    before, found = {0: 0}, []
    for cells, edges in steps:
        deadline.check()
        after = dict(zip({edge[2] for edge in edges}, count()))
        rows, columns, mines = np.array([(after[b], before[a], n) for a, n, b in edges]).T
        choices = [(mines == n) * float(comb(len(cells), n)) for n in range(len(cells) + 1)]
        shape = len(after), len(before)
        found.append([sparse.csr_array((ways, (rows, columns)), shape) for ways in choices])
        before = after
    return found
