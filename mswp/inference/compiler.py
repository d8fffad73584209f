"""From a clue, a group or a law to constraints on indexed cells."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from mswp.cells import Cell, Graph, cells_of
from mswp.clues import Clue, Group
from mswp.errors import Error
from mswp.forms import Connected, Scan, Sum
from mswp.inference.constraints import (
    Connectivity,
    ConnectivityGraph,
    Constraint,
    DiagramConstraint,
    ExactCount,
    connectivity,
    diagram_constraint,
    subset_sums,
    weighted_sum,
)
from mswp.inference.decision_diagram import Diagram, compile_diagram
from mswp.rules import Rule

_LONG_LINE = 40  # cells, beyond which a diagram that also counts the mines is too large


class Compiler:
    """What a rule compiles to is cached on the graph, and so shared by all positions on it."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._index = cells_of(graph).index

    def clue(self, cell: Cell, clue: Clue) -> Sequence[Constraint]:
        def compiled() -> Sequence[Constraint]:
            form = clue.rule.form(self._graph, cell)
            return _with_count(self._scan(form, lambda state: clue.value in form.values(state)))

        return clue.rule.cached(self._graph, ("constraints", cell, clue.value), compiled)

    def group(self, group: Group) -> Sequence[Constraint]:
        cells = tuple(map(self._index.__getitem__, group.cells))
        count = ExactCount(tuple(sorted(cells)), group.mines or 0)
        if group.one_run is None:
            return (count,)
        # With the count inside it, a short diagram decides more on its own.
        mines = count.mines if len(cells) <= _LONG_LINE else None
        return count, diagram_constraint(cells, _runs(len(cells), mines, group.one_run))

    def law(self, law: Rule, total: int | None) -> tuple[list[Constraint], list[Constraint]]:
        """What a law says whatever the total is, and what it says given this total."""
        stated = self._law(law, total)
        if total is None or not law.uses_total:
            return stated, stated
        try:
            return self._law(law, None), stated
        except Error:  # it has no meaning without a total
            return [], stated

    def _law(self, law: Rule, total: int | None) -> list[Constraint]:
        def compiled() -> list[Constraint]:
            return [
                self._connected(form)
                if isinstance(form, Connected)
                else self._scan(form, form.obeys)
                for form in law.forms(self._graph, total)
            ]

        constraints = law.cached(self._graph, ("constraints", total), compiled)
        # Cuts that were learnt in another game would change what CP-SAT finds in this one.
        return [one.without_cuts() if isinstance(one, Connectivity) else one for one in constraints]

    def _scan(self, form: Scan, passes: Callable[[Any], bool]) -> Constraint:
        cells = tuple(map(self._index.__getitem__, form.cells))
        if isinstance(form, Sum):
            weights = tuple(form.weights.values())
            return weighted_sum(cells, weights, frozenset(filter(passes, subset_sums(weights))))
        return diagram_constraint(cells, compile_diagram(form.automaton, passes))

    def _connected(self, form: Connected) -> Constraint:
        index = self._index
        neighbours = {
            index[cell]: sum(1 << index[other] for other in near)
            for cell, near in form.graph.adjacency()
        }
        everything = sum(1 << i for i in neighbours)
        if form.anchors is None:
            graph = ConnectivityGraph(neighbours, not form.safe, None)
            return connectivity(graph, everything, [], 0)
        root = len(index)
        neighbours[root] = anchors = sum(1 << index[cell] for cell in form.anchors)
        for cell in form.anchors:
            neighbours[index[cell]] |= 1 << root
        graph = ConnectivityGraph(neighbours, not form.safe, root)
        return connectivity(graph, everything, [anchors], 1 << root)


def _with_count(constraint: Constraint) -> tuple[Constraint, ...]:
    """Add the exact count that a diagram implies, since counts are cheaper to compare."""
    if isinstance(constraint, DiagramConstraint) and constraint.diagram.counts.bit_count() == 1:
        return ExactCount(tuple(sorted(constraint.cells)), constraint.bounds[0]), constraint
    return (constraint,)


@lru_cache(maxsize=1024)
def _runs(length: int, mines: int | None, one_run: bool) -> Diagram | None:
    def step(state: tuple[int, bool, int], _: int, mine: bool) -> tuple[int, bool, int]:
        runs, in_run, count = state
        count = 0 if mines is None else min(count + mine, mines + 1)
        return min(2, runs + (mine and not in_run)), mine, count

    def passes(state: tuple[int, bool, int]) -> bool:
        return (state[0] <= 1) == one_run and state[2] == (mines or 0)

    return compile_diagram(Scan(range(length), (0, False, 0), step).automaton, passes)
