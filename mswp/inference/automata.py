"""The sweep of a component that has conditions: a state is what is left of each open statement."""

from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from math import log2

from mswp.inference.constraints import FALSE, TRUE, Connectivity, Constraint, ExactCount, set_bits
from mswp.inference.problem import Constraints, constraints_by_cell

_SLOT = 22  # bits for what is left of one statement; the budget ends before they do
_NEW_STATE_COST = 30


def edges_by_cell(
    component: Constraints, cells: Sequence[int], spend: Callable[[int], None], edge_cost: int
) -> list[list[tuple[int, int, int]]]:
    """For each cell in turn, the edges from a state by its value to the next. Some lead nowhere."""
    holders = constraints_by_cell(component)
    room = [len(statement.cells) for statement in component]
    remainders = [ConstraintAutomaton(statement) for statement in component]
    slots: dict[int, int] = {}
    spare: list[int] = []
    states, layers = {0}, []
    for cell in cells:
        opening = 0
        for key in holders[cell]:
            if key not in slots:
                slots[key] = spare.pop() if spare else len(slots) * _SLOT
                opening += 1 << slots[key]
            room[key] -= 1
        touched = [(slots[key], remainders[key]) for key in holders[cell]]
        mask = sum(((1 << _SLOT) - 1) << shift for shift, _ in touched)
        spend(2 * edge_cost * len(states))
        changes: dict[int, list[tuple[int, int]]] = {}
        edges = []
        for state in states:
            own = (state + opening) & mask
            if own not in changes:
                spend(_NEW_STATE_COST + 4 * len(touched))
                changes[own] = _changes(own, touched, cell)
            edges += [(state, mine, state & ~mask | after) for mine, after in changes[own]]
        for key in holders[cell]:
            remainders[key].advance()
            if not room[key]:
                spare.append(slots.pop(key))
        states = {after for _, _, after in edges}
        layers.append(edges)
    return layers


class ConstraintAutomaton:
    """Numbers what can be left of one statement before a cell, and after it. 0 is nothing."""

    def __init__(self, statement: Constraint) -> None:
        self._before: list[Constraint] = [TRUE, statement]
        self._after: list[Constraint] = [TRUE]
        self._numbers: dict[Hashable, int] = {TRUE: 0, FALSE: -1}
        self._following: dict[tuple[int, bool], int] = {}

    def __len__(self) -> int:
        return len(self._before)

    def following(self, number: int, cell: int, mine: bool) -> int:
        """The number of what is left after the cell, or -1 if that cannot be met."""
        if (number, mine) not in self._following:
            left = self._before[number]
            if isinstance(left, Connectivity) or cell in left.cells:
                left = left.given(cell, mine)
            same = left.exits if isinstance(left, Connectivity) else left
            if same not in self._numbers:
                self._numbers[same] = len(self._after)
                self._after.append(left)
            self._following[number, mine] = self._numbers[same]
        return self._following[number, mine]

    def advance(self) -> None:
        self._before, self._after = self._after, [TRUE]
        self._numbers, self._following = {TRUE: 0, FALSE: -1}, {}


def _changes(
    own: int, touched: list[tuple[int, ConstraintAutomaton]], cell: int
) -> list[tuple[int, int]]:
    changes = []
    for mine in (False, True):
        after = 0
        for shift, remainders in touched:
            if (number := remainders.following(own >> shift & (1 << _SLOT) - 1, cell, mine)) < 0:
                break
            after |= number << shift
        else:
            changes.append((int(mine), after))
    return changes


def local_parts(component: Constraints) -> Constraints:
    """What a sweep must remember together. For connectedness that is each pair of neighbours."""
    parts: list[Constraint] = []
    for statement in component:
        if not isinstance(statement, Connectivity):
            parts.append(statement)
            continue
        for cell in statement.cells:
            later = statement.links.neighbours[cell] & statement.open >> cell + 1 << cell + 1
            parts += [ExactCount((cell,), 0), *(ExactCount((cell, i), 0) for i in set_bits(later))]
        parts += [ExactCount(tuple(set_bits(ways)), 0) for ways in statement.exits]
    return tuple(parts)


def width(parts: Constraints, cells: Sequence[int]) -> float:
    """A rough count of the states that a sweep in this order has."""
    rank = {cell: i for i, cell in enumerate(cells)}
    by_parts, by_cells, needed_until = [0.0] * len(cells), [0] * len(cells), dict(rank)
    for part in parts:
        ranks = sorted(map(rank.__getitem__, part.cells))
        for done, (start, end) in enumerate(pairwise(ranks), 1):
            for i in range(start, end):
                by_parts[i] += log2(1 + min(done, len(ranks) - done))
        for cell in part.cells:
            needed_until[cell] = max(needed_until[cell], ranks[-1])
    for cell, end in needed_until.items():
        for i in range(rank[cell], end):
            by_cells[i] += 1
    return sum(2.0 ** min(a, b, 500) for a, b in zip(by_parts, by_cells, strict=True))
