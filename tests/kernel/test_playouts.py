"""Play-outs estimate the true chance to win, with the error that they claim."""

import threading
from collections import Counter
from itertools import count, islice
from math import comb
from random import Random

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare

import enumeration
import mswp
from mswp.cells import cells_of
from mswp.errors import OutOfTime
from mswp.kernel import native_graph
from mswp.limits import NEVER, Deadline
from mswp.position import numbers_by_index
from mswp.solver.strategies.playouts import race

pytestmark = pytest.mark.usefixtures("with_kernel")

CORNER = mswp.Position(mswp.topology("9x9"), {(0, 0): 2}, 14)


def last(*arguments, **options):
    return list(race(*arguments, NEVER, **options))[-1]


def sampler(position):
    from mswp.kernel import _native

    graph = native_graph(cells_of(position.graph))
    return _native.Sampler(graph, numbers_by_index(position), position.total)


def partly_shown(graph, seed, mines, shown):
    cells = Random(seed).sample(list(graph), mines + shown)
    numbers = {cell: len(set(cells[:mines]) & set(graph[cell])) for cell in cells[mines:]}
    return mswp.Position(graph, numbers, mines)


def test_the_kernel_draws_every_layout_equally_often():
    pvalues = []
    for seed in range(30):
        graph = nx.disjoint_union_all(
            nx.gnm_random_graph(5, 5, seed=3 * seed + i) for i in range(3)
        )
        position = partly_shown(graph, seed, 5, 4)
        fitting, draw = set(map(frozenset, enumeration.layouts(position))), sampler(position).draw
        seen = Counter(frozenset(draw(seed, i)) for i in range(30 * len(fitting)))
        assert seen.keys() == fitting
        if len(fitting) > 1:
            pvalues.append(chisquare(list(seen.values())).pvalue)
    assert len(pvalues) > 20 and min(pvalues) > 1e-4 and 0.3 < np.mean(pvalues) < 0.7


def test_it_draws_fairly_where_the_counts_are_beyond_a_double():
    graph = nx.empty_graph(3000)
    graph.add_edges_from([(0, 2), (0, 3), (1, 3), (1, 4)])
    draw = sampler(mswp.Position(graph, {0: 1, 1: 1}, 1000)).draw
    shared = sum(3 in draw(0, i) for i in range(3000))
    chance = comb(2995, 999) / (comb(2995, 999) + comb(2995, 998))
    assert chisquare([shared, 3000 - shared], [3000 * chance, 3000 * (1 - chance)]).pvalue > 0.001


def small_endgames():
    """`best` plays these perfectly, so its chance to win is the exact one."""
    for seed in count():
        position = partly_shown(mswp.topology("5x4"), seed, 5, 4)
        analysis = mswp.analyse(position, layouts=True)
        if 30 < analysis.layouts <= 600:
            cells = [cell for cell in position.hidden if cell not in analysis.mines]
            yield position, Random(seed).sample(cells, 4)


def test_intervals_cover_the_exact_chance_as_often_as_they_claim():
    misses = []
    for seed, (position, cells) in enumerate(islice(small_endgames(), 150)):
        exact = last(position, cells, 1, jobs=1)
        wins = last(position, cells, 300, seed=seed, jobs=1, search=False)
        assert {(win.error, win.playouts) for win in exact.values()} == {(0, 0)}
        misses += [abs(wins[c].chance - exact[c].chance) / wins[c].error for c in cells]
    misses = np.array(misses)
    assert 0.62 < np.mean(misses < 1) < 0.78
    assert 0.93 < np.mean(misses < 1.96) < 0.985
    assert misses.max() < 4.5


def test_play_outs_agree_with_real_games_beyond_the_search():
    from mswp.kernel import _native

    cells, draw, games = cells_of(CORNER.graph), sampler(CORNER).draw, 2500
    layouts = [draw(1, i) for i in range(games)]
    won = sum(_native.trace(native_graph(cells), m, [0, 8], "best", 0)[0] for m in layouts) / games
    win = last(CORNER, [(8, 0)], 800)[8, 0]
    assert abs(win.chance - won) < 3 * (win.error**2 + won * (1 - won) / games) ** 0.5


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    one, three, other = (
        last(CORNER, [(8, 8), (2, 0)], 100, seed=seed, jobs=jobs)
        for seed, jobs in [(1, 1), (1, 3), (2, 3)]
    )
    assert one == three != other


def test_a_clear_loser_drops_out_unless_it_is_kept():
    wins = last(CORNER, [(0, 1), (8, 8)], 200, keep=[(1, 0)])
    assert next(iter(wins)) == (8, 8)
    assert [wins[cell].playouts for cell in [(8, 8), (1, 0), (0, 1)]] == [200, 200, 64]
    assert wins[0, 1].chance == pytest.approx(wins[1, 0].chance, abs=3 * wins[0, 1].error)


def test_another_thread_can_end_a_race_that_keeps_what_it_has():
    deadline, seen = Deadline(), []
    with pytest.raises(OutOfTime):
        for wins in race(CORNER, [(8, 8)], 10**12, deadline):
            seen.append(wins[8, 8])
            if len(seen) == 2:
                threading.Timer(0.02, deadline.expire).start()
    assert seen[0].playouts < seen[-1].playouts and seen[0].error > seen[1].error
