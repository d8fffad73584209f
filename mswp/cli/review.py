"""`mswp review`."""

import os
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

import mswp
from mswp.cli import console, options
from mswp.plugin import file_guard

if TYPE_CHECKING:
    from mswp.cli.output import Renderer

_SHAPES = {"svg": "plot", "png": "plot", "csv": "table"} | dict.fromkeys(
    ["", "txt", "text"], "summary"
)


@click.command("review")
@click.argument("files", metavar="RECORDING...", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--playouts",
    type=click.IntRange(min=0),
    metavar="N",
    help="Play-outs for the cost of each guess; 0 leaves the costs out, and is quick."
    "  [default: under a second's worth for each game]",
)
@options.seed
@options.jobs
@options.variant
@options.shared
def command(
    files: tuple[str, ...],
    jobs: int | None,
    format: str | None,
    output: str | None,
    **settings: Any,
) -> int:
    """Judge people's games: their guesses, luck and skill.

    A RECORDING is an .avf, .rmv, .evf, .mvf or .rawvf file, a game saved by `mswp play`, or a
    folder of them. For one game, -o FILE.html steps through it. For several, -o FILE.csv has a
    row for each, and -o FILE.svg plots them by date. A time limit holds for each game.

    In `mswp review BOARD MOVES`, MOVES has a line such as `reveal 3 4`, `mark 3 4` or `chord 3 4`
    for each click.
    """
    from mswp.cli.output import Output
    from mswp.limits import Deadline
    from mswp.simulation.many_recordings import is_recording

    plugins, (game, *more) = settings["plugins"], files
    deadline = Deadline(settings["time_limit"])
    with deadline.enforced():
        several = len(more) > 1 or any(map(os.path.isdir, files))
        several = several or any(is_recording(file, plugins) for file in more)
    if several:
        return _review_several(files, jobs, format, output, settings)
    results = Output(mswp.Review, format, output, plugins)
    with deadline.enforced():
        found = mswp.review(game, more[0] if more else None, **settings)
    with results, deadline.enforced():
        results.write(found)
    return console.UNDECIDED if found.stopped else console.DONE


def _review_several(
    paths: tuple[str, ...],
    jobs: int | None,
    format: str | None,
    output: str | None,
    settings: dict[str, Any],
) -> int:
    from mswp.cli.each_board import for_each_result
    from mswp.cli.output import Output, check_plot
    from mswp.simulation.many_recordings import list_files, reviewed
    from mswp.simulation.review_table import SizeTotals, game_line

    def write(result: tuple[dict[str, Any], bytes, str | None]) -> int:
        row, data, stopped = result
        if shape == "plot":
            table.add(row)
        elif shape == "summary":
            results.write_pieces([f"{game_line(row)}\n"])
        elif shape == "table" and totals.rows():
            results.write_pieces([data.partition(b"\n")[2]])  # the heading is written already
        else:
            results.write_pieces([data])
        totals.add(row)
        if stopped:
            console.say("undecided", f"{row['file']}: {stopped}")
        return console.UNDECIDED if stopped else console.DONE

    files = list_files(paths, settings["plugins"])
    file_guard.add_input([one.file for one in files])
    totals, table = SizeTotals(), mswp.ReviewTable()
    shape = _shape(format, output)
    kind = mswp.ReviewTable if shape == "plot" else mswp.Review
    with Output(kind, format, output, settings["plugins"]) as results:
        check_plot(format, output)
        renderer = None if shape in ("plot", "summary") else results.renderer
        found = reviewed(files, partial(_written, renderer), jobs, settings)
        status = for_each_result(found, write, results, "games", len(files))
        if not totals.rows() and status == console.DONE:
            raise mswp.Error("there is no recording to review")
        if shape == "plot" and totals.rows():
            results.write(table)
        elif shape == "summary" and totals.rows():
            results.write_pieces(f"{line}\n" for line in ["", *totals.lines()])
    return status


def _shape(format: str | None, output: str | None) -> str:
    """How several games are written: in one plot, table or summary, or each on its own."""
    if "{n}" in (output or ""):
        return "each"
    name = format or PurePath(output or "").suffix.lower().removeprefix(".")
    return _SHAPES.get(name, "each")


def _written(
    renderer: "Renderer | None", review: "mswp.Review"
) -> tuple[dict[str, Any], bytes, str | None]:
    """A game's row, its own output if it gets one, and the budget that ran out, if any."""
    data = renderer.render(review, review.source) if renderer else b""
    return review.rows()[0], data, review.stopped
