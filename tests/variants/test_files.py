"""Boards and positions under every rule are saved whole, and can be typed by hand."""

import json
import pickle
from random import Random

import networkx as nx
import pytest

import mswp
from mswp import Clue

GRID = mswp.Board(mswp.topology("5x5")).graph
MINES = {(0, 0), (1, 0), (3, 1), (1, 2), (2, 2), (4, 3), (0, 4), (2, 4)}
WITH_SECRETS = ["2E", "2E^", "2L", "2L'", "2I", "several(most=3)", "negative", "modulo(2I,by=4)"]
OTHERS = ["1E'", "2P", "2X", "2E'", "liar(1M)", "2E 2I number", "2A 1T"]
FORMATS = ["rows", "graph", "json", "graphml", "gml"]


def dealt(variant, seed=0):
    return mswp.Board(GRID, MINES, [(2, 1), (0, 3), (4, 4)], variant=variant, secrets=Random(seed))


def load(text, **options):
    return mswp.load(text.encode(), **options)


@pytest.mark.parametrize("variant", WITH_SECRETS + OTHERS)
def test_a_board_keeps_its_secrets_and_a_position_has_none(variant):
    board = dealt(variant)
    position = mswp.Game(board).position
    assert pickle.loads(pickle.dumps(board)) == board
    for format in FORMATS:
        assert load(mswp.render(board, format)) == board
        assert load(text := mswp.render(position, format)) == position
        assert "secret" not in text
    saved = mswp.render(mswp.Recording(board, [mswp.Click("mark", (0, 0))]), "saved")
    assert load(saved) == board


def test_secrets_that_are_all_as_usual_are_not_dealt_again():
    board = dealt("negative")
    plain = mswp.Board(GRID, MINES, variant="negative", secrets=dict.fromkeys(board.secrets, 0))
    assert load(mswp.render(plain)) == plain


def test_a_rule_with_secrets_is_saved_beside_the_user_s_attributes():
    graph = nx.path_graph(5)
    graph.graph["secrets"] = "mine"
    board = mswp.Board(graph, [1], variant="several groups(size=1)", secrets=Random(0))
    back = load(mswp.render(board, "json"))
    assert back == board
    assert back.graph.graph == {"secrets": "mine"}


@pytest.mark.parametrize("line", ['"left out"=north', "left out = north  # up", "left out=north,"])
def test_secrets_are_typed_by_name(line):
    board = load(f"variant: 2i\nM M\nR H\nSecrets: {line}\n")
    assert board.secrets == {"left out": "north"}
    assert board.clues[0, 1].value == 1


@pytest.mark.parametrize("header", ["1t'", '"1T\'"', "'1T''", "1T\u2019,,", "IN-TRIPLET"])
def test_an_id_keeps_its_apostrophe(header):
    assert load(f"variant: {header}\nM M M\nH H H\n").variant == ("in-triplet",)


@pytest.mark.parametrize(
    ("variant", "rows", "values"),
    [
        ("2E", "A ? ?\nH F C\n? ? ?", ["A", "C"]),
        ("2E", "My puzzle\nA??\n??C\n???", ["A", "C"]),
        ("2E", "A,?,?\n?,?,(C)\n?,?,?", ["A", "C"]),
        ("1E'", "-2 ? ?\n? ? 1\n? ? ?", [-2, 1]),
        ("1E'", "2↔ ? ?\n? ? 1↕\n? ? ?", [-2, 1]),
        ("2P", "2√2 ? ?\n? ? 2\n? ? ?", [8, 4]),
        ("2P", "√2 ? ?\n? ? 2\n? ? ?", [2, 4]),
        ("2P", "8 ? ?\n? ? 2\n? ? ?", [8, 2]),
        ("2X", "1,2 ? ?\n? ? 0,1\n? ? ?", ["1,2", "0,1"]),
        ("2X", "(1,2),?,?\n?,?,(0,1)\n?,?,?", ["1,2", "0,1"]),
    ],
)
def test_cells_are_typed_as_what_they_show(variant, rows, values):
    for position in (load(f"variant: {variant}\n{rows}"), load(rows, variant=variant)):
        assert position.variant == mswp.variant(variant)
        shown = {cell: clue.value for cell, clue in position.clues.items()}
        assert shown == {(0, 0): values[0], (2, 1): values[1]}


def test_the_letters_f_and_h_are_told_from_flags_and_hidden_cells():
    rest = "\n? ? ? ? ? ? ? ?" * 7
    position = load(f"variant: 2E\nA (F) (H) f h ? ? ?{rest}")
    assert [clue.value for clue in position.clues.values()] == ["A", "F", "H"]
    assert position.marks == {(3, 0)}
    with pytest.raises(mswp.ParseError, match=r":2: F could be a flag or a clue: write f or \(F\)"):
        load(f"variant: 2E\nA F ? ? ? ? ? ?{rest}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variant: 2E\nA ?\n? G", "'G' is not a cell, and the clue 'cipher' cannot show it"),
        ("variant: 2E\nA ?\n? B ?", "this row has 3 cells"),
        ("variant: 2E 2E^\nA ?\n? ?", "could be cipher or double-cipher"),
        ("variant: 2E\nA ?\n? ?\nsecrets: A=1", "only a board"),
        ("variant: 2E\nM H\nH H\nsecrets: Z=1", "no secret 'Z'"),
        ("variant: 2E\nM H\nH H\nsecrets: A=7", "cannot be 7"),
        ("variant: 2E\nM H\nH H\nsecrets: A=1 A=0", "two values"),
        ("variant: 2E\nM H\nH H\nsecrets: A=1 B=1", "breaks the clue 'cipher'"),
        ("variant: 2E\nsecrts: A=1\nM H\nH H", "write secrets as"),
        ("M H\nH H\nclue 2I: [1,1]", "the variant must name it"),
    ],
)
def test_a_mistake_in_a_file_is_named(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("variant", "typed", "clue"),
    [
        ("2E", "B", Clue("cipher", "B")),
        ("2E number", "B", Clue("cipher", "B")),
        ("2E number", "2e:B", Clue("cipher", "B")),
        ("1E'", "-1", Clue("1E'", -1)),
        ("1E'", "1↔", Clue("1E'", -1)),
        ("2P", "2√2", Clue("product", 8)),
    ],
)
def test_any_value_can_be_assumed(variant, typed, clue):
    analysis = mswp.analyse(mswp.Position(GRID, total=4, variant=variant), assume={(0, 0): typed})
    assert analysis.position.clues == {(0, 0): clue}


def test_an_analysis_reports_only_the_secrets_that_are_proved():
    position = load("variant: 2E\nmines: 2\n* ? ?\nA B ?\n? ? ?")
    analysis = mswp.analyse(position, explain=True)
    assert analysis.secrets == {"A": 1, "B": 2, "C": 0}
    data = json.loads(mswp.render(analysis, "json"))
    assert data["secrets"] == analysis.secrets
    assert {k: v for step in data["steps"] for k, v in step["secrets"].items()} == analysis.secrets
    assert "Secrets: A stands for 1; B stands for 2" in mswp.render(analysis, "text")
    unopened = mswp.Board(GRID, MINES, variant="2E")
    assert json.loads(mswp.render(mswp.analyse(unopened), "json"))["secrets"] == {}
