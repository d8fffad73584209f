import os
import pickle
import subprocess
from pathlib import Path
from types import SimpleNamespace

import networkx as nx
import pytest

import mswp
from mswp.plugin.registry import registry

RING = """
import mswp, networkx as nx

@mswp.hookimpl
def register_topologies(register):
    register("ring", nx.cycle_graph)
"""


def plugin(hook, name, function, **keywords):
    @mswp.hookimpl
    def implementation(register):
        register(name, function, **keywords)

    return SimpleNamespace(__name__=f"own-{name}", **{hook: implementation})


@pytest.fixture
def installed(tmp_path, command):
    """Run `mswp` with these distributions installed, each given as its module's code."""

    def run(*arguments, environment=None, **distributions):
        for name, code in distributions.items():
            (tmp_path / f"{name}.py").write_text(code)
            (info := tmp_path / f"{name}-1.dist-info").mkdir(exist_ok=True)
            (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
            (info / "entry_points.txt").write_text(f"[mswp]\nplugin = {name}\n")
        env = os.environ | {"PYTHONPATH": str(tmp_path), "MSWP_NO_PLUGINS": "0"}
        return subprocess.run(
            [*command, *arguments], env=env | (environment or {}), capture_output=True, text=True
        )

    return run


def test_a_broken_plugin_costs_one_warning_and_is_listed_as_broken(installed):
    result = installed("plugins", aaa="import no_such_module", rings=RING)
    assert result.returncode == 0
    assert result.stderr.count("\n") == 1
    assert "aaa:plugin is broken" in result.stderr
    assert "broken: ModuleNotFoundError" in result.stdout
    assert "topology ring" in result.stdout


def test_a_name_that_two_plugins_claim_is_refused_and_names_both(installed):
    result = installed("generate", "ring:5/1", one=RING, two=RING)
    assert result.returncode == 2
    assert "registered by one:plugin and two:plugin" in result.stderr.splitlines()[-1]


def test_a_given_file_wins_over_an_installed_plugin_and_never_clashes_with_itself(
    installed, tmp_path
):
    (file := tmp_path / "draft.py").write_text(RING.replace("cycle_graph", "empty_graph"))
    twice = ["--plugin", str(file), "--plugin", f"{tmp_path}/./draft.py"]
    result = installed("generate", "ring:3/3", "--seed", "1", *twice, rings=RING)
    assert result.stdout == "0 M:\n1 M:\n2 M:\n"
    assert "and rings:plugin, so that of" in result.stderr


def test_outside_plugins_can_be_turned_off_before_they_are_imported(installed):
    result = installed("plugins", environment={"MSWP_NO_PLUGINS": "1"}, bad="raise SystemExit(9)")
    assert (result.returncode, result.stderr) == (0, "")
    assert "bad:plugin" not in result.stdout


def test_a_plugin_replaces_a_built_in_with_a_note_and_the_built_in_keeps_a_name(caplog):
    own = plugin("register_topologies", "hex", lambda w, h: nx.path_graph(2))
    assert len(mswp.topology("hex:3x3", plugins=[own])) == 2
    assert len(mswp.topology("builtin.hex:3x3", plugins=[own])) == 9
    assert len(mswp.topology("builtin.hex:3x3")) == 9
    [message] = caplog.messages
    assert "that of own-hex is used (the built-in is builtin.hex)" in message


def test_a_file_is_a_plugin_for_one_call_only(tmp_path):
    (file := tmp_path / "ring.py").write_text(RING)
    assert nx.utils.graphs_equal(mswp.topology("ring:5", plugins=[file]), nx.cycle_graph(5))
    with pytest.raises(mswp.Error, match=r"unknown topology 'builtin\.ring'"):
        mswp.topology("builtin.ring:5", plugins=[file])
    with pytest.raises(mswp.Error, match="unknown topology 'ring'"):
        mswp.topology("ring:5")
    with pytest.raises(mswp.Error, match="cannot read the plugin"):
        mswp.topology("ring:5", plugins=[tmp_path / "missing.py"])


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (RING.replace("topologies", "topologys"), "did you mean 'register_topologies'"),
        (RING.replace("@mswp.hookimpl", ""), "it has no hooks"),
        (RING + "    raise ValueError('halfway')", "ValueError: halfway"),
        (RING + "    register('ring', nx.path_graph)", "registers the topology 'ring' twice"),
        (RING + "    register('a b', nx.path_graph)", "cannot name a topology"),
        (RING + "    register('path', 3)", "must be a function"),
        (RING + "    register('path', nx.path_graph, sniff=1)", "unknown topology keyword"),
        (RING + "def (", "SyntaxError"),
    ],
)
def test_a_faulty_plugin_is_left_out_whole_with_its_cause(code, cause, tmp_path, caplog):
    (file := tmp_path / "faulty.py").write_text(code)
    with pytest.raises(mswp.Error, match="unknown topology 'ring'"):
        mswp.topology("ring:5", plugins=[file])
    assert len(mswp.topology("grid:2x2", plugins=[file])) == 4
    [warning] = caplog.messages
    assert "faulty.py" in warning
    assert cause in warning


BOARD = mswp.Board(nx.empty_graph(3), {0})
USES = {
    "register_topologies": lambda plugins: mswp.topology("odd:3", plugins=plugins),
    "register_parsers": lambda plugins: mswp.load(b"x", parser="odd", plugins=plugins),
    "register_outputs": lambda plugins: mswp.render(BOARD, "odd", plugins=plugins),
    "register_strategies": lambda plugins: mswp.solve(BOARD, strategy="odd", plugins=plugins),
}


@pytest.mark.parametrize("hook", USES)
@pytest.mark.parametrize(
    "function", [lambda *given: None, lambda *given: [7], lambda *given: 1 / 0]
)
def test_a_wrong_result_or_a_crash_names_the_plugin(hook, function):
    with pytest.raises(mswp.Error, match="'odd' of plugin own-odd"):
        USES[hook]([plugin(hook, "odd", function)])


def test_an_unknown_name_suggests_the_nearest():
    with pytest.raises(mswp.Error, match="did you mean 'torus'"):
        mswp.topology("tours:3x3")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("grid:100000x100000", "limit is 1,000,000"),
        ("grid:0x3", "at least 1"),
        ("grid:3", "wrong number of sides"),
        ("export", "did you mean 'expert'"),
        ("3 by 3", "is not a board size"),
    ],
)
def test_a_bad_spec_is_one_clear_error(spec, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.topology(spec)


def test_an_edited_lattice_is_no_longer_one():
    graph = mswp.topology("hex:3x4")
    assert mswp.lattice(graph) == ("hex", 3, 4)
    graph.add_edge((0, 0), (2, 3))
    assert mswp.lattice(graph) is None


def test_a_plugin_wins_a_name_a_suffix_or_a_file_over_a_built_in(tmp_path, caplog):
    board, file = mswp.load(b"H M"), tmp_path / "board.png"
    regular = plugin("register_topologies", "regular", nx.path_graph)
    assert mswp.topology("regular:3", plugins=[regular]).number_of_edges() == 2
    for name in ("png", "picture"):
        own = plugin("register_outputs", name, lambda value: b"own", suffixes=[".png"])
        mswp.save(board, file, plugins=[own])
        assert file.read_bytes() == b"own"
    last = plugin("register_strategies", "deep", lambda position, *_: position.hidden[-1])
    assert mswp.solve(board, strategy="deep", plugins=[last]).outcome == "lost"
    reader = plugin("register_parsers", "own", lambda _: board, sniff=lambda s: b"2x2" in s.data)
    assert mswp.load(b"[V]2x2-1-1 fOoo", plugins=[reader]) == board
    assert "'picture' of plugin own-picture is used instead of the built-in png" in caplog.text
    assert "'own' of plugin own-own is used instead of the built-in fourteen" in caplog.text


@pytest.mark.parametrize("hook", ["register_clues", "register_laws"])
def test_a_pickle_keeps_its_built_in_rule_when_a_plugin_has_the_name(hook):
    position = mswp.load(b"variant: liar\n2 H H\nH H H\n")
    stored = (Path(__file__).parents[1] / "files/written/variant-position.pickle").read_bytes()
    before = pickle.loads(stored)[0]

    def own_rule(graph, cell=None):
        return mswp.Sum([])

    names = {"liar", *before.variant} - {"number", "none"}
    plugins = [plugin(hook, name, own_rule) for name in names]
    assert mswp.variant("liar", plugins=plugins).rules[0].function is own_rule
    with registry(plugins).active():
        loaded = [pickle.loads(pickle.dumps(position)), pickle.loads(stored)[0]]
    for got, expected in zip(loaded, [position, before], strict=True):
        assert {r.function for r in got.variant.rules} == {
            r.function for r in expected.variant.rules
        }


def test_replacing_a_built_in_changes_no_default():
    board = mswp.load(b"H M H H")
    plugins = [plugin("register_outputs", "rows", lambda value: "own")]
    plugins += [
        plugin("register_strategies", name, lambda *_: 1 / 0) for name in ("best", "safest")
    ]
    assert mswp.render(board, "rows", plugins=plugins) == "own"
    assert mswp.render(board, plugins=plugins) == mswp.render(board)
    assert mswp.solve(board, plugins=plugins).moves == mswp.solve(board).moves


def test_a_reference_is_imported_when_it_is_used_and_its_failure_names_the_plugin():
    plugins = [plugin("register_outputs", "late", "no_such_module:write", accepts=["absent:Type"])]
    assert mswp.render(BOARD, plugins=plugins) == mswp.render(BOARD)
    plugins = [plugin("register_outputs", "late", "no_such_module:write", accepts=["mswp:Board"])]
    with pytest.raises(mswp.Error, match="'late' of plugin own-late failed: ModuleNotFoundError"):
        mswp.render(BOARD, "late", plugins=plugins)
    plugins = [plugin("register_outputs", "late", "builtins:repr", accepts=["mswp:Board"])]
    assert mswp.render(BOARD, "late", plugins=plugins) == repr(BOARD)


@pytest.mark.parametrize("name", ["honeycomb.hexcells", "variants.14mv"])
def test_a_level_of_another_game_keeps_the_built_in_rules(name):
    file = Path(__file__).parents[2] / "boards" / name
    plugins = [
        plugin(hook, entry.name, lambda *_: 1 / 0)
        for kind, hook in [("clue", "register_clues"), ("law", "register_laws")]
        for entry in registry().all(kind)
    ]

    def clues(board):
        return {cell: (clue.rule.function, clue.value) for cell, clue in board.clues.items()}

    expected = [*map(clues, mswp.load_all(file))]
    assert any(expected)
    assert [*map(clues, mswp.load_all(file, plugins=plugins))] == expected
