import networkx as nx
import pytest

import enumeration
import mswp
from enumeration import layouts
from mswp.limits import NEVER
from mswp.solver.analyser import lazy_analysis


@pytest.fixture(params=["counting", "cpsat"])
def positions(request, budget):
    """Reasons come from counting, or from CP-SAT where that is too wide."""
    if request.param == "cpsat":
        budget(conflict_count=0)
    return [enumeration.random_position(seed, 11) for seed in range(350)]


def assert_minimal(position, reason, follows):
    assert set(reason.numbers) <= set(position.numbers)
    assert follows(layouts(position, reason.numbers, reason.total))
    for dropped in reason.numbers:
        assert not follows(layouts(position, set(reason.numbers) - {dropped}, reason.total))
    if reason.total:
        assert not follows(layouts(position, use_total=False))


def test_a_reason_is_sufficient_and_minimal(positions):
    kinds = set()
    for position in positions:
        analysis = mswp.analyse(position, explain=True)
        assert set(analysis.reasons) == analysis.safe | analysis.mines
        for cell, reason in analysis.reasons.items():
            kinds.add((min(len(reason.numbers), 3), reason.total))
            mine = cell in analysis.mines

            def follows(fitting, cell=cell, mine=mine):
                return all((cell in mines) == mine for mines in fitting)

            assert_minimal(position, reason, follows)
            assert (" is a mine: " if mine else " is safe: ") in str(reason)
    assert kinds >= {(1, False), (2, False), (3, False), (0, True), (1, True), (2, True)}


def test_a_conflict_is_sufficient_and_minimal(positions):
    kinds = set()
    for position in positions:
        analysis = mswp.analyse(position)
        if not analysis.consistent:
            kinds.add((min(len(analysis.conflict), 2), analysis.conflict_total))
            assert_minimal(position, analysis.conflict_reason, lambda fitting: not fitting)
    assert kinds >= {(1, False), (2, False), (0, True), (1, True)}


def test_the_easiest_deductions_come_first():
    reasons = mswp.analyse(enumeration.web(3, 10, 8)[0]).reasons.values()
    hardness = [(reason.total, len(reason.numbers)) for reason in reasons]
    assert len(set(hardness)) > 2
    assert hardness == sorted(hardness)


def test_each_move_of_an_explained_game_has_a_reason_that_holds_at_that_moment():
    for seed in range(80):
        board = enumeration.random_board(seed)
        game = mswp.Game(board)
        for move in mswp.solve(board, strategy="safest", explain=True).moves:
            assert (move.reason is None) == move.guess
            if move.reason:

                def follows(fitting, move=move):
                    return all((move.cell in m) == (move.action == "mark") for m in fitting)

                assert_minimal(game.position, move.reason, follows)
            getattr(game, move.action)(move.cell)


@pytest.mark.parametrize(
    ("edges", "numbers", "total", "cell", "sentence"),
    [
        ("na", {"n": 1}, None, "a", "a is a mine: the 1 at n has only 1 hidden neighbour."),
        ("na", {"n": 0}, None, "a", "a is safe: the 0 at n touches no mine."),
        (
            "na ma mb",
            {"n": 1, "m": 1},
            None,
            "b",
            "b is safe: the 1 at m already has its mine at a; a is a mine because of the 1 at n.",
        ),
        (
            "na nb ma mb mc",
            {"n": 1, "m": 2},
            None,
            "c",
            "c is a mine: the 2 at m needs 2 mines, but the 1 at n allows only 1 among a and b.",
        ),
        (
            "na nb bc",
            {"n": 1},
            1,
            "c",
            "c is safe: 1 mine is left, and the 1 at n takes it among a and b.",
        ),
    ],
)
def test_a_sentence_gives_the_argument(edges, numbers, total, cell, sentence):
    position = mswp.Position(nx.Graph(map(tuple, edges.split())), numbers, total)
    assert str(mswp.analyse(position).reasons[cell]) == sentence


@pytest.mark.parametrize("off", [-8, 20])
def test_a_wrong_total_on_a_wide_position_gets_a_minimal_conflict(off):
    position = enumeration.web(1, 12, 10, 0.2, 0.5)[0]
    total = position.total + off

    def fits(cells):
        silent = dict.fromkeys(position.numbers.keys() - cells)
        numbers = {cell: position.numbers[cell] for cell in cells}
        some = mswp.Position(position.graph, numbers, total, clues=silent)
        return lazy_analysis(some, NEVER).consistent

    conflict = set(mswp.analyse(mswp.Position(position.graph, position.numbers, total)).conflict)
    assert len(conflict) > 3 and not fits(conflict)
    assert all(fits(conflict - {cell}) for cell in conflict)
