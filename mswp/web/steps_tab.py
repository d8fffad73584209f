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
class _Story:
    """`make` is called again if another tab cut its work short."""

    subject: str
    make: Callable[[Deadline], object]
    value: object = None
    page: str = ""


class StepsTab:
    COMMANDS = ()
    SECONDS = limits.SOLUTION_SECONDS

    def __init__(self) -> None:
        self._story: _Story | None = None
        self._number = 0

    def open(self, item: Board | Position, fields: Arguments) -> None:
        """The solver plays a level, or a new deal."""
        deal = session_of(item, fields).deal
        self.solve(deal.board(None) if deal else playable(item, "this"))

    def solve(self, board: Board) -> None:
        self._tell("solution", partial(_solution, board))

    def review(self, game: Recording) -> None:
        self._tell("review", lambda deadline: review(game, time_limit=deadline.left))

    def _tell(self, subject: str, make: Callable[[Deadline], object]) -> None:
        self._story = _Story(subject, make)
        self._number += 1

    def subjects(self) -> dict[str, object]:
        if not (self._story and self._story.page):
            raise Error("there is no solution or review to save yet")
        return {self._story.subject: self._story.value}

    def panel(self) -> dict[str, object]:
        return {"subject": self._story and self._story.subject, "story": self._number}

    def work(self) -> Callable[[Job], None]:
        return partial(_show, self._story)


def _solution(board: Board, deadline: Deadline) -> Solution:
    strategy = find_strategy(None, registry(), board.classic)
    return lazy_solution(board, find_engine("count"), strategy, 0, deadline, explain=True)


def _show(story: _Story | None, job: Job) -> None:
    if story and not story.page:
        job.show(working=f"Working out the {story.subject}")
        value = story.make(job.deadline)
        page = str(render(value, "builtin.html"))
        if job.cancelled.is_set():
            return
        # Its own style and script are inline, which the content policy forbids. The page has both.
        start = page.index('<div class="stepper">')
        story.value, story.page = value, page[start : page.rindex('<script type="module">')]
    job.show(page=story and story.page, working="")
