"""All that follows from one position, each part worked out when it is first needed."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from mswp import kernel
from mswp.budgets import budgets
from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.inference import counting, cpsat
from mswp.inference.constraints import FIRST_SECRET, Forced
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO, COUNT, SINGLE_POINT, Engine
from mswp.inference.enumeration import uniform_sampler
from mswp.inference.model import ConstraintModel
from mswp.inference.probabilities import Chances, chances
from mswp.inference.problem import Problem
from mswp.limits import Deadline
from mswp.position import HIDDEN, Position, numbers_by_index, packed_numbers

if TYPE_CHECKING:
    from mswp.kernel._native import Count


class Deduction:
    """Works on indexed cells. Every part but `layout` and `consistent` takes a layout to exist.

    A part that cannot be had raises `Undecided`, and `proved` keeps what was found until then.
    With no `engine`, counting decides what is forced where it can, and CP-SAT elsewhere. `forced`
    is for a caller that already knows every forced cell.
    """

    def __init__(
        self,
        position: Position,
        density: float,
        deadline: Deadline,
        engine: Engine = AUTO,
        forced: Forced | None = None,
    ) -> None:
        self.cells = cells_of(position.graph)
        self._position = position
        self._density = density
        self._deadline = deadline
        self._engine = engine
        self._given = forced

    def __getstate__(self) -> dict[str, object]:
        """The kernel's objects and the plugins' functions cannot be pickled."""
        return {k: v for k, v in vars(self).items() if k not in ("_count", "_deducer", "model")}

    @cached_property
    def hidden(self) -> list[int]:
        if packed_numbers(self._position):
            return [i for i, n in enumerate(numbers_by_index(self._position)) if n == HIDDEN]
        return list(map(self.cells.index.__getitem__, self._position.hidden))

    @cached_property
    def model(self) -> ConstraintModel:
        """The kernel's count of a classic position needs none, so it is compiled on demand."""
        return ConstraintModel(self._position)

    @cached_property
    def _deducer(self) -> Deducer:
        deducer = Deducer(self.model, self._engine, self._deadline)
        deducer.propagator.propagate()
        if self._given is not None:
            deducer.take({i: self._given[i] for i in self.hidden if i in self._given}, True)
        elif count := self.exact_count():
            deducer.take(dict.fromkeys(count.safe, False) | dict.fromkeys(count.mines, True), True)
        return deducer

    @property
    def _counted(self) -> bool:
        """Whether the kernel's count says what is forced."""
        return self._engine in (AUTO, COUNT) and self._count is not None

    def exact_count(self) -> Count | None:
        """The kernel's count, if that alone gives the forced cells and the chances."""
        count = self._count if self._engine in (AUTO, COUNT) else None
        return count if count is not None and count.status == "exact" else None

    @property
    def proved(self) -> Forced:
        """The hidden cells and secrets that are known to be forced so far, easy ones first."""
        try:
            deducer = self._deducer
        except Undecided:  # no time was left even for the count
            deducer = Deducer(self.model, SINGLE_POINT, self._deadline)
            deducer.propagator.propagate()
        out_of_sight, revealed = range(len(self.cells.nodes), FIRST_SECRET), deducer.revealed
        proved = deducer.proved.items()
        return {i: mine for i, mine in proved if i not in out_of_sight and i not in revealed}

    @cached_property
    def consistent(self) -> bool:
        if self._counted and self._count:
            return self._count.status == "exact"
        if self._model_count is not None:
            return self._model_count.consistent
        return self.layout is not None

    @cached_property
    def layout(self) -> set[int] | None:
        """The mines of a layout that fits, or None if there is none."""
        if self.exact_count() and (total := self._position.total) is not None:
            shown = numbers_by_index(self._position)
            if draw := kernel.sampler(self.cells, shown, total, self._deadline):
                return set(draw(0, 0))  # far sooner than CP-SAT is even imported
        deducer = self._deducer
        deducer.complete(cheaply=True)  # this leaves less to search, and more after a time-out
        if deducer.propagator.broken is not None:
            return None
        mines = self._any_layout(deducer.problem())
        return None if mines is None else mines | {i for i, mine in deducer.proved.items() if mine}

    def _any_layout(self, problem: Problem) -> set[int] | None:
        # CP-SAT can take seconds to find a connected layout that a count draws at once.
        if problem.total is not None and self._model_count is not None:
            with suppress(Undecided):
                draw = uniform_sampler(problem, budgets().joint_count, self._deadline)
                return None if draw is None else set(draw(Random(0)))
        return cpsat.layout(problem, self._deadline)

    @cached_property
    def forced(self) -> Forced:
        self._find_forced()
        return self.proved

    def _find_forced(self) -> None:
        if (count := self._model_count) and count.consistent:
            self._deducer.take(count.forced, True)
        self._deducer.complete()
        if not self._engine.complete and not self.proved.keys() >= set(self.hidden):
            raise Undecided("the engine single-point does not find every forced cell")

    @cached_property
    def chances(self) -> Chances:
        """Exact if the position can be counted, and estimated if not."""
        if self._count is not None and self._count.status == "exact":
            exact = self._count.chances
            return Chances({i: exact[i] for i in self.hidden}, {})
        found = {i: float(mine) for i, mine in self.forced.items()}
        if (count := self._model_count) and count.consistent:
            found = count.chances | found
            return Chances({i: found[i] for i in self.hidden}, {})
        problem = self._deducer.problem()
        rest = chances(problem, self._density, self._deadline, self._open_layout)
        found |= rest.of
        errors = {i: rest.errors[i] for i in self.hidden if i in rest.errors}
        return rest._replace(of={i: found[i] for i in self.hidden}, errors=errors)

    def _open_layout(self) -> set[int]:
        return (self.layout or set()).difference(self._deducer.proved)

    @cached_property
    def layouts(self) -> int:
        return counting.layouts(self.rest(), self._deadline)

    def rest(self) -> Problem:
        """What is open once the forced cells are settled, which makes counting narrower."""
        self._find_forced()
        return self._deducer.problem()

    @cached_property
    def _model_count(self) -> counting.Count | None:
        """The kernel's count of what propagation leaves open, where `_count` does not apply."""
        if self._position.classic or self._engine not in (AUTO, COUNT):
            return None
        if self._deducer.propagator.broken is not None:
            return counting.Count(False, {}, {})
        try:
            return counting.kernel_count(self._deducer.problem(), self._deadline, self._density)
        except Undecided:
            self._deadline.check()
            return None

    @cached_property
    def _count(self) -> Count | None:
        """The kernel's count, unless there is no kernel or the position is not for it."""
        position = self._position
        if not position.classic:
            return None
        shown = packed_numbers(position) or numbers_by_index(position)
        count = kernel.count(self.cells, shown, position.total, self._density, self._deadline)
        return None if count is None or count.status == "too wide" else count
