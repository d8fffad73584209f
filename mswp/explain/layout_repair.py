"""Whether some constraints allow a cell its other value, found by repairing a layout that fits.

A layout near one that fits everything breaks few of the clues that were left out. Those are what
the search for a smallest step tries next, and an engine's arbitrary layout would not give them.
"""

from collections.abc import Collection, Iterable, Set
from itertools import islice

from mswp.budgets import budgets
from mswp.errors import Undecided
from mswp.inference import cpsat
from mswp.inference.constraints import (
    ExactCount,
    Forced,
)
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL
from mswp.inference.problem import Problem, cells_in
from mswp.inference.trail import Trail
from mswp.limits import Deadline

_SAT_WORK = 300
_DEAD_END = -1


class TooDeep(Exception):
    """The repair went on for too long to be worth it."""


class LayoutRepair:
    """Keeps `mines`, a layout of the open cells, and tries changes to it. A change is its flips."""

    def __init__(self, evidence: Evidence, deadline: Deadline, mines: Iterable[int] = ()) -> None:
        self.mines = set(mines)
        self.work = 0
        self._evidence = evidence
        self._propagator = evidence.propagator
        self._deadline = deadline

    def restore_feasibility(self, keys: Iterable[int]) -> set[int]:
        """Make the layout fit these constraints as well as all others, and give the flips.

        The total counts only if it is among the keys.
        """
        still = self._propagator.cells
        unmet = sorted([key for key in keys if key in still and not self._met(key, set())])
        changed: set[int] = set()
        active = still.keys() - {TOTAL, *unmet} if unmet else set()
        try:
            for key in reversed(unmet):
                active.add(key)
                changed ^= (flips := self._needed(self.search(active, {}, [key])))
                self.mines ^= flips
        except TooDeep:
            changed ^= (flips := self._needed(self._by_sat(active.union(unmet), {})))
            self.mines ^= flips
        return changed

    def _needed(self, flips: set[int] | None) -> set[int]:
        if flips is None:
            raise Undecided("no layout fits, so nothing can be explained")
        return flips

    def flips(self, active: Set[int], assumed: Forced) -> set[int] | None:
        """A change that gives cells these values and keeps the `active` constraints, if any."""
        try:
            return self.search(active, assumed)
        except TooDeep:
            return self._by_sat(active, assumed)

    def broken_by(self, flips: set[int], active: Set[int]) -> set[int]:
        """The constraints that a change breaks, the total aside."""
        keys = {key for cell in flips for key in self._propagator.keys.get(cell, ())}
        return {key for key in keys - active if key != TOTAL and not self._met(key, flips)}

    def _met(self, key: int, flips: set[int]) -> bool:
        cells = self._propagator.cells[key]
        mines = (cells & self.mines) ^ (cells & flips)
        if key in self._propagator.needs:
            return len(mines) == self._propagator.needs[key]
        return not self._propagator.conditions[key].violations(mines)

    def _by_sat(self, active: Set[int], assumed: Forced) -> set[int] | None:
        self.work += _SAT_WORK
        given = [ExactCount((cell,), int(mine)) for cell, mine in assumed.items()]
        constraints = (*self._propagator.constraints(active), *given)
        mines = cpsat.layout(Problem(constraints), self._deadline)
        return None if mines is None else mines ^ (cells_in(constraints) & self.mines)

    def search(
        self, active: Set[int], assumed: Forced, unmet: Collection[int] = ()
    ) -> set[int] | None:
        """As `flips`, but it raises `TooDeep` and never asks CP-SAT. Depth first."""
        self._deadline.check()
        trail, mines = Trail(self._propagator, active), self.mines
        suspects = set(unmet)  # the constraints that the layout may no longer meet
        untried: list[tuple[tuple[int, int], set[int], int]] = []
        for _ in range(budgets().repair_nodes):
            self.work += 1
            cell = self._next(trail, assumed, suspects, active)
            if cell is None:
                return {cell for cell, mine in trail.values.items() if mine != (cell in mines)}
            if cell != _DEAD_END:
                untried.append((trail.checkpoint(), suspects.copy(), cell))
                assumed = {cell: cell not in mines}
            elif untried:
                checkpoint, suspects, cell = untried.pop()
                trail.backtrack(checkpoint)
                assumed = dict.fromkeys(self._alike(cell, trail.values, active), cell in mines)
            else:
                return None
        raise TooDeep

    def _next(
        self, trail: Trail, assumed: Forced, suspects: set[int], active: Set[int]
    ) -> int | None:
        """Make assumptions, and choose a cell to flip next. None if every constraint is met."""
        propagator, mines, values = self._propagator, self.mines, trail.values
        before = len(values)
        if not trail.assume(assumed):
            return _DEAD_END
        for cell, mine in islice(values.items(), before, None):
            if mine != (cell in mines):
                suspects.update([key for key in propagator.keys.get(cell, ()) if key in active])
        # Connectivity is the slowest to check, and the total has the most ways to be met.
        for key in sorted(suspects, key=lambda key: (len(propagator.cells[key]), key)):
            choices: Collection[int] | None = None
            if key not in propagator.needs:
                choices = min(trail.condition(key).violations(mines), key=len, default=None)
            else:
                unassigned = propagator.cells[key].difference(values)
                if lacking := trail.need(key) - len(unassigned & mines):
                    choices = unassigned - mines if lacking > 0 else unassigned & mines
                if key == TOTAL and choices:
                    apart = [c for c in choices if len(active & {*propagator.keys[c]}) == 1]
                    choices = apart or choices
            if choices is not None:
                keys = propagator.keys
                return min(choices, key=lambda cell: (len(keys[cell]), cell), default=_DEAD_END)
            suspects.remove(key)
        return None

    def _alike(self, cell: int, values: Forced, active: Set[int]) -> list[int]:
        """A cell, and those whose flip would fail just as its own did."""
        propagator, mines = self._propagator, self.mines
        own = [key for key in propagator.keys[cell] if key in active]
        if not all(key in propagator.needs for key in own):
            return [cell]
        return [
            other
            for other in min([propagator.cells[key] for key in own], key=len).difference(values)
            if (other in mines) == (cell in mines)
            and own == [key for key in propagator.keys[other] if key in active]
        ]
