"""Dealing boards at random. The kernel's dealer gives the same boards from the same seeds."""

import os
from collections.abc import Iterator

from mswp.cells import CellIndex
from mswp.errors import Error, unknown_name
from mswp.position import require_non_negative

STARTS = ("safe", "opening", "any")
_WORD = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(5))


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one for None."""
    if seed is not None and require_non_negative(seed, "the seed") >= 2**63:
        raise Error(f"the seed must be below 2**63, not {seed}")
    return fresh_seed() if seed is None else int(seed)


def excluded(cells: CellIndex, start: str, first: int) -> tuple[int, ...]:
    """The cells that a start rule keeps free of mines."""
    if start not in STARTS:
        raise unknown_name("start", start, STARTS)
    if start == "any":
        return ()
    return (first, *cells.neighbours[first]) if start == "opening" else (first,)


def openings(cells: CellIndex, total: int, start: str) -> list[int]:
    """The first cells at which the start rule leaves room for the mines."""
    size = len(cells.nodes)
    return [i for i in range(size) if total <= size - len(excluded(cells, start, i))]


def deal(cells: CellIndex, total: int, seed: int, game: int, start: str, first: int) -> list[int]:
    """The mines of one game: uniform among the layouts that keep the start rule's promise.

    They are the first cells of a shuffle that the rule allows, so that strategies which start in
    different places still play nearly the same board.
    """
    spared, deck = set(excluded(cells, start, first)), list(range(len(cells.nodes)))
    if total > len(deck) - len(spared):
        raise Error(f"with the start rule {start!r}, {total} mines do not fit on the other cells")
    words = _splitmix(next(_splitmix(next(_splitmix(seed)) + game)))
    mines: list[int] = []
    for top in range(len(deck)):
        if len(mines) == total:
            break
        mask = (1 << (len(deck) - top - 1).bit_length()) - 1
        # Masking and drawing again has no bias, unlike a remainder.
        pick = next(top + (word & mask) for word in words if top + (word & mask) < len(deck))
        deck[top], deck[pick] = deck[pick], deck[top]
        if deck[top] not in spared:
            mines.append(deck[top])
    return sorted(mines)


def _splitmix(state: int) -> Iterator[int]:
    while True:
        state = word = (state + _GAMMA) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        yield word ^ word >> 31
