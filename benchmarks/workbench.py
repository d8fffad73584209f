"""The workbench in Chromium: from a key that edits a cell to the frame with the new chances.

Each edit enters the true number of a hidden cell beside the open ones, while the advice and the
play-outs for the position before are still being worked out. It needs Playwright and `chromium`.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

import mswp
from measuring import expert_boards, report

# The time from the next key until `done` holds and the frame after that is drawn.
CLOCK = """(done) => {
  window.timed = new Promise((resolve) => addEventListener("keydown", (key) => {
    const check = () => document.querySelector(done)
      ? setTimeout(() => resolve(performance.now() - key.timeStamp))
      : requestAnimationFrame(check);
    requestAnimationFrame(check);
  }, { once: true }));
}"""
SCROLL = """(cell) => {
  const { e, f } = document.querySelector(`[data-cell="${cell}"]`).transform.baseVal[0].matrix;
  document.querySelector("#field").scrollTo(e - 400, f - 200);
}"""
ANSWERED = "body:not([data-state=waiting]) #findings:not(.stale)"


def timed(page: Page, key: str, done: str) -> float:
    page.evaluate(CLOCK, done)
    page.keyboard.press(key)
    return float(page.evaluate("timed"))


def edits(page: Page, board: mswp.Board, count: int) -> Iterator[tuple[float, float]]:
    """The milliseconds for each edit, and for an arrow key after it."""
    game, rng = mswp.Game(board), Random(0)
    for move in mswp.solve(board, engine="count", strategy="safest"):
        if len(game.position.numbers) > len(board.graph) / 3 or (
            move.cell in board.mines and move.guess
        ):
            break
        getattr(game, move.action)(move.cell)
    position = game.position
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": mswp.render(position).encode()}
    page.set_input_files("#file", file)
    page.wait_for_selector(ANSWERED)
    cells = [
        (i, len(board.mines.intersection(board.graph[cell])))
        for i, cell in enumerate(board.graph)
        if cell not in board.mines
        and cell not in position.numbers
        and position.numbers.keys() & board.graph[cell].keys()
    ]
    for i, number in rng.sample(cells, min(count, len(cells))):
        page.evaluate(SCROLL, i)
        page.click(f'[data-cell="{i}"]')
        page.wait_for_timeout(300)
        yield timed(page, str(number), ANSWERED), timed(page, "ArrowLeft", "body")
        assert page.text_content(f'[data-cell="{i}"] title').endswith(f"shows {number}")


def main() -> None:
    print(f"These are times by the clock, at a load average of {os.getloadavg()[0]:.1f}.")
    command = [sys.executable, "-P", "-m", "mswp", "serve", "--no-browser", "--port", "0"]
    large = mswp.generate("100x100/1600", seed=1, start="opening")
    with (
        TemporaryDirectory() as state,
        subprocess.Popen(
            command, env=os.environ | {"MSWP_STATE_DIR": state}, stdout=subprocess.PIPE, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(120_000)
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector("body[data-state=ready]")
            for name, boards, count, target in (
                ("expert", islice(expert_boards(1), 12), 5, 100),
                ("100x100", large, 10, None),
            ):
                times = [pair for board in boards for pair in edits(page, board, count)]
                answers, arrows = zip(*times, strict=True)
                report(
                    f"{name}: edit to chances, median of {len(times)}",
                    median(answers),
                    "ms",
                    target,
                )
                report(
                    f"{name}: edit to chances, 90th percentile", quantiles(answers, n=10)[-1], "ms"
                )
                report(f"{name}: an arrow key, median", median(arrows), "ms")
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
