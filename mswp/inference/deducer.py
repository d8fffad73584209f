"""The one deduction loop: single clues, then components, then the total.

The solver, the analysis, the referee and the generator all find their forced cells here.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.errors import Undecided
from mswp.inference import counting
from mswp.inference.constraints import Constraint, Forced
from mswp.inference.engines import AUTO, COUNT, ComponentCache, Engine
from mswp.inference.model import ConstraintModel
from mswp.inference.presolve import failed_literal_probing, pairwise_bounds
from mswp.inference.problem import Constraints, Problem, total_may_matter
from mswp.inference.propagation import Propagator
from mswp.inference.windows import overlaps
from mswp.limits import Deadline
from mswp.position import Position
from mswp.rules import NONE

_WIDE = 100  # statements, from which a component is first looked at in small windows
_TRIALS = 400  # open cells, up to which each is tried before the engine is asked


class Deducer:
    """What a player's clues force, kept up with a game and worked out only as far as is asked.

    It sees positions only. With `shortcuts`, cheap rules get their turn before the engine. A board
    that is not classic always takes them, since groups and laws make one component of all of it.
    On an inconsistent position it proves anything or nothing.
    """

    def __init__(self, start: Position, engine: Engine, deadline: Deadline) -> None:
        self.cells = cells_of(start.graph)
        self.revealed: set[int] = set()
        self.frontier = Propagator()
        self._statements = ConstraintModel(start)
        self._total = start.total
        self._engine = engine
        self._deadline = deadline
        self._memo = ComponentCache(engine, deadline)
        self._windows = ComponentCache(COUNT, deadline)
        self._looked_at: set[Constraints] = set()
        self._shortcuts = (engine is AUTO or not start.classic) and engine.complete
        self._keys = count(self._statements.size)
        self._given_up: dict[Constraints | Problem, Undecided] = {}
        self._complete = False
        for i in sorted(map(self.cells.index.__getitem__, start.known)):
            self.frontier.settle(i, True)
        self.see(start.numbers, start.clues)
        for group in start.groups:
            self._state(self._statements.of_group(group))
        for parts in self._statements.laws.values():
            self._state(parts)

    @property
    def proved(self) -> Forced:
        """The cells that are revealed, or known so far to be forced, in the order of finding."""
        return self.frontier.settled

    def see(self, numbers: Mapping[Cell, int], clues: Mapping[Cell, Clue] | None = None) -> None:
        """Take in what cells have just shown."""
        index, frontier = self.cells.index, self.frontier
        opened = sorted([(index[cell], number) for cell, number in numbers.items()])
        others = sorted([(index[cell], cell, clues[cell]) for cell in clues]) if clues else ()
        safe = [i for i, _ in opened] + [i for i, _, clue in others if not clue.rule.on_mine]
        self.revealed.update(safe)
        for i in safe:
            if i not in frontier.settled:
                frontier.settle(i, False)
                self._complete = False
        for i, _, clue in others:
            if clue.rule.on_mine and i not in frontier.settled:
                frontier.settle(i, True)
        for i, number in opened:
            frontier.add(i, self._statements.around(i), number)
            self._complete = False
        for _, cell, clue in others:
            if clue.rule != NONE:
                self._state(self._statements.of_clue(cell, clue))

    def take(self, found: Forced, complete: bool = False) -> None:
        """Take in cells that are known by other means, and perhaps are all that is forced."""
        for i, mine in found.items():
            if i not in self.proved:
                self.frontier.settle(i, mine)
        self._complete = complete

    def _state(self, statements: Iterable[Constraint]) -> None:
        self._complete = False
        for statement in statements:
            self.frontier.state(next(self._keys), statement)

    def problem(self) -> Problem:
        """All that is still open."""
        return self.frontier.problem(range(self._statements.size), self._total)

    def learn(self, cheaply: bool = False) -> Forced:
        """Prove more cells, by the cheapest means that can, and give them. Empty if none is forced.

        Raises `Undecided` if none was found and a budget ran out. With `cheaply`, the engine is
        not asked.
        """
        if easy := self.frontier.single_point():
            return easy[1]
        if self._complete or self.frontier.broken is not None:
            return {}
        self._deadline.check()
        if self._shortcuts and (found := pairwise_bounds(self.frontier) or self._by_trial()):
            return self._settle(found)
        parts = self.frontier.changed_components()
        try:
            if self._shortcuts and (found := self._by_windows(parts)):
                return found
            if cheaply:
                return {}
            found, parts = self._by_components(parts)
        finally:  # what is not done is taken up again
            self.frontier.retry(parts)
        return found or self._by_total(parts)

    def complete(self, cheaply: bool = False) -> None:
        """Prove all that is forced."""
        while self.frontier.propagate() and self.learn(cheaply):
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
            self.frontier.settle(i, mine)
        return found

    def _by_trial(self) -> Forced:
        worthwhile = self.frontier.conditions and len(self.frontier.keys) <= _TRIALS
        return (
            failed_literal_probing(self.frontier, sorted(self.frontier.keys)) if worthwhile else {}
        )

    def _by_windows(self, parts: list[list[int]]) -> Forced:
        found: Forced = {}
        try:
            for keys in parts:
                if len(keys) >= _WIDE:
                    counts = self.frontier.statements(self.frontier.needs.keys() & keys)
                    for window in overlaps(counts):
                        if window not in self._looked_at:
                            self._looked_at.add(window)
                            with suppress(Undecided):
                                found |= self._windows.forced(window)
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
                if len(keys) == 1 and keys[0] in self.frontier.needs:
                    continue  # a lone count that is open has said all that it can
                forced = self._attempt(self.frontier.statements(keys), self._memo.forced)
                found |= forced or {}
                too_hard += [keys] * (forced is None)
        finally:
            found = self._settle(found)
        self.frontier.forget_changes()
        return found, too_hard

    def _by_total(self, too_hard: list[list[int]]) -> Forced:
        if too_hard:
            raise self._given_up[self.frontier.statements(too_hard[0])]
        found: Forced | None = {}
        if self._total is None or self.frontier.implies_total(self._statements.size):
            self._complete = True
            return {}
        if total_may_matter(problem := self.problem()) and not self._is_slack(problem):
            found = self._attempt(problem, lambda whole: self._engine.forced(whole, self._deadline))
        if found is None:
            raise self._given_up[problem]
        self._complete = not found or self._engine.complete
        return self._settle(found)

    def _is_slack(self, problem: Problem) -> bool:
        if self._shortcuts and len(problem.constraints) >= _WIDE and not self.frontier.conditions:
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
