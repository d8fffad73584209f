"""What the numbers force, kept up with a game and worked out only as far as a question needs."""

from collections.abc import Container, Mapping

from mswp.cells import Cell, cells_of
from mswp.deduce.constraints import Constraints, Forced, components, total_may_matter
from mswp.deduce.engines import Memo, count_or_cpsat
from mswp.deduce.frontier import Frontier
from mswp.errors import Undecided
from mswp.limits import Deadline
from mswp.position import Position


class Knowledge:
    """Sees positions only. A question that a budget leaves open raises `Undecided`."""

    def __init__(self, start: Position, deadline: Deadline) -> None:
        self._cells = cells_of(start.graph)
        self._total = start.total
        self._deadline = deadline
        self._memo = Memo(count_or_cpsat, deadline)
        self._frontier = Frontier()
        self._revealed: set[int] = set()
        self._complete = False
        self._stopped: Undecided | None = None
        self._too_hard: dict[Constraints, Undecided] = {}
        self.see(start.numbers)

    def see(self, numbers: Mapping[Cell, int]) -> None:
        opened = {self._cells.index[cell]: number for cell, number in numbers.items()}
        self._revealed.update(opened)
        for i in opened:
            self._frontier.settle(i, False)
        for i, number in opened.items():
            if number:
                self._frontier.add(i, self._cells.neighbours[i], number)
        self._complete, self._stopped = False, None

    @property
    def proved(self) -> Forced:
        """The cells that are revealed, or known so far to be forced."""
        return self._frontier.settled

    def is_mine(self, cell: Cell) -> bool | None:
        """Whether a hidden cell is forced to be a mine or to be safe, or None if neither."""
        i = self._cells.index[cell]
        while i not in self.proved:
            if not self._learn():
                return None
        return self.proved[i]

    def overlooked(self, marks: Container[Cell]) -> tuple[Cell, bool] | None:
        """A forced safe cell that is hidden, or a forced mine that has no mark."""
        nodes = self._cells.nodes
        while True:
            for i in sorted(self.proved.keys() - self._revealed):
                if not (self.proved[i] and nodes[i] in marks):
                    return nodes[i], self.proved[i]
            if not self._learn():
                return None

    def _learn(self) -> bool:
        """Prove more cells, by the cheapest means that can. False if no more are forced."""
        if self._stopped:
            raise self._stopped
        if self._complete:
            return False
        if next(self._frontier.single_points(), None):
            return True
        try:
            found = self._by_components() or self._by_total()
        except Undecided as error:
            self._stopped = error
            raise
        for i, mine in found.items():
            self._frontier.settle(i, mine)
        self._complete = not found
        return bool(found)

    def _by_components(self) -> Forced:
        parts = self._frontier.changed_components()
        if self._too_hard:  # one that was given up must not count as done for being unchanged
            parts = components(self._frontier.problem((), None).constraints)
        found: Forced = {}
        given_up, self._too_hard = self._too_hard, {}
        for part in parts:
            try:
                if part in given_up:
                    raise given_up[part]
                found |= self._memo.forced(part)
            except Undecided as error:
                self._too_hard[part] = error
        if self._too_hard and not found:
            raise next(iter(self._too_hard.values()))
        return found

    def _by_total(self) -> Forced:
        problem = self._frontier.problem(range(len(self._cells.nodes)), self._total)
        return count_or_cpsat(problem, self._deadline) if total_may_matter(problem) else {}
