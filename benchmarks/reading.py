"""What it costs to recognise a form, on native files and on large odd ones, in CPU time.

With `alphabets`, it gives the share of random alphabets that are read unaided instead.
"""

import io
import logging
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import mswp
from measuring import report


def cpu(text: str, repeats: int = 1, **reading: str) -> float:
    """The least of some times to read a text, or to refuse it."""
    data, times = text.encode(), []
    for _ in range(repeats):
        began = time.process_time()
        with suppress(mswp.ParseError):
            mswp.load(data, **reading)
        times.append(time.process_time() - began)
    return min(times)


def speed() -> None:
    logging.disable()
    for spec, repeats in ("expert", 20), ("100x100/1500", 3):
        [board] = mswp.generate(spec, seed=1, start="opening")
        for value in board, mswp.Game(board).position:
            text, name = mswp.render(value), f"{spec} {type(value).__name__.lower()}"
            named = cpu(text, repeats, parser="rows")
            report(f"{name}, with --from rows", 1000 * named, "ms")
            report(f"{name}, recognised", 1000 * cpu(text, repeats), "ms")
        foreign = text.split("\n", 1)[1].replace("H", "#").replace("0", ".")
        report(f"{spec} position in # and .", 1000 * cpu(foreign, repeats), "ms")
    rng = Random(1)

    def noise(symbols: str, width: int, height: int) -> str:
        return "".join("".join(rng.choices(symbols, k=width)) + "\n" for _ in range(height))

    odd = {
        "200x200 of five strange symbols and digits": noise("%&+qz012", 200, 200),
        "1000x1000 of all letters": noise("abcdefghijklmnopqrstuvwxyz", 1000, 1000),
        "3000x3000 of x and . (too large)": noise("x.", 3000, 3000),
        "10 MB of prose": "The quick brown fox jumps over the lazy dog.\n" * 230_000,
        "10 MB on one line": "x1." * 3_400_000,
        "a typed graph of 1,100,000 cells": "".join(
            f"c{i} H: c{i + 1}\n" for i in range(1_100_000)
        ),
    }
    for name, text in odd.items():
        report(f"refusing {name}", cpu(text), "s", 10)


def alphabets() -> None:
    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from files.alphabets import survey

    logging.basicConfig(stream=(said := io.StringIO()))

    def notes() -> str:
        text = said.getvalue()
        said.seek(0)
        said.truncate()
        return text

    outcomes, _ = survey(range(10_000, 11_000), notes)
    for outcome in "read", "helped", "spacing", "lost", "misread":
        report(f"{outcome}, of 1,000", outcomes[outcome] / 10, "%")


if __name__ == "__main__":
    alphabets() if sys.argv[1:] == ["alphabets"] else speed()
