"""A game that is dealt at its first reveal."""

import networkx as nx
import pytest

import mswp


@pytest.mark.parametrize("seed", range(5))
def test_the_first_reveal_deals_the_board_that_generate_gives(seed):
    game = mswp.new_game("4x4/12", seed=seed)
    assert (game.position.total, len(game.position.hidden), game.cleared) == (12, 16, False)
    [board] = mswp.generate("4x4/12", seed=seed, first=(1, 2))
    assert game.reveal((1, 2)) == mswp.Game(board).position.numbers
    assert game.reveal(min(board.mines)) == {} and game.lost


def test_only_a_reveal_of_a_cell_deals():
    game = mswp.new_game(nx.path_graph(4), mines=1)
    for move, cell in [(game.mark, 0), (game.reveal, 4), (game.reveal, [0])]:
        with pytest.raises(mswp.IllegalMove):
            move(cell)
    assert repr(game) == "<Game: 4 cells, 1 mines, not dealt yet>"


def test_it_is_analysed_drawn_and_solved_as_any_game():
    game = mswp.new_game("5x5/20%", no_guess=True, seed=1)
    assert mswp.analyse(game).probabilities[0, 0] == pytest.approx(0.2)
    assert "<svg" in mswp.render(game, "svg")
    assert mswp.solve(game).guesses == 1 and game.won


def test_cleared_asks_for_the_safe_cells_and_won_for_the_marks():
    board = mswp.Board(nx.path_graph(3), mines={1}, revealed={0})
    revealing, marking = mswp.Game(board), mswp.Game(board)
    revealing.reveal(2)
    marking.mark(1)
    assert (revealing.cleared, revealing.won) == (True, False)
    assert (marking.cleared, marking.won) == (False, True)
    dealt = mswp.new_game("2x1/1")
    dealt.reveal((0, 0))
    assert (dealt.cleared, dealt.won) == (True, False)


def test_a_source_of_the_wrong_type_is_one_clear_error():
    with pytest.raises(mswp.Error, match="expected a SPEC, a graph or a file, not int"):
        mswp.new_game(7)
