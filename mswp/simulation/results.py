"""How the games of one batch went for one player."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

OUTCOMES = ("lost", "won", "undecided", "stuck")
LOST, WON, UNDECIDED, STUCK = range(len(OUTCOMES))


class ProgramRecord(NamedTuple):
    """An outside program in one game: its faults by kind, its own time, and what to tell of it."""

    faults: dict[str, int]
    seconds: float
    remark: str = ""


class Results(NamedTuple):
    """An entry for each game."""

    outcomes: bytearray
    guesses: list[int]
    """After the start."""
    starts: list[str]
    """The first cell's name, or "" if there is none."""
    cleared: list[float]
    """The share of the safe cells that were revealed, and 1 for a win."""
    records: list[ProgramRecord]
    """Empty for a strategy."""

    @classmethod
    def undecided(cls, games: int) -> "Results":
        return cls(bytearray([UNDECIDED]) * games, [0] * games, [""] * games, [0.0] * games, [])

    @classmethod
    def joined(cls, parts: Iterable["Results"]) -> "Results":
        whole = cls.undecided(0)
        for part in parts:
            for column, more in zip(whole, part, strict=True):
                column.extend(more)  # type: ignore[attr-defined]
        return whole


def shares(outcomes: bytes, revealed: Sequence[int], safe: Iterable[int]) -> list[float]:
    games = zip(outcomes, revealed, safe, strict=False)
    return [1.0 if end == WON else shown / (most or 1) for end, shown, most in games]
