import networkx as nx
import pytest

import mswp
from mswp.play import GameSession, first_session


def test_the_first_reveal_deals_the_board_that_generate_gives():
    session = first_session("beginner", seed=5)
    with pytest.raises(mswp.IllegalMove) as refused:
        session.flag((0, 0))
    assert refused.value.why == "the mines are dealt at the first reveal"
    session.prepare((0, 0))  # for another cell, so it must not be used
    assert not session.has_board
    session.dig((4, 4))
    board = mswp.generate("beginner", seed=5, start="safe", first=(4, 4))[0]
    assert (session.position, session.mines) == (mswp.Game(board).position, frozenset())


def test_the_moves_give_the_same_game_on_a_retry():
    session = first_session("beginner", seed=2)
    for cell in session.graph:
        if not session.outcome and cell not in session.position.numbers:
            session.dig(cell)
    again = session.retry()
    assert again.moves == session.moves[:1]
    later = session.moves[1:]
    assert [again.play(move).opened for move in later] == [move.opened for move in later]
    assert (again.outcome, again.position) == ("lost", session.position)
    assert again.hit in session.mines


def test_a_chord_needs_its_flags_and_a_cleared_board_is_won():
    session = GameSession(mswp.load(b"M R H\nH H H\nH H M"))
    with pytest.raises(mswp.IllegalMove, match="this 1 has 0 flags"):
        session.dig((1, 0))
    session.flag((0, 0))
    session.dig((1, 0))
    assert (len(session.position.numbers), session.cleared) == (5, False)
    session.dig((0, 2))
    assert (session.outcome, str(session.moves[-1])) == ("won", "mark 2 2")


def test_a_program_must_mark_the_mines_itself():
    session = GameSession(mswp.Board(nx.path_graph(2), {0}))
    session.play(mswp.Move("reveal", 1))
    assert (session.cleared, session.outcome) == (True, None)
