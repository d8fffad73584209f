"""The types of constraint: exact counts, weighted sums, decision diagrams and connectivity.

A constraint that has come down to an exact count is turned into one, so that the cheaper methods
for counts apply.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias

from mswp.inference.decision_diagram import Diagram

Forced: TypeAlias = dict[int, bool]
"""Each forced cell, and whether it is a mine."""

FIRST_SECRET = 2**28
"""Variables below this index are cells. The others are Booleans that belong to a rule's secrets."""


class Constraint(Protocol):
    """An immutable, hashable statement about the mines in some cells.

    This is all that propagation, the engines, counting and explanations need of a type.
    """

    @property
    def cells(self) -> tuple[int, ...]:
        """The variables that it is about."""

    @property
    def bounds(self) -> tuple[int, int]:
        """The fewest and the most mines that the cells can hold. They need not be tight."""

    def __hash__(self) -> int: ...

    def given(self, cell: int, mine: bool) -> Constraint:
        """What is left once a cell is known: `TRUE` or `FALSE` at the latest when all are.

        A cell that is not among its own changes nothing.
        """

    def forced(self) -> Forced:
        """Cells that it decides on its own. It need not find them all."""

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        """Sets of cells in each of which this layout must change. There are none if it fits."""


class ExactCount(NamedTuple):
    """These cells hold exactly this many mines."""

    cells: tuple[int, ...]
    mines: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.mines, self.mines

    def given(self, cell: int, mine: bool) -> Constraint:
        if cell not in self.cells:
            return self
        rest = tuple([other for other in self.cells if other != cell])
        return ExactCount(rest, self.mines - mine) if 0 <= self.mines - mine <= len(rest) else FALSE

    def forced(self) -> Forced:
        decides = self.mines in (0, len(self.cells))
        return dict.fromkeys(self.cells, self.mines > 0) if decides else {}

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        fits = sum([cell in mines for cell in self.cells]) == self.mines
        return () if fits else (self.cells,)


TRUE, FALSE = ExactCount((), 0), ExactCount((), 1)


class WeightedSum(NamedTuple):
    """The weights of the mines in these cells add up to one of the `sums`."""

    cells: tuple[int, ...]
    weights: tuple[int, ...]
    sums: frozenset[int]

    @property
    def bounds(self) -> tuple[int, int]:
        if min(self.weights) < 0:
            return 0, len(self.cells)
        most = min(len(self.cells), max(self.sums) // min(self.weights))
        return -(-min(self.sums) // max(self.weights)), most

    def given(self, cell: int, mine: bool) -> Constraint:
        if cell not in self.cells:
            return self
        i = self.cells.index(cell)
        rest = _without(self.weights, self.sums, i, mine)
        return _weighted(self.cells[:i] + self.cells[i + 1 :], *rest)

    def forced(self) -> Forced:
        return {self.cells[i]: mine for i, mine in _forced(self.weights, self.sums)}

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        weights = zip(self.cells, self.weights, strict=True)
        fits = sum([weight for cell, weight in weights if cell in mines]) in self.sums
        return () if fits else (self.cells,)


def weighted_sum(cells: Sequence[int], weights: Sequence[int], sums: frozenset[int]) -> Constraint:
    kept = sorted((cell, weight) for cell, weight in zip(cells, weights, strict=True) if weight)
    weights = tuple([weight for _, weight in kept])
    return _weighted(tuple([cell for cell, _ in kept]), weights, sums & subset_sums(weights))


def _weighted(cells: tuple[int, ...], weights: tuple[int, ...], sums: frozenset[int]) -> Constraint:
    if len(sums) in (0, len(subset_sums(weights))):
        return TRUE if sums else FALSE
    if len(sums) == 1 and weights.count(weights[0]) == len(weights):
        return ExactCount(cells, min(sums) // weights[0])
    return WeightedSum(cells, weights, sums)


@lru_cache(maxsize=4096)
def subset_sums(weights: tuple[int, ...]) -> frozenset[int]:
    """Every sum of some of the weights."""
    sums = {0}
    for weight in set(weights):
        multiples = [weight * n for n in range(weights.count(weight) + 1)]
        sums = {one + other for one in sums for other in multiples}
    return frozenset(sums)


@lru_cache(maxsize=4096)
def _without(
    weights: tuple[int, ...], sums: frozenset[int], i: int, mine: bool
) -> tuple[tuple[int, ...], frozenset[int]]:
    rest = weights[:i] + weights[i + 1 :]
    return rest, subset_sums(rest).intersection(one - weights[i] * mine for one in sums)


@lru_cache(maxsize=4096)
def _forced(weights: tuple[int, ...], sums: frozenset[int]) -> tuple[tuple[int, bool], ...]:
    decided = {
        weight: not mine
        for weight in set(weights)
        for mine in (False, True)
        if not _without(weights, sums, weights.index(weight), mine)[1]
    }
    return tuple((i, decided[weight]) for i, weight in enumerate(weights) if weight in decided)


class DiagramConstraint(NamedTuple):
    """These cells, in their order, pass the test of a diagram."""

    cells: tuple[int, ...]
    diagram: Diagram

    @property
    def bounds(self) -> tuple[int, int]:
        counts = self.diagram.counts
        return (counts & -counts).bit_length() - 1, counts.bit_length() - 1

    def given(self, cell: int, mine: bool) -> Constraint:
        if cell not in self.cells:
            return self
        i = self.cells.index(cell)
        return diagram_constraint(self.cells[:i] + self.cells[i + 1 :], self.diagram.given(i, mine))

    def forced(self) -> Forced:
        return {self.cells[i]: mine for i, mine in self.diagram.forced}

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        rest = self.diagram
        for read, cell in enumerate(self.cells, 1):
            if (after := rest.mine if cell in mines else rest.safe) is None:
                return (self.cells[:read],)
            rest = after
        return ()


def diagram_constraint(cells: tuple[int, ...], diagram: Diagram | None) -> Constraint:
    if diagram is None or diagram.always:
        return FALSE if diagram is None else TRUE
    if diagram.needed:
        indices, diagram = diagram.needed
        cells = tuple([cells[i] for i in indices])
    if diagram.count is not None:
        return ExactCount(tuple(sorted(cells)), diagram.count)
    return DiagramConstraint(cells, diagram)


class ConnectivityGraph:
    """The graph in which cells must be connected, with a set of cells as the bits of an integer.

    The `root` is one more node, which is always a member. `cuts` collects what CP-SAT has had to
    be told, which holds whatever else is known: if both `ends` are members, so is one of the wall.
    """

    def __init__(self, neighbours: dict[int, int], mine: bool, root: int | None) -> None:
        self.neighbours = neighbours
        self.mine = mine
        """Whether the members are the mines, or the safe cells."""
        self.root = root
        self.cuts: list[tuple[int, int]] = []

    def beside(self, cells: int) -> int:
        near = 0
        while cells:
            near |= self.neighbours[(lowest := cells & -cells).bit_length() - 1]
            cells ^= lowest
        return near

    def flood(self, start: int, within: int) -> int:
        """`start`, and the cells `within` that paths within lead to."""
        neighbours, waiting, unreached = self.neighbours, start, within & ~start
        while waiting and unreached:
            lowest = waiting & -waiting
            fresh = neighbours[lowest.bit_length() - 1] & unreached
            waiting ^= lowest | fresh
            unreached ^= fresh
        return start | within & ~unreached


def set_bits(cells: int) -> Iterator[int]:
    while cells:
        yield (lowest := cells & -cells).bit_length() - 1
        cells ^= lowest


class Connectivity(NamedTuple):
    """The members are one group. Of the cells that are still `open`, some may become members.

    `exits` has, for each group of known members, the open cells beside it.
    """

    graph: ConnectivityGraph
    open: int
    exits: tuple[int, ...]
    members: int

    @property
    def cells(self) -> tuple[int, ...]:
        return _cells(self.open)

    @property
    def bounds(self) -> tuple[int, int]:
        return 0, self.open.bit_count()

    def given(self, cell: int, mine: bool) -> Constraint:
        bit, members = 1 << cell, self.members
        if not self.open & bit:
            return self
        rest = self.open & ~bit
        if mine == self.graph.mine:
            joined, members = self.graph.neighbours[cell], members | bit
            for ways in self.exits:
                joined |= ways if ways & bit else 0
            exits = [joined & rest, *(ways for ways in self.exits if not ways & bit)]
        else:
            exits = [ways & rest for ways in self.exits]
        return connectivity(self.graph, rest, exits, members)

    def forced(self) -> Forced:
        """A group's only way out is a member, and a cell that no group can reach is none."""
        if not self.exits:
            return {}
        graph, found = self.graph, {}
        if len(self.exits) > 1:
            only = (ways for ways in self.exits if not ways & ways - 1)
            found = {ways.bit_length() - 1: graph.mine for ways in only}
        reached = graph.flood(self.members & -self.members, self.members | self.open)
        return found | dict.fromkeys(set_bits(self.open & ~reached), not graph.mine)

    def violations(self, mines: Set[int]) -> Sequence[Sequence[int]]:
        clauses = self.clauses(self.cuts_against(mines))
        return [[cell for cell, _ in clause] for clause in clauses]

    def cuts_against(self, mines: Set[int]) -> list[tuple[int, int]]:
        """Cuts that rule out a layout, unless it is connected.

        Each has two cells of different groups, and a minimal wall of other cells between them.
        """
        graph, known = self.graph, self.members
        left = known | sum([1 << cell for cell in self.cells if (cell in mines) == graph.mine])
        groups = []
        while left:
            groups.append(graph.flood(left & -left, left))
            left &= ~groups[-1]
        if len(groups) < 2:
            return []
        groups.sort(key=lambda group: (not group & known, -group.bit_count()))
        cuts = []
        for group in groups:
            other = groups[1] if group == groups[0] else groups[0]
            border = graph.beside(group) & ~group
            beyond = graph.flood(other, ~border)
            wall = sum([1 << cell for cell in set_bits(border) if graph.neighbours[cell] & beyond])
            far = other & known or other
            ends = [next(set_bits(group & known))] if group & known else list(set_bits(group))
            cuts += [(1 << end | far & -far, wall) for end in ends]
        return cuts

    def clauses(self, cuts: list[tuple[int, int]]) -> Iterator[list[tuple[int, bool]]]:
        """For each cut that is still open: cells with a value, of which one must hold."""
        member, possible = self.graph.mine, self.members | self.open
        for ends, wall in cuts:
            if not (wall & self.members or ends & ~possible):
                outside = [(cell, not member) for cell in set_bits(ends & self.open)]
                yield outside + [(cell, member) for cell in _cells(wall & self.open)]

    def without_cuts(self) -> Connectivity:
        graph = self.graph
        return self._replace(graph=ConnectivityGraph(graph.neighbours, graph.mine, graph.root))


def connectivity(graph: ConnectivityGraph, open: int, exits: list[int], members: int) -> Constraint:
    if 0 in exits:  # a group is closed, so it must be the only one
        cells = _cells(open)
        return FALSE if len(exits) > 1 else ExactCount(cells, 0 if graph.mine else len(cells))
    return Connectivity(graph, open, tuple(sorted(exits)), members) if open else TRUE


@lru_cache(maxsize=64)
def _cells(cells: int) -> tuple[int, ...]:
    return tuple(set_bits(cells))
