"""Orders in which to fill a component's boxes, so that few constraints are open at a time.

A constraint is open from its first box to its last, and a layered graph has to remember it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from math import log2

from mswp.inference.constraints import FIRST_SECRET, Connectivity, ExactCount, set_bits
from mswp.inference.problem import (
    Box,
    Constraints,
    boxes_of,
    cells_in,
    component_indices,
    constraints_by_cell,
    only_counts,
)
from mswp.limits import Deadline

_LARGE = 40  # constraints, beyond which a better order repays the search for it
_PATIENCES = (0.001, 0.3, 0.1, -0.001, 0.03, 1.0, 0.001, 0.1)


def is_classic(constraints: Constraints) -> bool:
    """Whether these are exact counts of cells, with no secret among them."""
    return only_counts(constraints) and max(cells_in(constraints), default=0) < FIRST_SECRET


def ordered_boxes(constraints: Constraints, deadline: Deadline) -> list[Box]:
    """The boxes in a good order. Unless the constraints are classic, each is one variable."""
    if is_classic(constraints):
        return narrow_order(constraints, deadline, len(constraints) > _LARGE)
    return single_boxes(constraints, variable_order(constraints, deadline))


def single_boxes(constraints: Constraints, variables: Sequence[int]) -> list[Box]:
    """A box for each of these variables."""
    holders = constraints_by_cell(constraints)
    return [Box((variable,), tuple(holders[variable])) for variable in variables]


def variable_order(constraints: Constraints, deadline: Deadline) -> list[int]:
    """A law covers the board evenly, and then node order is often narrower than a greedy one."""
    scopes = tuple(_scopes(constraints))
    greedy = [cell for box in narrow_order(scopes, deadline, thorough=False) for cell in box.cells]
    # In node order, a secret comes just before the first cell that shares a scope with it.
    places = {variable: variable for variable in greedy}
    for scope in scopes:
        for variable in scope.cells:
            if variable >= FIRST_SECRET:
                places[variable] = min(places[variable], *scope.cells)
    by_node = sorted(greedy, key=lambda variable: (places[variable], -variable))
    return min(by_node, greedy, key=partial(_estimated_states, scopes, deadline))


def _scopes(constraints: Constraints) -> Iterator[ExactCount]:
    """The variables that are remembered together. For connectedness, each pair of neighbours."""
    for constraint in constraints:
        if not isinstance(constraint, Connectivity):
            yield ExactCount(constraint.cells, 0)
            continue
        for cell in constraint.cells:
            near = set_bits(constraint.graph.neighbours[cell] & constraint.open)
            yield ExactCount((cell,), 0)
            yield from (ExactCount((cell, other), 0) for other in near if other > cell)


def _estimated_states(scopes: Constraints, deadline: Deadline, cells: Sequence[int]) -> float:
    """Roughly how many states the layered graph has in this order."""
    rank = {cell: i for i, cell in enumerate(cells)}
    by_scopes, by_cells, needed_until = [0.0] * len(cells), [0] * len(cells), dict(rank)
    for scope in scopes:
        deadline.check()
        ranks = sorted(map(rank.__getitem__, scope.cells))
        for done, (start, end) in enumerate(pairwise(ranks), 1):
            for i in range(start, end):
                by_scopes[i] += log2(1 + min(done, len(ranks) - done))
        for cell in scope.cells:
            needed_until[cell] = max(needed_until[cell], ranks[-1])
    for cell, end in needed_until.items():
        for i in range(rank[cell], end):
            by_cells[i] += 1
    return sum(2.0 ** min(a, b, 500) for a, b in zip(by_scopes, by_cells, strict=True))


def narrow_order(constraints: Constraints, deadline: Deadline, thorough: bool = True) -> list[Box]:
    """The best of a few greedy orders, each of which starts where the last one ended."""
    boxes, found = boxes_of(constraints), []
    members = defaultdict(list)
    for box in boxes:
        for c in box.constraints:
            members[c].append(box)
    for group in component_indices(constraints):
        tried, start = [], group[-1]
        if not members[start]:
            continue
        for patience in _PATIENCES if thorough else _PATIENCES[:2]:
            tried.append(_closing_in_turn(members, start, patience, deadline))
            start = tried[-1][-1].constraints[0]
        found += min(
            tried, key=lambda boxes: sum(2**front for front in open_constraint_counts(boxes))
        )
    return found


def _closing_in_turn(
    members: dict[int, list[Box]], start: int, patience: float, deadline: Deadline
) -> list[Box]:
    """Next closes the constraint that opens fewest others. `patience` favours the oldest."""
    done: dict[Box, None] = {}
    opened: dict[int, int] = {}
    unopened: dict[int, set[int]] = {}
    waiting = [(0.0, start)]
    while waiting:
        deadline.check()
        for box in members[heappop(waiting)[1]]:
            if box in done:
                continue
            done[box] = None
            for c in box.constraints:
                if c not in opened:
                    opened[c] = len(opened)
                    near = {other for held in members[c] for other in held.constraints}
                    unopened[c] = near.difference(opened)
                    for other in near - unopened[c]:
                        unopened[other].discard(c)
                        heappush(waiting, (len(unopened[other]) + patience * opened[other], other))
    return list(done)


def open_constraint_counts(boxes: Sequence[Box]) -> Iterator[int]:
    """How many constraints are open after each box."""
    last = {c: i for i, box in enumerate(boxes) for c in box.constraints}
    front = set[int]()
    for i, box in enumerate(boxes):
        front.update(box.constraints)
        front.difference_update(c for c in box.constraints if last[c] == i)
        yield len(front)
