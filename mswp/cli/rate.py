"""`mswp rate`."""

from dataclasses import replace
from typing import Any

import click

import mswp
from mswp.cli import console, options


@click.command("rate")
@click.argument("files", metavar="BOARD...", nargs=-1, required=True, type=options.FILE)
@options.mines
@options.variant
@options.shared
def command(
    files: tuple[str, ...],
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Say how hard boards are.

    The difficulty is the least K such that steps of at most K clues win a board. A time limit
    holds for each board.
    """
    from mswp.cli.output import ResultWriter, check_output
    from mswp.cli.solve import read_boards
    from mswp.errors import Undecided
    from mswp.plugin.registry import registry

    check_output(mswp.Rating, format, output, plugins)
    statuses = [console.DONE]
    with ResultWriter(format, output, registry(plugins)) as series:
        for name, board, several in read_boards(
            files, time_limit=time_limit, plugins=plugins, **reading
        ):
            if isinstance(board, mswp.Error):
                console.say("error", board)
                undecided = isinstance(board, Undecided)
                statuses.append(console.UNDECIDED if undecided else console.BAD_INPUT)
                series.skip()
                continue
            rating = mswp.rate(board, time_limit=time_limit)
            series.write(replace(rating, name=name) if several else rating)
            if rating.stopped:
                console.say("undecided", rating.stopped)
                statuses.append(console.UNDECIDED)
    return max(statuses)
