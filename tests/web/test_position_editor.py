"""Editing a position."""

from dataclasses import replace

import pytest

import mswp
from mswp.web.position_editor import UNDO_STEPS, EditorState, UndoHistory

EMPTY = EditorState(mswp.load(b"1HH\nHHH\n"))
SIGNS = {"hidden": "H", "flag": "F", "mine": "*", "safe": "S", "2": "2"}


@pytest.mark.parametrize("before", SIGNS)
def test_an_edit_replaces_whatever_the_cell_was(before):
    for what, sign in SIGNS.items():
        state = EMPTY.edited((1, 0), before).edited((1, 0), what)
        assert state.position == mswp.load(f"1 {sign} H\nH H H\n".encode())


def test_a_mine_can_show_a_clue(boards):
    position = mswp.Game(mswp.load(boards / "honeycomb.hexcells")).position
    cell = position.hidden[0]
    state = EditorState(replace(position, variant=[*position.variant, "area"])).edited(
        cell, "area:2"
    )
    assert cell in state.position.known and state.position.clues[cell] == mswp.Clue("area", 2)


def test_an_edit_ends_an_assumption_and_a_number_takes_none():
    state = EMPTY.assuming((0, 1), "mine").edited((0, 1), "1")
    assert not state.assume and state.flagged((0, 1)) == state
    with pytest.raises(mswp.Error, match="already revealed"):
        state.assuming((0, 1), "safe")


def test_undo_goes_back_a_limited_way_and_a_change_ends_redo():
    history = UndoHistory(EMPTY)
    for total in range(UNDO_STEPS + 1):
        history.change(EMPTY.with_total(total))
    for _ in range(UNDO_STEPS + 1):
        history.undo()
    assert history.state.position.total == 0
    history.change(EMPTY)
    history.redo()
    assert history.state == EMPTY
