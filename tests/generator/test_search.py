"""No-guess boards. They are made by counting, so CP-SAT and brute force check them."""

from collections import Counter
from itertools import combinations
from random import Random

import networkx as nx
import pytest
from scipy.stats import chisquare

import enumeration
import mswp
from mswp import kernel
from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.generator import Impossible, search
from mswp.generator.exhaustive import twins_forbid


def assert_needs_no_guess(board, total):
    assert (board.total, len(board.revealed)) == (total, 1)
    assert mswp.solve(board, engine="cpsat", guess=False).outcome == "won"


def won_by_brute_force(graph, mines, first):
    game = mswp.Game(mswp.Board(graph, mines, {first}))
    while len((position := game.position).hidden) > len(mines):
        safe = [cell for cell, mine in enumeration.forced(position).items() if not mine]
        if not safe:
            return False
        if not mines:
            break
        game.reveal(safe[0])
    return True


def fair_layouts(graph, total, first):
    layouts = map(frozenset, combinations([cell for cell in graph if cell != first], total))
    return (mines for mines in layouts if won_by_brute_force(graph, mines, first))


@pytest.mark.parametrize(
    ("source", "total", "repaired"),
    [
        ("30x16", 99, False),
        ("hex:30x16", 99, False),
        ("torus:30x16", 99, False),
        ("cube:4x4x4", 6, False),
        (nx.gnm_random_graph(500, 2000, seed=1), 100, False),
        ("30x16", 170, True),
        ("knight:12x12", 90, True),
        ("16x16", 170, True),
        ("60x60", 950, True),
        # Isolated cells are out of reach, and must be emptied or filled.
        (nx.gnm_random_graph(500, 600, seed=0), 100, True),
        (nx.disjoint_union(*[mswp.topology("9x9")] * 2), 20, True),
        (nx.disjoint_union(*[mswp.topology("9x9")] * 2), 95, True),
    ],
)
def test_cpsat_wins_the_boards_without_a_guess(with_kernel, source, total, repaired):
    boards = mswp.generate(source, mines=total, no_guess=True, count=2, seed=1)
    assert boards.repaired == 2 * repaired
    assert not (repaired and boards.uniform)
    for board in boards:
        assert_needs_no_guess(board, total)


@pytest.mark.parametrize(("spec", "total"), [("16x16", 40), ("hex:9x9", 16), ("10x10", 45)])
def test_boards_are_fair_without_the_kernel(without_kernel, spec, total):
    [board] = mswp.generate(spec, mines=total, no_guess=True, seed=1)
    assert_needs_no_guess(board, total)


@pytest.mark.parametrize("spec", ["expert", "10x10/45"])
def test_a_seed_gives_the_same_board_without_the_kernel(with_kernel, monkeypatch, spec):
    boards = mswp.generate(spec, no_guess=True, seed=2)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert mswp.generate(spec, no_guess=True, seed=2) == boards


@pytest.mark.parametrize("deals", [search._MOST_DEALS, 0], ids=["dealt", "listed"])
def test_every_fair_layout_is_equally_likely(either, monkeypatch, deals):
    monkeypatch.setattr(search, "_MOST_DEALS", deals)
    graph, first = mswp.topology("4x3"), (0, 0)
    fair = set(fair_layouts(graph, 3, first))
    terms = {"mines": 3, "no_guess": True, "start": "safe", "first": first}
    boards = mswp.generate(graph, count=20 * len(fair), seed=1, **terms)
    seen = Counter(board.mines for board in boards)
    assert boards.uniform
    assert 10 < len(fair) < 100
    assert set(seen) == fair
    assert chisquare(list(seen.values())).pvalue > 0.01


def test_a_small_request_is_met_or_proved_impossible_as_brute_force_says(either, monkeypatch):
    monkeypatch.setattr(search, "_MOST_DEALS", 20)
    verdicts = Counter()
    for seed in range(120):
        rng = Random(seed)
        graph = enumeration.random_graph(rng, most=7)
        total = rng.randint(0, len(graph))
        try:
            [board] = mswp.generate(graph, mines=total, no_guess=True, seed=seed)
        except Impossible:
            assert all(next(fair_layouts(graph, total, first), None) is None for first in graph)
            verdicts["impossible"] += 1
        else:
            assert board.total == total
            assert won_by_brute_force(graph, board.mines, *board.revealed)
            verdicts["met"] += 1
    assert min(verdicts["impossible"], verdicts["met"]) > 20


def test_twins_rule_out_only_totals_that_no_fair_layout_has():
    forbidden = 0
    for graph in nx.graph_atlas_g()[1:53]:  # all of up to five cells
        cells = cells_of(mswp.Board(graph).graph)
        for total in range(len(graph)):
            if twins_forbid(cells, total):
                forbidden += 1
                assert all(next(fair_layouts(graph, total, first), None) is None for first in graph)
    assert forbidden > 10


@pytest.mark.parametrize(
    ("source", "terms", "cause"),
    [
        ("3x3/9", {}, "no room for a safe start"),
        ("3x3/6", {"start": "opening"}, "no room for a start cell that shows 0"),
        ("9x9/79", {}, "every layout of 79 mines was tried"),
        ("3x3/1", {"first": (1, 1)}, "1 mine from the start 1 1 was tried"),
        (nx.complete_graph(60), {"mines": 20}, "same neighbours"),
        (nx.empty_graph(60), {"mines": 20}, "same neighbours"),
    ],
)
def test_an_impossible_request_is_told_why(with_kernel, source, terms, cause):
    with pytest.raises(Impossible, match=cause):
        mswp.generate(source, no_guess=True, **terms)


def test_the_start_is_merely_safe_where_no_opening_will_do(either):
    [board] = mswp.generate("3x3/8", no_guess=True)
    assert_needs_no_guess(board, 8)


# On two columns, an odd total leaves a row with one mine in two cells that are alike.
HOPELESS = "2x20/7"


def test_a_hopeless_request_ends_undecided_with_no_time_limit(with_kernel):
    with pytest.raises(Undecided, match=r"one may exist.*seed 5"):
        mswp.generate(HOPELESS, no_guess=True, seed=5)


def test_a_time_limit_takes_the_place_of_the_work_budget(either, budget):
    budget(search_rounds=0)
    with pytest.raises(Undecided, match="time limit ran out after 0 of 2 boards"):
        mswp.generate(HOPELESS, no_guess=True, count=2, time_limit=0.05)


def test_passing_over_deals_that_are_too_wide_to_count_is_reported(with_kernel):
    graph = nx.gnm_random_graph(500, 2200, seed=1)
    boards = mswp.generate(graph, mines=100, no_guess=True, count=10, seed=1)
    assert (boards.uniform, boards.repaired) == (False, 0)
