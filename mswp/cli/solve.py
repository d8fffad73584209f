"""`mswp solve`."""

from typing import Any

import click

import mswp
from mswp.cli import console, options

_STATUS = {"stuck": console.NO, "undecided": console.UNDECIDED}


@click.command("solve")
@click.argument("files", metavar="BOARD...", nargs=-1, required=True, type=options.FILE)
@options.engine("cpsat")
@click.option(
    "--strategy",
    metavar="NAME",
    shell_complete=options.names("strategy"),
    help="How to guess: best, deep, safest, random, or a plugin's."
    "  [default: best, or safest under a variant]",
)
@click.option("--no-guess", is_flag=True, help="Stop, with status 1, where a guess is needed.")
@click.option("--explain", is_flag=True, help="Explain each move in comments before it.")
@click.option("--seed", type=int, default=0, metavar="N", help="Seeds the strategy.  [default: 0]")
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
    plugins: tuple[str, ...],
    **reading: Any,
) -> int:
    """Play boards perfectly, and print the moves.

    A BOARD is a file, a board link, a game ID, or - for standard input. It may also be a
    pencil puzzle: a position that one layout fits. A time limit holds for each board.
    """
    from mswp.cli.each_board import for_each_board
    from mswp.cli.output import Output
    from mswp.inference.engines import ENGINES
    from mswp.limits import Deadline
    from mswp.plugin.registry import registry
    from mswp.solver.player import lazy_solution
    from mswp.solver.strategy_lookup import find_strategy, strategy_for

    def solve(board: mswp.Board, name: str, several: bool, deadline: Deadline) -> int:
        guesser = None if no_guess else strategy_for(board, strategy, registered)
        solution = lazy_solution(board, ENGINES[engine], guesser, seed, deadline, explain)
        solution.name = name
        results.write(solution, name if several else None)
        return _STATUS.get(solution.outcome, console.DONE)

    registered = registry(plugins)
    with Output(mswp.Solution, format, output, plugins) as results:
        if strategy:
            find_strategy(strategy, registered)
        return for_each_board(files, solve, results, time_limit, plugins=plugins, **reading)
