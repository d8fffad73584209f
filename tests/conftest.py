"""What all tests share: contracts on, no outside plugins, and seeded property tests."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

os.environ["MSWP_CONTRACTS"] = "1"
os.environ["MSWP_NO_PLUGINS"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
