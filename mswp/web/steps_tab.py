"""The tab Step through: the output `html` of a solution or a review, set into the page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from mswp.board import Board
from mswp.display.view import View
from mswp.errors import Error
from mswp.game import Game
from mswp.inference.engines import find_engine
from mswp.limits import Deadline
from mswp.play.game_review import review
from mswp.plugin.recording import Recording
from mswp.plugin.registry import registry
from mswp.plugin.writer import render
from mswp.position import Position
from mswp.solver.player import lazy_solution
from mswp.solver.puzzles import playable
from mswp.solver.strategy_lookup import find_strategy
from mswp.web import limits
from mswp.web.arguments import Arguments
from mswp.web.events import Job
from mswp.web.play_tab import recording_as_dict, recording_from_dict, session_of
from mswp.web.recent import Document, Snapshot, new_document


@dataclass
class _Page:
    """The solution of a board, or the review of a game. It is empty until it is worked out."""

    source: Board | Recording
    value: object = None
    html: str = ""

    @property
    def subject(self) -> str:
        return "solution" if isinstance(self.source, Board) else "review"

    @property
    def board(self) -> Board:
        return self.source if isinstance(self.source, Board) else self.source.board

    def compute(self, deadline: Deadline) -> object:
        if isinstance(self.source, Recording):
            return review(self.source, time_limit=deadline.left)
        strategy = find_strategy(None, registry(), self.source.classic)
        return lazy_solution(self.source, find_engine("count"), strategy, 0, deadline, explain=True)


class StepsTab:
    COMMANDS = ()
    SECONDS = limits.SOLUTION_SECONDS

    def __init__(self) -> None:
        self._page: _Page | None = None
        self.document = new_document()

    def open(
        self, item: Board | Position | Recording, fields: Arguments, document: Document
    ) -> None:
        """A game is reviewed. The solver plays a level, or a new deal."""
        if not isinstance(item, Recording):
            deal = session_of(item, fields).deal
            item = deal.board(None) if deal else playable(item, "this")
        self.show(item, document)

    def show(self, source: Board | Recording, document: Document) -> None:
        self._page, self.document = _Page(source), document

    def snapshot(self) -> Snapshot | None:
        if (page := self._page) is None:
            return None
        source = page.source if isinstance(page.source, Board) else recording_as_dict(page.source)
        summary = ", ".join([*View(Game(page.board).position).caption, page.subject])
        return Snapshot(summary, {"source": source, "document": self.document})

    def restore(self, kept: dict[str, Any]) -> None:
        source = kept["source"]
        self.show(
            source if isinstance(source, Board) else recording_from_dict(source), kept["document"]
        )

    def subjects(self) -> dict[str, object]:
        if (page := self._page) is None:
            raise Error("there is nothing to save yet: open a board or a recording")
        subjects = {page.subject: page.value} if page.html else {}
        return subjects | {"board": page.board}

    def panel(self) -> dict[str, object]:
        return {"subject": self._page and self._page.subject, "notes": self.document["notes"]}

    def work(self) -> Callable[[Job], None]:
        return partial(_show, self._page)


def _show(page: _Page | None, job: Job) -> None:
    if page and not page.html:
        job.show(working=f"Working out the {page.subject}")
        value = page.compute(job.deadline)
        html = str(render(value, "builtin.html"))
        if job.cancelled.is_set():
            return
        # Its own style and script are inline, which the content policy forbids. The page has both.
        start = html.index('<div class="stepper">')
        page.value, page.html = value, html[start : html.rindex('<script type="module">')]
    job.show(page=page and page.html, working="")
