"""A signal ends the terminal game quietly, and the game is saved."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import mswp

pty = pytest.importorskip("pty")

# The signal arrives in the middle of drawing the board, once a move has been made.
PROGRAM = """
import os, sys
from mswp.cli import main
from mswp.terminal.board_widget import BoardWidget

draw, signals = BoardWidget.render_line, [int(sys.argv.pop(1))]

def render_line(self, y):
    if self.app.session.clicks and signals:
        os.kill(os.getpid(), signals.pop())
    return draw(self, y)

BoardWidget.render_line = render_line
main()
"""


def test_a_signal_during_a_redraw_prints_no_traceback(tmp_path):
    (tmp_path / "level.txt").write_text("HM\nMH\n")
    ours, theirs = pty.openpty()
    arguments = [str(int(signal.SIGTERM)), "play", "level.txt", "--save", "game.mswp"]
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    screen, typed = b"", False
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *arguments], cwd=tmp_path, **streams
    ) as process:
        os.close(theirs)
        with suppress(OSError):  # which is how Linux ends a terminal's output
            while chunk := os.read(ours, 65536):
                screen += chunk
                if not typed and b"Mines left" in screen:
                    typed = os.write(ours, b" ")
    os.close(ours)
    assert process.returncode == 128 + signal.SIGTERM
    assert b"Traceback" not in screen and b"KeyboardInterrupt" not in screen
    assert mswp.review(tmp_path / "game.mswp").moves[0].click.cell == (0, 0)
