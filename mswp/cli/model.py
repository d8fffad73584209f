"""`mswp model`."""

from pathlib import PurePath

import click

from mswp.cli import console, options, progress

_CELLS = click.IntRange(1, 7)  # networkx's atlas ends there


@click.group("model")
def command() -> None:
    """Check the rules on every small board, or find examples."""


@command.command()
@click.option(
    "--cells",
    type=_CELLS,
    default=4,
    show_default=True,
    metavar="N",
    help="Check every graph of up to N cells. N=5 takes seconds, N=6 minutes, and N=7 hours.",
)
@click.option(
    "--without",
    metavar="RULE",
    help="Drop one precondition, to see what it prevents: in-play, hidden, unmarked, marked or "
    "mark-left.",
)
@options.result
def check(
    cells: int,
    without: str | None,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
) -> int:
    """Check the game and the engines on every small board.

    Every move is tried in every reachable state, and every deduction is compared with an
    enumeration of the layouts. The status is 1 if there is a counterexample.
    """
    from mswp.cli.output import Output
    from mswp.limits import Deadline
    from mswp.verify import model_check
    from mswp.verify.small_boards import graphs

    results = Output(model_check.Check, format, output, plugins)
    advance = progress.counter("graphs", sum(len(graphs(n + 1)) for n in range(cells)))
    result = model_check.check(cells, without=without, time_limit=time_limit, progress=advance)
    with results, Deadline(time_limit).enforced():
        results.write(result)
    if result.counterexample:
        return console.NO
    return console.UNDECIDED if result.stopped else console.DONE


@command.command()
@click.argument("goal")
@click.option("--violate", is_flag=True, help="Find a state that breaks the invariant.")
@click.option(
    "--cells", type=_CELLS, metavar="N", help="Use exactly N cells.  [default: the fewest]"
)
@click.option(
    "--moves",
    type=options.OUTPUT_FILE,
    metavar="FILE",
    help="Also write a play's moves to this file, for `mswp replay`.",
)
@options.result
def find(
    goal: str,
    violate: bool,
    cells: int | None,
    moves: str | None,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: tuple[str, ...],
) -> int:
    """Print a small example. The status is 1 if there is none.

    \b
    GOAL is a play:  won, lost
    a position:      consistent, inconsistent
    or an invariant: symmetric, loop-free, marks-hidden, marks-within-total,
                     numbers-true, zeros-spread, reveals-kept
    """
    from mswp.cli.output import Output, check_file, write_file
    from mswp.limits import Deadline
    from mswp.verify import example_search

    if moves is not None and goal.lower() not in ("won", "lost"):
        raise click.UsageError("only a play (won or lost) has a transcript for --moves")
    results = Output(None, format, output, plugins)
    check_file(moves)
    example = example_search.find(goal, violate=violate, cells=cells, time_limit=time_limit)
    if example is None:
        console.say("note", f"there is no such example with --cells {cells}")
        return console.NO
    # Only text has room for the comments. Any other format gets the board or position alone.
    as_text = format == "text" or (not format and PurePath(output or "").suffix in ("", ".txt"))
    with results, Deadline(time_limit).enforced():
        results.write(example if as_text or example.start is None else example.start)
        if moves is not None:
            write_file(moves, "".join(f"{line}\n" for line in example.moves).encode())
    return console.DONE
