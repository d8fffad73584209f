"""What a hidden cell may show, and how often revealing it leads to a safe move.

A value's chance is the weight of the layouts that fit once the cell shows it, over the weight of
those that fit now. Weights are handled as logarithms.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import exp, inf, lgamma, log, log1p
from typing import NamedTuple

from mswp import kernel
from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.errors import Error
from mswp.forms import Value
from mswp.inference import counting
from mswp.inference.constraints import Forced
from mswp.inference.evidence import Evidence
from mswp.inference.model import ConstraintModel
from mswp.inference.problem import Constraints, components
from mswp.limits import Deadline
from mswp.position import Position, copy_unchecked, numbers_by_index
from mswp.rules import NONE, NUMBER, Rule

_ROUNDING = 1e-8


class Unknowable(Error):
    """Nothing that the player knows gives the chances of what a hidden cell shows."""


class Outlook(NamedTuple):
    """The chance that a cell is safe and `shows` each value, and the values that are `useful`.

    After a useful value, another cell is proved safe or the board is cleared.
    """

    shows: Mapping[Value, float]
    useful: tuple[Value, ...]

    @property
    def progress(self) -> float:
        """The chance that the cell is safe and leads to a safe move."""
        return min(1.0, sum((self.shows[value] for value in self.useful), 0.0))


class _Weighed(NamedTuple):
    log_weight: float
    has_safe_move: bool = False


def why_unknowable(position: Position) -> str | None:
    """Why the kind of clue under a hidden cell is not known, if so."""
    kinds = {*position.variant.clue_rules}
    kinds.update(clue.rule for clue in position.clues.values() if not clue.rule.on_mine)
    if len(kinds) > 1:
        return "cells differ in their kind of clue, or may show ?, and nothing tells which do"
    if position.groups or position.variant.checks_marks:
        return "in a level with groups or checked marks, any cell may show ? or another clue"
    return None


class OutlookCounter:
    """Counts outlooks in a consistent position, in which `forced` cells are already proved."""

    def __init__(self, position: Position, density: float, deadline: Deadline, forced: Forced):
        self._position = position
        self._cells = cells_of(position.graph)
        self._density = density
        self._deadline = deadline
        self._forced = forced
        self._rule = position.variant.clue_rules[0]
        self._ways: dict[Constraints, dict[int, float]] = {}
        self._shown = numbers_by_index(position)
        self._unread = {self._cells.index[cell] for cell in position.unread}
        self._whole = self._weigh(None, None).log_weight

    def of(self, cell: Cell, safety: float) -> Outlook:
        """The outlook of a cell that is safe with this chance.

        Raises `Unknowable`, or `Undecided` if the position is too wide.
        """
        if cell in self._position.known:
            return Outlook({}, ())
        after = {value: self._weigh(cell, Clue(self._rule, value)) for value in self._values(cell)}
        shows = {v: self._chance(one) for v, one in after.items() if one.log_weight > -inf}
        if self._rule != NUMBER:
            has_value = self._chance(self._weigh(cell, Clue(_any_value(self._rule), 0)))
            if sum(shows.values()) > has_value + _ROUNDING:
                raise Unknowable(f"{self._rule.mention} may show several values for one layout")
            if sum(shows.values()) < has_value - _ROUNDING:
                raise Unknowable(f"the values of {self._rule.mention} cannot be listed")
            if safety > has_value + _ROUNDING:  # a clue that has no value is dealt as ?
                after["?"], shows["?"] = self._weigh(cell, Clue(NONE)), safety - has_value
        return Outlook(shows, tuple(value for value in shows if after[value].has_safe_move))

    def _chance(self, weighed: _Weighed) -> float:
        return min(1.0, exp(weighed.log_weight - self._whole))

    def _values(self, cell: Cell) -> Iterable[Value]:
        graph = self._position.graph
        if self._rule == NUMBER:
            return range(len(graph[cell]) + len(self._position.beyond.get(cell, ())) + 1)
        with self._rule.wrap_errors():
            values = self._rule.form(graph, cell).all_values()
        return sorted(values, key=lambda value: (isinstance(value, str), value))

    def _weigh(self, cell: Cell, clue: Clue | None) -> _Weighed:
        """The position once the cell shows this clue, or as it is."""
        position = self._position
        is_number = clue is None or clue.rule == NUMBER
        if is_number and position.classic and position.total is not None:
            shown = list(self._shown)
            if clue:
                shown[self._cells.index[cell]] = int(clue.value)
            count = kernel.count(self._cells, shown, position.total, self._density, self._deadline)
            if count and count.status == "inconsistent":
                return _Weighed(-inf)
            if count and count.status == "exact":
                cleared = len(count.mines) == sum(number < 0 for number in shown)
                has_safe = not self._unread.issuperset(count.safe)
                return _Weighed(count.log2_layouts * log(2), cleared or has_safe)
        if clue and is_number:
            position = copy_unchecked(position, numbers={**position.numbers, cell: clue.value})
        elif clue:
            position = copy_unchecked(position, clues={**position.clues, cell: clue})
        return self._weigh_model(ConstraintModel(position))

    def _weigh_model(self, model: ConstraintModel) -> _Weighed:
        evidence = Evidence(model, with_total=False)
        propagator = evidence.propagator
        if any(self._forced.get(i) for i in evidence.revealed):
            return _Weighed(-inf)
        for i, mine in self._forced.items():
            evidence.settle(i, mine)
        if not propagator.propagate():
            return _Weighed(-inf)
        problem = evidence.problem()
        ways, free = {0: 0.0}, len(problem.free)
        for component in components(problem.constraints):
            ways = _convolved(ways, self._log_ways(component))
        if problem.total is None:
            odds = log(self._density) - log1p(-self._density)
            weight = _log_sum([count + mines * odds for mines, count in ways.items()])
            weight += propagator.mines_settled() * odds - free * log1p(-self._density)
        else:
            weight = _log_sum([n + _log_binomial(free, problem.total - k) for k, n in ways.items()])
        if weight == -inf:
            return _Weighed(weight)
        # A clue may name new secrets, so each value of a secret gets its share and not a whole 1.
        bound = propagator.settled.keys() | propagator.keys.keys()
        weight += log(2) * len(set(model.secrets.variables()) - bound)
        weight -= sum(log(len(secret.values)) for secret in model.secrets.by_name.values())
        proved = propagator.settled | counting.forced(problem, self._deadline)
        hidden = set(range(len(self._shown))) - evidence.revealed
        has_safe = any(proved.get(i) is False for i in hidden - self._unread)
        return _Weighed(weight, has_safe or all(map(proved.get, hidden)))

    def _log_ways(self, component: Constraints) -> dict[int, float]:
        """By the number of mines. Most components are the same whatever the cell shows."""
        if component not in self._ways:
            found = {}
            if counting.mine_counts(component, self._deadline):
                count = counting.count_component(component, self._deadline)
                found = dict(enumerate(count.log_ways, count.fewest))
            self._ways[component] = found
        return self._ways[component]


def _any_value(rule: Rule) -> Rule:
    """A clue that shows 0 in just those layouts in which this one has a value."""
    return Rule(rule.name + "*", lambda graph, cell: rule.form(graph, cell).showing(lambda _: 0))


def _convolved(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    terms = defaultdict(list)
    for mines, ways in one.items():
        for more, further in other.items():
            terms[mines + more].append(ways + further)
    return {mines: _log_sum(ways) for mines, ways in terms.items()}


def _log_sum(terms: list[float]) -> float:
    top = max(terms, default=-inf)
    return top if top == -inf else top + log(sum(exp(term - top) for term in terms))


def _log_binomial(cells: int, mines: int) -> float:
    if not 0 <= mines <= cells:
        return -inf
    return lgamma(cells + 1) - lgamma(mines + 1) - lgamma(cells - mines + 1)
