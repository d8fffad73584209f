"""The layouts of a problem by their rank, found by walking the forward sweep backwards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from math import comb
from random import Random
from typing import TypeAlias, TypeVar

from mswp.inference.counting import Ways, forward, product, ways_for_rest
from mswp.inference.layered_graph import Budget, Layer, layered_graph
from mswp.inference.problem import Problem, components

T = TypeVar("T")

Choose: TypeAlias = Callable[[Sequence[int], int, int], Iterable[int]]
"""From alike cells, their number of mines and a rank among those choices, to the mines."""


class LayoutEnumerator:
    """Each rank below `size` stands for one layout of a problem. It is all integers."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._free, self._total = problem.free, problem.total
        self._parts = [
            _Component(layered_graph(c, budget), budget) for c in components(problem.constraints)
        ]
        # The ways for the parts before each part, and last for all of them.
        self._before: list[Ways] = [{0: 1}]
        for part in self._parts:
            self._before.append(product(self._before[-1], self._by_mines(part.ways), budget))
        if self._total is None:
            self._rest = {0: 1 << len(self._free)}
        else:
            self._rest = ways_for_rest(self._before[-1], len(self._free), self._total, budget)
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
    """One component."""

    def __init__(self, steps: list[Layer], budget: Budget) -> None:
        *layers, last = forward(steps, budget)
        self.ways = last.get(0, {})
        self._steps = []
        for (cells, edges), layer in zip(steps[::-1], layers[::-1], strict=True):
            arriving = defaultdict(list)
            for before, mines, after in edges:
                arriving[after].append((before, mines, comb(len(cells), mines)))
            self._steps.append((cells, arriving, layer))

    def layout(self, held: int, rank: int, choose: Choose) -> Iterator[int]:
        state = 0
        for cells, arriving, layer in self._steps:
            ways = [(e, layer[e[0]].get(held - e[1], 0) * e[2]) for e in arriving[state]]
            (state, mines, choices), rank = _pick(ways, rank)
            rank, own = divmod(rank, choices)
            held -= mines
            yield from choose(cells, mines, own)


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
