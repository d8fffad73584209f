"""`mswp play`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from mswp.cli import console, options, progress
from mswp.errors import Error
from mswp.plugin import file_guard


@click.command("play")
@click.argument("source", metavar="[SPEC|FILE]", type=options.FILE, default="beginner")
@options.mines_to_deal
@options.variant
@click.option("--no-guess", is_flag=True, help="Deal boards that never need a guess.")
@options.difficulty
@click.option(
    "--start",
    type=click.Choice(["safe", "opening", "any"]),
    help="The first cell is no mine, or shows 0, or has no promise.  [default: safe]",
)
@options.fresh_seed
@click.option(
    "--save",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Save the last game here when you leave, to resume or review it.",
)
@options.topology
@options.parser
@options.time_limit
@options.plugin
def command(source: str, save: str | None, **settings: Any) -> int:
    """Play in the terminal, or let a program play.

    A SPEC is beginner (the default), intermediate, expert or [topology:]SIZE/MINES, such as
    hex:12x12/25. A FILE with --mines gives the graph to deal on. Without, its board, level or
    pencil puzzle is played, and a saved game goes on.

    When standard input is no terminal, it is read as moves such as `reveal 3 4`, and each is
    answered with a line of JSON. A time limit holds for each no-guess deal and each hint.
    """
    from mswp.cli.output import check_file
    from mswp.play import first_session
    from mswp.play.save_slot import SaveSlot

    if source == "-":
        raise click.UsageError("standard input is for the moves: give the board as a file")
    interactive = sys.stdin is not None and sys.stdin.isatty()
    if interactive and not sys.stdout.isatty():
        raise click.UsageError("the game needs a terminal to draw on, or moves on standard input")
    current = first_session(source, **settings)
    resumed = source if current.resumed and Path(source).is_file() else None
    if resumed:
        file_guard.allow_replacing(resumed)
    if save is not None:
        check_file(save)
        if save in ("", "-"):
            raise click.UsageError("--save needs a file's name")
        if not resumed and os.path.realpath(save) == os.path.realpath(source):
            raise Error(f"{save} is the board to play, and would be lost: save to another file")
    saver = SaveSlot(save, resumed, settings["plugins"])
    progress.stop()
    if interactive:
        from mswp.terminal.screen import Minesweeper

        game = Minesweeper(current, settings["time_limit"], saver)
        game.run()
        current, status = game.round, game.return_code or console.DONE
    else:
        from mswp.cli.protocol import serve_protocol

        status = serve_protocol(current)
    if save and current.dealt:
        saver.save(current)
    # Only now, because the seed gives the mines away.
    if current.deal and current.dealt and current.deal.seed != settings["seed"]:
        console.say("note", f"the seed was {current.deal.seed}")
    return status
