"""Handing batches out and taking them back in order, for one set of boards after another."""

import hashlib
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
from mswp.plugin.entries import Entry
from mswp.plugin.registry import registry
from mswp.position import require_non_negative
from mswp.simulation.batches import Batch
from mswp.simulation.board_sources import Batches, Dealer, batches_of
from mswp.simulation.jobs import Pending, Pool
from mswp.simulation.log import Log
from mswp.simulation.mine_ranges import Amounts
from mswp.simulation.options import SimulationOptions
from mswp.simulation.players import Player, Solver
from mswp.simulation.pools import pool
from mswp.simulation.results import Results
from mswp.simulation.statistics import RunningCounts, Simulation, Sweep
from mswp.solver.strategy_lookup import find_strategy

_BATCH_SECONDS = 0.2
_SKIPPED_AT_ONCE = 100_000


class Scheduler:
    """All that is to be played. Making it finds every fault in the request, and plays nothing."""

    def __init__(self, sources: Sequence[Any], mines: Amounts, terms: SimulationOptions) -> None:
        self._began, self._deadline = time.monotonic(), Deadline(terms.time_limit)
        self._terms, self._cleanup = terms, ExitStack()
        self._log = None if terms.log is None else Log(terms.log)
        logged = self._log.seed() if self._log and terms.resume else None
        self._seed = checked_seed(logged if terms.seed is None else terms.seed)
        self._sets = _distinct([batches_of(one, mines, self._seed, terms) for one in sources])
        classic, registered = all(s.classic for s in self._sets), registry(terms.plugins)
        self._players: list[Player] = [
            Solver(find_strategy(one, registered, classic), terms.engine, bool(terms.guess))
            for one in terms.strategies
        ]
        self._players += map(self._program, terms.commands)
        self._names = [player.name for player in self._players]
        self._remarked = set[str]()
        self._runs = [self._digest(boards) if self._log else "" for boards in self._sets]
        programs = [player.strategy is None for player in self._players]
        self._tallies = [RunningCounts(self._names, programs) for _ in self._sets]
        self._done = 0
        if self._log and terms.resume:
            wanted = {run: boards.games for run, boards in zip(self._runs, self._sets, strict=True)}
            found = self._log.resume(wanted, len(self._players))
            for run, tally in zip(self._runs, self._tallies, strict=True):
                tally.add(found[run])

    def _program(self, command: str) -> Player:
        from mswp.simulation.process import end_strays
        from mswp.simulation.programs import Program

        program = Program(command, self._terms.move_limit)
        program.check(here=self._terms.scheduler is None)
        self._cleanup.callback(end_strays, program.tag)  # of a worker that was stopped in mid-game
        return program

    def _digest(self, boards: Batches) -> str:
        terms = self._terms
        start = boards.start, boards.first is None or cell_name(boards.first)
        rules = [*map(str, boards.variant)], terms.engine, bool(terms.guess)
        everything = boards.name, boards.identity(), start, rules, self._names, self._seed
        # The letter keeps a spreadsheet from taking it for a number.
        return "r" + hashlib.sha256(ascii(everything).encode()).hexdigest()[:10]

    @property
    def games(self) -> int | None:
        """How many are left to play, if that is known."""
        sizes = [boards.games for boards in self._sets]
        played = sum(tally.games for tally in self._tallies)
        return None if None in sizes else sum(filter(None, sizes)) - played

    def run(self, progress: Callable[[int], object] | None) -> Sweep:
        """Play. After Ctrl-C or the time limit, the result covers the games that were finished."""
        terms, classic = self._terms, all(boards.classic for boards in self._sets)
        in_kernel = classic and all(player.in_kernel for player in self._players)
        in_kernel &= not any(isinstance(s, Dealer) and s.fresh for s in self._sets)
        stopped, ends = None, [self._began]
        with self._cleanup as stack:
            if self._log:
                stack.enter_context(self._log.opened())
            try:
                if not all([boards.uniform(self._deadline) for boards in self._sets]):  # noqa: C419
                    note(NOT_UNIFORM)
                with pool(self._players, terms.jobs, terms.scheduler, in_kernel) as workers:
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
        logged = tally.games
        while logged and (skipped := boards.take(min(logged, _SKIPPED_AT_ONCE))):
            logged -= len(skipped.games)
        for batch, played in _in_order(boards, workers, self._deadline):
            if self._log:
                self._log.add(batch, boards.name, self._runs[i], self._names, played)
            tally.add(played)
            self._remark(played)
            self._done += len(batch.games)
            if progress:
                progress(self._done)
        if tally.games < (self._terms.games or 0):
            games = counted(tally.games, "game")
            note(f"the deck ran out after {games}: --mines N deals new boards")

    def _remark(self, played: Sequence[Results]) -> None:
        """Once for each program, since its author needs to know what went wrong."""
        for name, results in zip(self._names, played, strict=True):
            for conduct in results.conduct:
                if conduct.remark and name not in self._remarked:
                    self._remarked.add(name)
                    note(f"the player {name!r} {conduct.remark}")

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
            engine=self._terms.engine,
            guess=bool(self._terms.guess),
        )


def _distinct(groups: Sequence[Sequence[Batches]]) -> list[Batches]:
    """Sets that a table could not tell apart are numbered, such as two graphs with no name."""
    seen = Counter[object]()
    for group in groups:
        keys = [(boards.name, min(boards.sizes), min(boards.totals)) for boards in group]
        repeats = max(seen[key] for key in keys)
        for boards, key in zip(group, keys, strict=True):
            seen[key] = repeats + 1
            boards.name += f" ({repeats + 1})" * bool(repeats)
    return [boards for group in groups for boards in group]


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


def deal_again(
    boards: Batches, players: Sequence[Player | Entry], game: int, strategy: str | None = None
) -> Board:
    named = {player.name: player for player in players}
    if strategy is not None and strategy not in named:
        raise unknown_name("strategy", strategy, named)
    player = players[0] if strategy is None else named[strategy]
    entry = player if isinstance(player, Entry) else player.strategy
    return boards.board(require_non_negative(game, "the game's number"), entry)
