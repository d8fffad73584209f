"""Pencil puzzles: every clue of a layout, less each one that can be spared."""

from collections.abc import Collection, Iterable
from random import Random

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.errors import OutOfTime, Undecided
from mswp.explain.difficulty import StepResult, solve_by_steps
from mswp.generator.uniqueness import Uniqueness
from mswp.inference.constraints import Forced
from mswp.limits import Deadline
from mswp.position import Position

_PATIENCE = 15  # changes in a row that get no further, before another layout is dealt
_SMALL = 60  # cells


def puzzle_of(
    board: Board, total: bool, difficulty: int | None, rng: Random, deadline: Deadline
) -> Position | None:
    """A puzzle whose answer is the board, or None if this try gives none of that difficulty.

    The cells that the board reveals stay among its clues.
    """
    try:
        return _thinned(_Clues(board, total, rng, deadline), board, difficulty)
    except OutOfTime:
        raise
    except Undecided:
        raise Undecided(
            "ran out of the budget for one puzzle: ask for a smaller one, or give a time limit"
        ) from None


def _thinned(clues: "_Clues", board: Board, difficulty: int | None) -> Position | None:
    if not clues.uniqueness.holds(set(clues.optional)):
        return None
    # Few puzzles are easy by chance, and small steps are quick to check unless there are laws.
    cheap = difficulty in (1, 2) and not board.variant.laws
    if difficulty is not None and cheap:
        shown = clues.thinned_for_steps(difficulty)
    else:
        shown = clues.thinned(set(clues.optional), clues.optional)
    if difficulty is None:
        return clues.position(shown)
    # Where small steps stop, the clues are chosen afresh, and kept if the steps get as far.
    now, stalled = clues.solved_by_steps(shown, difficulty), 0
    # A small board that starts easy is sooner dealt again than repaired.
    while stalled < (max(2, len(board.graph) ** 2 // _SMALL**2) if cheap else _PATIENCE):
        if now.difficulty is None:
            near = clues.around_a_stop(now.proved)
            other = clues.thinned(shown.union(near), [c for c in clues.near(near) if c in shown])
            other = clues.thinned(other, [cell for cell in near if cell not in shown])
        elif (other := clues.thinned(shown, clues.optional)) == shown:
            return clues.position(shown) if now.difficulty == difficulty else None
        then = now if other == shown else clues.solved_by_steps(other, difficulty)
        stalled = 0 if len(then.proved) > len(now.proved) else stalled + 1
        if len(then.proved) >= len(now.proved) or now.difficulty is not None:
            shown, now = other, then
    return None


def has_one_layout(board: Board, total: bool, deadline: Deadline) -> bool:
    """Whether the clues of all the board's safe cells leave only its own mines."""
    clues = _Clues(board, total, Random(0), deadline)
    return clues.uniqueness.holds(set(clues.optional))


def shown_position(board: Board, shown: Collection[Cell], total: bool) -> Position:
    """The position with the clues of these safe cells, and all that the board gives besides."""
    graph, clues = board.graph, board.clues
    cells = sorted({*shown, *board.revealed}, key=cells_of(graph).index.__getitem__)
    return Position(
        graph,
        {cell: len(board.mines.intersection(graph[cell])) for cell in cells if cell not in clues},
        board.total if total else None,
        clues={cell: clues[cell] for cell in (*cells, *board.known) if cell in clues},
        known=board.known,
        groups=board.groups,
        variant=board.variant,
    )


class _Clues:
    """The puzzles whose answer is one board. Each is a set of `optional` cells that are shown."""

    def __init__(self, board: Board, total: bool, rng: Random, deadline: Deadline) -> None:
        self._board = board
        self._total = total
        self._rng = rng
        self._deadline = deadline
        self._cells = cells_of(board.graph)
        fixed = board.mines | board.revealed
        self.optional = [i for i, cell in enumerate(self._cells.nodes) if cell not in fixed]
        full = self.position(self.optional)
        self.uniqueness = Uniqueness(board, full, set(self.optional), deadline)

    def position(self, shown: Iterable[int]) -> Position:
        return shown_position(self._board, [self._cells.nodes[i] for i in shown], self._total)

    def thinned(self, shown: set[int], among: list[int]) -> set[int]:
        """Without the clues `among` these that the others imply, taken in a random order."""
        return self.uniqueness.minimal(shown, self._rng.sample(among, len(among)))

    def thinned_for_steps(self, most: int) -> set[int]:
        """A random choice of clues that steps of `most` clues solve, with none that they spare."""
        left = set(self.optional)
        for cell in self._rng.sample(self.optional, len(self.optional)):
            if self.solved_by_steps(left - {cell}, most).difficulty is not None:
                left.remove(cell)
        return left

    def solved_by_steps(self, shown: Iterable[int], most: int) -> StepResult:
        self._deadline.check()
        return solve_by_steps(self._board, most, self._deadline, self.position(shown))

    def around_a_stop(self, proved: Forced) -> list[int]:
        """The optional cells near one that is not proved."""
        unknown = [i for i in range(len(self._cells.nodes)) if i not in proved]
        return self.near([self._rng.choice(unknown)])

    def near(self, cells: list[int]) -> list[int]:
        within = set(cells).union(*(self._cells.neighbours[i] for i in cells))
        return [i for i in self.optional if i in within]
