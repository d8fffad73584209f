"""From what the user names to the first round."""

from mswp.cells import cells_of
from mswp.errors import Error
from mswp.game import as_board
from mswp.generator.dealing import checked_seed, graph_and_total, names_a_shape
from mswp.generator.request import requests
from mswp.host.loading import load_shape
from mswp.host.registry import Plugins
from mswp.play.rounds import Deal, Round
from mswp.position import Position


def first_round(
    source: str,
    *,
    mines: int | None = None,
    no_guess: bool = False,
    start: str | None = None,
    seed: int | None = None,
    topology: str | None = None,
    parser: str | None = None,
    symbols: str | None = None,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> Round:
    """A SPEC, an untouched position or anything with `mines` is dealt on. A board is played."""
    if names_a_shape(source):
        graph, total = graph_and_total(source, mines, topology, parser, plugins, symbols)
    else:
        given = load_shape(source, parser, topology, plugins, symbols)
        blank = isinstance(given, Position) and not (given.numbers or given.marks)
        if mines is None and given.total != 0 and not blank:
            board = as_board(given, source)
            if no_guess or start:
                raise Error(f"{source} has its own mines: to deal new ones, give --mines")
            return Round(board)
        graph, total = graph_and_total(given, mines)
    start = start or (None if no_guess else "safe")
    requests(cells_of(graph), total, no_guess, start, None)  # refuses now what no cell allows
    return Round(Deal(graph, total, checked_seed(seed), start, no_guess, time_limit))
