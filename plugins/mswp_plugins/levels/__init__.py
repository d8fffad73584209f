"""The levels of other games."""

from collections.abc import Callable

from mswp_plugins.levels import fourteen, hexcells, tametsi


def register_parsers(register: Callable[..., None]) -> None:
    register("hexcells", hexcells.parse, sniff=hexcells.sniff, suffixes=[".hexcells"])
    register("tametsi", tametsi.parse, sniff=tametsi.sniff, suffixes=[".puz"])
    register("fourteen", fourteen.parse, sniff=fourteen.sniff, suffixes=[".14mv"])
