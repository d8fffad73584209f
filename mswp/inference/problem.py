"""The form in which engines get a position: constraints about indexed cells."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from mswp.inference.constraints import FIRST_SECRET, Constraint, ExactCount

Constraints: TypeAlias = tuple[Constraint, ...]


class Problem(NamedTuple):
    """Constraints, the `free` cells that none of them touches, and the mines in both, if known."""

    constraints: Constraints
    free: tuple[int, ...] = ()
    total: int | None = None


class Box(NamedTuple):
    """Cells that lie in the same constraints, and so are interchangeable."""

    cells: tuple[int, ...]
    constraints: tuple[int, ...]


def constraints_by_cell(constraints: Iterable[Constraint]) -> dict[int, list[int]]:
    """For each cell, the indices of the constraints that hold it."""
    holders = defaultdict(list)
    for key, constraint in enumerate(constraints):
        for cell in constraint.cells:
            holders[cell].append(key)
    return holders


def only_counts(constraints: Iterable[Constraint]) -> bool:
    return all(type(one) is ExactCount for one in constraints)


def exact_counts(constraints: Iterable[Constraint]) -> list[ExactCount]:
    return [one for one in constraints if isinstance(one, ExactCount)]


def boxes_of(constraints: Constraints) -> list[Box]:
    """A condition may tell its cells apart, so each of them is a box of its own, as is a secret."""
    apart = cells_in(one for one in constraints if type(one) is not ExactCount)
    alike = defaultdict(list)
    for cell, holders in constraints_by_cell(constraints).items():
        alike[tuple(holders), cell if cell in apart or cell >= FIRST_SECRET else -1].append(cell)
    return [Box(tuple(cells), holders) for (holders, _), cells in alike.items()]


def component_indices(constraints: Sequence[Constraint]) -> list[list[int]]:
    """The indices of the constraints, in groups that shared cells hold together."""
    holders, seen, groups = constraints_by_cell(constraints), set(), []
    for start in range(len(constraints)):
        if start not in seen:
            seen.add(start)
            groups.append(group := [start])
            for key in group:
                for cell in constraints[key].cells:
                    fresh = [other for other in holders.pop(cell, ()) if other not in seen]
                    seen.update(fresh)
                    group += fresh
    return groups


def components(constraints: Constraints) -> list[Constraints]:
    return [tuple(constraints[key] for key in group) for group in component_indices(constraints)]


def cells_in(constraints: Iterable[Constraint]) -> set[int]:
    return {cell for constraint in constraints for cell in constraint.cells}


def total_may_matter(problem: Problem) -> bool:
    """False if every way to fill the frontier leaves the free cells a mine and a safe cell."""
    if problem.total is None:
        return False
    most = min(len(cells_in(problem.constraints)), sum(c.bounds[1] for c in problem.constraints))
    return not most < problem.total < len(problem.free)
