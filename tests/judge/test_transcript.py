"""Transcripts as people save them."""

import json

import networkx as nx
import pytest

import mswp

SMALL = mswp.load(b"H H M M\nH H M H\nH H H H\n")
PLAIN = (
    "guess reveal 0 0\nmark 2 0\nmark 2 1\nreveal 2 2\nreveal 3 1\nreveal 3 2\nmark 3 0\ngame won\n"
)
LINES = PLAIN.splitlines()
SUMMARY = "moves: ok; won; 6 proved, 1 fair guess"


def summary(board, data):
    data = data if isinstance(data, bytes) else data.encode()
    return str(mswp.replay(board, data)).splitlines()[-1]


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.upper(),
        PLAIN.strip(),
        PLAIN.replace("won", "won!"),
        *(PLAIN.replace(" ", gap) for gap in ("\t", ",", ";", ", ", "   ", "\xa0")),
        *(PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,,\n", "  # why\n")),
        *(PLAIN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-le")),
        ("Résumé\n" + PLAIN).encode("cp1252"),
        PLAIN.replace(" 2 1", " (2, 1)").replace(" 3 0", "[3,0]"),
        PLAIN.replace(" 2 1", " 02 1.0").replace(" 3 0", " 3e+00 \uff10"),
        "\n".join(f'"{line}"' for line in LINES),
        "\n".join(",".join(f'"{word}"' for word in line.split()) for line in LINES),
        "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in LINES),
        "mswp: note: from standard error\n" + PLAIN,
        "# board elsewhere.txt\n" + PLAIN.replace("mark 2 1", "# board is 4x3\nmark 2 1"),
        "action,column,row\n" + PLAIN,
        "Mark Smith\nGame 3: my solver\n" + PLAIN + "Solved in 0.3 s\n",
    ],
)
def test_these_all_read_the_same(data):
    assert summary(SMALL, data) == SUMMARY


def test_skipped_text_gets_a_note(caplog):
    summary(SMALL, "My moves\n" + PLAIN)
    assert "moves: skipped line 1" in caplog.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no move"),
        ("H H M M\nH H M H\n", "no move"),
        (b"\x89PNG\0\0\0\x81", "binary data"),
        ("revael 0 0\n" + PLAIN, "moves:1:1: cannot read 'revael 0 0'"),
        ("click 0 0\n" + PLAIN, "moves:1:1"),
        ("12:00 INFO guess reveal 0 0\n" + PLAIN, "moves:1:1"),
        (PLAIN.replace("mark 2 1", "  flag 2 1"), "moves:3:3: cannot read 'flag 2 1'"),
        (PLAIN.replace("mark 2 1", "mark"), "moves:3:1"),
        (PLAIN.replace("mark 2 1", "guess unmark 2 0"), "moves:3:1"),
        (PLAIN.replace("won", "over"), "moves:8:1.*one of won, lost"),
        ('{"moves": [', "moves:1:12: bad JSON"),
        ('{"moves": ' + "[" * 100_000, "bad JSON"),
        ('{"moves": [{"action": "dig", "cell": "0 0"}]}', "not the JSON of `mswp solve`"),
        ('{"moves": [], "outcome": "drawn"}', "not the JSON of `mswp solve`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_names_its_cause(data, cause):
    with pytest.raises(mswp.ParseError, match=cause):
        summary(SMALL, data)


def test_indented_json_is_read():
    data = json.loads(mswp.render(mswp.solve(SMALL, strategy="safest"), "json"))
    assert summary(SMALL, json.dumps(data, indent=2)) == SUMMARY


NAMES = [
    *["board", "game won", "reveal", "a", "A", "a,", "a b", "a  b", "a,b", "(a b)", " a", ""],
    *["#1", "x#y", '"a"', 'a"', "it's", "back\\slash", "two\nlines", "a\xa0b", "é", "\x1b[0m"],
    *["1", "01", "1.0", ",", ";a", ":a", "mswp: x", ',"a"', "\ud800", "a: b", (7, "x"), -1, 2.5],
]


@pytest.mark.parametrize("form", ["moves", "json"])
@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_every_name_that_solve_prints_reads_back(name, form):
    graph = nx.empty_graph(NAMES)
    graph.add_edge("hub", name)
    board = mswp.Board(graph, [name, "a" if name != "a" else "A"], ["hub"])
    text = mswp.render(mswp.solve(board, guess=False, explain=True), form)
    game = mswp.replay(board, text.encode(errors="backslashreplace")).as_dict()["files"][0]
    assert game["faults"] == 0
    assert [move["cell"] for move in game["games"][0]["moves"]] == [mswp.cell_name(name)]


def test_a_loose_name_counts_only_if_it_fits_one_cell():
    board = mswp.Board(nx.empty_graph(["Hall", "den", "DEN", "x"]), ["x"])
    lines = ["guess reveal hall", "guess reveal Den"]
    moves = mswp.replay(board, lines).as_dict()["files"][0]["games"][0]["moves"]
    assert [(m["cell"], m["verdict"]) for m in moves] == [("Hall", "fair"), ("Den", "illegal")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((SMALL,), "no transcript"),
        ((SMALL, 3), "not int"),
        ((mswp.Game(SMALL), LINES), "needs a Board"),
        ((b"H 1 H", LINES), "is a position"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.replay(*arguments)
