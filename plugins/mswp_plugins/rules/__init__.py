"""The built-in laws and kinds of clue."""

import mswp
from mswp_plugins.rules import clues, hexcells, laws


@mswp.hookimpl
def register_clues(register: mswp.RegisterClue) -> None:
    register("liar", clues.liar)
    register("multiple", clues.multiple, topology="grid", shading=clues.coloured)
    register("wall", clues.wall, topology="grid")
    register("negation", clues.negation, topology="grid", shading=clues.coloured)
    register("cross-count", clues.cross_count, topology="grid")
    register("partition", clues.partition, topology="grid")
    register("eyesight", clues.eyesight, topology="grid")
    register("runs", hexcells.runs)
    register("area", hexcells.area, on_mine=True)


@mswp.hookimpl
def register_laws(register: mswp.RegisterLaw) -> None:
    register("connected", laws.connected)
    register("quad", laws.quad, topology="grid")
    register("triplet", laws.triplet, topology="grid")
    register("in-triplet", laws.in_triplet, topology="grid")
    register("dual", laws.dual, topology="grid")
    register("outside", laws.outside, topology="grid")
    register("snake", laws.snake, topology="grid")
    register("balance", laws.balance, topology="grid")
    register("checked", hexcells.checked, checks_marks=True)
