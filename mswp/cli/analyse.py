"""`mswp analyse`."""

from pathlib import PurePath
from typing import Any

import click

import mswp
from mswp.cli import console, options


@click.command("analyse")
@click.argument("file", metavar="POSITION", type=options.FILE)
@options.mines
@click.option(
    "--density",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    metavar="P",
    help="With no total: each cell's chance of a mine before any number.  [default: 0.2]",
)
@click.option("--layouts", is_flag=True, help="Count the layouts that fit, in integers.")
@click.option("--explain", is_flag=True, help="Say why each forced cell is forced.")
@click.option("--hint", is_flag=True, help="Print only the advised move and its reason.")
@options.shared
def command(
    file: str,
    density: float | None,
    layouts: bool,
    explain: bool,
    hint: bool,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Say what is safe in a position, why, and how likely.

    A board is analysed as its player would see it. The status is 1 if no layout fits.
    """
    from mswp.cli.printing import emit

    if hint and (format not in (None, "hint") or PurePath(output or "").suffix not in ("", ".txt")):
        raise click.UsageError("--hint is one line of text, so it fits no other format")
    position = mswp.load(file, plugins=plugins, **reading)
    analysis = mswp.analyse(
        position, density=density, layouts=layouts, explain=explain, time_limit=time_limit
    )
    if not analysis.exact:
        console.say("note", "the position is too wide to count, so its chances are estimates")
    emit(analysis, "hint" if hint else format, output, plugins)
    if analysis.stopped:
        console.say("undecided", analysis.stopped)
        return console.UNDECIDED
    return console.DONE if analysis.consistent else console.NO
