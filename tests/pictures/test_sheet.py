"""The sheet for print."""

import re

import pytest

import mswp

ONE_LAYOUT = b"0 H 1\nH H H\n0 H 1\n"


def parts(value):
    return mswp.render(value, "sheet").split('id="answers"')


def mines(text):
    return re.findall(r"<title>([^<]*): mine<", text)


def test_a_puzzle_shows_its_zeros_and_only_the_answer_its_mines():
    puzzle, answer = parts(mswp.load(ONE_LAYOUT))
    assert re.findall(r">(\d)</text>", puzzle) == ["0", "1", "0", "1"]
    assert (mines(puzzle), mines(answer)) == ([], ["2 1"])
    assert "Several layouts" not in answer


def test_all_is_black_white_or_grey():
    graph = mswp.topology("torus:4x4")
    group = mswp.Group("red", [(0, 0), (1, 2)], 1, colour="red")
    squares = mswp.Position(mswp.topology("2x2"), clues={(0, 0): 5}, variant="multiple")
    text = mswp.render([mswp.Position(graph, groups=[group]), squares], "sheet")
    text = re.sub(r"<g [^>]*data-layer[^>]*></g>", "", text)
    assert set(re.findall(r'"#([0-9a-f]{6})"', text)) == {"000000", "ffffff", "d9d9d9"}


def test_the_answer_says_if_it_is_not_the_only_one_and_a_conflict_is_refused():
    assert "Several layouts fit" in parts(mswp.load(b"1 H\nH H"))[1]
    with pytest.raises(mswp.Error, match="no layout fits puzzle 2"):
        mswp.render([mswp.load(ONE_LAYOUT), mswp.load(b"2 H")], "sheet")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_six_puzzles_of_ten_by_ten_take_a_page_and_their_answers_another(visit, paper):
    graph = mswp.topology("10x10")
    page = visit([mswp.Position(graph, dict.fromkeys(graph, 0))] * 6)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_a_board_is_refused_for_being_a_board_and_not_for_its_groups():
    board = mswp.Board(mswp.topology("2x1"), [(0, 0)], groups=[mswp.Group("a", [(0, 0)])])
    with pytest.raises(mswp.Error, match="the format sheet cannot hold this board"):
        mswp.render(board, "sheet")
