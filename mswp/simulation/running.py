"""Handing batches out and taking them back in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial

from mswp.board import Board
from mswp.clues import Names
from mswp.errors import Error, OutOfTime, note, unknown
from mswp.explain.words import counted
from mswp.generator.blanks import GraphSource
from mswp.generator.dealing import checked_seed
from mswp.generator.lawful import NOT_UNIFORM
from mswp.host.atomic import replacing
from mswp.host.entries import Entry
from mswp.host.registry import Plugins, registry
from mswp.limits import Deadline
from mswp.position import natural
from mswp.simulation.batches import Batch, Results
from mswp.simulation.jobs import Pending, Pool
from mswp.simulation.log import Log
from mswp.simulation.pools import pool
from mswp.simulation.sources import Batches, batches_of
from mswp.simulation.tally import Simulation, Tally
from mswp.solving.strategy import Strategy, find_strategy

_BATCH_SECONDS = 0.2


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a simulation. `report` covers the games that were finished."""

    def __init__(self, report: Simulation) -> None:
        super().__init__()
        self.report = report


def simulate(
    source: GraphSource | Iterable[Board],
    *,
    mines: int | None = None,
    variant: Names = None,
    games: int | None = None,
    start: str | None = None,
    strategy: str | Strategy | Sequence[str | Strategy] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    log: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    topology: str | None = None,
    parser: str | None = None,
    symbols: str | None = None,
    plugins: Plugins = (),
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play many games, and report how often each strategy wins.

    `source` is a SPEC, a graph or file with `mines`, or a deck: a file or iterable of boards.
    A `variant` adds to the rules of either. The result depends on the seed alone.
    `progress` is called with the number of games done.
    On Ctrl-C, the `KeyboardInterrupt` has the result so far as its `report`.
    """
    began, deadline, seed = time.monotonic(), Deadline(time_limit), checked_seed(seed)
    if progress is not None and not callable(progress):
        raise Error(f"progress must be a function, not {type(progress).__name__}")
    if games is not None and natural(games, "the number of games") >= 2**62:
        raise Error(f"{games} games are too many")
    if jobs is not None and not natural(jobs, "the number of jobs"):
        raise Error("the number of jobs must be at least 1")
    registered = registry(plugins)
    several: Sequence[str | Strategy | None] = (
        [strategy] if isinstance(strategy, str) or not isinstance(strategy, Sequence) else strategy
    )
    reading = topology, parser, plugins, symbols, variant
    boards = batches_of(source, mines, games, start, seed, *reading)
    strategies = [find_strategy(one, registered, boards.classic) for one in several or [None]]
    names = [entry.name for entry in strategies]
    tally = Tally(names)
    stopped: str | None = None
    with ExitStack() as stack:
        written = Log(stack.enter_context(replacing(log)), names) if log is not None else None
        try:
            if not boards.uniform(deadline):
                note(NOT_UNIFORM)
            with pool(strategies, jobs, scheduler, boards.classic) as workers:
                for batch, played in _in_order(boards, workers, deadline):
                    if written:
                        written.add(batch, played)
                    tally.add(played)
                    if progress:
                        progress(tally.games)
        except OutOfTime as error:
            stopped = str(error)
        except KeyboardInterrupt:
            stopped = "interrupted"
    if games and tally.games < games and not stopped:
        note(f"the deck ran out after {counted(tally.games, 'game')}: --mines N deals new boards")
    seconds, again = time.monotonic() - began, partial(_board, boards, strategies)
    report = Simulation(tally.games, seed, seconds, boards.start, tally.scores(), stopped, again)
    if stopped == "interrupted":
        raise Interrupted(report)
    return report


def _in_order(
    boards: Batches, workers: Pool, deadline: Deadline
) -> Iterator[tuple[Batch, list[Results]]]:
    """In order, so that a run that is cut short is not biased towards the quick, lost games."""
    queue: deque[tuple[Batch, Pending]] = deque()
    size = 1
    while True:
        width = workers.width()
        while len(queue) <= 2 * width and (batch := boards.take(size)):
            queue.append((batch, workers.submit(batch)))
        if not queue:
            return
        deadline.check()
        batch, pending = queue[0]
        try:
            played, seconds = pending.result(timeout=min(1.0, deadline.left))
        except TimeoutError:
            continue
        queue.popleft()
        yield batch, played
        size = max(1, int(len(batch.games) * min(16, _BATCH_SECONDS / max(seconds, 1e-6))))
        if boards.games is not None:  # smaller towards the end, so that all jobs end together
            ahead = queue[-1][0].games.stop if queue else batch.games.stop
            size = min(size, max(size // 16, (boards.games - ahead) // (2 * width)) + 1)


def _board(
    boards: Batches, strategies: Sequence[Entry], game: int, strategy: str | None = None
) -> Board:
    named = {entry.name: entry for entry in strategies}
    if strategy is not None and strategy not in named:
        raise unknown("strategy", strategy, named)
    entry = strategies[0] if strategy is None else named[strategy]
    return boards.board(natural(game, "the game's number"), entry)
