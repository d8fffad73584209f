"""`generate`: its arguments, and the boards that may need a guess."""

from collections import Counter

import networkx as nx
import pytest
from scipy.stats import chisquare

import mswp
from mswp.generator import Impossible


def test_a_plain_board_has_its_mines_and_reveals_nothing(either):
    [board] = mswp.generate("hex:7x5/9", seed=1)
    assert (mswp.lattice(board.graph), board.total, board.revealed) == (("hex", 7, 5), 9, set())


def test_plain_boards_are_uniform(either):
    boards = mswp.generate("3x2/2", count=15_000, seed=1)
    seen = Counter(board.mines for board in boards)
    assert len(seen) == 15
    assert chisquare(list(seen.values())).pvalue > 0.01
    assert (boards.uniform, boards.repaired) == (True, 0)


@pytest.mark.parametrize("first", [(2, 1), "2 1", "2,1", "2, 1"])
def test_the_first_cell_is_revealed_whether_given_as_node_or_name(first):
    assert mswp.generate("4x3/11", first=first)[0].revealed == {(2, 1)}


def test_a_name_with_a_comma_is_taken_as_it_is():
    assert mswp.generate(nx.path_graph(["a b", "a,b"]), mines=1, first="a,b")[0].mines == {"a b"}


@pytest.mark.parametrize("terms", [{"start": "opening"}, {"no_guess": True}])
def test_an_opening_shows_0_and_varies(terms):
    boards = mswp.generate("beginner", count=30, seed=1, **terms)
    for board in boards:
        [first] = board.revealed
        assert mswp.Game(board).position.numbers[first] == 0
    assert len({board.revealed for board in boards}) > 15


@pytest.mark.parametrize("terms", [{}, {"no_guess": True}, {"no_guess": True, "mines": 35}])
def test_the_seed_alone_decides_the_boards(terms):
    boards = mswp.generate("beginner", count=3, **terms)
    assert len(set(boards)) == 3
    assert mswp.generate("beginner", count=2, seed=boards.seed, **terms) == boards[:2]
    assert mswp.generate("beginner", seed=boards.seed, time_limit=600, **terms) == boards[:1]
    assert mswp.generate("beginner", seed=boards.seed + 1, **terms)[0] not in boards


def test_a_board_gives_its_graph_and_total_and_a_graph_is_left_as_it_was():
    graph = nx.petersen_graph()
    [board] = mswp.generate(mswp.Board(graph, {0, 7}, {2}), seed=1)
    assert (board.total, board.revealed) == (2, set())
    assert mswp.generate(graph, mines=2, seed=1) == [board]
    assert not nx.is_frozen(graph)


def test_progress_counts_the_boards():
    heard = []
    assert len(mswp.generate("beginner", count=3, progress=heard.append)) == 3
    assert heard == [1, 2, 3]
    assert mswp.generate("beginner", count=0) == []


@pytest.mark.parametrize(
    ("source", "terms", "cause"),
    [
        ("9x9", {}, "number of mines is missing"),
        ("3x3/10", {}, "no room for 10 mines"),
        ("beginner", {"count": -1}, "number of boards"),
        ("beginner", {"seed": "x"}, "seed"),
        ("beginner", {"start": "open"}, "did you mean 'opening'"),
        ("beginner", {"start": "any", "no_guess": True}, "reveals no cell"),
        ("beginner", {"start": "any", "first": (0, 0)}, "reveals no cell"),
        ("beginner", {"first": (9, 0)}, r"\(9, 0\) is not a cell"),
        ("beginner", {"first": [0, 0]}, "is not a cell"),
        ("beginner", {"time_limit": 0}, "time limit"),
        (nx.Graph(), {"mines": 0}, "no cells"),
    ],
)
def test_bad_input_names_its_cause(source, terms, cause):
    with pytest.raises(mswp.Error, match=cause) as raised:
        mswp.generate(source, **terms)
    assert not isinstance(raised.value, Impossible)
