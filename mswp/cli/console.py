"""Standard error, and the exit statuses."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mswp.errors import printable

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141


def say(kind: str, message: object) -> None:
    print(f"mswp: {kind}: {printable(message)}", file=sys.stderr, flush=True)


class Notes(logging.Handler):
    """Prints the library's notes, each once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            say("note", message)


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar, if standard error is a terminal. Call the result with the number done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.update(task, completed=done)
