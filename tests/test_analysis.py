import json
import math
import pickle
from fractions import Fraction

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.errors import OutOfTime
from mswp.inference import cpsat


def test_an_analysis_matches_enumeration(either):
    for position in map(enumeration.random_position, range(400, 700)):
        analysis, fitting = mswp.analyse(position, layouts=True), enumeration.layouts(position)
        assert (analysis.consistent, analysis.layouts) == (bool(fitting), len(fitting))
        assert (analysis.undecided, analysis.stopped, analysis.exact) == (set(), None, True)
        if not fitting:
            assert not (analysis.safe or analysis.mines or analysis.probabilities)
            assert (analysis.layout, analysis.best) == (None, None)
            continue
        forced = enumeration.forced(position)
        assert analysis.layout in fitting
        assert analysis.mines == {cell for cell in forced if forced[cell]}
        assert analysis.safe == forced.keys() - analysis.mines
        assert analysis.probabilities == pytest.approx(enumeration.chances(position), abs=1e-12)
        assert analysis.wrong_marks == position.marks & analysis.safe
        assert analysis.unproved_marks == position.marks - forced.keys()
        if analysis.mines == set(position.hidden):
            assert analysis.best is None
        else:
            assert analysis.best.cell in (analysis.safe or set(position.hidden) - analysis.mines)


def test_the_density_is_the_prior_where_the_total_is_unknown(either):
    position = mswp.Position(nx.Graph(["na", "nb", "mb", "mc", "cd"]), {"n": 1, "m": 1})
    expected = enumeration.chances(position, Fraction(7, 10))
    assert mswp.analyse(position, density=0.7).probabilities == pytest.approx(expected)


def test_a_board_is_analysed_without_a_look_at_its_mines():
    graph = mswp.topology("grid:4x4")
    one, other = (mswp.Board(graph, {mine, (3, 3)}, {(0, 0)}) for mine in [(1, 0), (0, 1)])
    assert mswp.render(mswp.analyse(one), "json") == mswp.render(mswp.analyse(other), "json")


@pytest.mark.parametrize("number", [3, 10**30])
def test_a_number_beyond_its_neighbours_is_a_conflict(either, number):
    analysis = mswp.analyse(mswp.Position(nx.path_graph(3), {1: number}, 2))
    assert (analysis.consistent, analysis.conflict, analysis.conflict_total) == (False, (1,), False)


def test_a_total_beyond_the_cells_is_a_conflict(either):
    analysis = mswp.analyse(mswp.Position(nx.path_graph(3), {}, 10**30))
    assert (analysis.consistent, analysis.conflict, analysis.conflict_total) == (False, (), True)


def test_counts_beyond_a_float_do_not_overflow(either):
    position = mswp.Position(nx.path_graph(20_000), {1: 1}, 6000)
    analysis = mswp.analyse(position, layouts=True)
    assert analysis.layouts == 2 * math.comb(19_997, 5999)
    assert analysis.probabilities[0] == pytest.approx(0.5)
    assert analysis.probabilities[9] == pytest.approx(5999 / 19_997)
    assert len(json.loads(mswp.render(analysis, "json"))["layouts"]) > 5000


def test_a_cell_that_is_almost_surely_safe_is_not_called_safe(either):
    # Either `rare` alone is the mine of both numbers, or `a` and `b` each hold one.
    graph = nx.Graph([("n", "rare"), ("m", "rare"), ("n", "a"), ("m", "b")])
    analysis = mswp.analyse(mswp.Position(graph, {"n": 1, "m": 1}), density=1 - 1e-16)
    assert analysis.probabilities["rare"] < 1e-15
    assert not analysis.safe | analysis.mines


def test_when_time_runs_out_what_was_proved_stays_and_the_rest_is_undecided(
    without_kernel, monkeypatch
):
    def out_of_time(*arguments):
        raise OutOfTime

    position, mines = enumeration.web(2, 14, 10)
    monkeypatch.setattr(cpsat, "layout", out_of_time)
    analysis = mswp.analyse(position, time_limit=60)
    assert (analysis.consistent, analysis.best, analysis.probabilities) == (None, None, {})
    assert analysis.stopped == "the time limit ran out"
    assert analysis.safe and analysis.safe.isdisjoint(mines)
    assert analysis.mines and analysis.mines <= mines
    assert analysis.undecided == set(position.hidden) - analysis.safe - analysis.mines


@pytest.mark.parametrize(
    ("total", "arguments", "message"),
    [
        (1, {"density": 0.3}, "unknown total"),
        (None, {"density": 1}, "between 0 and 1"),
        (None, {"density": math.nan}, "between 0 and 1"),
        (None, {"time_limit": 0}, "above 0"),
    ],
)
def test_senseless_arguments_are_refused(total, arguments, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.analyse(mswp.Position(nx.path_graph(3), total=total), **arguments)


def test_an_analysis_can_be_sent_to_another_process(either, boards):
    analysis = mswp.analyse(mswp.load(boards / "kaye.txt"), explain=True)
    copy = pickle.loads(pickle.dumps(analysis))
    assert mswp.render(copy, "json") == mswp.render(analysis, "json")


def test_a_timed_out_analysis_does_not_call_its_missing_chances_exact(either):
    analysis = mswp.analyse(enumeration.web(2, 14, 10)[0], time_limit=1e-9)
    assert (analysis.probabilities, analysis.exact, analysis.errors) == ({}, False, {})


@pytest.mark.parametrize("engine", ["cpsat", "count"])
def test_each_complete_engine_gives_the_same_analysis(either, engine):
    for position in map(enumeration.random_position, range(60)):
        usual, chosen = mswp.analyse(position), mswp.analyse(position, engine=engine)
        for part in ("consistent", "safe", "mines", "probabilities", "undecided"):
            assert getattr(chosen, part) == getattr(usual, part)


def test_what_single_point_leaves_open_is_undecided(boards):
    analysis = mswp.analyse(mswp.load(boards / "kaye.txt"), engine="single-point")
    assert (
        analysis.undecided == set(analysis.position.hidden) and "single-point" in analysis.stopped
    )
