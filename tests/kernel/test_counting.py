"""The kernel's counts agree with whole-number arithmetic, at any size and degree."""

import math
from random import Random

import networkx as nx
import pytest

import enumeration
import mswp
from mswp import kernel
from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.inference import counting
from mswp.inference.constraints import ExactCount
from mswp.kernel import native_graph
from mswp.limits import NEVER
from mswp.position import numbers_by_index

pytestmark = pytest.mark.usefixtures("with_kernel")


def count(position, **options):
    from mswp.kernel import _native

    graph = native_graph(cells_of(position.graph))
    return _native.count(graph, numbers_by_index(position), position.total, **options)


def scattered(graph, seed, density, shown, with_total=True):
    rng = Random(seed)
    mines = {cell for cell in graph if rng.random() < density}
    numbers = {
        cell: len(mines.intersection(graph[cell]))
        for cell in graph
        if cell not in mines and rng.random() < shown
    }
    return mswp.Position(graph, numbers, len(mines) if with_total else None)


def assert_agrees_with_python(position, monkeypatch):
    found, cells = count(position), cells_of(position.graph)
    with monkeypatch.context() as patch:
        patch.setattr(kernel, "AVAILABLE", False)
        exact = mswp.analyse(position)
        assert exact.exact and found.status == "exact"
        assert {cells.nodes[i] for i in found.safe} == set(exact.safe)
        assert {cells.nodes[i] for i in found.mines} == set(exact.mines)
        chances = {cell: found.chances[cells.index[cell]] for cell in position.hidden}
        assert chances == pytest.approx(dict(exact.probabilities), abs=1e-11)


def test_small_positions_agree_with_listing_every_layout():
    statuses = set()
    for seed in range(300):
        position = enumeration.random_position(seed, most=10)
        found, cells = count(position), cells_of(position.graph)
        statuses.add(found.status)
        assert found.status == ("exact" if enumeration.layouts(position) else "inconsistent")
        if found.status == "exact":
            forced = dict.fromkeys(found.safe, False) | dict.fromkeys(found.mines, True)
            assert {cells.nodes[i]: forced[i] for i in forced} == enumeration.forced(position)
            for cell, chance in enumeration.chances(position).items():
                assert found.chances[cells.index[cell]] == pytest.approx(chance, abs=1e-12)
    assert statuses == {"exact", "inconsistent"}


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_agree_with_the_integer_engine(seed, monkeypatch):
    graph = nx.gnm_random_graph(30 + seed, 60 + 3 * seed, seed=seed)
    assert_agrees_with_python(scattered(graph, seed, 0.3, 0.3, seed % 4 > 0), monkeypatch)


@pytest.mark.parametrize("seed", range(3))
def test_webs_agree_with_the_integer_engine(seed, monkeypatch):
    assert_agrees_with_python(enumeration.web(seed, 14, 10)[0], monkeypatch)


def test_a_number_may_have_hundreds_of_neighbours(monkeypatch):
    graph = nx.Graph([*(("a", i) for i in range(400)), *(("b", i) for i in range(300, 600))])
    assert_agrees_with_python(mswp.Position(graph, {"a": 280, "b": 150}, 370), monkeypatch)


def test_counts_beyond_the_range_of_a_double(monkeypatch):
    graph = nx.disjoint_union_all([nx.star_graph(8)] * 200 + [nx.empty_graph(3000)])
    position = mswp.Position(graph, dict.fromkeys(range(0, 1800, 9), 4), 1500)
    assert_agrees_with_python(position, monkeypatch)


def test_a_chance_too_small_for_a_double_is_not_called_safe():
    # Either the hub holds a mine, or each of its 400 rivals does and no free cell.
    graph = nx.empty_graph(range(-20_000, 0))
    for clue in range(1, 401):
        graph.add_edges_from([(clue, "hub"), (clue, f"rival {clue}")])
    found = count(mswp.Position(graph, dict.fromkeys(range(1, 401), 1), 400))
    assert found.chances[cells_of(graph).index["rival 1"]] == 0
    assert (found.status, found.safe, found.mines) == ("exact", [], [])


def test_too_wide_a_position_is_reported():
    position = scattered(nx.gnm_random_graph(400, 2400, seed=1), 1, 0.4, 0.3)
    found = count(position, budget=1_000_000)
    assert (found.status, list(found.chances)) == ("too wide", [])


def test_no_time_stops_the_count():
    assert count(enumeration.web(0, 10, 10)[0], seconds=0) is None


@pytest.mark.parametrize("neighbours", [[[0]], [[1], []], [[1, 1], [0]], [[2], [0]], [[-1]]])
def test_a_malformed_graph_is_refused(neighbours):
    from mswp.kernel import _native

    with pytest.raises(ValueError, match="cell"):
        _native.Graph(neighbours)


@pytest.mark.parametrize(
    ("shown", "total", "options"),
    [
        ([-1], 1, {}),
        ([-2, -1], 1, {}),
        ([-1, -1], -1, {}),
        ([-1, -1], None, {"density": 1}),
        ([-1, -1], 1, {"budget": -1}),
        ([-1, -1], 1, {"seconds": math.nan}),
    ],
)
def test_malformed_arguments_are_refused(shown, total, options):
    from mswp.kernel import _native

    with pytest.raises(ValueError, match=r"must|shows"):
        _native.count(_native.Graph([[1], [0]]), shown, total, **options)


@pytest.mark.parametrize("size", [6, 1000])
def test_a_component_is_weighed_by_its_number_of_mines(size):
    # Either both hubs are safe and each arm has a mine, or one hub holds the only mine.
    arms = tuple(ExactCount((0, 1, cell, cell + 1), 1) for cell in range(2, size, 2))
    fewest, log_ways, chances = counting.count_component(arms, NEVER)
    between = len(arms) - 2
    assert fewest == 1
    assert log_ways == pytest.approx([math.log(2), *[-math.inf] * between, len(arms) * math.log(2)])
    found = chances([0.2, *[0] * between, 0.8])
    assert list(found.values()) == pytest.approx([0.1] * 2 + [0.4] * (size - 2))
    with pytest.raises(Undecided):
        counting.mine_counts(arms, NEVER, work=0)


@pytest.mark.parametrize("rows", [[], [[(0, 0), (0, 0)]], [[(0, 1)]], [[(-2, 0)], [(0, 0)]]])
def test_a_malformed_table_is_refused(rows):
    from mswp.kernel import _native

    with pytest.raises(ValueError, match="a table"):
        _native.Table(rows)
