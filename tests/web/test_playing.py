"""The tab Play, and what it keeps to itself."""

import pytest

import mswp
from mswp.play import GameSession
from mswp.web.workbench import Workbench

# The same to a player, until one of the two cells at the bottom right is opened.
TWINS = [b"HHHHHM\nHHHHHH\nHHHMMM\nHHHM" + end for end in (b"MH\n", b"HM\n")]
# The same mines, and keys that differ in the letters that no open cell shows.
CIPHER_TWINS = [
    b"variant: cipher\nsecrets: A=0 B=1 %b\nHHHH\nHHMM\nHMHM\nHMMH\n" % key
    for key in (b"C=2 D=3", b"C=3 D=2")
]


def all_that_is_told(client, board):
    """Every answer that the page can get during a game, but for the clock and the saved game."""
    told = []

    def note(parts):
        told.append(parts | {"view": parts["view"] | {"began": 0, "document": ""}})

    note(client.do("open", board, tab="play"))
    for name, cell in [("dig", 0), ("flag", 5), *[("hint", "")] * 3, ("chances", ""), ("undo", "")]:
        note(client.do(name, cell=cell))
    assert client.parts["view"]["outcome"] is None
    formats = client.ask("formats").json()["subjects"]
    for subject in ("position", "board", "solution", "review"):
        for name in [entry["name"] for entry in formats["position"]] + ["mbf", "saved"]:
            told.append(client.ask("file", subject=subject, format=name).content)
    for name in sorted(set(Workbench.COMMANDS) - {"example", "open"}):
        told.append(reply := client.send(name, tab="play"))
        for tab in ("analyse", "steps", "play") * ("error" not in reply):
            note(client.do("show", tab=tab))
    return told


@pytest.mark.parametrize("twins", [TWINS, CIPHER_TWINS])
def test_no_reply_during_a_game_depends_on_a_hidden_mine_or_a_secret(connect, twins):
    one, other = (all_that_is_told(connect(), board) for board in twins)
    for said, also in zip(one, other, strict=True):
        assert said == also


def test_the_seed_and_the_board_are_told_only_at_the_end(client):
    seed = 918273645546
    client.do("open", spec="9x9/20", seed=seed, tab="play")
    client.do("dig", cell=40)
    assert list(client.ask("formats").json()["subjects"]) == ["game", "position"]
    assert str(seed) not in "".join(client.heard)
    board = mswp.generate("9x9/20", seed=seed, start="safe", first=(4, 4))[0]
    parts = client.do("dig", cell=list(board.graph).index(min(board.mines)))
    assert (parts["view"]["outcome"], parts["view"]["seed"]) == ("lost", str(seed))
    assert parts["picture"].count(": known mine<") == 20
    assert parts["advice"]["text"].startswith("Lost")
    assert mswp.load(client.ask("file", subject="board", format="rows").content) == board


def test_a_bare_graph_is_dealt_on(client):
    edges = {"body": b"a b\nb c\nc d\n", "name": "path.edges", "tab": "play"}
    assert "fill in Mines" in client.send("open", **edges)["error"]
    assert client.do("open", mines=1, **edges)["view"]["left"] == 1
    assert "has 6 mines" in client.send("open", TWINS[0], mines=1)["error"]


def test_a_saved_game_goes_on_and_a_finished_one_is_reviewed(client):
    session = GameSession(mswp.load(TWINS[0]))
    for cell, tab in {(0, 0): "play", (5, 0): "steps"}.items():
        session.dig(cell)
        parts = client.do("open", mswp.render(session.recording).encode(), tab="analyse")
        assert parts["view"]["tab"] == tab
    assert "Lost" in parts["page"] and "<style" not in parts["page"]


def test_a_deal_has_the_chosen_difficulty(client):
    client.do("open", spec="8x8/12", level=2, seed=1, tab="play")
    position = mswp.load(client.do("dig", cell=27)["kept"].encode())
    board = mswp.generate("8x8/12", no_guess=True, difficulty=2, seed=1, first=(3, 3))[0]
    assert position == mswp.Game(board).position
    assert mswp.rate(board).difficulty == 2


@pytest.mark.parametrize("level", ["honeycomb.hexcells", "mosaic.puz", "variants.14mv"])
def test_a_level_is_played_as_it_is(client, boards, level):
    parts = client.do("open", (boards / level).read_bytes(), name=level, tab="play")
    game = mswp.Game(next(mswp.load_all(boards / level)))
    assert parts["picture"] == mswp.render(game.position, "svg")


def test_a_wrong_flag_is_not_called_a_mine(client):
    client.do("open", b"variant: checked\nR M H H", tab="play")
    said = client.do("flag", cell=3)["advice"]["text"]
    assert said.startswith("Lost: (3 0) was safe, and a wrong flag loses. A safe move existed.")


def test_a_level_shows_its_text(client, boards):
    lines = (boards / "honeycomb.hexcells").read_text("utf-8").split("\n")
    lines[3] = "Mind the gap."
    parts = client.do("open", "\n".join(lines).encode(), name="level.hexcells", tab="play")
    assert "Mind the gap." in parts["picture"]


@pytest.mark.parametrize(
    ("rows", "outcome"), [(b"3F4F2\nHH4HH\n", None), (b"3F4F3\nHH4HH\n", "won")]
)
def test_a_pencil_puzzle_opens_with_its_flags(client, rows, outcome):
    parts = client.do("open", rows, tab="play")
    assert mswp.load(parts["kept"].encode()).marks >= {(1, 0), (3, 0)}
    assert parts["view"]["outcome"] == outcome
