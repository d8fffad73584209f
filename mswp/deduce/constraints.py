"""The plain form in which engines get a position: these cells hold exactly this many mines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from mswp.position import HIDDEN

Forced: TypeAlias = dict[int, bool]
"""Each forced cell, and whether it is a mine."""


class Constraint(NamedTuple):
    cells: tuple[int, ...]
    mines: int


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


def constraints_of(
    neighbours: Sequence[Sequence[int]], shown: Sequence[int]
) -> dict[int, Constraint]:
    """The constraint of each number that says anything: all but the 0s with nothing hidden."""
    return {
        cell: Constraint(hidden, number)
        for cell, number in enumerate(shown)
        if number != HIDDEN
        and ((hidden := tuple([i for i in neighbours[cell] if shown[i] == HIDDEN])) or number)
    }


def memberships(constraints: Iterable[Constraint]) -> dict[int, list[int]]:
    """For each cell, the places of the constraints that hold it."""
    holders = defaultdict(list)
    for place, constraint in enumerate(constraints):
        for cell in constraint.cells:
            holders[cell].append(place)
    return holders


def boxes_of(constraints: Constraints) -> list[Box]:
    alike = defaultdict(list)
    for cell, places in memberships(constraints).items():
        alike[tuple(places)].append(cell)
    return [Box(tuple(cells), places) for places, cells in alike.items()]


def linked(constraints: Sequence[Constraint]) -> list[list[int]]:
    """The places of the constraints, in groups that shared cells hold together."""
    holders, seen, groups = memberships(constraints), set(), []
    for start in range(len(constraints)):
        if start not in seen:
            seen.add(start)
            groups.append(group := [start])
            for place in group:
                for cell in constraints[place].cells:
                    fresh = [other for other in holders.pop(cell, ()) if other not in seen]
                    seen.update(fresh)
                    group += fresh
    return groups


def components(constraints: Constraints) -> list[Constraints]:
    return [tuple(constraints[place] for place in group) for group in linked(constraints)]


def cells_in(constraints: Iterable[Constraint]) -> set[int]:
    return {cell for constraint in constraints for cell in constraint.cells}


def total_may_matter(problem: Problem) -> bool:
    """False if every way to fill the frontier leaves the free cells a mine and a safe cell."""
    if problem.total is None:
        return False
    most = min(len(cells_in(problem.constraints)), sum(c.mines for c in problem.constraints))
    return not most < problem.total < len(problem.free)
