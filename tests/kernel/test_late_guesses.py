"""Where a position is too large to search out, the rough search and the race still gain."""

from itertools import count, islice
from statistics import fmean

import pytest

import mswp
from mswp import kernel
from mswp.cells import cells_of
from mswp.limits import NEVER
from mswp.position import numbers_by_index

pytestmark = pytest.mark.usefixtures("with_kernel")

CELLS = cells_of(mswp.topology("grid:10x10"))
MINES = 20


def stuck():
    """What the cells show, wherever `safest` has to guess."""
    for game in count():
        mines = set(kernel.deal(CELLS, MINES, 3, game, "safe", 0))
        shown, moves = [-1] * len(CELLS.nodes), [0]
        while mines.isdisjoint(moves):
            for i in moves:
                shown[i] = len(mines.intersection(CELLS.neighbours[i]))
            if shown.count(-1) == MINES:
                break
            if not (moves := kernel.count(CELLS, shown, MINES, 0.2, NEVER).safe):
                yield list(shown)
                moves = [safest(shown)]


def safest(shown):
    chances = kernel.count(CELLS, shown, MINES, 0.2, NEVER).chances
    return min((i for i, n in enumerate(shown) if n < 0), key=chances.__getitem__)


def advice(shown, strategy, thorough=False):
    return kernel.advise(CELLS, shown, MINES, NEVER, strategy, thorough)


def test_a_rough_search_comes_close_to_perfect_play():
    rough = (shown for shown in stuck() if advice(shown, "best").why == "rough")
    losses, plain_losses = [], []
    for shown in islice(rough, 25):
        perfect, own = advice(shown, "deep", thorough=True), advice(shown, "best")
        assert own.win is None
        wins = kernel.Playouts(CELLS, shown, MINES).search([own.cell, safest(shown)])
        losses.append(perfect.win - wins[0])
        plain_losses.append(perfect.win - wins[1])
    assert min(losses) > -1e-12
    assert fmean(losses) < 0.004 and fmean(plain_losses) > 4 * fmean(losses)


def test_an_analysis_says_when_it_searched_roughly_and_claims_no_chance_to_win():
    shown = next(s for s in stuck() if advice(s, "deep", thorough=True).why == "rough")
    numbers = {CELLS.nodes[i]: n for i, n in enumerate(shown) if n >= 0}
    position = mswp.Position(mswp.topology("grid:10x10"), numbers, MINES)
    assert numbers_by_index(position) == shown
    best = mswp.analyse(position).best
    assert best.win is None and "wins on the most layouts" in best.why


def test_the_race_finds_a_better_guess_than_the_networks():
    rows = """0001HHHHHH 0012HH3HHH 002H32HH3H 002H21222H 0123211H21
              01H3H22HHH 122HHHHHHH HH323HHHHH HHHH2HHHHH HHHHHHHHHH"""
    shown = [-1 if symbol == "H" else int(symbol) for symbol in "".join(rows.split())]
    raced, ranked = advice(shown, "deep").cell, advice(shown, "deep", thorough=True).cell
    results = kernel.Playouts(CELLS, shown, MINES).play([raced, ranked], 0, range(300))
    assert fmean(results[::2]) > fmean(results[1::2]) + 0.03


def test_the_first_guesses_on_a_small_board_are_left_to_the_networks():
    cells = cells_of(mswp.topology("grid:7x7"))
    for number in (1, 2):
        asked = cells, [number] + [-1] * 48, 11, NEVER, "deep"
        assert kernel.advise(*asked).cell == kernel.advise(*asked, thorough=True).cell
