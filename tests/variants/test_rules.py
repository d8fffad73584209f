"""The built-in rules say what the manual says, and the engines invert them exactly."""

import runpy
from pathlib import Path
from random import Random

import networkx as nx
import pytest

import mswp
from mswp import testing
from mswp.verify import variant_check

LAWS = ["quad", "connected", "triplet", "outside", "dual", "snake", "balance", "in-triplet"]
CLUES = ["multiple", "liar", "wall", "negation", "cross-count", "partition", "eyesight", "runs"]


def laid_out(*rows):
    cells = [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "*"]
    return mswp.topology(f"grid:{len(rows[0])}x{len(rows)}"), cells


def test_a_snake_that_closes_is_none():
    with pytest.raises(mswp.Error, match=r"at \(1 1\)"):
        mswp.Board(*laid_out("***.", "*.*.", "***."), variant="snake")


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        ("multiple", 6),
        ("wall", "1,3"),
        ("negation", 0),
        ("cross-count", 3),
        ("partition", 2),
        ("eyesight", 4),
        ("runs", "-4-"),
    ],
)
def test_a_clue_shows_what_it_describes(kind, shown):
    layout = laid_out(".....", ".***.", "....*", "..*..", ".....")
    assert mswp.Board(*layout, variant=kind).clues[2, 2] == mswp.Clue(kind, shown)


def test_a_liar_is_off_by_one_either_way_and_never_below_zero():
    graph, mines = laid_out(".....*..", ".*......", "........", "...**..*")
    clues = mswp.Board(graph, mines, variant="liar").clues
    lies = {clue.value - len(graph[cell].keys() & mines) for cell, clue in clues.items()}
    assert lies == {-1, 1}
    assert min(clue.value for clue in clues.values()) == 0


@pytest.mark.parametrize("name", ["runs", "area", "checked"])
def test_a_built_in_rule_passes_its_check(name):
    testing.check_rule(name)


@pytest.mark.parametrize(("law", "clue"), list(zip(LAWS, CLUES, strict=True)))
def test_rules_hold_in_combination(law, clue):
    graph = mswp.Board(mswp.topology("grid:3x3")).graph
    boards = list(variant_check.boards(graph, mswp.variant([law, clue, "number", "none"]), 6))
    assert [variant_check.fault(board) for board in boards] == [None] * 6


@pytest.mark.parametrize("seed", range(60))
def test_mixes_of_groups_and_known_cells_agree_with_enumeration(seed):
    rng, graph = Random(seed), nx.gnp_random_graph(10, 0.3, seed)
    mines = set(rng.sample(range(10), rng.randint(2, 6)))
    safe = sorted(set(graph) - mines)
    lines = [rng.sample(range(10), rng.randint(1, 7)) for _ in range(rng.randint(1, 3))]
    runs = ["".join(" *"[cell in mines] for cell in line).split() for line in lines]
    board = mswp.Board(
        graph,
        mines,
        rng.sample(safe, 2),
        clues={cell: rng.choice([None, "number", "liar", "runs"]) for cell in safe},
        known=rng.sample(sorted(mines), rng.randint(0, 1)),
        groups=[
            mswp.Group(f"line {i}", line, one_run=rng.choice([None, len(runs[i]) <= 1]))
            for i, line in enumerate(lines)
        ],
        variant=rng.choice(["", "area checked"]),
    )
    assert variant_check.fault(board) is None


@pytest.mark.parametrize("name", ["quad", "wall"])
def test_a_rule_that_needs_a_grid_says_so_on_another_shape(name):
    with pytest.raises(mswp.Error, match=f"'{name}' needs a grid, and this board is hex"):
        mswp.Position(mswp.topology("hex:3x3"), variant=name)


def test_the_gallery_is_up_to_date():
    folder = Path(__file__).parents[2] / "docs/gallery"
    page = runpy.run_path(str(folder / "draw.py"))["page"]()
    assert folder.with_suffix(".md").read_text(encoding="utf-8") == page
