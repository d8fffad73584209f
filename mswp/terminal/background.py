"""Analyses in threads, whose answers are dropped once the game has moved on."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode

from mswp.limits import Deadline
from mswp.position import Position
from mswp.solver.analysis import Analysis

T = TypeVar("T")


class Background:
    """Works on one question at a time, for at most `seconds`."""

    def __init__(self, owner: DOMNode, seconds: float) -> None:
        self._owner = owner
        self._seconds = seconds
        self._deadline: Deadline | None = None

    def ask(
        self, position: Position, question: Callable[[Analysis], T], tell: Callable[[T], object]
    ) -> None:
        """Run `question` in a thread, and `tell` its answer unless it was dropped meanwhile."""
        self.run(lambda deadline: question(Analysis(position, deadline)), tell)

    def run(self, work: Callable[[Deadline], T], tell: Callable[[T], object]) -> None:
        self.drop()
        deadline = self._deadline = Deadline(self._seconds)

        async def answer_it() -> None:
            answer = await asyncio.to_thread(work, deadline)
            if self._deadline is deadline:
                tell(answer)

        self._owner.run_worker(answer_it())

    @property
    def busy(self) -> bool:
        """Whether something was asked since the last `drop`."""
        return self._deadline is not None

    def drop(self) -> None:
        if self._deadline is not None:
            self._deadline.expire()
        self._deadline = None
