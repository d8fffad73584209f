"""Random layouts that obey a variant's laws: uniform where they can be dealt or counted."""

from collections.abc import Callable, Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

from mswp.budgets import budgets
from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.generator.markov_chain import LayoutChain
from mswp.inference import cpsat
from mswp.inference.constraints import TRUE, Connectivity
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.enumeration import uniform_sampler
from mswp.inference.model import ConstraintModel
from mswp.inference.problem import Problem
from mswp.inference.propagation import reduced
from mswp.inference.regions import rules_out_total
from mswp.inference.secret_variables import cells_only
from mswp.limits import Deadline
from mswp.position import Position

NOT_UNIFORM = "the lawful layouts are too many to count, so the deal is not uniform"

_FEW_CELLS = 100  # up to which a larger count is tried before CP-SAT seeks a connected group
# Plain deals are used if so many of so many obey the laws. A count pays off sooner for many draws.
_PROBES, _QUICK_PROBES = (2, 200), (1, 600)
_KEPT = 3  # layered graphs, which are large


class Layout(NamedTuple):
    mines: frozenset[int]
    uniform: bool


class _Remainder(NamedTuple):
    """What the laws leave open, the mines that they place, and a sampler if it was counted."""

    problem: Problem
    mines: frozenset[int]
    draw: Callable[[Random], list[int]] | None = None


class LayoutSampler:
    """Draws layouts for an untouched position. A draw depends on its `rng`, not on earlier draws.

    If `quick`, it soon gives up counting the layouts.
    """

    def __init__(self, position: Position, quick: bool) -> None:
        self._quick = quick
        self._position = position
        self._cells, self._total = cells_of(position.graph), position.total or 0
        self._laws = {
            law: law.forms(position.graph, position.total)
            for law in position.variant.rules_with_laws
        }
        self._often_obeyed: bool | None = None
        self._counted: dict[tuple[frozenset[int], int], _Remainder | None] = {}

    def draw(self, rng: Random, spared: frozenset[int], deadline: Deadline) -> Layout | None:
        """A layout with no mine in these cells, or None if it is proved that there is none."""
        free = [i for i in range(len(self._cells.nodes)) if i not in spared]
        if len(free) < self._total:
            return None
        for _ in range(budgets().plain_deals if self._is_often_obeyed(deadline) else 0):
            if self._obeyed(dealt := rng.sample(free, self._total), deadline):
                return Layout(frozenset(dealt), True)
        work = budgets().quick_deal if self._quick else budgets().deal
        layout = self._draw_by_counting(rng, spared, work, deadline)
        return layout and layout._replace(mines=frozenset(cells_only(layout.mines)))

    def _is_often_obeyed(self, deadline: Deadline) -> bool:
        """Whether a deal that ignores the laws has a fair chance to obey them."""
        forms = [form for parts in self._laws.values() for form in parts]
        if any(form.secrets and form.cells for form in forms):
            return False  # a layout counts as often as there are secrets that fit it
        if self._often_obeyed is None:
            rng, cells = Random(0), range(len(self._cells.nodes))
            needed, probes = _QUICK_PROBES if self._quick else _PROBES
            deals = (rng.sample(cells, self._total) for _ in range(probes))
            obeying = (dealt for dealt in deals if self._obeyed(dealt, deadline))
            self._often_obeyed = len(list(islice(obeying, needed))) == needed
        return self._often_obeyed

    def _obeyed(self, mines: Iterable[int], deadline: Deadline) -> bool:
        deadline.check()
        mined = frozenset(map(self._cells.nodes.__getitem__, mines))
        for law, forms in self._laws.items():
            with law.wrap_errors():
                if any(form.breach(mined) is not None for form in forms if not form.secrets):
                    return False
        return True

    def _draw_by_counting(
        self, rng: Random, spared: frozenset[int], work: int, deadline: Deadline
    ) -> Layout | None:
        if (whole := self._count(frozenset(), work, deadline)) is None:
            return None
        if whole.draw:
            for _ in range(budgets().whole_draws):
                if spared.isdisjoint(mines := whole.mines.union(whole.draw(rng))):
                    return Layout(mines, True)
            part = self._count(spared, work, deadline)
        else:
            part = self._propagated(spared, deadline) if spared else whole
        if part is None:
            return None
        if part.draw:
            return Layout(part.mines.union(part.draw(rng)), True)
        return self._draw_by_chain(part, rng, spared, work, deadline)

    def _propagated(self, spared: frozenset[int], deadline: Deadline) -> _Remainder | None:
        deducer = Deducer(ConstraintModel(self._position), AUTO, deadline)
        deducer.take(dict.fromkeys(spared, False))
        if not deducer.propagator.propagate():
            return None
        problem = deducer.problem()
        if any(rules_out_total(one, problem) for one in problem.constraints):
            return None
        mines = frozenset(i for i, mine in deducer.proved.items() if mine)
        return _Remainder(problem, mines) if (problem.total or 0) >= 0 else None

    def _count(self, spared: frozenset[int], work: int, deadline: Deadline) -> _Remainder | None:
        if (spared, work) not in self._counted:
            if found := self._propagated(spared, deadline):
                try:
                    draw = uniform_sampler(found.problem, work, deadline)
                    found = found._replace(draw=draw) if draw else None
                except Undecided:
                    deadline.check()
            if len(self._counted) == _KEPT:
                self._counted.popitem()
            self._counted[spared, work] = found
        return self._counted[spared, work]

    def _draw_by_chain(
        self, part: _Remainder, rng: Random, spared: frozenset[int], work: int, deadline: Deadline
    ) -> Layout | None:
        """CP-SAT's layout is lopsided and always the same, so it is only where the chain starts."""
        problem = part.problem
        layout: set[int] | None = None
        chain = LayoutChain(problem, self._cells.neighbours, rng, deadline)
        # CP-SAT is slow to find a connected group of a given size, so a group is grown to it. Laws
        # that leave it no room to grow leave few layouts, which more work may count.
        if any(isinstance(one, Connectivity) for one in problem.constraints):
            most = budgets().sparse_deal
            no_mines = dict.fromkeys(range(len(self._cells.nodes)), False)
            layout = set()
            if any(reduced(one, no_mines) != TRUE for one in problem.constraints):
                if len(no_mines) <= _FEW_CELLS and work < most:
                    return self._draw_by_counting(rng, spared, most, deadline)
                if (layout := cpsat.layout(problem._replace(total=None), deadline)) is None:
                    return None
            if not chain.resize(layout):
                if work < most:
                    return self._draw_by_counting(rng, spared, most, deadline)
                layout = None
        if layout is None and (layout := cpsat.layout(problem, deadline)) is None:
            return None
        chain.mix(layout)
        return Layout(part.mines | layout, False)
