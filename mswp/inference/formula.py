"""A position as a formula for other solvers, with exactly one model for each layout."""

from typing import NamedTuple

from mswp.inference.circuit import NO, YES, Circuit
from mswp.inference.compiler import as_diagram
from mswp.inference.constraints import (
    FIRST_SECRET,
    Connectivity,
    ConnectivityGraph,
    Constraint,
    DiagramConstraint,
    ExactCount,
    WeightedSum,
    set_bits,
    subset_sums,
)
from mswp.inference.decision_diagram import PASSED, Diagram
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.propagation import reduced
from mswp.position import Position


class Linear(NamedTuple):
    """The weights of the true variables add up to at `least` and at `most` so much."""

    weights: dict[int, int]
    least: int
    most: int


class Formula:
    """The cell with index i is a mine if the variable i + 1 is true.

    Cells that are out of sight come next and then the `secrets`, up to `inputs`. With `linear`,
    sums are kept as such.
    """

    def __init__(self, position: Position, *, linear: bool) -> None:
        model = ConstraintModel(
            position, position.variant.secrets(position.graph, position.total).values()
        )
        self.secrets = [model.secrets.meaning(variable) for variable in model.secrets.variables()]
        self.inputs = model.size + len(self.secrets)
        self.circuit = Circuit(self.inputs)
        self._cells = model.size
        self.sums: list[Linear] = []
        self._linear = linear
        self._total = model.total
        self._known = model.start.cells
        self._fixed = {i: YES if mine else NO for i, mine in model.start.cells.items()}
        for i, value in sorted(self._fixed.items()):
            self.circuit.require(i + 1 if value == YES else -i - 1)
        for key in model.start.keys:
            self._encode(model.constraint(key))
        if model.total is not None:
            self._encode(model.constraint(TOTAL))

    def _mine(self, i: int) -> int:
        return self._fixed.get(i) or self._variable(i)

    def _variable(self, i: int) -> int:
        return i + 1 if i < FIRST_SECRET else i - FIRST_SECRET + self._cells + 1

    def _encode(self, constraint: Constraint) -> None:
        if isinstance(constraint, ExactCount):
            mines = list(map(self._mine, constraint.cells))
            free, left = [one for one in mines if abs(one) != YES], constraint.mines
            left -= mines.count(YES)
            if self._linear and free:
                self.sums.append(Linear(dict.fromkeys(free, 1), left, left))
            else:
                self.circuit.exactly(free, left)
        elif isinstance(constraint, WeightedSum) and self._linear and _is_range(constraint):
            weights = dict(
                zip(map(self._variable, constraint.cells), constraint.weights, strict=True)
            )
            self.sums.append(Linear(weights, min(constraint.sums), max(constraint.sums)))
        elif isinstance(constraint, DiagramConstraint):
            self._test(constraint.cells, constraint.diagram)
        elif isinstance(constraint, Connectivity):
            self._connect(constraint.graph)
        else:
            self._encode(as_diagram([reduced(constraint, self._known)]))

    def _test(self, cells: tuple[int, ...], test: Diagram | None) -> None:
        passes: dict[Diagram | None, int] = {None: NO, PASSED: YES}
        layers = list(zip(cells, test.layers(), strict=True)) if test else []
        for i, layer in reversed(layers):
            for one in layer:
                passes[one] = self.circuit.choice(self._mine(i), passes[one.mine], passes[one.safe])
        self.circuit.require(passes[test])

    def _connect(self, graph: ConnectivityGraph) -> None:
        """A flood from the first member, a step at a time, must reach all the others."""
        circuit, sign = self.circuit, 1 if graph.mine else -1
        member = {i: YES if i == graph.root else sign * self._mine(i) for i in graph.neighbours}
        member = {i: one for i, one in member.items() if one != NO}
        near = {i: [j for j in set_bits(graph.neighbours[i]) if j in member] for i in member}
        reached, earlier = {}, NO
        for i in sorted(member, key=lambda i: member[i] != YES):
            reached[i] = circuit.all_of([member[i], -earlier])
            earlier = circuit.any_of([earlier, member[i]])
        steps = len(member) - 1
        if graph.mine and self._total is not None:
            steps = min(steps, self._total)
        for _ in range(steps):
            reached = {
                i: circuit.all_of([one, circuit.any_of([reached[j] for j in (i, *near[i])])])
                for i, one in member.items()
            }
        for i, one in member.items():
            circuit.require(-one, reached[i])


def _is_range(constraint: WeightedSum) -> bool:
    """Whether it allows every sum between its least and its greatest."""
    least, most = min(constraint.sums), max(constraint.sums)
    return constraint.sums == {n for n in subset_sums(constraint.weights) if least <= n <= most}
