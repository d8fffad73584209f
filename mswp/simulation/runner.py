"""`simulate` and `sweep`."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import Error
from mswp.generator.template import GraphSource
from mswp.plugin.registry import Plugins
from mswp.rules import RuleNames
from mswp.simulation.mine_ranges import Amounts, are_several, split_mine_range
from mswp.simulation.options import MOVE_LIMIT, SimulationOptions
from mswp.simulation.scheduler import Scheduler
from mswp.simulation.statistics import Simulation, Sweep
from mswp.solver.strategy_lookup import Strategy

R = TypeVar("R", Simulation, Sweep)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `report` covers the games that were finished."""

    def __init__(self, report: Simulation | Sweep) -> None:
        super().__init__()
        self.report = report


def simulate(
    source: GraphSource | Iterable[Board],
    *,
    mines: int | str | None = None,
    variant: RuleNames = None,
    games: int | None = None,
    start: str | None = None,
    first: Cell | None = None,
    strategy: str | Strategy | Sequence[str | Strategy] | None = None,
    engine: str = "auto",
    guess: bool = True,
    player: str | Sequence[str] | None = None,
    move_limit: float = MOVE_LIMIT,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: str | os.PathLike[str] | None = None,
    resume: bool = False,
    overwrite: bool = False,
    time_limit: float | None = None,
    topology: str | None = None,
    parser: str | None = None,
    symbols: str | None = None,
    plugins: Plugins = (),
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play many games, and report how often each strategy or outside `player` wins.

    `source` is a SPEC, a graph or file with `mines`, or a deck: a file or iterable of boards.
    `mines` is a number, or a density such as "20%". A `variant` adds to the rules of either.
    `log` names a CSV file for the games. If it exists, `resume` continues it and `overwrite`
    replaces it. `progress` is called with the number of games done. The other keywords are the
    options of `mswp simulate`, with `guess=False` for `--no-guess`.

    Returns a `Simulation`, which depends on the seed alone. Raises `mswp.Error` for a bad request.
    On Ctrl-C, the `KeyboardInterrupt` has the result so far as its `report`.
    """
    keywords = {key: value for key, value in locals().items() if key not in ("source", "mines")}
    if is_sweep([source], mines):
        raise Error("several numbers of mines make a sweep: use mswp.sweep")
    return _unless_interrupted(
        Scheduler([source], mines, SimulationOptions(**keywords)).run(progress).runs[0]
    )


def sweep(*sources: GraphSource | Iterable[Board], mines: Amounts = None, **options: Any) -> Sweep:
    """Simulate each source with each number of mines, in one run and from one seed.

    `mines` is a number, a density, a range such as "5%..25%:5%", or an iterable of those.
    The other keywords are those of `simulate`.
    """
    if not sources:
        raise Error("a sweep needs at least one SPEC, graph or file")
    terms = SimulationOptions(**options)
    amounts = list(mines) if isinstance(mines, Iterator) else mines
    return _unless_interrupted(Scheduler(sources, amounts, terms).run(terms.progress))


def is_sweep(sources: Sequence[object], mines: Amounts) -> bool:
    return len(sources) > 1 or are_several(split_mine_range(sources[0], mines)[1])


def _unless_interrupted(report: R) -> R:
    if report.stopped == "interrupted":
        raise Interrupted(report)
    return report
