"""Finding a no-guess layout: deal again while that is quick, and repair where it is not."""

from collections.abc import Sequence
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from mswp.budgets import budgets
from mswp.errors import Undecided
from mswp.generator.exhaustive import NoGuessLayouts, no_guess_layouts, twins_forbid
from mswp.generator.prover import prover
from mswp.generator.repair import WIDE_COST, repair
from mswp.generator.request import Impossible, Request
from mswp.limits import Deadline

_FEWEST_DEALS, _MOST_DEALS = 2, 5000


class Found(NamedTuple):
    first: int
    mines: Sequence[int]
    repaired: bool = False
    uniform: bool = True


class Search:
    """Finds layouts for the first of some requests that it can meet. The last is the loosest."""

    def __init__(self, requests: list[Request], deadline: Deadline) -> None:
        self._requests = requests
        self._cells, self._total = requests[0].cells, requests[0].total
        self._deadline = deadline
        self._play = prover(self._cells, deadline)
        self._winners: dict[str, NoGuessLayouts | None] = {}

    def find(self, rng: Random) -> Found:
        """Raises `Impossible` or `Undecided` if there is no layout to give."""
        loosest = self._requests[-1]
        for _ in range(budgets().search_rounds) if self._deadline.left == inf else count():
            for request in self._requests:
                if found := self._round(request, rng):
                    return found
            if self._winners[loosest.start] is not None:
                raise Impossible(f"every layout of {loosest} was tried, and each needs a guess")
        raise Undecided(
            f"found no layout of {loosest} that needs no guess, though one may exist:"
            " change the number of mines, or give a time limit to search for longer"
        )

    def _round(self, request: Request, rng: Random) -> Found | None:
        if (listed := self._winners.get(request.start)) is None:
            best, won = self._deal(request, rng)
            if won:
                return best
            if (listed := self._list_winners(request)) is None:
                mines = repair(request, best.first, best.mines, self._play, rng)
                return Found(best.first, mines, repaired=True, uniform=False) if mines else None
        return Found(*rng.choice(listed)) if listed else None

    def _list_winners(self, request: Request) -> NoGuessLayouts | None:
        """All the layouts that meet a request, if they can be listed. It is tried once."""
        if not self._winners and twins_forbid(self._cells, self._total):
            raise Impossible("every layout needs a guess between cells with the same neighbours")
        if request.start not in self._winners:
            self._winners[request.start] = no_guess_layouts(request, self._play)
        return self._winners[request.start]

    def _deal(self, request: Request, rng: Random) -> tuple[Found, bool]:
        """The first deal that is won, or else the one that got furthest."""
        size = len(self._cells.nodes)
        deals = max(_FEWEST_DEALS, min(_MOST_DEALS, budgets().cells_dealt // size))
        best, fewest, spent, uniform = Found(0, ()), size + 1, 0, True
        # Where no early deal decides three quarters of the board, the rest are not worth trying.
        while spent < (deals if 4 * fewest < size else deals / 10):
            first, mines = request.deal(rng)
            attempt = self._play(mines, first)
            if not attempt.left:
                return Found(first, mines, uniform=uniform), True
            if attempt.left < fewest:
                best, fewest = Found(first, mines), attempt.left
            uniform &= not attempt.too_wide
            spent += WIDE_COST if attempt.too_wide else 1
        return best, False
