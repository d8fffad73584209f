"""A time limit stops code that never checks the clock. Without it, these tests would not end."""

import signal
import time
from pathlib import Path

import pytest

import mswp
from mswp import limits
from mswp.errors import OutOfTime

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it takes a signal")

ENDLESS = """
import time, mswp

def endless(*arguments):
    while True:
        try:
            time.sleep(60)
        except Exception:
            pass

def pieces(value):
    yield "the first half"
    endless()

@mswp.hookimpl
def register_topologies(register): register("endless", endless)
@mswp.hookimpl
def register_parsers(register): register("endless", endless)
@mswp.hookimpl
def register_outputs(register): register("endless", pieces)
@mswp.hookimpl
def register_strategies(register): register("endless", endless)
@mswp.hookimpl
def register_laws(register): register("endless", endless)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0.2)
    Path("endless.py").write_text(ENDLESS)
    Path("b.txt").write_text("R H M\nH H H\n")
    Path("m.txt").write_text("reveal 2 1\n")
    Path("out.txt").write_text("older")


@pytest.mark.parametrize(
    "line",
    [
        "generate endless:3x3/1",
        "generate 3x3/1 --variant endless",
        "generate 3x3/1 --format endless",
        "solve b.txt --from endless",
        "solve b.txt --format endless",
        "rate b.txt --variant endless",
        "analyse b.txt --from endless",
        "analyse b.txt --format endless",
        "layouts b.txt --sample 1 --seed 1 --format endless",
        "review b.txt m.txt --from endless",
        "replay b.txt m.txt --from endless",
        "replay b.txt m.txt --format endless",
        "simulate endless:3x3/1",
        "simulate 3x3/1 --games 1 --jobs 1 --format endless",
    ],
)
def test_a_command_stops_and_leaves_no_half_written_file(run, line):
    before = sorted(Path().iterdir())
    result = run(*line.split(), "--plugin", "endless.py", "--time-limit", 0.05, "-o", "out.txt")
    assert result.exit_code == 3
    assert "the time limit ran out" in result.stderr
    assert sorted(Path().iterdir()) == before
    assert Path("out.txt").read_text() == "older"


def test_a_simulation_reports_the_games_before_a_strategy_hung():
    def strategy(position, analysis, rng):
        time.sleep(600 if done else 0)
        return min(position.graph.nodes - position.numbers.keys() - position.marks)

    done = []
    options = {"strategy": strategy, "jobs": 1, "seed": 1, "progress": done.append}
    report = mswp.simulate("4x4/6", time_limit=1, **options)
    assert (report.games, report.stopped) == (1, "the time limit ran out")


def test_a_programs_own_alarm_is_put_back():
    def handler(number, frame):
        raise AssertionError

    earlier = signal.signal(signal.SIGALRM, handler)
    signal.alarm(1000)
    try:
        with pytest.raises(OutOfTime), limits.Deadline(0.01).enforced():
            time.sleep(600)
        assert signal.getsignal(signal.SIGALRM) is handler
        assert 900 < signal.getitimer(signal.ITIMER_REAL)[0] < 1000
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, earlier)


def test_an_import_is_never_cut_short(monkeypatch):
    Path("slow_to_import.py").write_text("import time\ntime.sleep(0.3)\n")
    monkeypatch.syspath_prepend(".")
    with limits.Deadline(0.01).enforced():
        assert __import__("slow_to_import").time is time


@pytest.mark.parametrize("function", ["generate", "new_game", "simulate"])
def test_python_stops_while_it_builds_a_shape(function):
    with pytest.raises(OutOfTime):
        getattr(mswp, function)("endless:3x3/1", plugins=["endless.py"], time_limit=0.05)
