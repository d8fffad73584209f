"""A log resumes only the run that wrote it, and the engine that is named is the one that runs."""

import shutil
from pathlib import Path

import pytest

import mswp
from mswp.inference import cpsat

WRITTEN = Path(__file__).parent / "written"
PLUGIN = """
import mswp

@mswp.hookimpl
def register_strategies(register):
    register("edge", lambda p, *_: min(p.graph.nodes - p.numbers.keys() - p.marks))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(WRITTEN, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def play(source, games, **options):
    played = []
    options = {"log": "log.csv", "seed": 1, "jobs": 1, **options}
    report = mswp.simulate(source, games=games, resume=True, progress=played.append, **options)
    return report.games, max(played, default=0)


def edit(file, old, new):
    Path(file).write_text(Path(file).read_text().replace(old, new))


@pytest.mark.parametrize(
    ("source", "options", "change"),
    [
        ("deck.txt", {}, ("deck.txt", "H H M", "H M H")),
        ("3x3/2", {"strategy": "edge", "plugins": ["p.py"]}, ("p.py", "min", "max")),
        ("3x3/2", {"player": "sh bot | tee -a trace.txt"}, ("bot", "0 0", "1 1")),
        ("3x3/2", {"player": "cd . && cat /dev/null; sh -e bot.sh"}, ("bot.sh", "0 0", "1 1")),
    ],
)
def test_a_change_to_a_file_is_noticed(source, options, change):
    Path("p.py").write_text(PLUGIN)
    for script in ("bot", "bot.sh"):
        Path(script).write_text("echo guess reveal 0 0; echo game stuck\n")
    assert play(source, 1, **options) == (1, 1)
    assert play(source, 2, **options) == (2, 1)
    logged = Path("log.csv").read_bytes()
    edit(*change)
    with pytest.raises(mswp.Error, match="give --overwrite instead of --resume"):
        play(source, 3, **options)
    assert Path("log.csv").read_bytes() == logged


@pytest.mark.parametrize("variant", [None, "liar"])
def test_a_change_to_a_deck_that_is_no_file_is_noticed(variant):
    boards = list(mswp.load_all("deck.txt", variant=variant))
    assert play(iter(boards), 2) == (2, 2)
    assert play(iter(boards), 3) == (3, 1)
    for changed in ([boards[0], boards[2], boards[1]], boards[:2]):
        with pytest.raises(mswp.Error, match="other boards"):
            play(iter(changed), 3)


@pytest.mark.parametrize(
    ("log", "source", "options", "logged"),
    [
        ("dealt.csv", "4x4/3", {"strategy": "safest"}, 5),
        ("dealt.csv", "4x4/3", {"strategy": "safest", "engine": "cpsat"}, 5),
        ("variant.csv", "4x4/5", {"variant": "quad", "engine": "count"}, 2),
        ("deck.csv", "deck.txt", {"strategy": "safest"}, 2),
    ],
)
def test_a_log_that_a_release_wrote_resumes(log, source, options, logged):
    assert play(source, logged + 1, log=log, **options) == (logged + 1, 1)
    assert play(source, logged + 1, log=log, **options) == (logged + 1, 0)
    assert Path(log).read_bytes().startswith((WRITTEN / log).read_bytes())


def test_the_named_engine_runs_and_is_reported(monkeypatch):
    calls, ortools = [], cpsat._ortools
    monkeypatch.setattr(cpsat, "_ortools", lambda: calls.append(1) or ortools())
    wins = set()
    for engine in ("auto", "count", "cpsat"):
        options = {"games": 5, "seed": 1, "jobs": 1, "strategy": "safest", "engine": engine}
        report = mswp.simulate("5x5/6", **options)
        assert f"{engine} engine" in str(report)
        assert bool(calls) == (engine == "cpsat")
        wins.add(report.strategies[0].wins)
    assert len(wins) == 1
