"""The verdict on a loss, from the position before it."""

import pytest

import mswp


@pytest.mark.parametrize(
    ("rows", "cell", "verdict", "risk", "safe"),
    [
        (b"mines: 1\n1 H\n1 H\n", (1, 0), "guess", 0.5, None),
        (b"mines: 1\n1 H H\n1 H H\n", (1, 0), "needless", 0.5, {(2, 0), (2, 1)}),
        (b"mines: 1\n1 H H\n", (1, 0), "blunder", 1, {(2, 0)}),
        (b"mines: 1\n1 H H\n", (2, 0), "proved", 0, None),
        (b"0 1 H\n0 1 H\ncut: left\n", (2, 0), "guess", 0.5, None),
    ],
)
def test_the_verdict_and_the_risk(rows, cell, verdict, risk, safe):
    loss = mswp.review_loss(mswp.analyse(mswp.load(rows)), cell)
    assert (loss.verdict, loss.risk) == (verdict, pytest.approx(risk))
    assert loss.safe in (safe or {None})


def test_the_risk_follows_the_density_and_the_text_names_what_is_unknown():
    loss = mswp.review_loss(mswp.analyse(mswp.load(b"1 H H\n1 H H\n"), density=0.3), (2, 0))
    assert (loss.verdict, loss.risk) == ("guess", pytest.approx(0.3))
    assert "the mine total is not known" in loss.text


@pytest.mark.parametrize("cell", [None, (0, 0), (9, 9)])
def test_the_cell_must_be_hidden(cell):
    with pytest.raises(mswp.Error, match="hidden cell that exploded"):
        mswp.review_loss(mswp.analyse(mswp.load(b"1 H H\n")), cell)
