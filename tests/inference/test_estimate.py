import math
import re
from itertools import product
from random import Random
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

import enumeration
import mswp
from mswp.budgets import Budgets, budgets
from mswp.errors import OutOfTime, Undecided
from mswp.inference import counting, cpsat
from mswp.inference.constraints import ExactCount
from mswp.inference.deducer import Deducer
from mswp.inference.engines import AUTO
from mswp.inference.estimation import estimator
from mswp.inference.evidence import Evidence
from mswp.inference.model import ConstraintModel
from mswp.inference.probabilities import SETTLED, chances
from mswp.inference.problem import Problem, cells_in
from mswp.limits import NEVER, Deadline
from mswp.solver.advice import advise_guess


def left_open(position):
    """The problem that remains once the forced cells are settled."""
    evidence = Evidence(ConstraintModel(position), with_total=False)
    for cell, mine in counting.forced(evidence.problem(), NEVER).items():
        evidence.settle(cell, mine)
    return evidence.problem()


def strewn(shape, seed, shown=0.3):
    rng, graph = Random(seed), mswp.topology(shape)
    mines = {cell for cell in graph if rng.random() < 0.3}
    safe = [cell for cell in graph if cell not in mines and rng.random() < shown]
    numbers = {cell: len(mines.intersection(graph[cell])) for cell in safe}
    return left_open(mswp.Position(graph, numbers, len(mines) if seed % 3 else None))


def lines(side, mines, first=0):
    """As many mines in each row and column, so that every cell has the same chance."""
    cells = np.arange(first, first + side * side).reshape(side, side)
    return tuple(ExactCount(tuple(line), mines) for line in [*cells.tolist(), *cells.T.tolist()])


def truth(problem):
    with Budgets().applied():
        exact = found(problem)
    assert not exact.errors
    return exact.of


def found(problem, deadline=NEVER):
    return chances(problem, 0.4, deadline, lambda: cpsat.layout(problem, NEVER))


def scores(estimated, exact):
    return [abs(estimated.of[cell] - exact[cell]) / e for cell, e in estimated.errors.items()]


@pytest.fixture
def wide_from(budget, monkeypatch):
    """Makes components of so many cells too wide to count."""
    count = counting.count_component

    def limit(cells):
        def counted(component, deadline):
            if len(cells_in(component)) >= cells and not budgets().joint_count:
                raise Undecided("too wide")
            return count(component, deadline)

        budget(joint_count=0)
        monkeypatch.setattr(counting, "count_component", counted)

    return limit


@pytest.mark.parametrize(("width", "seeds"), [(16, 6), (0, 3)], ids=["sweeps", "chains"])
def test_errors_are_honest_and_useful(width, seeds, wide_from, budget):
    wide_from(20)
    budget(beam_width=width)
    misses, errors = [], []
    shapes = [("grid:8x18", 0.3), ("cube:4x4x5", 0.16), ("knight:8x8", 0.3)]
    for (shape, shown), seed in product(shapes, range(seeds)):
        problem = strewn(shape, seed, shown)
        estimated, exact = found(problem), truth(problem)
        misses += scores(estimated, exact)
        errors += estimated.errors.values()
        assert all(0 < estimated.of[cell] < 1 for cell in estimated.errors)
        for cell in exact.keys() - estimated.errors.keys():
            assert estimated.of[cell] == pytest.approx(exact[cell])
    assert len(misses) > 300
    assert np.mean(np.array(misses) > 3) <= 0.02
    assert max(misses) < 6
    assert np.median(errors) < 0.05


@pytest.mark.parametrize("seed", range(30))
def test_components_that_can_be_counted_are_joined_exactly(seed, budget):
    problem = strewn("grid:24x4", seed, shown=0.2)
    budget(joint_count=0)
    assert found(problem) == (pytest.approx(truth(problem), abs=1e-12), {})


@pytest.mark.parametrize("total", [401, 600, 799, 1599])
def test_a_total_far_from_the_likely_one_is_joined_exactly(total, budget):
    budget(joint_count=0)
    # Each component has a mine in its middle, or one at each end.
    pairs = [(i + end, i + 1) for i in range(0, 1200, 3) for end in (0, 2)]
    free = tuple(range(1200, 2000))
    weights = {k: math.comb(400, k) * math.comb(800, total - 400 - k) for k in range(total - 399)}
    ends = sum(k * n for k, n in weights.items()) / (400 * sum(weights.values()))
    exact = found(Problem(tuple(ExactCount(pair, 1) for pair in pairs), free, total))
    assert (exact.of[0], exact.errors) == (pytest.approx(ends, rel=1e-9), {})
    assert sum(exact.of.values()) == pytest.approx(total)


def test_a_wide_part_leaves_the_chances_of_a_separate_one_exact(wide_from):
    wide_from(144)
    strip = strewn("grid:30x3", 0)
    both = found(strip._replace(constraints=strip.constraints + lines(12, 4, first=1000)))
    assert set(both.errors) == set(range(1000, 1144))
    assert {cell: both.of[cell] for cell in truth(strip)} == pytest.approx(truth(strip))


def test_rows_and_columns_get_honest_and_repeatable_estimates(wide_from):
    wide_from(0)
    problem = Problem(lines(12, 3), total=36)
    estimated = found(problem)
    assert len(estimated.errors) == 144
    assert max(scores(estimated, dict.fromkeys(range(144), 0.25))) < 4
    assert max(estimated.errors.values()) < 0.03
    assert found(problem) == estimated


def test_chains_that_cannot_move_say_that_they_have_not_settled(wide_from, budget):
    wide_from(0)
    budget(beam_width=0)
    # The mines alternate round a ring, which is longer than any window.
    ring = found(Problem(tuple(ExactCount((i, (i + 1) % 120), 1) for i in range(120))))
    assert min(ring.errors.values()) > SETTLED
    assert all(0.1 < chance < 0.9 for chance in ring.of.values())


@pytest.mark.parametrize("width", [256, 0], ids=["sweeps", "chains"])
def test_estimating_heeds_the_deadline(width, wide_from, budget):
    wide_from(0)
    budget(beam_width=width)
    with pytest.raises(OutOfTime):
        found(Problem(lines(40, 9)), Deadline(0.2))


def under(law, total, side=5):
    position = mswp.Position(mswp.topology(f"grid:{side}x{side}"), {(1, 1): 3}, total, variant=law)
    knowledge = Deducer(ConstraintModel(position), AUTO, NEVER)
    knowledge.complete()
    return knowledge.problem()


LAWS = ["quad", "connected", "triplet", "in-triplet", "dual", "outside", "snake"]


@pytest.mark.parametrize("total", [8, None])
@pytest.mark.parametrize("law", LAWS)
def test_chances_under_a_law_are_honestly_estimated(law, total, budget):
    problem = under(law, total)
    exact = truth(problem)
    budget(count=0, kernel_count=0)
    budget(beam_width=64)
    estimated = found(problem)
    assert max(scores(estimated, exact)) < 4.5
    assert np.median(list(estimated.errors.values())) < SETTLED


def test_runs_that_cannot_be_trusted_under_a_law_have_not_settled(budget, monkeypatch):
    budget(count=0, kernel_count=0)
    monkeypatch.setattr(estimator, "_ENOUGH_RUNS", 100)
    assert min(found(under("snake", 8)).errors.values()) > SETTLED


def advice(chances, errors):
    analysis = SimpleNamespace(probabilities=chances, errors=errors, exact=False)
    return advise_guess(None, analysis, list(chances), NEVER)


def test_advice_quotes_only_estimates_that_have_settled():
    chances = {"a": 0.001, "b": 0.2, "c": 0.3}
    settled = advice(chances, {"a": 0.5, "b": 0.01})
    assert (settled.cell, settled.runners_up) == ("b", {"c": 0.7})
    assert "an estimated 80.0% ± 1.0% safe" in settled.why
    assert "b is a guess, 80.0% safe" in advice(chances, {"a": 0.5}).why
    unsettled = advice(chances, dict.fromkeys(chances, 0.5))
    assert "has not settled" in unsettled.why
    assert "%" not in unsettled.why
    assert not unsettled.runners_up


@pytest.mark.parametrize("known_total", [True, False])
def test_an_analysis_labels_its_estimates(known_total, without_kernel, budget):
    position, _ = enumeration.web(5, 14, 10, shown=0.2)
    position = position if known_total else mswp.Position(position.graph, position.numbers)
    exact = mswp.analyse(position)
    budget(count=100)
    rough = mswp.analyse(position)

    assert (exact.exact, rough.exact, rough.stopped) == (True, False, None)
    assert (rough.safe, rough.mines) == (exact.safe, exact.mines)
    assert not set(rough.errors) & (exact.safe | exact.mines)
    for cell, chance in exact.probabilities.items():
        assert abs(rough.probabilities[cell] - chance) < 5 * rough.errors.get(cell, 0) + 1e-12
    assert "chances are estimates" in mswp.render(rough, "text")


def test_a_guess_on_estimates_comes_with_a_note(without_kernel, budget, caplog):
    budget(count=0)
    board = mswp.Board(mswp.topology("grid:5x5"), {(0, 0), (4, 4), (2, 4)}, {(1, 1)})
    solution = mswp.solve(board, strategy="safest")
    assert solution.guesses
    assert solution.outcome in ("won", "lost")
    assert "estimated chances" in caplog.text


def test_a_picture_quotes_no_estimate_that_has_not_settled(without_kernel, budget):
    budget(count=0)
    budget(beam_width=0)
    ring = nx.cycle_graph(240)
    analysis = mswp.analyse(mswp.Position(ring, dict.fromkeys(range(0, 240, 2), 1)))
    assert "has not settled" in analysis.best.why
    shown = mswp.render(analysis, "svg")
    assert "settled" in shown
    assert not re.search(r"\d\.\d%", shown)
