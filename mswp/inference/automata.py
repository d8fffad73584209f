"""Constraints as automata that read one box at a time, and as tables for the kernel.

A state stands for what is left of the constraint. Only `cells` and `given` are used to find the
states, so a new type of constraint is counted without any change here or in the kernel.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from mswp import kernel
from mswp.inference.constraints import (
    FALSE,
    FIRST_SECRET,
    TRUE,
    Connectivity,
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
    set_bits,
)
from mswp.inference.problem import Constraints
from mswp.inference.regions import RegionConstraint

if TYPE_CHECKING:
    from mswp.inference.layered_graph import Budget

FAILED = -1
"""The state of a constraint that can no longer be met. One that is met ends in state 0."""

KERNEL_SPEEDUP = 8
"""Units of the kernel's work for each one of Python's."""

_STATE_COST = 60  # of finding the successors of one state
_MOST_KEPT = 4096
_TABLES: dict[Hashable, kernel.Table] = {}


class CountAutomaton:
    """The state of an exact count is the number of mines that it still needs."""

    def __init__(self, count: ExactCount) -> None:
        self.start = self.most = count.mines
        self.unread = len(count.cells)
        self.states = count.mines + 1

    def read(self, cells: Sequence[int]) -> None:
        self.unread -= len(cells)

    def following(self, state: int, mines: int) -> int:
        return state - mines if 0 <= state - mines <= self.unread else FAILED


class ConstraintAutomaton:
    """Any constraint. It reads one variable at a time, and numbers states as they are reached."""

    start = 1
    most = 1
    """The most mines that it can accept in one box."""

    def __init__(self, constraint: Constraint) -> None:
        self.unread = len(constraint.cells)
        self._after: list[Constraint] = [TRUE, constraint]

    def read(self, cells: Sequence[int]) -> None:
        """Go on to the next variable. `states` is then the number of states before it."""
        [self._cell] = cells
        self.unread -= 1
        self.states = len(self._after)
        self._before, self._after = self._after, [TRUE]
        self._numbers: dict[Hashable, int] = {TRUE: 0, FALSE: FAILED}
        self._following: dict[tuple[int, int], int] = {}

    def following(self, state: int, mines: int) -> int:
        """The state after the variable that was last read."""
        if (state, mines) not in self._following:
            left = self._before[state].given(self._cell, mines > 0)
            # The members so far matter only through the cells beside each of their groups.
            same = left.exits if isinstance(left, Connectivity) else left
            if same not in self._numbers:
                self._numbers[same] = len(self._after)
                self._after.append(left)
            self._following[state, mines] = self._numbers[same]
        return self._following[state, mines]


Automaton: TypeAlias = CountAutomaton | ConstraintAutomaton


def automaton_of(constraint: Constraint) -> Automaton:
    if type(constraint) is ExactCount:
        return CountAutomaton(constraint)
    return ConstraintAutomaton(constraint)


def for_kernel(constraints: Constraints, budget: "Budget") -> kernel.Constraints:
    """Exact counts and connectedness go as they are, and every other constraint as a table."""
    native = kernel.Constraints([], [], [], FIRST_SECRET)
    for one in constraints:
        if type(one) is ExactCount:
            if one.cells or one.mines:
                native.counts.append((one.cells, min(one.mines, len(one.cells) + 1)))
        elif isinstance(one, Connectivity):
            budget.spend(len(one.cells))
            near = [list(set_bits(one.graph.neighbours[cell] & one.open)) for cell in one.cells]
            groups = [list(set_bits(exits)) for exits in one.exits]
            native.connectivities.append((one.cells, one.graph.mine, near, groups))
        elif (
            isinstance(one, RegionConstraint)
            and (sizes := region_sizes(one))
            and sizes.touching is None
        ):
            table = kernel.region_table(sizes, KERNEL_SPEEDUP * budget.left, budget.deadline)
            native.tables.append((one.cells, table))
        else:
            native.tables.append((one.cells, _table(one, budget.spend)))
    return native


def region_sizes(constraint: RegionConstraint) -> kernel.Regions | None:
    """The kernel's form of a constraint that is about sizes, and has no known members."""
    rule, nodes = constraint.rule, constraint.open
    if rule.measure is not None or constraint.groups or constraint.total:
        return None

    def variables(among: int) -> list[int]:
        return [rule.variables[node] for node in set_bits(among & nodes)]

    neighbours = [variables(rule.neighbours[node]) for node in set_bits(nodes)]
    touching = None if rule.touching is None else variables(rule.touching)
    return kernel.Regions(variables(nodes), rule.mine, neighbours, touching, rule.sizes)


def _table(constraint: Constraint, spend: Callable[[int], None]) -> kernel.Table:
    """It reads the variables in the constraint's own order, and the kernel reorders it."""
    # These types refer to a cell only by its place in `cells`, so one table serves a whole law.
    shape = (
        constraint[1:] if isinstance(constraint, WeightedSum | DiagramConstraint) else constraint
    )
    if (table := _TABLES.get(shape)) is None:
        automaton, rows = ConstraintAutomaton(constraint), []
        for cell in constraint.cells:
            automaton.read([cell])
            rows.append(row := list[tuple[int, int]]())
            for state in range(automaton.states) if len(rows) > 1 else [automaton.start]:
                spend(_STATE_COST)
                row.append((automaton.following(state, 0), automaton.following(state, 1)))
        if len(_TABLES) >= _MOST_KEPT:
            _TABLES.clear()
        table = _TABLES[shape] = kernel.Table(rows)
    return table
