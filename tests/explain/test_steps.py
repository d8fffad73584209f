import pickle
from itertools import combinations

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.errors import OutOfTime
from mswp.explain import steps
from mswp.inference.model import ConstraintModel
from mswp.limits import NEVER


def cited(step):
    return [*step.clues, *step.groups, *["total"] * step.total]


def found(step):
    return dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)


def check_walk(walk, truth, exact=True):
    proved = {}
    for step in walk:
        follows = truth.forced([*cited(step), *step.laws], proved)
        assert found(step) and found(step).items() <= follows.items(), step
        if step.smallest:
            fewer = combinations(truth.clues, step.size - 1) if step.size else ()
            assert not any(truth.forced([*some, *truth.laws], proved) for some in fewer), step
        else:
            assert not exact and "A smaller step may exist" in step.sentence
            for some in combinations(cited(step), step.size - 1):
                assert not found(step).items() <= truth.forced([*some, *truth.laws], proved).items()
        proved |= found(step)
    assert proved == truth.forced([*truth.clues, *truth.laws])


def consistent(cases):
    return [(p, truth) for p, truth in cases if truth.allowed([*truth.clues, *truth.laws])]


def test_each_step_follows_is_smallest_and_together_they_reach_all_that_is_forced(classic, mixed):
    kinds = set()
    for position, truth in consistent(classic + mixed):
        if not position.beyond:
            check_walk(walk := mswp.analyse(position).steps, truth)
            kinds |= {(min(s.size, 3), s.total, bool(s.laws), bool(s.groups)) for s in walk}
    assert kinds >= {(size, total, False, False) for size in (1, 2, 3) for total in (False, True)}
    assert kinds >= {(0, False, True, False), (1, False, True, False), (2, False, False, True)}


def test_steps_reach_what_is_forced_in_a_position_that_is_cut_from_a_larger_one(mixed):
    reached = 0
    for position, truth in consistent(mixed):
        if position.beyond:
            proved = {c: m for step in mswp.analyse(position).steps for c, m in found(step).items()}
            assert proved == truth.forced(truth.clues)
            reached += len(proved)
    assert reached


def test_cp_sat_in_place_of_the_repair_gives_steps_as_good(classic, mixed, budget):
    budget(repair_nodes=0)
    for position, truth in consistent(classic[-12:] + mixed[1:8]):
        check_walk(mswp.analyse(position).steps, truth, exact=False)


def test_without_a_budget_a_step_is_still_minimal_and_says_so(classic, mixed):
    doubts = 0
    for position, truth in consistent(classic[-50:] + mixed[:50]):
        if not position.beyond:
            walk, cells = (
                steps.StepFinder(ConstraintModel(position), NEVER, work=0),
                list(position.graph),
            )
            forced = [cells.index(cell) for cell in truth.forced([*truth.clues, *truth.laws])]
            taken = [walk.step(proof) for proof in iter(lambda: walk.next(lambda: forced), None)]  # noqa: B023
            check_walk(taken, truth, exact=False)
            doubts += sum(not step.smallest for step in taken)
    assert doubts


def test_reasons_and_conflicts_suffice_and_are_minimal_under_every_rule(mixed):
    kinds = set()
    for position, truth in mixed:
        analysis = mswp.analyse(position)
        questions = [
            (r, {cell: cell in analysis.safe})
            for cell, r in analysis.reasons.items()
            if cell not in position.known
        ]
        assert set(analysis.reasons) == analysis.safe | analysis.mines
        if not analysis.consistent:
            questions = [(analysis.conflict_reason, {})]
        for reason, opposite in questions:
            names = {*reason.numbers, *reason.groups, *reason.laws}
            total = {"total"} if reason.total else set()
            assert not truth.allowed(names | total, opposite), reason
            assert all(truth.allowed(names - {one} | total, opposite) for one in names), reason
            assert not total or truth.allowed({*truth.clues, *truth.laws} - total, opposite)
            kinds |= {
                (bool(opposite), kind) for kind in ("groups", "laws") if getattr(reason, kind)
            }
    assert len(kinds) == 4


def test_the_steps_of_a_game_hold_in_the_order_in_which_they_are_told(mixed_boards, truth):
    for board in [*map(enumeration.random_board, range(40)), *mixed_boards[:20]]:
        game, told, proved = mswp.Game(board), set(), {}
        solution = mswp.solve(board, strategy="safest", explain=True)
        assert solution.moves == mswp.solve(board, strategy="safest").moves
        for move in solution.moves:
            assert bool(move.steps) == bool(move.reason) == (not move.guess)
            for step in (step for step in move.steps if step not in told):
                now = truth(game.position)
                given = {cell: mine for cell, mine in proved.items() if cell in now.open}
                follows = now.forced([*cited(step), *step.laws], given)
                assert all(follows[c] == mine for c, mine in found(step).items() if c in now.open)
                told.add(step)
                proved |= found(step)
            assert move.guess or found(move.steps[-1])[move.cell] == (move.action == "mark")
            game.play(move.action, move.cell)


def test_a_reason_is_the_same_whenever_it_is_read(boards):
    one, other = (mswp.solve(mswp.load(boards / "kaye.txt"), explain=True).moves for _ in "12")
    backwards = [move.reason for move in reversed(one)]
    assert [move.reason for move in pickle.loads(pickle.dumps(other))] == backwards[::-1]


def test_a_won_game_stays_won_when_explaining_it_uses_up_the_time(boards, monkeypatch):
    def slow(walk, sizes):
        walk._deadline.expire()
        raise OutOfTime

    monkeypatch.setattr(steps.StepFinder, "_first", slow)
    solution = mswp.solve(mswp.load(boards / "kaye.txt"), explain=True, time_limit=60)
    assert solution.outcome == "won"
    assert not solution.moves[0].steps and solution.moves[-1].steps


def position_of(numbers, total=None):
    """From `{"name": (number, "cells")}`."""
    graph = nx.Graph([(name, cell) for name, (_, cells) in numbers.items() for cell in cells])
    return mswp.Position(graph, {name: number for name, (number, _) in numbers.items()}, total)


@pytest.mark.parametrize(
    ("numbers", "pattern"),
    [
        ({"P": (1, "ab"), "Q": (1, "abc")}, "1-1"),
        ({"P": (1, "abc"), "Q": (2, "bcd")}, "1-2"),
        ({"P": (1, "abc"), "Q": (2, "bcd"), "R": (1, "cde")}, "1-2-1"),
        ({"P": (1, "abc"), "Q": (2, "bcd"), "R": (2, "cde"), "S": (1, "def")}, "1-2-2-1"),
        ({"P": (1, "abc"), "Q": (3, "bcdef"), "R": (1, "efg")}, "1-3-1 corner"),
        ({"P": (2, "abc"), "Q": (2, "bcdef"), "R": (2, "efg")}, "2-2-2 corner"),
        ({"P": (2, "abc"), "Q": (2, "abcd")}, None),
    ],
)
def test_a_pattern_is_known_by_its_structure_and_the_numbers_shown(numbers, pattern):
    assert mswp.analyse(position_of(numbers)).steps[0].pattern == pattern
    raised = {name: (n + 1, cells + "z") for name, (n, cells) in numbers.items()} | {"Z": (1, "z")}
    assert mswp.analyse(position_of(raised)).steps[1].pattern is None


@pytest.mark.parametrize(
    ("numbers", "total", "sentence"),
    [
        (
            {"P": (1, "abc"), "Q": (3, "bcdef"), "R": (1, "efg")},
            None,
            "A 1-3-1 corner: the 3 at Q needs 3 mines, but the 1 at P allows only 1 among b and c, "
            "and the 1 at R allows only 1 among e and f. So d is a mine. "
            "That uses up the 1 at P and the 1 at R, so a and g are safe.",
        ),
        (
            {"P": (1, "ab"), "Q": (2, "cde"), "R": (1, "acf")},
            3,
            "3 mines are left, and 2 clues with no cell in common take all of them: "
            "1 for the 1 at P and 2 for the 2 at Q, so f is safe.",
        ),
    ],
)
def test_a_sentence_argues_by_bounds_premise_first(numbers, total, sentence):
    assert mswp.analyse(position_of(numbers, total)).steps[0].sentence == sentence
