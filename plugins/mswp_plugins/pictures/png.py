"""The `png` output."""

import json
import math
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import ImageFont
from resvg_py import svg_to_bytes

import mswp
from mswp_plugins.pictures.drawing import Drawable, drawing_of
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill

_ZOOM, _LEAST_ZOOM = 2, 0.5
_MOST_PIXELS = 32_000_000
_QUICK_PIXELS = 2_000_000
_RENDER = """
import json, sys, resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
"""
_PROBE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'


def write(value: Drawable) -> bytes:
    """The picture of `svg` in pixels, or an analysis drawn over its own screenshot."""
    drawing = drawing_of(value)
    if (
        isinstance(value, mswp.Analysis)
        and "screenshot" in drawing.graph.graph
        and not value.explain
    ):
        from mswp_plugins.screenshots import overlay

        return overlay.draw(drawing, value.position)
    values = template_values(drawing)
    area = values["legend"].width * values["legend"].height
    if (zoom := min(_ZOOM, math.sqrt(_MOST_PIXELS / area))) < _LEAST_ZOOM:
        raise mswp.Error("this board is too large for a PNG that could be read: write .svg")
    text = "".join(fill("picture.svg.j2", **values))
    # Pillow's own font, which has only ASCII's letters, serves where the machine has no other.
    if not _has_fonts():
        text = text.replace("×", "x")
    with TemporaryDirectory() as folder:
        options = {"svg_string": text, "zoom": zoom, **_spare_font(Path(folder))}
        if area * zoom**2 > _QUICK_PIXELS:
            return _render_in_subprocess(options)
        return svg_to_bytes(**options)


def _render_in_subprocess(options: dict[str, Any]) -> bytes:
    """resvg holds the GIL until it is done, so only a process can be stopped by a time limit."""
    command = [sys.executable, "-P", "-c", _RENDER]
    done = subprocess.run(command, input=json.dumps(options).encode(), capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise mswp.Error(f"the PNG could not be drawn: {cause or 'the renderer was killed'}")
    return done.stdout


@cache
def _has_fonts() -> bool:
    letter = '<text y="9" font-family="Helvetica, Arial, Liberation Sans, DejaVu Sans">x</text>'
    return svg_to_bytes(_PROBE.format(letter)) != svg_to_bytes(_PROBE.format(""))


def _spare_font(folder: Path) -> dict[str, Any]:
    font = ImageFont.load_default()
    if not isinstance(font, ImageFont.FreeTypeFont):
        if _has_fonts():
            return {}
        raise mswp.Error("a PNG needs a font: install DejaVu Sans, or write .svg")
    (file := folder / "spare.ttf").write_bytes(font.font_bytes)
    return {"font_files": [str(file)], "sans_serif_family": font.getname()[0]}
