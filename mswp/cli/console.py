"""Standard error, and the exit statuses."""

import logging
import sys

from mswp.cli import progress
from mswp.errors import printable

DONE, NO, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 0, 1, 2, 3, 130, 141


def say(kind: str, message: object) -> None:
    with progress.cleared():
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
