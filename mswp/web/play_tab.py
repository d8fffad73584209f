"""The tab Play. Until a game is over, all that the page shows is made from its position."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mswp.board import Board
from mswp.cells import Cell
from mswp.display.view import View
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.generator.template import template_of
from mswp.play import Deal, GameSession, coach, first_session
from mswp.plugin.recording import Click, Recording
from mswp.plugin.topologies import topology
from mswp.position import Position
from mswp.solver.analyser import compute_parts, lazy_analysis
from mswp.web import limits
from mswp.web.arguments import Arguments, group_indices, indices
from mswp.web.board_parts import draw
from mswp.web.events import Job
from mswp.web.recent import Document, Snapshot, new_document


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


def recording_as_dict(game: Recording) -> dict[str, Any]:
    """For the file of recent work, which names no class but those of boards and positions."""
    return {**vars(game), "clicks": [vars(click) for click in game.clicks]}


def recording_from_dict(kept: dict[str, Any]) -> Recording:
    fields: dict[str, Any] = {**kept, "clicks": [Click(**click) for click in kept["clicks"]]}
    return Recording(**fields)


def _session_as_dict(session: GameSession) -> dict[str, Any]:
    deal = session.deal
    return {
        "game": recording_as_dict(session.recording) if session.has_board else None,
        "deal": deal and {**vars(deal), "blank": (deal.blank.position, deal.blank.groups)},
    }


def _session_from_dict(kept: dict[str, Any]) -> GameSession:
    deal = kept["deal"]
    if deal:
        empty, groups = deal["blank"]
        deal = Deal(**deal | {"blank": replace(template_of(empty, empty.total), groups=groups)})
    if kept["game"] is None:
        return GameSession(deal)
    return GameSession.resume(recording_from_dict(kept["game"]), deal)


class PlayTab:
    COMMANDS = ("dig", "flag", "undo", "retry", "next", "hint", "chances")
    SECONDS = limits.ANALYSIS_SECONDS

    def __init__(self) -> None:
        self._chances = False
        self._earlier: deque[tuple[GameSession, Document]] = deque(maxlen=limits.EARLIER_GAMES)
        beginner = Position(topology("beginner"), total=10)
        self._resume(session_of(beginner, Arguments({})), new_document())

    @property
    def position(self) -> Position:
        return self.session.position

    def open(
        self, item: Board | Position | Recording, fields: Arguments, document: Document
    ) -> None:
        """A position keeps its flags, unless they are all its mines and so make it a board."""
        session = session_of(item, fields)
        if isinstance(item, Position) and len(item.marks) != item.total:
            flags = item.marks - item.known
            if session.has_board and not item.variant.checks_marks:
                for cell in filter(flags.__contains__, item.graph):
                    if not session.outcome:  # the first flag wins if no safe cell is hidden
                        session.flag(cell)
        self._begin(session, document)

    def _begin(self, session: GameSession, document: Document) -> None:
        """Undo brings back the game that this one replaces."""
        if self.session.clicks:
            self._earlier.append((self.session, self.document))
        else:  # it takes that game's place in the list of recent work
            document["id"] = self.document["id"]
        self._resume(session, document)

    def _resume(self, session: GameSession, document: Document) -> None:
        """The clock goes on from the game's last click."""
        self.session, self.document, self._stage = session, document, 0
        self._began = None if session.seconds is None else time.time() - session.seconds

    def snapshot(self) -> Snapshot:
        session = self.session
        progress = [counted(len(session.clicks), "click"), session.outcome or "unfinished"]
        games = [*self._earlier, (session, self.document)]
        return Snapshot(
            ", ".join([*View(self.position).caption, *progress]),
            {
                "games": [(_session_as_dict(one), document) for one, document in games],
                "chances": self._chances,
            },
        )

    def restore(self, kept: dict[str, Any]) -> None:
        *earlier, last = [(_session_from_dict(one), document) for one, document in kept["games"]]
        self._earlier = deque(earlier, limits.EARLIER_GAMES)
        self._chances = kept["chances"]
        self._resume(*last)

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
        if self._earlier and not self.session.can_undo:
            self._resume(*self._earlier.pop())
            return
        was_over = self.session.outcome is not None
        self.session.undo()
        self._stage = 0
        if was_over:  # the clock stood still meanwhile
            self._resume(self.session, self.document)

    def retry(self, fields: Arguments) -> None:
        self._begin(self.session.retry(), new_document(self.document["name"]))

    def next(self, fields: Arguments) -> None:
        self._begin(self.session.next(), new_document(self.document["name"]))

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
        """The saved game holds the mines, as it must to be resumed."""
        session = self.session
        game = session.recording if session.has_board else None
        subjects = {"game": game, "position": self.position, "board": session.board}
        return {name: value for name, value in subjects.items() if value is not None}

    def panel(self) -> dict[str, object]:
        session, position = self.session, self.position
        over = session.outcome is not None
        return {
            "notes": self.document["notes"],
            "outcome": session.outcome,
            "promise": coach.deal_guarantee(session),
            "left": None if position.total is None else position.total - len(position.marks),
            "began": self._began,
            "seconds": session.seconds if over else None,
            "stage": self._stage,
            "stages": coach.STAGES,
            "chances": self._chances,
            "undo": session.can_undo or bool(self._earlier),
            "played": bool(session.clicks),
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
