"""Recent work, as the server keeps it."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from random import Random

import pytest

import mswp
from mswp.web import analyse_tab, limits
from web.conftest import Client

ROWS = b"mines: 2\n121\nHHH\n"
SAMPLES = Path(__file__).parent / "recent"
COMMANDS = {
    "analyse": ["edit"] * 4 + ["flag", "assume", "total", "undo", "undo", "redo", "open"],
    "play": ["dig"] * 3 + ["flag", "flag", "undo", "undo", "retry", "next", "chances", "open"],
    "steps": ["open"],
}


def entries(client):
    return client.ask("recent").json()["entries"]


def screen(client, tab):
    """What a tab shows, without the clock and the numbers that each server gives anew."""
    parts = client.do("show", tab=tab)
    own = ("revision", "sheet", "document", "began", "seconds")
    view = {name: value for name, value in parts["view"].items() if name not in own}
    return view, parts["page" if tab == "steps" else "picture"], parts["findings"]


def random_command(rng):
    tab = rng.choices(list(COMMANDS), [6, 6, 1])[0]
    name, fields = rng.choice(COMMANDS[tab]), {"cell": rng.randrange(16)}
    if name == "open":
        variant = rng.choice(["", "", "liar", "2E"]) if tab != "steps" else ""
        fields = {"spec": "4x4/3", "seed": rng.randrange(99), "variant": variant}
    elif name == "total":
        fields = {"mines": rng.randrange(6)}
    elif name in ("edit", "assume"):
        fields["what"] = rng.choice(["mine", "safe", *(["hidden", "1", "2"] * (name == "edit"))])
    return tab, name, fields


def test_random_work_with_reloads_and_restarts_ends_as_it_does_without(
    serve, monkeypatch, tmp_path
):
    monkeypatch.setattr(analyse_tab, "advise", lambda *_: None)  # play-outs only take time here
    rng = Random(25)
    with ExitStack() as stack:
        server = serve()
        with monkeypatch.context() as other:
            other.setenv("MSWP_STATE_DIR", str(tmp_path))
            control = Client(serve().address, stack)
        client = Client(server.address, stack)
        for one in (client, control):
            for tab in COMMANDS:
                one.do("open", spec="4x4/3", seed=1, tab=tab)
        for turn in range(1, 81):
            tab, name, fields = random_command(rng)
            errors = []
            for one in (client, control):
                one.do("show", tab=tab)
                errors.append(one.send(name, **fields).get("error"))
            assert errors[0] == errors[1]
            if turn % 7 == 0:
                client = Client(server.address, stack)
            if turn % 20 == 0:
                server.stop()
                server = serve()
                client = Client(server.address, stack)
                newest = {entry["tab"]: entry["key"] for entry in reversed(entries(client))}
                for key in newest.values():
                    client.do("restore", key=key)
                for tab in COMMANDS:
                    assert screen(client, tab) == screen(control, tab), (turn, tab)


def test_the_list_is_short_and_one_tab_does_not_crowd_out_another(
    client, monkeypatch, state_folder
):
    monkeypatch.setattr(limits, "RECENT_PER_TAB", 2)
    client.do("open", b"RM\nHH\n", tab="steps", name="level.txt")
    for name in "abc":
        client.do("open", ROWS, tab="analyse", name=name)
    titles = [entry["title"].partition(":")[0] for entry in entries(client)]
    assert titles == ["c", "b", "level.txt"]
    client.do("forget")
    assert entries(client) == list((state_folder / "recent").iterdir()) == []


def test_two_servers_never_overwrite_each_other(connect):
    one, other = connect(), connect()
    one.do("open", ROWS)
    other.do("restore", key=entries(one)[0]["key"])
    one.do("edit", cell=3, what="flag")
    entries(one)
    other.do("total", mines=1)
    assert [entry["title"] for entry in entries(other)] == [
        "3×2, 1 mine, 1 edit",
        "3×2, 2 mines, 1 edit",
    ]


def test_a_damaged_file_or_an_unknown_key_is_one_error(client, state_folder):
    client.do("open", ROWS)
    [entry], [file] = entries(client), (state_folder / "recent").iterdir()
    file.write_bytes(file.read_bytes()[:-20])
    assert "cannot be read" in client.send("restore", key=entry["key"])["error"]
    assert "no longer" in client.send("restore", key=f"../recent/{entry['key']}")["error"]
    file.write_bytes(b"\xff")
    assert entries(client) == []


def test_the_page_is_told_if_work_cannot_be_kept(connect, state_folder):
    state_folder.write_text("a file, where the folder should be")
    client = connect()
    client.do("open", ROWS)
    assert "cannot be kept" in client.until(lambda parts: parts.get("unkept"))["unkept"]


@pytest.mark.parametrize(
    ("tab", "expected"),
    [
        ("analyse", {"total": 2, "marks": 1, "assumed": [[4, "1 1", "safe"]], "redo": True}),
        ("play", {"left": 4, "outcome": None, "dealing": True, "undo": True}),
        ("steps", {"subject": "review"}),
    ],
)
def test_stored_work_stays_readable(client, state_folder, tab, expected):
    shutil.copytree(SAMPLES, state_folder / "recent")
    [key] = [entry["key"] for entry in entries(client) if entry["tab"] == tab]
    view = client.do("restore", key=key)["view"]
    assert {name: view[name] for name in expected} == expected
    if tab == "analyse":
        assert mswp.load(client.do("redo")["kept"].encode()).total == 3
