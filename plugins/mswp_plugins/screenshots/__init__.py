"""Screenshots as positions. This module is light: the rest is imported when a picture is read.

decoding   the file's pixels          looks     how each cell looks; glyphs names its shape
periods    where the picture repeats  symbols   the drawn cells, in groups that look alike
finding    the grids there            blanks    the plain cells: hidden, open or covered
extent     where a board ends         naming    every cell's name, checked by the rules
reading    the one board, and doubts  overlay   the answer, drawn over the picture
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
_NAMED = 40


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
    from mswp_plugins.screenshots.reader import TOTALS, read

    reading = read(pixels(source.data, source.note), source)
    if reading.doubt and not draft:
        raise mswp.ParseError(
            f"{reading.doubt}. To correct the best reading by hand, save it as rows: "
            "`mswp convert PICTURE --from screenshot-draft -o rows.txt`"
        )
    if reading.doubt:
        source.note(f"compare this draft with the picture, since {reading.doubt}")
    if reading.mines:
        source.note("mines are shown, so this game seems to be over")
    if unread := [cell for cell in reading.position.graph if cell in reading.position.unread]:
        names = ", ".join(map(mswp.cell_name, unread[:_NAMED]))
        more = f" and {len(unread) - _NAMED} more" * (len(unread) > _NAMED)
        source.note(
            f"{mswp.counted(len(unread), 'cell')} could not be read: {names}{more}. "
            "Such a cell is taken as hidden, and never advised"
        )
    if source.total is None and not source.cut:
        size = reading.grid.width, reading.grid.height
        usual = (
            f"usually has {TOTALS[size]}: if so, add --mines {TOTALS[size]}"
            if size in TOTALS
            else None
        )
        source.note(
            f"the number of mines is not read from a picture. This board is {size[0]}x{size[1]}"
            + (f", which {usual}" if usual else ": give its total with --mines")
        )
    return reading.position
