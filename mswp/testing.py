"""Contract checks for a plugin's own tests. The built-in plugins pass them too.

Each takes the registered `name`, and raises `AssertionError` with what is wrong. Pass `plugins` for
a plugin that is not installed.
"""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

import networkx as nx

import mswp
from mswp.cells import Graph, is_simple
from mswp.plugin.entries import Entry, Kind, PluginFault
from mswp.plugin.loader import parse_with
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.writer import encoded, write
from mswp.rule_names import split_options
from mswp.rules import NONE
from mswp.verify import variant_check

__all__ = ["check_output", "check_parser", "check_rule", "check_strategy", "check_topology"]

_SIDES = (1, 2, 3, 4)
_TILES = (None, "square", "hex", "triangle")
_RULE_BOARDS = 8
_DAMAGED_COPIES = 150
_OTHER_FILES = (b"H H M\nH R H\n", b"a R: b\nb M:\n", b'{"nodes": [{"id": 1}], "edges": []}')


def check_topology(
    name: str, *, sizes: Iterable[tuple[int, ...]] | None = None, plugins: Plugins = ()
) -> None:
    """Check that a topology gives the same simple, playable graph each time.

    Args:
        name: The topology.
        sizes: The dimensions to try, by default all from 1 to 4. It may refuse some with `Error`.
        plugins: The plugin, if it is not installed.

    Raises:
        AssertionError: If the check fails.
    """
    with _checking("topology", name, plugins) as entry:
        if sizes is None:
            parameters = inspect.signature(entry.function).parameters.values()
            sides = [one for one in parameters if one.kind < one.KEYWORD_ONLY]
            needed = [one for one in sides if one.default is one.empty]
            sizes = product(_SIDES, repeat=len(needed) or len(sides[:1]))
        built = False
        for size in sizes:
            spec = f"{name}:{'x'.join(map(str, size))}"
            with _refusable(entry, f"for {spec}"):
                graph = entry.function(*size)
                if fault := _graph_fault(graph, entry.function(*size)):
                    raise _failure(entry, f"{fault}, for {spec}")
                built = True
                _check_playable(entry, spec)
        if not built:
            raise _failure(entry, "refuses every size: name some with sizes=")


def check_rule(name: str, *, graphs: Iterable[Graph] | None = None, plugins: Plugins = ()) -> None:
    """Check analysis and play under a rule against a list of all layouts and secrets.

    Args:
        name: The clue or law, with any options.
        graphs: Boards of about a dozen cells. The default is some small lattices.
        plugins: The plugin, if it is not installed.

    Raises:
        AssertionError: If the check fails.
    """
    variant = mswp.variant([name, "none"], plugins=plugins)
    rule = next((one for one in variant.rules if one != NONE), NONE)
    with _checking("law" if rule.is_law else "clue", split_options(rule.name)[0], plugins) as entry:
        # A clue on a mine is shown only where marks are checked.
        needed = ["number", "builtin.checked"] if rule.on_mine else ["number"]
        variant = mswp.variant([*variant.rules, *needed])
        shapes = [rule.topology] * 2 if rule.topology else ["grid", "hex"]
        usual = (
            mswp.topology(f"{one}:{size}") for one, size in zip(shapes, ("3x3", "5x2"), strict=True)
        )
        refusal, checked = "no layout obeys it", False
        for graph in usual if graphs is None else graphs:
            try:
                for board in variant_check.boards(mswp.Board(graph).graph, variant, _RULE_BOARDS):
                    checked = True
                    if fault := variant_check.fault(board):
                        mines = ", ".join(sorted(map(mswp.cell_name, board.mines)))
                        raise _failure(entry, f"fails with the mines {mines}: {fault}")
            except mswp.Error as error:
                if error.__cause__:
                    raise AssertionError(str(error)) from error
                refusal = str(error)
        if not checked:
            raise _failure(entry, f"could not be checked ({refusal}): name boards with graphs=")


def _graph_fault(graph: Graph, again: Graph) -> str | None:
    if not isinstance(graph, nx.Graph):
        return f"gives {type(graph).__name__}, not a networkx graph"
    if not len(graph):
        return "gives no cells"
    if len(graph) > 1 and not is_simple(graph):  # a ring of one cell may touch itself
        return "gives a self-loop, or a graph that is directed or a multigraph"
    if list(graph) != list(again) or not nx.utils.graphs_equal(graph, again):
        return "gives a different graph each time"
    if graph.graph.get("tile") not in _TILES:
        return "sets a tile other than square, hex or triangle"
    places = [(own.get("x"), own.get("y")) for _, own in graph.nodes(data=True)]
    if set(places) != {(None, None)}:
        if not all(isinstance(at, Real) and math.isfinite(at) for place in places for at in place):
            return "must give the numbers x and y to every cell, or to none"
        if len(set(places)) < len(places):
            return "draws two cells in one place"
    return None


def _check_playable(entry: Entry, spec: str) -> None:
    try:
        board = _board(mswp.topology(spec), Random(0))
        same = mswp.load(encoded(mswp.render(board))) == board
    except mswp.Error as error:
        raise _failure(entry, f"gives a graph that cannot be saved, for {spec}: {error}") from None
    if not same:
        raise _failure(entry, f"gives a graph that changes when it is saved, for {spec}")


def check_parser(name: str, *samples: bytes | Path, plugins: Plugins = ()) -> None:
    """Check that a parser reads samples, and does not crash on damaged copies of them.

    Args:
        name: The parser. Its `sniff` must accept the samples and reject mswp's own formats.
        *samples: Files in its format.
        plugins: The plugin, if it is not installed.

    Raises:
        AssertionError: If the check fails.
    """
    if not samples:
        raise TypeError("check_parser needs at least one sample file")
    with _checking("parser", name, plugins) as entry:
        for sample in samples:
            data = sample if isinstance(sample, bytes) else Path(sample).read_bytes()
            try:
                list(mswp.load_all(data, parser=name))
            except mswp.Error as error:
                raise _failure(entry, f"does not read the sample {data!r:.80}: {error}") from error
            if entry.sniff and not _claims(entry, data):
                raise _failure(entry, f"has a sniff that rejects the sample {data!r:.80}")
            for damaged in _damaged(data):
                _parsed(entry, damaged)
                _claims(entry, damaged)
        for data in _OTHER_FILES:
            if _claims(entry, data) and not (entry.built_in and _parsed(entry, data)):
                raise _failure(entry, f"has a sniff that claims another format's {data!r}")


def _parsed(entry: Entry, data: bytes) -> bool:
    with _refusable(entry, f"on {data!r:.200}"):
        return bool(list(parse_with(entry, mswp.Source("sample", data), registry())))
    return False


def _claims(entry: Entry, data: bytes) -> bool:
    with _refusable(entry, f"while sniffing {data!r:.200}"):
        return bool(entry.sniff and entry.resolve(entry.sniff)(mswp.Source("sample", data)))
    return False


def _damaged(data: bytes) -> Iterator[bytes]:
    rng = Random(0)
    yield from (b"\n", b"\0\xff\xfe", data + data)
    yield from (data[:end] for end in range(1, len(data), 1 + len(data) // _DAMAGED_COPIES))
    for _ in range(_DAMAGED_COPIES):
        at = rng.randrange(len(data))
        new = rng.choice([b"", bytes([rng.choice(data)]), rng.randbytes(1), "é".encode()])
        yield data[:at] + new + data[at + rng.choice([0, 1, 1, 5]) :]


def check_output(name: str, *, parser: str | None = None, plugins: Plugins = ()) -> None:
    """Check that an output writes each type that it accepts, the same way each time.

    Args:
        name: The output. It may refuse some values with `Error`.
        parser: A parser that must read each board and position back unchanged.
        plugins: The plugin, if it is not installed.

    Raises:
        AssertionError: If the check fails.
    """
    with _checking("output", name, plugins) as entry:
        written = set()
        for value in _values(entry.accepts):
            with _refusable(entry, f"on {value!r:.200}"):
                data = _written(entry, value)
                if data != _written(entry, value):
                    raise _failure(entry, f"writes {value!r:.200} differently each time")
                written.add(type(value))
                if parser and isinstance(value, mswp.Board | mswp.Position | list):
                    _check_read_back(entry, value, data, parser)
        for kind in entry.accepts:
            if not any(issubclass(done, kind) for done in written):
                raise _failure(entry, f"accepts {kind.__name__}, but wrote no sample of it")


def _written(entry: Entry, value: object) -> bytes:
    return b"".join(map(encoded, write(entry, value, registry())))


def _check_read_back(entry: Entry, value: object, data: bytes, parser: str) -> None:
    try:
        back = list(mswp.load_all(data, parser=parser))
    except mswp.Error as error:
        raise _failure(entry, f"writes {value!r} so that {parser} says: {error}") from None
    if back != (value if isinstance(value, list) else [value]):
        raise _failure(entry, f"changes {value!r} to {back!r}: refuse it with mswp.Error")


def _reviews(boards: list[mswp.Board]) -> list[mswp.Review]:
    games = [mswp.solve(board, engine="count", strategy="builtin.random") for board in boards]
    return [mswp.review(board, game, playouts=0) for board, game in zip(boards, games, strict=True)]


def _values(accepts: tuple[type, ...]) -> Iterator[object]:
    rng, holed = Random(0), mswp.topology("5x4")
    holed.remove_node((2, 1))
    named: Graph = nx.cycle_graph(["hall", 'a "b" <c> & d', "é#", 7, "H", (1, "x")])
    graphs = [*map(mswp.topology, ("4x3", "7x1", "hex:3x4", "torus:4x4")), holed, named]
    boards = [_board(graph, rng) for graph in graphs]
    hidden = [mswp.Board(board.graph, board.mines) for board in boards]
    positions = [mswp.Game(board).position for board in boards]
    positions += [mswp.Position(p.graph, p.numbers, None, p.hidden[:1]) for p in positions]
    positions.append(mswp.Position(positions[0].graph, positions[0].numbers))
    run: dict[str, Any] = {"games": 5, "strategy": "builtin.safest", "seed": 0, "jobs": 1}
    makers: dict[type, Callable[[], Iterable[object]]] = {
        mswp.Board: lambda: boards + hidden,
        mswp.Game: lambda: map(mswp.Game, boards),
        mswp.Position: lambda: positions,
        mswp.Recording: lambda: [
            mswp.Recording(b, [mswp.Click("mark", cell) for cell in b.mines]) for b in boards
        ],
        mswp.Solution: lambda: [
            mswp.solve(b, engine="count", strategy="builtin.safest") for b in boards
        ],
        mswp.Analysis: lambda: [mswp.analyse(position) for position in positions],
        mswp.Rating: lambda: map(mswp.rate, boards),
        mswp.Review: lambda: _reviews(hidden),
        mswp.Simulation: lambda: [mswp.simulate("4x4/2", **run)],
    }
    if mswp.Sweep in accepts:
        yield mswp.sweep("4x4/2,3", **run)
    if mswp.ReviewTable in accepts:
        yield mswp.ReviewTable(_reviews(hidden))
    if mswp.Replay in accepts:
        yield mswp.replay(
            boards[0], mswp.solve(boards[0], engine="count", strategy="builtin.safest")
        )
    for kind, make in makers.items():
        if issubclass(kind, accepts):
            values = list(make())
            yield from values
            if list in accepts and kind in (mswp.Board, mswp.Position):
                yield from (values[i : i + 2] for i in range(0, len(values), 2))


def check_strategy(name: str, *, plugins: Plugins = ()) -> None:
    """Check that a strategy guesses only hidden, unmarked cells, and that a seed repeats a game.

    Args:
        name: The strategy.
        plugins: The plugin, if it is not installed.

    Raises:
        AssertionError: If the check fails.
    """
    with _checking("strategy", name, plugins) as entry:
        rng = Random(0)
        graphs = [*map(mswp.topology, ("2x1", "5x5", "hex:4x4", "cube:2x2x3")), nx.empty_graph(4)]
        graphs.append(nx.relabel_nodes(nx.petersen_graph(), "cell {}".format))
        for graph, seed in product(graphs, range(4)):
            board = _board(graph, rng)
            board = board if seed % 2 else mswp.Board(board.graph, board.mines)
            try:
                games = [mswp.solve(board, engine="count", strategy=name, seed=seed) for _ in "ab"]
            except mswp.Error as error:
                raise AssertionError(f"{error}, on\n{mswp.render(board)!s}") from error
            if games[0].moves != games[1].moves:
                raise _failure(
                    entry, "plays one seed in two ways: take random numbers only from its rng"
                )


def _board(graph: Graph, rng: Random) -> mswp.Board:
    cells = rng.sample(list(graph), len(graph))
    total = (len(cells) + 3) // 4
    return mswp.Board(graph, cells[:total], cells[total : total + 1])


@contextmanager
def _checking(kind: Kind, name: str, plugins: Plugins) -> Iterator[Entry]:
    known = registry(plugins)
    try:
        entry = known.get(kind, name)
    except mswp.Error as error:
        broken = [
            f"; {each.name} is broken: {each.broken}" for each in known.plugins if each.broken
        ]
        raise AssertionError(f"{error}{''.join(broken)}") from None
    with known.active():
        yield entry


@contextmanager
def _refusable(entry: Entry, where: str) -> Iterator[None]:
    """Within this block, `mswp.Error` is a refusal, which ends it. A crash fails the check."""
    try:
        yield
    except AssertionError:
        raise
    except PluginFault as fault:
        raise AssertionError(f"{fault}, {where}") from fault
    except mswp.Error:
        return
    except Exception as error:
        raise AssertionError(f"{entry.crash(error)}, {where}") from error


def _failure(entry: Entry, what: str) -> AssertionError:
    return AssertionError(str(entry.fault(what)))
