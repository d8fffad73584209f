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
    """Play many games, and return the win rates as a `Simulation`.

    On Ctrl-C, the `KeyboardInterrupt` has the result so far as its `report`. `topology`, `parser`,
    `symbols` and `plugins` are used as by `load_all`.

    Args:
        source: A board size; a graph or file with `mines`; or a file or iterable of boards.
        mines: The number of mines to deal, or a density such as `"20%"`.
        variant: Laws and kinds of clue to add.
        games: The number of games. The default is 10,000, or all the boards of a deck.
        start: What the first cell is: `"safe"` (the default), `"opening"` or `"any"`.
        first: The first cell. By default the strategy chooses it.
        strategy: A strategy as for `solve`, or several to compare.
        engine: What finds the forced cells, as for `solve`.
        guess: If false, a game ends when it needs a guess.
        player: The shell command of an outside program to judge, or a list of them.
        move_limit: The seconds that such a program has for a move.
        seed: Makes the run repeatable.
        jobs: The number of cores. The default is all.
        scheduler: The address of a Dask scheduler to run on.
        log: A CSV file that gets a row for each game.
        resume: Whether to continue an existing log.
        overwrite: Whether to replace an existing log.
        time_limit: The seconds after which the result is returned as `stopped`.
        progress: A function to call with the number of games done.

    Raises:
        Error: If an argument is invalid, or the log exists and may not be changed.
    """
    keywords = {key: value for key, value in locals().items() if key not in ("source", "mines")}
    if is_sweep([source], mines):
        raise Error("several numbers of mines make a sweep: use mswp.sweep")
    return _unless_interrupted(
        Scheduler([source], mines, SimulationOptions(**keywords)).run(progress).runs[0]
    )


def sweep(*sources: GraphSource | Iterable[Board], mines: Amounts = None, **options: Any) -> Sweep:
    """Simulate each source with each number of mines, and return the `Sweep`.

    Args:
        *sources: Sources as for `simulate`. A networkx graph is reported under its `name`.
        mines: A number, a density, a range such as `"5%..25%:5%"`, or an iterable of those.
        **options: The other keywords of `simulate`.

    Raises:
        Error: As `simulate` does.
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
