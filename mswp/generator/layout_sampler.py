"""Random layouts that obey a variant's laws: uniform where they can be dealt or counted."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import NamedTuple

from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.generator.markov_chain import LayoutChain
from mswp.inference import cpsat
from mswp.inference.constraints import TRUE, Connectivity
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.enumeration import LayoutEnumerator
from mswp.inference.layered_graph import Budget
from mswp.inference.problem import Problem
from mswp.inference.propagation import reduced
from mswp.limits import NEVER, Deadline
from mswp.position import Position

NOT_UNIFORM = "the lawful layouts are too many to count, so the deal is not uniform"

WORK, QUICK_WORK = 10_000_000, 1_200_000  # for counting: about three seconds, or a third of one
_LAST_WORK, _FEW_CELLS = 30_000_000, 100
_PROBES = 200  # plain deals, of which two must be lawful for that way to be taken
_DEALS = 3000
_DRAWS = 40  # from all lawful layouts, before those that spare the start are counted apart
_KEPT = 3  # listings, which are large


class Layout(NamedTuple):
    mines: frozenset[int]
    uniform: bool


class _Open(NamedTuple):
    """What the laws leave open, the mines that they place, and the layouts if they are counted."""

    problem: Problem
    mines: frozenset[int]
    listing: LayoutEnumerator | None = None


class LayoutSampler:
    """Draws layouts for an untouched position. A draw depends on its dice, not on earlier draws."""

    def __init__(self, blank: Position, work: int) -> None:
        self._work = work
        self._blank = blank
        self._cells, self._total = cells_of(blank.graph), blank.total or 0
        self._laws = {law: law.forms(blank.graph, blank.total) for law in blank.variant.laws}
        self._counted: dict[frozenset[int], _Open | None] = {}

    def draw(self, rng: Random, spared: frozenset[int], deadline: Deadline) -> Layout | None:
        """A layout with no mine in these cells, or None if it is proved that there is none."""
        free = [i for i in range(len(self._cells.nodes)) if i not in spared]
        if len(free) < self._total or (part := self._propagated(spared)) is None:
            return None
        for _ in range(_DEALS if self._common else 0):
            deadline.check()
            if self._obeyed(dealt := rng.sample(free, self._total)):
                return Layout(frozenset(dealt), True)
        if (whole := self._count(frozenset(), deadline)) is None:
            return None
        if whole.listing:
            for _ in range(_DRAWS):
                if spared.isdisjoint(mines := whole.mines.union(whole.listing.sample(rng))):
                    return Layout(mines, True)
            if (part := self._count(spared, deadline)) is None:
                return None
        if part.listing:
            return Layout(part.mines.union(part.listing.sample(rng)), True)
        return self._uncounted(part, spared, rng, deadline)

    @cached_property
    def _common(self) -> bool:
        rng, cells = Random(0), range(len(self._cells.nodes))
        lawful = (True for _ in range(_PROBES) if self._obeyed(rng.sample(cells, self._total)))
        return next(lawful, False) and next(lawful, False)

    def _obeyed(self, mines: Iterable[int]) -> bool:
        mined = frozenset(map(self._cells.nodes.__getitem__, mines))
        for law, forms in self._laws.items():
            with law.wrap_errors():
                if any(form.breach(mined) is not None for form in forms):
                    return False
        return True

    def _propagated(self, spared: frozenset[int]) -> _Open | None:
        knowledge = Deducer(self._blank, AUTO, NEVER)
        knowledge.take(dict.fromkeys(spared, False))
        if not knowledge.frontier.propagate():
            return None
        mines = frozenset(i for i, mine in knowledge.proved.items() if mine)
        return _Open(knowledge.problem(), mines) if len(mines) <= self._total else None

    def _count(self, spared: frozenset[int], deadline: Deadline) -> _Open | None:
        if spared not in self._counted:
            if found := self._propagated(spared):
                try:
                    listing = LayoutEnumerator(found.problem, Budget(self._work, deadline))
                    found = found._replace(listing=listing) if listing.size else None
                except Undecided:
                    deadline.check()
            if len(self._counted) == _KEPT:
                self._counted.popitem()
            self._counted[spared] = found
        return self._counted[spared]

    def _uncounted(
        self, part: _Open, spared: frozenset[int], rng: Random, deadline: Deadline
    ) -> Layout | None:
        """Any one layout is lopsided and always the same, so it is only where mixing starts."""
        problem, mines = part.problem, None
        mixer = LayoutChain(problem, self._cells.neighbours, rng, deadline)
        # CP-SAT is slow to find a connected group of a given size, so a group is grown to it.
        if any(isinstance(one, Connectivity) for one in problem.constraints):
            none = dict.fromkeys(range(len(self._cells.nodes)), False)
            seed: set[int] | None = set()
            if any(reduced(one, none) != TRUE for one in problem.constraints):
                if len(none) <= _FEW_CELLS and self._work < _LAST_WORK:
                    return self._patient.draw(rng, spared, deadline)
                seed = cpsat.layout(problem._replace(total=None), deadline)
            if seed is None:
                return None
            if (mines := mixer.resized(seed)) is None and self._work < _LAST_WORK:
                return self._patient.draw(rng, spared, deadline)
        if mines is None and (mines := cpsat.layout(problem, deadline)) is None:
            return None
        return Layout(part.mines | mixer.mixed(mines), False)

    @cached_property
    def _patient(self) -> "LayoutSampler":
        """Laws that leave a group no room to grow leave few layouts, which more work may count."""
        return LayoutSampler(self._blank, _LAST_WORK)
