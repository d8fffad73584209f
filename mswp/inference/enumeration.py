"""The layouts of a problem: all of them by their rank, or uniform draws."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from math import comb
from random import Random
from typing import TypeAlias, TypeVar

from mswp.inference.layered_graph import (
    Budget,
    Layer,
    Ways,
    forward,
    kernel_graph,
    layered_graph,
    without_secrets,
)
from mswp.inference.problem import Problem, components
from mswp.inference.variable_order import single_boxes, variable_order
from mswp.limits import Deadline

T = TypeVar("T")

Choose: TypeAlias = Callable[[Sequence[int], int, int], Iterable[int]]
"""From alike cells, their number of mines and a rank among those choices, to the mines."""


class LayoutEnumerator:
    """Each rank below `size` stands for one layout of a problem. It is all integers.

    A layout includes its secrets. With `mines_only`, those that differ only in secrets are one.
    """

    def __init__(self, problem: Problem, budget: Budget, *, mines_only: bool = False) -> None:
        self._free, self._total = problem.free, problem.total
        graphs = [layered_graph(component, budget) for component in components(problem.constraints)]
        if mines_only:
            graphs = [without_secrets(layers, budget) for layers in graphs]
        self._parts = [_Component(layers, budget) for layers in graphs]
        # The ways for the parts before each part, and last for all of them.
        self._before: list[Ways] = [{0: 1}]
        for part in self._parts:
            self._before.append(_product(self._before[-1], self._by_mines(part.ways), budget))
        if self._total is None:
            self._rest = {0: 1 << len(self._free)}
        else:
            self._rest = _ways_for_rest(self._before[-1], len(self._free), self._total, budget)
        self._all = [(mines, n * self._rest[mines]) for mines, n in self._before[-1].items()]
        self.size = sum(n for _, n in self._all)

    def _by_mines(self, ways: Ways) -> Ways:
        """Without a total, how many mines a part holds is of no concern to the others."""
        return {0: sum(ways.values())} if self._total is None else ways

    def __iter__(self) -> Iterator[list[int]]:
        return (self._layout(rank, _choice) for rank in range(self.size))

    def sample(self, rng: Random) -> list[int]:
        """Every layout is exactly as likely."""
        # Drawing among alike cells afresh is as fair as following the rank, and far quicker.
        return self._layout(rng.randrange(self.size), lambda cells, n, _: rng.sample(cells, n))

    def _layout(self, rank: int, choose: Choose) -> list[int]:
        left, rank = _pick(self._all, rank)
        rank, own = divmod(rank, self._rest[left])
        if self._total is None:
            mines = list(compress(self._free, map(int, reversed(f"{own:b}"))))
        else:
            mines = list(choose(self._free, self._total - left, own))
        for part, before in zip(self._parts[::-1], self._before[-2::-1], strict=True):
            ways = self._by_mines(part.ways)
            held, rank = _pick([(k, n * before.get(left - k, 0)) for k, n in ways.items()], rank)
            rank, own = divmod(rank, ways[held])
            left -= held
            if self._total is None:
                held, own = _pick(part.ways.items(), own)
            mines += part.layout(held, own, choose)
        return mines


class _Component:
    """The layouts of one component by their rank, found by walking its layers backwards."""

    def __init__(self, layers: list[Layer], budget: Budget) -> None:
        self._layers = layers
        *self._reach, last = forward(layers, budget)
        self.ways = last.get(0, {})

    @cached_property
    def _arriving(self) -> list[dict[int, list[tuple[int, int, int]]]]:
        """For each layer and state: the sources, mines and choices of the edges that lead to it."""
        found = []
        for cells, edges in self._layers:
            found.append(arriving := defaultdict[int, list[tuple[int, int, int]]](list))
            for before, mines, after in edges:
                arriving[after].append((before, mines, comb(len(cells), mines)))
        return list(found)

    def layout(self, held: int, rank: int, choose: Choose) -> Iterator[int]:
        state = 0
        for i, layer in reversed(list(enumerate(self._layers))):
            (state, mines, choices), rank = _pick(self._options(i, state, held), rank)
            rank, own = divmod(rank, choices)
            held -= layer.weight * mines
            yield from choose(layer.cells, mines, own)

    def draw(self, held: int, fractions: Sequence[float]) -> Iterator[int]:
        """Like `layout`, for boxes of one variable. A fraction in [0, 1) decides each."""
        state = 0
        for (i, layer), fraction in zip(
            reversed(list(enumerate(self._layers))), fractions, strict=True
        ):
            options = sorted(self._options(i, state, held), key=lambda option: option[0][1])
            rank = int(fraction * 2**53) * sum(n for _, n in options) >> 53
            (state, mines, _), _ = _pick(options, rank)
            held -= layer.weight * mines
            yield from layer.cells[:mines]

    def _options(self, i: int, state: int, held: int) -> list[tuple[tuple[int, int, int], int]]:
        """The edges of a layer that lead to a state, each with its ways to arrive with `held`."""
        reach, weight = self._reach[i], self._layers[i].weight
        return [
            ((before, mines, choices), choices * reach[before].get(held - weight * mines, 0))
            for before, mines, choices in self._arriving[i][state]
        ]


def uniform_sampler(
    problem: Problem, work: int, deadline: Deadline, order: Sequence[int] | None = None
) -> Callable[[Random], list[int]] | None:
    """A function that draws a layout of a problem with a total, or None if there is no layout.

    It decides all variables in `order`, each by its chance given those before it. So a seed gives
    the same layout with and without the kernel. Raises `Undecided` if `work` runs out.
    """
    total, constraints = problem.total, problem.constraints
    assert total is not None
    if order is None:
        order = [*variable_order(constraints, deadline), *problem.free]
    if not order:
        return None if total or any(one.bounds[0] for one in constraints) else lambda rng: []
    if (graph := kernel_graph(constraints, deadline, work, order)) is not None:
        if graph.count(total) is None:
            return None
        return lambda rng: graph.draw([rng.random() for _ in order])
    budget = Budget(work, deadline)
    layers = layered_graph(constraints, budget, single_boxes(constraints, order))
    # A draw walks backwards, so the graph is reversed for it to begin at the first variable.
    for _, edges in layers:
        edges[:] = [(after, mines, before) for before, mines, after in edges]
    whole = _Component(layers[::-1], budget)
    if total not in whole.ways:
        return None
    return lambda rng: sorted(whole.draw(total, [rng.random() for _ in order]))


def _product(one: Ways, other: Ways, budget: Budget) -> Ways:
    budget.spend(len(one) * len(other) * _words(one.values()))
    both: Ways = defaultdict(int)
    for i, a in one.items():
        for j, b in other.items():
            both[i + j] += a * b
    return both


def _ways_for_rest(counts: Iterable[int], free: int, total: int, budget: Budget) -> Ways:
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


def _pick(ways: Iterable[tuple[T, int]], rank: int) -> tuple[T, int]:
    """The option whose ways hold the rank, and the rank among those."""
    for option, n in ways:
        if rank < n:
            return option, rank
        rank -= n
    raise IndexError(rank)


def _choice(cells: Sequence[int], mines: int, rank: int) -> Iterator[int]:
    """In the order of `itertools.combinations`."""
    ways = comb(len(cells), mines)
    for passed, cell in enumerate(cells):
        if rank == 0:
            yield from cells[passed : passed + mines]
            return
        with_it = ways * mines // (len(cells) - passed)
        if rank < with_it:
            ways, mines = with_it, mines - 1
            yield cell
        else:
            ways, rank = ways - with_it, rank - with_it
