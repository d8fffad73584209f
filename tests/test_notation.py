import pytest

import mswp
from mswp.notation import CellParser, read_move

GRID = mswp.topology("grid:5x5")


@pytest.mark.parametrize("text", ["3 4", "3,4", "(3, 4)", '"3 4"', "03\t4.0"])
def test_a_cell_is_spelt_alike_in_an_option_a_transcript_and_the_protocol(run, text):
    board = mswp.generate("5x5/9", first=text, seed=1)[0]
    assert board.revealed == {(3, 4)}
    assert mswp.replay(board, [f"Reveal {text}"]).files[0].games[0].moves[0].cell == "3 4"
    assert '"3 4": ' in run("play", "5x5/9", input=f"Reveal {text}\n").stdout.split("\n")[1]


@pytest.mark.parametrize("line", ["", "reveal", "reveal # 3 4", "guess 3 4", "revealed 3 4"])
def test_these_are_no_moves(line):
    assert read_move(line) is None


@pytest.mark.parametrize("given", ["9 9", (9, 9), [3, 4], ""])
def test_a_stranger_is_refused_with_an_example(given):
    with pytest.raises(mswp.Error, match=r'the start .* such as "4 4"'):
        CellParser(GRID).cell(given, "the start")


def test_an_exact_name_wins_over_a_loose_reading():
    names = CellParser(["a #1", "a", "A"])
    assert [names.cell(name, "it") for name in ("a #1", "a", "A")] == ["a #1", "a", "A"]
