"""One component's layouts as paths through a layered graph, so that none is ever listed.

Boxes are filled in an order that keeps few constraints open. Two partial layouts that leave the
open constraints with the same needs go on alike, so they share a state.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from mswp.errors import Undecided
from mswp.inference import automata
from mswp.inference.problem import Box, Constraints, boxes_of, component_indices, only_counts
from mswp.limits import Deadline

Edge: TypeAlias = tuple[int, int, int]
"""A state, a number of mines in the box, and the state that follows. Sweeps go from 0 to 0."""


class Layer(NamedTuple):
    cells: tuple[int, ...]
    edges: list[Edge]


class Budget:
    """A bound on work, and so on memory, that comes out the same on every machine."""

    def __init__(self, work: int, deadline: Deadline) -> None:
        self._left = work
        self.deadline = deadline

    def spend(self, work: int) -> None:
        self.deadline.check()
        self._left -= work
        if self._left < 0:
            raise Undecided("the position is too wide to count")


EDGE_COST = 8
_LARGE = 40  # constraints, beyond which a better order repays the search for it
_PATIENCES = (0.001, 0.3, 0.1, -0.001, 0.03, 1.0, 0.001, 0.1)


def layered_graph(component: Constraints, budget: Budget) -> list[Layer]:
    """The steps of a component, with only the edges that lie on a whole layout."""
    steps = (_of_counts if only_counts(component) else _of_conditions)(component, budget)
    states = {0}
    for step in reversed(steps):
        step.edges[:] = [edge for edge in step.edges if edge[2] in states]
        states = {before for before, _, _ in step.edges}
    return steps


def cell_order(component: Constraints) -> list[int]:
    """A law covers the board evenly, and then node order is often narrower than any found."""
    parts = automata.local_parts(component)
    found = [cell for box in box_order(parts) for cell in box.cells]
    return min(sorted(found), found, key=partial(automata.width, parts))


def _of_conditions(component: Constraints, budget: Budget) -> list[Layer]:
    budget.spend(EDGE_COST * sum(len(part.cells) for part in component))
    cells = cell_order(component)
    layers = automata.edges_by_cell(component, cells, budget.spend, EDGE_COST)
    return [Layer((cell,), edges) for cell, edges in zip(cells, layers, strict=True)]


def _of_counts(component: Constraints, budget: Budget) -> list[Layer]:
    room = [len(constraint.cells) for constraint in component]
    # A state packs each open constraint's need into a slot of one integer.
    width = max(constraint.mines for constraint in component).bit_length() + 1
    mask = (1 << width) - 1
    slots: dict[int, int] = {}
    spare: list[int] = []
    states, steps = {0}, []
    large = len(component) > _LARGE
    for box in narrow_order(component, budget.deadline) if large else box_order(component):
        opening = 0
        for key in box.constraints:
            if key not in slots:
                slots[key] = spare.pop() if spare else len(slots) * width
                opening += component[key].mines << slots[key]
            room[key] -= len(box.cells)
        checks = [(slots[key], room[key]) for key in box.constraints]
        unit = sum(1 << shift for shift, _ in checks)
        budget.spend(EDGE_COST * len(states) * (1 + min(len(box.cells), mask)))
        edges = []
        for state in states:
            needs, fewest, most = state + opening, 0, len(box.cells)
            for shift, left in checks:
                need = needs >> shift & mask
                if need < most:
                    most = need
                if need - left > fewest:
                    fewest = need - left
            edges += [(state, mines, needs - mines * unit) for mines in range(fewest, most + 1)]
        spare += [slots.pop(key) for key in box.constraints if not room[key]]
        states = {after for _, _, after in edges}
        steps.append(Layer(box.cells, edges))
    return steps


def box_order(constraints: Constraints) -> list[Box]:
    """Boxes in the order of a sweep: next comes the one that opens least and closes most."""
    boxes = boxes_of(constraints)
    members = defaultdict(list)
    for i, box in enumerate(boxes):
        for key in box.constraints:
            members[key].append(i)
    left = {key: len(held) for key, held in members.items()}
    opened: dict[int, int] = {}

    def rank(i: int) -> tuple[int, int, int]:
        keys = boxes[i].constraints
        growth = sum((key not in opened) - (left[key] == 1) for key in keys)
        return growth, min(opened.get(key, len(left)) for key in keys), i

    done: dict[int, Box] = {}
    for start in sorted(range(len(boxes)), key=lambda i: min(boxes[i].cells)):
        waiting = [] if start in done else [rank(start)]
        while waiting:  # ranks only fall, so a box's best entry comes out first
            if (i := heappop(waiting)[2]) not in done:
                done[i] = boxes[i]
                for key in boxes[i].constraints:
                    left[key] -= 1
                    if key not in opened or left[key] == 1:
                        opened.setdefault(key, len(opened))
                        for other in members[key]:
                            if other not in done:
                                heappush(waiting, rank(other))
    return list(done.values())


def narrow_order(constraints: Constraints, deadline: Deadline) -> list[Box]:
    """A dearer order, for wide problems: the best of a few that close one constraint at a time."""
    boxes, found = boxes_of(constraints), []
    members = defaultdict(list)
    for box in boxes:
        for c in box.constraints:
            members[c].append(box)
    for group in component_indices(constraints):
        tried, start = [], group[-1]
        for patience in _PATIENCES:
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
    """How many constraints are open after each step of a sweep."""
    last = {c: i for i, box in enumerate(boxes) for c in box.constraints}
    front = set[int]()
    for i, box in enumerate(boxes):
        front.update(box.constraints)
        front.difference_update(c for c in box.constraints if last[c] == i)
        yield len(front)


def mine_counts(steps: list[Layer]) -> int:
    """The numbers of mines that a component can hold, as the set bits of an integer."""
    reach = {0: 1}
    for step in steps:
        following: dict[int, int] = defaultdict(int)
        for before, mines, after in step.edges:
            following[after] |= reach[before] << mines
        reach = following
    return reach.get(0, 0)
