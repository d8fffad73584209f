"""Screenshots for tests and benchmarks. They share no font or drawing code with the training."""

import colorsys
import io
from dataclasses import dataclass
from random import Random

from PIL import Image, ImageDraw, ImageFont

import mswp

USUAL = ["#00f", "#008000", "#f00", "#000080", "#800000", "#008080", "#000", "#707070"]
BRIGHT = ["#7cc7ff", "#66c266", "#f78", "#e8f", "#da2", "#6cc", "#aaa", "#ddd"]
PIXELS = [  # 1 to 8, each three wide and five high
    "010110010010111", "111001111100111", "111001111001111", "101101111001001",
    "111100111001111", "111100111101111", "111001001001001", "111101111101111",
]  # fmt: skip


@dataclass(frozen=True)
class Skin:
    # bevel, lines, tiles, round, chequered, bare (no line between open cells) or merged (none)
    style: str
    hidden: tuple
    open: tuple
    line: tuple
    page: tuple
    inks: list
    height: float = 0.6
    pixels: bool = False
    bold: bool = True


def grey(level):
    return (level,) * 3


SKINS = {
    "classic": Skin("bevel", grey(192), grey(192), grey(128), grey(192), USUAL, pixels=True),
    "night": Skin("bevel", (70, 78, 86), (56, 64, 72), (30, 38, 46), (34, 34, 38), BRIGHT),
    "lawn": Skin("chequered", (150, 205, 90), (225, 195, 160), grey(0), (70, 115, 45), USUAL),
    "tiles": Skin("tiles", grey(170), grey(222), grey(248), grey(248), ["#333"] * 8, 0.4),
    "ruled": Skin("lines", (90, 130, 220), grey(255), grey(40), grey(235), USUAL, bold=False),
    "bare": Skin("bare", (235, 160, 60), grey(45), grey(45), (20, 20, 70), ["#eee"] * 8, 0.5),
    "round": Skin("round", (60, 120, 200), grey(225), grey(255), grey(255), USUAL, 0.4),
    "merged": Skin("merged", (40, 90, 100), grey(250), grey(250), grey(250), USUAL, 0.4),
}


def random_skin(rng):
    def colour(low, high, strength=0.6):
        shares = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0, strength), rng.uniform(low, high))
        return tuple(int(255 * share) for share in shares)

    dark = rng.random() < 0.4
    opened = colour(0.1, 0.25) if dark else colour(0.8, 1, 0.25)
    hidden = colour(0.4, 0.7) if dark else colour(0.35, 0.68)
    inks = rng.choice([BRIGHT, ["#fff"] * 8] if dark else [USUAL, USUAL, ["#111"] * 8])
    line = shaded(opened, rng.choice([-1, 1] if dark else [-1]) * rng.randint(20, 70))
    style = rng.choice(["bevel", "lines", "tiles", "chequered", "bare", "round", "merged"])
    looks = rng.uniform(0.4, 0.7), rng.random() < 0.25, rng.random() < 0.6
    return Skin(style, hidden, opened, line, colour(0.1, 1), inks, *looks)


def shaded(colour, by):
    return tuple(min(255, max(0, value + by)) for value in colour)


def dealt(size, seed):
    return next(iter(mswp.generate(size, seed=seed)))


def played(size="16x16/40", seed=1, clicks=12):
    """A position after some lucky clicks, with flags on half of the mines beside its numbers."""
    board, rng = dealt(size, seed), Random(seed)
    game = mswp.Game(board)
    for _ in range(clicks):
        if safe := [cell for cell in game.position.hidden if cell not in board.mines]:
            game.reveal(rng.choice(safe))
    numbers = game.position.numbers
    seen = [cell for cell in sorted(board.mines) if numbers.keys() & set(board.graph[cell])]
    return mswp.Position(board.graph, numbers, marks=rng.sample(seen, len(seen) // 2))


def _cell(skin, shows, odd, side):
    """`shows` is a number, "flag", "mine", "exploded", or None for a hidden cell."""
    hidden = shows in (None, "flag")
    paper = shaded(skin.hidden if hidden else skin.open, -10 * (odd and skin.style == "chequered"))
    if shows == "exploded":
        paper = (240, 20, 20)
    image = Image.new("RGB", (64, 64), paper)
    draw = ImageDraw.Draw(image)
    if skin.style == "bevel" and hidden:
        draw.polygon([(0, 0), (63, 0), (0, 63)], shaded(paper, 55))
        draw.polygon([(63, 63), (63, 0), (0, 63)], shaded(paper, -55))
        draw.rectangle((8, 8, 55, 55), paper)
    elif skin.style in ("bevel", "lines"):
        draw.line([(0, 63), (0, 0), (63, 0)], skin.line, 7)
    elif skin.style == "tiles" or (skin.style == "bare" and hidden):
        draw.rectangle((0, 0, 63, 63), skin.line if skin.style == "tiles" else skin.open)
        draw.rounded_rectangle((3, 3, 60, 60), 7, paper)
    elif skin.style == "round":
        draw.rectangle((0, 0, 63, 63), skin.line)
        draw.ellipse((2, 2, 61, 61), paper)
    contrast = "black" if sum(paper) > 270 else "white"
    if shows in ("mine", "exploded"):
        draw.ellipse((17, 17, 47, 47), contrast)
        for spike in [(10, 32, 54, 32), (32, 10, 32, 54), (17, 17, 47, 47), (17, 47, 47, 17)]:
            draw.line(spike, contrast, 4)
    elif shows == "flag":
        draw.line((24, 15, 24, 50), contrast, 4)
        draw.polygon([(25, 13), (48, 23), (25, 34)], "#e01010")
    elif shows and skin.pixels:
        dot = round(64 * skin.height / 5)
        for i in (i for i, on in enumerate(PIXELS[shows - 1]) if on == "1"):
            x, y = 33 + (i % 3 - 1.5) * dot * 1.3, 33 + (i // 3 - 2.5) * dot
            draw.rectangle((x, y, x + dot * 1.3, y + dot - 1), skin.inks[shows - 1])
    elif shows:
        font, ink = ImageFont.load_default(90 * skin.height), skin.inks[shows - 1]
        draw.text((32, 32), str(shows), ink, font, "mm", stroke_width=2 * skin.bold)
    return image.resize((side, side), Image.LANCZOS)


def corner(cell, side=24):
    """Where `window` puts a cell's top left corner."""
    return round(side * (0.7 + cell[0])), round(side * (2.6 + cell[1]))


def cell_at(x, y, side=24):
    """The cell of a `window` whose top left corner is nearest to a pixel."""
    return round(x / side - 0.7), round(y / side - 2.6)


def window(position, skin="classic", side=24, mines=(), exploded=None):
    """The position in a window, under a bar with a counter and a clock. A lost game has `mines`."""
    skin, shape = (
        SKINS.get(skin, skin) if isinstance(skin, str) else skin,
        mswp.lattice(position.graph),
    )
    image = Image.new("RGB", corner((shape.width + 0.7, shape.height + 0.7), side), skin.page)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(side)
    draw.rectangle((side // 2, side // 2, image.width - side // 2, 2 * side), "black")
    draw.text((side, side * 0.7), "040", "red", font)
    draw.text((image.width - 3 * side, side * 0.7), "123", "red", font)
    shown = {**position.numbers, **dict.fromkeys(mines, "mine"), exploded: "exploded"}
    shown |= dict.fromkeys(position.marks, "flag")
    cells = {}
    for cell in position.graph:
        key = shown.get(cell), sum(cell) % 2
        if key not in cells:
            cells[key] = _cell(skin, *key, side)
        image.paste(cells[key], corner(cell, side))
    return image


def tint(image, cells, colour, side=24):
    """Colour cells of a window as solvers do. `colour` has an alpha."""
    draw = ImageDraw.Draw(image, "RGBA")
    for x, y in cells:
        draw.rectangle(
            (*corner((x + 0.13, y + 0.13), side), *corner((x + 0.85, y + 0.85), side)), colour
        )


def label(image, texts, side=24):
    """Write small text, such as percentages, on cells of a window."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(0.42 * side)
    for (x, y), text in texts.items():
        draw.text(corner((x + 0.5, y + 0.5), side), text, "black", font, "mm")


def trace(image, cells, side=24):
    """Draw the pointer's path over a window, with a dot at each click."""
    draw, points = ImageDraw.Draw(image), [corner((x + 0.6, y + 0.35), side) for x, y in cells]
    draw.line(points, "yellow", max(1, side // 24))
    for point in points:
        x, y = point
        draw.ellipse((x - side / 9, y - side / 9, x + side / 9, y + side / 9), "magenta")


def random_crop(image, size, rng, side=24):
    """A crop at any pixel of a window of this many cells, often near a line, and its corner."""
    spans = []
    for cells in size:
        first = rng.randrange(cells - 5)
        lines = first, rng.randint(first + 6, cells)
        spans.append([at + rng.uniform(-1, 1) * rng.choice([0, 0.15, 0.5]) for at in lines])
    first, last = (corner(point, side) for point in zip(*spans, strict=True))
    return image.crop((*first, *last)), first


def desktop(*windows, size=(1280, 800)):
    """The windows side by side, over a wallpaper, a page of text and a spreadsheet."""
    rng = Random(0)
    image = Image.frombytes("RGB", (16, 10), rng.randbytes(480)).resize(size, Image.BICUBIC)
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    draw.rectangle((10, 10, size[0] // 2, size[1] // 2), "white")
    for y in range(20, size[1] // 2 - 20, 18):
        words = ("".join(rng.choices("etaoinshr12", k=5)) for _ in range(size[0] // 100))
        draw.text((20, y), " ".join(words), "black", font)
    for y in range(size[1] // 2 + 20, size[1] - 40, 22):
        for x in range(size[0] // 2, size[0] - 90, 80):
            draw.rectangle((x, y, x + 80, y + 22), "white", "grey")
            draw.text((x + 40, y + 3), str(rng.randrange(200)), "black", font)
    x = size[0] // 9
    for part in windows:
        image.paste(part, (x, size[1] // 7))
        x += part.width + 30
    return image


def scaled(image, by, way=Image.BICUBIC):
    return image.resize((round(image.width * by), round(image.height * by)), way)


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
