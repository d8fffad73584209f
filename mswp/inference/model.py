"""From what a player sees to statements about indexed cells."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from mswp.cells import Cell, cells_of
from mswp.clues import Clue, Group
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
from mswp.position import Position
from mswp.rules import Rule


class ConstraintModel:
    """What each number, clue, group and law of a board says. Several statements make one clue.

    Cells that are out of sight get the indices after the board's own, up to `size`.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self._graph = position.graph
        self._cells = cells_of(position.graph)
        unseen: dict[Hashable, int] = {}
        self._beyond = {
            self._cells.index[cell]: tuple(
                unseen.setdefault(name, len(self._graph) + len(unseen))
                for name in sorted(near, key=repr)
            )
            for cell, near in position.beyond.items()
        }
        self.size = len(self._graph) + len(unseen)

    def around(self, i: int) -> tuple[int, ...]:
        """The cells that the number of a cell counts."""
        near = self._cells.neighbours[i]
        return tuple(sorted(near + self._beyond[i])) if i in self._beyond else near

    def of_clue(self, cell: Cell, clue: Clue) -> tuple[Constraint, ...]:
        def said() -> tuple[Constraint, ...]:
            form = clue.rule.form(self._graph, cell)
            return _with_count(self._inverse(form, lambda state: clue.value in form.values(state)))

        return clue.rule.cached(self._graph, ("statements", cell, clue.value), said)

    def of_group(self, group: Group) -> tuple[Constraint, ...]:
        cells = tuple(map(self._cells.index.__getitem__, group.cells))
        count = ExactCount(tuple(sorted(cells)), group.mines or 0)
        if group.one_run is None:
            return (count,)
        # With the count inside it, a short diagram decides more on its own.
        mines = count.mines if len(cells) <= _LONG_LINE else None
        return count, diagram_constraint(cells, _runs(len(cells), mines, group.one_run))

    @cached_property
    def laws(self) -> Mapping[Rule, tuple[Constraint, ...]]:
        """Each law's parts."""
        return {law: tuple(self._of_law(law)) for law in self._position.variant.laws}

    def _of_law(self, law: Rule) -> Iterator[Constraint]:
        def said() -> list[Constraint]:
            return [
                self._linked(form)
                if isinstance(form, Connected)
                else self._inverse(form, form.obeys)
                for form in law.forms(self._graph, self._position.total)
            ]

        for one in law.cached(self._graph, ("statements", self._position.total), said):
            if isinstance(
                one, Connectivity
            ):  # cuts from another game would change what CP-SAT finds
                one = one._replace(
                    links=ConnectivityGraph(one.links.neighbours, one.links.mine, one.links.root)
                )
            yield one

    def _inverse(self, form: Scan, passes: Callable[[Any], bool]) -> Constraint:
        cells = tuple(map(self._cells.index.__getitem__, form.cells))
        if isinstance(form, Sum):
            weights = tuple(form.weights.values())
            return weighted_sum(cells, weights, frozenset(filter(passes, subset_sums(weights))))
        return diagram_constraint(cells, compile_diagram(form.cells, form.start, form.step, passes))

    def _linked(self, form: Connected) -> Constraint:
        index = self._cells.index
        neighbours = {
            index[cell]: sum(1 << index[other] for other in near)
            for cell, near in form.graph.adjacency()
        }
        everything = sum(1 << i for i in neighbours)
        if form.anchors is None:
            return connectivity(
                ConnectivityGraph(neighbours, not form.safe, None), everything, [], 0
            )
        root = self.size
        neighbours[root] = anchors = sum(1 << index[cell] for cell in form.anchors)
        for cell in form.anchors:
            neighbours[index[cell]] |= 1 << root
        return connectivity(
            ConnectivityGraph(neighbours, not form.safe, root), everything, [anchors], 1 << root
        )


_LONG_LINE = 40


def _with_count(statement: Constraint) -> tuple[Constraint, ...]:
    """The plain count that a test implies, too: counts are cheaper to compare with one another."""
    if isinstance(statement, DiagramConstraint) and statement.diagram.counts.bit_count() == 1:
        return ExactCount(tuple(sorted(statement.cells)), statement.bounds[0]), statement
    return (statement,)


@lru_cache(maxsize=1024)
def _runs(length: int, mines: int | None, one_run: bool) -> Diagram | None:
    def step(state: tuple[int, bool, int], _: int, mine: bool) -> tuple[int, bool, int]:
        runs, in_run, count = state
        count = 0 if mines is None else min(count + mine, mines + 1)
        return min(2, runs + (mine and not in_run)), mine, count

    def passes(state: tuple[int, bool, int]) -> bool:
        return (state[0] <= 1) == one_run and state[2] == (mines or 0)

    return compile_diagram(range(length), (0, False, 0), step, passes)
