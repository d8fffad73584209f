"""Links of puzz.link and pzv.jp: `https://puzz.link/p?mines/COLUMNS/ROWS/BODY`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import unquote

import mswp
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.lines import at, content, each, excerpt, first_word

_SITE = r"\S*?(?:puzz\.link|pzv\.jp|pzpr\w*)\S*?\?"
_PREFIX = r"(?:\S*?\?(?:\w+=\w*&)*(?:v:/)?)?mines(?:_edit|_play)?/(?:(?P<option>[a-z]+):[^/]*/)?"
_BEGUN = re.compile(rf"{_SITE}|{_PREFIX}[0-9]+/[0-9]")
_LINK = re.compile(
    rf"{_PREFIX}(?P<width>[0-9]{{1,9}})/(?P<height>[0-9]{{1,9}})"
    r"(?:/(?P<body>[^/&]*+)/?)?(?:&\w+=\S*)?"
)
_PART = re.compile(r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_LONGEST_GAP = 20


def sniff(source: mswp.Source) -> bool:
    return bool(_BEGUN.match(unquote(first_word(source)).strip("\"'<")))


def parse(source: mswp.Source) -> Iterator[mswp.Position]:
    """Links to pencil puzzles on puzz.link, one on a line."""
    for number, line in content(source.text):
        with at(number):
            position = _position(source, unquote(line.partition(" #")[0]).strip(" \t\"'<>,"))
        yield position


def _position(source: mswp.Source, link: str) -> mswp.Position:
    if not (match := _LINK.fullmatch(link)):
        other = re.match(rf"{_SITE}(?!mines[/_])(\w+)/", link)
        fault = f"is a puzzle of the kind {other[1]:.40}" if other else "is not a link to a puzzle"
        raise mswp.ParseError(f"{excerpt(link)} {fault}: one ends like p?mines/3/3/3m1")
    if match["option"] == "v":
        raise mswp.ParseError(
            "the v: in this link says that the puzzle has rules of its own, which the link does "
            "not give: remove `v:/` only if the usual rules hold too"
        )
    width, height, body = int(match["width"]), int(match["height"]), match["body"] or ""
    grids.check_sides(width, height)
    clues: dict[Any, int | None] = {}
    i = start = 0
    while start < len(body):
        if not (part := _PART.match(body, start)):
            raise mswp.ParseError(
                f"{body[start : start + 3]!r} in the link is neither a clue nor a gap"
            )
        text, start = part[0], part.end()
        if i >= width * height:
            raise mswp.ParseError(f"the link holds more cells than {width}x{height} has")
        if text >= "g":
            i += ord(text) - ord("f")
        else:
            clues[i % width, i // width] = None if text == "." else int(text.lstrip("-+"), 16)
            i += 1
    return mswp.Position(source.lattice(width, height, topology="grid"), clues=clues)


def write(value: Any) -> Iterator[str]:
    """Links to pencil puzzles on puzz.link, one on a line: a grid with numbers, and no total."""
    for position in each(value):
        width, height = grids.sides(position, "puzzlink")
        capacity.require(position, "puzzlink", rules=["none"])
        if position.total is not None and not _total_follows(position):
            raise capacity.cannot_hold(
                "puzzlink", "a mine total that does not follow from the numbers"
            )
        cells = (_cell(position, (x, y)) for y in range(height) for x in range(width))
        body = ""
        for text, run in groupby(cells):
            length = len(list(run))
            body += text * length if text else _gap(length)
        yield f"https://puzz.link/p?mines/{width}/{height}/{body}\n"


def _cell(position: mswp.Position, cell: Any) -> str:
    if (number := position.numbers.get(cell)) is None:
        return "." if cell in position.clues else ""
    if number > 255:
        raise capacity.cannot_hold("puzzlink", f"the number {number}")
    return f"{number:x}" if number < 16 else f"-{number:x}"


def _gap(length: int) -> str:
    full, rest = divmod(length, _LONGEST_GAP)
    return "z" * full + (chr(ord("f") + rest) if rest else "")


def _total_follows(position: mswp.Position) -> bool:
    alone = mswp.analyse(replace(position, total=None))
    decided = len(alone.safe) + len(alone.mines) == len(position.hidden)
    return decided and len(alone.mines) == position.total
