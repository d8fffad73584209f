"""A command imports only what it uses."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from mswp.cli import main
main()
"""
NEVER_NEEDED = (
    *("numpy", "scipy", "PIL", "jinja2", "rich", "textual", "starlette", "chardet", "cloudpickle"),
    *("mswp.generator", "mswp.simulation", "mswp.play", "mswp.judge", "mswp.verify"),
)


def imported(*arguments):
    line, root = [sys.executable, "-c", PROGRAM, *arguments], Path(__file__).parents[2]
    result = subprocess.run(line, cwd=root, capture_output=True, text=True, check=True)
    return result.stderr.split()


def within(modules, *packages):
    return [one for one in modules if any(f"{one}.".startswith(f"{p}.") for p in packages)]


@pytest.mark.parametrize("command", ["solve", "convert"])
def test_a_command_imports_no_library_that_it_does_not_use(command):
    modules = imported(command, "boards/expert.txt")
    assert "mswp_plugins.formats.rows.row_format" in modules
    assert within(modules, *NEVER_NEEDED) == []
    assert within(modules, "mswp_plugins.pictures") == ["mswp_plugins.pictures"]


def test_listing_the_plugins_imports_only_the_modules_that_register_them():
    modules = imported("plugins")
    assert within(modules, *NEVER_NEEDED, "ortools", "mswp.inference", "mswp.kernel") == []
    nested = [one for one in within(modules, "mswp_plugins") if one.count(".") > 1]
    # Rules are short declarations, whose docstrings and options the listing shows.
    assert nested == within(nested, "mswp_plugins.rules")
