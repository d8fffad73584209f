"""From the mouse events of a recorded game to its clicks, by the rules of Windows Minesweeper."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

import mswp

Cell: TypeAlias = tuple[int, int]


class MouseEvent(NamedTuple):
    """An event under its RAWVF or evf name, such as `lc` (left press) or `lr` (left release)."""

    seconds: float
    name: str
    cell: Cell


class MouseReplay:
    """Plays mouse events on a board, and collects the `clicks` that they make.

    Clicks are counted as ms-toollib counts them. An opening stops at a flag. With
    `question_marks`, right clicks go from flag to ? to blank. With `left_chords`, a left click on
    an open cell is a chord.
    """

    def __init__(self, board: mswp.Board, question_marks: bool, left_chords: bool) -> None:
        self.clicks: list[mswp.Click] = []
        self._board = board
        self._question_marks = question_marks
        self._left_chords = left_chords
        self._numbers: dict[Cell, int] = {}
        self._flags: set[Cell] = set()
        self._questioned: set[Cell] = set()
        self._held: set[str] = set()
        self._left_reveals = True  # false while the left button is held as part of a chord
        self._wasted_right: mswp.Click | None = None  # it is no click if it begins a chord
        self.outcome: Literal["won", "lost", "unfinished"] = "unfinished"

    def play(self, events: Sequence[MouseEvent]) -> None:
        """Play the events until the game ends."""
        if events and events[0].name == "lr":  # some programs record from the first release
            self._held.add("l")
        for event in events:
            if self.outcome != "unfinished":
                break
            self._handle(event)

    def _handle(self, event: MouseEvent) -> None:
        name = event.name
        if name in ("l", "r", "m"):  # a press or a release, whichever is possible
            name += "r" if name in self._held else "c"
        match name:
            case "lc" if "l" not in self._held:
                self._left_reveals = "r" not in self._held
                self._held.add("l")
            case "rc" if "r" not in self._held:
                if "l" in self._held:
                    self._left_reveals = False
                else:
                    self._right_click(event)
                self._held.add("r")
            case "cc":  # the second of the two buttons
                self._held.update("lr")
                self._left_reveals = False
            case "sc":  # the left button with Shift
                self._held.update("ls")
                self._left_reveals = False
            case "mc":
                self._held.add("m")
            case "lr" | "rr" | "mr":
                self._release(name[0], event)
            case "pf":  # a flag from before the game began
                self._right_click(event)
            case "mt":
                self._question_marks = not self._question_marks

    def _release(self, button: str, event: MouseEvent) -> None:
        if button == "m":
            self._chord(event)
        elif self._held >= {"l", "r"} or (button == "l" and "s" in self._held):
            if self.clicks and self.clicks[-1] is self._wasted_right:
                self.clicks.pop()
            self._held.discard("s")
            if event.cell in self._board.graph:
                self._chord(event)
        elif button == "l" and "l" in self._held and self._left_reveals:
            if self._left_chords and event.cell in self._numbers:
                self._chord(event)
            else:
                self._add("reveal", event, self._open([event.cell]))
        self._held.discard(button)
        self._wasted_right = None

    def _right_click(self, event: MouseEvent) -> None:
        cell = event.cell
        if cell not in self._board.graph or cell in self._numbers:
            self._wasted_right = self._add("mark", event)
        elif cell in self._flags:
            self._flags.remove(cell)
            if self._question_marks:
                self._questioned.add(cell)
            self._add("unmark", event)
        elif cell in self._questioned:
            self._questioned.remove(cell)
            self._add("unmark", event)
        else:
            self._flags.add(cell)
            self._add("mark", event)

    def _chord(self, event: MouseEvent) -> None:
        opened = []
        if event.cell in self._numbers:
            neighbours = self._board.graph[event.cell]
            if len(self._flags.intersection(neighbours)) == self._numbers[event.cell]:
                opened = self._open(neighbours)
        self._add("chord", event, opened)

    def _open(self, cells: Iterable[Cell]) -> list[Cell]:
        """Open those cells that can be opened, with their openings, and return all of them."""
        graph, mines = self._board.graph, self._board.mines
        opened, waiting = [], [cell for cell in cells if cell in graph]
        while waiting:
            cell = waiting.pop()
            if cell in self._numbers or cell in self._flags:
                continue
            opened.append(cell)
            if cell in mines:
                self.outcome = "lost"
                continue
            self._numbers[cell] = len(mines.intersection(graph[cell]))
            if self._numbers[cell] == 0:
                waiting.extend(graph[cell])
        if self.outcome != "lost" and len(self._numbers) + len(mines) == len(graph):
            self.outcome = "won"
        return opened

    def _add(
        self,
        action: Literal["reveal", "mark", "unmark", "chord"],
        event: MouseEvent,
        opened: Sequence[Cell] = (),
    ) -> mswp.Click:
        cell = event.cell if event.cell in self._board.graph else None
        seconds = max(event.seconds, 0.0)
        click = mswp.Click(action, cell, seconds=seconds, opened=tuple(sorted(opened)))
        self.clicks.append(click)
        if not (opened or self._numbers or self._flags or self._questioned):
            self.clicks.clear()  # the board is blank, so the game has not begun
        return click


def clicks_of(
    source: mswp.Source,
    board: mswp.Board,
    events: Sequence[MouseEvent],
    *,
    won: bool | None,
    question_marks: Sequence[bool],
    left_chords: bool = False,
) -> list[mswp.Click]:
    """The clicks of a recorded game. Raise `ParseError` if they contradict the file's outcome.

    `won` is what the file says, or None if it is silent. `question_marks` lists the settings that
    the file leaves possible, likeliest first. One under which the game ends is preferred.
    """
    replays = [MouseReplay(board, setting, left_chords) for setting in question_marks]
    for replay in replays:
        replay.play(events)
    fitting = [replay for replay in replays if won in (None, replay.outcome == "won")]
    if not fitting:
        said = "was won, but its clicks do not win" if won else "was not won, but its clicks win"
        raise mswp.ParseError(
            f"this recording says that the game {said}: "
            "the file is damaged, or the game had rules that mswp does not know"
        )
    replay = next((one for one in fitting if one.outcome != "unfinished"), fitting[0])
    if not any(click.opened for click in replay.clicks):
        raise mswp.ParseError("no click in this recording opens a cell")
    if replay.outcome == "unfinished":
        source.note(
            "its clicks neither win nor lose: the game was given up, or the file is damaged"
        )
    return replay.clicks
