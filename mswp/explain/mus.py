"""Minimal unsatisfiable sets (MUS): sources that cannot all hold, of which none can be dropped."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from mswp.errors import OutOfTime, Undecided
from mswp.explain.layout_repair import LayoutRepair
from mswp.inference.constraints import ExactCount, Forced, set_bits
from mswp.inference.counting import sumset
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL
from mswp.inference.problem import (
    Constraints,
    cells_in,
    component_indices,
)
from mswp.inference.satisfiability import Satisfiability
from mswp.limits import Deadline

_CLUSTERS = (1, 6, 20, 60)


class MusFinder:
    """Finds conflicts among sources. `assumed` cells and `free` sources always take part.

    A `repair`, whose layout must fit all the evidence, makes it quicker. A set of mine counts is
    held as the set bits of an integer.
    """

    def __init__(
        self,
        evidence: Evidence,
        deadline: Deadline,
        repair: LayoutRepair | None = None,
        free: Sequence[int] = (),
    ) -> None:
        self.evidence = evidence
        self.free = free
        self._repair = repair
        self._deadline = deadline
        self._test = Satisfiability(deadline)

    def is_unsatisfiable(self, sources: Sequence[int], assumed: Forced) -> bool:
        """Whether these sources cannot all hold."""
        keys = self.evidence.open_keys([*sources, *self.free])
        if self._repair:
            return self._repair.flips(set(keys), assumed) is None
        return not self._test.holds(self._chosen([*sources, *self.free], _stated(assumed)))

    def find_mus(self, sources: Sequence[int], assumed: Forced) -> list[int]:
        """A minimal conflict within sources that cannot all hold. Earlier ones are preferred."""
        return quickxplain(sources, partial(self.is_unsatisfiable, assumed=assumed))

    def with_total(self, sources: Sequence[int], assumed: Forced) -> list[int]:
        """A minimal set of sources that conflicts with the total, given that all of them do."""
        propagator, given = self.evidence.propagator, _stated(assumed)
        hidden, total = sorted(propagator.cells.get(TOTAL, ())), propagator.needs.get(TOTAL, 0)
        if not 0 <= total <= len(hidden):
            return []
        keys = self.evidence.open_keys(sources)
        if not self.evidence.plain:
            if self._repair:
                self._repair.restore_feasibility([TOTAL])
            return quickxplain(sources, lambda some: self.is_unsatisfiable([*some, TOTAL], assumed))
        for some in () if assumed else self._clusterings(keys):
            self._deadline.check()
            with suppress(Undecided):  # too wide to count
                if not self._test.mine_counts(self._chosen(some, ()), hidden) >> total & 1:
                    keys = some
                    break
        constraints = self._chosen(keys, given)
        groups = [
            (
                [keys[i] for i in group if i < len(keys)],
                tuple(constraints[i] for i in group if i >= len(keys)),
            )
            for group in component_indices(constraints)
        ]
        try:
            return self._group_by_group(groups, len(hidden) - len(cells_in(constraints)), total)
        except OutOfTime:
            raise
        except Undecided:
            return quickxplain(keys, partial(self._excludes, 1 << total, hidden, given))

    def fits_with(self, sources: Sequence[int], total: int) -> bool:
        """Whether these sources allow the open cells to hold so many mines."""
        hidden = sorted(self.evidence.propagator.cells.get(TOTAL, ()))
        return total <= len(hidden) and self._test.holds(
            self._chosen(sources, ()), hidden, 1 << total
        )

    def _clusterings(self, keys: list[int]) -> Iterator[list[int]]:
        """Some of the counts, in ever larger clusters with no cell in common.

        Small clusters are quick to thin, and most wrong totals already conflict with them. Those
        that hold many mines are tried, and those that hold many safe cells.
        """
        propagator = self.evidence.propagator
        cells, needs = propagator.cells, propagator.needs
        for size, mines in product(_CLUSTERS, (True, False)):
            held = {key: needs[key] if mines else len(cells[key]) - needs[key] for key in keys}
            rank = {key: (-(held[key] ** 2) / max(1, len(cells[key])), key) for key in keys}
            chosen, taken = list[int](), set[int]()
            for start in sorted(keys, key=rank.__getitem__):
                cluster, own, seen, waiting = list[int](), set[int](), {start}, [start]
                for key in waiting:
                    if len(cluster) < size and taken.isdisjoint(cells[key]):
                        cluster.append(key)
                        own |= cells[key]
                        near = {k for cell in cells[key] for k in propagator.keys[cell]} - seen
                        seen |= near
                        waiting += sorted(near & rank.keys(), key=rank.__getitem__)
                chosen += cluster
                taken |= own
            yield chosen[::-1]  # the last are kept, so they should be the weightiest

    def _group_by_group(
        self, groups: list[tuple[list[int], Constraints]], free: int, total: int
    ) -> list[int]:
        """Groups meet only in the total, so each is thinned against the counts of the others."""
        cells = [sorted(cells_in(self._chosen(*group))) for group in groups]
        later = [(2 << free) - 1]
        for group, own in zip(groups[:0:-1], cells[:0:-1], strict=True):
            later.append(sumset(later[-1], self._test.mine_counts(self._chosen(*group), own)))
        kept, wanted = [], 1 << total
        for (keys, assumed), own, rest in zip(groups, cells, reversed(later), strict=False):
            fitting = sum(1 << k for k in range(len(own) + 1) if rest << k & wanted)
            needed = quickxplain(keys, partial(self._excludes, fitting, own, assumed))
            kept += needed
            before, wanted = wanted, 0
            for k in set_bits(self._test.mine_counts(self._chosen(needed, assumed), own)):
                wanted |= before >> k
        return kept

    def _chosen(self, keys: Sequence[int], assumed: Constraints) -> Constraints:
        return (*self.evidence.parts(self.evidence.open_keys(keys)).values(), *assumed)

    def _excludes(
        self, totals: int, cells: Sequence[int], assumed: Constraints, keys: Sequence[int]
    ) -> bool:
        return not self._test.holds(self._chosen(keys, assumed), cells, totals)


def _stated(assumed: Forced) -> Constraints:
    return tuple(ExactCount((cell,), int(mine)) for cell, mine in assumed.items())


def quickxplain(keys: Sequence[int], enough: Callable[[Sequence[int]], bool]) -> list[int]:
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
