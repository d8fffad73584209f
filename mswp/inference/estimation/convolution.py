"""Parts of a position that share nothing but the total, joined in floating point.

Every mine is given the same extra weight, the bias, which changes no chance since the total is
fixed. The right bias makes that total a likely one, so that nothing of weight underflows.
"""

from collections.abc import Iterator, Sequence
from math import lgamma
from typing import NamedTuple

import numpy as np

from mswp.inference.estimation.beam import Ints
from mswp.inference.estimation.gaussian_proposal import Floats
from mswp.limits import Deadline

_NEGLIGIBLE = 1e-140  # beside the largest weight; the product of two is still a float


class LogCounts(NamedTuple):
    """The logs of the ways for a part to hold `fewest` mines, one more, and so on."""

    fewest: int
    logs: Floats

    def chances(self, bias: float) -> Floats:
        logs = self.logs + bias * np.arange(len(self.logs))
        weights: Floats = np.exp(logs - logs.max())
        return weights / float(weights.sum())


def free_cell_counts(cells: int) -> LogCounts:
    factorials = np.array([lgamma(n + 1) for n in range(cells + 1)])
    return LogCounts(0, -factorials - factorials[::-1])


class ExpectedMines:
    """Compares the mines that some tables and free cells are expected to hold with the total."""

    def __init__(self, tables: Sequence[LogCounts], free: int, total: int) -> None:
        tables = [LogCounts(0, np.zeros(1)), *tables]
        lengths = [len(table.logs) for table in tables]
        self._logs = np.concatenate([table.logs for table in tables])
        self._mines = np.concatenate([np.arange(length) for length in lengths])
        self._owners = np.repeat(np.arange(len(tables)), lengths)
        self._starts = np.cumsum([0, *lengths[:-1]])
        self._free = free
        self._total = total - sum(table.fewest for table in tables)

    def excess(self, bias: float, elsewhere: float = 0) -> float:
        """How many mines too many are expected, with those that lie elsewhere."""
        logs = self._logs + bias * self._mines
        weights = np.exp(logs - np.maximum.reduceat(logs, self._starts)[self._owners])
        held = np.bincount(self._owners, weights * self._mines)
        means = held / np.bincount(self._owners, weights)
        return float(means.sum() + self._free / (1 + np.exp(-bias)) + elsewhere - self._total)


class Convolution:
    """Tables joined in a binary tree. `weights[i]` is for `fewest + i` mines in all of them."""

    def __init__(self, tables: Sequence[LogCounts], bias: float, deadline: Deadline) -> None:
        deadline.check()
        self._deadline = deadline
        self._halves: tuple[Convolution, ...] = ()
        if half := len(tables) // 2:
            one, other = (
                Convolution(tables[:half], bias, deadline),
                Convolution(tables[half:], bias, deadline),
            )
            self._halves = one, other
            fewest, weights = one.fewest + other.fewest, np.convolve(one.weights, other.weights)
        else:
            fewest, weights = tables[0].fewest, tables[0].chances(bias)
        weights[weights < _NEGLIGIBLE * weights.max()] = 0
        first, last = np.flatnonzero(weights)[[0, -1]].tolist()
        self._trimmed = first, len(weights) - last - 1
        self.fewest: int = fewest + first
        self.weights: Floats = weights[first : last + 1]

    def weight(self, mines: Ints) -> Floats:
        return np.pad(self.weights, 1).take(mines - self.fewest + 1, mode="clip")

    def split(self, chances: Floats) -> Iterator[Floats]:
        """From rows of chances that line up with `weights`, those that line up with each table."""
        return self._split(chances / np.where(self.weights > 0, self.weights, np.inf))

    def _split(self, outside: Floats) -> Iterator[Floats]:
        self._deadline.check()
        padding = (0, 0), self._trimmed
        if not self._halves:
            yield np.pad(outside * self.weights, padding)
            return
        outside = np.pad(outside, padding)
        for half, other in (self._halves, self._halves[::-1]):
            yield from half._split(np.array([np.correlate(row, other.weights) for row in outside]))
