"""How large a board may be, and how long a question may take."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Real

from mswp.errors import Error, OutOfTime

MAX_CELLS = 1_000_000
MAX_EDGES = 5_000_000
MAX_BYTES = 64 * 2**20

_LATEST = ContextVar("latest", default=math.inf)


def check_size(cells: int, edges: int = 0) -> None:
    """Raise `mswp.Error` if a board would be too large. Call it before building one."""
    for size, limit, unit in ((cells, MAX_CELLS, "cells"), (edges, MAX_EDGES, "edges")):
        if not isinstance(size, int | Real):
            raise Error(f"the number of {unit} must be a number, not {size!r:.60}")
        if size > limit:
            claimed = f"{size:,}" if size < 10**18 else "too many"
            raise Error(f"the board has {claimed} {unit}, and the limit is {limit:,}")


class Deadline:
    """The moment at which a time limit runs out. With no limit, it never comes."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not isinstance(seconds, float | Real):
            raise Error(f"the time limit must be a number of seconds, not {seconds!r:.60}")
        if seconds is not None and not seconds > 0:
            raise Error(f"the time limit must be above 0 seconds, not {seconds}")
        self._end = min(_LATEST.get(), math.inf if seconds is None else time.monotonic() + seconds)

    @contextmanager
    def binding(self) -> Iterator[None]:
        """No deadline that is set meanwhile comes later, so a plugin's searches heed this one."""
        token = _LATEST.set(self._end)
        try:
            yield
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
