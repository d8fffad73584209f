"""`mswp play`."""

import sys
from typing import Any

import click

from mswp.cli import console, options, progress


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
@options.topology
@options.parser
@options.time_limit
@options.plugin
def command(source: str, **settings: Any) -> int:
    """Play in the terminal, or let a program play.

    A SPEC is beginner (the default), intermediate, expert or [topology:]SIZE/MINES, such as
    hex:12x12/25. A FILE with --mines gives the graph to deal on. Without, its board, level or
    pencil puzzle is played.

    When standard input is no terminal, it is read as moves such as `reveal 3 4`, and each is
    answered with a line of JSON. A time limit holds for each no-guess deal and each hint.
    """
    from mswp.play import first_round

    if source == "-":
        raise click.UsageError("standard input is for the moves: give the board as a file")
    interactive = sys.stdin is not None and sys.stdin.isatty()
    if interactive and not sys.stdout.isatty():
        raise click.UsageError("the game needs a terminal to draw on, or moves on standard input")
    current = first_round(source, **settings)
    progress.stop()
    if interactive:
        from mswp.terminal.screen import Minesweeper

        game = Minesweeper(current, settings["time_limit"])
        game.run()
        current, status = game.round, game.return_code or console.DONE
    else:
        from mswp.cli.protocol import converse

        status = converse(current)
    # Only now, because the seed gives the mines away.
    if current.deal and current.dealt and current.deal.seed != settings["seed"]:
        console.say("note", f"the seed was {current.deal.seed}")
    return status
