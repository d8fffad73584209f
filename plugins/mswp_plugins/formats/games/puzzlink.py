"""Links of puzz.link and pzv.jp: `https://puzz.link/p?mines/COLUMNS/ROWS/BODY`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import unquote

import mswp
from mswp_plugins.formats import grids
from mswp_plugins.formats.games.refusal import cannot_hold
from mswp_plugins.formats.lines import at, content, each, excerpt, first_word

_SITE = r"\S*?(?:puzz\.link|pzv\.jp|pzpr\w*)\S*?\?"
_OWN = r"(?:\S*?\?)?mines(?:_edit|_play)?/(?:[a-z]+:[^/]*/)?"
_BEGUN = re.compile(rf"{_SITE}|{_OWN}[0-9]+/[0-9]")
_LINK = re.compile(rf"{_OWN}([0-9]{{1,9}})/([0-9]{{1,9}})(?:/([^/]*+)/?)?")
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
        fault = f"is a puzzle of the kind {other[1]:.40}" if other else "is no link to a puzzle"
        raise mswp.ParseError(f"{excerpt(link)} {fault}: one ends like p?mines/3/3/3m1")
    width, height, body = int(match[1]), int(match[2]), match[3] or ""
    grids.check_sides(width, height)
    clues: dict[Any, int | None] = {}
    i = start = 0
    while start < len(body):
        if not (part := _PART.match(body, start)):
            raise mswp.ParseError(f"{body[start : start + 3]!r} in the link is no clue and no gap")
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
        _check(position)
        cells = (_cell(position, (x, y)) for y in range(height) for x in range(width))
        body = ""
        for text, run in groupby(cells):
            full, rest = divmod(length := len([*run]), _LONGEST_GAP)
            body += text * length or "z" * full + chr(ord("f") + rest) * bool(rest)
        yield f"https://puzz.link/p?mines/{width}/{height}/{body}\n"


def _cell(position: mswp.Position, cell: Any) -> str:
    if (number := position.numbers.get(cell)) is None:
        return "." if cell in position.clues else ""
    if number > 255:
        raise cannot_hold("puzzlink", f"the number {number}")
    return f"{number:x}" if number < 16 else f"-{number:x}"


def _check(position: mswp.Position) -> None:
    rules = position.variant.laws
    if rules := rules + [clue.rule for clue in position.clues.values() if clue.kind != "none"]:
        raise cannot_hold("puzzlink", rules[0].mention)
    if position.marks or position.groups or position.beyond:
        raise cannot_hold("puzzlink", "marks, known mines, groups or a cut edge")
    if position.total is not None:
        alone = mswp.analyse(replace(position, total=None))
        decided = len(alone.safe) + len(alone.mines) == len(position.hidden)
        if not (decided and len(alone.mines) == position.total):
            raise cannot_hold("puzzlink", "a mine total that does not follow from the numbers")
