"""The results of a simulation and of a sweep: rates, paired differences, and 95% intervals."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from mswp.board import Board
from mswp.errors import printable
from mswp.explain.text.words import counted, percent
from mswp.simulation.results import UNDECIDED, WON, Results
from mswp.simulation.table import table
from mswp.solver.report import Report

_Z = 1.959964
_ONLY_WINS = bytes(byte == WON for byte in range(256))
_KEYS = ("games", "seed", "seconds", "start", "stopped", "cells", "mines", "first", "engine")


@dataclass(frozen=True)
class Score:
    """One strategy's or player's result in a simulation.

    Attributes:
        name: The strategy's name, or the player's command.
        wins: The number of games won.
        rate: The share of games won, or None if there were none.
        interval: The 95% interval of the rate.
        undecided: The number of games in which a budget ran out.
        difference: Its rate minus that of the first strategy, or None for the first.
        difference_interval: The 95% interval of the difference.
        faults: An outside player's number of faults.
        kinds: Those faults, counted by kind.
        seconds: The time spent waiting for an outside player.
    """

    name: str
    wins: int
    rate: float | None
    interval: tuple[float, float]
    undecided: int
    difference: float | None
    difference_interval: tuple[float, float] | None
    faults: int | None = None
    kinds: dict[str, int] | None = field(default=None, hash=False)
    seconds: float | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Simulation(Report):
    """The result of `simulate`. `start`, `first`, `variant`, `engine` and `guess` are as given.

    Attributes:
        games: The number of games played.
        seed: The seed that repeats them.
        seconds: The elapsed time.
        strategies: The `Score` of each strategy or player.
        stopped: Why the run ended early, or None.
        name: The name of the board or deck.
        cells: The number of cells, or None if a deck's boards differ.
    """

    games: int
    seed: int
    seconds: float
    start: str | None
    strategies: tuple[Score, ...]
    stopped: str | None
    board: Callable[..., Board] = field(repr=False, compare=False)
    """`board(game, strategy=None)` deals one game again, with its start revealed."""
    name: str = "a board"
    cells: int | None = None
    mines: int | None = None
    """Each is None for a deck whose boards differ in it."""
    variant: tuple[str, ...] = ()
    first: str | None = None
    engine: str = "auto"
    guess: bool = True

    def as_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _KEYS} | {
            "guess": self.guess,
            "variant": list(self.variant),
            "board": self.name,
            "strategies": [asdict(score) for score in self.strategies],
        }

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the CSV output, as dictionaries."""
        density = self.mines / self.cells if self.cells and self.mines is not None else None
        board = {"board": self.name, "cells": self.cells, "mines": self.mines, "density": density}
        terms = {key: getattr(self, key) for key in ("start", "first", "engine", "guess", "seed")}
        return [
            board
            | {"strategy": score.name, "games": self.games, "wins": score.wins, "rate": score.rate}
            | {"low": score.interval[0], "high": score.interval[1], "undecided": score.undecided}
            | {"faults": score.faults, "seconds": score.seconds, "variant": " ".join(self.variant)}
            | terms
            for score in self.strategies
        ]

    def lines(self) -> Iterator[str]:
        mines = f" with {counted(self.mines, 'mine')}" if self.mines is not None else ""
        games = f"{counted(self.games, 'game')} on {printable(self.name)}{mines}"
        yield _heading(games, [self], self)
        if any(score.faults is not None for score in self.strategies):
            yield from table([self], boards=False)
            return
        width = max(len(score.name) for score in self.strategies)
        for score in self.strategies:
            if score.rate is not None:
                interval = " to ".join(percent(end, 2) for end in score.interval)
                rate = f"{percent(score.rate, 2):>7}  (95% interval {interval})"
                undecided = f", {score.undecided:,} undecided" if score.undecided else ""
                yield f"{score.name:<{width}} {rate}  {score.wins:,} won{undecided}"
        for score in self.strategies:
            if score.difference is not None and score.difference_interval:
                low, high = (100 * end for end in score.difference_interval)
                yield (
                    f"{score.name} less {self.strategies[0].name}, on paired games: "
                    f"{100 * score.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f})"
                )


@dataclass(frozen=True)
class Sweep(Report):
    """The result of `sweep`. `seed`, `seconds` and `stopped` are as in a `Simulation`.

    Attributes:
        runs: A `Simulation` for each board and number of mines that was reached.
    """

    runs: tuple[Simulation, ...]
    seed: int
    seconds: float
    stopped: str | None

    def as_dict(self) -> dict[str, Any]:
        plain = {"seed": self.seed, "seconds": self.seconds, "stopped": self.stopped}
        return plain | {"runs": [run.as_dict() for run in self.runs]}

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the CSV output, as dictionaries."""
        return [row for run in self.runs for row in run.rows()]

    def lines(self) -> Iterator[str]:
        yield _heading(counted(sum(run.games for run in self.runs), "game"), self.runs, self)
        yield from table(self.runs, boards=True)


def _heading(games: str, runs: Sequence[Simulation], whole: Simulation | Sweep) -> str:
    one = runs[0]
    starts = [f"{run.start} start" if run.start else "given boards" for run in runs]
    parts = [games, *(rule for rule in one.variant if all(rule in run.variant for run in runs))]
    start = " or ".join(dict.fromkeys(starts))
    parts.append(start if one.first is None else f"{start} at {one.first}")
    if any(score.faults is None for score in one.strategies):  # outside players use no engine
        parts.append(f"{one.engine} engine")
    if not one.guess:
        parts.append("no guess")
    early = f" (stopped early: {whole.stopped})" if whole.stopped else ""
    return printable(f"{', '.join(parts)}, seed {whole.seed}, {whole.seconds:.1f} s{early}")


class RunningCounts:
    """Running counts for several players that play the same games."""

    def __init__(self, names: Sequence[str], programs: Sequence[bool]) -> None:
        self.games = 0
        self._names = names
        self._faults = {i: Counter[str]() for i, program in enumerate(programs) if program}
        self._seconds = dict.fromkeys(self._faults, 0.0)
        # For each: its wins, the wins that it shares with the first, and its undecided games.
        self._counts = [(0, 0, 0)] * len(names)

    def add(self, played: Sequence[Results]) -> None:
        won = [int.from_bytes(games.outcomes.translate(_ONLY_WINS)) for games in played]
        counts = [
            (
                wins + own.bit_count(),
                shared + (own & won[0]).bit_count(),
                undecided + games.outcomes.count(UNDECIDED),
            )
            for (wins, shared, undecided), own, games in zip(self._counts, won, played, strict=True)
        ]
        self._counts, self.games = counts, self.games + len(played[0].outcomes)
        for i, faults in self._faults.items():
            for record in played[i].records:
                faults.update(record.faults)
                self._seconds[i] += record.seconds

    def scores(self) -> tuple[Score, ...]:
        games, scores = self.games, list[Score]()
        for name, (wins, shared, undecided) in zip(self._names, self._counts, strict=True):
            difference = around = None
            if scores and games:
                gained, lost = wins - shared, scores[0].wins - shared
                difference, around = (gained - lost) / games, paired(gained, lost, games)
            rate = wins / games if games else None
            scores.append(
                Score(name, wins, rate, wilson(wins, games), undecided, difference, around)
            )
        for i, faults in self._faults.items():
            kinds, seconds = dict(faults.most_common()), self._seconds[i]
            scores[i] = replace(scores[i], faults=faults.total(), kinds=kinds, seconds=seconds)
        return tuple(scores)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's interval for a rate, which stays sensible near 0 and 1."""
    if not games:
        return 0.0, 1.0
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return centre - reach if wins else 0.0, centre + reach if wins < games else 1.0


def paired(gained: int, lost: int, games: int) -> tuple[float, float]:
    """Agresti and Min's interval for a paired difference: half a game is added to each case."""
    size = games + 2
    centre = (gained - lost) / size
    reach = _Z * math.sqrt(gained + lost + 1 - size * centre**2) / size
    return max(-1.0, centre - reach), min(1.0, centre + reach)
