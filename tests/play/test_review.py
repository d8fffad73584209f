"""Reviews of a board and its moves, held against enumeration."""

import json
from contextlib import suppress
from itertools import combinations
from random import Random

import networkx as nx
import pytest

import mswp
from mswp.limits import NEVER, Deadline
from mswp.play import first_session
from mswp.play.click_verdicts import judge
from mswp.solver.strategies.playouts import gap

BOARD = b"R H H M\nH H H H\nH M H H"


def verdicts(review):
    return [move.verdict for move in review.moves]


def layouts(position):
    fits = position.numbers.items()
    for mines in map(set, combinations(position.hidden, position.total)):
        if all(len(mines.intersection(position.graph[cell])) == n for cell, n in fits):
            yield mines


def careless_game(seed):
    """Random digs, flags and chords that mostly survive, and the position before each click."""
    rng, session, before = Random(seed), first_session("4x4/4", seed=seed), []

    def click(how, cell):
        position = session.position
        with suppress(mswp.IllegalMove):
            how(cell)
        before.extend([position] * (len(session.clicks) - len(before)))

    for cell in rng.choices([*session.graph], k=40):
        mines = session.recording.board.mines if session.has_board else frozenset()
        if cell in session.position.numbers:
            for other in sorted(mines.intersection(session.graph[cell]) - session.position.marks):
                click(session.flag, other)
        click(session.flag if rng.random() < (0.7 if cell in mines else 0.1) else session.dig, cell)
    return session, before


def test_every_verdict_and_risk_agrees_with_enumeration(either):
    seen = set()
    for seed in range(25):
        session, before = careless_game(seed)
        review = mswp.review(session.recording, playouts=0)
        assert review.outcome == (session.outcome or "unfinished")
        assert verdicts(review)[0] == "first"
        for move, position in list(zip(review.moves, before, strict=True))[1:]:
            action, cell = move.click.action, move.click.cell
            if action in ("mark", "unmark"):
                assert move.verdict == "flag"
                continue
            near = set(position.graph[cell]).intersection(position.hidden) - position.marks
            cells, every = near if action == "chord" else {cell}, list(layouts(position))
            risk = sum(bool(mines & cells) for mines in every) / len(every)
            safe = set(position.hidden).difference(*every)
            guess = "blunder" if risk == 1 else "needless" if safe else "guess"
            assert move.verdict == (guess if risk else "proved")
            assert (move.risk or 0) == pytest.approx(risk)
            assert not (risk and safe) or move.advice.cell in safe
            seen.add((move.verdict, len(move.unproved) > 1))
    assert seen >= {("guess", False), ("needless", False), ("needless", True), ("blunder", False)}


def test_a_cleared_board_is_won_and_wasted_clicks_count():
    lines = ["reveal 0 0", "chord 1 1", "mark 1 2", "reveal 1 2", "Chord (1, 1)", "chord 0 1"]
    review = mswp.review(BOARD, [*lines, "reveal 3 1", "guess reveal 3 2"])
    assert verdicts(review)[:6] == ["first", "wasted", "flag", "wasted", "proved", "wasted"]
    assert (review.won, review.clicks, review.bbbv, review.efficiency) == (True, 8, 3, 3 / 8)
    assert (review.guesses, review.survival) == ((), 1)


def test_a_solvers_game_has_no_needless_guess():
    for board in mswp.generate("8x8/14", count=4, seed=1):
        solution = mswp.solve(board, engine="count")
        review = mswp.review(board, solution, playouts=0)
        assert review.outcome == solution.outcome
        guessed = [move.verdict in ("guess", "first") for move in review.moves]
        assert guessed == [move.guess for move in solution]


def test_a_cost_is_exact_in_an_endgame(with_kernel):
    # One mine is at an end and the other anywhere in the tail, so (0 0) loses half of the games.
    board = mswp.load(b"H R M H H M")
    (move,) = mswp.review(board, ["reveal 0 0"]).guesses
    wins = mswp.analyse(board, playouts=1, candidates=[(0, 0)]).wins
    assert move.cost.chance == pytest.approx(wins[move.advice.cell].chance - wins[0, 0].chance)
    assert (move.risk, move.cost.error, move.cost.chance > 0) == (0.5, 0, True)


def test_the_error_of_a_cost_covers_its_spread(with_kernel):
    position = mswp.Position(mswp.topology("9x9"), {(4, 4): 2}, 12)
    runs = [gap(position, (0, 0), (4, 5), 48, NEVER, seed) for seed in range(20)]
    mean = sum(run.chance for run in runs) / len(runs)
    assert all(run.playouts == 48 for run in runs)
    assert sum(abs(run.chance - mean) < 2 * run.error for run in runs) >= 18
    assert mean > 2 * max(run.error for run in runs) / len(runs) ** 0.5


def test_without_the_kernel_it_says_that_costs_are_left_out(without_kernel):
    review = mswp.review(b"H R M H H M", ["reveal 0 0"])
    assert (review.cost, review.survival) == (None, 0.5)
    assert "need the C++ kernel" in str(review)


def test_a_checked_mark_is_judged_like_a_reveal():
    board = mswp.Board(nx.path_graph(7), {1, 5}, {0, 4}, variant="checked")
    review = mswp.review(board, ["mark 5", "mark 1"])
    assert (verdicts(review), review.won) == (["needless", "proved"], True)
    assert "play-outs need a classic position" in str(review)
    lost = mswp.review(board, ["mark 3"])
    assert (lost.outcome, lost.moves[0].risk) == ("lost", 0.5)


def test_flags_may_outnumber_the_mines():
    review = mswp.review(b"H R M H H", ["mark 3 0", "mark 4 0", "mark 2 0", "reveal 0 0"])
    assert verdicts(review) == ["flag", "flag", "flag", "needless"]


def test_what_is_not_judged_in_time_is_undecided():
    deadline = Deadline()
    deadline.expire()
    game = mswp.Recording(mswp.load(b"H R M H H M"), [mswp.Click("reveal", (0, 0))])
    review = judge(game, deadline)
    assert (verdicts(review), review.survival, review.cost) == (["undecided"], None, None)
    assert review.stopped in str(review)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (None, "no moves in it"),
        (["reveal 9 9"], "moves:1: there is no cell '9 9'"),
        (["reveal 3 0", "reveal 3 1"], "loses the game on .3 0., with 1 more click"),
        (["reveal 3 1", "game won", "reveal 3 1"], "several games"),
        (["reveal 3 1", "dig 3 2"], "moves:2:1: cannot read"),
        (b"\0\1\2\xff", "binary"),
    ],
)
def test_bad_moves_are_refused(moves, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.review(BOARD, moves)


def test_a_program_saves_resumes_and_is_reviewed(run, tmp_path):
    board, game = tmp_path / "board.txt", tmp_path / "game.mswp"
    board.write_bytes(BOARD)
    assert "would be lost" in run("play", board, "--save", board, input="").stderr
    assert run("play", board, "--save", game, input="mark 1 2\n").exit_code == 1
    assert run("play", game, "--save", game, input="reveal 3 0\n").exit_code == 0
    found = json.loads(run("review", game, "--format", "json").stdout)
    assert (found["won"], found["clicks"], found["moves"][1]["lost"]) == (False, 2, True)
    assert "before click 2: reveal 3 0" in run("review", game, "--format", "html").stdout
    assert board.read_bytes() == BOARD
