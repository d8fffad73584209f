"""`mswp generate`."""

from dataclasses import replace
from typing import Any

import click

import mswp
from mswp.cli import console, options, progress


@click.command("generate")
@click.argument("source", metavar="SPEC|FILE", type=options.FILE)
@options.mines_to_deal
@options.variant
@click.option("--no-guess", is_flag=True, help="Only boards that are won without a guess.")
@options.difficulty
@click.option(
    "--puzzle", is_flag=True, help="A pencil puzzle: clues with one layout, and none to spare."
)
@click.option("--hide-total", is_flag=True, help="The puzzle does not give its number of mines.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="How many boards; {n} in -o gives each its own file.  [default: 1]",
)
@click.option(
    "--start",
    type=click.Choice(["safe", "opening", "any"]),
    help="Reveal a start cell that is no mine, or one that shows 0, or none."
    "  [default: opening with --no-guess, safe with --first, else any]",
)
@click.option(
    "--first", metavar="CELL", help='The start cell, such as "3 4".  [default: a random one]'
)
@options.fresh_seed
@options.shared
def command(
    source: str,
    mines: int | None,
    variant: tuple[str, ...],
    count: int,
    topology: str | None,
    parser: str | None,
    symbols: str | None,
    format: str | None,
    output: str | None,
    plugins: tuple[str, ...],
    **settings: Any,
) -> int:
    """Deal random boards, if you wish only ones that need no guess, or pencil puzzles.

    A SPEC is beginner, intermediate, expert or [topology:]SIZE/MINES, such as hex:12x12/25.
    A FILE gives the graph to deal on, and the number of mines unless --mines does.
    Its variant and its groups are kept.
    """
    from mswp.cli.output import NUMBER, check_output, emit_all
    from mswp.generator import Impossible
    from mswp.generator.layout_sampler import NOT_UNIFORM
    from mswp.generator.template import template_of
    from mswp.plugin.registry import registry
    from mswp.plugin.writer import choose

    puzzle = settings["puzzle"]
    check_output(mswp.Position if puzzle else mswp.Board, format, output, plugins)
    blank = template_of(source, mines, topology, parser, plugins, symbols, variant)
    apart = count == 1 or NUMBER in (output or "")
    try:
        if blank.classic:  # refuse now, and not after a long search, a format that won't do
            sample = blank.position if puzzle else blank.board(())
            choose(sample if apart else [sample, sample], format, output, registry(plugins))
        if puzzle and not settings["hide_total"]:
            settings["hide_total"] = _takes_no_total(blank.position, format, output, plugins)
        advance = progress.counter("boards", count)
        boards = mswp.generate(blank, count=count, progress=advance, **settings)
    except Impossible as error:
        console.say("impossible", error)
        return console.NO
    emit_all(boards, format, output, plugins)
    if settings["seed"] is None:
        console.say("note", f"seed {boards.seed}")
    if boards.repaired:
        which = f"{boards.repaired} of {len(boards)} boards were" if boards[1:] else "the board was"
        console.say("note", f"{which} repaired by moving mines, so the deal is not uniform")
    elif not (boards.uniform or blank.classic):
        console.say("note", NOT_UNIFORM)
    elif not boards.uniform:
        console.say("note", "deals too wide to count were passed over, so the deal is not uniform")
    return console.DONE


def _takes_no_total(
    blank: "mswp.Position", format: str | None, output: str | None, plugins: tuple[str, ...]
) -> bool:
    """Whether the format, like puzz.link's, holds a position only if it gives no total."""
    from mswp.plugin.registry import registry
    from mswp.plugin.writer import choose

    def holds(position: "mswp.Position") -> bool:
        try:
            mswp.render(position, name, plugins=plugins)
        except mswp.Error:
            return False
        return True

    name = choose(blank, format, output, registry(plugins)).name
    return not holds(blank) and holds(replace(blank, total=None))
