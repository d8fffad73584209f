"""Unit propagation: the constraints that are still open, kept up to date as cells are settled."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from mswp.inference.constraints import FIRST_SECRET, Connectivity, Constraint, ExactCount, Forced
from mswp.inference.problem import Constraints, Problem
from mswp.inference.secret_variables import has_secrets


class Propagator:
    """Constraints by key (a number's is its cell), and what each decides on its own.

    The work of each call is in proportion to what changed, and not to the size of the board.
    """

    def __init__(self, constraints: Mapping[int, Constraint] | None = None) -> None:
        self.settled: Forced = {}
        self.broken: int | None = None
        """The key of a constraint that cannot be met, once one is found."""
        self.cells: dict[int, set[int]] = {}
        """The open cells of each constraint."""
        self.keys: dict[int, list[int]] = defaultdict(list)
        """The constraints that each open cell is in."""
        self.needs: dict[int, int] = {}
        """The mines that each exact count still lacks."""
        self.conditions: dict[int, Constraint] = {}
        """What is left of each other constraint."""
        self.touched: set[int] = set()
        """The keys that changed. Whoever has dealt with them empties this set."""
        self._decisive_counts: deque[int] = deque()
        self._changed_conditions: dict[int, None] = {}
        self._changed: set[int] = set()
        for key, constraint in (constraints or {}).items():
            self.add(key, constraint)

    def add(self, key: int, constraint: Constraint) -> None:
        """Add a constraint, reduced by the cells that are settled."""
        if not isinstance(constraint, ExactCount):
            constraint = reduced(constraint, self.settled)
        unknown = self.cells[key] = set()
        settled_mines = 0
        for cell in constraint.cells:
            if (mine := self.settled.get(cell)) is None:
                unknown.add(cell)
                self.keys[cell].append(key)
            else:
                settled_mines += mine
        if isinstance(constraint, ExactCount):
            self.needs[key] = constraint.mines - settled_mines
            self._review(key)
        else:
            self._keep(key, constraint)

    def settle(self, cell: int, mine: bool) -> None:
        self.settled[cell] = mine
        for key in self.keys.pop(cell, ()):
            self.cells[key].remove(cell)
            if key in self.needs:
                self.needs[key] -= mine
                self._review(key)
            else:
                self._keep(key, self.conditions[key].given(cell, mine))

    def _keep(self, key: int, left: Constraint) -> None:
        cells = self.cells[key]
        if not isinstance(left, Connectivity) and len(left.cells) < len(cells):
            for cell in cells.difference(left.cells):  # it no longer matters here
                cells.remove(cell)
                self.keys[cell].remove(key)
                if self.keys[cell]:
                    self._changed.add(self.keys[cell][0])
                else:
                    del self.keys[cell]
        if isinstance(left, ExactCount):
            self.conditions.pop(key, None)
            self.needs[key] = left.mines
            self._review(key)
        else:
            self.conditions[key] = left
            self._changed_conditions[key] = None
            self._changed.add(key)
            self.touched.add(key)

    def _review(self, key: int) -> None:
        room, need = len(self.cells[key]), self.needs[key]
        if 0 < need < room:
            self._changed.add(key)
        elif not 0 <= need <= room:
            self.broken = key if self.broken is None else self.broken
        elif room:
            self._decisive_counts.append(key)
        else:
            del self.cells[key], self.needs[key]
            return
        self.touched.add(key)

    def single_point(self) -> tuple[int, Forced] | None:
        """Settle what one constraint decides, and give its key with those cells.

        A number that has all its mines makes its other cells safe. One that has only as many
        cells as it lacks mines makes them mines.
        """
        while (self._decisive_counts or self._changed_conditions) and self.broken is None:
            if self._decisive_counts:
                if (key := self._decisive_counts.popleft()) not in self.cells:
                    continue
                found = dict.fromkeys(sorted(self.cells[key]), self.needs[key] > 0)
            else:
                key, _ = self._changed_conditions.popitem()
                if key not in self.conditions or not (found := self.conditions[key].forced()):
                    continue
            for cell, mine in found.items():
                self.settle(cell, mine)
            return key, found
        return None

    def single_points(self) -> Iterator[tuple[int, Forced]]:
        """Each `single_point`, until there is none."""
        return iter(self.single_point, None)

    def propagate(self) -> bool:
        """Settle all that single constraints decide. False if one cannot be met."""
        while self.single_point():
            pass
        return self.broken is None

    def changed_components(self) -> list[list[int]]:
        """The keys of each component that changed since the last call, in node order."""
        seen: set[int] = set()
        found = []
        for start in sorted(self._changed):
            if start in self.cells and start not in seen:
                seen.add(start)
                keys, passed = [start], set[int]()
                for key in keys:
                    if len(seen) == len(self.cells):
                        break
                    cells = self.cells[key] - passed
                    fresh = {other for cell in cells for other in self.keys[cell]} - seen
                    passed |= cells
                    seen |= fresh
                    keys += fresh
                found.append(keys)
        self._changed.clear()
        return found

    def retry(self, components: Iterable[list[int]]) -> None:
        """Keep these components among those that changed."""
        for keys in components:
            self._changed.update(keys)

    def forget_changes(self) -> None:
        self._changed.clear()
        self.touched.clear()

    def implies_total(self, size: int) -> bool:
        """Whether exact counts share out all open cells of `size`, so that a total adds nothing."""
        apart = len(self.keys) == sum(map(len, self.cells.values()))
        if not apart or self.conditions or has_secrets(self.keys) or has_secrets(self.settled):
            return False
        return len(self.keys) + len(self.settled) == size

    def remaining(self) -> dict[int, Constraint]:
        """What is left of each constraint that is still open."""
        return {key: self.constraint(key) for key in self.cells}

    def problem(self, cells: Iterable[int], total: int | None) -> Problem:
        """All that is still open among `cells`, which hold `total` mines, settled ones included."""
        free = tuple([cell for cell in cells if cell not in self.settled and cell not in self.keys])
        left = None if total is None else total - self.mines_settled()
        return Problem(self.constraints(self.cells), free, left)

    def mines_settled(self) -> int:
        return sum([mine for cell, mine in self.settled.items() if cell < FIRST_SECRET])

    def constraint(self, key: int) -> Constraint:
        if key in self.needs:
            return ExactCount(tuple(sorted(self.cells[key])), self.needs[key])
        return self.conditions[key]

    def constraints(self, keys: Iterable[int]) -> Constraints:
        return tuple(dict.fromkeys(map(self.constraint, sorted(keys))))


def reduced(constraint: Constraint, settled: Mapping[int, bool]) -> Constraint:
    """What is left of a constraint once some cells are known."""
    for cell in constraint.cells:
        if cell in settled:
            constraint = constraint.given(cell, settled[cell])
    return constraint
