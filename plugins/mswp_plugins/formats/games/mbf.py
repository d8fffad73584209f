"""The boards of Minesweeper X and Arbiter: width, height, mine count, then each mine."""

import re
import struct
from collections.abc import Iterator
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.lines import content

_HEADER = struct.Struct(">BBH")
_LONGEST_TEXT = 2**20


def sniff(source: mswp.Source) -> bool:
    try:
        _layout(_bytes(source))
    except mswp.ParseError:
        return False
    return True


def parse(source: mswp.Source) -> Iterator[mswp.Board]:
    """Boards of Minesweeper X and Arbiter, as bytes or as hex text."""
    width, height, mines = _layout(_bytes(source))
    yield mswp.Board(grids.whole_lattice(source, width, height), mines)


def _bytes(source: mswp.Source) -> bytes:
    data = source.data
    if len(data) < _HEADER.size or len(data) > _LONGEST_TEXT:
        return data
    if len(data) == _HEADER.size + 2 * _HEADER.unpack_from(data)[2]:
        return data
    try:
        lines = list(content(source.text))
    except mswp.ParseError:
        return data
    if not all(line.text.replace("\t", "").replace("\xa0", "").isprintable() for line in lines):
        return data
    digits = []
    for number, line in lines:
        for word in re.finditer(r'(?:0x)?([^\s,;"]+)', line.partition("#")[0]):
            if not re.fullmatch("(?:[0-9a-fA-F]{2})+", word[1]):
                message = "hex text needs two digits for each byte, as in 04 03 00 01 03 00"
                raise mswp.ParseError(message, number, word.start() + 1)
            digits.append(word[1])
    return bytes.fromhex("".join(digits))


def _layout(data: bytes) -> tuple[int, int, set[tuple[int, int]]]:
    if len(data) < _HEADER.size:
        raise mswp.ParseError("the file is cut short: an mbf board has at least 4 bytes")
    width, height, total = _HEADER.unpack_from(data)
    grids.check_sides(width, height)
    if len(data) != (needed := _HEADER.size + 2 * total):
        raise mswp.ParseError(
            f"an mbf board with {counted(total, 'mine')} has {needed:,} bytes, "
            f"but this has {len(data):,}: save or copy it again"
        )
    mines: set[tuple[int, int]] = set()
    for x, y in struct.iter_unpack("BB", data[_HEADER.size :]):
        if x >= width or y >= height:
            raise mswp.ParseError(f"the mine at {x} {y} is off the {width}x{height} board")
        if (x, y) in mines:
            raise mswp.ParseError(f"the mine at {x} {y} is given twice")
        mines.add((x, y))
    return width, height, mines


def write(board: mswp.Board) -> bytes:
    """A board for Minesweeper X and Arbiter: a grid up to 255x255, with nothing revealed."""
    width, height = grids.sides(board, "mbf")
    if max(width, height) > 255:
        raise capacity.cannot_hold("mbf", "a side above 255")
    capacity.require(board, "mbf")
    mines: list[Any] = list(board.mines)
    mines.sort(key=lambda cell: cell[::-1])
    return _HEADER.pack(width, height, board.total) + b"".join(map(bytes, mines))
