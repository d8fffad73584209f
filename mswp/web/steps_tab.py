"""The tab Step through: the output `html` of a solution or a review, set into the page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from mswp.board import Board
from mswp.errors import Error
from mswp.inference.engines import find_engine
from mswp.limits import Deadline
from mswp.play.game_review import review
from mswp.plugin.recording import Recording
from mswp.plugin.registry import registry
from mswp.plugin.writer import render
from mswp.position import Position
from mswp.solver.player import lazy_solution
from mswp.solver.puzzles import playable
from mswp.solver.solution import Solution
from mswp.solver.strategy_lookup import find_strategy
from mswp.web import limits
from mswp.web.arguments import Arguments
from mswp.web.events import Job
from mswp.web.play_tab import session_of


@dataclass
class _Page:
    """A solution or a review. `make` is called again if another tab interrupted it."""

    subject: str
    make: Callable[[Deadline], object]
    value: object = None
    html: str = ""


class StepsTab:
    COMMANDS = ()
    SECONDS = limits.SOLUTION_SECONDS

    def __init__(self) -> None:
        self._page: _Page | None = None
        self._number = 0

    def open(self, item: Board | Position, fields: Arguments) -> None:
        """The solver plays a level, or a new deal."""
        deal = session_of(item, fields).deal
        self.solve(deal.board(None) if deal else playable(item, "this"))

    def solve(self, board: Board) -> None:
        self._open_page("solution", partial(_solution, board))

    def review(self, game: Recording) -> None:
        self._open_page("review", lambda deadline: review(game, time_limit=deadline.left))

    def _open_page(self, subject: str, make: Callable[[Deadline], object]) -> None:
        self._page = _Page(subject, make)
        self._number += 1

    def subjects(self) -> dict[str, object]:
        if not (self._page and self._page.html):
            raise Error("there is no solution or review to save yet")
        return {self._page.subject: self._page.value}

    def panel(self) -> dict[str, object]:
        return {"subject": self._page and self._page.subject, "story": self._number}

    def work(self) -> Callable[[Job], None]:
        return partial(_show, self._page)


def _solution(board: Board, deadline: Deadline) -> Solution:
    strategy = find_strategy(None, registry(), board.classic)
    return lazy_solution(board, find_engine("count"), strategy, 0, deadline, explain=True)


def _show(page: _Page | None, job: Job) -> None:
    if page and not page.html:
        job.show(working=f"Working out the {page.subject}")
        value = page.make(job.deadline)
        html = str(render(value, "builtin.html"))
        if job.cancelled.is_set():
            return
        # Its own style and script are inline, which the content policy forbids. The page has both.
        start = html.index('<div class="stepper">')
        page.value, page.html = value, html[start : html.rindex('<script type="module">')]
    job.show(page=page and page.html, working="")
