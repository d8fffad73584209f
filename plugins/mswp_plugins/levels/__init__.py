"""The levels of other games, and pencil puzzles."""

from collections.abc import Callable
from typing import Any

import mswp
from mswp_plugins.levels import (
    fourteen,
    hexcells,
    hexcells_writing,
    puzzlink,
    tametsi,
    tametsi_writing,
)


def register_parsers(register: Callable[..., None]) -> None:
    register("hexcells", hexcells.parse, sniff=hexcells.sniff, suffixes=[".hexcells"])
    register("tametsi", tametsi.parse, sniff=tametsi.sniff, suffixes=[".puz"])
    register("fourteen", fourteen.parse, sniff=fourteen.sniff, suffixes=[".14mv"])
    register("puzzlink", puzzlink.parse, sniff=puzzlink.sniff, suffixes=[".puzzlink"])


def register_outputs(register: Callable[..., None]) -> None:
    outputs: list[tuple[str, Callable[[Any], object], list[type], str]] = [
        ("hexcells", hexcells_writing.write, [mswp.Board], ".hexcells"),
        ("tametsi", tametsi_writing.write, [mswp.Board], ".puz"),
        ("fourteen", fourteen.write, [mswp.Board, list], ".14mv"),
        ("puzzlink", puzzlink.write, [mswp.Position, list], ".puzzlink"),
    ]
    for name, write, accepts, suffix in outputs:
        register(name, write, accepts=accepts, suffixes=[suffix], variants=True)
