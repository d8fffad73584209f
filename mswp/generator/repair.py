"""Local repair: move a mine near the place where play stops, and keep the move if it helps."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from mswp.generator.prover import Attempt, Prover
from mswp.generator.request import Request

WIDE_COST = 4  # an attempt that gives up a count takes as long as several others

_CELLS_PLAYED = 200_000  # without progress, before an aim is given up
_LEAST_PATIENCE, _MOST_PATIENCE = 60, 400
_FAR_AFTER = 40  # failures in a row, after which half of the moves may reach anywhere
_CELLS_PER_EXCHANGE = 60
_TRIES = 12


def _unknown(mines: set[int], attempt: Attempt) -> int:
    return attempt.left


def _unknown_mines(mines: set[int], attempt: Attempt) -> int:
    return sum(map(attempt.unknown.__getitem__, mines)) if attempt.left else 0


def _unknown_safe(mines: set[int], attempt: Attempt) -> int:
    return attempt.left - _unknown_mines(mines, attempt)


def repair(
    request: Request, first: int, dealt: Sequence[int], play: Prover, rng: Random
) -> list[int] | None:
    """A layout near the dealt one that is won from `first`, or None if progress stalls.

    Getting further skews the mines least, so that is the first aim. The others let the total
    decide what play cannot reach, by emptying it or by packing it with mines.
    """
    size = len(request.cells.nodes)
    patience = max(_LEAST_PATIENCE, min(_MOST_PATIENCE, _CELLS_PLAYED // size))
    exchanges = _Exchanges(request, first, rng)
    mines, now = set(dealt), play(dealt, first)
    blunt = (_unknown_mines, _unknown_safe)
    for aim in (_unknown, *(blunt if 3 * request.total < size else blunt[::-1])):
        distance, stalled, batch = aim(mines, now), 0, 1
        while now.left and stalled < patience:
            far = stalled / (stalled + _FAR_AFTER) if stalled > _FAR_AFTER else 0
            changed = exchanges.changed(mines, now, batch, far)
            attempt = play(list(changed), first)
            gain = distance - aim(changed, attempt)
            stalled = 0 if gain > 0 else stalled + (WIDE_COST if attempt.too_wide else 1)
            # A large board is stuck in many places, and one attempt can test a change in each.
            batch = batch * 2 if gain > 0 else batch // 2
            batch = max(1, min(batch, (len(now.frontier) or now.left) // _CELLS_PER_EXCHANGE))
            if gain >= 0:
                mines, now, distance = changed, attempt, distance - gain
    return None if now.left else sorted(mines)


class _Exchanges:
    """Proposes to exchange a cell at which play stopped with a cell of the other kind."""

    def __init__(self, request: Request, first: int, rng: Random) -> None:
        self._neighbours = request.cells.neighbours
        self._cells = range(len(self._neighbours))
        self._spared = frozenset(request.spared(first))
        self._rng = rng

    def changed(self, mines: set[int], now: Attempt, exchanges: int, far: float) -> set[int]:
        """A copy of the layout after this many exchanges, each with chance `far` of any length."""
        stuck = now.frontier
        if not stuck and self._rng.random() >= far / 2:
            stuck = self._walls(mines, now.unknown)
        if not stuck:
            stuck, far = self._strays(mines, now.unknown), 1
        changed = set(mines)
        for _ in range(exchanges):
            cell, anywhere = self._pick(stuck), self._rng.random() < far
            for _ in range(_TRIES):
                other = self._pick(self._cells) if anywhere else self._near(cell)
                if (cell in changed) != (other in changed) and other not in self._spared:
                    changed ^= {cell, other}
                    break
        return changed

    def _near(self, cell: int) -> int:
        for _ in range(self._pick(range(2, 6))):
            cell = self._pick(self._neighbours[cell])
        return cell

    def _walls(self, mines: set[int], unknown: bytes) -> list[int]:
        """The proved mines that keep play from the unknown cells."""
        hides = unknown.__getitem__
        return sorted(i for i in mines if not unknown[i] and any(map(hides, self._neighbours[i])))

    def _strays(self, mines: set[int], unknown: bytes) -> list[int]:
        """Cells out of reach must all be alike, for the total to decide them. These are not."""
        beyond = set(compress(self._cells, unknown))
        mined, safe = beyond & mines, beyond - mines
        return sorted(mined if len(mined) <= len(safe) else safe)

    def _pick(self, cells: Sequence[int]) -> int:
        return cells[int(self._rng.random() * len(cells))]
