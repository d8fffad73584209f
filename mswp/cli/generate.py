"""`mswp generate`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

import mswp
from mswp.cli import console, options, progress

if TYPE_CHECKING:
    from mswp.cli.output import Output


@click.command("generate")
@click.argument("source", metavar="SPEC|FILE", type=options.FILE)
@options.mines_to_deal
@options.variant
@click.option("--no-guess", is_flag=True, help="Only boards that are won without a guess.")
@options.difficulty
@click.option(
    "--puzzle", is_flag=True, help="A pencil puzzle: one layout fits, and every clue is needed."
)
@click.option("--hide-total", is_flag=True, help="The puzzle does not give its number of mines.")
@click.option(
    "--keep-mines",
    is_flag=True,
    help="Keep the mines of the level in FILE, and reveal safe cells until it needs no guess.",
)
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
    """Deal random boards, no-guess boards or pencil puzzles.

    A SPEC is beginner, intermediate, expert or [topology:]SIZE/MINES, such as hex:12x12/25.
    A FILE gives the graph to deal on, and the number of mines unless --mines does.
    Its variant and its groups are kept, and with --keep-mines so is everything else.
    """
    from mswp.cli.output import Output
    from mswp.generator import Impossible
    from mswp.generator.layout_sampler import NOT_UNIFORM
    from mswp.generator.levels import level_of
    from mswp.generator.template import template_of
    from mswp.limits import Deadline

    puzzle, deadline = settings["puzzle"], Deadline(settings["time_limit"])
    results = Output(mswp.Position if puzzle else mswp.Board, format, output, plugins, hold=True)
    try:
        with deadline.enforced():
            level = None
            if settings["keep_mines"]:
                level = level_of(source, topology, parser, plugins, symbols, variant, deadline)
                template = template_of(level)
            else:
                template = template_of(source, mines, topology, parser, plugins, symbols, variant)
            if puzzle:
                settings["hide_total"] = _hides_total(template.position, settings, results)
            if count > 1 and not results.numbered:  # refuse a one-board format before the search
                sample = template.position if puzzle else mswp.Board(template.graph, ())
                results.format_for([sample, sample])
            advance = progress.counter("boards", count)
            boards = mswp.generate(
                level or template, mines=mines, count=count, progress=advance, **settings
            )
    except Impossible as error:
        console.say("impossible", error)
        return console.NO
    with results, deadline.enforced():
        results.write_boards(boards)
    if settings["seed"] is None:
        console.say("note", f"seed {boards.seed}")
    if level:
        _report_added(boards.added)
    elif boards.repaired:
        which = f"{boards.repaired} of {len(boards)} boards were" if boards[1:] else "the board was"
        console.say("note", f"{which} repaired by moving mines, so the deal is not uniform")
    elif not boards.uniform and template.variant.laws:
        console.say("note", NOT_UNIFORM)
    elif not boards.uniform:
        console.say("note", "deals too wide to count were skipped, so the deal is not uniform")
    return console.DONE


def _report_added(added: list[tuple[Any, ...]]) -> None:
    from mswp.cells import cell_name

    for number, cells in enumerate(added, 1):
        which = f"board {number}: " if len(added) > 1 else ""
        names = ", ".join(f"({cell_name(cell, quoted=True)})" for cell in cells)
        console.say("note", which + (f"revealed {names}" if cells else "no more cells are needed"))


def _hides_total(empty: "mswp.Position", settings: dict[str, Any], results: "Output") -> bool:
    """Some formats, like puzz.link's, have no room for a total, and some cannot do without one."""
    with_total = results.can_write(empty)
    without_total = results.can_write(replace(empty, total=None))
    if settings["hide_total"] and with_total and not without_total:
        name = results.format_for(empty).name
        raise mswp.Error(f"the format {name} always gives the total: leave out --hide-total")
    return settings["hide_total"] or (without_total and not with_total)
