"""The built-ins pass the contract checks, and each kind of faulty plugin fails them."""

from itertools import count
from types import SimpleNamespace

import networkx as nx
import pytest

import mswp
from mswp import testing
from mswp.plugin.entries import HOOKS
from mswp.plugin.registry import registry

PARSERS = {entry.name for entry in registry().all("parser")}


def names(kind):
    return [entry.name for entry in registry().all(kind)]


def plugin(kind, function, **keywords):
    hook = mswp.hookimpl(lambda register: register("it", function, **keywords))
    return [SimpleNamespace(**{HOOKS[kind][0]: hook})]


def refuse(_):
    raise mswp.Error("no")


def placed(size, **place):
    graph = nx.path_graph(size)
    for own in graph.nodes.values():
        own.update(place)
    return graph


def one_cell(source):
    if not source.text.startswith("cell"):
        raise mswp.ParseError("no cell")
    yield mswp.Board(source.lattice(1, 1), {(0, 0)})


@pytest.mark.parametrize("name", names("topology"))
def test_a_built_in_topology_passes(name):
    testing.check_topology(name, sizes=[(10,), (12,)] if name == "regular" else None)


@pytest.mark.parametrize("name", names("output"))
def test_a_built_in_output_passes(name):
    renames = name in ("hexcells", "tametsi")  # their games have names of their own for cells
    testing.check_output(name, parser=name if name in PARSERS and not renames else None)


@pytest.mark.parametrize("name", names("strategy"))
def test_a_built_in_strategy_passes(name, request):
    if name == "best":
        request.getfixturevalue("with_kernel")
    testing.check_strategy(name)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda size: nx.Graph([(0, 0), (0, 1)]), "self-loop.* for it:1"),
        (lambda size: [size], "gives list"),
        (lambda size: nx.Graph(), "gives no cells"),
        (lambda size: nx.path_graph(4 // (size - 1)), "ZeroDivisionError.*, for it:1"),
        (lambda size, turn=count(1): nx.path_graph(next(turn)), "different graph"),  # noqa: B008
        (lambda size: nx.Graph([(0, 1)], tile="round"), "sets a tile"),
        (lambda size: placed(size, x=1), "x and y to every cell"),
        (lambda size: placed(size, x=1, y=1), "two cells in one place, for it:2"),
        (lambda size: nx.path_graph([1, "1"]), "have the same name"),
        (lambda size: nx.path_graph([0.5]), "cannot be saved"),
        (refuse, "refuses every size"),
    ],
)
def test_a_faulty_topology_fails(function, message):
    with pytest.raises(AssertionError, match=f"the topology 'it' of plugin .*{message}"):
        testing.check_topology("it", plugins=plugin("topology", function))


def test_a_topology_is_checked_at_the_sizes_given():
    testing.check_topology("it", sizes=[(3,), (9,)], plugins=plugin("topology", nx.cycle_graph))


@pytest.mark.parametrize(
    ("function", "sniff", "message"),
    [
        (refuse, None, "does not read the sample"),
        (lambda source: ["board"], None, "gave str"),
        (
            lambda source: source.text[3] and one_cell(source),
            None,
            "failed at .* IndexError.*, on b",
        ),
        (one_cell, lambda source: False, "rejects the sample"),
        (one_cell, lambda source: True, "claims another format"),
        (one_cell, lambda source: source.text[3] == "l", "IndexError.*, while sniffing"),
    ],
)
def test_a_faulty_parser_fails(function, sniff, message):
    with pytest.raises(AssertionError, match=message):
        testing.check_parser("it", b"cell", plugins=plugin("parser", function, sniff=sniff))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda board: 5, "gave int"),
        (
            lambda board: str(mswp.lattice(board.graph).width),
            "failed at .* AttributeError.*, on <Board",
        ),
        (lambda board, turn=count(): str(next(turn)), "differently each time"),  # noqa: B008
        (lambda board: mswp.render(board, "rows").replace("R", "H"), "changes <Board"),
        (lambda board: "nonsense", "so that rows says"),
        (refuse, "accepts Board, but wrote no sample"),
    ],
)
def test_a_faulty_output_fails(function, message):
    plugins = plugin("output", function, accepts=mswp.Board)
    with pytest.raises(AssertionError, match=message):
        testing.check_output("it", parser=None if "failed" in message else "rows", plugins=plugins)


TURNS = count()


def restless(position, analysis, rng):
    cells = [cell for cell in position.hidden if cell not in position.marks]
    return cells[next(TURNS) % len(cells)]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda position, analysis, rng: (0, 0), "not a hidden, unmarked cell"),
        (lambda position, analysis, rng: position.mines, "failed at .*: AttributeError"),
        (restless, "plays one seed in two ways"),
    ],
)
def test_a_faulty_strategy_fails(function, message):
    with pytest.raises(AssertionError, match=message):
        testing.check_strategy("it", plugins=plugin("strategy", function))


def test_a_broken_plugin_fails_with_its_cause():
    with pytest.raises(AssertionError, match=r"unknown topology 'it'.* must be a function"):
        testing.check_topology("it", plugins=plugin("topology", 5))


def test_a_networkx_ring_passes_as_it_is():
    class Ring:
        @mswp.hookimpl
        def register_topologies(self, register):
            register("ring", nx.cycle_graph)

    assert testing.check_topology("ring", plugins=[Ring]) is None
