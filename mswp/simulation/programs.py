"""Outside programs as players: they speak the line protocol, and the referee judges them."""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.errors import Error, Undecided
from mswp.judge.referee import Referee
from mswp.judge.report import FAULTS
from mswp.judge.transcript import TranscriptLine, read_line
from mswp.limits import Deadline
from mswp.notation import CellParser
from mswp.play.protocol import LineProtocol, decoded, needs_answer
from mswp.play.session import Deal, GameSession
from mswp.simulation.batches import NO_CELL, Batch, DealtBatch, start_name
from mswp.simulation.players import Cancellation, share_cleared
from mswp.simulation.process import Forfeit, Process
from mswp.simulation.results import LOST, STUCK, WON, ProgramRecord, Results

_MOVES_A_CELL, _SPARE_MOVES = 5, 100


@dataclass(frozen=True)
class Program:
    """A shell command, run afresh for each game. `limit` is its seconds for a move."""

    name: str
    limit: float
    tag: str = field(default_factory=lambda: os.urandom(8).hex(), repr=False)
    """What all its processes can be found by."""
    strategy = None
    in_kernel = False

    def check(self, here: bool) -> None:
        """A mistyped command is an error, and not a run of crashes."""
        if not isinstance(self.name, str) or not self.name.strip() or "\0" in self.name:
            raise Error(f"a player is a command, not {self.name!r:.60}")
        if os.name != "posix":
            raise Error("outside players need Linux, macOS or another POSIX system")
        word = self.name.split()[0]
        if here and re.fullmatch(r"[\w./][\w./+-]*", word):
            line = ["/bin/sh", "-c", 'command -v "$0"', word]
            if subprocess.run(line, capture_output=True, check=False).returncode:
                raise Error(f"cannot run the player {self.name!r}: there is no program {word}")

    def play(self, batch: Batch, cancellation: Cancellation) -> Results:
        games = []
        for game in batch.games:
            if not cancellation.deadline.left:
                break
            try:
                games.append(_Match(self, batch, game, cancellation.deadline).play())
            except Undecided:
                games.append(Results.undecided(1)._replace(records=[ProgramRecord({}, 0.0)]))
        return Results.joined(games)


@dataclass(frozen=True, kw_only=True)
class _BatchDeal(Deal):
    """The board that a strategy would get from the same first cell."""

    dealer: Callable[[Cell | None], Board]

    def board(self, first: Cell | None) -> Board:
        return self.dealer(first)


class _Match:
    """One game. It is judged afterwards, so that the referee's time is never the player's."""

    def __init__(self, program: Program, batch: Batch, game: int, deadline: Deadline) -> None:
        self._program, self._batch, self._game, self._deadline = program, batch, game, deadline
        self._cells = cells_of(batch.graph)
        self._chooses = isinstance(batch, DealtBatch) and batch.first is None
        self._board: Board | None = None
        self._first = NO_CELL
        self._statements: list[TranscriptLine] = []
        self._faults = Counter[str]()
        self._remark = ""

    def play(self) -> Results:
        batch, program = self._batch, self._program
        if isinstance(batch, DealtBatch) and self._chooses:
            current = GameSession(
                _BatchDeal(batch.template, batch.seed, batch.start, dealer=self._deal)
            )
        else:
            self._board, self._first = batch.board(self._game, None, self._deadline)
            if self._board is None:
                return self._results(LOST, 1, 0.0, 0.0)
            current = GameSession(self._board)
        with Process(program.name, program.limit, program.tag, self._deadline) as process:
            try:
                self._converse(process, current)
                outcome = {"won": WON, "lost": LOST, None: STUCK}[current.outcome]
                process.close()
            except Forfeit as forfeit:
                kind, why = forfeit.args
                self._faults[kind] += 1
                outcome, self._remark = LOST, f"lost game {self._game}: {why}"
        self._judge()
        moves = current.moves
        if self._chooses and moves:
            self._first = self._cells.index[moves[0].cell]
        guesses = sum(move.guess for move in moves[self._chooses :])
        total = batch.totals[self._game - batch.games.start]
        cleared = 1.0 if outcome == WON else share_cleared(current.position, total)
        return self._results(outcome, guesses, cleared, process.seconds)

    def _deal(self, first: Cell | None) -> Board:
        assert isinstance(self._batch, DealtBatch)
        revealed = [] if first is None else [self._cells.index[first]]
        mines = self._batch.mines(self._game, max(revealed, default=0), self._deadline)
        self._board = self._batch.template.board(mines, revealed)
        return self._board

    def _converse(self, process: Process, current: GameSession) -> None:
        dialogue = LineProtocol(current)
        process.send(dialogue.first_line())
        most = _MOVES_A_CELL * len(self._cells.nodes) + _SPARE_MOVES
        for made in count():
            if current.outcome:
                return
            if made == most:
                raise Forfeit("flood", f"it made {most:,} moves without ending the game")
            text, statement = _next_statement(process, made + 1)
            if statement.action is None:  # it gives up
                self._statements.append(statement)
                return
            dealt = current.has_board  # the move that deals is safe by promise, and is not judged
            if dealt:
                self._statements.append(statement)
            try:
                process.send(dialogue.answer(text))
            except Undecided:
                raise
            except Error as error:
                if not dealt:
                    self._faults["illegal"] += 1
                process.send(dialogue.refusal(error))

    def _judge(self) -> None:
        if self._board is None:
            ends = [statement.text for statement in self._statements]
            self._faults.update("ending" for claim in ends if claim in ("won", "lost"))
            return
        judge = Referee(self._board, CellParser(self._board.graph), self._deadline, swapped=False)
        verdicts = [ruling.verdict for ruling in judge.rulings(self._statements)]
        self._faults.update(verdict for verdict in verdicts if verdict in FAULTS)
        if judge.ending.verdict == "wrong":
            self._faults["ending"] += 1
        if "undecided" in verdicts and not self._remark:
            self._remark = f"made a move in game {self._game} that was too hard to judge"

    def _results(self, outcome: int, guesses: int, cleared: float, seconds: float) -> Results:
        record = ProgramRecord(dict(self._faults), seconds, self._remark)
        start = start_name(self._cells, self._first)
        return Results(bytearray([outcome]), [guesses], [start], [cleared], [record])


def _next_statement(process: Process, line: int) -> tuple[str, TranscriptLine]:
    while True:
        text = decoded(process.receive())
        if text[:1] not in ("", "#") and (statement := read_line(line, text)):
            return text, statement
        if needs_answer(text):
            raise Forfeit("nonsense", f"it wrote {text!r:.60}, which is no move")
