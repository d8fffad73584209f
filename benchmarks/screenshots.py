"""How well and how fast screenshots are read.

With no argument it draws its own pictures. It also takes pictures NAME.png that have their rows
in NAME.txt: numbers, H, F, and U for a covered cell. `-v` names each picture that is not perfect.
Each picture is also cropped at random, and the part's verdicts are compared with the whole board's.
"""

import logging
import resource
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from PIL import Image

import mswp
from measuring import report
from mswp_plugins.screenshots.image_file import pixels
from mswp_plugins.screenshots.reader import read

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import skins

VERDICTS = ["perfect", "some unread", "refused", "slip", "WRONG"]
CROPS = 4  # of each picture
Picture = tuple[str, Image.Image, list[str]]
Case = tuple[str, str, bytes, list[str]]


def judge(data: bytes, rows: list[str]) -> tuple[str, object]:
    """A wrong number or size is WRONG. A slip is any other difference that no note names."""
    source = mswp.Source("picture", data)
    try:
        reading = read(pixels(data), source)
    except mswp.ParseError as error:
        return "refused", error
    if reading.doubt:
        return "refused", f"{reading.grid}: {reading.doubt}"
    if (reading.grid.width, reading.grid.height) != (len(rows[0]), len(rows)):
        return "WRONG", reading.grid
    found, unread = rows_of(reading.position), reading.position.unread
    faults = defaultdict(list)
    for x, y in reading.position.graph:
        got, label = "U" if (x, y) in unread else found[y][x], rows[y][x]
        if got != label and not (label == "U" and got == "H"):
            verdict = "some unread" if got == "U" else "WRONG" if got.isdigit() else "slip"
            faults[verdict].append(f"{x} {y}: {label} as {got}")
    worst = max(faults, key=VERDICTS.index, default="perfect")
    return worst, f"{len(faults[worst])} {faults[worst][:6]}"


def rows_of(position: mswp.Position) -> list[str]:
    shape = mswp.lattice(position.graph)
    shown = {**position.numbers, **dict.fromkeys(position.marks, "F")}
    columns = range(shape.width)
    return ["".join(str(shown.get((x, y), "H")) for x in columns) for y in range(shape.height)]


def copies(name: str, image: Image.Image, rows: list[str]) -> Iterator[Case]:
    yield "as taken", name, skins.encoded(image), rows
    for by in (0.8, 1.37):
        yield f"scaled by {by}", name, skins.encoded(skins.scaled(image, by)), rows
    yield "JPEG 75", name, skins.encoded(image, "JPEG", quality=75), rows
    larger = skins.scaled(image, 1.15, Image.BILINEAR)
    yield "by 1.15, JPEG 50", name, skins.encoded(larger, "JPEG", quality=50), rows


def labelled(paths: Iterable[Path]) -> Iterator[Picture]:
    for path in paths:
        lines = path.with_suffix(".txt").read_text().splitlines()
        rows = [line.replace(" ", "") for line in lines if line and ":" not in line]
        yield path.stem, Image.open(path).convert("RGB"), rows


def drawn(count: int, first: int) -> Iterator[Picture]:
    for seed in range(first, first + count):
        rng = Random(seed)
        size = rng.choice(["9x9/10", "16x16/40", "30x16/99", "13x7/20"])
        position = skins.played(size, seed, rng.choice([2, 6, 20, 60]))
        skin = skins.random_skin(rng)
        yield (
            f"{seed} {skin.style}",
            skins.window(position, skin, rng.randint(16, 40)),
            rows_of(position),
        )


def crops(name: str, image: Image.Image, rows: list[str]) -> Iterator[str]:
    """For each of some crops at any pixel, whether the whole board bears its verdicts out."""
    try:
        grid = read(image, mswp.Source(name, b"")).grid
    except mswp.ParseError:
        return
    position = mswp.load("\n".join(rows).replace("U", "H").encode())
    whole, rng = mswp.analyse(position), Random(name)
    for _ in range(CROPS if (grid.width, grid.height) == (len(rows[0]), len(rows)) else 0):
        width, height = (round(rng.uniform(6, 12) * grid.across) for _ in range(2))
        left, top = (
            rng.randint(0, max(0, room)) for room in (image.width - width, image.height - height)
        )
        box = left, top, min(image.width, left + width), min(image.height, top + height)
        try:
            part = mswp.analyse(mswp.load(skins.encoded(image.crop(box))))
        except mswp.ParseError:
            yield "refused"
            continue
        x, y, *_ = part.position.graph.graph["screenshot"]["box"]
        column, row = (
            round((left + x - grid.x) / grid.across),
            round((top + y - grid.y) / grid.down),
        )
        safe, mines = (
            {(i + column, j + row) for i, j in cells} for cells in (part.safe, part.mines)
        )
        if safe <= {*whole.safe, *position.numbers} and mines <= whole.mines:
            yield "borne out"
        else:
            print(f"{name}, cropped to {box}: WRONG")
            yield "WRONG"


def accuracy(cases: Iterable[Case], verbose: bool) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, name, data, rows in cases:
        verdict, details = judge(data, rows)
        counts[kind][verdict] += 1
        if verdict == "WRONG" or (verbose and verdict != "perfect"):
            print(f"{name}, {kind}: {verdict}: {details}"[:220], flush=True)
    print(" " * 18 + "".join(f"{verdict:>13}" for verdict in VERDICTS))
    for kind, count in counts.items():
        print(f"{kind:<18}" + "".join(f"{count[verdict]:>13}" for verdict in VERDICTS))


def speed() -> None:
    def seconds(image: Image.Image) -> float:
        data = skins.encoded(image)
        began = time.process_time()
        mswp.load(data, total=99)
        return time.process_time() - began

    windows = [skins.window(skins.played("expert", seed, 40), side=32) for seed in range(10)]
    seconds(windows[0])
    report(
        "expert screenshot, median CPU of 10", statistics.median(map(seconds, windows)), "s", 0.5
    )
    desktops = (skins.desktop(skins.scaled(w, 1.5), size=(3840, 2160)) for w in windows[:5])
    report("4K desktop, median CPU of 5", statistics.median(map(seconds, desktops)), "s", 2)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # in kB, on Linux
    report("peak memory of this process", peak / 1024, "MB", 1024)


if __name__ == "__main__":
    logging.disable()  # the notes on each picture
    paths = [Path(word) for word in sys.argv[1:] if word != "-v"]
    if not paths:
        speed()
    pictures = list(labelled(paths) if paths else drawn(30, 2000))
    accuracy((case for picture in pictures for case in copies(*picture)), "-v" in sys.argv)
    print("crops:", dict(Counter(verdict for picture in pictures for verdict in crops(*picture))))
