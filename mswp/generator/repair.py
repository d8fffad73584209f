"""Local repair: move a mine near the place where play stops, and keep the move if it helps."""

from collections.abc import Sequence
from itertools import compress
from random import Random

from mswp.generator.prover import Attempt, Prover
from mswp.generator.request import Request

WIDE_COST = 10  # an attempt that gives up a count takes as long as many others

_CELLS_PLAYED = 1_000_000  # without progress, before the layout is given up
_LEAST_PATIENCE, _MOST_PATIENCE = 60, 2000
_FAR_AFTER = 40  # failures in a row, after which half of the swaps may reach anywhere
_FRONTIER_PER_SWAP = 60
_TRIES = 12


def repair(
    request: Request, first: int, dealt: Sequence[int], play: Prover, rng: Random
) -> list[int] | None:
    """A layout near the dealt one that is won from `first`, or None if progress stalls."""
    size = len(request.cells.nodes)
    patience = max(_LEAST_PATIENCE, min(_MOST_PATIENCE, _CELLS_PLAYED // size))
    swaps = _Swaps(request, first, rng)
    mines, now = set(dealt), play(dealt, first)
    stalled, batch = 0, 1
    while now.left:
        if stalled > patience:
            return None
        far = stalled / (stalled + _FAR_AFTER) if stalled > _FAR_AFTER else 0
        changed = swaps.changed(mines, now, batch, far)
        attempt = play(list(changed), first)
        stalled = 0 if attempt.left < now.left else stalled + (WIDE_COST if attempt.too_wide else 1)
        # A large board is stuck in many places, and one attempt can test a swap in each.
        batch = min(batch // 2 if stalled else batch * 2, len(now.frontier) // _FRONTIER_PER_SWAP)
        batch = max(1, batch)
        if attempt.left <= now.left:
            mines, now = changed, attempt
    return sorted(mines)


class _Swaps:
    """Proposes to swap a cell at which play stopped with a cell of the other kind."""

    def __init__(self, request: Request, first: int, rng: Random) -> None:
        self._neighbours = request.cells.neighbours
        self._cells = range(len(self._neighbours))
        self._spared = frozenset(request.spared(first))
        self._rng = rng

    def changed(self, mines: set[int], now: Attempt, swaps: int, far: float) -> set[int]:
        """A copy of the layout with these many swaps, each with chance `far` of any length."""
        changed = set(mines)
        stuck = now.frontier or self._walls(mines, now.unknown)
        for _ in range(swaps):
            cell = self._pick(stuck or self._strays(mines, now.unknown))
            anywhere = not stuck or self._rng.random() < far
            for _ in range(_TRIES):
                other = self._pick(self._cells) if anywhere else self._near(cell)
                pair = {cell, other}
                if (cell in changed) != (other in changed) and self._spared.isdisjoint(pair):
                    changed ^= pair
                    break
        return changed

    def _near(self, cell: int) -> int:
        for _ in range(2 + int(4 * self._rng.random())):
            cell = self._pick(self._neighbours[cell])
        return cell

    def _walls(self, mines: set[int], unknown: bytes) -> list[int]:
        """The proved mines that keep play from the unknown cells."""
        hides = unknown.__getitem__
        return sorted(i for i in mines if not unknown[i] and any(map(hides, self._neighbours[i])))

    def _strays(self, mines: set[int], unknown: bytes) -> list[int]:
        """Cells out of reach must all be alike, for the total to decide them. These are not."""
        beyond = set(compress(self._cells, unknown))
        return sorted(min(beyond & mines, beyond - mines, key=len))

    def _pick(self, cells: Sequence[int]) -> int:
        return cells[int(self._rng.random() * len(cells))]
