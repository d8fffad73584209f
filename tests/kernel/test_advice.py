"""The advice of `best`: exact where it says so, and sound on any position."""

from collections import defaultdict
from functools import cache
from random import Random

import networkx as nx
import pytest

import enumeration
import mswp
from mswp import kernel
from mswp.cells import cells_of
from mswp.limits import NEVER, Deadline
from mswp.position import numbers_by_index
from mswp.solver.strategies.playouts import race

pytestmark = pytest.mark.usefixtures("with_kernel")


def search(position, thorough=False, deadline=NEVER):
    cells, strategy = cells_of(position.graph), "deep" if thorough else "best"
    return kernel.advise(
        cells, numbers_by_index(position), position.total, deadline, strategy, thorough
    )


def wins_by_cell(position):
    """The share of the layouts that perfect play wins from each cell, with no cut at all."""
    around = {cell: frozenset(position.graph[cell]) for cell in position.hidden}

    def parts(layouts, cell):
        by_number = defaultdict(list)
        for mines in layouts:
            if cell not in mines:
                by_number[len(mines & around[cell])].append(mines)
        return [frozenset(part) for part in by_number.values()]

    @cache
    def wins(layouts):
        splits = (parts(layouts, cell) for cell in around)
        return max((sum(map(wins, s)) for s in splits if s and s != [layouts]), default=1)

    layouts = frozenset(map(frozenset, enumeration.layouts(position)))
    return {cell: sum(map(wins, parts(layouts, cell))) / len(layouts) for cell in around}


def small_position(seed):
    rng = Random(seed)
    graph = nx.disjoint_union_all(
        enumeration.random_graph(rng, 13 // n) for n in rng.choice([[1], [2, 2]])
    )
    mines = set(rng.sample(list(graph), round(len(graph) * rng.uniform(0.15, 0.45))))
    shown = [cell for cell in graph if cell not in mines and rng.random() < 0.25]
    return mswp.Position(graph, {c: len(mines & set(graph[c])) for c in shown}, len(mines))


def advised(position, thorough=False):
    advice = search(position, thorough)
    return cells_of(position.graph).nodes[advice.cell], advice


def test_endgames_agree_with_a_search_that_cuts_nothing():
    reasons = defaultdict(int)
    for seed in range(400):
        position = small_position(seed)
        if len(position.hidden) == position.total:
            assert search(position).cell == -1
            continue
        wins = wins_by_cell(position)
        cell, advice = advised(position, thorough=True)
        assert advice.win == pytest.approx(max(wins.values()), abs=1e-12)
        assert wins[cell] == max(wins.values())
        cell, advice = advised(position)
        if advice.why in ("safe", "endgame", "region"):
            assert wins[cell] == max(wins.values())
        reasons[advice.why] += 1
    assert min(reasons[why] for why in ("safe", "endgame", "region")) >= 10


def test_each_cell_has_the_exact_value_that_a_search_without_cuts_gives():
    for position in filter(lambda p: p.hidden, map(small_position, range(100))):
        (wins,) = race(position, position.hidden, 1, NEVER, jobs=1)
        chances = {cell: win.chance for cell, win in wins.items()}
        assert chances == pytest.approx(wins_by_cell(position), abs=1e-12)


def test_the_published_value_of_a_blank_four_by_four_board():
    position = mswp.Position(mswp.topology("grid:4x4"), {}, 4)
    assert mswp.analyse(position).best.win == pytest.approx(961 / 1820, abs=1e-12)


def test_separate_games_multiply_however_many_layouts_they_make_together():
    graph = nx.disjoint_union_all([nx.path_graph(3)] * 30)
    position = mswp.Position(graph, dict.fromkeys(range(1, 90, 3), 1), 30)
    assert search(position, True).win == 0.5**30


def beside_a_big_board(edges, numbers, mines):
    """A few more cells, and a blank board with too many layouts to search."""
    graph = nx.Graph(nx.convert_node_labels_to_integers(mswp.topology("grid:9x9")).edges)
    graph.add_edges_from(edges)
    return mswp.Position(graph, numbers, 10 + mines)


def test_a_region_that_nothing_can_help_is_played_first():
    position = beside_a_big_board([("clue", "a"), ("clue", "b")], {"clue": 1}, 1)
    cell, advice = advised(position)
    assert (cell, advice.why, advice.win) == ("a", "region", None)
    assert "cut off" in mswp.analyse(position).best.why


def test_an_unavoidable_fifty_fifty_is_taken_first():
    position = beside_a_big_board([(n, cell) for n in ("clue", 0) for cell in "ab"], {"clue": 1}, 1)
    cell, advice = advised(position)
    assert cell in "ab" and advice.why == "fifty-fifty"
    assert "50/50" in mswp.analyse(position).best.why


def test_a_fifty_fifty_that_another_cell_may_settle_is_left():
    position = beside_a_big_board([("clue", "a"), ("clue", "b"), ("a", 0)], {"clue": 1}, 1)
    cell, advice = advised(position)
    assert cell not in ("a", "b") and advice.why == "lookahead"


def test_the_ranking_gives_the_true_chance_of_a_safe_move():
    graph = mswp.topology("grid:30x16")
    nodes = cells_of(graph).nodes
    position = mswp.Position(graph, {nodes[0]: 1}, 99)
    ranking = {cell: progress for cell, _, progress in search(position, True).ranking}
    # Another corner leads to a safe move only if it shows 0: 98 mines avoid 3 of 475 cells.
    corner = next(cell for cell in ranking if len(graph[nodes[cell]]) == 3)
    assert ranking[corner] == pytest.approx(377 * 376 * 375 / (475 * 474 * 473), abs=0.01)
    assert "safe move 39.6% of the time, against" in mswp.analyse(position).best.why


def test_where_no_number_can_tell_anything_all_the_guesses_come_at_once():
    advice = search(mswp.Position(nx.star_graph(3000), {0: 2}, 2))
    assert [advice.cell, *advice.then] == list(range(1, 2999))
    assert advice.win == pytest.approx(2 / (3000 * 2999), rel=1e-12)


def test_the_guesses_that_come_at_once_are_those_that_would_come_one_by_one():
    graph = nx.disjoint_union_all([nx.star_graph(20), nx.star_graph(30), nx.empty_graph(40)])
    numbers = {0: 5, 21: 1}
    for run in (15, 29, 37):
        advice = search(mswp.Position(graph, numbers, 9))
        assert len(advice.then) == run - 1
        for cell in (advice.cell, *advice.then):
            assert search(mswp.Position(graph, numbers, 9)).cell == cell
            numbers[cell] = 0


def test_a_blank_board_is_opened_at_a_cell_with_few_neighbours():
    graph = nx.complete_graph(40)
    graph.add_node("alone")
    graph.add_edges_from([(0, "end"), (1, "end")])
    position = mswp.Position(graph, {}, 8)
    assert advised(position)[0] == "end"
    assert "fewest neighbours" in mswp.analyse(position).best.why


@pytest.mark.parametrize(
    "graph",
    [
        nx.complete_bipartite_graph(30, 300),
        nx.star_graph(1500),
        nx.path_graph(2000),
        nx.empty_graph(50),
    ],
    ids=["bipartite", "star", "path", "no edges"],
)
@pytest.mark.parametrize("density", [0.02, 0.5, 0.95])
def test_odd_graphs_get_advice_that_may_be_safe(graph, density):
    mines = set(Random(1).sample(list(graph)[1:], round(density * (len(graph) - 1))))
    position = mswp.Position(graph, {0: len(mines & set(graph[0]))}, len(mines))
    for thorough in (False, True):
        cell, _ = advised(position, thorough)
        assert mswp.analyse(position).probabilities[cell] < 1


def test_there_is_no_advice_without_a_layout_or_without_time():
    graph = mswp.topology("grid:4x4")
    assert search(mswp.Position(graph, {next(iter(graph)): 3}, 2)).cell == -1
    assert search(mswp.Position(graph, {}, 4), True, Deadline(1e-9)).cell == -1
