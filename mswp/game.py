"""A board in play."""

from mswp.board import Board
from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Error, IllegalMove
from mswp.notebook import Drawn
from mswp.position import Position


class Game(Drawn):
    """A board in play. It shows its `position`, and never its mines."""

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise Error(f"a game needs a Board, with its mines, not a {type(board).__name__}")
        self._graph = board.graph
        self._cells = cells_of(board.graph)
        self._mines = frozenset(map(self._cells.index.__getitem__, board.mines))
        self._numbers: dict[int, int] = {}
        self._marks: set[int] = set()
        self._lost = False
        for i in sorted(map(self._cells.index.__getitem__, board.revealed)):
            if i not in self._numbers:
                self._spread(i)

    @property
    def position(self) -> Position:
        """What the player sees now. Later moves do not change it."""
        nodes = self._cells.nodes
        numbers = {nodes[i]: number for i, number in self._numbers.items()}
        return Position(self._graph, numbers, len(self._mines), [nodes[i] for i in self._marks])

    @property
    def won(self) -> bool:
        """Whether every mine is marked."""
        return self._marks == self._mines

    @property
    def lost(self) -> bool:
        """Whether a mine was revealed."""
        return self._lost

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        """Reveal a hidden cell. Returns the numbers that appear, which are none on a mine."""
        i = self._hidden(cell, "reveal")
        if i in self._marks:
            raise _illegal("reveal", cell, "it is marked")
        if i in self._mines:
            self._lost = True
            return {}
        return {self._cells.nodes[j]: self._numbers[j] for j in self._spread(i)}

    def mark(self, cell: Cell) -> None:
        """Mark a hidden cell as a mine."""
        i = self._hidden(cell, "mark")
        if i in self._marks:
            raise _illegal("mark", cell, "it is already marked")
        if len(self._marks) >= len(self._mines):
            raise _illegal("mark", cell, "there would be more marks than mines")
        self._marks.add(i)

    def unmark(self, cell: Cell) -> None:
        """Take a mark away."""
        i = self._hidden(cell, "unmark")
        if i not in self._marks:
            raise _illegal("unmark", cell, "it is not marked")
        self._marks.remove(i)

    def _hidden(self, cell: Cell, action: str) -> int:
        if cell not in self._graph:
            raise _illegal(action, cell, "there is no such cell")
        if self.won or self.lost:
            raise _illegal(action, cell, "the game is over")
        if (i := self._cells.index[cell]) in self._numbers:
            raise _illegal(action, cell, "it is already revealed")
        return i

    def _spread(self, start: int) -> list[int]:
        neighbours, numbers, mines = self._cells.neighbours, self._numbers, self._mines
        numbers[start] = len(mines.intersection(neighbours[start]))
        opened = [start]
        for i in opened:
            if numbers[i] == 0:
                for j in neighbours[i]:
                    if j not in numbers:
                        numbers[j] = len(mines.intersection(neighbours[j]))
                        opened.append(j)
        self._marks.difference_update(opened)
        return opened

    def _picture(self) -> Position:
        return self.position

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.lost else "in play"
        return f"<Game: {len(self._graph)} cells, {len(self._mines)} mines, {state}>"


def _illegal(action: str, cell: Cell, why: str) -> IllegalMove:
    return IllegalMove(f"cannot {action} {cell_name(cell, quoted=True)}: {why}")
