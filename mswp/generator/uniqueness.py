"""Which clues a puzzle needs for its mines to be the only ones that fit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Set
from math import inf

from mswp.board import Board
from mswp.budgets import budgets
from mswp.errors import OutOfTime, Undecided
from mswp.generator.layout_search import LayoutSearch, changes_by_cpsat
from mswp.inference import counting
from mswp.inference.constraints import TRUE, Constraint, ExactCount
from mswp.inference.layered_graph import Budget
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.problem import Problem, cells_in
from mswp.inference.propagation import reduced
from mswp.limits import Deadline
from mswp.position import Position

_ALWAYS = -2  # the source of all that every choice of clues has, but for the total


class Uniqueness:
    """A board's clues, compiled once. A clue is known by the index of its cell."""

    def __init__(
        self, board: Board, full: Position, optional: Set[int], deadline: Deadline
    ) -> None:
        """`full` shows all the clues, and those that are not `optional` always stay."""
        model = ConstraintModel(full)
        sources = defaultdict[int, list[Constraint]](list, {_ALWAYS: []})
        for cell, mine in model.start.cells.items():
            sources[cell if cell in optional else _ALWAYS].append(ExactCount((cell,), int(mine)))
        for key in model.start.keys:
            source = model.source_of(key)
            sources[source if source in optional else _ALWAYS].append(model.constraint(key))
        self._scopes = {source: sorted(cells_in(sources[source])) for source in sources}
        self._fixed = {_ALWAYS}
        if model.total is not None:
            sources[TOTAL] = [model.constraint(TOTAL)]
            self._fixed.add(TOTAL)
        secrets = {name: board.secrets[name] for name in model.secrets.by_name}
        self._layout = {v for v, value in model.secrets.assignment(secrets).items() if value}
        self._layout.update(model.cells.index[cell] for cell in board.mines)
        self._sources, self._cells, self._deadline = sources, range(model.size), deadline
        self._has_secrets = bool(secrets)
        self._search = LayoutSearch(sources, self._layout, deadline)
        # Clause learning is poor at adding up the mines of many independent places.
        self._counts_total = (
            model.total is not None
            and model.size > budgets().searched_total
            and not (secrets or full.variant.laws)
        )
        self._ambiguous: set[int] = set()
        work = budgets().puzzle_counts if deadline.left == inf else 2**62
        self._budget = Budget(work, deadline)

    def holds(self, clues: Set[int]) -> bool:
        """Whether these clues leave only the board's own mines."""
        return not self._has_other_layout(clues, [])

    def minimal(self, clues: Set[int], order: list[int]) -> set[int]:
        """Drop each clue in `order` that can be spared, from `clues` that leave one layout.

        One pass will do: a clue that is needed now is needed all the more among fewer.
        """
        if self._counts_total:
            clues = self._without(clues, order, self._varies_without_total)
            # The total can make up for clues that would allow more mines, or for those that would
            # allow fewer, but not for both. The second kind is rarer, and so leaves less to count.
            seen = Counter(cell for clue in clues for cell in self._scopes[clue])
            lone_mines = {cell for cell in self._layout if seen[cell] == 1}
            order = sorted(order, key=lambda clue: lone_mines.isdisjoint(self._scopes[clue]))
        return self._without(clues, order, self._has_other_layout)

    def _without(
        self,
        clues: Set[int],
        order: Iterable[int],
        is_needed: Callable[[Set[int], list[list[int]]], bool],
    ) -> set[int]:
        """Any layout that only one clue rules out changes a variable of that clue."""
        left = set(clues)
        for clue in order:
            if clue in left and not is_needed(left - {clue}, [self._scopes[clue]]):
                left.remove(clue)
        return left

    def _varies_without_total(self, clues: Set[int], changes: list[list[int]]) -> bool:
        return self._search.find(clues | {_ALWAYS}, changes) is not None

    def _has_other_layout(self, clues: Set[int], changes: list[list[int]]) -> bool:
        if not self._counts_total:
            if self._has_secrets or not changes:
                changes = [*changes, list(self._cells)]
            return self._search.find(clues | self._fixed, changes) is not None
        # The search gathers the cells that vary without the total, and only those are counted.
        window, sources = set(self._ambiguous), clues | {_ALWAYS}
        counted = False
        while changed := self._search.find(
            sources, [*changes, [cell for cell in self._cells if cell not in window]]
        ):
            window |= changed
            if 2 * len(changed & self._layout) == len(changed) or self._varies(sources, window):
                return True
            counted = True
        if not counted and self._varies(sources, window):
            return True
        self._ambiguous = window
        return False

    def _varies(self, sources: Set[int], window: Set[int]) -> bool:
        """Whether another layout with as many mines differs only within the window."""
        self._budget.spend(len(self._cells))
        outside = {cell: cell in self._layout for cell in self._cells if cell not in window}
        near = (source for source in sorted(sources) if not window.isdisjoint(self._scopes[source]))
        left = (reduced(one, outside) for source in near for one in self._sources[source])
        constraints = tuple(one for one in left if one != TRUE)
        total = len(window & self._layout)
        problem = Problem(constraints, tuple(sorted(window - cells_in(constraints))), total)
        try:
            forced = counting.forced(problem, self._deadline, budgets().auto_count)
        except OutOfTime:
            raise
        except Undecided:
            self._budget.spend(budgets().auto_count)
            whole = [*constraints, ExactCount(tuple(sorted(window)), total)]
            return changes_by_cpsat(whole, self._layout, [window], self._deadline) is not None
        return len(forced) < len(window)
