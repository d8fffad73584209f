"""From a request to a function that makes one board, or one puzzle, from a source of randomness."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple, TypeAlias

from mswp.board import Board
from mswp.budgets import budgets
from mswp.cells import Cell, Graph
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.explain.text.words import counted
from mswp.generator.givens import at_difficulty, with_givens
from mswp.generator.prover import step_prover
from mswp.generator.puzzles import puzzle_of
from mswp.generator.repair import repair
from mswp.generator.request import Impossible, Request, requests
from mswp.generator.search import Found, Search
from mswp.generator.template import BoardTemplate
from mswp.limits import Deadline
from mswp.position import Position

_FEWEST_TRIES, _MOST_TRIES = 40, 5000
_TOO_HARD = 30  # boards in a row, after which one is repaired


class Made(NamedTuple):
    item: Board | Position
    repaired: bool = False
    uniform: bool = True
    added: tuple[Cell, ...] = ()


Maker: TypeAlias = Callable[[Random], Made]


def board_maker(
    template: BoardTemplate,
    no_guess: bool,
    difficulty: int | None,
    start: str | None,
    first: Cell | None,
    deadline: Deadline,
) -> Maker:
    """Refuses at once a start for which there is no room."""
    wanted = requests(template.cells, template.total, no_guess, start, first)
    if not template.classic:
        free = wanted[-1].start == "any" or (start is None and first is None)
        return partial(
            _varied, template, None if free else wanted[-1], no_guess, difficulty, deadline
        )
    if difficulty is not None:
        return partial(_graded, template, wanted, Search(wanted, deadline), difficulty, deadline)
    search = Search(wanted, deadline) if no_guess else None

    def make(rng: Random) -> Made:
        found = search.find(rng) if search else Found(*wanted[0].deal(rng))
        board = template.board(found.mines, [] if wanted[0].start == "any" else [found.first])
        return Made(board, found.repaired, found.uniform)

    return make


def puzzle_maker(
    template: BoardTemplate, total: bool, difficulty: int | None, deadline: Deadline
) -> Maker:
    def make(rng: Random) -> Made:
        for _ in tries(template.graph, budgets().variant_cells, deadline):
            board, uniform = _dealt(template, None, rng, deadline)
            if puzzle := puzzle_of(board, total, difficulty, rng, deadline):
                return Made(puzzle, uniform=uniform)
        raise _none_found("puzzle", template, difficulty)

    return make


def _graded(
    template: BoardTemplate,
    wanted: list[Request],
    search: Search,
    difficulty: int,
    deadline: Deadline,
    rng: Random,
) -> Made:
    """Draw no-guess boards until one is right. If all are too hard, repair one to be easier."""
    too_hard, uniform = 0, True
    for _ in tries(template.graph, budgets().graded_cells, deadline):
        found = search.find(rng)
        if too_hard == _TOO_HARD:
            mined, too_hard = set(found.mines), 0
            request = next(one for one in wanted if mined.isdisjoint(one.spared(found.first)))
            play = step_prover(template, difficulty, deadline)
            if mines := repair(request, found.first, found.mines, play, rng):
                found = Found(found.first, mines, repaired=True, uniform=False)
        board = template.board(found.mines, [found.first])
        if (hardest := solve_by_steps(board, difficulty, deadline).difficulty) == difficulty:
            return Made(board, found.repaired, uniform and found.uniform)
        too_hard = too_hard + 1 if hardest is None else 0
        uniform &= found.uniform
    raise _none_found("board", template, difficulty)


def _varied(
    template: BoardTemplate,
    request: Request | None,
    no_guess: bool,
    difficulty: int | None,
    deadline: Deadline,
    rng: Random,
) -> Made:
    for _ in tries(template.graph, budgets().variant_cells, deadline):
        board, uniform = _dealt(template, request, rng, deadline)
        board = with_givens(board, rng, deadline) if no_guess else board
        if made := board if difficulty is None else at_difficulty(board, difficulty, rng, deadline):
            return Made(made, uniform=uniform)
    raise _none_found("board", template, difficulty)


def _dealt(
    template: BoardTemplate, request: Request | None, rng: Random, deadline: Deadline
) -> tuple[Board, bool]:
    """A board with the start revealed, if there is one, and whether its deal was uniform."""
    if request is None:
        layout = template.draw(rng, deadline)
        return template.board(layout.mines, rng=rng), layout.uniform
    for tried, first in enumerate(rng.sample(request.firsts, len(request.firsts))):
        if found := template.lawful.draw(rng, template.spared(request.start, first), deadline):
            return template.board(found.mines, [first], rng), found.uniform
        if not tried:
            template.draw(rng, deadline)  # which tells if no start at all would do
    raise Impossible(f"no layout of {request} obeys {template.laws}")


def tries(graph: Graph, cells: int, deadline: Deadline) -> Iterable[int]:
    """Count tries of about so many `cells` in all, or until the deadline if there is one."""
    most = max(_FEWEST_TRIES, min(_MOST_TRIES, cells // max(1, len(graph))))
    for done in range(most) if deadline.left == inf else count():
        deadline.check()
        yield done


def _none_found(what: str, template: BoardTemplate, difficulty: int | None) -> Undecided:
    graded = "" if difficulty is None else f" and difficulty {difficulty}"
    return Undecided(
        f"found no {what} with {counted(template.total, 'mine')}{graded}, though one may exist:"
        " change the request, or give a time limit to search for longer"
    )
