"""Whatever a format writes reloads as the same game. What it cannot hold, it refuses."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import networkx as nx
import pytest

import mswp
from mswp import Board, Group
from mswp.game import as_board
from mswp.plugin.registry import registry
from mswp.plugin.writer import can_write

BOARDS = Path(__file__).parents[2] / "boards"
PARSERS = {entry.name for entry in registry().all("parser")}
FORMATS = sorted(PARSERS & {entry.name for entry in registry().all("output")})
WITH_ATTRIBUTES = ["json", "graphml", "gml"]
OWN_REFUSALS = {"rows": "the attributes|only a lattice", "graph": "the attributes", "json": "^$"}
OWN_REFUSALS |= dict.fromkeys(["graphml", "gml"], "several boards")
OWN = list(OWN_REFUSALS)
KINDS = ["number", "none", "liar", "wall", "negation", "eyesight", "runs"]
NAMES = ["top", "dark red", "H", "7", 'a "b": #c = 2', "é\n", "x=1", " y"]
ATTRIBUTES = {
    "size": 2.5,
    "label": "a b",
    "Id": 2**40,
    "open": True,
    "to": [1, {"a": None}],
    "a b": "",
}


def weighted(graph, cell):
    """The mines among the neighbours, each times the weight of its edge."""
    return mswp.Sum({other: graph.edges[cell, other].get("weight", 1) for other in graph[cell]})


def sheltered(graph):
    """No mine lies under a roof."""
    return mswp.Sum([cell for cell, roof in graph.nodes(data="roof") if roof], allows={0})


class Rules:
    @mswp.hookimpl
    def register_clues(self, register):
        register("weighted", weighted)

    @mswp.hookimpl
    def register_laws(self, register):
        register("sheltered", sheltered)


PLUGINS = [Rules()]


def random_board(rng, chance):
    """A board that has each feature beyond its mines with this chance."""

    def rarely():
        return rng.random() < chance

    graph = mswp.topology(rng.choice(["1x2", "2x1", "2x2", "3x3", "4x3", "4x4", "hex:3x2"]))
    if rarely():
        graph.remove_node(rng.choice(list(graph)))
    cells = list(graph)
    mines = rng.sample(cells, rng.randint(0, len(cells)))
    safe = [cell for cell in cells if cell not in mines]
    rules = rng.sample(KINDS if graph.graph["topology"] == "grid" else KINDS[:3], 2)
    rules = [rule for rule in rules if rarely()] + (["area", "checked"] if rarely() else [])
    if rarely():
        nx.set_edge_attributes(graph, {edge: rng.randint(1, 3) for edge in graph.edges}, "weight")
        nx.set_node_attributes(graph, dict.fromkeys(safe[:1], True), "roof")
        rules += rng.sample(["weighted", "sheltered"], rng.randint(0, 1))
    if rarely():
        graph.graph.update(title='A "level" #1', author="Zoé", text="Two lines.\n<Of> text & more.")
    groups = []
    for name in rng.sample(NAMES, 2) if rarely() else ():
        line = rng.sample(cells, rng.randint(0, len(cells)))
        runs = "".join(" *"[cell in mines] for cell in line).split()
        looks = {"colour": rng.choice([None, "#ff0000", "rgb(1, 2, 3)"])}
        looks["at"] = rng.choice([None, (0.5, -1e-7, 60)])
        groups.append(Group(name, line, one_run=rng.choice([None, len(runs) < 2]), **looks))
    return Board(
        graph,
        mines,
        safe[: rng.choice([0, 0, 1, len(safe) // 2, len(safe)])],
        clues={cell: rng.choice(KINDS[1:3]) for cell in safe[:2] if rarely()},
        known=mines[: rng.choice([1, len(mines)])] if rarely() else (),
        groups=groups,
        variant=mswp.variant(rules, plugins=PLUGINS),
        total_hidden=rarely(),
    )


def random_values(rng, several_features):
    level = mswp.load(BOARDS / "honeycomb.hexcells")
    yield from (level, level.__replace__(total_hidden=True))
    for _ in range(25 if several_features else 60):
        board = random_board(rng, 0.3 if several_features else 0.1)
        position = mswp.Game(board).position
        marks, unread = ([c for c in position.hidden if rng.random() < 0.07] for _ in range(2))
        yield from (board, position, replace(position, total=None, marks=marks, unread=unread))
        if rng.random() < 0.2:
            yield from ([board, random_board(rng, 0)], [position, position])


def described(value):
    """The game as a labelled graph, since some formats rename the cells."""
    graph, is_board = nx.Graph(value.graph.edges), isinstance(value, Board)
    sets = [value.mines, value.revealed] if is_board else [value.marks, value.unread]
    for cell in value.graph:
        shown = value.clues.get(cell) or (None if is_board else value.numbers.get(cell))
        graph.add_node(cell, label=(shown, [cell in one for one in (value.known, *sets)]))
    for group in value.groups:
        graph.add_node(group, label=(group.mines, group.one_run))
        graph.add_edges_from((group, cell) for cell in group.cells)
    return graph


def weights(value):
    return {frozenset(ends): n for *ends, n in value.graph.edges(data="weight", default=1)}


def rules(value, format):
    laws = {law.name for law in value.variant.laws}
    if format == "hexcells":  # that game always checks marks
        laws.add("checked")
    total = value.total
    if format == "puzzlink" and total is None:  # it leaves out a total that the numbers give
        analysis = mswp.analyse(value)
        decided = len(analysis.mines) + len(analysis.safe) == len(value.hidden)
        total = len(analysis.mines) if decided else None
    return laws, total, getattr(value, "total_hidden", False), value.graph.graph.get("text")


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_saved_reloads_as_the_same_game_or_is_refused(format):
    saved, registered = 0, registry(PLUGINS)
    for value in random_values(Random(format), format in OWN):
        values = value if isinstance(value, list) else [value]
        if format == "saved" and isinstance(value, Board):
            value = mswp.Recording(value, [])
        if format in OWN:
            try:
                data = mswp.render(value, format, plugins=PLUGINS)
            except mswp.Error as error:
                assert re.search(OWN_REFUSALS[format], str(error))
                continue
        elif can_write(registered.get("output", format), value, registered):
            data = mswp.render(value, format, plugins=PLUGINS)
        else:
            continue
        saved += 1
        file = data if isinstance(data, bytes) else data.encode()
        reloaded = mswp.load_all(file, plugins=PLUGINS)
        for one, back in zip(values, reloaded, strict=True):
            back = as_board(back, "it") if isinstance(one, Board) else back
            assert type(back) is type(one), data
            assert rules(back, format) == rules(one, format), data
            assert nx.is_isomorphic(described(back), described(one), dict.__eq__), data
            if format in OWN:
                assert (back, back.graph.graph) == (one, one.graph.graph), data
                looks = [[(g.colour, g.at) for g in each.groups] for each in (back, one)]
                assert looks[0] == looks[1]
            if "weighted" in one.variant:
                assert weights(back) == weights(one)
            if "sheltered" in one.variant:
                assert dict(back.graph.nodes(data="roof")) == dict(one.graph.nodes(data="roof"))
    assert saved


@pytest.mark.parametrize("format", WITH_ATTRIBUTES)
def test_attributes_keep_their_names_and_types(format):
    graph = nx.path_graph(3)
    for own in graph.graph, graph.nodes[0], graph.edges[0, 1]:
        own.update(ATTRIBUTES)
    graph.nodes[1]["size"], graph.edges[1, 2]["source"] = "large", 7
    back = mswp.load(mswp.render(Board(graph, {0}), format).encode()).graph
    assert nx.utils.graphs_equal(back, graph)
    assert back.nodes[0]["open"] is True


@pytest.mark.parametrize("format", WITH_ATTRIBUTES)
def test_a_position_does_not_carry_attributes_that_could_tell_the_mines(format):
    graph = nx.path_graph(3)
    graph.nodes[2]["explosive"] = 1
    assert "explosive" not in mswp.render(mswp.Game(Board(graph, {2})).position, format)


@pytest.mark.parametrize("format", ["rows", "graph"])
def test_attributes_are_left_out_only_if_no_rule_reads_them(format):
    graph, variant = mswp.topology("2x1"), mswp.variant("weighted", plugins=PLUGINS)
    graph.edges[(0, 0), (1, 0)]["colour"] = "red"
    assert "variant: weighted" in mswp.render(Board(graph, {(0, 0)}, variant=variant), format)
    graph.edges[(0, 0), (1, 0)]["weight"] = 3
    with pytest.raises(mswp.Error, match="cannot hold the attributes that the rule weighted reads"):
        mswp.render(Board(graph, {(0, 0)}, variant=variant), format)
