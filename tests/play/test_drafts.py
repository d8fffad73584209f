"""Editing a position."""

from dataclasses import replace

import pytest

import mswp
from mswp.play.position_editor import UNDO_STEPS, Draft, History

EMPTY = Draft(mswp.load(b"1HH\nHHH\n"))
SIGNS = {"hidden": "H", "flag": "F", "mine": "*", "safe": "S", "2": "2"}


@pytest.mark.parametrize("before", SIGNS)
def test_an_edit_replaces_whatever_the_cell_was(before):
    for what, sign in SIGNS.items():
        draft = EMPTY.edited((1, 0), before).edited((1, 0), what)
        assert draft.position == mswp.load(f"1 {sign} H\nH H H\n".encode())


def test_a_mine_can_show_a_clue(boards):
    position = mswp.Game(mswp.load(boards / "honeycomb.hexcells")).position
    cell = position.hidden[0]
    draft = Draft(replace(position, variant=[*position.variant, "area"])).edited(cell, "area:2")
    assert cell in draft.position.known and draft.position.clues[cell] == mswp.Clue("area", 2)


def test_an_edit_ends_an_assumption_and_a_number_takes_none():
    draft = EMPTY.assuming((0, 1), "mine").edited((0, 1), "1")
    assert not draft.assume and draft.flagged((0, 1)) == draft
    with pytest.raises(mswp.Error, match="already revealed"):
        draft.assuming((0, 1), "safe")


def test_undo_goes_back_a_limited_way_and_a_change_ends_redo():
    history = History(EMPTY)
    for total in range(UNDO_STEPS + 1):
        history.change(EMPTY.with_total(total))
    for _ in range(UNDO_STEPS + 1):
        history.undo()
    assert history.draft.position.total == 0
    history.change(EMPTY)
    history.redo()
    assert history.draft == EMPTY
