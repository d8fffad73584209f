"""What a playable page is made from, and the other steps of sharing a level."""

import json

import networkx as nx
import pytest

import mswp
from mswp.play.chords import chord, shown


@pytest.mark.parametrize("variant", [None, "multiple", "wall", "liar", "eyesight", "quad"])
def test_cells_show_open_and_chord_as_in_the_game(variant):
    mines = [(1, 1), (3, 1), (1, 3), (3, 3)] if variant == "quad" else [(0, 0), (1, 0), (3, 1)]
    board = mswp.Board(mswp.topology("5x5"), mines, variant=variant)
    level, chords = mswp.level(board), 0
    for cell in board.graph.nodes - board.mines:
        game, one = mswp.Game(board), level.cells[cell]
        game.reveal(cell)
        assert mswp.view(game).cell(cell) == one.revealed
        opened = [cell]
        for next_cell in opened:
            opened += [other for other in level.cells[next_cell].opens if other not in opened]
        assert set(opened) == board.graph.nodes - set(game.position.hidden)
        if one.chord and not one.opens:
            for mine in board.mines.intersection(one.chord):
                game.mark(mine)
            safe = chord(game.position, cell, shown(game.position, cell))
            assert set(safe) == one.chord.keys() - board.mines
            chords += 1
    assert chords or variant == "eyesight"


def test_each_hint_is_proved_and_each_guess_is_needed():
    guesses = 0
    for board in mswp.generate("6x5/8", start="safe", count=4, seed=1):
        game = mswp.Game(board)
        for hint in mswp.level(board).hints:
            analysis = mswp.analyse(game)
            if hint.step is None:
                assert not analysis.safe
                guesses += 1
            else:
                assert set(hint.step.safe) <= analysis.safe
                assert set(hint.step.mines) <= analysis.mines
            for cell in hint.decided:
                if cell in game.position.hidden and cell not in board.mines:
                    game.reveal(cell)
        assert game.cleared
    assert guesses


@pytest.mark.parametrize("variant", ["cipher", "row-liar", "several"])
def test_a_page_is_made_without_the_boards_secrets(variant, monkeypatch):
    board = mswp.generate("4x4/4", variant=variant, no_guess=True, seed=1)[0]
    assert board.secrets
    page = mswp.render(board, "playable")
    monkeypatch.setattr(mswp.Board, "secrets", property(lambda _: {}))
    assert mswp.render(board, "playable") == page


def test_pages_are_small(boards):
    assert len(mswp.render(mswp.generate("9x7/12", seed=1)[0], "playable").encode()) < 300_000
    assert len(mswp.render(mswp.load(boards / "expert.txt"), "playable").encode()) < 1_000_000


def test_html_is_the_sheet_for_puzzles_and_playable_for_boards(tmp_path):
    file = tmp_path / "page.html"
    for puzzle, count in [(True, 1), (True, 2), (False, 1), (False, 2)]:
        made = list(mswp.generate("4x4/3", puzzle=puzzle, count=count, seed=1))
        mswp.save(made if count > 1 else made[0], file)
        assert file.read_text().count('<template class="level">') == (0 if puzzle else count)


def test_a_position_with_several_layouts_cannot_be_played():
    with pytest.raises(mswp.Error, match="mines are not known"):
        mswp.render(mswp.Position(nx.path_graph(3), {1: 1}, 1), "playable")


def test_a_rating_names_and_draws_the_cells_at_which_play_stops():
    rating = mswp.rate(mswp.load(b"R R H H M\nR R H H H\n"))
    assert rating.stuck_cells == ((4, 0), (4, 1))
    assert "Play stops at 2 cells: (4 0), (4 1)" in str(rating)
    assert json.loads(mswp.render(rating, "json"))["stuck_cells"] == ["4 0", "4 1"]
    picture = mswp.render(rating, "svg")
    assert picture.count("not known, where play stops</title>") == 2
    assert "mine</title>" not in picture
    assert mswp.rate(mswp.load(b"R H M\n")).stuck_cells == ()


def test_a_level_with_a_hidden_total_is_rated_by_what_its_cells_show():
    board = mswp.Board(nx.path_graph(5), [1, 4], [0, 2], total_hidden=True)
    assert (mswp.solve(board, guess=False).outcome, mswp.rate(board).difficulty) == ("won", 1)
