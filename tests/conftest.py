"""What all tests share: contracts on, no outside plugins, and seeded property tests."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

os.environ["MSWP_CONTRACTS"] = "1"
os.environ["MSWP_NO_PLUGINS"] = "1"

# A shell starts a background job deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Where a workbench keeps its recent work, instead of the home folder. It makes the folder."""
    folder = tmp_path_factory.getbasetemp() / f"state-{os.urandom(6).hex()}"
    monkeypatch.setenv("MSWP_STATE_DIR", str(folder))
    return folder


@pytest.fixture
def boards():
    """The folder of sample boards."""
    return Path(__file__).parent.parent / "boards"


@pytest.fixture
def run():
    """Run `mswp` in this process. The result has `stdout`, `stderr` and `exit_code`."""
    from mswp.cli.app import app

    def run(*arguments, input=None):
        arguments = [str(argument) for argument in arguments]
        return CliRunner().invoke(app, arguments, input, catch_exceptions=False, prog_name="mswp")

    return run


@pytest.fixture(params=["kernel", "python"])
def either(request, monkeypatch):
    """Run a test with the kernel, and again as if it were not installed."""
    from mswp import kernel

    if request.param == "python":
        monkeypatch.setattr(kernel, "AVAILABLE", False)
    else:
        request.getfixturevalue("with_kernel")


@pytest.fixture
def with_kernel():
    """A test that needs the kernel fails without it, wherever it should have been built."""
    from mswp import kernel

    if os.environ.get("MSWP_NO_KERNEL", "") not in ("", "0"):
        pytest.skip("MSWP_NO_KERNEL is set")
    if not (kernel.AVAILABLE or any(map(shutil.which, ["c++", "g++", "clang++", "cl"]))):
        pytest.skip("there is no C++ compiler to build the kernel")
    assert kernel.AVAILABLE, "the kernel is not built: set MSWP_NO_KERNEL=1 to test without it"


@pytest.fixture
def without_kernel(monkeypatch):
    from mswp import kernel

    monkeypatch.setattr(kernel, "AVAILABLE", False)


@pytest.fixture
def budget():
    """A function that changes some of the budgets until the test ends."""
    from contextlib import ExitStack
    from dataclasses import replace

    from mswp.budgets import budgets

    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(replace(budgets(), **changes).applied())


@pytest.fixture
def command():
    """The start of a command line that runs `mswp` in a process of its own."""
    return [sys.executable, "-P", "-m", "mswp"]
