"""Progress on a real terminal, and the ways in which a long command is ended."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

SLOW = """
import os, pathlib, time
import mswp

def slowly(position, analysis, rng):
    pathlib.Path(f"pids/{os.getpid()}").touch()
    time.sleep(0.3)
    return next(cell for cell in position.hidden if cell not in position.marks)

@mswp.hookimpl
def register_strategies(register):
    register("slowly", slowly)
"""
SLOWLY = ["--strategy", "slowly", "--plugin", "slow.py"]
EAGER = "from mswp.cli import main, progress; progress.DELAY = 0.05; main()"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pids").mkdir()
    Path("slow.py").write_text(SLOW)
    Path("board.txt").write_text("M H\n")


def on_a_terminal(*arguments):
    """All that was written, and the lines that are left on the screen."""
    ours, theirs = pty.openpty()
    line = [sys.executable, "-P", "-c", EAGER, *arguments]
    process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs)
    os.close(theirs)
    written = b""
    with suppress(OSError):  # which is how Linux says that the other end is closed
        while more := os.read(ours, 4096):
            written += more
    os.close(ours)
    process.wait(60)
    screen = []
    for row in written.decode().split("\n"):
        shown = ""
        for stroke in row.split("\r"):
            shown = stroke + shown[len(stroke) :]
        screen.append(shown.rstrip())
    return written.decode(), screen


def test_a_command_with_no_code_for_it_shows_progress_and_leaves_no_trace(run):
    written, screen = on_a_terminal("solve", "board.txt", *SLOWLY)
    assert "mswp: working" in written
    assert screen == run("solve", "board.txt", *SLOWLY).stdout.split("\n")


def test_a_command_that_counts_shows_how_far_it_is():
    written, _ = on_a_terminal("simulate", "3x1/2", "--games", "3", "--jobs", "1", *SLOWLY)
    assert "1 of 3 games [######.." in written


def test_a_pipe_gets_no_progress():
    line = [sys.executable, "-P", "-c", EAGER, "solve", "board.txt", *SLOWLY]
    assert subprocess.run(line, capture_output=True).stderr == b""


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_worker_and_no_temporary_file(command, name):
    line = [*command, "simulate", "beginner", "--jobs", "2", "--log", "log.csv", *SLOWLY]
    process = subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        while not any(Path("pids").iterdir()):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.Signals[name])
        report, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, errors) == (128 + signal.Signals[name], b"")
    assert b"stopped early" in report
    assert not list(Path().glob(".mswp-*"))
    for worker in Path("pids").iterdir():
        with pytest.raises(ProcessLookupError):
            os.kill(int(worker.name), 0)


@pytest.mark.parametrize("wrong", ["--format bogus", "-o x.pdf", "-o nowhere/x.txt", "-o pids"])
@pytest.mark.parametrize(
    "line",
    [
        "generate missing.txt",
        "simulate missing.txt",
        "replay missing.txt missing.moves",
        "convert missing.txt",
        "model check --without missing",
        "model find missing",
    ],
)
def test_the_output_is_checked_before_the_input_is_touched(run, line, wrong):
    result = run(*line.split(), *wrong.split())
    assert result.exit_code == 2
    assert wrong.split()[1].removeprefix("x") in result.stderr


@pytest.mark.parametrize(
    "line",
    [
        "model check --cells 7",
        "model find zeros-spread --violate --cells 7",
        "generate 30x16/300 --no-guess --count 9999",
        "simulate expert --games 9999999 --jobs 1",
    ],
)
def test_a_time_limit_gives_status_3(run, line):
    assert run(*line.split(), "--time-limit", "1e-9").exit_code == 3
