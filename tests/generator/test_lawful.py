"""Deals under laws, other clues and groups, held against enumeration."""

from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from scipy.stats import chisquare

import mswp
from mswp import predicates
from mswp.generator import Impossible

LAWS = {"quad": 9, "connected": 8, "triplet": 9, "outside": 9, "dual": 6, "snake": 9}
LAWS |= {"balance": 10, "in-triplet": 9}
CLUES = ["multiple", "liar", "wall", "negation", "cross-count", "partition", "eyesight"]


class Apart:
    @mswp.hookimpl
    def register_laws(self, register):
        register("apart", lambda graph: [mswp.Sum(edge, allows={0, 1}) for edge in graph.edges])


def lawful_layouts(spec, variant, safe=()):
    size, total = spec.split("/")
    blank = mswp.Position(mswp.topology(size), total=int(total), variant=variant)
    layouts = map(frozenset, combinations(blank.graph.nodes - set(safe), blank.total))
    return {mines for mines in layouts if predicates.fits(blank, mines)}


@pytest.mark.parametrize("way", ["dealt", "counted", "counted from the start"])
def test_every_lawful_layout_is_as_likely(way, budget):
    budget(plain_deals=3000 * (way == "dealt"), whole_draws=40 * (way == "counted"))
    boards = mswp.generate("3x3/3", variant="connected", first=(0, 1), count=400, seed=1)
    seen = Counter(board.mines for board in boards)
    assert boards.uniform
    assert seen.keys() == lawful_layouts("3x3/3", "connected", [(0, 1)])
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize(("spec", "law"), [("3x3/4", "dual"), ("3x3/7", "snake")])
def test_layouts_that_are_not_counted_still_vary_and_say_so(spec, law, budget):
    budget(plain_deals=0, deal=0)
    boards = mswp.generate(spec, variant=law, count=12, seed=1)
    assert not boards.uniform
    assert len(seen := {board.mines for board in boards}) > 4
    assert seen <= lawful_layouts(spec, law)


def test_the_command_says_when_a_deal_is_not_uniform(run, budget):
    arguments = "generate", "5x5/18", "--variant", "triplet", "--format", "svg"
    assert run(*arguments).exit_code == 1
    arguments = "generate", "6x6/12", "--variant", "dual", "--format", "svg", "--seed", 1
    assert run(*arguments).stderr == ""
    budget(deal=0)
    assert "not uniform" in run(*arguments).stderr


@pytest.mark.parametrize("counted", [True, False])
@pytest.mark.parametrize(
    ("spec", "law", "start"),
    [
        ("4x4/3", "quad", None),
        ("4x4/5", "dual", None),
        ("4x4/6", "balance", None),
        ("3x3/8", "snake", None),
        ("4x4/6", "quad", "opening"),
    ],
)
def test_what_the_laws_forbid_is_impossible(spec, law, start, counted, budget):
    if not counted:
        budget(deal=0)
    with pytest.raises(Impossible, match=f"obeys the law '{law}'"):
        mswp.generate(spec, variant=law, start=start)


@pytest.mark.parametrize("variant", [*LAWS, *CLUES, "dual liar wall number", "checked area"])
def test_a_no_guess_board_is_won_without_a_guess(variant):
    total = LAWS.get(variant.split()[0], 8)
    [board] = mswp.generate(f"5x5/{total}", variant=variant, no_guess=True, seed=1)
    assert (board.variant, board.total) == (mswp.variant(variant), total)
    assert len(board.revealed) < 10
    assert mswp.solve(board, guess=False).outcome == "won"


def test_no_guess_boards_are_won_by_enumeration_and_a_seed_repeats_them():
    terms = {"variant": "liar", "no_guess": True, "first": (1, 1), "seed": 2}
    boards = mswp.generate("3x3/3", count=10, **terms)
    assert boards[:3] == mswp.generate("3x3/3", count=3, **terms)
    for board in boards:
        assert (1, 1) in board.revealed
        game = mswp.Game(board)
        while len((position := game.position).hidden) > 3:
            game.reveal(
                next(cell for cell, mine in predicates.forced(position).items() if not mine)
            )


def test_a_plugins_law_on_any_graph():
    graph = nx.dodecahedral_graph()
    terms = {"variant": "apart liar", "plugins": [Apart()], "no_guess": True, "seed": 1}
    for board in mswp.generate(graph, mines=8, count=3, **terms):
        assert not graph.subgraph(board.mines).edges
        assert mswp.solve(board, guess=False).outcome == "won"
    with pytest.raises(Impossible):
        mswp.generate(graph, mines=9, **terms)
    with pytest.raises(mswp.Error, match="needs a grid"):
        mswp.generate(graph, mines=8, variant="quad")


def test_an_opening_spares_the_cells_of_its_clue():
    for board in mswp.generate("6x6/14", variant="cross-count", start="opening", count=5, seed=1):
        [first] = board.revealed
        assert board.clues[first].value == 0


def test_a_board_keeps_its_rules_and_its_groups_get_fresh_counts():
    rows = [mswp.Group(f"row {y}", [(x, y) for x in range(5)], one_run=True) for y in range(4)]
    level = mswp.Board(mswp.topology("5x4"), {(0, 0)}, groups=rows, variant="checked")
    boards = mswp.generate(level, mines=8, variant="liar", no_guess=True, count=4, seed=1)
    assert {group.one_run for board in boards for group in board.groups} == {True, False}
    for board in boards:
        assert board.variant == ("checked", "liar")
        assert sum(group.mines for group in board.groups) == 8
        assert mswp.solve(board, guess=False).outcome == "won"
