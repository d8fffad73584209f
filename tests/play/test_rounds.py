import networkx as nx
import pytest

import mswp
from mswp.play import GameSession, first_session


def test_the_first_reveal_deals_the_board_that_generate_gives():
    current = first_session("beginner", seed=5)
    with pytest.raises(mswp.IllegalMove) as refused:
        current.flag((0, 0))
    assert refused.value.why == "the mines are dealt at the first reveal"
    current.prepare((0, 0))  # for another cell, so it must not be used
    assert not current.dealt
    current.dig((4, 4))
    board = mswp.generate("beginner", seed=5, start="safe", first=(4, 4))[0]
    assert (current.position, current.mines) == (mswp.Game(board).position, frozenset())


def test_the_moves_give_the_same_game_on_a_retry():
    current = first_session("beginner", seed=2)
    for cell in current.graph:
        if not current.outcome and cell not in current.position.numbers:
            current.dig(cell)
    again = current.retry()
    assert again.moves == current.moves[:1]
    later = current.moves[1:]
    assert [again.play(move).opened for move in later] == [move.opened for move in later]
    assert (again.outcome, again.position) == ("lost", current.position)
    assert again.hit in current.mines


def test_a_chord_needs_its_flags_and_a_cleared_board_is_won():
    current = GameSession(mswp.load(b"M R H\nH H H\nH H M"))
    with pytest.raises(mswp.IllegalMove, match="this 1 has 0 flags"):
        current.dig((1, 0))
    current.flag((0, 0))
    current.dig((1, 0))
    assert (len(current.position.numbers), current.cleared) == (5, False)
    current.dig((0, 2))
    assert (current.outcome, str(current.moves[-1])) == ("won", "mark 2 2")


def test_a_program_must_mark_the_mines_itself():
    current = GameSession(mswp.Board(nx.path_graph(2), {0}))
    current.play(mswp.Move("reveal", 1))
    assert (current.cleared, current.outcome) == (True, None)
