"""Board links of LlamaSweeper, the ZiNi calculator and JSMinesweeper. They are never fetched."""

import re
import string
from base64 import b32hexencode
from collections.abc import Iterator
from itertools import groupby
from typing import Any
from urllib.parse import unquote

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.lines import at, content, each, excerpt, first_word, note
from mswp_plugins.formats.states import Value

_FIELD = re.compile(r"""(?:^|[?&#;])(b|m|analysis)=([^&#\s"',;<>)]*)""")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_LONGEST_SIDE = 100
_BASE_62 = string.ascii_lowercase + string.ascii_uppercase + string.digits
# The code is run-length encoded, and each kind of cell has its own digits for the length.
_RUN_DIGITS = {
    "0": "abcdefghij",
    "1": "klmnopq",
    "2": "rstuv",
    "3": "wxyzA",
    "4": "BCDE",
    "5": "FGH",
    "6": "IJK",
    "7": "L",
    "8": "M",
    "found": "NOPQ",
    "hidden": "RSTUVWXYZ0",
    "flag": "12345678",
    "wrong flag": "9",
}
_KINDS = {letter: kind for kind, letters in _RUN_DIGITS.items() for letter in letters}


def _fields(line: str) -> dict[str, str]:
    return dict(_FIELD.findall(unquote(line).strip("\"' \t\xa0")))


def sniff(source: mswp.Source) -> bool:
    return bool(_fields(first_word(source)))


def parse(source: mswp.Source) -> Iterator[Value]:
    """Links with ?b=...&m=... (a board) or ?analysis=... (a position), one on a line."""
    for number, line in content(source.text):
        with at(number):
            fields = _fields(line)
            if "analysis" in fields:
                yield _position(source, fields["analysis"])
            elif "b" in fields and "m" in fields:
                yield _board(source, fields["b"], fields["m"])
            else:
                raise mswp.ParseError(
                    f"{excerpt(line)} is not a whole link, which ends like ?b=43&m=210"
                )


def _board(source: mswp.Source, size: str, layout: str) -> mswp.Board:
    if size not in _LEVELS and not re.fullmatch("[0-9]{2,18}", size):
        raise mswp.ParseError(
            f"b={size:.20} is not a size: use 1, 2, 3, or the width and the height"
        )
    half = len(size) // 2
    width, height = _LEVELS.get(size) or (int(size[:half]), int(size[half:]))
    grids.check_sides(width, height)
    if wrong := re.search("[^0-9a-vA-V]", layout):
        raise mswp.ParseError(f"{wrong[0]!r} is not allowed in m=: its digits are 0-9 and a-v")
    if len(layout) != (needed := (width * height + 4) // 5):
        raise mswp.ParseError(
            f"m= has {counted(len(layout), 'digit')}, but {width}x{height} needs {needed}: "
            "copy the whole link"
        )
    mines, past = divmod(int(layout, 32), 1 << 5 * needed - width * height)
    if past:
        raise mswp.ParseError("m= puts a mine past the last cell: copy the link again")
    graph = grids.whole_lattice(source, width, height)
    return mswp.Board.from_bits(graph, (mines << -len(graph) % 8).to_bytes((len(graph) + 7) // 8))


def _position(source: mswp.Source, code: str) -> mswp.Position:
    if wrong := re.search("[^0-9a-zA-Z]", code):
        raise mswp.ParseError(f"{wrong[0]!r} is not allowed in analysis=: only letters and digits")
    if len(code) <= 8:
        raise mswp.ParseError("analysis= is cut short: copy the whole link")
    width, height, total = (_number(part, _BASE_62) for part in (code[:2], code[2:4], code[4:8]))
    grids.check_sides(width, height)
    kinds: list[str] = []
    for kind, letters in groupby(code[8:], _KINDS.__getitem__):
        run, digits = "".join(letters), _RUN_DIGITS[kind]
        length = len(run) if len(digits) == 1 else _number(run[:30], digits)
        kinds += [kind] * min(length, width * height + 1 - len(kinds))
    if len(kinds) != width * height:
        fault = "is cut short" if len(kinds) < width * height else "holds too many cells"
        raise mswp.ParseError(f"analysis= {fault} for {width}x{height}: copy the whole link")
    graph = grids.whole_lattice(source, width, height)
    cells = dict(zip(graph, kinds, strict=True))
    # The link's numbers leave out the mines that are already known.
    numbers = {
        cell: int(kind) + sum(cells[other] in ("found", "flag") for other in graph[cell])
        for cell, kind in cells.items()
        if kind.isdigit()
    }
    return mswp.Position(graph, numbers, total, [cell for cell in cells if "flag" in cells[cell]])


def _number(text: str, digits: str) -> int:
    return sum(digits.index(digit) * len(digits) ** i for i, digit in enumerate(reversed(text)))


def write(value: Any) -> Iterator[str]:
    """The ?b=...&m=... end of a board link, one on a line: a grid with nothing revealed."""
    levels = {size: level for level, size in _LEVELS.items()}
    for board in each(value):
        width, height = grids.sides(board, "link")
        capacity.require(board, "link")
        digits = len(str(max(width, height)))
        size = levels.get((width, height), f"{width:0{digits}}{height:0{digits}}")
        if max(width, height) > _LONGEST_SIDE:
            note(f"the sites that open such links refuse a side above {_LONGEST_SIDE}")
        layout = b32hexencode(grids.bits(board, width, height)).decode().lower()
        yield f"?b={size}&m={layout[: (width * height + 4) // 5]}\n"
