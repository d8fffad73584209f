"""One line on the terminal for any command that takes a while.

The app shows it around every command. A command that can count its work may say so with `counter`.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

DELAY = 2.0
"""The seconds after which it appears."""

_TICK = 0.2
_BAR = 20


class _Line:
    """Drawn by hand: Rich's live display would take over standard output, which may be binary."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.over = threading.Event()
        self.counted: tuple[int, int | None, str] | None = None
        self.mid_line = False
        self._width = 0

    def run(self) -> None:
        began, wait = time.monotonic(), DELAY
        while not self.over.wait(wait):
            wait = _TICK
            with self.lock, suppress(OSError):  # the terminal may have gone
                if not self.mid_line and _in_foreground():
                    self._draw(f"mswp: {self._figures(time.monotonic() - began)}")

    def _figures(self, seconds: float) -> str:
        if self.counted is None:
            return f"working, {seconds:.0f} s"
        done, total, what = self.counted
        if not total:
            return f"{done:,} {what}, {seconds:.0f} s"
        bar = f"{'#' * (_BAR * done // total):.<{_BAR}}"
        left = f", about {seconds * (total - done) / done:,.0f} s left" if done else ""
        return f"{done:,} of {total:,} {what} [{bar}] {seconds:.0f} s{left}"

    def _draw(self, text: str) -> None:
        room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        text = text.ljust(self._width)[:room]
        self._width = len(text)
        print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._width:
            with suppress(OSError):  # a little wider, for the ^C that the terminal echoes
                self._width += 2
                self._draw("")
                print("\r", end="", file=sys.stderr, flush=True)
            self._width = 0


_line = _Line()


@contextmanager
def shown() -> Iterator[None]:
    """Show the line while this block runs, if standard error is a terminal."""
    global _line
    _line = _Line()
    if sys.stderr is not None and sys.stderr.isatty():
        threading.Thread(target=_line.run, daemon=True).start()
    try:
        yield
    finally:
        stop()


def stop() -> None:
    """Show it no more, because the time is spent waiting for a player, or the work is done."""
    _line.over.set()
    with _line.lock:
        _line.mid_line = True
        _line.erase()


@contextmanager
def cleared(ends_line: bool = True) -> Iterator[None]:
    """Keep the line out of the way of other output. It comes back once that has ended its line."""
    with _line.lock:
        _line.erase()
        _line.mid_line = not ends_line or _line.over.is_set()
        yield


def counter(what: str, total: int | None) -> Callable[[int], None]:
    """A function to call with the number done."""

    def count(done: int) -> None:
        _line.counted = done, total, what

    return count


def _in_foreground() -> bool:
    """A job in the background must not write over the shell's prompt."""
    try:
        return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    except (AttributeError, OSError):  # there is no job control here
        return True
