"""Screenshots as positions. This module is light: the rest is imported when a picture is read.

reader.py runs the stages, in this order:

image_file                          decodes the file
periods, detect_grid, digit_lattice find a grid, by its borders or by its digits
features, glyphs                    measure each cell, and name its shape
extent, sides                       find how far the board extends, and which sides are cut
clusters, classify_cells            name the cells that show a symbol
plain_cells, templates              name the plain cells, and the partly covered ones

notes.py tells the user what was found, and overlay.py draws the answer over the picture.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import mswp

_SIGNATURE = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xc0-\xfe]|GIF8[79]a.{0,7}[\0-\x08\x80-\xff]|RIFF.{4}WEBP"
    rb"|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    re.DOTALL,
)
_SUFFIXES = [".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"]


@mswp.hookimpl
def register_parsers(register: mswp.RegisterParser) -> None:
    register("screenshot", parse, sniff=sniff, suffixes=_SUFFIXES)
    register("screenshot-draft", parse_draft)


def sniff(source: mswp.Source) -> bool:
    return _SIGNATURE.match(source.data) is not None


def parse(source: mswp.Source) -> Iterator[mswp.Position]:
    """A screenshot of a square grid, as PNG, JPEG, GIF, BMP or WebP."""
    yield _position(source, draft=False)


def parse_draft(source: mswp.Source) -> Iterator[mswp.Position]:
    """The best reading of a screenshot, even if it is in doubt, to correct by hand."""
    yield _position(source, draft=True)


def _position(source: mswp.Source, *, draft: bool) -> mswp.Position:
    from mswp_plugins.screenshots.image_file import pixels
    from mswp_plugins.screenshots.notes import notes
    from mswp_plugins.screenshots.reader import read

    reading = read(pixels(source.data, source.note), source)
    if reading.doubt and not draft:
        raise mswp.ParseError(
            f"{reading.doubt}. To correct the best reading by hand, save it as rows: "
            "`mswp convert PICTURE --from screenshot-draft -o rows.txt`"
        )
    for note in notes(reading, source):
        source.note(note)
    return reading.position
