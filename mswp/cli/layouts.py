"""`mswp layouts`."""

from collections.abc import Iterable, Iterator
from itertools import chain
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
    help="Draw N layouts uniformly. A layout may appear more than once.",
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
    from random import Random
    from secrets import randbelow

    from mswp.cli.output import Output
    from mswp.game import board_under
    from mswp.limits import Deadline
    from mswp.solver.analyser import lazy_analysis

    def boards(layouts: Iterable[frozenset[Any]]) -> Iterator[mswp.Board]:
        rng = Random(f"secrets {seed}") if sample else None
        advance = progress.counter("layouts", sample)
        for done, mines in enumerate(layouts, 1):
            yield board_under(position, mines, rng)
            advance(done)

    if every == (sample is not None):
        raise click.UsageError("give either --all or --sample N")
    deadline = Deadline(time_limit)
    with Output(mswp.Board, format, output, plugins) as results, deadline.enforced():
        position = lazy_analysis(mswp.load(file, plugins=plugins, **reading), deadline).position
        if sample and seed is None:
            seed = randbelow(10**12)
            console.say("note", f"seed {seed}")
        found = mswp.layouts(position, sample=sample, seed=seed, time_limit=time_limit)
        if (first := next(found, None)) is None:
            console.say("inconsistent", "no layout fits")
            return console.NO
        results.write_boards(boards(chain([first], found)), as_found=True)
    return console.DONE
