"""Undo, retry, saving and resuming."""

from pathlib import Path

import networkx as nx
import pytest

import mswp
from mswp.play import GameSession, first_session
from mswp.plugin.loader import load_played

SAMPLE = Path(__file__).parents[1] / "files" / "written" / "game.mswp"


def resumed(current):
    return GameSession.resume(load_played(mswp.render(current.recording).encode()))


def played(current, clicks):
    """It digs safe cells and flags mines, and gives the position after each click."""
    current.dig(next(c for c in current.position.hidden if c not in peek(current)))
    seen = [current.position]
    while len(seen) < clicks and not current.outcome:
        cell = next(c for c in current.position.hidden if c not in current.position.marks)
        (current.flag if cell in peek(current) else current.dig)(cell)
        seen.append(current.position)
    return seen


def peek(current):
    return current.recording.board.mines if current.dealt else ()


def test_undo_goes_back_click_by_click_but_keeps_the_deal():
    current = first_session("beginner", seed=3)
    seen = played(current, 1000)
    assert current.outcome == "won"
    for position in reversed(seen[:-1]):
        current.undo()
        assert (current.position, current.outcome, current.board) == (position, None, None)
    with pytest.raises(mswp.IllegalMove, match="nothing to undo"):
        current.undo()
    assert current.recording.undone == len(seen) - 1


def test_a_chord_that_lost_is_undone_whole():
    current = GameSession(mswp.load(b"H R H\nH H M\nH H H"))
    current.flag((0, 0))
    before = current.position
    current.dig((1, 0))
    assert (current.outcome, current.clicks[-1].action) == ("lost", "chord")
    assert resumed(current).hit == (2, 1)
    current.undo()
    assert (current.position, current.outcome) == (before, None)


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("beginner", {}),
        ("hex:5x5/5", {"start": "any"}),
        ("5x5/7", {"variant": "liar"}),
        ("honeycomb.hexcells", {}),
        ("kaye.txt", {}),
        ("house.txt", {}),
    ],
)
def test_a_saved_game_goes_on_where_it_was_left(source, settings, boards):
    current = first_session(str(boards / source) if "." in source else source, seed=1, **settings)
    played(current, 4)
    current.undo()
    again = resumed(current)
    assert (again.position, again.recording) == (current.position, current.recording)
    assert again.retry().position == current.retry().position


def test_a_puzzle_keeps_its_total_hidden():
    current = first_session(mswp.Position(nx.path_graph(3), {1: 2}))
    current.flag(0)
    assert resumed(current).position == current.position
    assert current.position.total is None


def test_cells_may_be_named_as_the_lines_of_the_file():
    names = ["clicks", "end", "board: rows", " a\nb", "#", "mswp saved game"]
    current = GameSession(mswp.Board(nx.path_graph(names), names[::2]))
    for cell in names[1:-1]:
        (current.flag if cell in names[::2] else current.dig)(cell)
    assert resumed(current).recording == current.recording


def test_the_written_sample_still_resumes():
    current = first_session(str(SAMPLE))
    assert [click.action for click in current.clicks] == [
        "reveal",
        "mark",
        "unmark",
        "mark",
        "chord",
    ]
    assert (current.seconds, current.undone, current.position.marks) == (12.5, 1, {(1, 2)})
    assert len(current.position.numbers) == 7


def test_a_file_that_is_cut_anywhere_is_refused():
    data = SAMPLE.read_bytes()
    for end in range(1, len(data) - 1):
        with pytest.raises(mswp.ParseError):
            load_played(data[:end], "saved")


def test_comments_code_fences_and_windows_line_ends_change_nothing():
    text = (
        "```\n# from Tuesday\n" + SAMPLE.read_text().replace("clicks", "\nclicks\n# mine") + "```"
    )
    assert load_played(text.replace("\n", " \r\n").encode("utf-16")) == load_played(SAMPLE)


def test_an_illegal_click_is_named():
    saved = load_played(SAMPLE.read_bytes().replace(b"unmark", b"mark"))
    with pytest.raises(mswp.Error, match="click 3 of the saved game is illegal"):
        GameSession.resume(saved)
