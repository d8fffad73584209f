"""A position as a formula for other solvers, with exactly one model for each layout."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from mswp.cells import cells_of
from mswp.inference.circuit import NO, YES, Circuit
from mswp.inference.constraints import (
    ConnectivityGraph,
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
    set_bits,
    subset_sums,
)
from mswp.inference.decision_diagram import PASSED, Diagram, compile_diagram
from mswp.inference.model import ConstraintModel
from mswp.position import Position


class Linear(NamedTuple):
    """The weights of the true variables add up to at `least` and at `most` so much."""

    weights: dict[int, int]
    least: int
    most: int


class Formula:
    """The cell with index i is a mine if the variable i + 1 is true.

    Cells that are out of sight come next, up to `inputs`. With `linear`, sums are kept as such.
    """

    def __init__(self, position: Position, *, linear: bool) -> None:
        statements, index = ConstraintModel(position), cells_of(position.graph).index
        self.inputs = statements.size
        self.circuit = Circuit(statements.size)
        self.sums: list[Linear] = []
        self._linear = linear
        self._total = position.total
        self._fixed = {index[cell]: NO for cell in chain(position.numbers, position.clues)}
        self._fixed |= {index[cell]: YES for cell in position.known}
        for i, value in sorted(self._fixed.items()):
            self.circuit.require(i + 1 if value == YES else -i - 1)
        for statement in _all(position, statements):
            self._state(statement)

    def _mine(self, i: int) -> int:
        return self._fixed.get(i, i + 1)

    def _state(self, statement: Constraint) -> None:
        if isinstance(statement, ExactCount):
            mines = list(map(self._mine, statement.cells))
            free, left = [one for one in mines if abs(one) != YES], statement.mines
            left -= mines.count(YES)
            if self._linear and free:
                self.sums.append(Linear(dict.fromkeys(free, 1), left, left))
            else:
                self.circuit.exactly(free, left)
        elif isinstance(statement, WeightedSum):
            self._weigh(statement)
        elif isinstance(statement, DiagramConstraint):
            self._test(statement.cells, statement.diagram)
        else:
            self._connect(statement.links)

    def _weigh(self, statement: WeightedSum) -> None:
        cells, weights, sums = statement
        least, most = min(sums), max(sums)
        if self._linear and sums == {n for n in subset_sums(weights) if least <= n <= most}:
            variables = [i + 1 for i in cells]
            self.sums.append(Linear(dict(zip(variables, weights, strict=True)), least, most))
        else:
            adding = compile_diagram(weights, 0, lambda n, w, mine: n + w * mine, sums.__contains__)
            self._test(cells, adding)

    def _test(self, cells: tuple[int, ...], test: Diagram | None) -> None:
        passes: dict[Diagram | None, int] = {None: NO, PASSED: YES}
        layers = list(zip(cells, test.layers(), strict=True)) if test else []
        for i, layer in reversed(layers):
            for one in layer:
                passes[one] = self.circuit.choice(self._mine(i), passes[one.mine], passes[one.safe])
        self.circuit.require(passes[test])

    def _connect(self, links: ConnectivityGraph) -> None:
        """A flood from the first member, a step at a time, must reach all the others."""
        circuit, sign = self.circuit, 1 if links.mine else -1
        member = {i: YES if i == links.root else sign * self._mine(i) for i in links.neighbours}
        member = {i: one for i, one in member.items() if one != NO}
        near = {i: [j for j in set_bits(links.neighbours[i]) if j in member] for i in member}
        reached, earlier = {}, NO
        for i in sorted(member, key=lambda i: member[i] != YES):
            reached[i] = circuit.all_of([member[i], -earlier])
            earlier = circuit.any_of([earlier, member[i]])
        steps = len(member) - 1
        if links.mine and self._total is not None:
            steps = min(steps, self._total)
        for _ in range(steps):
            reached = {
                i: circuit.all_of([one, circuit.any_of([reached[j] for j in (i, *near[i])])])
                for i, one in member.items()
            }
        for i, one in member.items():
            circuit.require(-one, reached[i])


def _all(position: Position, statements: ConstraintModel) -> Iterator[Constraint]:
    index = cells_of(position.graph).index
    for cell, number in position.numbers.items():
        yield ExactCount(statements.around(index[cell]), number)
    for cell, clue in position.clues.items():
        yield from statements.of_clue(cell, clue)
    for group in position.groups:
        yield from statements.of_group(group)
    yield from chain.from_iterable(statements.laws.values())
    if position.total is not None:
        yield ExactCount(tuple(range(len(index))), position.total)
