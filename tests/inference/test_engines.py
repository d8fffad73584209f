import pytest

import enumeration
from mswp.cells import cells_of
from mswp.errors import OutOfTime, Undecided
from mswp.inference import counting, cpsat, windows
from mswp.inference.constraints import ExactCount
from mswp.inference.engines import COMPLETE, ComponentCache, Engine, count_or_cpsat
from mswp.inference.evidence import Evidence
from mswp.inference.model import ConstraintModel
from mswp.inference.probabilities import chances
from mswp.inference.problem import total_may_matter
from mswp.inference.propagation import Propagator
from mswp.limits import NEVER, Deadline

POSITIONS = [enumeration.random_position(seed) for seed in range(400)]
CONSISTENT = [position for position in POSITIONS if enumeration.layouts(position)]


def problem_of(position):
    return Evidence(ConstraintModel(position), with_total=False).problem()


def named(position, values):
    return {cells_of(position.graph).nodes[i]: value for i, value in values.items()}


@pytest.mark.parametrize("engine", COMPLETE)
def test_a_complete_engine_finds_exactly_the_forced_cells(engine):
    assert len(CONSISTENT) > 250
    for position in CONSISTENT:
        found = COMPLETE[engine](problem_of(position), NEVER)
        assert named(position, found) == enumeration.forced(position)


def test_cpsat_finds_a_layout_if_and_only_if_one_fits():
    assert len(POSITIONS) - len(CONSISTENT) > 40
    for position in POSITIONS:
        found, fitting = cpsat.layout(problem_of(position), NEVER), enumeration.layouts(position)
        if found is None:
            assert not fitting
        else:
            assert set(named(position, dict.fromkeys(found))) in fitting


def test_counting_gives_exact_chances_and_the_number_of_layouts():
    for position in CONSISTENT:
        found = chances(problem_of(position), counting.DENSITY, NEVER, set).of
        assert named(position, found) == pytest.approx(enumeration.chances(position), abs=1e-12)
        assert counting.layouts(problem_of(position), NEVER) == len(enumeration.layouts(position))


def test_the_total_is_skipped_only_where_it_forces_nothing():
    skipped = 0
    for position in CONSISTENT:
        problem = problem_of(position)
        if problem.total is not None and not total_may_matter(problem):
            skipped += 1
            assert counting.forced(problem, NEVER) == counting.forced(
                problem._replace(total=None), NEVER
            )
    assert skipped > 10


def test_single_point_finds_what_its_two_rules_find_and_no_more():
    for position in CONSISTENT:
        known = dict.fromkeys(position.numbers, False)
        for _ in position.graph:
            for cell, number in position.numbers.items():
                unknown = [near for near in position.graph[cell] if near not in known]
                lacking = number - sum(known.get(near, False) for near in position.graph[cell])
                if lacking in (0, len(unknown)):
                    known.update(dict.fromkeys(unknown, lacking > 0))
        frontier = Propagator(dict(enumerate(problem_of(position).constraints)))
        assert frontier.propagate()
        assert named(position, frontier.settled) | dict.fromkeys(position.numbers, False) == known


def test_the_engines_agree_on_webs_too_large_to_enumerate():
    for seed in range(6):
        position, mines = enumeration.web(seed, 12, 9)
        found = cpsat.forced(problem_of(position), NEVER)
        assert found
        assert found == counting.forced(problem_of(position), NEVER)
        assert all((cell in mines) == mine for cell, mine in named(position, found).items())


def test_windows_on_a_wide_frontier_change_no_answer(monkeypatch):
    monkeypatch.setattr(cpsat, "_WIDE_BOXES", 5)
    monkeypatch.setattr(windows, "_CELLS", (2, 4))
    webs = [enumeration.web(seed, 7, 6, shown=0.2 + seed / 200)[0] for seed in range(40)]
    for problem in map(problem_of, [*webs, *CONSISTENT]):
        assert cpsat.forced(problem, NEVER) == counting.forced(problem, NEVER)


def test_a_spent_budget_is_undecided_and_never_an_empty_answer(budget, monkeypatch):
    problem = problem_of(enumeration.web(1, 12, 9)[0])
    expected = counting.forced(problem, NEVER)
    budget(count=50, kernel_count=50)
    with pytest.raises(Undecided):
        counting.forced(problem, NEVER)
    assert count_or_cpsat(problem, NEVER) == expected
    budget(cpsat_quick=0.0, cpsat_retry=0.0)
    assert cpsat.forced(problem, NEVER) == expected
    budget(cpsat_quick=0.0, cpsat_retry=0.0, cpsat=0.0)
    with pytest.raises(Undecided):
        cpsat.forced(problem, NEVER)


@pytest.mark.parametrize("engine", COMPLETE)
def test_an_engine_heeds_the_deadline(engine):
    deadline = Deadline()
    deadline.expire()
    with pytest.raises(OutOfTime):
        COMPLETE[engine](problem_of(enumeration.web(1, 12, 9)[0]), deadline)


def test_a_component_that_recurs_elsewhere_is_solved_once():
    calls = []
    memo = ComponentCache(
        Engine("spy", lambda *arguments: calls.append(1) or counting.forced(*arguments)), NEVER
    )
    assert memo.forced((ExactCount((0, 1), 1), ExactCount((0, 1, 2), 1))) == {2: False}
    assert memo.forced((ExactCount((5, 7), 1), ExactCount((5, 7, 9), 1))) == {9: False}
    assert memo.forced((ExactCount((5, 7), 1), ExactCount((5, 7, 9), 2))) == {9: True}
    assert len(calls) == 2


def test_a_total_that_is_called_slack_forces_nothing(either):
    webs = [enumeration.web(seed, 9, 8, 0.1 + seed / 100, 0.1)[0] for seed in range(60)]
    problems = [problem_of(position) for position in webs]
    slack = [problem for problem in problems if counting.total_is_slack(problem, NEVER)]
    assert 5 < len(slack) < len(problems)
    for problem in slack:
        without = counting.forced(problem._replace(total=None), NEVER)
        assert counting.forced(problem, NEVER) == without
