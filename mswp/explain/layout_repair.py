"""Whether some statements allow a cell its other value, found by repairing a layout that fits.

A layout near one that fits everything breaks few of the clues that were left out. Those are what
the search for a smallest step tries next, and an engine's arbitrary layout would not give them.
"""

from collections.abc import Collection, Iterable, Set
from typing import TypeAlias

from mswp.errors import Undecided
from mswp.explain.evidence import TOTAL, Evidence
from mswp.inference import clauses, cpsat
from mswp.inference.constraints import (
    FALSE,
    Connectivity,
    Constraint,
    ExactCount,
    Forced,
    WeightedSum,
)
from mswp.inference.decision_diagram import Diagram
from mswp.inference.problem import Problem, cells_in
from mswp.limits import Deadline

_NODES = 300  # after which CP-SAT is the quicker
_SAT_WORK = 300

# The values given so far; for each count, its open cells, the mines that it needs there, and how
# many more that is than the layout has; what is left of each condition; and what may be unmet.
_State: TypeAlias = tuple[Forced, dict[int, tuple[int, int, int]], dict[int, Constraint], set[int]]


class TooDeep(Exception):
    """The repair went on for too long to be worth it."""


class LayoutRepair:
    """Keeps `mines`, a layout of the open cells, and tries changes to it. A change is its flips."""

    def __init__(self, evidence: Evidence, deadline: Deadline, mines: Iterable[int] = ()) -> None:
        self.mines = set(mines)
        self.work = 0
        self._evidence = evidence
        self._frontier = evidence.frontier
        self._deadline = deadline

    def restore_feasibility(self, keys: Iterable[int]) -> set[int]:
        """Make the layout fit these statements as well as all others, and give the flips.

        The total counts only if it is among the keys.
        """
        still = self._frontier.cells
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
        """A change that gives cells these values and keeps the `active` statements, if any does."""
        try:
            return self.search(active, assumed)
        except TooDeep:
            return self._by_sat(active, assumed)

    def broken_by(self, flips: set[int], active: Set[int]) -> set[int]:
        """The statements that a change breaks, the total aside."""
        keys = {key for cell in flips for key in self._frontier.keys.get(cell, ())}
        return {key for key in keys - active if key != TOTAL and not self._met(key, flips)}

    def _met(self, key: int, flips: set[int]) -> bool:
        cells = self._frontier.cells[key]
        mines = (cells & self.mines) ^ (cells & flips)
        if key in self._frontier.needs:
            return len(mines) == self._frontier.needs[key]
        return _culprits(self._frontier.conditions[key], mines) is None

    def _by_sat(self, active: Set[int], assumed: Forced) -> set[int] | None:
        self.work += _SAT_WORK
        given = [ExactCount((cell,), int(mine)) for cell, mine in assumed.items()]
        statements = (*self._frontier.statements(active), *given)
        mines = cpsat.layout(Problem(statements), self._deadline)
        return None if mines is None else mines ^ (cells_in(statements) & self.mines)

    def search(
        self, active: Set[int], assumed: Forced, unmet: Collection[int] = ()
    ) -> set[int] | None:
        """As `flips`, but it raises `TooDeep` and never asks CP-SAT. Depth first."""
        self._deadline.check()
        cells, needs, mines = self._frontier.cells, self._frontier.needs, self.mines
        counts = {
            key: (len(cells[key]), needs[key], needs[key] - len(cells[key] & mines))
            for key in unmet
            if key in needs
        }
        state: _State = ({}, counts, {}, set(unmet))
        untried: list[tuple[_State, int]] = []
        for _ in range(_NODES):
            self.work += 1
            cell = self._next(state, active) if self._assign(state, assumed, active) else -1
            if cell is None:
                return {cell for cell, mine in state[0].items() if mine != (cell in mines)}
            if cell >= 0:
                untried.append((state, cell))
                state = state[0].copy(), state[1].copy(), state[2].copy(), state[3].copy()
                assumed = {cell: cell not in mines}
            elif untried:
                state, cell = untried.pop()
                assumed = dict.fromkeys(self._alike(cell, state[0], active), cell in mines)
            else:
                return None
        raise TooDeep

    def _assign(self, state: _State, assumed: Forced, active: Set[int]) -> bool:
        """Give cells their values, and all that follows from single statements."""
        values, counts, left, suspects = state
        frontier, mines = self._frontier, self.mines
        cells, needs, keys = frontier.cells, frontier.needs, frontier.keys
        values.update(assumed)
        queue, unasked = list(assumed), set[int]()
        while queue or unasked:
            if not queue:
                forced = left[unasked.pop()].forced()
                values.update(forced)
                queue += forced
                continue
            mine = values[cell := queue.pop()]
            change = mine - (cell in mines)
            for key in keys.get(cell, ()):
                if key not in active:
                    continue
                if change:
                    suspects.add(key)
                if key in needs:
                    room, need, gap = counts.get(key) or (len(cells[key]), needs[key], 0)
                    counts[key] = room, need, gap = room - 1, need - mine, gap - change
                    if not 0 <= need <= room:
                        return False
                    if room and need in (0, room):
                        fresh = [other for other in cells[key] if other not in values]
                        values.update(dict.fromkeys(fresh, need > 0))
                        queue += fresh
                    continue
                statement = left.get(key) or frontier.conditions[key]
                if type(statement) is Connectivity or cell in statement.cells:
                    left[key] = statement = statement.given(cell, mine)
                    if statement == FALSE:
                        return False
                    unasked.add(key)
        return True

    def _next(self, state: _State, active: Set[int]) -> int | None:
        """A cell whose flip may meet a statement: -1 if there is none, None if all is met."""
        values, counts, left, suspects = state
        frontier, mines = self._frontier, self.mines
        # Connectedness is the dearest to check, and the total has the most ways to be met.
        for key in sorted(suspects, key=lambda key: (len(frontier.cells[key]), key)):
            choices: Collection[int] | None = None
            if key not in frontier.needs:
                choices = _culprits(left.get(key) or frontier.conditions[key], mines)
            elif gap := counts[key][2]:
                side = frontier.cells[key] - mines if gap > 0 else frontier.cells[key] & mines
                choices = side.difference(values)
                if key == TOTAL:
                    apart = [c for c in choices if len(active & {*frontier.keys[c]}) == 1]
                    choices = apart or choices
            if choices is not None:
                return min(choices, key=lambda cell: (len(frontier.keys[cell]), cell), default=-1)
            suspects.remove(key)
        return None

    def _alike(self, cell: int, values: Forced, active: Set[int]) -> list[int]:
        """A cell, and those whose flip would fail just as its own did."""
        frontier, mines = self._frontier, self.mines
        own = [key for key in frontier.keys[cell] if key in active]
        if not all(key in frontier.needs for key in own):
            return [cell]
        return [
            other
            for other in min([frontier.cells[key] for key in own], key=len).difference(values)
            if (other in mines) == (cell in mines)
            and own == [key for key in frontier.keys[other] if key in active]
        ]


def _culprits(statement: Constraint, mines: Set[int]) -> Collection[int] | None:
    """None if a layout meets a statement, and otherwise cells of which one must change."""
    cells = statement.cells
    if isinstance(statement, Connectivity):
        joined = sum([1 << cell for cell in cells if (cell in mines) == statement.links.mine])
        cuts = clauses.of_cuts(statement, clauses.cuts_against(statement, joined))
        return min([[cell for cell, _ in cut] for cut in cuts], key=len, default=None)
    if isinstance(statement, ExactCount):
        met = sum([cell in mines for cell in cells]) == statement.mines
    elif isinstance(statement, WeightedSum):
        weights = zip(cells, statement.weights, strict=True)
        met = sum([weight for cell, weight in weights if cell in mines]) in statement.sums
    else:
        rest: Diagram | None = statement.diagram
        for cell in cells:
            rest = rest and (rest.mine if cell in mines else rest.safe)
        met = rest is not None
    return None if met else cells
