"""`mswp solve`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

import click

import mswp
from mswp.cli import console, options

if TYPE_CHECKING:
    from mswp.plugin.registry import Plugins

_STATUS = {"stuck": console.NO, "undecided": console.UNDECIDED}


@click.command("solve")
@click.argument("files", metavar="BOARD...", nargs=-1, required=True, type=options.FILE)
@click.option(
    "--engine",
    type=click.Choice(["cpsat", "count", "single-point"]),
    default="cpsat",
    show_default=True,
    help="cpsat and count find every forced cell. single-point uses one number at a time, "
    "and is not perfect: it guesses when it need not.",
)
@click.option(
    "--strategy",
    metavar="NAME",
    shell_complete=options.names("strategy"),
    help="How to guess: best, deep, safest, random, or a plugin's."
    "  [default: best, or safest under a variant]",
)
@click.option("--no-guess", is_flag=True, help="Stop, with status 1, where a guess is needed.")
@click.option("--explain", is_flag=True, help="Give the steps to each move in comments before it.")
@click.option("--seed", type=int, default=0, metavar="N", help="For the strategy.  [default: 0]")
@options.mines
@options.variant
@options.shared
def command(
    files: tuple[str, ...],
    engine: str,
    strategy: str | None,
    no_guess: bool,
    explain: bool,
    seed: int,
    format: str | None,
    output: str | None,
    time_limit: float | None,
    plugins: Plugins,
    **reading: Any,
) -> int:
    """Play boards perfectly, and print the moves.

    A BOARD is a file, a board link, a game ID, or - for standard input. It may also be a
    pencil puzzle: a position that one layout fits. A time limit holds for each board.
    """
    from mswp.cli.output import ResultWriter, check_output
    from mswp.errors import Undecided
    from mswp.inference.engines import ENGINES
    from mswp.limits import Deadline
    from mswp.plugin.registry import registry
    from mswp.solver.player import lazy_solution
    from mswp.solver.strategy_lookup import find_strategy

    registered = registry(plugins)
    check_output(mswp.Solution, format, output, plugins)
    if strategy:
        find_strategy(strategy, registered)
    statuses = [console.DONE]
    with ResultWriter(format, output, registered) as series:
        for name, board, several in read_boards(
            files, time_limit=time_limit, plugins=plugins, **reading
        ):
            if isinstance(board, mswp.Error):
                console.say("error", board)
                undecided = isinstance(board, Undecided)
                statuses.append(console.UNDECIDED if undecided else console.BAD_INPUT)
                series.skip()
                continue
            solution = lazy_solution(
                board,
                ENGINES[engine],
                None if no_guess else find_strategy(strategy, registered, board.classic),
                seed,
                deadline := Deadline(time_limit),
                explain,
            )
            solution.name = name
            with deadline.enforced():
                series.write(solution, name if several else None)
            statuses.append(_STATUS.get(solution.outcome, console.DONE))
    return max(statuses)


def read_boards(
    files: tuple[str, ...], **reading: Any
) -> Iterator[tuple[str, mswp.Board | mswp.Error, bool]]:
    """Each board or error, its name, and whether there are others."""
    for file in files:
        found = _read(file, **reading)
        first = list(islice(found, 2))
        for n, board in enumerate(chain(first, found), 1):
            yield f"{file}:{n}" if len(first) > 1 else file, board, max(len(first), len(files)) > 1


def _read(file: str, time_limit: float | None, **reading: Any) -> Iterator[mswp.Board | mswp.Error]:
    """An error ends its file, but neither the boards before it nor the other files."""
    from mswp.limits import Deadline
    from mswp.solver.puzzles import playable

    try:
        for n, item in enumerate(mswp.load_all(file, **reading), 1):
            yield playable(item, f"{file}:{n}" if n > 1 else file, Deadline(time_limit))
    except mswp.Error as error:
        yield error
