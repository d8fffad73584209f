"""The command `mswp serve`."""

import os
import re
import signal
import socket
import subprocess

import httpx
import pytest

from mswp.web.server import Server


@pytest.mark.skipif(os.name != "posix", reason="it needs signals and a shell script")
def test_it_prints_its_address_opens_the_browser_and_ends_quietly(command, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    with subprocess.Popen(
        [*command, "serve", "--port", "0"],
        env=os.environ | {"BROWSER": str(browser)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{24}/", address)
            assert process.stdout.readline() == f"opened {address}\n"
            with httpx.stream("GET", f"{address}feed", trust_env=False, timeout=60) as feed:
                lines = feed.iter_lines()
                next(lines)
                process.send_signal(signal.SIGTERM)
                assert process.wait(60) == 143
        finally:
            process.kill()
        assert process.stderr.read().splitlines()[1:] == []


@pytest.fixture
def started(run, monkeypatch):
    """The tab that the command would show."""
    benches = []

    def stop_at_once(server):
        benches.append(server._bench)
        server._socket.close()
        server._bench.close()

    monkeypatch.setattr(Server, "run", stop_at_once)

    def started(*arguments, **keywords):
        result = run("serve", "--no-browser", "--port", 0, *arguments, **keywords)
        assert result.exit_code == 0, result.stderr
        return benches[-1]._shown

    return started


def test_what_it_is_given_opens_under_the_tab_that_suits_it(started, boards):
    assert started() == started("-", input="1H\nHH\n") == started("hex:4x4") == "analyse"
    assert started(boards / "mosaic.puz") == started("5x5/6", "--variant", "quad") == "play"
    assert started("4x3:0,0,u104") == "play"


def test_bad_input_is_one_error(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run("serve", "--port", taken.getsockname()[1])
    missing, idle = run("serve", "no/such.txt"), run("serve", "--mines", 3)
    assert [one.exit_code for one in (busy, missing, idle)] == [2, 2, 2]
    assert "in use" in busy.stderr and "no/such.txt" in missing.stderr
