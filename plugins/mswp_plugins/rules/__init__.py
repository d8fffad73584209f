"""The built-in laws and kinds of clue. Their aliases are their ids in 14 Minesweeper Variants."""

from functools import partial

import mswp
from mswp_plugins.rules import clues, hexcells, laws, secrets
from mswp_plugins.rules.offsets import coloured


@mswp.hookimpl
def register_clues(register: mswp.RegisterClue) -> None:
    register("liar", clues.liar, aliases=["1L"])
    register("modulo", clues.modulo, aliases=["2M"])
    register("region-area", clues.region_area, aliases=["2A"])
    register("runs", hexcells.runs)
    register("area", hexcells.area, on_mine=True)

    on_grid = partial(register, topology="grid")
    on_grid("cross-count", clues.cross_count, aliases=["1X"])
    on_grid("mini-cross", clues.mini_cross, aliases=["1X'"])
    on_grid("knight-count", clues.knight_count, aliases=["1K"])
    on_grid("deviation", clues.deviation, aliases=["2D"])
    on_grid("wall", clues.wall, aliases=["1W"])
    on_grid("longest-wall", clues.longest_wall, aliases=["1W'"])
    on_grid("partition", clues.partition, aliases=["1P"])
    on_grid("eyesight", clues.eyesight, aliases=["1E"])
    on_grid(
        "eyesight-difference", clues.eyesight_difference, aliases=["1E'"], display=clues.with_arrow
    )
    on_grid("product", clues.product, aliases=["2P"], display=clues.square_root)
    on_grid("self-reference", clues.self_reference, aliases=["2E'"])

    shaded = partial(on_grid, shading=coloured)
    shaded("multiple", clues.multiple, aliases=["1M"])
    shaded("negation", clues.negation, aliases=["1N"])
    shaded("both-colours", clues.both_colours, aliases=["2X"])
    shaded("either-colour", clues.either_colour, aliases=["2X'"])
    shaded("multiple-liar", clues.multiple_liar, aliases=["1L1M"])
    shaded("multiple-cross", clues.multiple_cross, aliases=["1M1X"])
    shaded("multiple-negation", clues.multiple_negation, aliases=["1M1N"])
    shaded("negation-cross", clues.negation_cross, aliases=["1N1X"])

    register("cipher", secrets.cipher, aliases=["2E"], laws=secrets.cipher_laws)
    register(
        "double-cipher", secrets.double_cipher, aliases=["2E^"], laws=secrets.double_cipher_laws
    )
    on_grid("row-liar", secrets.row_liar, aliases=["2L"], laws=secrets.row_liar_laws)
    on_grid("row-truth", secrets.row_truth, aliases=["2L'"], laws=secrets.row_truth_laws)
    on_grid("incomplete", secrets.incomplete, aliases=["2I"])
    register("several", secrets.several, laws=secrets.several_laws)
    register("negative", secrets.negative, laws=secrets.negative_laws)


@mswp.hookimpl
def register_laws(register: mswp.RegisterLaw) -> None:
    register("connected", laws.connected, aliases=["1C"])
    register("dual", laws.dual, aliases=["1D"])
    register("unary", laws.unary, aliases=["1U"])
    register("groups", laws.groups, aliases=["2G"])
    register("triominoes", laws.triominoes, aliases=["2G'"])
    register("checked", hexcells.checked, checks_marks=True)

    on_grid = partial(register, topology="grid")
    on_grid("quad", laws.quad, aliases=["1Q"])
    on_grid("triplet", laws.triplet, aliases=["1T"])
    on_grid("in-triplet", laws.in_triplet, aliases=["1T'"])
    on_grid("outside", laws.outside, aliases=["1O"])
    on_grid("snake", laws.snake, aliases=["1S"])
    on_grid("balance", laws.balance, aliases=["1B"])
    on_grid("battleship", laws.battleship, aliases=["1D'"])
    on_grid("anti-knight", laws.anti_knight, aliases=["1A"])
    on_grid("no-row-pair", laws.no_row_pair, aliases=["1H"])
    on_grid("row-pair", laws.row_pair, aliases=["2H"])
    on_grid("rectangles", laws.rectangles, aliases=["2C"])
    on_grid("segment", laws.segment, aliases=["2S"])
    on_grid("bridge", laws.bridge, aliases=["2B"])
    on_grid("no-three", laws.no_three, aliases=["2T"])
    on_grid("flowers", laws.flowers, aliases=["2F"], shading=coloured)
    on_grid("zero-sum", laws.zero_sum, aliases=["2Z"], shading=coloured)
