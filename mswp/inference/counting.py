"""Exact counting in integers: how many layouts fit, and how many of them mine each cell."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import comb, gcd, inf, log
from typing import NamedTuple, TypeAlias

from mswp import kernel
from mswp.inference.layered_graph import Budget, Layer, layered_graph
from mswp.inference.problem import Constraints, Forced, Problem, cells_in, components
from mswp.limits import Deadline

WORK = 20_000_000
DENSITY = 0.2
_KERNEL_WORK = 2**25

Ways: TypeAlias = dict[int, int]
"""A count or a weight for each number of mines."""


class ExactChance(NamedTuple):
    """Each of these cells is a mine with chance `part / whole`."""

    cells: tuple[int, ...]
    part: int
    whole: int


class ComponentCount(NamedTuple):
    """A component's ways to hold `fewest` mines, one more and so on, as logarithms."""

    fewest: int
    log_ways: Sequence[float]
    chances: Callable[[Sequence[float]], dict[int, float]]
    """Each cell's chance, given the chance of each of those numbers of mines."""


def forced(problem: Problem, deadline: Deadline, work: int | None = None) -> Forced:
    """The `count` engine."""
    if problem.total is not None:
        found = exact_chances(problem, deadline, work=work)
        return {c: part > 0 for cells, part, whole in found if part in (0, whole) for c in cells}
    budget, settled = Budget(min(work or WORK, WORK), deadline), {}
    for component in components(problem.constraints):
        for cells, edges in layered_graph(component, budget):
            if (held := {mines for _, mines, _ in edges}) in ({0}, {len(cells)}):
                settled.update(dict.fromkeys(cells, held != {0}))
    return settled


def layouts(problem: Problem, deadline: Deadline) -> int:
    """How many layouts fit."""
    budget = Budget(WORK, deadline)
    ways = {0: 1}
    for component in components(problem.constraints):
        ways = product(
            ways, forward(layered_graph(component, budget), budget)[-1].get(0, {}), budget
        )
    if problem.total is None:
        return sum(ways.values()) << len(problem.free)
    rest = ways_for_rest(ways, len(problem.free), problem.total, budget)
    return sum(n * rest[mines] for mines, n in ways.items())


def exact_chances(
    problem: Problem, deadline: Deadline, density: float = DENSITY, work: int | None = None
) -> list[ExactChance]:
    """Every cell's exact chance of a mine, in a problem that is consistent."""
    budget = Budget(min(work or WORK, WORK), deadline)
    sweeps = [layered_graph(component, budget) for component in components(problem.constraints)]
    passes = [forward(steps, budget) for steps in sweeps]
    tables = [layers[-1][0] for layers in passes]
    if problem.total is None:
        prior = Fraction(str(density))
        mine, safe = prior.numerator, prior.denominator - prior.numerator
        weights = [{k: mine ** (k - min(t)) * safe ** (max(t) - k) for k in t} for t in tables]
        found = [ExactChance(problem.free, mine, mine + safe)]
    else:
        weights, far = _join(tables, problem.free, problem.total, budget)
        found = [far] if problem.free else []
    for steps, layers, weight in zip(sweeps, passes, weights, strict=True):
        found += _backward(steps, layers, weight, budget)
    return found


def count_component(component: Constraints, deadline: Deadline) -> ComponentCount:
    """One consistent component, with a budget of its own."""
    return _in_kernel(component, deadline) or _in_python(component, deadline)


def total_is_slack(problem: Problem, deadline: Deadline) -> bool:
    """Whether the free cells can make up for any change in one component, from some layout on.

    The total then forces nothing. It is far cheaper than counting with the total.
    """
    assert problem.total is not None
    sums, widest = 1, 0
    for component in components(problem.constraints):
        found = count_component(component, deadline)
        before, sums = sums << found.fewest, 0
        for more, log_ways in enumerate(found.log_ways):
            sums |= before << more if log_ways > -inf else 0
        widest = max(widest, len(found.log_ways))
    spare = range(max(widest, 1), min(len(problem.free) - max(widest, 1), problem.total) + 1)
    return any(sums >> problem.total - mines & 1 for mines in spare)


def _in_kernel(component: Constraints, deadline: Deadline) -> ComponentCount | None:
    cells = sorted(cells_in(component))
    rank = {cell: i for i, cell in enumerate(cells)}.__getitem__
    ranked = [(tuple(map(rank, held)), mines) for held, mines in component]
    if (found := kernel.weigh(ranked, len(cells), None, _KERNEL_WORK, deadline)) is None:
        return None

    def chances(held: Sequence[float]) -> dict[int, float]:
        again = kernel.weigh(ranked, len(cells), held, 4 * _KERNEL_WORK, deadline)
        assert again is not None
        return dict(zip(cells, again[2], strict=True))

    return ComponentCount(found[0], found[1], chances)


def _in_python(component: Constraints, deadline: Deadline) -> ComponentCount:
    budget = Budget(WORK, deadline)
    steps = layered_graph(component, budget)
    ways = forward(steps, budget)[-1][0]
    counts = range(min(ways), max(ways) + 1)

    def chances(held: Sequence[float]) -> dict[int, float]:
        ample, scale = Budget(2**62, deadline), max(ways.values())
        weight = {k: int(held[k - counts.start] * 2.0**200) * scale // n for k, n in ways.items()}
        found = _backward(steps, forward(steps, ample), weight, ample)
        return {cell: part / whole for cells, part, whole in found for cell in cells}

    return ComponentCount(
        counts.start, [log(ways[k]) if k in ways else -inf for k in counts], chances
    )


def forward(steps: list[Layer], budget: Budget) -> list[dict[int, Ways]]:
    """Before each step and after the last: the ways to reach each state."""
    layers: list[dict[int, Ways]] = [{0: {0: 1}}]
    for cells, edges in steps:
        last = layers[-1]
        budget.spend(2 * sum(len(last[before]) for before, _, _ in edges))
        layer: dict[int, Ways] = {}
        for before, mines, after in edges:
            choices, target = comb(len(cells), mines), layer.setdefault(after, {})
            for k, n in last[before].items():
                target[k + mines] = target.get(k + mines, 0) + n * choices
        layers.append(layer)
    return layers


def _backward(
    steps: list[Layer], layers: list[dict[int, Ways]], weight: Ways, budget: Budget
) -> Iterator[ExactChance]:
    """Each box's share, given the weight of all that lies outside for each count inside."""
    whole = sum(n * weight[k] for k, n in layers[-1][0].items())
    onward = {0: weight}
    for (cells, edges), layer in zip(reversed(steps), reversed(layers[:-1]), strict=True):
        budget.spend(_words(weight.values()) * sum(len(layer[edge[0]]) for edge in edges))
        earlier: dict[int, Ways] = {}
        held = 0
        for before, mines, after in edges:
            choices, target = comb(len(cells), mines), earlier.setdefault(before, {})
            for k, n in layer[before].items():
                rest = choices * onward[after][k + mines]
                target[k] = target.get(k, 0) + rest
                held += mines * n * rest
        onward = earlier
        yield ExactChance(cells, held, whole * len(cells))


def _join(
    tables: list[Ways], free: tuple[int, ...], total: int, budget: Budget
) -> tuple[list[Ways], ExactChance]:
    """For each component, the weight of the rest of the board. Also the free cells' share."""
    # A component whose count is fixed only shifts the total.
    total -= sum(min(table) for table in tables if len(table) == 1)
    weights = [dict.fromkeys(table, 1) for table in tables]
    varying = [i for i, table in enumerate(tables) if len(table) > 1]
    prefixes = [{0: 1}]
    for i in varying:
        prefixes.append(product(prefixes[-1], tables[i], budget))
    ways = prefixes.pop()
    rest = ways_for_rest(ways, len(free), total, budget)
    common = gcd(*rest.values())  # only ratios matter, and these can have many thousand digits
    rest = {k: n // common for k, n in rest.items()}
    part = sum(n * rest[k] * (total - k) for k, n in ways.items())
    far = ExactChance(free, part, len(free) * sum(n * rest[k] for k, n in ways.items()))
    for i, prefix in zip(reversed(varying), reversed(prefixes), strict=True):
        table = tables[i]
        budget.spend(len(prefix) * len(table) * _words(rest.values()) * _words(prefix.values()))
        weights[i] = {k: sum(n * rest[j + k] for j, n in prefix.items()) for k in table}
        rest = {j: sum(n * rest[j + k] for k, n in table.items()) for j in prefix}
    return weights, far


def product(one: Ways, other: Ways, budget: Budget) -> Ways:
    budget.spend(len(one) * len(other) * _words(one.values()))
    both: Ways = defaultdict(int)
    for i, a in one.items():
        for j, b in other.items():
            both[i + j] += a * b
    return both


def ways_for_rest(counts: Iterable[int], free: int, total: int, budget: Budget) -> Ways:
    """For each count of mines on the frontier, the ways to place the others on the free cells."""
    ways = dict.fromkeys(counts, 0)
    if spare := [total - k for k in ways if 0 <= total - k <= free]:
        choices = comb(free, min(spare))
        for mines in range(min(spare), max(spare) + 1):
            budget.spend(_words([choices]))
            if total - mines in ways:
                ways[total - mines] = choices
            choices = choices * (free - mines) // (mines + 1)
    return ways


def _words(numbers: Iterable[int]) -> int:
    """What arithmetic on these numbers costs, beside that on small ones."""
    return 1 + max(numbers, default=0).bit_length() // 512
