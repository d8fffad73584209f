"""The constraint on the sizes and shapes of connected regions."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from math import gcd
from typing import Any, NamedTuple

from mswp.inference.constraints import FALSE, TRUE, Constraint, Forced, set_bits
from mswp.inference.problem import Problem, cells_in
from mswp.inference.secret_variables import cells_only


@dataclass(frozen=True, eq=False)
class RegionRule:
    """What is asked of the regions of a graph. A set of its nodes is the bits of an integer."""

    variables: tuple[int, ...]
    neighbours: tuple[int, ...]
    mine: bool
    """Whether the members of a region are mines, or safe cells."""
    measure: Callable[[int], Any] | None
    """Of a region's nodes. None stands for its size."""
    touching: int | None
    """None if each region must pass. Otherwise the sum over those that hold these nodes must."""
    passes: Callable[[Any], bool]

    @cached_property
    def node_of(self) -> dict[int, int]:
        return {variable: node for node, variable in enumerate(self.variables)}

    @cached_property
    def sizes(self) -> list[int]:
        """The sizes that pass, where size is the measure."""
        return [size for size in range(len(self.variables) + 1) if self.passes(size)]

    def value(self, weight: int) -> Any:
        return weight if self.measure is None else self.measure(weight)


class _Group(NamedTuple):
    """Known members that may yet grow, by the open nodes in `exits`.

    `weight` is their number, or their set if the rule needs more than a size. Both add up.
    """

    exits: int
    weight: int
    touches: bool


class RegionConstraint(NamedTuple):
    """`total` is the sum over the touching regions that are complete."""

    rule: RegionRule
    open: int
    groups: tuple[_Group, ...]
    total: int

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(map(self.rule.variables.__getitem__, set_bits(self.open)))

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, self.open.bit_count()

    def given(self, cell: int, mine: bool) -> Constraint:
        rule = self.rule
        if (node := rule.node_of.get(cell)) is None or not self.open >> node & 1:
            return self
        bit, groups = 1 << node, list(self.groups)
        if mine == rule.mine:
            exits, weight = rule.neighbours[node], 1 if rule.measure is None else bit
            touches = bool(bit & (rule.touching or 0))
            for group in self.groups:
                if group.exits & bit:
                    groups.remove(group)
                    exits, weight = exits | group.exits, weight + group.weight
                    touches |= group.touches
            groups.append(_Group(exits, weight, touches))
        return region_constraint(rule, self.open & ~bit, groups, self.total)

    def forced(self) -> Forced:
        """A region that is full cannot grow, and one that must grow takes its only exit."""
        rule, found = self.rule, dict[int, bool]()
        if rule.touching is None:
            growths = [(group.exits, group.weight) for group in self.groups]
        elif rule.measure is None:
            growths = [_growth(rule.touching & self.open, self.groups, self.total)]
        else:
            return {}
        for exits, weight in growths:
            if rule.measure is None and weight == rule.sizes[-1]:
                found |= {rule.variables[node]: not rule.mine for node in set_bits(exits)}
            elif exits.bit_count() == 1 and not rule.passes(rule.value(weight)):
                found[rule.variables[exits.bit_length() - 1]] = rule.mine
        return found

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        rule = self.rule
        members = sum(
            1 << n for n in set_bits(self.open) if (rule.variables[n] in mines) == rule.mine
        )
        if rule.touching is None:
            starts = [group.exits for group in self.groups] + [1 << n for n in set_bits(members)]
        else:
            starts = [_growth(rule.touching & self.open, self.groups, 0)[0]]
        found, explored = [], 0
        for start in starts:
            if start & ~(explored & members):
                read, broken = self._explore(start, members)
                explored |= read
                if broken:
                    found.append([rule.variables[node] for node in set_bits(read)])
        return found

    def _explore(self, start: int, members: int) -> tuple[int, bool]:
        """Read a layout outwards from some nodes, members first, until it breaks the rule.

        Returns the nodes that were read, and whether they break it.
        """
        rule, read, waiting = self.rule, 0, start
        left: Constraint = self
        while waiting and left != FALSE:
            choices = waiting & members or waiting
            node = (bit := choices & -choices).bit_length() - 1
            left = left.given(rule.variables[node], bool(bit & members) == rule.mine)
            read |= bit
            if bit & members:
                waiting |= _beside(rule, bit, self.groups)
            waiting &= self.open & ~read
        return read, left == FALSE


def region_constraint(
    rule: RegionRule, open: int, groups: Sequence[_Group] = (), total: int = 0
) -> Constraint:
    """The constraint on the nodes that are still `open`, after judging each complete region."""
    growing = []
    for exits, weight, touches in groups:
        if exits & open:
            growing.append(_Group(exits & open, weight, touches))
        elif touches:
            total += rule.value(weight)
        elif rule.touching is None and not rule.passes(rule.value(weight)):
            return FALSE
    if rule.touching is not None:
        return _sum_constraint(rule, rule.touching & open, open, growing, total)
    if rule.measure is None and any(group.weight > max(rule.sizes, default=0) for group in growing):
        return FALSE
    return RegionConstraint(rule, open, tuple(sorted(growing)), 0) if open else TRUE


def rules_out_total(constraint: Constraint, problem: Problem) -> bool:
    """Whether it asks for regions of mines whose sizes cannot add up to the problem's total."""
    if not isinstance(constraint, RegionConstraint) or problem.total is None:
        return False
    rule, cells = constraint.rule, {*cells_only(cells_in(problem.constraints)), *problem.free}
    if rule.measure or rule.touching is not None or not rule.mine or {*constraint.cells} != cells:
        return False
    members = problem.total + sum(group.weight for group in constraint.groups)
    return members % (gcd(*rule.sizes) or members + 1) != 0


def _sum_constraint(
    rule: RegionRule, touching: int, open: int, groups: list[_Group], total: int
) -> Constraint:
    """Only the nodes that a touching region can still reach are kept."""
    ring, size = _growth(touching, groups, total)
    if not ring:
        return TRUE if rule.passes(total) else FALSE
    room = open.bit_count() if rule.measure else max(rule.sizes, default=-1) - size
    if room < 0:
        return FALSE
    reached = ring
    while ring and room:
        ring, room = _beside(rule, ring, groups) & open & ~reached, room - 1
        reached |= ring
    kept = [
        group._replace(exits=group.exits & reached) for group in groups if group.exits & reached
    ]
    if rule.measure is None:
        most = total + reached.bit_count() + sum(group.weight for group in kept)
        if not any(size <= allowed <= most for allowed in rule.sizes):
            return FALSE
    return RegionConstraint(rule, reached, tuple(sorted(kept)), total)


def _growth(touching: int, groups: Sequence[_Group], total: int) -> tuple[int, int]:
    """The open nodes that would add to the sum, and the sum of the weights so far."""
    for group in groups:
        if group.touches:
            touching, total = touching | group.exits, total + group.weight
    return touching, total


def _beside(rule: RegionRule, nodes: int, groups: Sequence[_Group]) -> int:
    """The neighbours of some nodes, and the exits of the groups that they would join."""
    near = 0
    for node in set_bits(nodes):
        near |= rule.neighbours[node]
    for group in groups:
        if group.exits & nodes:
            near |= group.exits
    return near
