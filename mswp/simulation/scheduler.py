"""Handing batches out and taking them back in order, for one set of boards after another."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from mswp.board import Board
from mswp.cells import cell_name
from mswp.errors import OutOfTime, note, unknown_name
from mswp.explain.text.words import counted
from mswp.generator.dealer import checked_seed
from mswp.generator.layout_sampler import NOT_UNIFORM
from mswp.limits import Deadline
from mswp.plugin import file_guard
from mswp.plugin.entries import Entry
from mswp.plugin.registry import registry
from mswp.position import require_non_negative
from mswp.simulation.batches import Batch
from mswp.simulation.board_sources import BoardSource, board_sources_of
from mswp.simulation.digests import files_named_in
from mswp.simulation.jobs import Pending, Pool
from mswp.simulation.log import Log
from mswp.simulation.logged_runs import LoggedRun, resume
from mswp.simulation.mine_ranges import Amounts
from mswp.simulation.options import SimulationOptions
from mswp.simulation.players import Player, Solver
from mswp.simulation.pools import pool
from mswp.simulation.results import Results
from mswp.simulation.statistics import RunningCounts, Simulation, Sweep
from mswp.solver.strategy_lookup import Strategy, find_strategy

_BATCH_SECONDS = 0.2


class Scheduler:
    """All that is to be played. Creating it checks the whole request, and plays nothing."""

    def __init__(self, sources: Sequence[Any], mines: Amounts, options: SimulationOptions) -> None:
        self._began, self._deadline = time.monotonic(), Deadline(options.time_limit)
        self._options, self._cleanup = options, ExitStack()
        programs = [self._program(command) for command in options.commands]
        self._log = None
        scripts = [files_named_in(command) for command in options.commands]
        with file_guard.guarded(sources, options.plugin_files, scripts):
            if options.log is not None:
                self._log = Log(options.log, may_exist=options.resume or options.overwrite)
        logged_seed = self._log.seed() if self._log and options.resume else None
        self._seed = checked_seed(logged_seed if options.seed is None else options.seed)
        with self._deadline.enforced():
            groups = [board_sources_of(one, mines, self._seed, options) for one in sources]
        self._sets = _distinct(groups)
        self._fits_kernel = all(boards.fits_kernel for boards in self._sets)
        self._players = [*map(self._solver, options.strategies), *programs]
        self._names = [player.name for player in self._players]
        self._remarked = set[str]()
        self._runs = [
            LoggedRun(boards, source, self._players, options, self._seed)
            for source, group in zip(sources, groups, strict=True)
            for boards in group
            if self._log
        ]
        is_program = [player.strategy is None for player in self._players]
        self._tallies = [RunningCounts(self._names, is_program) for _ in self._sets]
        self._done = 0
        if self._log and options.resume:
            with self._deadline.enforced():
                for tally, logged in zip(self._tallies, resume(self._log, self._runs), strict=True):
                    tally.add(logged.results)

    def _solver(self, strategy: str | Strategy | None) -> Player:
        entry = find_strategy(strategy, registry(self._options.plugins), self._fits_kernel)
        return Solver(entry, self._options.engine, bool(self._options.guess))

    def _program(self, command: str) -> Player:
        from mswp.simulation.process import end_strays
        from mswp.simulation.programs import Program

        program = Program(command, self._options.move_limit)
        program.check(here=self._options.scheduler is None)
        self._cleanup.callback(end_strays, program.tag)  # of a worker that was stopped in mid-game
        return program

    @property
    def games(self) -> int | None:
        """How many are left to play, if that is known."""
        sizes = [boards.games for boards in self._sets]
        played = sum(tally.games for tally in self._tallies)
        return None if None in sizes else sum(filter(None, sizes)) - played

    def run(self, progress: Callable[[int], object] | None) -> Sweep:
        """Play. After Ctrl-C or the time limit, the result covers the games that were finished."""
        options = self._options
        in_kernel = self._fits_kernel and all(player.in_kernel for player in self._players)
        in_kernel &= not any(boards.fresh for boards in self._sets)
        stopped, ends = None, [self._began]
        with self._cleanup as stack:
            if self._log:
                stack.enter_context(self._log.opened())
            try:
                with self._deadline.enforced():
                    uniform = [boards.is_uniform(self._deadline) for boards in self._sets]
                if not all(uniform):
                    note(NOT_UNIFORM)
                with (
                    pool(self._players, options.jobs, options.scheduler, in_kernel) as workers,
                    self._deadline.enforced(),
                ):
                    for i in range(len(self._sets)):
                        self._play(i, workers, progress)
                        ends.append(time.monotonic())
            except OutOfTime as error:
                stopped = str(error)
            except KeyboardInterrupt:
                stopped = "interrupted"
        finished, now = min(len(ends), len(self._sets) + (not stopped)) - 1, time.monotonic()
        ends += [now] * len(self._sets)
        runs = [
            self._report(i, ends[i + 1] - ends[i], None if i < finished else stopped)
            for i, tally in enumerate(self._tallies)
            if i <= finished or tally.games
        ]
        return Sweep(tuple(runs), self._seed, now - self._began, stopped)

    def _play(self, i: int, workers: Pool, progress: Callable[[int], object] | None) -> None:
        boards, tally = self._sets[i], self._tallies[i]
        for batch, played in _in_order(boards, workers, self._deadline):
            if self._log:
                runs = self._runs[i].run_column(batch)
                self._log.add(batch, boards.name, runs, self._names, played)
            tally.add(played)
            self._remark(played)
            self._done += len(batch.games)
            if progress:
                progress(self._done)
        if tally.games < (self._options.games or 0):
            # Only a file with a single board gives a graph to deal on.
            cure = ": --mines N deals new boards" if tally.games == 1 else ""
            note(f"the deck ran out after {counted(tally.games, 'game')}{cure}")

    def _remark(self, played: Sequence[Results]) -> None:
        """Once for each program, since its author needs to know what went wrong."""
        for name, results in zip(self._names, played, strict=True):
            for record in results.records:
                if record.remark and name not in self._remarked:
                    self._remarked.add(name)
                    note(f"the player {name!r} {record.remark}")

    def _report(self, i: int, seconds: float, stopped: str | None) -> Simulation:
        boards, tally = self._sets[i], self._tallies[i]
        return Simulation(
            *(tally.games, self._seed, seconds, boards.start, tally.scores(), stopped),
            board=partial(deal_again, boards, self._players),
            name=boards.name,
            cells=min(boards.sizes) if len(boards.sizes) == 1 else None,
            mines=min(boards.totals) if len(boards.totals) == 1 else None,
            variant=tuple(map(str, boards.variant)),
            first=None if boards.first is None else cell_name(boards.first),
            engine=self._options.engine,
            guess=bool(self._options.guess),
        )


def _distinct(groups: Sequence[Sequence[BoardSource]]) -> list[BoardSource]:
    """Sets that a table could not tell apart are numbered, such as two graphs with no name."""
    seen = Counter[object]()
    for group in groups:
        keys = [(boards.name, min(boards.sizes), min(boards.totals)) for boards in group]
        repeats = max(seen[key] for key in keys)
        for boards, key in zip(group, keys, strict=True):
            seen[key] = repeats + 1
            if repeats:
                boards.name += f" ({repeats + 1})"
    return [boards for group in groups for boards in group]


def _in_order(
    boards: BoardSource, workers: Pool, deadline: Deadline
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


def deal_again(
    boards: BoardSource, players: Sequence[Player | Entry], game: int, strategy: str | None = None
) -> Board:
    named = {player.name: player for player in players}
    if strategy is not None and strategy not in named:
        raise unknown_name("strategy", strategy, named)
    player = players[0] if strategy is None else named[strategy]
    entry = player if isinstance(player, Entry) else player.strategy
    return boards.board(require_non_negative(game, "the game's number"), entry)
