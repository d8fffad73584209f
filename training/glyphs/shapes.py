"""Masks of what a cell can show: digits in many hands, flags, mines and pointers."""

import math
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FONTS = {  # Debian's package, and its files under /usr/share/fonts
    "fonts-dejavu-core": "truetype/dejavu/DejaVuS*.ttf",
    "fonts-liberation": "truetype/liberation/*.ttf",
    "fonts-open-sans": "truetype/open-sans/*.ttf",
    "fonts-urw-base35": "opentype/urw-base35/[CNPU]*.otf",
    "fonts-comic-neue": "*/comic-neue/*.?tf",
}

# Strokes on a box 4 wide and 8 high: each word is a line through points, a digit for x and for y.
STROKES = {
    "0": ["10,30,41,47,38,18,07,01,10", "00,40,48,08,00"],
    "1": ["20,28", "02,20,28 08,48", "11,20,28 18,38", "02,30,38", "00,20,28 08,48", "00,20,28"],
    "2": ["01,10,30,41,43,07,08,48", "00,40,44,04,08,48", "02,01,10,30,41,43,06,08,48",
          "00,30,41,43,34,14,05,08,48"],
    "3": ["00,30,41,43,34,45,47,38,08 14,34", "00,40,48,08 04,44", "00,40,48,08 14,44",
          "01,10,30,41,43,34,45,47,38,18,07 24,34", "00,40,23,33,44,47,38,18,07"],
    "4": ["00,04,44 40,48", "38,30,05,06,46", "10,04,44 30,38", "00,05,45 31,38", "20,05,45 33,38"],
    "5": ["40,00,04,44,48,08", "40,00,04,34,45,47,38,08", "40,00,03,33,44,47,38,18,07"],
    "6": ["40,00,08,48,44,04", "30,10,01,07,18,38,47,45,34,04", "00,08,48,44,04",
          "41,30,10,01,07,18,38,47,44,33,03", "30,20,03,07,18,38,47,45,34,04"],
    "7": ["00,40,48", "00,40,18", "00,40,42,26,28", "02,00,40,42,24,28", "00,40,41,28"],
    "8": ["00,40,48,08,00 04,44", "10,30,41,43,34,14,05,07,18,38,47,45,34,14,03,01,10"],
}  # fmt: skip


@cache
def fonts():
    found = []
    for package, pattern in FONTS.items():
        if not (paths := sorted(Path("/usr/share/fonts").glob(pattern))):
            raise SystemExit(f"install {package}")
        found += paths
    return found


@cache
def _typed(text, path, size):
    mask = Image.new("L", (4 * size, 2 * size))
    draw = ImageDraw.Draw(mask)
    draw.fontmode = "1" if size < 20 else "L"
    draw.text((size // 2, 0), text, 255, ImageFont.truetype(path, size))
    mask = mask.crop(mask.getbbox())
    return mask.resize((mask.width * 4, mask.height * 4), Image.NEAREST) if size < 20 else mask


@cache
def _bold(text, path):
    mask = _typed(text, path, 56)
    return mask.crop((-2, -2, mask.width + 2, mask.height + 2)).filter(ImageFilter.MaxFilter(5))


def typed(text, rng):
    """Text in a font: smooth, made bolder, or as a small bitmap."""
    path, kind = rng.choice(fonts()), rng.random()
    if kind < 0.2:
        return _bold(text, path)
    return _typed(text, path, rng.choice([11, 13, 16]) if kind < 0.35 else 56)


def stroked(digit, rng):
    """A digit as pixel fonts and segment displays draw it, from thin to very heavy."""
    wide, pen = rng.uniform(4.5, 10), rng.uniform(1.5, 6.2)
    broad = min(pen * rng.uniform(1, 1.7), wide * 1.35)
    mask = Image.new("L", (72, 64))
    draw = ImageDraw.Draw(mask)
    dot = draw.rectangle if rng.random() < 0.7 else draw.ellipse
    for stroke in rng.choice(STROKES[digit]).split():
        points = np.array([(12 + wide * int(x), 10 + 5.2 * int(y)) for x, y in stroke.split(",")])
        for (x0, y0), (x1, y1) in zip(points.tolist(), points[1:].tolist(), strict=False):
            steps = int(math.hypot(x1 - x0, y1 - y0) / 2) + 1
            for i in range(steps + 1):
                x, y = x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps
                dot((x - broad, y - pen, x + broad, y + pen), 255)
    mask = mask.crop(mask.getbbox())
    if rng.random() < 0.4:
        rows = rng.randint(9, 14)
        coarse = mask.resize((max(2, round(rows * mask.width / mask.height)), rows), Image.BOX)
        mask = coarse.point(lambda v: 255 * (v > 110)).resize(mask.size, Image.NEAREST)
    return mask


def flag(rng):
    """The cloth, and the pole with its foot."""
    cloth, pole = Image.new("L", (64, 64)), Image.new("L", (64, 64))
    u = rng.uniform
    way, reach, drop, top = rng.choice([-1, 1]), u(20, 42), u(22, 40), u(2, 6)
    x, thick, lean = 32 - way * reach * u(0.2, 0.5), u(1.2, 4), rng.choice([0, 0, u(-10, 10)])
    tip, kind = x + way * reach, rng.random()
    if kind < 0.6:
        edge = [(tip, top + drop * rng.choice([0.5, 0.5, u(0.2, 1)]))]
    else:
        wave, notch = rng.choice([0, u(-6, 6)]), rng.choice([0, 0, u(4, 12)])
        upper = [(x + way * reach * t / 6, top + 3 + wave * math.sin(t)) for t in range(7)]
        lower = [(px, py + drop * 0.85) for px, py in reversed(upper)]
        edge = [*upper, (tip - way * notch, top + drop / 2), *lower]
    ImageDraw.Draw(cloth).polygon([(x, top), *edge, (x + lean / 2, top + drop)], 255)
    draw = ImageDraw.Draw(pole)
    draw.line((x, rng.choice([top, top, top + drop]), x + lean, 60), 255, round(2 * thick))
    x, half, kind = x + lean + way * u(0, 3), u(7, 26), rng.random()
    if kind < 0.35:
        draw.rectangle((x - half, u(51, 57), x + half, 62), 255)
        draw.rectangle((x - half / 2, u(45, 52), x + half / 2, 62), 255)
    elif kind < 0.5:
        draw.polygon([(x - half, 62), (x, u(42, 54)), (x + half, 62)], 255)
    elif kind < 0.65:
        draw.rounded_rectangle((x - half, u(52, 58), x + half, 63), 3, 255)
    return cloth, pole


def mine(rng):
    """The ball with its spikes, and its glint."""
    ball, glint = Image.new("L", (64, 64)), Image.new("L", (64, 64))
    draw, radius = ImageDraw.Draw(ball), rng.uniform(17, 27)
    is_asterisk = rng.random() < 0.15
    if is_asterisk:
        radius = 4
    draw.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), 255)
    spikes = rng.choice([5, 6, 8] if is_asterisk else [0, 4, 6, 8, 8, 8, 12])
    thick, turn = rng.randint(3, 12), rng.choice([0, 0.4, math.pi / 2])
    for i in range(spikes):
        angle = turn + math.tau * i / spikes
        draw.line((32, 32, 32 + 31 * math.cos(angle), 32 + 31 * math.sin(angle)), 255, thick)
    if rng.random() < 0.6 and not is_asterisk:
        ImageDraw.Draw(glint).ellipse((20, 20, rng.uniform(26, 32), rng.uniform(26, 32)), 255)
    return ball, glint


def pointer(rng):
    """A mouse pointer's outline and its inside."""
    points = [(4, 3), (4, 52), (15, 42), (23, 61), (32, 57), (24, 39), (39, 39)]
    if rng.random() < 0.3:
        points = [(16, 3), (24, 3), (25, 22), (50, 28), (46, 60), (18, 60), (3, 32), (15, 36)]
    outline, inside = Image.new("L", (64, 64)), Image.new("L", (64, 64))
    ImageDraw.Draw(outline).line([*points, points[0]], 255, rng.randint(3, 6))
    ImageDraw.Draw(inside).polygon(points, 255)
    return outline, inside


def cross(rng):
    mask = Image.new("L", (64, 64))
    draw, thick = ImageDraw.Draw(mask), rng.randint(4, 14)
    draw.line((4, 4, 60, 60), 255, thick)
    draw.line((4, 60, 60, 4), 255, thick)
    return mask


def dot(rng):
    """A disc, a circle or a square."""
    mask = Image.new("L", (64, 64))
    draw = ImageDraw.Draw(mask)
    shape = rng.choice([draw.ellipse, draw.ellipse, draw.rectangle])
    shape((0, 0, 63, 63), rng.choice([0, 255]), 255, rng.randint(8, 16))
    return mask


def scribble(rng):
    """Lines, ticks and blots."""
    mask = Image.new("L", (64, 64))
    draw = ImageDraw.Draw(mask)
    if rng.random() < 0.2:
        draw.line((4, rng.uniform(28, 42), rng.uniform(18, 28), 58, 60, 6), 255, rng.randint(5, 13))
        return mask
    for _ in range(rng.randint(2, 4)):
        points = [(rng.uniform(0, 64), rng.uniform(0, 64)) for _ in range(4)]
        if rng.random() < 0.4:
            draw.polygon(points, 255)
        else:
            draw.line(points, 255, rng.randint(3, 9))
    return mask
