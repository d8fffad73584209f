"""`mswp analyse`."""

from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import mswp
from mswp.cli import console, options
from mswp.errors import printable

if TYPE_CHECKING:
    from mswp.cli.output import Renderer
    from mswp.limits import Deadline


class _Written(NamedTuple):
    """One position's output, its exit status, and its remarks for standard error by their kind."""

    data: bytes
    status: int
    remarks: dict[str, str]
    source: str | None


@click.command("analyse")
@click.argument("files", metavar="POSITION...", nargs=-1, required=True, type=options.FILE)
@options.before_click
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
    help="A partial hint: (1) whether a safe move exists, (2) where to look, or (3) the move.",
)
@click.option(
    "--assume",
    metavar="CELL=WHAT",
    multiple=True,
    help='Make an assumption about a cell: "3 4=mine", "3 4=safe" or "3 4=2". May be repeated.',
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
    help='Say what this cell, such as "3 4", may show, and play it out too. May be repeated.',
)
@options.seed
@options.jobs
@options.shared
def command(
    files: tuple[str, ...],
    before_click: int | None,
    hint: bool,
    stage: int | None,
    assume: tuple[str, ...],
    jobs: int | None,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **settings: Any,
) -> int:
    """Say what is safe in positions, why, and how likely.

    Every position of every file is analysed, and a time limit holds for each. A board is analysed
    as its player would see it. The status is 1 if no layout fits.
    """
    from mswp.cli.each_board import for_each_result
    from mswp.cli.output import Output
    from mswp.simulation.many_positions import AnalysisJob

    def write(result: _Written) -> int:
        results.write_pieces([result.data])
        for kind, remark in result.remarks.items():
            console.say(kind, f"{result.source}: {remark}" if result.source else remark)
        return result.status

    hint = hint or stage is not None
    if hint and (format not in (None, "hint") or PurePath(output or "").suffix not in ("", ".txt")):
        raise click.UsageError("--hint is one line of text, so it fits no other format")
    settings["assume"] = _assumptions(assume)
    with Output(mswp.Analysis, "hint" if hint else format, output, plugins) as results:
        finish = partial(_written, results.renderer, stage, time_limit is not None)
        job = AnalysisJob(finish, settings, plugins, time_limit, before_click)
        return for_each_result(job.run(list(files), jobs), write, results, "positions")


def _written(
    renderer: "Renderer",
    stage: int | None,
    timed: bool,
    analysis: "mswp.Analysis",
    deadline: "Deadline",
) -> _Written:
    from mswp.play import coach
    from mswp.play.loss import exploded_cell, judge_loss
    from mswp.plugin.writer import encoded
    from mswp.solver.analyser import compute_parts

    remarks = {}
    # A hint computes only what it shows, so that it never waits for the chances.
    if renderer.format != "hint":
        with deadline.enforced():
            compute_parts(analysis, timed)
            if analysis.errors:
                remarks["note"] = "the position is too wide to count, so some chances are estimates"
    with deadline.enforced():  # afresh, which leaves a moment to write a partial result
        if stage in (1, 2) and analysis.consistent:
            heading = f"# board {printable(analysis.source)}\n" if analysis.source else ""
            data = encoded(f"{heading}# {coach.hint(analysis, stage).text}\n")
        else:
            data = renderer.render(analysis, analysis.source)
        if (exploded := exploded_cell(analysis.position)) and analysis.consistent and not stage:
            remarks["verdict"] = judge_loss(analysis, exploded, deadline).text
    status = console.DONE if analysis.consistent else console.NO
    if analysis.stopped:
        status, remarks["undecided"] = console.UNDECIDED, analysis.stopped
    return _Written(data, status, remarks, analysis.source)


def _assumptions(given: tuple[str, ...]) -> dict[str, str]:
    found: dict[str, str] = {}
    for one in given:
        cell, _, what = (part.strip() for part in one.rpartition("="))
        if not (cell and what):
            raise click.UsageError(f'--assume takes CELL=WHAT, such as "3 4=mine", not {one!r:.60}')
        if found.setdefault(cell, what) != what:
            raise click.UsageError(f"two different things are assumed of {cell!r:.60}")
    return found
