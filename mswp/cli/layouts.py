"""`mswp layouts`."""

from itertools import chain, islice
from typing import Any

import click

import mswp
from mswp.cli import console, options, progress


@click.command("layouts")
@click.argument("file", metavar="POSITION", type=options.FILE)
@click.option("--all", "every", is_flag=True, help="Every layout, as it is found.")
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    metavar="N",
    help="N layouts, each drawn uniformly, so one may come twice.",
)
@options.mines
@options.variant
@options.fresh_seed
@options.shared
def command(
    file: str,
    every: bool,
    sample: int | None,
    seed: int | None,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Write the boards that fit a position.

    {n} in -o gives each its own file. The status is 1 if none fits, and 3 if it is too wide.
    """
    from secrets import randbelow

    from mswp.cli.output import NUMBER, ResultWriter, check_output
    from mswp.game import board_under
    from mswp.limits import NEVER
    from mswp.plugin.registry import registry
    from mswp.solver.analyser import lazy_analysis

    if every == (sample is not None):
        raise click.UsageError("give either --all or --sample N")
    check_output(mswp.Board, format, output, plugins)
    position = lazy_analysis(mswp.load(file, plugins=plugins, **reading), NEVER).position
    if sample and seed is None:
        console.say("note", f"seed {(seed := randbelow(10**12))}")
    found = mswp.layouts(position, sample=sample, seed=seed, time_limit=time_limit)
    if not (first := list(islice(found, 2))):
        console.say("inconsistent", "no layout fits")
        return console.NO
    apart = len(first) == 1 or NUMBER in (output or "")
    count = progress.counter("layouts", sample)
    with ResultWriter(format, output, registry(plugins)) as series:
        for done, mines in enumerate(chain(first, found), 1):
            series.write(board_under(position, mines), None if apart else str(done))
            count(done)
    return console.DONE
