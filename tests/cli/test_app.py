import os
import shlex
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

import enumeration
import mswp
from mswp import kernel
from mswp.cli.app import COMMANDS


def test_help_loads_no_library_and_no_plugin():
    code = (
        "import sys; from mswp.cli.app import app; app(['--help'], standalone_mode=False);"
        "print(*sys.modules, file=sys.stderr)"
    )
    result = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    loaded = {name.split(".")[0] for name in result.stderr.split()}
    assert all(f"\n  {name} " in result.stdout for name in COMMANDS)
    assert "click" in loaded
    assert not loaded & {"networkx", "numpy", "ortools", "pluggy", "rich", "mswp_plugins"}


def test_the_version_says_whether_the_kernel_is_there(run, either):
    assert f" {'with' if kernel.AVAILABLE else 'without'} the C++ kernel" in run("--version").stdout


def test_an_unknown_command_suggests_the_nearest(run):
    result = run("slove")
    assert result.exit_code == 2
    assert "did you mean 'solve'" in result.stderr


def test_the_shell_completes_commands_and_names(command):
    def complete(words):
        env = {"_MSWP_COMPLETE": "bash_complete", "COMP_WORDS": words}
        env["COMP_CWORD"] = str(words.count(" "))
        return subprocess.check_output(command, env=os.environ | env, text=True).split()

    assert complete("mswp si") == ["plain,simulate"]
    assert complete("mswp solve --topology to") == ["plain,torus"]


def test_a_file_name_stays_text_in_an_error(run):
    assert "\x1b" not in run("solve", "\x1b[2Jmissing.txt").stderr


def test_a_closed_pipe_ends_it_quietly(command, boards):
    process = subprocess.Popen([*command, "solve", "-"], stdin=PIPE, stdout=PIPE, stderr=PIPE)
    process.stdout.close()
    _, errors = process.communicate((boards / "kaye.txt").read_bytes(), timeout=60)
    assert (process.returncode, errors.count(b"Error")) == (141, 0)


@pytest.mark.parametrize("engine", ["cpsat", "count"])
def test_ctrl_c_ends_a_long_search_quietly(command, boards, tmp_path, engine):
    position, mines = enumeration.web(1, 90, 90, density=0.4, shown=0.28)
    mswp.save(mswp.Board(position.graph, mines, position.numbers), tmp_path / "web.txt")
    files = [tmp_path / "web.txt"] * 50
    process = subprocess.Popen(
        [*command, "solve", *files, "--no-guess", "--engine", engine], stdout=PIPE, stderr=PIPE
    )
    try:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, errors) == (130, b"")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve b.txt -o b.txt", "is an input, and would be lost"),
        ("analyse b.txt -o ./b.txt", "is an input, and would be lost"),
        ("generate b.txt -o b.txt", "is an input, and would be lost"),
        ("simulate b.txt --log b.txt", "is an input, and would be lost"),
        ("simulate beginner --log x.txt -o x.txt", "x.txt would be written twice"),
        ("simulate beginner --log -", "--log needs a file"),
        ("analyse b.txt --hint -o h.svg", "fits no other format"),
        ("convert b.txt -o b.g6", "graph6 is read but not written"),
        ("solve b.txt -o new/", "name a file, not a folder"),
        ("solve expert", "mswp generate expert"),
        ("generate 9x9x10/3", "write grid:WIDTHxHEIGHT/MINES"),
    ],
)
def test_a_slip_is_refused_and_no_file_changes(run, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    (board := tmp_path / "b.txt").write_text("R M H\n")
    result = run(*line.split())
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert (list(tmp_path.iterdir()), board.read_text()) == ([board], "R M H\n")


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_an_output_that_cannot_be_written_is_one_error(command, redirection):
    line = f"{shlex.join(command)} --version {redirection}"
    result = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
