import os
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
