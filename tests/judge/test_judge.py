"""Each verdict, and that none is given without grounds."""

from random import Random

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.errors import Undecided
from mswp.inference.engines import Engine
from mswp.judge import classifier

SMALL = mswp.load(b"H H M M\nH H M H\nH H H H\n")
PERFECT = "guess reveal 0 0/mark 2 0/mark 2 1/reveal 2 2/reveal 3 1/reveal 3 2/mark 3 0/game won"
# One mine is b or c, which revealing d decides. The other is d, e or f.
FORK = mswp.load(b"a R: b c\nb M: d\nc H:\nd H:\ne M:\nf H:\n")


def played(board, lines, **options):
    lines = lines.split("/") if isinstance(lines, str) else lines
    return mswp.replay(board, lines, **options).as_dict()["files"][0]["games"][0]


def verdicts(board, lines, **options):
    return " ".join(move["verdict"] for move in played(board, lines, **options)["moves"])


@pytest.mark.parametrize(
    ("board", "lines", "expected"),
    [
        (SMALL, PERFECT, "fair" + " proved" * 6),
        (SMALL, "reveal 0 0", "unforced"),
        (SMALL, "guess reveal 0 0/mark 3 0", "fair unforced"),
        (SMALL, "guess reveal 0 0/reveal 2 0/mark 2 1", "fair unforced illegal"),
        (SMALL, "guess reveal 0 0/mark 2 2/unmark 2 2", "fair unforced proved"),
        (SMALL, "guess reveal 0 0/guess reveal 3 2", "fair needless"),
        (SMALL, "guess reveal 0 0/guess mark 2 0", "fair needless"),
        (SMALL, "guess reveal 0 0/mark 2 0/unmark 2 0", "fair proved allowed"),
        (SMALL, "guess reveal 4 0/guess reveal -1 0/unmark 0 0", "illegal illegal illegal"),
        (SMALL, "guess reveal 0 0/mark 0 0/mark 2 0", "fair illegal proved"),
        (SMALL, "guess reveal 0 0/game undecided/mark 2 0", "fair illegal"),
        (FORK, "guess mark c/unmark c", "fair probe"),
        (FORK, "mark c/unmark c", "unforced probe"),
        (FORK, "guess mark c/reveal c", "fair illegal"),
        (FORK, "guess mark c/guess reveal d/unmark c/reveal c", "fair fair proved proved"),
        (FORK, "guess mark b/guess reveal d/unmark b", "fair fair probe"),
        (FORK, "guess reveal d/reveal c/guess reveal f", "fair proved needless"),
        (FORK, "guess reveal d/reveal c/mark b/guess reveal f", "fair proved proved fair"),
    ],
)
def test_verdicts(board, lines, expected):
    assert verdicts(board, lines) == expected


@pytest.mark.parametrize(
    ("board", "lines", "expected"),
    [
        (SMALL, "guess reveal 0 0/reveal 1 0/mark 2 0/reveal 0 2", "fair allowed proved allowed"),
        (SMALL, "guess reveal 0 0/reveal 1 0/reveal 1 0", "fair allowed illegal"),
        (SMALL, "guess reveal 0 0/reveal 0 0", "fair illegal"),
        (SMALL, "guess reveal 0 0/guess reveal 1 0", "fair needless"),
        (SMALL, "guess reveal 0 0/guess reveal 3 2/reveal 1 0", "fair needless illegal"),
        (mswp.load(b"R H M"), "reveal 1 0/reveal 0 0", "allowed illegal"),
        (mswp.load(b"R H M"), "mark 2 0/reveal 1 0", "proved illegal"),
    ],
)
def test_a_cell_that_a_zero_has_just_opened_may_be_revealed_once(board, lines, expected):
    assert verdicts(board, lines) == expected


def test_a_fair_guess_has_its_risk_beside_the_safest():
    reveal, mark = (played(FORK, line)["moves"][0] for line in ("guess reveal c", "guess mark e"))
    assert (reveal["risk"], reveal["safest"]) == pytest.approx((1 / 2, 1 / 3))
    assert (mark["risk"], mark["safest"]) == pytest.approx((2 / 3, 1 / 2))
    assert reveal["exact"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (PERFECT, "right"),
        (PERFECT.replace("won", "lost"), "wrong"),
        (PERFECT.replace("won", "stuck"), "wrong"),
        (PERFECT.replace("won", "undecided"), "wrong"),
        (PERFECT + "/game won", "wrong"),
        (PERFECT.removesuffix("/game won"), "missing"),
        ("guess reveal 2 0/game lost", "right"),
        ("game won", "wrong"),
        ("game stuck", "right"),
        ("guess reveal 0 0/game stuck", "wrong"),
        ("guess reveal 0 0/game undecided", "right"),
    ],
)
def test_the_last_line_is_checked(lines, expected):
    assert played(SMALL, lines)["ending"]["verdict"] == expected
    assert mswp.replay(SMALL, lines.split("/")).faults == (expected != "right")


def test_a_solver_that_peeks_is_caught():
    lines = [mswp.Move("mark", cell) for cell in sorted(SMALL.mines)] + ["game won"]
    assert verdicts(SMALL, lines) == "unforced unforced unforced"


def test_a_solver_that_probes_is_caught():
    board = mswp.Board(nx.empty_graph(3), {2})
    lines = "guess mark 0/unmark 0/guess mark 1/unmark 1/guess mark 2/game won"
    assert verdicts(board, lines) == "fair probe fair probe fair"


def test_single_point_is_caught_guessing_where_it_need_not(boards):
    board = mswp.load(boards / "kaye.txt")
    solution = mswp.solve(board, engine="single-point", strategy="safest")
    assert "needless" in verdicts(board, solution)


@pytest.mark.parametrize("seed", range(60))
def test_random_moves_are_judged_as_enumeration_judges_them(seed):
    board, rng = enumeration.random_board(seed, 9), Random(seed)
    game, moves, expected = mswp.Game(board), [], []
    while not (game.won or game.lost):
        position = game.position
        forced = enumeration.forced(position)
        cell = rng.choice([cell for cell in position.hidden if cell not in position.marks])
        move = mswp.Move("mark" if cell in board.mines else "reveal", cell, rng.random() < 0.5)
        if not move.guess:
            expected.append(("proved" if cell in forced else "unforced", None))
        elif forced.keys() - position.marks:
            expected.append(("needless", None))
        else:
            chance = enumeration.chances(position)[cell]
            risk = float(1 - chance if cell in board.mines else chance)
            expected.append(("fair", pytest.approx(risk)))
        getattr(game, move.action)(cell)
        moves.append(move)
    found = played(board, [*moves, "game won"])["moves"]
    assert [(move["verdict"], move["risk"]) for move in found] == expected


@pytest.mark.parametrize("engine", ["cpsat", "count"])
def test_all_that_solve_plays_is_accepted(engine, either):
    for seed in range(40):
        board = enumeration.random_board(seed, 30)
        strategy = ["safest", "random"][seed % 2]
        solution = mswp.solve(board, engine=engine, strategy=strategy, guess=seed % 5 > 0)
        texts = [mswp.render(solution.explained(), form).encode() for form in ("moves", "json")]
        report = mswp.replay(board, solution, *texts)
        assert (report.faults, report.undecided) == (0, 0), report


def test_expert_games_are_accepted():
    graph = mswp.topology("30x16")
    for seed in range(4):
        cells = Random(seed).sample(list(graph), 120)
        board = mswp.Board(graph, cells[:99], cells[99:])
        report = mswp.replay(board, mswp.solve(board, engine="count", strategy="safest"))
        assert (report.faults, report.undecided) == (0, 0), report


def give_up(problem, deadline):
    raise Undecided("out of budget")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("reveal 0 0/reveal 5 0", "undecided undecided"),
        ("guess reveal 0 0", "undecided"),
        ("mark 2 0/unmark 2 0", "undecided undecided"),
    ],
)
def test_undecided_is_never_passed_off_as_not_forced(boards, monkeypatch, lines, expected):
    monkeypatch.setattr(classifier, "AUTO", Engine("giving up", give_up))
    monkeypatch.setattr("mswp.inference.deducer.pairwise_bounds", lambda frontier: {})
    assert verdicts(boards / "kaye.txt", lines) == expected
    assert played(boards / "kaye.txt", "game stuck")["ending"]["verdict"] == "undecided"


def test_a_component_that_was_given_up_stays_undecided_after_a_reveal_elsewhere(
    boards, monkeypatch
):
    kaye = mswp.load(boards / "kaye.txt")
    graph = nx.union(kaye.graph, nx.empty_graph(range(100)))
    board = mswp.Board(graph, kaye.mines | set(range(50)), kaye.revealed)
    monkeypatch.setattr(classifier, "AUTO", Engine("giving up", give_up))
    assert verdicts(board, "reveal 99/reveal 98/mark 2 0") == "undecided undecided undecided"


def test_one_number_still_decides_after_the_time_limit():
    assert verdicts(SMALL, PERFECT, time_limit=1e-9).split()[1:] == ["proved"] * 6


def test_swapped_columns_and_rows_are_noticed():
    swapped = (
        "guess reveal 0 0/mark 0 2/mark 1 2/reveal 2 2/reveal 1 3/reveal 2 3/mark 0 3/game won"
    )
    assert played(SMALL, swapped)["swapped"]
    assert "look swapped" in str(mswp.replay(SMALL, swapped.split("/")))


@pytest.mark.parametrize("lines", [PERFECT, "mark 2 0/mark 2 1/mark 3 0/game won", "reveal 9 9"])
def test_other_faults_are_not_put_down_to_a_swap(lines):
    assert not played(SMALL, lines)["swapped"]


def test_an_estimated_risk_is_labelled(budget, without_kernel):
    budget(count=0)
    assert "(estimates)" in str(mswp.replay(FORK, ["guess reveal c"]))
    assert played(FORK, "guess reveal c")["moves"][0]["exact"] is False


def test_a_guess_stays_fair_when_its_risk_is_unknown(monkeypatch):
    monkeypatch.setattr(mswp.Analysis, "probabilities", property(lambda self: give_up(0, 0)))
    move = played(FORK, "guess reveal c")["moves"][0]
    assert (move["verdict"], move["risk"]) == ("fair", None)
