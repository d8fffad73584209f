"""`mswp play`."""

import sys
from typing import Any

import click

from mswp.cli import console, options, progress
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
    help="The first cell is safe, shows 0, or may be a mine.  [default: safe]",
)
@options.fresh_seed
@click.option(
    "--save",
    type=options.OUTPUT_FILE,
    metavar="FILE",
    help="Save the last game here when you leave. It never replaces another file or game.",
)
@options.topology
@options.parser
@options.time_limit
@options.plugin
def command(source: str, save: str | None, **settings: Any) -> int:
    """Play in the terminal, or let a program play.

    A SPEC is beginner (the default), intermediate, expert or [topology:]SIZE/MINES, such as
    hex:12x12/25. A FILE with --mines gives the graph to deal on. Without --mines, its board,
    level or pencil puzzle is played, and a saved game is resumed.

    When standard input is not a terminal, it is read as moves such as `reveal 3 4`, and each is
    answered with a line of JSON. A time limit holds for each no-guess deal and each hint.
    """
    from mswp.cli.output import check_file
    from mswp.limits import Deadline
    from mswp.play import first_session
    from mswp.play.saved_games import SavedGames

    if source == "-":
        raise click.UsageError("standard input is for the moves: give the board as a file")
    interactive = sys.stdin is not None and sys.stdin.isatty()
    if interactive and not sys.stdout.isatty():
        raise click.UsageError("the game needs a terminal to draw on, or moves on standard input")
    with Deadline(settings["time_limit"]).enforced():
        session = first_session(source, **settings)
    if session.resumed:
        file_guard.allow_replacing(source)
    if save is not None:
        if save in ("", "-"):
            raise click.UsageError("--save needs a file's name")
        file_guard.add_input("-")
        check_file(save)
    saves = SavedGames(session, save, source, settings["plugins"])
    progress.stop()
    try:
        if interactive:
            from mswp.terminal.screen import Minesweeper

            app = Minesweeper(session, settings["time_limit"], saves)
            app.exit_on_signals()
            app.run()
            session, status = app.session, app.return_code or console.DONE
        else:
            from mswp.cli.protocol import serve_protocol

            status = serve_protocol(session)
    finally:  # also after Ctrl-C, a hang-up or an error
        if save and (file := saves.save_at_exit()) not in (None, save):
            console.say("note", f"{save} holds another game, so the last game is in {file}")
    # Only now, because the seed gives the mines away.
    if session.deal and session.has_board and session.deal.seed != settings["seed"]:
        console.say("note", f"the seed was {session.deal.seed}")
    return status
