"""The chances in a position that could not be counted in one go."""

from collections.abc import Callable
from typing import NamedTuple

from mswp.deduce import counting
from mswp.deduce.constraints import Problem
from mswp.errors import OutOfTime, Undecided
from mswp.limits import Deadline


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
    try:
        shares = counting.shares(problem, deadline, density)
    except OutOfTime:
        raise
    except Undecided:
        from mswp.deduce.estimate import estimate

        found = estimate(problem, density, deadline)
        return Chances(
            {i: e.chance for i, e in found.items()}, {i: e.error for i, e in found.items()}
        )
    return Chances({i: part / whole for cells, part, whole in shares for i in cells}, {})
