"""Clues, groups, known cells and laws, as parts of boards, games and positions."""

import copy
import pickle
from dataclasses import replace

import networkx as nx
import pytest

import mswp

PATH = nx.path_graph(5)
GRID = mswp.topology("grid:4x3")


class Plugin:
    @mswp.hookimpl
    def register_laws(self, register):
        register("apart", lambda graph: [mswp.Sum(edge, allows={0, 1}) for edge in graph.edges])
        register("broken", lambda graph: [mswp.Sum(graph, allows=lambda n: n / 0)])
        register("astray", lambda graph: [mswp.Sum([99], allows={0})])


def rich_board():
    return mswp.Board(
        GRID,
        [(3, 0), (1, 2)],
        [(0, 0)],
        clues={(0, 0): None, (2, 2): "number"},
        known=[(3, 0)],
        groups=[mswp.Group("top", [(x, 0) for x in range(4)], one_run=True)],
        variant=mswp.variant("liar number apart", plugins=[Plugin]),
    )


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda v: pickle.loads(pickle.dumps(v))]
)
def test_a_variant_survives_every_copy_and_needs_its_plugin_no_more(again):
    board = rich_board()
    position = mswp.Game(board).position
    analysis = mswp.analyse(position)
    assert (again(board), again(position)) == (board, position)
    assert mswp.analyse(again(position)).probabilities == analysis.probabilities
    assert again(analysis).safe == analysis.safe >= {(2, 0), (2, 1), (3, 1)}


def test_a_board_with_other_cells_revealed_keeps_its_clues():
    board = rich_board()
    for changes in ({"revealed": ()}, {"revealed": (), "known": ()}):
        changed = board.__replace__(**changes)
        assert (changed.clues, changed.variant, changed.revealed) == (
            board.clues,
            board.variant,
            set(),
        )


@pytest.mark.parametrize(
    "more",
    [
        {"variant": "connected"},
        {"known": [3]},
        {"clues": {0: None}},
        {"groups": [mswp.Group("left", [0, 1], 0)]},
    ],
)
def test_all_that_is_not_classic_takes_part_in_equality(more):
    for kind, given in ((mswp.Board, [3]), (mswp.Position, {})):
        assert kind(PATH, given, **more) == kind(PATH, given, **more) != kind(PATH, given)
        assert kind(PATH, given).classic and not kind(PATH, given, **more).classic


def test_a_lie_is_never_among_the_numbers():
    game = mswp.Game(mswp.Board(PATH, [3], variant="liar"))
    move = game.play("reveal", 1)
    assert (move.opened, move.clues) == ({}, {1: mswp.Clue("liar", 1)})
    assert (game.position.numbers, game.position.hidden) == ({}, [0, 2, 3, 4])
    with pytest.raises(mswp.Error, match="numbers are true counts"):
        mswp.Position(PATH, {1: 1}, variant="liar")


def test_a_cell_opens_others_exactly_when_its_value_proves_them_safe():
    def opened(clue):
        move = mswp.Game(mswp.Board(PATH, [4], clues={0: clue, 1: None})).play("reveal", 0)
        return {*move.opened, *move.clues}

    # With one neighbour, a liar's 1 can only be a 0.
    assert [opened(clue) for clue in ("number", None, "liar", "runs")] == [
        {0, 1},
        {0},
        {0, 1},
        {0, 1},
    ]


def test_the_kind_of_a_hidden_clue_is_secret_so_boards_that_look_alike_get_the_same_move():
    boards = [
        mswp.Board(GRID, mines, [(0, 0)], clues={**clues, (0, 0): "number"}, variant="connected")
        for mines, clues in [([(1, 0), (2, 0)], {}), ([(0, 1), (0, 2)], {(3, 2): None})]
    ]
    assert mswp.Game(boards[0]).position == mswp.Game(boards[1]).position
    assert mswp.solve(boards[0]).moves[0] == mswp.solve(boards[1]).moves[0]


def test_a_known_mine_is_marked_for_good_and_counts_in_the_total():
    game = mswp.Game(mswp.Board(PATH, [0, 3], known=[0]))
    assert (game.position.marks, game.position.total) == ({0}, 2)
    with pytest.raises(mswp.IllegalMove, match="it is a known mine"):
        game.unmark(0)
    game.mark(3)
    assert game.won


def test_a_checked_mark_loses_if_wrong_and_shows_its_clue_if_right():
    game = mswp.Game(mswp.Board(PATH, [0, 2], variant="area checked"))
    assert game.play("mark", 0).clues == game.position.clues == {0: mswp.Clue("area", 1)}
    assert game.position.known == {0}
    game.mark(4)
    assert game.lost and game.position.marks == {0}


def test_the_default_strategy_under_a_variant_is_safest(with_kernel):
    board = mswp.Board(GRID, [(3, 0), (1, 2)], variant="liar")
    assert mswp.solve(board).moves == mswp.solve(board, strategy="safest").moves
    for name in ("best", "deep"):
        with pytest.raises(mswp.Error, match=f"'{name}' plays classic boards only"):
            mswp.solve(board, strategy=name)


def test_what_if_a_cell_were_a_mine_or_safe_or_showed_a_number():
    position = mswp.Position(PATH, {1: 1}, total=2)
    assert mswp.analyse(position, assume={0: "mine"}).safe == {2}
    assert mswp.analyse(position, assume={"0": "safe"}).mines == {2}
    assert mswp.analyse(position, assume={3: 1}).position.numbers == {1: 1, 3: 1}
    assert mswp.analyse(position, assume={0: True, 2: True}).consistent is False
    for wrong in ({1: "mine"}, {9: "mine"}, {0: "mnie"}, {0: 1.5}, [0]):
        with pytest.raises(mswp.Error):
            mswp.analyse(position, assume=wrong)


def test_a_number_on_a_cut_side_may_have_its_mines_out_of_sight():
    walled = mswp.Position(PATH, {0: 1})
    cut = replace(walled, beyond={0: {"left"}})
    assert mswp.analyse(walled).mines == {1}
    assert mswp.analyse(cut).probabilities[1] == 0.5
    assert list(mswp.analyse(cut).probabilities) == [1, 2, 3, 4]


def test_an_unread_cell_is_no_guess_but_may_be_proved_safe():
    assert mswp.analyse(mswp.Position(PATH, {}, 1, unread=[0, 1, 2, 4])).best.cell == 3
    analysis = mswp.analyse(mswp.Position(PATH, {0: 0}, 1, unread=[1, 2]))
    assert analysis.safe == {1}
    assert analysis.hint.why == "1 is safe, if it is still hidden."
    text = mswp.render(analysis, "text")
    assert "Safe, if still hidden: 1" in text and "Safe: none" not in text


def test_a_mapping_to_truth_values_gives_the_cells_that_are_true():
    assert mswp.Board(PATH, {0: False, 1: True, 2: False}).mines == {1}
    assert mswp.Board(PATH, {0: 0, 1: 1}, {3: 0, 4: 0}).revealed == {3, 4}
    assert mswp.Board(PATH, PATH[2]).mines == {1, 3}
    assert mswp.Position(PATH, marks={0: False, 1: True}).marks == {1}
    with pytest.raises(mswp.Error, match="True or False"):
        mswp.Board(PATH, {0: "safe"})


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"variant": "lair"}, "did you mean 'liar'"),
        ({"variant": 3}, "a variant is names"),
        ({"known": [0]}, "known mine, but is safe"),
        ({"clues": {3: "liar"}}, "needs a safe cell"),
        ({"clues": {3: "area"}}, "marks are checked"),
        ({"clues": {0: "quad"}}, "is a law"),
        ({"clues": {0: mswp.Clue("number", 2)}}, "can show 0, not 2"),
        ({"groups": [mswp.Group("all", PATH, 2)]}, "says 2, but its cells hold 1"),
        ({"groups": [mswp.Group("all", PATH, one_run=False)]}, "several runs"),
        ({"groups": [[0, 1]]}, "mswp.Group"),
    ],
)
def test_a_board_that_contradicts_itself_is_one_clear_error(more, cause):
    with pytest.raises(mswp.Error, match=cause):
        mswp.Board(PATH, [3], **more)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("broken", r"failed at .*test_clues.py:\d+: ZeroDivisionError"), ("astray", "holds 99")],
)
def test_a_faulty_law_is_named(name, cause):
    variant = mswp.variant(name, plugins=[Plugin])
    with pytest.raises(mswp.Error, match=f"the law '{name}' {cause}"):
        mswp.Board(PATH, [3], variant=variant)
    with pytest.raises(mswp.Error, match=f"the law '{name}' {cause}"):
        mswp.analyse(mswp.Position(PATH, variant=variant))


def test_where_marks_are_checked_a_proved_mine_comes_before_a_guess():
    analysis = mswp.analyse(mswp.Board(PATH, [1, 3], [0], variant="area checked"))
    assert "But mark 1 first" in analysis.best.why
    assert mswp.render(analysis, "hint").startswith("mark 1  # ")
