"""A person's game, as a parser gives it."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Literal, TypeAlias, get_args

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import Error, unknown_name

ClickAction: TypeAlias = Literal["reveal", "mark", "unmark", "chord"]


@dataclass(frozen=True)
class Click:
    """One click in a recording. It may have had no effect.

    Attributes:
        action: `"reveal"`, `"mark"`, `"unmark"` or `"chord"`.
        cell: The cell, or None for a click off the board.
        seconds: The time of the click, if it is known.
        opened: The cells that it revealed, including any mine. Give them if the game's rules differ
            from mswp's, as when an opening stops at a flag.
    """

    action: ClickAction
    cell: Cell | None
    _: KW_ONLY
    seconds: float | None = None
    opened: Sequence[Cell] | None = None


@dataclass(frozen=True)
class Recording:
    """A board and the clicks that a player made on it, for `review` to judge.

    Attributes:
        board: The board. If it was dealt at the first click, that cell is in its `revealed`.
        clicks: The clicks, in order.
        seconds: The length of the game, or None.
        undone: The number of clicks that were taken back.
        hidden_total: Whether the number of mines was kept from the player.
        player: The player's name, or None.
        date: When the game began, with no time zone, or None.
        zini: The board's ZiNi, which estimates the fewest clicks with chords, or None.
        unfinished: Whether the game continues although every safe cell is revealed.
    """

    board: Board
    clicks: Sequence[Click]
    _: KW_ONLY
    seconds: float | None = None
    undone: int = 0
    hidden_total: bool = False
    player: str | None = None
    date: datetime | None = None
    zini: int | None = None
    unfinished: bool = False

    def __post_init__(self) -> None:
        if not isinstance(board := self.board, Board):
            raise Error(f"a recording needs a Board, with its mines, not a {type(board).__name__}")
        if self.hidden_total:
            board = board.__replace__(total_hidden=True)
        if not isinstance(self.clicks, Iterable):
            raise Error(f"a recording holds a list of Clicks, not {self.clicks!r:.60}")
        clicks = tuple(self.clicks)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "clicks", clicks)
        object.__setattr__(self, "hidden_total", board.total_hidden)
        for click in clicks:
            _check(click, board)

    @property
    def foreign(self) -> bool:
        """Whether another game's rules decided what the clicks opened."""
        return any(click.opened is not None for click in self.clicks)

    @property
    def start(self) -> Board:
        """The board to play or rate. In another program's game, the first click is revealed."""
        first = next((click for click in self.clicks if click.opened), None)
        if first is None or first.action != "reveal" or self.board.revealed:
            return self.board
        if first.cell is None or first.cell in self.board.mines:
            return self.board
        return self.board.__replace__(revealed=[first.cell])


def _check(click: Click, board: Board) -> None:
    if not isinstance(click, Click):
        raise Error(f"a recording holds Clicks, not a {type(click).__name__}")
    if click.action not in get_args(ClickAction):
        raise unknown_name("action", click.action, get_args(ClickAction))
    for cell in [click.cell, *(click.opened or ())]:
        if cell is not None and cell not in board.graph:
            raise Error(f"a click names {cell!r:.60}, which is not a cell of the board")
    if any(cell in board.clues for cell in click.opened or ()):
        raise Error("a click can say what it opened only if those cells show plain numbers")
