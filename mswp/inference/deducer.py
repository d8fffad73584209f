"""The one deduction loop: single clues, then components, then the total.

The solver, the analysis, the referee and the generator all find their forced cells here.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from mswp.budgets import budgets
from mswp.cells import Cell
from mswp.clues import Clue
from mswp.errors import Undecided
from mswp.inference import counting
from mswp.inference.constraints import Forced
from mswp.inference.engines import AUTO, COUNT, CPSAT, ComponentCache, Engine
from mswp.inference.evidence import Evidence
from mswp.inference.model import ConstraintModel
from mswp.inference.presolve import failed_literal_probing, pairwise_bounds
from mswp.inference.problem import Constraints, Problem, total_may_matter
from mswp.inference.windows import overlaps
from mswp.limits import Deadline

_WIDE = 100  # constraints, from which a component is first looked at in small windows


class Deducer:
    """What a player's clues force, kept up with a game and computed only as far as is asked.

    On an inconsistent position it proves anything or nothing.

    The engine `auto` first tries cheap rules that go beyond single constraints. So does every
    complete engine where there are other sources than numbers, since a group or a law joins the
    whole board into one component.
    """

    def __init__(self, model: ConstraintModel, engine: Engine, deadline: Deadline) -> None:
        self.model = model
        self.evidence = Evidence(model, with_total=False)
        self.cells = model.cells
        self.revealed = self.evidence.revealed
        self.propagator = self.evidence.propagator
        self._engine = engine
        self._deadline = deadline
        self._cache = ComponentCache(engine, deadline)
        self._windows_seen: set[Constraints] = set()
        only_numbers = not (model.position.variant or model.position.groups)
        self._presolve = engine.complete and (engine is AUTO or not only_numbers)
        self._given_up: dict[Constraints | Problem, Undecided] = {}
        self._countable = budgets().counted_cells if engine in (AUTO, COUNT) else 0
        self._complete = False

    @property
    def proved(self) -> Forced:
        """The cells that are revealed, or known so far to be forced, in the order of finding."""
        return self.propagator.settled

    def see(self, numbers: Mapping[Cell, int], clues: Mapping[Cell, Clue] | None = None) -> None:
        """Take in what cells have just shown."""
        if self.evidence.see(numbers, clues or {}):
            self._complete = False

    def take(self, found: Forced, complete: bool = False) -> None:
        """Take in cells that are known by other means, and perhaps are all that is forced."""
        for i, mine in found.items():
            self.evidence.settle(i, mine)
        self._complete = complete

    def problem(self) -> Problem:
        """All that is still open."""
        return self.evidence.problem()

    def learn(self, cheaply: bool = False) -> Forced:
        """Prove more cells, by the cheapest means that can, and give them. Empty if none is forced.

        Raises `Undecided` if none was found and a budget ran out. With `cheaply`, the engine is
        not asked.
        """
        if easy := self.propagator.single_point():
            return easy[1]
        if self._complete or self.propagator.broken is not None:
            return {}
        self._deadline.check()
        if not cheaply and (counted := self._by_whole_count()) is not None:
            return counted
        if self._presolve and (found := pairwise_bounds(self.propagator) or self._probe()):
            return self._settle(found)
        parts = self.propagator.changed_components()
        try:
            if self._presolve and (found := self._by_windows(parts)):
                return found
            if cheaply:
                return {}
            found, parts = self._by_components(parts)
        finally:  # what is not done is taken up again
            self.propagator.retry(parts)
        return found or self._by_total(parts)

    def complete(self, cheaply: bool = False) -> None:
        """Prove all that is forced."""
        while self.propagator.propagate() and self.learn(cheaply):
            pass

    def is_mine(self, i: int) -> bool | None:
        """Whether a cell is forced to be a mine or to be safe, or None if neither."""
        while i not in self.proved:
            if not self.learn():
                return None
        return self.proved[i]

    def _settle(self, found: Forced) -> Forced:
        found = dict(sorted(found.items()))
        for i, mine in found.items():
            self.propagator.settle(i, mine)
        return found

    def _by_whole_count(self) -> Forced | None:
        """All that is forced, if the kernel counts it sooner than Python could look for some."""
        size, work = len(self.propagator.keys), budgets().quick_count
        if not self.propagator.conditions or size > self._countable:
            return None
        try:
            count = counting.kernel_count(self.problem(), self._deadline, work=work)
        except Undecided:
            self._deadline.check()
            self._countable = size * 9 // 10
            return None
        if count is None:
            self._countable = 0
            return None
        self._complete = True
        return self._settle(count.forced)

    def _probe(self) -> Forced:
        worthwhile = (
            self.propagator.conditions and len(self.propagator.keys) <= budgets().probed_cells
        )
        return (
            failed_literal_probing(self.propagator, sorted(self.propagator.keys))
            if worthwhile
            else {}
        )

    def _by_windows(self, parts: list[list[int]]) -> Forced:
        found: Forced = {}
        try:
            for keys in parts:
                if len(keys) >= _WIDE:
                    counts = self.propagator.constraints(self.propagator.needs.keys() & keys)
                    for window in overlaps(counts):
                        if window not in self._windows_seen:
                            self._windows_seen.add(window)
                            with suppress(Undecided):
                                found |= self._cache.forced(window)
                            self._deadline.check()
        finally:
            found = self._settle(found)
        return found

    def _by_components(self, parts: list[list[int]]) -> tuple[Forced, list[list[int]]]:
        """What the engine finds, and the parts that it gave up. The others are exhausted."""
        found: Forced = {}
        too_hard = []
        try:
            for keys in sorted(parts, key=len):
                if len(keys) == 1 and keys[0] in self.propagator.needs:
                    continue  # a lone count that is open has said all that it can
                forced = self._attempt(self.propagator.constraints(keys), self._cache.forced)
                found |= forced or {}
                if forced is None:
                    too_hard.append(keys)
        finally:
            found = self._settle(found)
        self.propagator.forget_changes()
        return found, too_hard

    def _by_total(self, too_hard: list[list[int]]) -> Forced:
        if too_hard:
            raise self._given_up[self.propagator.constraints(too_hard[0])]
        found: Forced | None = {}
        if self.model.total is None or self.propagator.implies_total(self.model.size):
            self._complete = True
            return {}
        if total_may_matter(problem := self.problem()) and not self._is_slack(problem):
            found = self._attempt(problem, lambda whole: self._engine.forced(whole, self._deadline))
        if found is None:
            raise self._given_up[problem]
        self._complete = not found or self._engine.complete
        return self._settle(found)

    def _is_slack(self, problem: Problem) -> bool:
        may_count = self._presolve and self._engine is not CPSAT
        if may_count and len(problem.constraints) >= _WIDE and not self.propagator.conditions:
            with suppress(Undecided):
                return counting.total_is_slack(problem, self._deadline)
        return False

    def _attempt(self, question: Any, ask: Callable[[Any], Forced]) -> Forced | None:
        """The answer, or None if a budget runs out, now or the last time that this was asked."""
        if self._given_up and question in self._given_up:
            return None
        try:
            return ask(question)
        except Undecided as error:
            self._deadline.check()
            self._given_up[question] = error
            return None
