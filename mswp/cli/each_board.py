"""The loop of the commands that work on many boards, each within its own time limit."""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

import mswp
from mswp.cli import console
from mswp.cli.output import Output
from mswp.errors import Error, OutOfTime, Undecided
from mswp.limits import Deadline
from mswp.solver.puzzles import playable


def for_each_board(
    files: tuple[str, ...],
    work: Callable[[mswp.Board, str, bool, Deadline], int],
    output: Output,
    time_limit: float | None,
    **reading: Any,
) -> int:
    """Call `work` with each board, its name, whether there are others, and its deadline.

    A board that cannot be read or that runs out of time is reported, and the others go on.
    Returns the highest exit status.
    """
    status = console.DONE
    for file in files:
        items = _named_items(file, reading)
        while True:
            deadline, board = Deadline(time_limit), None
            try:
                with deadline.enforced():
                    if (found := next(items, None)) is None:
                        break
                    name, item = found
                    if isinstance(item, Error):
                        raise item
                    board = playable(item, name, deadline)
                    several = len(files) > 1 or name != file
                    status = max(status, work(board, name, several, deadline))
            except Error as error:
                if board is not None and not isinstance(error, OutOfTime):
                    raise  # the options are at fault, so the other boards would fail too
                undecided = isinstance(error, Undecided)
                console.say("undecided" if undecided else "error", error)
                status = max(status, console.UNDECIDED if undecided else console.BAD_INPUT)
                output.skip()
    return status


def _named_items(
    file: str, reading: dict[str, Any]
) -> Iterator[tuple[str, mswp.Board | mswp.Position | Error]]:
    """The boards of a file that holds several are numbered."""
    items = _items(file, reading)
    first = list(islice(items, 2))
    for number, item in enumerate(chain(first, items), 1):
        yield f"{file}:{number}" if len(first) > 1 else file, item


def _items(file: str, reading: dict[str, Any]) -> Iterator[mswp.Board | mswp.Position | Error]:
    """An error ends the file, but the boards before it still count."""
    try:
        yield from mswp.load_all(file, **reading)
    except Error as error:
        yield error
