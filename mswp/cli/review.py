"""`mswp review`."""

from typing import Any

import click

from mswp.cli import console, options


@click.command("review")
@click.argument("game", metavar="RECORDING", type=options.FILE)
@click.argument("moves", required=False, type=options.FILE)
@click.option(
    "--playouts",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play-outs for the cost of each guess.  [default: under a second's worth in all]",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), default=0, metavar="N", help="Seeds the play-outs."
)
@options.variant
@options.shared
def command(
    game: str, moves: str | None, format: str | None, output: str | None, **settings: Any
) -> int:
    """Judge a person's game: its guesses, luck and skill.

    RECORDING is an .avf, .rmv, .evf, .mvf or .rawvf file, or a game saved by `mswp play`. Or it is
    a board, and MOVES has a line such as `reveal 3 4`, `mark 3 4` or `chord 3 4` for each click.
    With -o FILE.html, a page steps through the game.
    """
    from mswp.cli.output import Output
    from mswp.limits import Deadline
    from mswp.play.game_review import review
    from mswp.play.review_report import Review

    results = Output(Review, format, output, settings["plugins"])
    deadline = Deadline(settings["time_limit"])
    with deadline.enforced():
        found = review(game, moves, **settings)
    with results, deadline.enforced():
        results.write(found)
    return console.UNDECIDED if found.stopped else console.DONE
