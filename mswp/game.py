"""A board in play."""

import os
from collections.abc import Mapping, Sequence
from inspect import unwrap

from mswp.board import Board
from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Error, IllegalMove
from mswp.moves import Action
from mswp.notebook import SvgRepr
from mswp.position import Position
from mswp.spec import rules

_REFUSALS: dict[rules.Precondition, str] = {
    rules.in_play: "the game is over",
    rules.hidden: "it is already revealed",
    rules.unmarked: "it is marked",
    rules.marked: "it is not marked",
    rules.mark_left: "there would be more marks than mines",
}


class Game(SvgRepr):
    """A board in play. It shows its `position`, and never its mines."""

    _preconditions = rules.PRECONDITIONS

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise Error(f"a game needs a Board, with its mines, not a {type(board).__name__}")
        self._graph = board.graph
        self._cells = cells_of(board.graph)
        index = self._cells.index.__getitem__
        self._state = rules.State(self._cells.neighbours, frozenset(map(index, board.mines)))
        for i in sorted(map(index, board.revealed)):
            if i not in self._state.numbers:
                self._spread(i)

    @property
    def position(self) -> Position:
        """What the player sees now. Later moves do not change it."""
        nodes, state = self._cells.nodes, self._state
        numbers = {nodes[i]: number for i, number in state.numbers.items()}
        return Position(self._graph, numbers, len(state.mines), [nodes[i] for i in state.marks])

    @property
    def won(self) -> bool:
        """Whether every mine is marked."""
        return rules.won(self._state)

    @property
    def lost(self) -> bool:
        """Whether a mine was revealed."""
        return not rules.safe(self._state)

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        """Reveal a hidden cell. Returns the numbers that appear, which are none on a mine."""
        i, state = self._admit("reveal", cell), self._state
        if i in state.mines:
            state.exploded |= {i}
            return {}
        return {self._cells.nodes[j]: state.numbers[j] for j in self._spread(i)}

    def mark(self, cell: Cell) -> None:
        """Mark a hidden cell as a mine."""
        self._state.marks.add(self._admit("mark", cell))

    def unmark(self, cell: Cell) -> None:
        """Take a mark away."""
        self._state.marks.discard(self._admit("unmark", cell))

    def _admit(self, action: Action, cell: Cell) -> int:
        """The cell's index, if the move is legal."""
        try:
            i = self._cells.index[cell]
        except (KeyError, TypeError):
            raise refusal(action, cell, "there is no such cell") from None
        for rule in self._preconditions[action]:
            if not rule(self._state, i):
                raise refusal(action, cell, _REFUSALS[rule])
        return i

    def _spread(self, start: int) -> list[int]:
        neighbours, numbers, mines = self._state.neighbours, self._state.numbers, self._state.mines
        numbers[start] = len(mines.intersection(neighbours[start]))
        opened = [start]
        for i in opened:
            if numbers[i] == 0:
                for j in neighbours[i]:
                    if j not in numbers:
                        numbers[j] = len(mines.intersection(neighbours[j]))
                        opened.append(j)
        self._state.marks.difference_update(opened)
        return opened

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.lost else "in play"
        return f"<Game: {len(self._graph)} cells, {len(self._state.mines)} mines, {state}>"


def refusal(action: Action, cell: Cell, why: str) -> IllegalMove:
    return IllegalMove(f"cannot {action} {cell_name(cell, quoted=True)}: {why}", why=why)


class Inspector:
    """A game's insides, mines included. It is for those who check the game, never for players."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.cells = game._cells
        self.admit = game._admit

    @property
    def state(self) -> rules.State:
        return self._game._state

    @state.setter
    def state(self, state: rules.State) -> None:
        self._game._state = state


def bare_game(preconditions: Mapping[Action, Sequence[rules.Precondition]]) -> type[Game]:
    """The real game without its contracts, and with these preconditions in place of its own."""
    members = {name: unwrap(getattr(Game, name)) for name in ("__init__", *rules.PRECONDITIONS)}
    return type("Game", (Game,), {**members, "_preconditions": preconditions})


if os.environ.get("MSWP_CONTRACTS", "0") not in ("", "0"):
    from mswp.spec.contracts import enforce

    enforce(Game, Inspector)
