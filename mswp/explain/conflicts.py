"""Minimal sets of constraints that cannot all hold."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from mswp.deduce import sat
from mswp.deduce.constraints import Constraint, Constraints, Problem, cells_in, components, linked
from mswp.deduce.frontier import Frontier
from mswp.deduce.sweep import Budget, mine_counts, sweep
from mswp.errors import OutOfTime, Undecided
from mswp.limits import Deadline

_WORK = 200_000  # about what one call to CP-SAT costs on a component this wide


class Conflicts:
    """Finds conflicts among `numbers`, by key. Constraints that are `assumed` always take part.

    A set of mine counts is held as the set bits of an integer.
    """

    def __init__(self, numbers: Mapping[int, Constraint], deadline: Deadline) -> None:
        self._numbers = numbers
        self._deadline = deadline
        self._component_counts = cache(lambda c: mine_counts(sweep(c, Budget(_WORK, deadline))))

    def clash(self, keys: Sequence[int], assumed: Constraints = ()) -> bool:
        """Whether these numbers cannot all hold, whatever the total."""
        return not self._fits(self._chosen(keys, assumed), (), None)

    def among(self, keys: Sequence[int], assumed: Constraints = ()) -> list[int]:
        """A minimal conflict within keys that `clash`. Earlier keys are preferred."""
        return _minimal(keys, partial(self.clash, assumed=assumed))

    def with_total(
        self, keys: Sequence[int], hidden: Sequence[int], total: int, assumed: Constraints = ()
    ) -> list[int]:
        """A minimal set of keys that conflicts with the total, given that all of them do."""
        constraints = self._chosen(keys, assumed)
        groups = [
            (
                [keys[i] for i in group if i < len(keys)],
                tuple(constraints[i] for i in group if i >= len(keys)),
            )
            for group in linked(constraints)
        ]
        if total > len(hidden):
            return []
        try:
            return self._group_by_group(groups, len(hidden) - len(cells_in(constraints)), total)
        except OutOfTime:
            raise
        except Undecided:
            return _minimal(keys, partial(self._excludes, 1 << total, hidden, assumed))

    def _group_by_group(
        self, groups: list[tuple[list[int], Constraints]], free: int, total: int
    ) -> list[int]:
        """Groups meet only in the total, so each is thinned against the counts of the others."""
        cells = [sorted(cells_in(self._chosen(*group))) for group in groups]
        later = [(2 << free) - 1]
        for group, own in zip(groups[:0:-1], cells[:0:-1], strict=True):
            later.append(_sums(later[-1], self._counts(self._chosen(*group), own)))
        kept, wanted = [], 1 << total
        for (keys, assumed), own, rest in zip(groups, cells, reversed(later), strict=False):
            fitting = sum(1 << k for k in range(len(own) + 1) if rest << k & wanted)
            needed = _minimal(keys, partial(self._excludes, fitting, own, assumed))
            kept += needed
            before, wanted = wanted, 0
            for k in _members(self._counts(self._chosen(needed, assumed), own)):
                wanted |= before >> k
        return kept

    def _chosen(self, keys: Sequence[int], assumed: Constraints) -> Constraints:
        return (*map(self._numbers.__getitem__, keys), *assumed)

    def _excludes(
        self, totals: int, cells: Sequence[int], assumed: Constraints, keys: Sequence[int]
    ) -> bool:
        return not self._fits(self._chosen(keys, assumed), cells, totals)

    def _fits(self, constraints: Constraints, cells: Sequence[int], totals: int | None) -> bool:
        self._deadline.check()
        try:
            return bool(self._counts(constraints, cells) & (-1 if totals is None else totals))
        except OutOfTime:
            raise
        except Undecided:
            problem = Problem(constraints, tuple(sorted(set(cells) - cells_in(constraints))))
            allowed = None if totals is None else list(_members(totals))
            return sat.fits(problem, allowed, self._deadline)

    def _counts(self, constraints: Constraints, cells: Sequence[int]) -> int:
        frontier = Frontier(dict(enumerate(constraints)))
        if not frontier.propagate():
            return 0
        problem = frontier.problem(cells, None)
        counts = ((2 << len(problem.free)) - 1) << sum(frontier.settled.values())
        for component in components(problem.constraints):
            counts = _sums(counts, self._component_counts(component))
        return counts


def _minimal(keys: Sequence[int], enough: Callable[[Sequence[int]], bool]) -> list[int]:
    """Junker's QuickXplain: a subset that is still `enough`, and is not without any one key."""

    def within(base: list[int], rest: Sequence[int], changed: bool) -> list[int]:
        if not rest or (changed and enough(base)):
            return []
        if len(rest) == 1:
            return [*rest]
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        from_late = within([*base, *early], late, True)
        return within(base + from_late, early, bool(from_late)) + from_late

    return within([], keys, True)


def _members(counts: int) -> Iterator[int]:
    return (k for k, bit in enumerate(reversed(f"{counts:b}")) if bit == "1")


def _sums(one: int, other: int) -> int:
    sums = 0
    for k in _members(other):
        sums |= one << k
    return sums
