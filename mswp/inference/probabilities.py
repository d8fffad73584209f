"""The chances of a problem: each component is counted if it can be, and estimated if not."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mswp.budgets import budgets
from mswp.errors import Undecided
from mswp.inference import counting
from mswp.inference.problem import Problem
from mswp.limits import Deadline

SETTLED = 0.1
"""An estimate with a larger standard error has not settled, and is not to be quoted."""


class Chances(NamedTuple):
    of: dict[int, float]
    errors: dict[int, float]
    """The standard error of each chance that is an estimate."""


def chances(
    problem: Problem, density: float, deadline: Deadline, layout: Callable[[], set[int]]
) -> Chances:
    """Each cell's chance of a mine, in a consistent problem whose forced cells are all settled.

    `layout` gives the mines of one layout that fits.
    """
    with suppress(Undecided):
        # Beyond this much work, it is better to give each component a budget of its own.
        if count := counting.kernel_count(problem, deadline, density, budgets().joint_count):
            return Chances(count.chances, {})
    deadline.check()
    # NumPy is slow to load, and most positions never need it.
    from mswp.inference.estimation.component_chances import ComponentChances

    parts = ComponentChances(problem, deadline, layout)
    if problem.total is None:
        parts.weigh_apart(density)
    else:
        parts.weigh_together(problem.total)
    return Chances(parts.chances, parts.errors)
