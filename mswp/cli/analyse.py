"""`mswp analyse`."""

from pathlib import PurePath
from typing import Any

import click

import mswp
from mswp.cli import console, options


@click.command("analyse")
@click.argument("file", metavar="POSITION", type=options.FILE)
@options.mines
@options.variant
@options.cut
@click.option(
    "--density",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="P",
    help="If the total is unknown: each cell's prior chance of a mine.  [default: 0.2]",
)
@click.option("--layouts", is_flag=True, help="Count exactly how many layouts fit.")
@click.option("--explain", is_flag=True, help="Show the steps that prove each forced cell.")
@click.option("--hint", is_flag=True, help="Print only the advised move and its reason.")
@click.option(
    "--stage",
    type=click.IntRange(1, 3),
    metavar="N",
    help="A hint that tells 1 whether a safe move exists, 2 where to look, or 3 the move.",
)
@click.option(
    "--assume",
    metavar="CELL=WHAT",
    multiple=True,
    help='Assume something of a hidden cell: "3 4=mine", "3 4=safe" or "3 4=2". May be repeated.',
)
@options.engine("auto")
@click.option(
    "--playouts",
    type=click.IntRange(min=1),
    metavar="N",
    help="Give each leading cell's chance to win, from up to N play-outs.",
)
@click.option(
    "--candidate",
    "candidates",
    metavar="CELL",
    multiple=True,
    help='Play this cell out too, such as "3 4". May be repeated.',
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    default=0,
    metavar="N",
    help="Seeds the play-outs.  [default: 0]",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Threads for the play-outs.  [default: all cores]",
)
@options.shared
def command(
    file: str,
    density: float | None,
    layouts: bool,
    explain: bool,
    hint: bool,
    stage: int | None,
    assume: tuple[str, ...],
    engine: str,
    playouts: int | None,
    candidates: tuple[str, ...],
    seed: int,
    jobs: int | None,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Say what is safe in a position, why, and how likely.

    A board is analysed as its player would see it. The status is 1 if no layout fits.
    """
    from mswp.cli.output import Output
    from mswp.limits import Deadline
    from mswp.play import coach
    from mswp.play.loss import exploded_cell, judge_loss
    from mswp.plugin.registry import registry
    from mswp.solver.analyser import compute_parts, lazy_analysis

    hint = hint or stage is not None
    if hint and (format not in (None, "hint") or PurePath(output or "").suffix not in ("", ".txt")):
        raise click.UsageError("--hint is one line of text, so it fits no other format")
    format = "hint" if hint else format
    results = Output(mswp.Analysis, format, output, plugins)
    assumed = _assumptions(assume)
    deadline = Deadline(time_limit)
    with deadline.enforced(), registry(plugins).active():
        position = mswp.load(file, plugins=plugins, **reading)
        analysis = lazy_analysis(
            position,
            deadline,
            density,
            layouts,
            explain,
            engine,
            assumed,
            playouts,
            candidates,
            seed,
            jobs,
        )
        # A hint computes only what it shows, so that it never waits for the chances.
        if format != "hint":
            compute_parts(analysis, time_limit is not None)
            if analysis.errors:
                note = "the position is too wide to count, so some chances are estimates"
                console.say("note", note)
    with results, deadline.enforced():  # afresh, which leaves a moment to write a partial result
        if stage in (1, 2) and analysis.consistent:
            results.write_pieces([f"# {coach.hint(analysis, stage).text}\n"])
        else:
            results.write(analysis)
        if (exploded := exploded_cell(analysis.position)) and analysis.consistent and not stage:
            console.say("verdict", judge_loss(analysis, exploded, deadline).text)
    if analysis.stopped:
        console.say("undecided", analysis.stopped)
        return console.UNDECIDED
    return console.DONE if analysis.consistent else console.NO


def _assumptions(given: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for one in given:
        cell, _, what = (part.strip() for part in one.rpartition("="))
        if not (cell and what):
            raise click.UsageError(f'--assume takes CELL=WHAT, such as "3 4=mine", not {one!r:.60}')
        if found.setdefault(cell, what) != what:
            raise click.UsageError(f"two different things are assumed of {cell!r:.60}")
    return found
