"""Pictures and pages."""

from collections.abc import Callable
from functools import partial

import mswp
from mswp_plugins.pictures import dot, page, png, sheet, svg


def register_outputs(register: Callable[..., None]) -> None:
    drawn = [mswp.Board, mswp.Game, mswp.Position, mswp.Solution, mswp.Analysis]
    single = partial(register, single=True, variants=True)
    single("svg", svg.write, accepts=drawn, suffixes=[".svg"])
    single("png", png.write, accepts=drawn, suffixes=[".png"])
    register("dot", dot.write, accepts=drawn, suffixes=[".dot", ".gv"], variants=True)
    pages = [".html", ".htm"]
    single("html", page.write, accepts=[mswp.Solution, mswp.Analysis, mswp.Review], suffixes=pages)
    single("sheet", sheet.write, accepts=[mswp.Position, list], suffixes=pages)
