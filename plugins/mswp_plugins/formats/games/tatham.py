"""Game IDs of Simon Tatham's Mines: `W[xH][nMINES][a]:[x,y,][m|u]HEX`."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from hashlib import sha1
from typing import Any, NamedTuple
from urllib.parse import unquote

import mswp
from mswp import counted
from mswp_plugins.formats import grids
from mswp_plugins.formats.games import capacity, tatham_saves
from mswp_plugins.formats.lines import at, content, each, excerpt, first_word, note
from mswp_plugins.formats.states import Value

_LINK = r"""[\s"']*+(?:\S*?\.html?#|\w+://[^\s#]*#|#)?"""
_SIZE = r"(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?"
_SIZE += r"(?:n(?P<total>[0-9]{1,9}))?(?![0-9])(?P<more>[\w-]*)"
_START = r"(?:(?P<x>[0-9]{1,9}),(?P<y>[0-9]{1,9}),)?"
_ID = re.compile(rf"""{_LINK}(?P<head>{_SIZE}:{_START}[mu]?)(?P<hex>[^\s"',;]*)[\s"',;]*(?:#.*)?""")
_SEEDED = re.compile(rf"{_LINK}{_SIZE}(?:#\S|:r[0-9])")
_BEGUN = re.compile(rf"{_LINK}{_SIZE}(?:#[0-9]|:(?:r?[0-9]+,|[mu][0-9a-fA-F]*\b))")


class _Head(NamedTuple):
    """All of an ID but its layout. The boards of a deck mostly share it."""

    text: str
    graph: Any
    size: int
    total: int | None
    revealed: frozenset[tuple[int, int]]


def sniff(source: mswp.Source) -> bool:
    word = unquote(first_word(source))
    match = _BEGUN.match(word) or _ID.fullmatch(word)
    if not match or match["height"] or match["total"]:
        return bool(match or tatham_saves.OPENING.match(source.text))
    # One side alone may be a time, or the label of a row.
    whole = _ID.fullmatch(word)
    return bool(
        whole and (side := int(whole["width"])) > 3 and len(whole["hex"]) == (side**2 + 3) // 4
    )


def parse(source: mswp.Source) -> Iterator[Value]:
    """Game IDs and links of Simon Tatham's Mines, one on a line, or a saved game."""
    if tatham_saves.OPENING.match(source.text):
        yield tatham_saves.read(source, partial(_one_board, source))
        return
    read_head = lru_cache(maxsize=1024)(partial(_head, source))
    last = None
    for number, line in content(source.text):
        try:
            if last and line.startswith(last.text) and _is_bare(line, last):
                yield _board(last, line[len(last.text) :])
                continue
            match = _match(unquote(line))
            _check_layout(match)
            last = read_head(match["head"])
            yield _board(last, match["hex"])
        except (mswp.Error, ValueError):
            with at(number):
                _check_layout(_match(unquote(line)))
                raise


def _one_board(source: mswp.Source, game_id: str) -> mswp.Board:
    _check_layout(match := _match(game_id))
    return _board(_head(source, match["head"]), match["hex"])


def _sides(match: re.Match[str]) -> tuple[int, int]:
    return int(match["width"]), int(match["height"] or match["width"])


def _is_bare(line: str, head: _Head) -> bool:
    return len(line) == len(head.text) + (head.size + 3) // 4 and head.text[-1] in "mu"


def _match(line: str) -> re.Match[str]:
    if (match := _ID.fullmatch(line)) and not _SEEDED.match(line):
        # `a` allows guesses, and X and Y place a first click: none of them changes a layout.
        if unknown := re.sub("a|[XY]-?[0-9]+", "", match["more"]):
            raise mswp.ParseError(
                f"the ID has the parameter {excerpt(unknown)}, which mswp does not know: it may "
                "stand for another shape or other rules, so remove it only if it does not"
            )
        return match
    if _SEEDED.match(line):
        raise mswp.ParseError(
            "this ID holds a random seed and no layout: "
            "open a cell in Mines, then copy the game ID (Game, Specific)"
        )
    raise mswp.ParseError(f"{excerpt(line)} is not a game ID: one looks like 4x3n2:0,0,u104")


def _check_layout(match: re.Match[str]) -> None:
    """Before any graph is built, so that a short line cannot claim a huge board."""
    width, height = _sides(match)
    grids.check_sides(width, height)
    if wrong := re.search("[^0-9a-fA-F]", match["hex"]):
        raise mswp.ParseError(f"{wrong[0]!r} in the layout is not a hex digit")
    if (found := len(match["hex"])) != (needed := (width * height + 3) // 4):
        raise mswp.ParseError(
            f"the layout has {counted(found, 'digit')}, but {width}x{height} needs {needed}: "
            "copy the whole ID"
        )


def _head(source: mswp.Source, text: str) -> _Head:
    match = _match(text)
    width, height = _sides(match)
    start = [(int(match["x"]), int(match["y"]))] if match["x"] else []
    if any(x >= width or y >= height for x, y in start):
        raise mswp.ParseError(f"the start cell {match['x']},{match['y']} is off the board")
    total = int(match["total"]) if match["total"] else None
    graph = grids.whole_lattice(source, width, height)
    return _Head(text, graph, width * height, total, frozenset(start))


def _board(head: _Head, layout: str) -> mswp.Board:
    bits = bytes.fromhex(layout + "0" if len(layout) % 2 else layout)
    if head.text[-1] == "m":
        bits = _unmasked(bits, head.size)
    if head.total is not None and (found := int.from_bytes(bits).bit_count()) != head.total:
        raise mswp.ParseError(
            f"the ID says n{head.total}, but its layout has {counted(found, 'mine')}: copy it again"
        )
    return mswp.Board.from_bits(head.graph, bits, head.revealed)


def _unmasked(bits: bytes, size: int) -> bytes:
    half, spare = len(bits) // 2, -size % 8
    first, second = bits[:half], bits[half:]
    second = (_xor(second, first) >> spare << spare).to_bytes(len(second))
    return _xor(first, second).to_bytes(half) + second


def _xor(data: bytes, seed: bytes) -> int:
    seeded, key = sha1(seed, usedforsecurity=False), bytearray()
    for block in range((len(data) + 19) // 20):
        (digest := seeded.copy()).update(b"%d" % block)
        key += digest.digest()
    return int.from_bytes(data) ^ int.from_bytes(key[: len(data)])


def write(value: Any) -> Iterator[str]:
    """Game IDs for Simon Tatham's Mines, one on a line: a grid with at most one revealed cell."""
    for board in each(value):
        width, height = grids.sides(board, "tatham")
        capacity.require(board, "tatham", holds=["revealed cells"])
        if len(board.revealed) > 1:
            raise mswp.Error(
                f"tatham holds one start cell, and this board has {len(board.revealed)} revealed "
                "cells: `mswp convert --hide` drops them"
            )
        start = "".join(f"{x},{y}," for x, y in board.revealed)
        layout = grids.bits(board, width, height).hex()[: (width * height + 3) // 4]
        # The game wants room for an opening beside the mines. Given no count, it takes a tenth.
        count = f"n{board.total}" if 1 <= board.total <= width * height - 9 else ""
        if width * height < 10:
            note("Mines itself refuses a board of fewer than 10 cells")
        yield f"{width}x{height}{count}:{start}u{layout}\n"
