"""`mswp.layouts` lists what fits, and samples it uniformly."""

import json
from collections import Counter
from itertools import combinations, islice

import networkx as nx
import pytest
from scipy.stats import chisquare

import enumeration
import mswp
from mswp.errors import OutOfTime, Undecided


def test_every_layout_comes_once(either):
    for seed in range(150):
        position = enumeration.random_position(seed, most=10)
        found = sorted(map(sorted, mswp.layouts(position)))
        assert found == sorted(map(sorted, enumeration.layouts(position)))


@pytest.mark.parametrize("total", [None, 5])
@pytest.mark.parametrize("wide", [False, True])
def test_samples_pass_a_chi_squared_test(total, wide, request, budget):
    # Two components that may hold one mine or two, a box of three, and three free cells.
    graph = nx.disjoint_union_all([nx.path_graph(5)] * 2 + [nx.star_graph(3), nx.empty_graph(3)])
    position = mswp.Position(graph, dict.fromkeys([1, 3, 6, 8, 10], 1), total)
    if wide and total:
        request.getfixturevalue("with_kernel")
        budget(count=0)
    fitting = set(map(frozenset, enumeration.layouts(position)))
    seen = Counter(mswp.layouts(position, sample=60 * len(fitting), seed=wide))
    assert seen.keys() == fitting
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_under_a_variant_the_layouts_obey_its_laws():
    graph, fitting = mswp.topology("4x3"), set()
    for mines in combinations(graph.nodes - {(0, 0)}, 4):
        if nx.is_connected(graph.subgraph(mines)) and (3, 2) in mines:
            fitting.add(frozenset(mines))
    position = mswp.Position(
        graph, total=4, clues={(0, 0): None}, known=[(3, 2)], variant="connected"
    )
    assert sorted(map(sorted, mswp.layouts(position))) == sorted(map(sorted, fitting))
    seen = Counter(mswp.layouts(position, sample=40 * len(fitting), seed=1))
    assert seen.keys() == fitting and chisquare(list(seen.values())).pvalue > 0.001


def test_the_listing_is_lazy_and_a_seed_repeats_a_sample():
    position = mswp.Position(mswp.topology("expert"), {(0, 0): 1}, 99)
    assert [len(mines) for mines in set(islice(mswp.layouts(position), 50))] == [99] * 50
    one, again, other = (list(mswp.layouts(position, sample=2, seed=s)) for s in (1, 1, 2))
    assert one == again != other
    with pytest.raises(OutOfTime):
        sum(1 for _ in mswp.layouts(position, time_limit=0.05))


def test_a_position_that_is_too_wide_says_so(budget):
    budget(count=100)
    with pytest.raises(Undecided, match="too wide"):
        mswp.layouts(enumeration.web(0, 10, 10)[0])


def test_the_command_writes_boards_that_load_again(run):
    rows = "mines: 1\n1 ?\n? ?\n"
    boards = list(mswp.load_all(run("layouts", "-", "--all", input=rows).stdout.encode()))
    assert sorted(min(board.mines) for board in boards) == [(0, 1), (1, 0), (1, 1)]
    assert {board.revealed for board in boards} == {frozenset([(0, 0)])}
    sample = run("layouts", "-", "--sample", 7, "--format", "json", input=rows)
    assert len([*map(json.loads, sample.stdout.splitlines())]) == 7 and "seed" in sample.stderr
    assert run("layouts", "-", "--all", "--mines", 2, input=rows).exit_code == 1
    assert run("layouts", "-", input=rows).exit_code == 2


@pytest.mark.parametrize("variant", ["liar", "quad"])
def test_the_boards_of_a_variant_keep_it_and_show_the_position(run, variant):
    text = f"variant: {variant}\nmines: 2\n2 H H\nH H 1\nH H H\n"
    position, written = mswp.load(text.encode()), run("layouts", "-", "--all", input=text).stdout
    boards = list(mswp.load_all(written.encode()))
    assert {board.mines for board in boards} == set(mswp.layouts(position))
    for seen in (mswp.Game(board).position for board in boards):
        assert (seen.variant, seen.numbers, seen.clues) == (
            (variant,),
            position.numbers,
            position.clues,
        )
