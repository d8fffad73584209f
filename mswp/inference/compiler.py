"""From a clue, a group or a law to constraints on indexed cells."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from mswp.cells import Cell, Graph, cells_of
from mswp.clues import Clue, Group
from mswp.errors import Error
from mswp.forms import Cases, Connected, Form, Regions, Scan, Secret, Sum
from mswp.inference.constraints import (
    TRUE,
    Connectivity,
    ConnectivityGraph,
    Constraint,
    DiagramConstraint,
    ExactCount,
    connectivity,
    diagram_constraint,
    set_bits,
    subset_sums,
    weighted_sum,
)
from mswp.inference.decision_diagram import Diagram, compile_diagram
from mswp.inference.regions import RegionRule, region_constraint
from mswp.inference.secret_variables import SecretVariables
from mswp.rules import Rule

_LONG_LINE = 40  # cells, beyond which a diagram that also counts the mines is too large


class Compiler:
    """What a rule compiles to is cached on the graph, and so shared by all positions on it."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._index = cells_of(graph).index
        self.secrets = SecretVariables()

    def clue(self, cell: Cell, clue: Clue) -> Sequence[Constraint]:
        form = clue.rule.form(self._graph, cell)

        def shows_it(state: object) -> bool:
            return clue.value in form.values(state)

        def compiled() -> Sequence[Constraint]:
            if not isinstance(form, Cases):
                return _with_count(self._form(clue.rule, form, shows_it))
            cases = (one for key, one in form.cases.items() if clue.value in form.values({key}))
            return (_any_of([self._form(clue.rule, case, case.obeys) for case in cases]),)

        key = "constraints", cell, clue.value, self._variables(form.secrets)
        return clue.rule.cached(self._graph, key, compiled)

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
        forms = law.forms(self._graph, total)
        secrets = law.cached(self._graph, ("secrets", total), lambda: _secrets_of(forms))
        key = "constraints", total, self._variables(secrets)
        constraints = law.cached(
            self._graph, key, lambda: [self._form(law, f, f.obeys) for f in forms]
        )
        # Cuts that were learnt in another game would change what CP-SAT finds in this one.
        return [one.without_cuts() if isinstance(one, Connectivity) else one for one in constraints]

    def _variables(self, items: Iterable[Cell]) -> tuple[int, ...]:
        found: list[int] = []
        for item in items:
            found += self.secrets.of(item) if isinstance(item, Secret) else [self._index[item]]
        return tuple(found)

    def _form(self, rule: Rule, form: Form, passes: Callable[[Any], bool]) -> Constraint:
        variables = self._variables(form.items)
        if isinstance(form, Sum) and all(secret.values == (0, 1) for secret in form.secrets):
            weights = tuple(form.weights.values())
            return weighted_sum(variables, weights, frozenset(filter(passes, subset_sums(weights))))
        if isinstance(form, Scan):
            return diagram_constraint(variables, compile_diagram(form.automaton, passes))
        if isinstance(form, Regions):
            return _regions(rule, form, variables, passes)
        assert isinstance(form, Connected)
        if form.secrets:  # `Connectivity` knows only cells
            regions = _as_regions(form)
            return _regions(rule, regions, variables, regions.obeys)
        return self._connected(form)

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


def _secrets_of(forms: Iterable[Form]) -> list[Secret]:
    return list({secret: None for form in forms for secret in form.secrets})


def _regions(
    owner: Rule, form: Regions, variables: tuple[int, ...], passes: Callable[[Any], bool]
) -> Constraint:
    """The plugin's functions are called while solving, so their errors are wrapped here."""
    bit = {node: 1 << i for i, node in enumerate(form.items)}

    @lru_cache(maxsize=2**16)
    @owner.wrap_errors()
    def measure(nodes: int) -> Any:
        return form.function(frozenset(form.items[i] for i in set_bits(nodes)))

    rule = RegionRule(
        variables,
        tuple(sum(map(bit.__getitem__, form.graph.neighbors(node))) for node in form.items),
        not form.safe,
        None if form.function is len else measure,
        None if form.touching is None else sum(map(bit.__getitem__, form.touching)),
        lru_cache(maxsize=2**16)(owner.wrap_errors()(passes)),
    )
    return region_constraint(rule, (1 << len(variables)) - 1)


def _as_regions(form: Connected) -> Regions:
    if form.anchors is None:
        return Regions(form.graph, lambda _: 1, touching=form.items, safe=form.safe, allows={0, 1})
    return Regions(form.graph, form.anchors.isdisjoint, safe=form.safe, allows={False})


def _any_of(constraints: Sequence[Constraint]) -> Constraint:
    """The constraint that at least one of these holds."""
    return constraints[0] if len(constraints) == 1 else as_diagram(constraints)


def as_diagram(alternatives: Sequence[Constraint]) -> Constraint:
    """One decision diagram that passes if any of the constraints does, whatever their types."""

    def step(left: tuple[Constraint, ...], cell: int, mine: bool) -> tuple[Constraint, ...]:
        return tuple(one.given(cell, mine) for one in left)

    variables = tuple({variable: None for one in alternatives for variable in one.cells})
    automaton = Scan(variables, tuple(alternatives), step).automaton
    return diagram_constraint(variables, compile_diagram(automaton, lambda left: TRUE in left))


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
