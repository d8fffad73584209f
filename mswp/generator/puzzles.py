"""Pencil puzzles: every clue of a layout, less each one that can be spared."""

from collections.abc import Collection, Iterable
from random import Random

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.explain.difficulty import StepResult, solve_by_steps
from mswp.inference.constraints import Forced
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.model import ConstraintModel
from mswp.limits import Deadline
from mswp.position import Position
from mswp.rules import NUMBER
from mswp.solver.puzzles import may_differ

_PATIENCE = 15  # changes in a row that get no further, before another layout is dealt
_SMALL = 60  # cells


def puzzle_of(
    board: Board, total: bool, difficulty: int | None, rng: Random, deadline: Deadline
) -> Position | None:
    """A puzzle whose answer is the board, or None if this try gives none of that difficulty.

    The cells that the board reveals stay among its clues.
    """
    clues = _Clues(board, total, rng, deadline)
    if not clues.decide(clues.safe, board.graph):
        return None
    # Few puzzles are easy by chance, and small steps are quick to check unless there are laws.
    cheap = difficulty in (1, 2) and not board.variant.laws
    shown = clues.thinned(set(clues.safe), clues.safe, difficulty if cheap else None)
    if difficulty is None:
        return clues.position(shown)
    # Where small steps stop, the clues are chosen afresh, and kept if the steps get as far.
    now, stalled = clues.solved_by_steps(shown, difficulty), 0
    # A small board that starts easy is sooner dealt again than mended.
    while stalled < (max(2, len(board.graph) ** 2 // _SMALL**2) if cheap else _PATIENCE):
        if now.difficulty is None:
            near = clues.around_a_stop(now.proved)
            other = clues.thinned(shown.union(near), [c for c in clues.near(near) if c in shown])
            other = clues.thinned(other, [cell for cell in near if cell not in shown])
        elif (other := clues.thinned(shown, clues.safe)) == shown:
            return clues.position(shown) if now.difficulty == difficulty else None
        then = now if other == shown else clues.solved_by_steps(other, difficulty)
        stalled = 0 if len(then.proved) > len(now.proved) else stalled + 1
        if len(then.proved) >= len(now.proved) or now.difficulty is not None:
            shown, now = other, then
    return None


def has_one_layout(board: Board, total: bool, deadline: Deadline) -> bool:
    """Whether the clues of all the board's safe cells leave only its own mines."""
    clues = _Clues(board, total, Random(0), deadline)
    return clues.decide(clues.safe, board.graph)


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
    """The puzzles whose answer is one board. Each is a choice of safe cells that are `shown`."""

    def __init__(self, board: Board, total: bool, rng: Random, deadline: Deadline) -> None:
        self._board = board
        self._rng = rng
        self.safe = [
            cell for cell in board.graph if cell not in board.mines and cell not in board.revealed
        ]
        self._deadline = deadline
        self._index = cells_of(board.graph).index
        self._mines = {self._index[cell] for cell in board.mines}
        self._total = total
        self._clues = board.clues

    def position(self, shown: Collection[Cell]) -> Position:
        return shown_position(self._board, shown, self._total)

    def decide(self, shown: Collection[Cell], cells: Iterable[Cell]) -> bool:
        """Whether these clues force all those cells."""
        deducer = Deducer(ConstraintModel(self.position(shown)), AUTO, self._deadline)
        deducer.complete(cheaply=True)
        return not may_differ(
            deducer, self._mines, map(self._index.__getitem__, cells), self._deadline
        )

    def spare(self, others: Collection[Cell], cell: Cell) -> bool:
        """Whether the other clues imply a cell's, if with it they leave one layout."""
        kind = self._clues[cell].rule if cell in self._clues else NUMBER
        form = kind.form(self._board.graph, cell)
        return self.decide(
            others, self._board.graph if self._board.secrets else [cell, *form.cells]
        )

    def thinned(self, shown: set[Cell], among: list[Cell], most: int | None = None) -> set[Cell]:
        """Without the clues `among` these that the others imply, perhaps by steps of `most` clues.

        One pass will do: a clue that is needed now is needed all the more among fewer.
        """
        left = set(shown)
        for cell in self._rng.sample(among, len(among)):
            self._deadline.check()
            if cell in left and (
                self.spare(left - {cell}, cell)
                if most is None
                else self.solved_by_steps(left - {cell}, most).difficulty is not None
            ):
                left.remove(cell)
        return left

    def solved_by_steps(self, shown: Collection[Cell], most: int) -> StepResult:
        return solve_by_steps(self._board, most, self._deadline, self.position(shown))

    def around_a_stop(self, proved: Forced) -> list[Cell]:
        """The safe cells near one that is not proved."""
        stop = self._rng.choice([cell for cell, i in self._index.items() if i not in proved])
        return self.near([stop])

    def near(self, cells: list[Cell]) -> list[Cell]:
        within = set(cells).union(*(self._board.graph[cell] for cell in cells))
        return [cell for cell in self.safe if cell in within]
