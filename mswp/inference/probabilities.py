"""The chances in a position that could not be counted in one go.

Each component that can be counted is counted. Only the others are estimated.
"""

from collections.abc import Callable
from typing import NamedTuple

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
    # NumPy is slow to load, and most positions never need it.
    from mswp.inference.estimation.component_chances import ComponentChances

    parts = ComponentChances(problem, deadline, layout)
    if problem.total is None:
        parts.weigh_apart(density)
    else:
        parts.weigh_together(problem.total)
    return Chances(parts.chances, parts.errors)
