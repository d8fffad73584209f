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
    """A level as it is, or a deal on the terms of the dialog New."""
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
        return self.round.position

    def open(self, item: Board | Position | Recording, fields: Arguments) -> None:
        self.begin(session_of(item, fields))

    def begin(self, current: GameSession) -> None:
        self.round, self._stage = current, 0
        self._began = None if current.seconds is None else time.time() - current.seconds

    def dig(self, fields: Arguments) -> None:
        self._click(self.round.dig, fields)

    def flag(self, fields: Arguments) -> None:
        self._click(self.round.flag, fields)

    def _click(self, action: Callable[[Cell], None], fields: Arguments) -> None:
        if not self.round.outcome:
            action(fields.cell(self.round.graph))
            self._began, self._stage = self._began or time.time(), 0
            self.round.seconds = time.time() - self._began

    def undo(self, fields: Arguments) -> None:
        self.round.undo()
        self._stage = 0

    def retry(self, fields: Arguments) -> None:
        self.begin(self.round.retry())

    def next(self, fields: Arguments) -> None:
        self.begin(self.round.next())

    def hint(self, fields: Arguments) -> None:
        """Each asks for a little more."""
        self._stage = min(self._stage + 1, coach.STAGES)

    def chances(self, fields: Arguments) -> None:
        self._chances = not self._chances

    def finished(self) -> Recording:
        if not self.round.outcome:
            raise Error("the mines stay hidden until the game is over")
        return self.round.recording

    def subjects(self) -> dict[str, object]:
        if not self.round.outcome:
            return {"position": self.position}
        return {"game": self.finished(), "position": self.position, "board": self.round.board}

    def panel(self) -> dict[str, object]:
        current, position = self.round, self.position
        over = current.outcome is not None
        return {
            "outcome": current.outcome,
            "promise": coach.deal_guarantee(current),
            "left": None if position.total is None else position.total - len(position.marks),
            "began": self._began,
            "seconds": current.seconds if over else None,
            "stage": self._stage,
            "stages": coach.STAGES,
            "chances": self._chances,
            "undo": bool(current.moves),
            "dealing": current.deal is not None,
            "seed": str(current.deal.seed) if current.deal and over else None,  # it gives the mines
            "hit": indices(current.graph, [current.hit] * (current.outcome == "lost")),
            "wrong": indices(current.graph, position.marks - current.mines if over else ()),
        }

    def work(self) -> Callable[[Job], None]:
        current = self.round
        if current.outcome == "lost":
            return partial(_mourn, self.position, current.mines, current.hit)
        live = not current.outcome
        return partial(_coach, self.position, current.dealt, self._chances and live, self._stage)


def _coach(position: Position, dealt: bool, chances: bool, stage: int, job: Job) -> None:
    analysis = lazy_analysis(position, job.deadline)
    if chances and dealt:
        with job.meanwhile(lambda: draw(job, position, position, working="Analysing")):
            compute_parts(analysis, timed=False)
    shown = analysis if chances and dealt else position
    draw(job, shown, position, working="Thinking" * bool(stage))
    if stage:
        hint = coach.hint(analysis, stage) if dealt else coach.FIRST_HINT
        job.show(advice=_remark(position, hint), working="")


def _mourn(position: Position, mines: frozenset[Cell], hit: Cell, job: Job) -> None:
    missed = mines - position.marks
    draw(job, replace(position, known=position.known | missed), position, working="Thinking")
    verdict = coach.loss_verdict(lazy_analysis(position, job.deadline), hit)
    job.show(advice=_remark(position, verdict), working="")


def _remark(position: Position, remark: coach.Remark) -> dict[str, object]:
    graph = position.graph
    return {
        "text": remark.text,
        "cells": indices(graph, [] if remark.cell is None else [remark.cell]),
        "clues": indices(graph, remark.numbers),
        "groups": group_indices(position, remark.groups),
    }
