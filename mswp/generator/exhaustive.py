"""Settling a request for certain: by trying every layout, or by a count that rules all out."""

from collections import Counter
from itertools import combinations
from math import comb
from typing import TypeAlias

from mswp.budgets import budgets
from mswp.cells import CellIndex
from mswp.generator.prover import Prover
from mswp.generator.request import Request

NoGuessLayouts: TypeAlias = list[tuple[int, tuple[int, ...]]]
"""Start cells, each with mines."""

_MOST_CELLS_PLAYED = 5_000_000


def no_guess_layouts(request: Request, play: Prover) -> NoGuessLayouts | None:
    """Every start and layout that needs no guess, or None if there are too many to try."""
    size = len(request.cells.nodes)
    allowance = min(budgets().listed_layouts, _MOST_CELLS_PLAYED // size)
    for first in request.firsts:
        room = size - len(request.spared(first))
        # Choosing 20 already gives too many, and the true number may have a million digits.
        allowance -= comb(room, min(request.total, room - request.total, 20))
        if allowance < 0:
            return None
    found = []
    for first in request.firsts:
        free = sorted(set(range(size)).difference(request.spared(first)))
        for mines in combinations(free, request.total):
            attempt = play(mines, first)
            if attempt.too_wide:
                return None
            if not attempt.left:
                found.append((first, mines))
    return found


def twins_forbid(cells: CellIndex, total: int) -> bool:
    """Whether every layout splits a group of cells that have the same neighbours.

    No number tells such twins apart. So, but for the start cell, a group must be all mines or
    all safe, and the total must be a sum of the groups' sizes.
    """
    apart = Counter(cells.neighbours)
    joined = Counter(frozenset((i, *near)) for i, near in enumerate(cells.neighbours))
    groups = Counter(size for size in (*apart.values(), *joined.values()) if size > 1)
    groups[1] = len(cells.nodes) - sum(size * n for size, n in groups.items())
    return not any(
        _sums(groups - Counter([size]) + Counter([size - 1])) >> total & 1 for size in +groups
    )


def _sums(groups: Counter[int]) -> int:
    """Bit k is set if some of the groups have k cells in all."""
    sums = 1
    for size, n in groups.items():
        step = 1
        while n:
            step = min(step, n)
            sums |= sums << size * step
            n, step = n - step, 2 * step
    return sums
