"""The loops of the commands that work on many boards, each within its own time limit."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

import mswp
from mswp.cli import console, progress
from mswp.cli.output import Output
from mswp.errors import Error, OutOfTime, Undecided
from mswp.limits import Deadline
from mswp.plugin.loader import load_named
from mswp.solver.puzzles import playable

R = TypeVar("R")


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
        items = load_named(file, **reading)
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
                status = max(status, _report(error, output))
    return status


def for_each_result(
    results: Generator[R | Error, None, None],
    write: Callable[[R], int],
    output: Output,
    what: str,
    total: int | None = None,
) -> int:
    """Write each result as it comes, report each error, and show progress.

    After Ctrl-C it returns too, so that the output keeps what is done. Otherwise bad input decides
    the exit status, or else the highest that `write` returned.
    """
    statuses, count = {console.DONE}, progress.counter(what, total)
    try:
        with closing(results):
            for done, result in enumerate(results, 1):
                statuses.add(
                    _report(result, output) if isinstance(result, Error) else write(result)
                )
                count(done)
    except KeyboardInterrupt:
        return console.INTERRUPTED
    return console.BAD_INPUT if console.BAD_INPUT in statuses else max(statuses)


def _report(error: Error, output: Output) -> int:
    undecided = isinstance(error, Undecided)
    console.say("undecided" if undecided else "error", error)
    output.skip()
    return console.UNDECIDED if undecided else console.BAD_INPUT
