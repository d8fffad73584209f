"""Exact counting: which variables are forced, and how likely each is to be a mine.

The kernel does it where it is installed. Python gives the same answers, from integers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import comb, inf, log
from typing import NamedTuple

from mswp import kernel
from mswp.budgets import budgets
from mswp.inference.constraints import Forced, set_bits
from mswp.inference.enumeration import LayoutEnumerator
from mswp.inference.layered_graph import Budget, Layer, Ways, forward, kernel_graph, layered_graph
from mswp.inference.problem import Constraints, Problem, cells_in, components
from mswp.limits import Deadline

DENSITY = 0.2


class Count(NamedTuple):
    """All that one count of a problem gives. If it is not `consistent`, the rest is empty."""

    consistent: bool
    forced: Forced
    chances: dict[int, float]


class ComponentCount(NamedTuple):
    """A component's ways to hold `fewest` mines, one more and so on, as logarithms."""

    fewest: int
    log_ways: Sequence[float]
    chances: Callable[[Sequence[float]], dict[int, float]]
    """Each variable's chance, given the chance of each of those numbers of mines."""


def kernel_count(
    problem: Problem, deadline: Deadline, density: float = DENSITY, work: int | None = None
) -> Count | None:
    """Count a whole problem at once, or return None if there is no kernel.

    Raises `Undecided` if it is too wide for `work`, which defaults to the full budget.
    """
    if (graph := kernel_graph(problem.constraints, deadline, work)) is None:
        return None
    found = graph.count(problem.total, problem.free, density)
    return Count(False, {}, {}) if found is None else Count(True, found.forced, found.chances)


def forced(problem: Problem, deadline: Deadline, work: int | None = None) -> Forced:
    """The `count` engine: the forced variables of a consistent problem."""
    if (count := kernel_count(problem, deadline, work=work)) is not None:
        return count.forced
    budget = _budget(deadline, work)
    graphs = [layered_graph(component, budget) for component in components(problem.constraints)]
    reaches = [_reachable(layers, budget) for layers in graphs]
    possible, found = [reach[-1].get(0, 0) for reach in reaches], {}
    if problem.total is not None:
        possible, left = _meeting_total(possible, len(problem.free), problem.total, budget)
        if left in ({0}, {len(problem.free)}):
            found = dict.fromkeys(problem.free, left != {0})
    for layers, reach, counts in zip(graphs, reaches, possible, strict=True):
        wanted = {0: counts}
        for layer, reached in zip(layers[::-1], reach[-2::-1], strict=True):
            earlier, held, weight = defaultdict[int, int](int), set(), layer.weight
            for before, mines, after in layer.edges:
                if fitting := reached[before] & wanted[after] >> weight * mines:
                    earlier[before] |= fitting
                    held.add(mines)
            if held in ({0}, {len(layer.cells)}):
                found.update(dict.fromkeys(layer.cells, held != {0}))
            wanted = earlier
    return found


def layouts(problem: Problem, deadline: Deadline) -> int:
    """How many sets of mines fit."""
    return LayoutEnumerator(problem, _budget(deadline), mines_only=True).size


def mine_counts(component: Constraints, deadline: Deadline, work: int | None = None) -> int:
    """The numbers of mines that a component can hold, as the set bits of an integer."""
    if not cells_in(component) or (graph := kernel_graph(component, deadline, work)) is None:
        budget = _budget(deadline, work)
        return _reachable(layered_graph(component, budget), budget)[-1].get(0, 0)
    if graph.count() is None:
        return 0
    fewest, log_ways = graph.log_ways()
    return sum(1 << mines for mines, ways in enumerate(log_ways, fewest) if ways > -inf)


def sumset(one: int, other: int) -> int:
    """Every sum of a number from each set. The sets are the set bits of integers."""
    sums = 0
    for number in set_bits(other):
        sums |= one << number
    return sums


def total_is_slack(problem: Problem, deadline: Deadline) -> bool:
    """Whether the free cells can make up for any change in one component, from some layout on.

    The total then forces nothing. This is far cheaper than counting with the total.
    """
    assert problem.total is not None
    sums, widest = 1, 1
    for component in components(problem.constraints):
        counts = mine_counts(component, deadline)
        sums = sumset(sums, counts)
        widest = max(widest, counts.bit_length() - next(set_bits(counts), 0))
    spare = range(widest, min(len(problem.free) - widest, problem.total) + 1)
    return any(sums >> problem.total - mines & 1 for mines in spare)


def count_component(component: Constraints, deadline: Deadline) -> ComponentCount:
    """Count one consistent component, with a budget of its own."""
    if (graph := kernel_graph(component, deadline, None)) is not None:
        _fitting(graph.count())
        return ComponentCount(*graph.log_ways(), lambda held: _fitting(graph.count(held=held)))
    budget = _budget(deadline)
    layers = layered_graph(component, budget)
    ways = forward(layers, budget)[-1][0]
    counts = range(min(ways), max(ways) + 1)

    def chances(held: Sequence[float]) -> dict[int, float]:
        scale = max(ways.values())
        weights = {k: int(held[k - counts.start] * 2.0**200) * scale // n for k, n in ways.items()}
        return _chances(layers, weights, deadline)

    log_ways = [log(ways[k]) if k in ways else -inf for k in counts]
    return ComponentCount(counts.start, log_ways, chances)


def _fitting(count: kernel.Count | None) -> dict[int, float]:
    if count is None:
        raise ValueError("no layout fits the constraints")
    return count.chances


def _budget(deadline: Deadline, work: int | None = None) -> Budget:
    return Budget(budgets().count if work is None else min(work, budgets().count), deadline)


def _reachable(layers: list[Layer], budget: Budget) -> list[dict[int, int]]:
    """Before each layer and after the last: the numbers of mines that reach each state, as bits."""
    reach = [{0: 1}]
    for layer in layers:
        budget.spend(len(layer.edges))
        following, weight = defaultdict[int, int](int), layer.weight
        for before, mines, after in layer.edges:
            following[after] |= reach[-1][before] << weight * mines
        reach.append(following)
    return reach


def _meeting_total(
    counts: Iterable[int], free: int, total: int, budget: Budget
) -> tuple[list[int], set[int]]:
    """Keep those of each component's numbers of mines with which the total can be met.

    It also returns the numbers of mines that the free cells can hold.
    """
    sums, steps = 1, []
    for own in counts:
        budget.spend(1 + own.bit_count() * sums.bit_length() // 512)
        steps.append((sums, own))
        sums = sumset(sums, own)
    placed = [mines for mines in set_bits(sums) if 0 <= total - mines <= free]
    wanted, possible = sum(1 << mines for mines in placed), []
    for before, own in reversed(steps):
        fitting = [mines for mines in set_bits(own) if before << mines & wanted]
        possible.append(sum(1 << mines for mines in fitting))
        later, wanted = wanted, 0
        for mines in fitting:
            wanted |= later >> mines
    return possible[::-1], {total - mines for mines in placed}


def _chances(layers: list[Layer], weights: Ways, deadline: Deadline) -> dict[int, float]:
    """Each variable's chance, given the weight of a layout with each number of mines."""
    *reach, last = forward(layers, Budget(2**62, deadline))
    whole = sum(n * weights[k] for k, n in last[0].items())
    onward, found = {0: weights}, {}
    for layer, reached in zip(layers[::-1], reach[::-1], strict=True):
        deadline.check()
        earlier: dict[int, Ways] = {}
        held, size, weight = 0, len(layer.cells), layer.weight
        for before, mines, after in layer.edges:
            choices, target = comb(size, mines), earlier.setdefault(before, {})
            for k, n in reached[before].items():
                rest = choices * onward[after][k + weight * mines]
                target[k] = target.get(k, 0) + rest
                held += mines * n * rest
        onward = earlier
        found.update(dict.fromkeys(layer.cells, held / (whole * size)))
    return found
