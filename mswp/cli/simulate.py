"""`mswp simulate`."""

from typing import Any

import click

import mswp
from mswp.cli import console, options, progress


@click.command("simulate")
@click.argument("source", metavar="SPEC|FILE", type=options.FILE)
@options.mines_to_deal
@options.variant
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many games.  [default: 10000, or the whole deck]",
)
@click.option(
    "--start",
    type=click.Choice(["safe", "opening", "any"]),
    help="The first cell is no mine, or shows 0, or has no promise.  [default: safe]",
)
@click.option(
    "--strategy",
    metavar="NAME",
    multiple=True,
    shell_complete=options.names("strategy"),
    help="Repeat it to compare strategies on the same boards."
    "  [default: best, or safest under a variant]",
)
@click.option(
    "--jobs", type=click.IntRange(1, 4096), metavar="N", help="Cores to use.  [default: all]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option("--log", type=options.FILE, metavar="FILE", help="Write a CSV row for each game.")
@click.option(
    "--deal",
    type=click.IntRange(0, 2**62),
    metavar="GAME",
    help="Play nothing, and write this game's board with its start revealed.",
)
@options.fresh_seed
@options.shared
def command(
    source: str,
    games: int | None,
    deal: int | None,
    format: str | None,
    output: str | None,
    **settings: Any,
) -> int:
    """Play many games, and report how often they are won.

    A SPEC is beginner, intermediate, expert or [topology:]SIZE/MINES, such as hex:12x12/25.
    A FILE with --mines gives the graph to deal on. Without, it is a deck of boards to play.
    """
    from mswp.cli.printing import check_output, emit
    from mswp.generator.blanks import names_a_shape
    from mswp.simulation import Interrupted
    from mswp.simulation.sources import GAMES
    from mswp.simulation.tally import Simulation

    plugins = settings["plugins"]
    if settings["log"] == "-":
        raise click.UsageError("--log needs a file, since the report goes to standard output")
    if deal is not None:
        if settings["seed"] is None or len(settings["strategy"]) > 1:
            raise click.UsageError("--deal needs the run's --seed, and at most one --strategy")
        check_output(mswp.Board, format, output, plugins)
        settings |= {"log": None, "scheduler": None, "jobs": 1}
        emit(mswp.simulate(source, games=0, **settings).board(deal), format, output, plugins)
        return console.DONE
    check_output(Simulation, format, output, plugins)
    dealt = names_a_shape(source) or settings["mines"] is not None
    advance = progress.counter("games", games or (GAMES if dealt else None))
    try:
        report = mswp.simulate(source, games=games, progress=advance, **settings)
    except Interrupted as interrupt:
        emit(interrupt.report, format, output, plugins)
        return console.INTERRUPTED
    emit(report, format, output, plugins)
    undecided = report.stopped or any(score.undecided for score in report.strategies)
    return console.UNDECIDED if undecided else console.DONE
