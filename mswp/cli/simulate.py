"""`mswp simulate`."""

from typing import Any

import click

import mswp
from mswp.cli import console, options, progress


@click.command("simulate")
@click.argument("sources", metavar="SPEC|FILE...", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--mines",
    metavar="N",
    help="Deal this many mines: 40, a density such as 20%, a range and its step such as "
    "10..40:5 or 5%..25%:2.5%, or a list such as 10,20.",
)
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
    help="The first cell is safe, shows 0, or may be a mine.  [default: safe]",
)
@click.option(
    "--first", metavar="CELL", help='The first cell, such as "3 4".  [default: the player chooses]'
)
@click.option(
    "--strategy",
    metavar="NAME",
    multiple=True,
    shell_complete=options.names("strategy"),
    help="Repeat it to compare strategies on the same boards."
    "  [default: best, or safest under a variant]",
)
@options.engine("auto")
@click.option("--no-guess", is_flag=True, help="Count the games that deduction alone wins.")
@click.option(
    "--player",
    metavar="COMMAND",
    multiple=True,
    help="A program that plays as with `mswp play`, and is judged. It is not sandboxed. "
    "May be repeated.",
)
@click.option(
    "--move-limit",
    type=click.FloatRange(min=0, min_open=True),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="A --player that takes longer for a move loses that game.",
)
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
@click.option(
    "--log", type=options.OUTPUT_FILE, metavar="FILE", help="Write a CSV row for each game."
)
@click.option("--resume", is_flag=True, help="Keep the games that --log holds, and play the rest.")
@click.option("--overwrite", is_flag=True, help="Let --log replace an existing file.")
@click.option(
    "--deal",
    type=click.IntRange(0, 2**62),
    metavar="GAME",
    help="Play nothing, and write this game's board with its start revealed.",
)
@options.fresh_seed
@options.shared
def command(
    sources: tuple[str, ...],
    mines: str | None,
    no_guess: bool,
    deal: int | None,
    format: str | None,
    output: str | None,
    **settings: Any,
) -> int:
    """Play many games, and report how often they are won.

    A SPEC is beginner, intermediate, expert or [topology:]SIZE/MINES, such as hex:12x12/25 or
    30x16/20%. A FILE with --mines gives the graph to deal on. Otherwise its boards are played.

    Several of them, or a range of mines, make a sweep. -o FILE.csv writes its table, and
    -o FILE.svg plots it.
    """
    from mswp.cli.output import Output, check_plot
    from mswp.limits import Deadline
    from mswp.simulation.options import SimulationOptions
    from mswp.simulation.runner import is_sweep
    from mswp.simulation.scheduler import Scheduler

    plugins, several = settings["plugins"], is_sweep(sources, mines)
    if settings["log"] == "-":
        raise click.UsageError("--log needs a file, since the report goes to standard output")
    if deal is not None:
        if settings["seed"] is None or len(settings["strategy"] + settings["player"]) > 1:
            raise click.UsageError("--deal needs the run's --seed, and at most one --strategy")
        if several:
            raise click.UsageError("--deal needs one board and one number of mines")
        settings |= {"log": None, "resume": False, "overwrite": False}
        settings |= {"scheduler": None, "jobs": 1, "games": 0}
        deadline = Deadline(settings["time_limit"])
        with Output(mswp.Board, format, output, plugins) as results, deadline.enforced():
            results.write(mswp.simulate(sources[0], mines=mines, **settings).board(deal))
        return console.DONE
    with Output(mswp.Sweep if several else mswp.Simulation, format, output, plugins) as results:
        check_plot(format, output)
        scheduler = Scheduler(sources, mines, SimulationOptions(guess=not no_guess, **settings))
        report = scheduler.run(progress.counter("games", scheduler.games))
        with Deadline(settings["time_limit"]).enforced():  # the games may have used it all
            results.write(report if several else report.runs[0])
    if report.stopped == "interrupted":
        return console.INTERRUPTED
    undecided = report.stopped or any(row["undecided"] for row in report.rows())
    return console.UNDECIDED if undecided else console.DONE
