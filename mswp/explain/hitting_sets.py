"""The fewest clues that prove a cell, by implicit hitting sets.

A layout that gives the cell its other value breaks some clues, and every proof must use one of
them. So a proof grows by one such clue at a time, until no such layout is left.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Set
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from mswp.explain.layout_repair import LayoutRepair, TooDeep
from mswp.inference.constraints import FIRST_SECRET
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL


class OverBudget(Exception):
    """The search has done all the work that it was allowed."""


class _LowerBound(NamedTuple):
    """No proof of a cell has `size` clues or fewer, as changes within `flips` showed."""

    size: float
    flips: set[int]


class HittingSetSearch:
    """Searches size by size. What it ruled out stands until something changes nearby."""

    def __init__(self, evidence: Evidence, repair: LayoutRepair) -> None:
        self.limit = math.inf
        """The repair's `work` at which the search gives up."""
        self._evidence = evidence
        self._propagator = evidence.propagator
        self._repair = repair
        self._free: set[int] = set()
        # Each is a pair: without the total, and with it.
        self._floors: tuple[dict[int, _LowerBound], ...] = ({}, {})
        self._broken: tuple[dict[int, list[tuple[set[int], set[int]]]], ...] = ()

    def refresh(self, keys: Set[int]) -> None:
        """Take in that these constraints have changed, and that cells were settled."""
        propagator = self._propagator
        keys = keys - {TOTAL}
        flips = self._repair.restore_feasibility(keys)
        self._forget(keys, flips)
        self._free = self._evidence.model.law_keys.intersection(propagator.cells)
        floors = self._floors[0]
        for cell in [
            c for c in floors if not propagator.settled.keys().isdisjoint(floors[c].flips)
        ]:
            del floors[cell]

    def _forget(self, keys: Set[int], flips: set[int]) -> None:
        propagator, floors = self._propagator, self._floors[0]
        keys = {key for cell in flips for key in propagator.keys.get(cell, ())}.union(keys) - {
            TOTAL
        }
        near = flips.union(*(propagator.cells.get(key, ()) for key in keys))
        self._floors = {c: f for c, f in floors.items() if near.isdisjoint(f.flips)}, {}
        self._broken = defaultdict(list), defaultdict(list)

    def find(
        self, size: int, total: bool, only: Collection[int] | None
    ) -> tuple[int, list[int]] | None:
        """A cell, and at most `size` sources that prove it. The total is one of them, or is not."""
        if total and not self._total_may_matter(size - 1):
            return None
        if total and (flips := self._repair.restore_feasibility([TOTAL])):
            self._forget(set(), flips)
        floors, mines = self._floors[total], self._repair.mines
        everything = self._propagator.cells.keys() - (() if total else {TOTAL})
        self._spend(1 + len(everything) // 20)
        # Safe cells come first, since they are what a player is after.
        for cell in sorted(self._candidates(total, only), key=lambda c: (c in mines, c)):
            if cell not in floors:
                floors[cell] = _LowerBound(-1, {cell})
                with suppress(TooDeep):
                    if change := self._repair.search(everything, {cell: cell not in mines}):
                        floors.update(dict.fromkeys(change, _LowerBound(math.inf, change)))
                self._spend(0)
            if floors[cell].size < size:
                used = {cell}
                found = self._grow(cell, [TOTAL] if total else [], set(), size - total, used)
                if found is not None:
                    return cell, found
                floors[cell] = _LowerBound(size, used)
        return None

    def _candidates(self, total: bool, only: Collection[int] | None) -> Iterable[int]:
        propagator, out_of_sight = (
            self._propagator,
            range(len(self._evidence.cells.nodes), FIRST_SECRET),
        )
        cells = set[int]().union(*(own for key, own in propagator.cells.items() if key != TOTAL))
        if total and (rest := propagator.cells[TOTAL] - cells):
            cells.add(min(rest))  # they are all alike
        return [
            cell for cell in cells if cell not in out_of_sight and (only is None or cell in only)
        ]

    def _total_may_matter(self, others: int) -> bool:
        """False if so few clues always leave the other cells a mine and a safe cell."""
        propagator = self._propagator
        if TOTAL not in propagator.cells or others < 0:
            return False
        if self._evidence.model.laws or self._evidence.model.secrets.by_name:
            return True
        mines, safe = [], []
        for key, cells in propagator.cells.items():
            if key != TOTAL:
                need = propagator.needs.get(key)
                low, high = propagator.conditions[key].bounds if need is None else (need, need)
                mines.append(high)
                safe.append(len(cells) - low)
        left, room = propagator.needs[TOTAL], len(propagator.cells[TOTAL])
        return sum(nlargest(others, mines)) >= left or sum(nlargest(others, safe)) >= room - left

    def _grow(
        self, cell: int, chosen: list[int], barred: set[int], more: int, used: set[int]
    ) -> list[int] | None:
        """A proof that adds at most `more` sources to those chosen, and none that is barred."""
        evidence, repair = self._evidence, self._repair
        known = self._broken[TOTAL in chosen]
        unhit = [one for one in known[cell] if one[0].isdisjoint(chosen)]
        self._spend(1 + len(known[cell]) // 40)
        if not unhit:
            active = self._free.union(evidence.open_keys(chosen))
            if (flips := repair.flips(active, {cell: cell not in repair.mines})) is None:
                return chosen
            unhit = [(set(evidence.model.sources_of(repair.broken_by(flips, active))), flips)]
            for flipped in flips:
                known[flipped] += unhit
        unhit.sort(key=lambda one: len(one[0] - barred))
        apart, taken = 0, set[int]()
        for broken, flips in unhit:  # sets with nothing in common each take a clue of their own
            if taken.isdisjoint(broken):
                apart, taken = apart + 1, taken | broken - barred
                used |= flips
                if apart > more:
                    return None
        for source in sorted(unhit[0][0] - barred):
            if (found := self._grow(cell, [*chosen, source], barred, more - 1, used)) is not None:
                return found
            barred = barred | {source}
        return None

    def _spend(self, work: int) -> None:
        self._repair.work += work
        if self._repair.work > self.limit:
            raise OverBudget
