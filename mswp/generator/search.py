"""Finding a no-guess layout: deal again while that is quick, and repair where it is not."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from mswp.errors import Undecided
from mswp.generator.census import twins_forbid, winners
from mswp.generator.prover import prover
from mswp.generator.repair import WIDE_COST, repair
from mswp.generator.request import Impossible, Request
from mswp.limits import Deadline

_ROUNDS = 6  # of dealing and repairing, unless a time limit says when to give up
_CELLS_DEALT = 1_000_000  # in one round: about 2,000 expert boards
_FEWEST_DEALS, _MOST_DEALS = 2, 5000


class Found(NamedTuple):
    first: int
    mines: Sequence[int]
    repaired: bool = False
    uniform: bool = True


class Search:
    """Finds layouts for the first of some requests that it can meet."""

    def __init__(self, requests: list[Request], deadline: Deadline) -> None:
        self._requests = requests
        self._cells, self._total = requests[0].cells, requests[0].total
        self._deadline = deadline
        self._play = prover(self._cells, deadline)
        self._winners: dict[str, list[tuple[int, tuple[int, ...]]] | None] = {}

    def find(self, rng: Random) -> Found:
        """Raises `Impossible` or `Undecided` if there is no layout to give."""
        for _ in range(_ROUNDS) if self._deadline.left == inf else count():
            for request in self._requests:
                if self._winners.get(request.start) != [] and (found := self._round(request, rng)):
                    return found
            if self._winners.get(self._requests[-1].start) == []:
                raise Impossible(f"every layout of {self._mines} was tried, and each needs a guess")
        raise Undecided(
            f"found no board with {self._mines} that needs no guess, though one may exist:"
            " change the number of mines, or search longer with a time limit"
        )

    def _round(self, request: Request, rng: Random) -> Found | None:
        if not self._winners.get(request.start):
            best, won = self._deal(request, rng)
            if won:
                return best
            if self._twins_forbid:
                raise Impossible(
                    f"every layout of {self._mines} needs a guess,"
                    " between cells that have the same neighbours"
                )
            if request.start not in self._winners:
                self._winners[request.start] = winners(request, self._play)
            if self._winners[request.start] is None:
                mines = repair(request, best.first, best.mines, self._play, rng)
                if mines is None:
                    return None
                return Found(best.first, mines, repaired=True, uniform=False)
        listed = self._winners[request.start]
        return Found(*rng.choice(listed)) if listed else None

    def _deal(self, request: Request, rng: Random) -> tuple[Found, bool]:
        """The first deal that is won, or else the one that got furthest."""
        size = len(self._cells.nodes)
        deals = max(_FEWEST_DEALS, min(_MOST_DEALS, _CELLS_DEALT // size))
        best, fewest, spent, uniform = Found(0, ()), size, 0, True
        # Where no early deal gets through half of the board, none of the rest will be won.
        while spent < (deals if 2 * fewest < size - self._total else deals / 10):
            first, mines = request.deal(rng)
            attempt = self._play(mines, first)
            if not attempt.left:
                return Found(first, mines, uniform=uniform), True
            if attempt.left < fewest:
                best, fewest = Found(first, mines), attempt.left
            uniform &= not attempt.too_wide
            spent += WIDE_COST if attempt.too_wide else 1
        return best, False

    @cached_property
    def _twins_forbid(self) -> bool:
        return twins_forbid(self._cells, self._total)

    @property
    def _mines(self) -> str:
        return "1 mine" if self._total == 1 else f"{self._total} mines"
