"""The tab Play. Until a game is over, all that leaves here is made from its position."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import Error
from mswp.play import GameSession, coach, first_session
from mswp.plugin.recording import Recording
from mswp.plugin.topologies import topology
from mswp.position import Position
from mswp.solver.analyser import compute_parts, lazy_analysis
from mswp.web import limits
from mswp.web.arguments import Arguments, group_indices, indices
from mswp.web.board_parts import draw
from mswp.web.events import Job


def session_of(item: Board | Position | Recording, fields: Arguments) -> GameSession:
    """A level as it is, or a new board with the settings of the dialog New."""
    level = fields.text("level")
    return first_session(
        item,
        no_guess=bool(level),
        difficulty=None if level in ("", "any") else fields.number("level"),
        start=fields.text("start") or None,
        seed=fields.number("seed"),
        time_limit=limits.DEAL_SECONDS,
    )


class PlayTab:
    COMMANDS = ("dig", "flag", "undo", "retry", "next", "hint", "chances")
    SECONDS = limits.ANALYSIS_SECONDS

    def __init__(self) -> None:
        self._chances = False
        self.open(Position(topology("beginner"), total=10), Arguments({}))

    @property
    def position(self) -> Position:
        return self.session.position

    def open(self, item: Board | Position | Recording, fields: Arguments) -> None:
        self.begin(session_of(item, fields))

    def begin(self, session: GameSession) -> None:
        self.session, self._stage = session, 0
        self._began = None if session.seconds is None else time.time() - session.seconds

    def dig(self, fields: Arguments) -> None:
        self._click(self.session.dig, fields)

    def flag(self, fields: Arguments) -> None:
        self._click(self.session.flag, fields)

    def _click(self, action: Callable[[Cell], None], fields: Arguments) -> None:
        if not self.session.outcome:
            action(fields.cell(self.session.graph))
            self._began, self._stage = self._began or time.time(), 0
            self.session.seconds = time.time() - self._began

    def undo(self, fields: Arguments) -> None:
        self.session.undo()
        self._stage = 0

    def retry(self, fields: Arguments) -> None:
        self.begin(self.session.retry())

    def next(self, fields: Arguments) -> None:
        self.begin(self.session.next())

    def hint(self, fields: Arguments) -> None:
        """Each request gives the next stage of the hint."""
        self._stage = min(self._stage + 1, coach.STAGES)

    def chances(self, fields: Arguments) -> None:
        self._chances = not self._chances

    def finished(self) -> Recording:
        if not self.session.outcome:
            raise Error("the mines stay hidden until the game is over")
        return self.session.recording

    def subjects(self) -> dict[str, object]:
        if not self.session.outcome:
            return {"position": self.position}
        return {"game": self.finished(), "position": self.position, "board": self.session.board}

    def panel(self) -> dict[str, object]:
        session, position = self.session, self.position
        over = session.outcome is not None
        return {
            "outcome": session.outcome,
            "promise": coach.deal_guarantee(session),
            "left": None if position.total is None else position.total - len(position.marks),
            "began": self._began,
            "seconds": session.seconds if over else None,
            "stage": self._stage,
            "stages": coach.STAGES,
            "chances": self._chances,
            "undo": bool(session.moves),
            "dealing": session.deal is not None,
            "seed": str(session.deal.seed) if session.deal and over else None,  # it gives the mines
            "hit": indices(session.graph, [] if session.hit is None else [session.hit]),
            "wrong": indices(session.graph, position.marks - session.mines if over else ()),
        }

    def work(self) -> Callable[[Job], None]:
        session = self.session
        if session.outcome == "lost":
            return partial(_show_loss, self.position, session.recording)
        live = not session.outcome
        return partial(
            _show_game, self.position, session.has_board, self._chances and live, self._stage
        )


def _show_game(position: Position, dealt: bool, chances: bool, stage: int, job: Job) -> None:
    analysis = lazy_analysis(position, job.deadline)
    if chances and dealt:
        with job.meanwhile(lambda: draw(job, position, position, working="Analysing")):
            compute_parts(analysis, timed=False)
    shown = analysis if chances and dealt else position
    draw(job, shown, position, working="Thinking" if stage else "")
    if stage:
        hint = coach.hint(analysis, stage) if dealt else coach.FIRST_HINT
        job.show(advice=_message(position, hint), working="")


def _show_loss(position: Position, game: Recording, job: Job) -> None:
    missed = game.board.mines - position.marks
    draw(job, replace(position, known=position.known | missed), position, working="Thinking")
    verdict = coach.loss_verdict(game, job.deadline)
    job.show(advice=_message(position, verdict), working="")


def _message(position: Position, message: coach.Message) -> dict[str, object]:
    graph = position.graph
    return {
        "text": message.text,
        "cells": indices(graph, [] if message.cell is None else [message.cell]),
        "clues": indices(graph, message.numbers),
        "groups": group_indices(position, message.groups),
    }
