"""From a request to a function that makes one board from its dice."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple, TypeAlias

from mswp.board import Board
from mswp.cells import Cell
from mswp.generator.blanks import Blank
from mswp.generator.givens import with_givens
from mswp.generator.request import Impossible, Request, requests
from mswp.generator.search import Found, Search
from mswp.limits import Deadline


class Made(NamedTuple):
    board: Board
    repaired: bool = False
    uniform: bool = True


Maker: TypeAlias = Callable[[Random], Made]


def board_maker(
    blank: Blank, no_guess: bool, start: str | None, first: Cell | None, deadline: Deadline
) -> Maker:
    """Refuses at once a start for which there is no room."""
    wanted = requests(blank.cells, blank.total, no_guess, start, first)
    if blank.classic:
        return partial(_classic, blank, wanted[0], Search(wanted, deadline) if no_guess else None)
    free = wanted[-1].start == "any" or (start is None and first is None)

    def make(rng: Random) -> Made:
        made = _lawful(blank, None if free else wanted[-1], rng, deadline)
        return made._replace(board=with_givens(made.board, rng, deadline)) if no_guess else made

    return make


def _classic(blank: Blank, request: Request, search: Search | None, rng: Random) -> Made:
    found = search.find(rng) if search else Found(*request.deal(rng))
    board = blank.board(found.mines, [] if request.start == "any" else [found.first])
    return Made(board, found.repaired, found.uniform)


def _lawful(blank: Blank, request: Request | None, rng: Random, deadline: Deadline) -> Made:
    if request is None:
        layout = blank.draw(rng, deadline)
        return Made(blank.board(layout.mines), uniform=layout.uniform)
    for tried, first in enumerate(rng.sample(request.firsts, len(request.firsts))):
        if found := blank.lawful.draw(rng, blank.spared(request.start, first), deadline):
            return Made(blank.board(found.mines, [first]), uniform=found.uniform)
        if not tried:
            blank.draw(rng, deadline)  # which tells if no start at all would do
    raise Impossible(f"no layout of {request} obeys {blank.laws}")
