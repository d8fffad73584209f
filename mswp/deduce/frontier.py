"""The constraints that are still open, kept up to date as cells are settled."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from mswp.deduce.constraints import Constraint, Constraints, Forced, Problem


class Frontier:
    """Constraints by key (a number's cell), and the two single-point rules on them.

    The work of each call is in proportion to what changed, and not to the size of the board.
    """

    def __init__(self, constraints: Mapping[int, Constraint] | None = None) -> None:
        self.settled: Forced = {}
        self.broken: int | None = None
        """The key of a constraint that cannot be met, once one is found."""
        self._cells: dict[int, set[int]] = {}
        self._needs: dict[int, int] = {}
        self._keys: dict[int, list[int]] = defaultdict(list)
        self._ripe: deque[int] = deque()
        self._changed: set[int] = set()
        for key, (cells, mines) in (constraints or {}).items():
            self.add(key, cells, mines)

    def add(self, key: int, cells: Iterable[int], mines: int) -> None:
        unknown = self._cells[key] = set()
        for cell in cells:
            if (mine := self.settled.get(cell)) is None:
                unknown.add(cell)
                self._keys[cell].append(key)
            else:
                mines -= mine
        self._needs[key] = mines
        self._review(key)

    def settle(self, cell: int, mine: bool) -> None:
        self.settled[cell] = mine
        for key in self._keys.pop(cell, ()):
            self._cells[key].remove(cell)
            self._needs[key] -= mine
            self._review(key)

    def _review(self, key: int) -> None:
        room, need = len(self._cells[key]), self._needs[key]
        if 0 < need < room:
            self._changed.add(key)
        elif not 0 <= need <= room:
            self.broken = key if self.broken is None else self.broken
        elif room:
            self._ripe.append(key)
        else:
            del self._cells[key], self._needs[key]

    def single_points(self) -> Iterator[tuple[int, Forced]]:
        """Settle what one number decides, and yield its key with those cells, until none does.

        A number that has all its mines makes its other cells safe. One that has only as many
        cells as it lacks mines makes them mines.
        """
        while self._ripe and self.broken is None:
            if (key := self._ripe.popleft()) in self._cells:
                found = dict.fromkeys(sorted(self._cells[key]), self._needs[key] > 0)
                for cell, mine in found.items():
                    self.settle(cell, mine)
                yield key, found

    def propagate(self) -> bool:
        """Apply the single-point rules to the end. False if a constraint cannot be met."""
        for _ in self.single_points():
            pass
        return self.broken is None

    def changed_components(self) -> list[Constraints]:
        """The components that changed since the last call, in node order."""
        seen: set[int] = set()
        found = []
        for start in sorted(self._changed):
            if start in self._cells and start not in seen:
                seen.add(start)
                keys = [start]
                for key in keys:
                    fresh = {k for cell in self._cells[key] for k in self._keys[cell]} - seen
                    seen |= fresh
                    keys += fresh
                found.append(self._constraints(keys))
        self._changed.clear()
        return found

    def remaining(self) -> dict[int, Constraint]:
        """What is left of each constraint that is still open."""
        return {key: self._constraint(key) for key in self._cells}

    def problem(self, cells: Iterable[int], total: int | None) -> Problem:
        """All that is still open among `cells`, which hold `total` mines, settled ones included."""
        free = tuple(cell for cell in cells if cell not in self.settled and cell not in self._keys)
        left = None if total is None else total - sum(self.settled.values())
        return Problem(self._constraints(self._cells), free, left)

    def _constraint(self, key: int) -> Constraint:
        return Constraint(tuple(sorted(self._cells[key])), self._needs[key])

    def _constraints(self, keys: Iterable[int]) -> Constraints:
        return tuple(dict.fromkeys(map(self._constraint, sorted(keys))))
