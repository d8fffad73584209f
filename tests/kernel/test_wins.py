"""`analyse --playouts`."""

import json
import pickle

import pytest

import mswp

pytestmark = pytest.mark.usefixtures("with_kernel")

CORNER = "mines: 14\n2" + " ?" * 8 + "\n" + ("?" + " ?" * 8 + "\n") * 8


def test_the_advice_follows_the_chances(run):
    line = ["analyse", "-", "--playouts", 70, "--candidate", "1 1", "--format", "json"]
    found = json.loads(run(*line, input=CORNER).stdout)
    wins = found["wins"]
    assert len(wins) == 6 and wins["1 1"]["playouts"] == 70
    assert all(0 < win["error"] < 0.05 for win in wins.values())
    assert found["best"]["cell"] == max(wins, key=lambda cell: wins[cell]["chance"])
    assert "play-outs" in found["best"]["why"] and found["best"]["win"] is None
    assert json.loads(run(*line, "--jobs", 1, input=CORNER).stdout) == found
    assert json.loads(run(*line, "--seed", 1, input=CORNER).stdout) != found


def test_an_endgame_is_exact():
    analysis = mswp.analyse(mswp.Position(mswp.topology("3x3"), total=2), playouts=5)
    assert analysis.wins[analysis.best.cell] == mswp.WinChance(analysis.best.win, 0, 0)
    assert pickle.loads(pickle.dumps(analysis)).wins == analysis.wins


def test_a_safe_cell_stays_the_advice_and_a_sure_mine_never_wins():
    numbers = {(0, 0): 1, (1, 0): 1, (0, 1): 1}
    position = mswp.Position(mswp.topology("9x9"), numbers, 12)
    analysis = mswp.analyse(position, playouts=40, candidates=[(1, 1), (8, 8)])
    assert analysis.best.cell in analysis.safe
    assert list(analysis.wins) == [analysis.best.cell, (8, 8), (1, 1)]
    assert analysis.wins[1, 1] == mswp.WinChance(0, 0, 0)


def test_the_time_limit_leaves_the_chances_so_far():
    position = mswp.load(CORNER.encode())
    analysis = mswp.analyse(position, playouts=10**9, time_limit=1.5)
    assert analysis.stopped and analysis.exact and len(analysis.wins) == 5
    assert analysis.best.cell == next(iter(analysis.wins))


@pytest.mark.parametrize(
    ("more", "options", "cause"),
    [
        ({"total": 3, "variant": "connected"}, {"playouts": 9}, "variant"),
        ({}, {"playouts": 9}, "total"),
        ({"total": 3}, {"playouts": 0}, "at least 1"),
        ({"total": 3}, {"playouts": 9, "candidates": [(0, 0)]}, "already revealed"),
        ({"total": 3}, {"playouts": 9, "candidates": [(7, 7)]}, "7"),
    ],
)
def test_what_cannot_be_played_out_is_refused(more, options, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.analyse(mswp.Position(mswp.topology("4x4"), {(0, 0): 1}, **more), **options)
