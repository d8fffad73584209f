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

    The difficulty is the least K such that steps of at most K clues win a board. If a guess is
    needed, the cells at which play stops are named, and -o FILE.svg or FILE.png draws them.
    A time limit holds for each board.
    """
    from mswp.cli.each_board import for_each_board
    from mswp.cli.output import Output
    from mswp.limits import Deadline

    def rate(board: mswp.Board, name: str, several: bool, deadline: Deadline) -> int:
        rating = mswp.rate(board, time_limit=time_limit)
        if several:
            rating = replace(rating, name=name)
        # The text names its own board. A picture needs the name, to be refused as one of several.
        results.write(rating, rating.name if results.format_for(rating).single else None)
        if rating.stopped:
            console.say("undecided", rating.stopped)
            return console.UNDECIDED
        return console.DONE

    with Output(mswp.Rating, format, output, plugins) as results:
        return for_each_board(files, rate, results, time_limit, plugins=plugins, **reading)
