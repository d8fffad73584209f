"""What a person saw after each click. Their clicks may be wasted, and their flags too many."""

from types import MappingProxyType

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.errors import Error, IllegalMove
from mswp.game import Game
from mswp.moves import Move
from mswp.play.chords import chord, shown
from mswp.plugin.recording import Click, Recording
from mswp.position import Position, copy_unchecked, require_non_negative


def position_before(recording: Recording, click: int) -> Position:
    """Return what the player of a `recording` saw just before a `click`, counted from 1.

    Raises `Error` if the recording has no such click.
    """
    if not isinstance(recording, Recording):
        raise Error("only a recording or a saved game has clicks to choose from")
    number, replay = require_non_negative(click, "the click's number"), ClickReplay(recording.board)
    played = 0
    for one in recording.clicks:
        if replay.hit is not None:
            break
        if (played := played + 1) == number:
            return replay.position
        replay.play(one, replay.cells(one))
    raise Error(f"there is no click {number}: this game has {played:,}, counted from 1")


class ClickReplay:
    """Plays a recording's clicks. It sees the mines, and hands on only what the player saw."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._game = Game(board)
        self._cells = cells_of(board.graph)
        self.start = self._game.position
        self._checked = board.variant.checks_marks
        self.numbers = dict(self.start.numbers)
        self.clues: dict[Cell, Clue] = dict(self.start.clues)
        self.flags = set(self.start.marks)
        self.hit: Cell | None = None

    @property
    def position(self) -> Position:
        flags = frozenset(self.flags)
        return copy_unchecked(
            self.start,
            numbers=MappingProxyType(dict(self.numbers)),
            clues=MappingProxyType(dict(self.clues)),
            marks=flags,
            known=flags if self._checked else self.start.known,
        )

    @property
    def cleared(self) -> bool:
        others = sum(not clue.rule.on_mine for clue in self.clues.values())
        return len(self.numbers) + others == len(self._board.graph) - self._board.total

    def cells(self, click: Click) -> list[Cell]:
        """The cells that a click is about to reveal, mark or unmark. A wasted one has none."""
        cell = click.cell
        if cell is None or (self._game.won and click.opened is None):
            return []
        hidden = cell not in self.numbers and cell not in self.clues
        if click.action == "unmark":
            return [cell] if cell in self.flags - self.start.known and not self._checked else []
        if click.action != "chord":
            works = click.action == "mark" or click.opened is None or cell in click.opened
            return [cell] if hidden and works and cell not in self.flags else []
        if click.opened is not None:
            return [other for other in self._cells.near(cell) if other in click.opened]
        position = self.position
        try:
            return chord(position, cell, clue) if (clue := shown(position, cell)) else []
        except IllegalMove:
            return []

    def play(self, click: Click, cells: list[Cell]) -> Move:
        """Make a click on its `cells`, and give all that it showed as one move."""
        numbers, clues, mines = dict[Cell, int](), dict[Cell, Clue](), self._board.mines
        marking = click.action in ("mark", "unmark")
        if click.opened and not marking:
            near = self._board.graph
            numbers = {c: len(mines.intersection(near[c])) for c in click.opened if c not in mines}
            self.hit = next((cell for cell in click.opened if cell in mines), None)
        elif self._checked or not marking:
            for cell in cells:
                if self.hit is None and cell not in numbers and cell not in clues:
                    move = self._game.play("mark" if marking else "reveal", cell)
                    numbers.update(move.opened)
                    clues.update(move.clues)
                    self.hit = cell if self._game.lost else None
        self.numbers.update(numbers)
        self.clues.update(clues)
        self.flags.difference_update(cells, numbers, clues)
        if click.action == "mark" and self.hit is None:
            self.flags.update(cells)
        action = "reveal" if click.action == "chord" else click.action
        cell = click.cell if self.hit is None else self.hit
        return Move(action, cell, opened=numbers, clues=clues)
