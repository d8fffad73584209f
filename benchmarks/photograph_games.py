"""Play Debian's games on an X display, and keep pictures of them for screenshots.py.

    Xvfb :9 -noreset -screen 0 1600x1000x24 &
    DISPLAY=:9 openbox &
    DISPLAY=:9 python benchmarks/photograph_games.py FOLDER xbomb -square -2

It needs xdotool. Beside each picture it writes the reader's own rows: compare them with the picture
before they serve as labels. The game checks them too, as the next clicks rest on them.
"""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

from PIL import ImageGrab

import mswp
from mswp_plugins.screenshots.reader import read

ROUNDS, CLICKS = 14, 14


def main(folder: Path, command: list[str]) -> None:
    name = next(word for word in command if word != "dbus-run-session")
    game = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
    try:
        time.sleep(5)
        play(folder, name)
    finally:
        os.killpg(game.pid, signal.SIGTERM)


def play(folder: Path, name: str) -> None:
    grid = read(ImageGrab.grab().convert("RGB"), mswp.Source("screen", b"")).grid
    left, top, right, bottom = grid.box
    moves = [((grid.width // 2, grid.height // 2), 1)]
    for turn in range(ROUNDS):
        for (column, row), button in moves:
            x, y = left + (column + 0.5) * grid.across, top + (row + 0.5) * grid.down
            click = f"xdotool mousemove {x:.0f} {y:.0f} sleep 0.04 click {button}"
            subprocess.run(click.split(), check=True)
        subprocess.run(["xdotool", "mousemove", "0", "0", "sleep", "0.6"], check=True)
        path = folder / f"{name}-{len(list(folder.glob(f'{name}-*.png'))):02}.png"
        ImageGrab.grab((max(0, left - 90), max(0, top - 120), right + 200, bottom + 90)).save(path)
        position = mswp.load(path, parser="screenshot-draft", cut="none")
        mswp.save(position, path.with_suffix(".txt"))
        analysis = mswp.analyse(position)
        if not analysis.best:
            return
        safe, mines = sorted(analysis.safe), sorted(analysis.mines - position.marks)
        print(path.name, f"turn {turn}:", "safe cells" if safe else "a guess", flush=True)
        moves = [(cell, 3) for cell in random.sample(mines, min(3, len(mines)))]
        moves += [(cell, 1) for cell in safe[:CLICKS] or [analysis.best.cell]]


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
