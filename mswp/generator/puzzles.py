"""Pencil puzzles: every clue of a layout, less each one that can be spared."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from random import Random

import networkx as nx

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.clues import NUMBER
from mswp.deduce.engines import count_or_cpsat
from mswp.deduce.knowledge import Knowledge
from mswp.explain.difficulty import climb
from mswp.limits import Deadline
from mswp.position import Position
from mswp.solving.puzzles import may_differ

_MENDS = 4  # for each clue that could be spared, before another layout is dealt


def puzzle_of(
    board: Board, total: bool, difficulty: int | None, rng: Random, deadline: Deadline
) -> Position | None:
    """A puzzle whose answer is the board, or None if this try gives none of that difficulty."""
    clues = _Clues(board, total, rng, deadline)
    if difficulty is None:
        if not clues.decide(clues.safe, board.graph):
            return None
        return clues.position(clues.thinned(set(), clues.safe, clues.spare))
    if clues.hardest(clues.safe, difficulty) is None:
        return None

    def easy_without(others: set[Cell], cell: Cell) -> bool:
        possible = difficulty < 3 or clues.spare(others, cell)  # which is quicker to rule out
        return possible and clues.hardest(others, difficulty) is not None

    shown = clues.thinned(set(), clues.safe, easy_without)
    # A clue that only harder steps could do without is one too many: choose afresh around it.
    spares, patience = None, 0
    while clues.hardest(shown, difficulty) == difficulty:
        if not spares:
            patience += _MENDS * len(found := clues.spares(shown, shown)) * (spares is None)
            if not (spares := found):
                return clues.position(shown)
        if (patience := patience - 1) < 0:
            break
        near = clues.near(rng.choice(spares))
        other = clues.thinned(shown, near, easy_without)
        left = clues.spares(other, other & {*near, *spares})
        if len(left) <= len(spares) and clues.hardest(other, difficulty) == difficulty:
            shown, spares = other, left
    return None


class _Clues:
    """The puzzles whose answer is one board. Each is a choice of safe cells that are `shown`."""

    def __init__(self, board: Board, total: bool, rng: Random, deadline: Deadline) -> None:
        self._board = board
        self._rng = rng
        self.safe = [cell for cell in board.graph if cell not in board.mines]
        self._deadline = deadline
        self._index = cells_of(board.graph).index
        self._mines = {self._index[cell] for cell in board.mines}
        self._blank = Position(
            board.graph,
            total=board.total if total else None,
            groups=board.groups,
            variant=board.variant,
        )
        self._clues = board.clues
        self._numbers = {
            cell: len(board.mines.intersection(board.graph[cell])) for cell in self.safe
        }

    def position(self, shown: Collection[Cell]) -> Position:
        cells = sorted(shown, key=self._index.__getitem__)
        return replace(
            self._blank,
            numbers={cell: self._numbers[cell] for cell in cells if cell not in self._clues},
            clues={cell: self._clues[cell] for cell in cells if cell in self._clues},
        )

    def decide(self, shown: Collection[Cell], cells: Iterable[Cell]) -> bool:
        """Whether these clues force all those cells."""
        knowledge = Knowledge(self.position(shown), count_or_cpsat, self._deadline, shortcuts=True)
        knowledge.complete(cheaply=True)
        return not may_differ(
            knowledge, self._mines, map(self._index.__getitem__, cells), self._deadline
        )

    def spare(self, others: Collection[Cell], cell: Cell) -> bool:
        """Whether the other clues imply a cell's, if with it they leave one layout."""
        kind = self._clues[cell].kind if cell in self._clues else NUMBER
        return self.decide(others, [cell, *kind.form(self._board.graph, cell).cells])

    def spares(self, shown: set[Cell], among: set[Cell]) -> list[Cell]:
        return [cell for cell in self.safe if cell in among and self.spare(shown - {cell}, cell)]

    def hardest(self, shown: Collection[Cell], most: int) -> int | None:
        return climb(self._board, most, self._deadline, self.position(shown)).difficulty

    def near(self, cell: Cell) -> list[Cell]:
        within = nx.single_source_shortest_path_length(self._board.graph, cell, 2)
        return [other for other in self.safe if other in within]

    def thinned(
        self, shown: set[Cell], added: list[Cell], spare: Callable[[set[Cell], Cell], bool]
    ) -> set[Cell]:
        """One pass will do: a clue that is needed now is needed all the more among fewer."""
        left = shown.union(added)
        for cell in self._rng.sample(added, len(added)):
            self._deadline.check()
            if spare(left - {cell}, cell):
                left.remove(cell)
        return left
