"""A scene drawn over the screenshot that its position was read from."""

import io
import math
from functools import cache
from typing import TYPE_CHECKING, Any

from PIL import Image, ImageDraw, ImageFont

import mswp
from mswp_plugins.screenshots.image_file import pixels

if TYPE_CHECKING:
    from mswp_plugins.pictures.cell_styles import CellStyle
    from mswp_plugins.pictures.drawing import Drawing

_LEGIBLE = 30  # pixels a cell; a smaller picture is enlarged
_MOST_PIXELS = 16_000_000
_UNIT = 120  # badges are drawn at this size, and then reduced
_INK = "#1d2733"


def draw(scene: "Drawing", position: mswp.Position) -> bytes:
    """As PNG: a badge on each hidden cell that the scene has news of, and a legend below."""
    shot = position.graph.graph["screenshot"]
    image = pixels(shot["data"])
    width, height = (1 + max(axis) for axis in zip(*position.graph, strict=True))
    zoom = math.ceil(_LEGIBLE * width / (shot["box"][2] - shot["box"][0]) - 0.1)
    zoom = max(1, min(zoom, math.isqrt(_MOST_PIXELS // (image.width * image.height))))
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    left, top, right, bottom = (zoom * value for value in shot["box"])
    across, down = (right - left) / width, (bottom - top) / height
    side = round(min(across, down))
    for cell, face in scene.styles.items():
        if cell in position.unread:
            badge = _badge("#ffffff", _INK, "?", "", True, side)
        elif face.ringed or (cell not in position.numbers and (face.text or face.icon)):
            badge = _badge_of(face, side)
        else:
            continue
        x, y = left + (cell[0] + 0.5) * across, top + (cell[1] + 0.5) * down
        image.paste(badge, (round(x - side / 2), round(y - side / 2)), badge)
    size = max(14, min(side // 2, image.width // 30))
    legend = {words: _badge_of(face, 2 * size) for words, face in scene.legend.items()}
    if position.unread:
        legend["could not be read"] = _badge("#ffffff", _INK, "?", "", True, 2 * size)
    _captioned(image, scene.caption, legend, size).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _captioned(
    image: Image.Image, caption: str, legend: dict[str, Image.Image], size: int
) -> Image.Image:
    font, line = _font(size), round(2.2 * size)
    # Pillow's own font has little more than ASCII.
    words = caption.replace("×", "x").split(" · ")
    entries = [(None, word + "," * (word is not words[-1])) for word in words]
    places: list[tuple[int, int, Any, str]] = []
    x, y = size // 2, image.height + size // 3
    for badge, text in [*entries, *((badge, text) for text, badge in legend.items())]:
        wide = round(font.getlength(text)) + (line + size if badge else size // 3)
        if places and (x + wide > image.width or (badge and not places[-1][2])):
            x, y = size // 2, y + line
        places.append((x, y, badge, text))
        x += wide
    page = Image.new("RGB", (image.width, y + line + size // 3), "white")
    page.paste(image)
    for x, y, badge, text in places:
        if badge:
            page.paste(badge, (x, y), badge)
        ImageDraw.Draw(page).text((x + line * bool(badge), y + size), text, _INK, font, "lm")
    return page


def _badge_of(face: "CellStyle", side: int) -> Image.Image:
    return _badge(face.fill, face.ink, face.text, face.icon, face.ringed, side)


def _badge(fill: str, ink: str, text: str, icon: str, ringed: bool, side: int) -> Image.Image:
    return _large_badge(fill, ink, text, icon, ringed).resize((side, side), Image.Resampling.BOX)


@cache
def _large_badge(fill: str, ink: str, text: str, icon: str, ringed: bool) -> Image.Image:
    badge = Image.new("RGBA", (_UNIT, _UNIT))
    pen = ImageDraw.Draw(badge)
    if ringed:
        pen.rounded_rectangle((0, 0, 119, 119), 20, "white")
        pen.rounded_rectangle((4, 4, 115, 115), 18, fill, _INK, 11)
    else:
        pen.rounded_rectangle((9, 9, 110, 110), 16, fill, "white", 4)
    if icon == "tick":
        pen.line((32, 62, 52, 82, 88, 38), ink, 13, "curve")
    elif icon == "mine":
        pen.ellipse((38, 38, 82, 82), ink)
        for dx, dy in [(34, 0), (0, 34), (24, 24), (24, -24)]:
            pen.line((60 - dx, 60 - dy, 60 + dx, 60 + dy), ink, 8)
    elif icon == "small-flag":
        pen.polygon([(18, 15), (44, 26), (18, 38)], "#a8380b")
    elif "flag" in icon:
        pen.line((44, 28, 44, 92), ink, 8)
        pen.polygon([(44, 26), (88, 46), (44, 66)], ink)
        if icon == "wrong-flag":
            pen.line((24, 96, 96, 24), ink, 9)
    if text:
        size = 64 if len(text) == 1 else min(44, 150 // len(text))
        pen.text((60, 61), text, ink, _font(size), "mm", stroke_width=1)
    return badge


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)
