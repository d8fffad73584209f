"""Levels of 14 Minesweeper Variants."""

import pytest

import mswp
from mswp import Clue


def load(text):
    return mswp.load(text.encode())


def test_all_that_a_level_holds():
    assert load("[Q][L]!!3x2-2-17D\tGflqgF  V;1x3") == mswp.Board(
        mswp.topology("3x2"),
        [(1, 0), (2, 1)],
        [(0, 0)],
        clues={(0, 0): 2, (2, 0): 1, (0, 1): Clue("none"), (1, 1): 3},
        known=[(2, 1)],
        variant="quad liar",
    )


@pytest.mark.parametrize(
    ("rule", "letter", "kind"),
    list(
        zip(
            "MWNXPE",
            "mtnzsi",
            ["multiple", "wall", "negation", "cross-count", "partition", "eyesight"],
            strict=True,
        )
    ),
)
def test_each_kind_of_clue_beside_plain_numbers(rule, letter, kind):
    board = load(f"[{rule}]2x2-1-1 f{letter}oq")
    assert {cell: clue.kind for cell, clue in board.clues.items()} == {(1, 0): kind, (1, 1): "none"}
    assert load(mswp.render(board, "fourteen")) == board


@pytest.mark.parametrize("ids", ["[Q][#]", "[Q][M][L]", "[Q][#][@c]"])
def test_a_mix_of_clues_is_decided_by_the_letters(ids):
    board = load(f"{ids}2x2-1-1 fmgq")
    assert set(board.variant) == {"quad", "multiple", "liar"}
    assert mswp.render(board, "fourteen").startswith("[Q][#]2x2-1-")
    assert load(mswp.render(board, "fourteen")) == board


@pytest.mark.parametrize(
    ("ids", "letter", "kind", "value"),
    [
        ("[X']", "y", "mini-cross", 1),
        ("[K]", "x", "knight-count", 0),
        ("[W']", "r", "longest-wall", 1),
        ("[E']", "h", "eyesight-difference", 1),
        ("[L][M]", "d", "multiple-liar", 3),
        ("[L][M]", "e", "multiple-liar", 1),
        ("[M][X]", "b", "multiple-cross", 2),
        ("[N][X]", "c", "negation-cross", 1),
        ("[M][N]", "a", "multiple-negation", 2),
    ],
)
def test_the_letters_of_the_further_clues(ids, letter, kind, value):
    board = load(f"{ids}2x2-1-1 {letter}fqq")
    assert (board.variant, board.clues[0, 0]) == ((kind,), Clue(kind, value))
    written = mswp.render(board, "fourteen")
    assert written.startswith(f"{ids}2x2")
    assert load(written) == board


@pytest.mark.parametrize(
    "law", ["D'", "A", "H", "U", "2H", "2C", "2S", "2G", "2G'", "2F", "2B", "2T", "2Z"]
)
def test_the_further_laws(law):
    variant = mswp.variant(law if law[0] == "2" else f"1{law}")
    total = {"2G'": 3, "2T": 8}.get(law, 4)
    [board] = mswp.generate(f"4x4/{total}", variant=variant, start="any", seed=0)
    written = mswp.render(board, "fourteen")
    assert written.startswith(f"[{law}]4x4")
    assert load(written) == board


def test_the_game_s_heading_line_is_skipped():
    assert load("!!CLEARED\n[V]2x1-1-1\tOf\t1x1\n") == load("[V]2x1-1-1 Of")


def test_a_level_with_numbers_alone_is_classic():
    assert load("[V]2x1-1-1 Of").classic


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[V][2E]2x1-1-1 Of", r"the rule \[2E\] is not supported"),
        ("[V]2x1-1-1 Of\n[V]2x2-1-1 Of", "input:2: the level has 2 letters after its id"),
        ("[V]2x1-2-1 Of", "the id says 2 mines, but the letters have 1"),
        ("[V]2x1-1-1 wf", "'w' is not a cell"),
        ("[L]3x1-1-1 lgf", "can show 1, not -1"),
        ("[T']2x1-1-1 Of", "breaks the law 'in-triplet'"),
        ("[V]99999x99999-1-1 Of", "the limit is 1,000,000"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        list(mswp.load_all(text.encode()))


@pytest.mark.parametrize("rules", [{"variant": "runs"}, {"groups": [mswp.Group("a", [(0, 0)])]}])
def test_what_the_game_cannot_show_is_refused(rules):
    with pytest.raises(mswp.Error, match="fourteen cannot hold"):
        mswp.render(mswp.Board(mswp.topology("2x2"), [(0, 0)], **rules), "fourteen")
