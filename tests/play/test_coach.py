"""Hints, the verdict after a loss, the review and the referee agree."""

import networkx as nx
import pytest

import mswp
from mswp.limits import NEVER
from mswp.play import GameSession, coach, first_session
from mswp.solver.analysis import Analysis


def play_by_hints(session):
    while not session.outcome:
        analysis = Analysis(session.position, NEVER)
        assert coach.hint(analysis, stage=1).text == "There is a safe move."
        assert coach.hint(analysis).cell == analysis.hint.cell
        click = session.flag if analysis.hint.action == "mark" else session.dig
        click(analysis.hint.cell)


@pytest.mark.parametrize("level", ["honeycomb.hexcells", "mosaic.puz", "variants.14mv", "kaye.txt"])
def test_hints_alone_win_a_level_of_each_game(boards, level):
    session = first_session(next(mswp.load_all(boards / level)))
    play_by_hints(session)
    assert session.outcome == "won"
    assert {move.verdict for move in mswp.review(session.recording).moves} == {"proved"}
    assert mswp.replay(session.board, [*session.moves, "game won"]).faults == 0


def test_hints_alone_win_a_pencil_puzzle():
    [puzzle] = mswp.generate("5x5/6", puzzle=True, hide_total=True, seed=1)
    play_by_hints(session := first_session(puzzle))
    assert session.outcome == "won"


@pytest.fixture
def flag_first():
    """The 1 proves a mine, and only that mine's own clue decides the cells beyond it."""
    return mswp.Board(nx.path_graph(6), {1, 4}, {0}, clues={1: "area"}, variant="checked")


def test_the_hint_is_a_flag_where_that_shows_a_clue(flag_first):
    session = GameSession(flag_first)
    hint = coach.hint(analysis := mswp.analyse(session.position))
    assert (hint.cell, hint.numbers, "Flag 1" in hint.text) == (1, (0,), True)
    assert mswp.render(analysis, "hint") == f"mark 1  # {hint.text}\n"
    session.flag(1)
    assert mswp.analyse(session.position).hint.action == "reveal"


@pytest.mark.parametrize(
    ("click", "cell", "cause", "verdict"),
    [
        (GameSession.flag, 3, "3 was safe, and a wrong flag loses", "needless"),
        (GameSession.dig, 4, "4 was a mine", "needless"),
        (GameSession.dig, 1, "1 was a mine", "blunder"),
    ],
)
def test_the_verdict_after_a_loss_is_that_of_the_review(flag_first, click, cell, cause, verdict):
    session = GameSession(flag_first)
    hint = coach.hint(mswp.analyse(session.position))
    click(session, cell)
    better = f"A safe move existed. {hint.text}"
    assert coach.loss_verdict(session.recording, NEVER).text == f"Lost: {cause}. {better}"
    [move] = mswp.review(session.recording).moves
    assert (move.verdict, move.sentence.endswith(better)) == (verdict, True)


def test_a_guessed_flag_is_judged_by_its_chance_to_be_a_mine():
    session = GameSession(mswp.Board(nx.path_graph(4), {0}, variant="checked"))
    session.flag(3)
    said = coach.loss_verdict(session.recording, NEVER).text
    assert said.endswith("your guess was 25.0% safe, and the safest was 75.0%.")


def test_a_chord_is_judged_from_the_position_before_it():
    session = GameSession(mswp.load(b"H R H\nH H M"))
    session.flag((0, 0))
    session.dig((1, 0))
    assert "your guess was 20.0% safe" in coach.loss_verdict(session.recording, NEVER).text
    assert mswp.review(session.recording).moves[-1].risk == pytest.approx(0.8)
