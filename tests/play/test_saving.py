"""Undo, retry, saving and resuming."""

import os
import signal
import subprocess
from pathlib import Path

import networkx as nx
import pytest

import mswp
from mswp.play import GameSession, first_session
from mswp.play.saved_games import SavedGames
from mswp.plugin.loader import load_played

SAMPLE = Path(__file__).parents[1] / "files" / "written" / "game.mswp"


def resumed(session):
    return GameSession.resume(load_played(mswp.render(session.recording).encode()))


def played(session, clicks):
    """It digs safe cells and flags mines, and gives the position after each click."""
    session.dig(next(c for c in session.position.hidden if c not in peek(session)))
    seen = [session.position]
    while len(seen) < clicks and not session.outcome:
        cell = next(c for c in session.position.hidden if c not in session.position.marks)
        (session.flag if cell in peek(session) else session.dig)(cell)
        seen.append(session.position)
    return seen


def peek(session):
    return session.recording.board.mines if session.has_board else ()


def test_undo_goes_back_click_by_click_but_keeps_the_deal():
    session = first_session("beginner", seed=3)
    seen = played(session, 1000)
    assert session.outcome == "won"
    for position in reversed(seen[:-1]):
        session.undo()
        assert (session.position, session.outcome, session.board) == (position, None, None)
    with pytest.raises(mswp.IllegalMove, match="nothing to undo"):
        session.undo()
    assert session.recording.undone == len(seen) - 1


def test_a_chord_that_lost_is_undone_whole():
    session = GameSession(mswp.load(b"H R H\nH H M\nH H H"))
    session.flag((0, 0))
    before = session.position
    session.dig((1, 0))
    assert (session.outcome, session.clicks[-1].action) == ("lost", "chord")
    assert resumed(session).hit == (2, 1)
    session.undo()
    assert (session.position, session.outcome) == (before, None)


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
    session = first_session(str(boards / source) if "." in source else source, seed=1, **settings)
    played(session, 4)
    session.undo()
    again = resumed(session)
    assert (again.position, again.recording) == (session.position, session.recording)
    assert again.retry().position == session.retry().position


def test_a_puzzle_keeps_its_total_hidden():
    session = first_session(mswp.Position(nx.path_graph(3), {1: 2}))
    session.flag(0)
    assert resumed(session).position == session.position
    assert session.position.total is None


def test_cells_may_be_named_as_the_lines_of_the_file():
    names = ["clicks", "end", "board: rows", " a\nb", "#", "mswp saved game"]
    session = GameSession(mswp.Board(nx.path_graph(names), names[::2]))
    for cell in names[1:-1]:
        (session.flag if cell in names[::2] else session.dig)(cell)
    assert resumed(session).recording == session.recording


def test_the_written_sample_still_resumes():
    session = first_session(str(SAMPLE))
    assert [click.action for click in session.clicks] == [
        "reveal",
        "mark",
        "unmark",
        "mark",
        "chord",
    ]
    assert (session.seconds, session.undone, session.position.marks) == (12.5, 1, {(1, 2)})
    assert len(session.position.numbers) == 7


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


def test_a_game_reloads_with_the_outcome_that_it_had():
    lost, unfinished, won = (GameSession(mswp.load(b"R M H")) for _ in range(3))
    for session in (lost, unfinished):
        session.play(mswp.Move("reveal", (2, 0)))
    lost.play(mswp.Move("reveal", (1, 0)))
    won.dig((2, 0))
    for session, outcome in [(lost, "lost"), (unfinished, None), (won, "won")]:
        again = resumed(session)
        assert (again.outcome, again.position) == (outcome, session.position)
        assert mswp.review(again.recording).outcome == (outcome or "unfinished")


def test_the_written_sample_of_a_cleared_game_is_still_unfinished():
    session = first_session(str(SAMPLE.with_name("unfinished.mswp")))
    assert (session.cleared, session.outcome) == (True, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"name,grade\n", "is not a saved game"), (SAMPLE.read_bytes(), "holds another saved game")],
)
def test_save_replaces_no_other_file(run, tmp_path, content, cause):
    (file := tmp_path / "kept").write_bytes(content)
    result = run("play", "beginner", "--save", file, input="reveal 0 0\n")
    assert (result.exit_code, result.stdout, file.read_bytes()) == (2, "", content)
    assert cause in result.stderr


def test_a_new_deal_does_not_replace_the_game_that_gave_its_shape(run, tmp_path):
    (file := tmp_path / "g.mswp").write_bytes(SAMPLE.read_bytes())
    assert run("play", file, "--mines", 3, "--save", file, input="reveal 0 0\n").exit_code == 2
    assert file.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("second_is_played", [False, True])
def test_a_new_game_does_not_replace_the_resumed_one(tmp_path, monkeypatch, second_is_played):
    monkeypatch.chdir(tmp_path)
    Path("g.mswp").write_bytes(SAMPLE.read_bytes())
    first = first_session("g.mswp")
    saves = SavedGames(first, "g.mswp", "g.mswp")
    first.flag((1, 2))
    saves.sessions.append(second := first.next())
    if second_is_played:
        second.flag((3, 0))
    assert saves.save_at_exit() == ("game-1.mswp" if second_is_played else "g.mswp")
    assert first_session("g.mswp").clicks == first.clicks


def test_a_file_that_changed_during_the_game_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saves = SavedGames(session := GameSession(mswp.load(b"R M H")), "g.mswp")
    assert saves.save(session) == saves.save(session) == "g.mswp"
    Path("g.mswp").write_text("notes")
    assert (saves.save(session), Path("g.mswp").read_text()) == ("game-1.mswp", "notes")


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_an_interrupted_game_is_saved(command, tmp_path, name):
    arguments = [*command, "play", "expert", "--save", tmp_path / "g.mswp"]
    with subprocess.Popen(arguments, stdin=-1, stdout=-1, text=True, bufsize=1) as game:
        print("reveal 3 3", file=game.stdin)
        for _ in range(2):
            game.stdout.readline()
        game.send_signal(number := getattr(signal, name))
        assert game.wait(30) == 128 + number
    assert first_session(str(tmp_path / "g.mswp")).clicks == [mswp.Click("reveal", (3, 3))]
