"""Judging one game, move by move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import IllegalMove, Undecided
from mswp.explain.text.words import mention
from mswp.game import Game
from mswp.judge.classifier import MoveClassifier
from mswp.judge.report import Ending, Ruling, Verdict
from mswp.judge.transcript import TranscriptLine
from mswp.limits import Deadline
from mswp.moves import Action, Move
from mswp.notation import CellParser
from mswp.position import Position


class Referee:
    """Plays the moves on a real game. An illegal one changes nothing, and the game goes on."""

    def __init__(self, board: Board, names: CellParser, deadline: Deadline, swapped: bool) -> None:
        self._game = Game(board)
        self._names = names
        self._swapped = swapped
        start = self._game.position
        self._classifier = MoveClassifier(start, deadline)
        # Each mark, and whether it was forced when it was made (None if that is undecided).
        self._marks: dict[Cell, bool | None] = dict.fromkeys(start.known, True)
        # A solver that does not spread 0s itself reveals these, and does so before it guesses.
        self._just_opened = {*start.numbers, *start.clues} - board.revealed - start.known
        self.ending = Ending(None, None, "missing", "the last line is missing")

    @property
    def outcome(self) -> str:
        return "won" if self._game.won else "lost" if self._game.lost else "unfinished"

    def rulings(self, entries: Iterable[TranscriptLine]) -> Iterator[Ruling]:
        for entry in entries:
            if entry.action is not None:
                yield self._move(entry, entry.action)
            elif self.ending.line is None:
                self.ending = self._last_line(entry)
            else:
                why = f"the game already ended at line {self.ending.line}"
                self.ending = Ending(entry.line, entry.text, "wrong", why)

    def _move(self, entry: TranscriptLine, action: Action) -> Ruling:
        name, cell = self._names.find(entry.text, swapped=self._swapped)
        ruling = Ruling(entry.line, action, name, entry.guess, "illegal")
        if self.ending.line is not None:
            return replace(ruling, why="it comes after the last line")
        if action == "reveal" and cell in self._just_opened and self.outcome == "unfinished":
            self._just_opened.remove(cell)
            verdict: Verdict = "needless" if entry.guess else "allowed"
            return replace(ruling, verdict=verdict, why="a 0 has just opened it")
        # The verdict needs the position before the move, and an illegal move needs no verdict.
        before = self._game.position if entry.guess else None
        try:
            move = self._game.play(action, cell)
        except IllegalMove as error:
            return replace(ruling, why=error.why)
        try:
            if action == "unmark":
                ruling = self._unmark(ruling, cell)
            else:
                ruling = self._guess(ruling, cell, before) if before else self._claim(ruling, cell)
        except Undecided as error:
            ruling = replace(ruling, verdict="undecided", why=str(error))
        self._follow(ruling, move)
        return ruling

    def _follow(self, ruling: Ruling, move: Move) -> None:
        opened = {*move.opened, *move.clues} if move.action == "reveal" else set()
        if move.action == "mark":
            self._marks[move.cell] = self._was_forced(move.cell)
        for gone in [move.cell] if move.action == "unmark" else opened:
            self._marks.pop(gone, None)
        if ruling.guess:
            self._just_opened.clear()
        self._just_opened |= opened - {move.cell}
        if not self._game.lost:
            self._classifier.see(move)

    def _overlooked(self) -> str | None:
        """A forced move that is left, in words. A solver must mark mines before it guesses."""
        if forced := self._classifier.forced_move(self._marks, count_mines=True):
            return f"{mention(forced.cell)} is {_forced_to(forced.mine)}"
        return None

    def _was_forced(self, cell: Cell) -> bool | None:
        try:
            return bool(self._classifier.is_mine(cell))
        except Undecided:
            return None

    def _claim(self, ruling: Ruling, cell: Cell) -> Ruling:
        mine = self._classifier.is_mine(cell)
        if mine == (ruling.action == "mark"):
            return replace(ruling, verdict="proved")
        why = "it could be a mine or safe" if mine is None else f"it is {_forced_to(mine)}"
        return replace(ruling, verdict="unforced", why=why)

    def _guess(self, ruling: Ruling, cell: Cell, before: Position) -> Ruling:
        if why := self._overlooked():
            return replace(ruling, verdict="needless", why=why)
        analysis = self._classifier.analysis_of_guess(before)
        try:
            chances = analysis.probabilities
        except Undecided as error:  # the guess is fair all the same
            return replace(ruling, verdict="fair", why=f"its risk is unknown, as {error}")
        risks = {
            other: 1 - chance if ruling.action == "mark" else chance
            for other, chance in chances.items()
            if other not in self._marks
        }
        safest = min(risks.values())
        return replace(
            ruling, verdict="fair", risk=risks[cell], safest=safest, exact=analysis.exact
        )

    def _unmark(self, ruling: Ruling, cell: Cell) -> Ruling:
        if self._marks[cell]:
            return replace(ruling, verdict="allowed", why="the mark was proved, and no guess")
        if self._classifier.is_mine(cell) is False:
            return replace(ruling, verdict="proved")
        if self._marks[cell] is None:
            raise Undecided("it is not known whether the mark was a guess")
        return replace(
            ruling, verdict="probe", why="the numbers have not refuted this guessed mark"
        )

    def _last_line(self, entry: TranscriptLine) -> Ending:
        right, outcome = Ending(entry.line, entry.text, "right"), self.outcome
        if outcome != (entry.text if entry.text in ("won", "lost") else "unfinished"):
            return replace(right, verdict="wrong", why=f"the game is {outcome}")
        try:
            if entry.text == "stuck" and (missed := self._overlooked()):
                return replace(right, verdict="wrong", why=missed)
        except Undecided as error:
            return replace(right, verdict="undecided", why=str(error))
        return right


def _forced_to(mine: bool) -> str:
    return "forced to be a mine" if mine else "forced safe"
