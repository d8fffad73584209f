"""A board in play."""

import os
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from inspect import unwrap
from itertools import chain
from random import Random
from types import MappingProxyType

from mswp import predicates
from mswp.board import Board
from mswp.cells import Cell, cell_name, cells_of
from mswp.clues import Clue
from mswp.errors import Error, IllegalMove, unknown_name
from mswp.moves import Action, Move
from mswp.notebook import SvgRepr
from mswp.position import Position, copy_unchecked
from mswp.rules import NUMBER

_REFUSALS: dict[predicates.Precondition, str] = {
    predicates.in_play: "the game is over",
    predicates.hidden: "it is already revealed",
    predicates.unmarked: "it is marked",
    predicates.marked: "it is not marked",
    predicates.mark_left: "there would be more marks than mines",
}


class _OpenedCells(Mapping[int, Sequence[int]]):
    """What each safe cell's clue opens. A long scan makes that costly, so it is found on demand."""

    def __init__(self, board: Board) -> None:
        self._graph, index = board.graph, cells_of(board.graph).index
        self._clues = {index[c]: clue for c, clue in board.clues.items() if not clue.rule.on_mine}

    def __getitem__(self, i: int) -> Sequence[int]:
        cells = cells_of(self._graph)
        return [cells.index[cell] for cell in self._clues[i].opens(self._graph, cells.nodes[i])]

    def __contains__(self, i: object) -> bool:
        return i in self._clues

    def __iter__(self) -> Iterator[int]:
        return iter(self._clues)

    def __len__(self) -> int:
        return len(self._clues)


class Game(SvgRepr):
    """A board in play. It shows its `position`, and never its mines.

    A move that the rules forbid raises `IllegalMove` and changes nothing.

    Args:
        board: A board, or a position that includes all its mines.

    Raises:
        Error: If the mines are not known.
    """

    _preconditions = predicates.PRECONDITIONS

    def __init__(self, board: Board | Position) -> None:
        board = as_board(board, "this")
        self._graph = board.graph
        self._cells = cells_of(board.graph)
        self._clues = dict(board.clues)
        self.classic = board.classic
        """Whether numbers and the total are all that the player gets to know."""
        self._blank = Position(
            board.graph,
            None,
            None if board.total_hidden else board.total,
            known=board.known,
            groups=board.groups,
            variant=board.variant,
        )
        self._opened: list[int] = []
        index = self._cells.index.__getitem__
        known = frozenset(map(index, board.known))
        self._state = predicates.State(
            self._cells.neighbours,
            frozenset(map(index, board.mines)),
            marks=set(known),
            opens=_OpenedCells(board) if board.clues else {},
            known=known,
            checked=board.variant.checks_marks,
            total_hidden=board.total_hidden,
        )
        for i in sorted(map(index, board.revealed)):
            if i not in self._state.numbers:
                self._spread(i)

    @property
    def position(self) -> Position:
        """What the player sees now. Later moves do not change it."""
        nodes, state = self._cells.nodes, self._state
        numbers = (
            self._numbers(state.numbers)
            if state.opens
            else dict(
                zip(map(nodes.__getitem__, state.numbers), state.numbers.values(), strict=True)
            )
        )
        marks = frozenset(map(nodes.__getitem__, state.marks))
        known = state.marks if state.checked else state.known
        return copy_unchecked(
            self._blank,
            numbers=MappingProxyType(numbers),
            marks=marks,
            clues=MappingProxyType(self._other_clues(chain(state.numbers, known))),
            known=marks if state.checked else self._blank.known,
        )

    def _numbers(self, revealed: Iterable[int]) -> dict[Cell, int]:
        nodes, numbers, others = self._cells.nodes, self._state.numbers, self._state.opens
        return {nodes[i]: numbers[i] for i in revealed if i not in others}

    def _other_clues(self, shown: Iterable[int]) -> dict[Cell, Clue]:
        cells = map(self._cells.nodes.__getitem__, shown) if self._clues else ()
        return {cell: self._clues[cell] for cell in cells if cell in self._clues}

    @property
    def won(self) -> bool:
        """Whether every mine is marked."""
        return predicates.won(self._state)

    @property
    def cleared(self) -> bool:
        """Whether every safe cell is revealed, which is how most other programs define a win."""
        return len(self._state.numbers) + len(self._state.mines) == len(self._graph)

    @property
    def lost(self) -> bool:
        """Whether a mine was revealed, or a checked mark was wrong."""
        return not predicates.safe(self._state)

    def play(self, action: Action, cell: Cell, guess: bool = False) -> Move:
        """Do `action` ("reveal", "mark" or "unmark") on `cell`, and return it as a `Move`.

        The move has the numbers and other clues that appeared. `guess` labels it as a guess.
        """
        if not isinstance(action, str) or action not in predicates.PRECONDITIONS:
            raise unknown_name("action", action, predicates.PRECONDITIONS)
        self._opened = []
        opened = getattr(self, action)(cell) or {}
        return Move(action, cell, guess, opened=opened, clues=self._other_clues(self._opened))

    def reveal(self, cell: Cell) -> dict[Cell, int]:
        """Reveal a hidden `cell`, and return the numbers that appear. A mine shows none."""
        i, state = self._admit("reveal", cell), self._state
        if i in state.mines:
            state.exploded |= {i}
            return {}
        self._opened = self._spread(i)
        return self._numbers(self._opened)

    def mark(self, cell: Cell) -> None:
        """Mark a hidden `cell` as a mine. Under the law `checked`, a wrong mark loses."""
        i, state = self._admit("mark", cell), self._state
        if state.checked and i not in state.mines:
            state.exploded |= {i}
        else:
            state.marks.add(i)
            self._opened = [i] if state.checked else []

    def unmark(self, cell: Cell) -> None:
        """Remove the mark from `cell`."""
        self._state.marks.discard(self._admit("unmark", cell))

    def _admit(self, action: Action, cell: Cell) -> int:
        """The cell's index, if the move is legal."""
        try:
            i = self._cells.index[cell]
        except (KeyError, TypeError):
            raise refusal(action, cell, "there is no such cell") from None
        for rule in self._preconditions[action]:
            if not rule(self._state, i):
                for_good = rule is predicates.marked and i in self._state.marks
                raise refusal(action, cell, "it is a known mine" if for_good else _REFUSALS[rule])
        return i

    def _spread(self, start: int) -> list[int]:
        neighbours, numbers, mines = self._state.neighbours, self._state.numbers, self._state.mines
        numbers[start] = len(mines.intersection(neighbours[start]))
        opened, opens = [start], self._state.opens
        for i in opened:
            for j in opens[i] if i in opens else () if numbers[i] else neighbours[i]:
                if j not in numbers:
                    numbers[j] = len(mines.intersection(neighbours[j]))
                    opened.append(j)
        self._state.marks.difference_update(opened)
        return opened

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.lost else "in play"
        mines = "total hidden" if self._state.total_hidden else f"{len(self._state.mines)} mines"
        return f"<Game: {len(self._graph)} cells, {mines}, {state}>"


def as_board(item: Board | Position, name: object) -> Board:
    """What was loaded, as a board to play.

    A position can be played if its marks are all its mines: as many as the total, and fitting
    every clue.
    """
    if isinstance(item, Board):
        return item
    if not isinstance(item, Position):
        raise Error(f"a game needs a Board, with its mines, not a {type(item).__name__}")
    if (board := loaded_board(item)) is not None:
        return board
    if len(item.marks) == item.total:
        with suppress(Error):  # the board refuses mines that break a clue or a law
            board = board_under(item, item.marks)
            if all(len(item.marks & {*item.graph[c]}) == n for c, n in item.numbers.items()):
                return board
    raise Error(f"{name} is a position, whose mines are not known: try `mswp analyse`")


def board_under(position: Position, mines: Iterable[Cell], rng: Random | None = None) -> Board:
    """The board with these mines that shows the position. Its hidden cells are dealt clues.

    `rng` deals the secrets. Without it, one layout always gets the same.
    """
    if position.beyond:
        raise Error("a position that is cut from a larger board has no board of its own")
    numbers = dict.fromkeys(position.numbers if position.variant else (), NUMBER)
    return Board(
        position.graph,
        mines,
        {*position.numbers, *position.clues} - position.known,
        clues={**numbers, **position.clues},
        known=position.known,
        groups=position.groups,
        variant=position.variant,
        secrets=rng,
    )


# By the id of a position. The mines are kept apart from it, so that no solver can reach them.
_LOADED_BOARDS: dict[int, Board] = {}


def loaded_board(position: Position) -> Board | None:
    """Return the board that was loaded along with `position`, or None if its file had no mines."""
    return _LOADED_BOARDS.get(id(position))


def with_loaded_board(position: Position, board: Board) -> Position:
    """A copy of the position for which `loaded_board` returns the board."""
    copy = copy_unchecked(position)
    _LOADED_BOARDS[id(copy)] = board
    weakref.finalize(copy, _LOADED_BOARDS.pop, id(copy))
    return copy


def refusal(action: Action, cell: Cell, why: str) -> IllegalMove:
    return IllegalMove(f"cannot {action} {cell_name(cell, quoted=True)}: {why}", why=why)


class Inspector:
    """A game's insides, mines included. It is for those who check the game, never for players."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.cells = game._cells
        self.admit = game._admit

    @property
    def state(self) -> predicates.State:
        return self._game._state

    @state.setter
    def state(self, state: predicates.State) -> None:
        self._game._state = state


def bare_game(preconditions: Mapping[Action, Sequence[predicates.Precondition]]) -> type[Game]:
    """The real game without its contracts, and with these preconditions in place of its own."""
    members = {
        name: unwrap(getattr(Game, name)) for name in ("__init__", *predicates.PRECONDITIONS)
    }
    return type("Game", (Game,), {**members, "_preconditions": preconditions})


if os.environ.get("MSWP_CONTRACTS", "0") not in ("", "0"):
    from mswp.contracts import enforce

    enforce(Game, Inspector)
