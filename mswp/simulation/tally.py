"""The result of a simulation: rates, paired differences, and their 95% intervals."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from mswp.board import Board
from mswp.explain.words import counted, percent
from mswp.simulation.batches import UNDECIDED, WON, Results
from mswp.solving.report import Report

_Z = 1.959964
_ONLY_WINS = bytes(byte == WON for byte in range(256))


@dataclass(frozen=True)
class Score:
    """How one strategy did. `difference` is its rate less the first one's, on the same boards."""

    name: str
    wins: int
    rate: float | None
    interval: tuple[float, float]
    undecided: int
    difference: float | None
    difference_interval: tuple[float, float] | None


@dataclass(frozen=True)
class Simulation(Report):
    """`stopped` is None, or says why there are fewer games than were asked for."""

    games: int
    seed: int
    seconds: float
    start: str | None
    strategies: tuple[Score, ...]
    stopped: str | None
    board: Callable[..., Board] = field(repr=False, compare=False)
    """`board(game, strategy=None)` deals one game again, with its start revealed."""

    def as_dict(self) -> dict[str, Any]:
        plain = {
            key: getattr(self, key) for key in ("games", "seed", "seconds", "start", "stopped")
        }
        return plain | {"strategies": [asdict(score) for score in self.strategies]}

    def lines(self) -> Iterator[str]:
        start = f"{self.start} start" if self.start else "given boards"
        early = f" (stopped early: {self.stopped})" if self.stopped else ""
        games = counted(self.games, "game")
        yield f"{games}, {start}, seed {self.seed}, {self.seconds:.1f} s{early}"
        width = max(len(score.name) for score in self.strategies)
        for score in self.strategies:
            if score.rate is not None:
                interval = " to ".join(percent(end, 2) for end in score.interval)
                rate = f"{percent(score.rate, 2):>7}  (95% interval {interval})"
                undecided = f", {score.undecided:,} undecided" * bool(score.undecided)
                yield f"{score.name:<{width}} {rate}  {score.wins:,} won{undecided}"
        for score in self.strategies:
            if score.difference is not None and score.difference_interval:
                low, high = (100 * end for end in score.difference_interval)
                yield (
                    f"{score.name} less {self.strategies[0].name}, on paired games: "
                    f"{100 * score.difference:+.2f} points (95% interval {low:+.2f} to {high:+.2f})"
                )


class Tally:
    """Running counts for several strategies that play the same games."""

    def __init__(self, names: Sequence[str]) -> None:
        self.games = 0
        self._names = names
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
