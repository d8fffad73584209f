"""How large a board may be, and how long a question may take."""

import contextlib
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from numbers import Real
from traceback import walk_stack
from types import FrameType
from typing import ParamSpec, TypeVar

from mswp.errors import Error, OutOfTime

MAX_CELLS = 1_000_000
MAX_EDGES = 5_000_000
MAX_BYTES = 64 * 2**20

P = ParamSpec("P")
T = TypeVar("T")

# How long after a deadline `enforced` interrupts. Code that checks the clock stops before that,
# and has this long to hand over what it found.
GRACE_SECONDS = 0.7
_MAX_TIMER_SECONDS = 10**8

_LATEST = ContextVar("latest", default=math.inf)


def check_size(cells: int, edges: int = 0) -> None:
    """Raise `Error` if a board with so many `cells` and `edges` would exceed the size limits."""
    for size, limit, unit in ((cells, MAX_CELLS, "cells"), (edges, MAX_EDGES, "edges")):
        if not isinstance(size, int | Real):
            raise Error(f"the number of {unit} must be a number, not {size!r:.60}")
        if size > limit:
            claimed = f"{size:,}" if size < 10**18 else "too many"
            raise Error(f"the board has {claimed} {unit}, and the limit is {limit:,}")


class Overrun(BaseException):
    """Raised at any point of an `enforced` block that is still running after its deadline.

    Like `KeyboardInterrupt`, it passes every `except Exception`, so that it is never mistaken for
    a failure of the interrupted code. Catch it only to return a partial result.
    """

    def __str__(self) -> str:
        return str(OutOfTime())


class Deadline:
    """The moment at which a time limit runs out. With no limit, it never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not isinstance(seconds, float | Real):
            raise Error(f"the time limit must be a number of seconds, not {seconds!r:.60}")
        if seconds is not None and not seconds > 0:
            raise Error(f"the time limit must be above 0 seconds, not {seconds}")
        self._end = min(_LATEST.get(), math.inf if seconds is None else time.monotonic() + seconds)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Hold a block to this deadline, even if it never checks the clock.

        A deadline that is set within the block comes no later than this one. A block that is
        still running shortly after it is interrupted, and `OutOfTime` is raised. That takes a
        signal, so it happens only in the main thread, and not on Windows.
        """
        token = _LATEST.set(self._end)
        try:
            with _alarm(self.left + GRACE_SECONDS):
                yield
        except Overrun:
            raise OutOfTime from None
        finally:
            _LATEST.reset(token)

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def expire(self) -> None:
        self._end = -math.inf

    def lift(self) -> None:
        self._end = math.inf

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime


NEVER = Deadline()


def time_limited(function: Callable[P, T]) -> Callable[P, T]:
    """Enforce a function's `time_limit` keyword on the whole call."""

    @wraps(function)
    def limited(*arguments: P.args, **keywords: P.kwargs) -> T:
        if (seconds := keywords.get("time_limit")) is None:
            return function(*arguments, **keywords)
        with Deadline(seconds).enforced():  # type: ignore[arg-type]
            return function(*arguments, **keywords)

    return limited


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Raise `Overrun` in the block after so many seconds, and again for as long as it goes on."""
    if not _can_set_alarm(seconds):
        yield
        return
    imports_outside = _imports_under_way(sys._getframe())

    def interrupt(number: int, frame: FrameType | None) -> None:
        if frame is None or frame.f_code.co_filename in (__file__, contextlib.__file__):
            return  # the block may be ending, and the exception would escape it
        if _imports_under_way(frame) <= imports_outside:  # a half-imported module stays broken
            raise Overrun

    began = time.monotonic()
    outer_handler = signal.signal(signal.SIGALRM, interrupt)
    outer_delay, outer_interval = signal.setitimer(signal.ITIMER_REAL, seconds, GRACE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, outer_handler)
        if outer_delay:
            left = max(outer_delay - (time.monotonic() - began), 0.001)
            signal.setitimer(signal.ITIMER_REAL, left, outer_interval)


def _can_set_alarm(seconds: float) -> bool:
    """A process has one timer. One that is due sooner, ours or the program's, is left alone."""
    return (
        seconds < _MAX_TIMER_SECONDS
        and hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None  # a handler in C cannot be put back
        and not 0 < signal.getitimer(signal.ITIMER_REAL)[0] <= seconds
    )


def _imports_under_way(frame: FrameType) -> int:
    return sum(one.f_code.co_name == "_find_and_load" for one, _ in walk_stack(frame))
