"""All that follows from one position, each part worked out when it is first needed."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mswp import kernel
from mswp.cells import cells_of
from mswp.deduce import counting, sat
from mswp.deduce.constraints import (
    Forced,
    Problem,
    components,
    constraints_of,
    total_may_matter,
)
from mswp.deduce.engines import Memo, count_or_cpsat
from mswp.deduce.frontier import Frontier
from mswp.deduce.windows import overlaps
from mswp.errors import OutOfTime, Undecided
from mswp.limits import Deadline
from mswp.position import HIDDEN, Position, shown_of

if TYPE_CHECKING:
    from mswp.kernel._native import Count

_WIDE = 100  # constraints, from which a component is first looked at in small windows


class Chances(NamedTuple):
    of: dict[int, float]
    errors: dict[int, float]
    """The standard error of each chance that is an estimate."""


class Deduction:
    """Works on numbered cells. Every part but `layout` takes the position to be consistent.

    A part that cannot be had raises `Undecided`, and `proved` keeps what was found until then.
    `forced` is for a caller that already knows every forced cell.
    """

    def __init__(
        self, position: Position, density: float, deadline: Deadline, forced: Forced | None = None
    ) -> None:
        self.cells = cells_of(position.graph)
        self.shown = shown_of(position)
        self.hidden = [i for i, number in enumerate(self.shown) if number == HIDDEN]
        self._total = position.total
        self._density = density
        self._deadline = deadline
        self._given = forced
        self._too_wide = False

    def __getstate__(self) -> dict[str, object]:
        """The kernel's objects cannot be pickled."""
        return {key: value for key, value in vars(self).items() if key != "_count"}

    @cached_property
    def _frontier(self) -> Frontier:
        frontier = Frontier(constraints_of(self.cells.neighbours, self.shown))
        frontier.propagate()
        return frontier

    @property
    def proved(self) -> Forced:
        """The cells that are known to be forced so far, easy ones first."""
        return self._frontier.settled

    def _problem(self) -> Problem:
        return self._frontier.problem(self.hidden, self._total)

    def _settle(self, found: Forced) -> None:
        for cell, mine in found.items():
            self._frontier.settle(cell, mine)

    def prepare(self) -> None:
        """Prove what is cheap to prove, which leaves less for CP-SAT and more after a time-out."""
        if self._count is not None:
            if self._count.status == "exact":
                self.forced  # noqa: B018
            return
        memo = Memo(counting.forced, self._deadline)
        while self._frontier.propagate() and (changed := self._frontier.changed_components()):
            found: Forced = {}
            try:
                for component in sorted(changed, key=len):
                    for part in [component] if len(component) < _WIDE else overlaps(component):
                        try:
                            found |= memo.forced(part)
                        except Undecided:
                            self._deadline.check()
            finally:
                self._settle(found)

    @cached_property
    def layout(self) -> set[int] | None:
        """The mines of a layout that CP-SAT found to fit, or None if there is none."""
        if not self._frontier.propagate():
            return None
        mines = sat.layout(self._problem(), self._deadline)
        return None if mines is None else mines | {i for i, mine in self.proved.items() if mine}

    @cached_property
    def forced(self) -> Forced:
        if self._given is not None:
            self._settle({i: self._given[i] for i in self.hidden if i in self._given})
        elif self._count is not None and self._count.status == "exact":
            self._settle(dict.fromkeys(self._count.safe, False))
            self._settle(dict.fromkeys(self._count.mines, True))
        else:
            for component in sorted(components(self._problem().constraints), key=len):
                self._settle(count_or_cpsat(Problem(component), self._deadline))
            if total_may_matter(problem := self._problem()):
                self._settle(count_or_cpsat(problem, self._deadline))
        return self.proved

    @cached_property
    def chances(self) -> Chances:
        """Exact if the position can be counted, and estimated if not."""
        if self._count is not None and self._count.status == "exact":
            chances = self._count.chances
            return Chances({i: chances[i] for i in self.hidden}, {})
        found = {i: float(mine) for i, mine in self.forced.items()}
        errors = {}
        try:
            for cells, part, whole in self._shares():
                found.update(dict.fromkeys(cells, part / whole))
        except OutOfTime:
            raise
        except Undecided:
            from mswp.deduce.estimate import estimate

            for i, guess in estimate(self._problem(), self._density, self._deadline).items():
                found[i], errors[i] = guess
        return Chances({i: found[i] for i in self.hidden}, errors)

    @cached_property
    def layouts(self) -> int:
        self.forced  # noqa: B018  (settling them first narrows the sweep)
        return counting.layouts(self._problem(), self._deadline)

    def _shares(self) -> list[counting.Share]:
        if self._too_wide:  # it gave up, and Python would get no further
            raise Undecided
        return counting.shares(self._problem(), self._deadline, self._density)

    @cached_property
    def _count(self) -> Count | None:
        """The kernel's count, unless there is no kernel or the position is too wide for it."""
        count = kernel.count(self.cells, self.shown, self._total, self._density, self._deadline)
        self._too_wide = count is not None and count.status == "too wide"
        return None if self._too_wide else count
