"""Sheets of labelled cells in made-up skins, scaled and compressed as screenshots are."""

import colorsys
import io
import math
from functools import cache
from random import Random

import numpy as np
import shapes
from PIL import Image, ImageDraw, ImageFilter

from mswp_plugins.screenshots.glyphs import FLAG, HINT, MINE, OTHER, PLAIN, SIDE

CELL, ACROSS = 48, 5
SHARES = {0: 3, **dict.fromkeys(range(1, 9), 7), 1: 10, PLAIN: 16, FLAG: 12, HINT: 10}
SHARES |= {MINE: 6, OTHER: 12}
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def colour(rng):
    strength = rng.choice([0, rng.uniform(0, 0.3), rng.random(), 1])
    light = rng.choice([rng.random(), rng.uniform(0.6, 1)])
    return tuple(int(255 * v) for v in colorsys.hsv_to_rgb(rng.random(), strength, light))


def against(background, rng):
    """A colour that can be read on the background."""
    while True:
        ink = colour(rng)
        if abs(np.dot(np.subtract(ink, background), (0.3, 0.59, 0.11))) > rng.uniform(18, 50):
            return ink


def shade(base, by):
    return tuple(min(255, max(0, int(v + by))) for v in base)


def tile(rng):
    """An empty cell, and its colour."""
    u, background, last = rng.uniform, colour(rng), CELL - 1
    image = Image.new("RGB", (CELL, CELL), background)
    if rng.random() < 0.35:
        y, x = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j]
        light = u(-28, 28) * y + u(-18, 18) * x + u(-16, 16) * (x * x + y * y)
        light += rng.choice([0, 0, u(0, 22)]) * (y + u(-0.5, 0.5) * x * x < u(-0.5, 0.1))
        if rng.random() < 0.5:  # a sheen
            spots = np.random.default_rng(rng.randrange(2**32)).normal(0, u(3, 11), (5, 5))
            light += Image.fromarray(spots.astype(np.float32)).resize((CELL, CELL), Image.BICUBIC)
        image = Image.fromarray(
            np.clip(np.add(background, light[..., None]), 0, 255).astype(np.uint8)
        )
    elif rng.random() < 0.08:  # a stipple, as old X programs shade with, or a grain
        y, x = np.mgrid[:CELL, :CELL] // rng.choice([1, 2, 2, 3])
        grain = np.random.default_rng(rng.randrange(2**32)).random((CELL, CELL))[y, x] * 0.3
        dots = rng.choice([(x + y) % 2, (x + 2 * y) % 4 == 0, (x % 2) * (y % 2), grain])
        mask = Image.fromarray((dots * rng.choice([255, u(40, 255)])).astype(np.uint8))
        image.paste(rng.choice([BLACK, WHITE]), mask=mask)
        background = image.resize((1, 1), Image.BOX).getpixel((0, 0))
    draw, kind = ImageDraw.Draw(image), rng.random()
    line = rng.choice([shade(background, u(-120, 80)), colour(rng)])
    if rng.random() < 0.25:
        rng.choice([merged_tile, round_tile, dashed_tile])(image, line, rng)
        return image, background
    if kind < 0.3:
        w, way = rng.randint(2, 8), rng.choice([1, 1, -1])
        lit = [(0, 0), (last, 0), (last - w, w), (w, w), (w, last - w), (0, last)]
        draw.polygon(lit, shade(background, way * u(15, 100)))
        draw.polygon([(last - x, last - y) for x, y in lit], shade(background, -way * u(15, 130)))
    elif kind < 0.55:
        gap, hole = rng.randint(1, 5), Image.new("L", (CELL, CELL), 255)
        ImageDraw.Draw(hole).rounded_rectangle((gap, gap, last - gap, last - gap), u(0, 12), 0)
        image.paste(line, mask=hole)
    if kind < 0.08 or 0.5 < kind < 0.9:
        w = rng.randint(0, 3)
        draw.rectangle((0, 0, last, w), line)
        draw.rectangle((0, 0, w, last), line)
        if rng.random() < 0.4:
            draw.rectangle((0, 0, last, last), None, line, w + 1)
    return image, background


def merged_tile(image, page, rng):
    """Tiles that join their neighbours have a margin on some sides only."""
    hole, last = Image.new("L", image.size, 255), CELL - 1
    left, top, right, bottom = (rng.choice([-CELL, rng.randint(1, 5)]) for _ in range(4))
    box = left, top, last - right, last - bottom
    ImageDraw.Draw(hole).rounded_rectangle(box, rng.uniform(0, 14), 0)
    image.paste(page, mask=hole)


def round_tile(image, line, rng):
    """A disc on the page, or the outline of a circle or of a rounded square."""
    gap = rng.randint(1, 7)
    box = gap, gap, CELL - 1 - gap, CELL - 1 - gap
    if rng.random() < 0.35:
        hole = Image.new("L", image.size, 255)
        ImageDraw.Draw(hole).ellipse([v + (v - CELL / 2) * gap / 40 for v in box], 0)
        image.paste(line, mask=hole)
    else:
        radius = rng.choice([CELL, CELL, rng.uniform(2, 10)])
        ImageDraw.Draw(image).rounded_rectangle(box, radius, None, line, rng.randint(1, 3))


def dashed_tile(image, line, rng):
    draw, gap, last = ImageDraw.Draw(image), rng.randint(4, 14), CELL - 1
    for at in (0, last):
        draw.line((gap, at, last - gap, at), line, 2)
        draw.line((at, gap, at, last - gap), line, 2)


def stamp(image, parts, height, rng, stray=0.06):
    """Paste masks of one size, each in its colour, near the middle."""
    width, tall = parts[0][0].size
    wide = min(0.86, height * width / tall * rng.uniform(0.8, 1.3))
    size = max(2, round(CELL * wide)), round(CELL * height)
    at = [round((CELL - side) / 2 + CELL * rng.gauss(0, stray / 2)) for side in size]
    for i, (mask, ink) in enumerate(parts):
        mask = mask.resize(size, Image.BILINEAR)
        if not i and rng.random() < 0.15:  # a shadow or an outline
            back = rng.choice([BLACK, WHITE, shade(ink, -70)])
            faint = mask.point(_dimmed(rng.choice([0.4, 0.7, 1])))
            for dx, dy in rng.choice([[(1, 1)], [(2, 2)], [(1, 1), (-1, 1), (1, -1), (-1, -1)]]):
                image.paste(back, (at[0] + dx, at[1] + dy), faint)
        image.paste(ink, tuple(at), mask)


@cache
def _dimmed(by):
    return [int(v * by) for v in range(256)]


@cache
def _drawn(function, seed, *arguments):
    return function(*arguments, Random(seed))


def digit(number, rng):
    if rng.random() < 0.4:
        return _drawn(shapes.stroked, rng.randrange(600), str(number))
    return shapes.typed(str(number), rng)


def paint(image, background, label, rng):
    u, ink = rng.uniform, against(background, rng)
    if rng.random() < 0.05:  # some games dim the numbers that are done with
        ink = shade(background, u(18, 45) * (1 if sum(background) < 380 else -1))
    height = rng.choice([u(0.24, 0.86), u(0.45, 0.75)])
    if label < PLAIN:
        stamp(image, [(digit(label, rng), ink)], height, rng)
    elif label == FLAG:
        cloth, pole = _drawn(shapes.flag, rng.randrange(4000))
        ink = rng.choice([ink, (int(u(190, 255)), int(u(0, 70)), int(u(0, 60)))])
        stick = rng.choice([ink, ink, BLACK, against(background, rng)])
        parts = [(pole, stick), (cloth, ink)]
        if rng.random() < 0.1:  # a pennant with hardly any pole
            parts = [(mask.crop((0, 0, 64, 44)), paint) for mask, paint in parts]
        stamp(image, parts, u(0.3, 0.88), rng)
    elif label == HINT:
        hint(image, ink, height, rng)
    elif label == MINE:
        ball, glint = _drawn(shapes.mine, rng.randrange(500))
        stamp(image, [(ball, ink), (glint, rng.choice([WHITE, background]))], u(0.45, 0.9), rng)
        if rng.random() < 0.1:  # a wrong flag
            stamp(image, [(_drawn(shapes.cross, rng.randrange(20)), (255, 0, 0))], 0.8, rng)
    elif label == OTHER:
        spoil(image, background, rng)


def hint(image, ink, height, rng):
    """What a player or a solver writes on a hidden cell."""
    u, kind = rng.uniform, rng.random()
    if kind < 0.2:
        stamp(image, [(shapes.typed("?", rng), ink)], height, rng)
    elif kind < 0.3:
        stamp(image, [(_drawn(shapes.cross, rng.randrange(20)), ink)], u(0.35, 0.8), rng)
    elif kind < 0.45:
        stamp(image, [(_drawn(shapes.dot, rng.randrange(50)), ink)], u(0.12, 0.3), rng)
    else:
        text = _drawn(percentage, rng.randrange(2500))
        stamp(image, [(text, ink)], u(0.17, 0.42), rng, rng.choice([0.06, 0.25]))


def percentage(rng):
    number = rng.randint(10, 100)
    forms = [f"{number}", f"{number}", f"{number}%", f"{number // 10}%", f"{number / 100:.2f}"]
    return shapes.typed(rng.choice([*forms, f"{number / 10:.1f}"]), rng)


def overlay(image, rng):
    """Something that leaves the cell legible: a tint, an arc, or the pointer's trace."""
    u, kind, ink = rng.uniform, rng.random(), colour(rng)
    draw = ImageDraw.Draw(image, "RGBA")
    angle = u(0, math.tau)
    if kind < 0.25:
        gap = rng.randint(0, 9)
        draw.rectangle((gap, gap, CELL - 1 - gap, CELL - 1 - gap), (*ink, rng.randint(40, 150)))
    elif kind < 0.5:
        radius = u(0.7, 1.6) * CELL
        x, y = (CELL / 2 + radius * u(0.7, 1.3) * f(angle) for f in (math.cos, math.sin))
        box = x - radius, y - radius, x + radius, y + radius
        fill, line = (*colour(rng), rng.randint(0, 90)), (*ink, rng.randint(90, 220))
        draw.ellipse(box, fill, line, rng.randint(1, 5))
    else:
        x, y = u(0, CELL), u(0, CELL)
        for way in (angle, u(0, math.tau))[: rng.randint(1, 2)]:
            end = x + 2 * CELL * math.cos(way), y + 2 * CELL * math.sin(way)
            draw.line((x, y, *end), ink, rng.randint(1, 2))
        if rng.random() < 0.5:
            radius = u(2, 7)
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour(rng))


def spoil(image, background, rng):
    """Anything else: other characters, or a cell under a pointer, a window or a pen."""
    u, kind, ink = rng.uniform, rng.random(), against(background, rng)
    if kind < 0.25:
        texts = [*"999AEHKMNRVWYaekmnw#&@=", "10", "11", "12", "17", "21", "23", "25", "31", "48"]
        stamp(image, [(shapes.typed(rng.choice(texts), rng), ink)], u(0.42, 0.7), rng)
        return
    if rng.random() < 0.6:
        paint(image, background, rng.choice([1, 1, 2, 2, 3, 4, 5, 6, 7, 8, FLAG]), rng)
    if kind < 0.55:
        outline, inside = _drawn(shapes.pointer, rng.randrange(20))
        first, second = rng.sample([BLACK, WHITE], 2)
        stamp(image, [(inside, first), (outline, second)], u(0.55, 1.3), rng, 0.25)
    elif kind < 0.8:
        cut = int(CELL * u(0.42, 0.62))
        box = rng.choice(
            [(0, 0, cut, CELL), (cut, 0, CELL, CELL), (0, 0, CELL, cut), (0, cut, CELL, CELL)]
        )
        image.paste(ink, box)
    else:
        stamp(image, [(_drawn(shapes.scribble, rng.randrange(3000)), ink)], u(0.5, 1), rng, 0.15)


def sheet(rng):
    """The cells of one sheet as the reader would cut them, and their labels."""
    labels = rng.choices(list(SHARES), list(SHARES.values()), k=ACROSS**2)
    skins = [tile(rng) for _ in range(3)]
    image = Image.new("RGB", (CELL * ACROSS + 16,) * 2, skins[0][1])
    for i, label in enumerate(labels):
        empty, background = rng.choice(skins)
        paint(cell := empty.copy(), background, label, rng)
        if label == PLAIN and rng.random() < 0.1:  # a solver's opaque colour
            gap = rng.randint(3, 9)
            cell.paste(colour(rng), (gap, gap, CELL - gap, CELL - gap))
        if rng.random() < (0.3 if label == PLAIN else 0.12):
            overlay(cell, rng)
        image.paste(cell, (8 + i % ACROSS * CELL, 8 + i // ACROSS * CELL))
    scale = rng.choice([rng.uniform(11, 20), rng.uniform(16, 32), rng.uniform(24, 48)]) / CELL
    ways = [Image.BILINEAR, Image.LANCZOS, Image.BOX] + [Image.NEAREST] * (scale > 0.45)
    small = image.resize((round(image.width * scale),) * 2, rng.choice(ways))
    if rng.random() < 0.2:
        small = small.filter(ImageFilter.GaussianBlur(rng.uniform(0.5, 1.5) * scale))
    if rng.random() < 0.4:
        small.save(file := io.BytesIO(), "JPEG", quality=rng.randint(35, 92))
        small = Image.open(file)
    x, y = (8 + max(-6, min(6, rng.gauss(0, 2))) for _ in "xy")
    box = [v * small.width / image.width for v in (x, y, x + CELL * ACROSS, y + CELL * ACROSS)]
    cut = np.asarray(small.resize((SIDE * ACROSS,) * 2, Image.BICUBIC, box), np.float32)
    tiles = cut.reshape(ACROSS, SIDE, ACROSS, SIDE, 3).swapaxes(1, 2)
    return tiles.reshape(-1, SIDE, SIDE, 3), labels
