"""Nothing that a release documented is lost. `public.txt` lists it, one public thing a line."""

import inspect
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import manual
import mswp
from mswp import testing
from mswp.cli.app import app
from mswp.plugin import hooks
from mswp.plugin.entries import HOOKS, keywords_of

TESTS = Path(__file__).parent
PINNED = TESTS / "public.txt"
MANUAL = "\n".join(manual.sections())


def surface():
    """Each public thing, with its parameters, options, attributes or keys."""
    for module in (mswp, testing):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", parameters(getattr(module, name))
    yield "hooks", [name for name in vars(hooks) if name.startswith("register_")]
    for kind in HOOKS:
        yield f"register {kind}", sorted(keywords_of(kind))
    yield from commands("mswp", app)
    documented = set(re.findall(r"[`.]([a-z]\w*)", MANUAL))
    for name, value in handed_out().items():
        yield f"attributes of {name}", sorted(documented.intersection(dir(value)) - set(dir([])))
    yield from json_keys()


def handed_out():
    """One of each kind of value that a user gets."""
    board = mswp.load(b"R H H\nH M H")
    solution, analysis = mswp.solve(board, explain=True), mswp.analyse(board)
    simulation = mswp.simulate("3x3/1", games=1, jobs=1, seed=1)
    replay = mswp.replay(board, solution)
    review = mswp.review(mswp.load(b"R H H\nH M H"), ["reveal 1 0"])
    game = replay.files[0].games[0]
    return {
        "Board": board,
        "Game": mswp.Game(board),
        "Position": solution.position,
        "Solution": solution,
        "Move": solution.moves[0],
        "Reason": next(move.reason for move in solution if move.reason),
        "Step": next(move.steps[0] for move in solution if move.steps),
        "Rating": mswp.rate(board),
        "Recording": mswp.Recording(board, []),
        "Click": review.moves[0].click,
        "Review": review,
        "Review.moves[]": review.moves[0],
        "Analysis": analysis,
        "Advice": analysis.best,
        "Clue": mswp.Clue("none"),
        "Group": mswp.Group("name", ()),
        "Source": mswp.Source("name", b""),
        "IllegalMove": mswp.IllegalMove(),
        "ParseError": mswp.ParseError(""),
        "lattice()": mswp.lattice(board.graph),
        "generate()": mswp.generate("3x3/1"),
        "Simulation": simulation,
        "Simulation.strategies[]": simulation.strategies[0],
        "Sweep": mswp.sweep("3x3/1", games=1, jobs=1, seed=1),
        "Replay": replay,
        "Replay.files[]": replay.files[0],
        "Replay.files[].games[]": game,
        "Replay.files[].games[].ending": game.ending,
        "Replay.files[].games[].moves[]": game.moves[0],
    }


def json_keys():
    """The keys of each command's JSON, at every depth. Cells' names are data, and no keys."""
    board, found = "R H H\nH M H\n", defaultdict(dict)

    def collect(path, value):
        for item in value if isinstance(value, list) else ():
            collect(f"{path}[]", item)
        for key, item in value.items() if isinstance(value, dict) else ():
            is_cell = re.fullmatch(r"\d+( \d+)?", key)
            if not is_cell:
                found[path][key] = None
            collect(f"{path}{'[]' if is_cell else '.' + key}", item)

    def printed(line, text=None):
        return CliRunner().invoke(app, line.split(), text, catch_exceptions=False).stdout

    for name, line, text in [
        ("convert", "convert -", board),
        ("solve", "solve - --explain", board),
        ("analyse", "analyse - --explain", "1 1 H\nH H H\n"),
        ("rate", "rate -", board),
        ("simulate", "simulate 3x3/1 --games 1 --jobs 1", None),
        ("sweep", "simulate 3x3/1,2 --games 1 --jobs 1", None),
        ("model check", "model check --cells 1", None),
        ("model find", "model find symmetric --violate", None),
    ]:
        collect(name, json.loads(printed(f"{line} --format json", text)))
    collect("play", json.loads(printed("play 3x3/1", "")))
    collect("replay", json.loads(mswp.render(handed_out()["Replay"], "json")))
    collect("review", json.loads(mswp.render(handed_out()["Review"], "json")))
    return [(f"JSON of {path}", list(keys)) for path, keys in found.items()]


def parameters(value):
    if isinstance(value, type) and issubclass(value, Exception) and "__init__" not in vars(value):
        return []  # a built-in constructor has no signature
    found = inspect.signature(value).parameters.values()
    return [one.name + "=" * (one.default is not one.empty) for one in found]


def commands(name, command):
    yield name, [flag for one in command.params for flag in one.opts if flag.startswith("-")]
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from commands(f"{name} {child}", command.get_command(None, child))


def pinned():
    lines = (line.partition(":") for line in PINNED.read_text().splitlines())
    return {name: words.split() for name, _, words in lines}


def missing(some, others):
    """The lines and words that the first surface has, and the second has not."""
    found = [name for name in some if name not in others]
    return found + [f"{n}: {w}" for n in some for w in some[n] if w not in others.get(n, ())]


@pytest.fixture(scope="module")
def today():
    return dict(surface())


def test_nothing_that_was_promised_is_lost(today):
    assert missing(pinned(), today) == []


def test_parameters_keep_their_order(today):
    for name, words in pinned().items():
        if name.startswith("mswp."):
            assert [word for word in today[name] if word in words] == words


PROGRAM = """
import mswp

def why(reason: mswp.Reason | None) -> str:
    return reason.sentence if reason else ""

def chance(best: mswp.Advice | None) -> float | None:
    return best.win if best else None

def wins(report: mswp.Simulation) -> int:
    return report.strategies[0].wins

board = mswp.generate("beginner", no_guess=True)[0]
solution = mswp.solve(board, explain=True)
judged: mswp.Replay = mswp.replay(board, solution)
print(why(solution.moves[0].reason), chance(mswp.analyse(board).best), judged.faults + 1)
print(wins(mswp.simulate("beginner")))
if best := mswp.analyse(mswp.Game(mswp.load("board.txt"))).best:
    x, y = best.cell

@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    register("repr", repr, accepts=[mswp.Board, "mswp:Position"], suffixes=[".repr"])
    register("repr", repr, suffix=".repr")  # type: ignore[call-arg]
    register("size", len)  # type: ignore[arg-type]

# Mistakes are found too: --strict reports an ignore that is not needed.
mswp.slove(board)  # type: ignore[attr-defined]
wins(judged)  # type: ignore[arg-type]
"""


def test_a_users_program_passes_mypy(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    line = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "program.py"]
    result = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
