"""A lost game is read as it stood before its last click."""

import pytest

import mswp
import skins
from skins import encoded, played, window

BOARD = skins.dealt("12x10/22", seed=3)
POSITION = played("12x10/22", seed=3, clicks=8)
BEFORE = mswp.analyse(mswp.load(encoded(window(POSITION)), total=22))
GUESS = min(BOARD.mines - BEFORE.mines - POSITION.marks)


def lost(skin="classic", exploded=GUESS):
    return encoded(window(POSITION, skin, mines=BOARD.mines, exploded=exploded))


@pytest.mark.parametrize("skin", skins.SKINS)
def test_the_shown_mines_are_hidden_cells(skin):
    read = mswp.load(lost(skin), cut="none")
    assert read == POSITION
    shot = read.graph.graph["screenshot"]
    assert (set(shot["mines"]), shot["exploded"]) == (BOARD.mines - POSITION.marks, GUESS)


def test_the_last_click_is_judged():
    loss = mswp.review_loss(mswp.analyse(mswp.load(lost(), total=22)))
    assert (loss.cell, loss.verdict) == (GUESS, "needless")
    assert loss.risk == pytest.approx(BEFORE.probabilities[GUESS])
    assert loss.safe in BEFORE.safe


def test_analyse_gives_the_verdict_if_the_exploded_cell_can_be_told(run):
    result = run("analyse", "-", "--mines", 22, input=lost())
    assert result.exit_code == 0
    assert "a needless guess" in result.stderr
    result = run("analyse", "-", input=lost(exploded=None))
    assert "cannot be told" in result.stderr
    assert "verdict" not in result.stderr
