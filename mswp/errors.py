"""What mswp raises, and how it passes on remarks that are no errors."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

note = logging.getLogger("mswp").warning


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    """Within this block, the calling thread's notes go to a list and not to the user."""
    notes: list[str] = []
    thread = threading.get_ident()

    def collect(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            notes.append(record.getMessage())
        return record.thread != thread

    logger = logging.getLogger("mswp")
    logger.addFilter(collect)
    try:
        yield notes
    finally:
        logger.removeFilter(collect)


def printable(text: object) -> str:
    """One line, in which control characters from the user's files stay text."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


class Error(Exception):
    """The base class of mswp's exceptions."""


class RequestError(Error):
    """A fault that every input of a run would meet, so that it ends the run."""


class IllegalMove(Error):
    """A move that the rules forbid. The game is unchanged, and `why` gives the reason."""

    def __init__(self, *args: object, why: str = "") -> None:
        super().__init__(*args)
        self.why = why


class ParseError(Error):
    """Input that cannot be read. The arguments are attributes, and mswp adds the `file`.

    Args:
        message: What is wrong.
        line: The line, counted from 1.
        column: The column, counted from 1.
    """

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column
        self.file: str | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class Undecided(Error):
    """A budget ran out before the question was answered."""


class OutOfTime(Undecided):
    """The caller's time limit ran out."""

    def __str__(self) -> str:
        return "the time limit ran out"


def unknown_name(kind: str, name: object, choices: Iterable[str]) -> Error:
    """The error for a name that is not among `choices`, with the nearest one as a suggestion."""
    from difflib import get_close_matches

    names = sorted(choices)
    nearest = get_close_matches(str(name).lower(), names, n=1)
    cure = f"did you mean {nearest[0]!r}? Choose" if nearest else "choose"
    return Error(f"unknown {kind} {name!r}: {cure} from {', '.join(names) or 'nothing'}")
