"""Pictures and pages."""

from collections.abc import Callable
from functools import partial, singledispatch

import mswp
from mswp_plugins.pictures import dot, page, png, sheet, svg
from mswp_plugins.results import plot


def register_outputs(register: Callable[..., None]) -> None:
    drawn = [mswp.Board, mswp.Game, mswp.Position, mswp.Solution, mswp.Analysis]
    single = partial(register, single=True, variants=True)
    for name, picture, chart in (("svg", svg.write, plot.svg), ("png", png.write, plot.png)):
        write = singledispatch(picture)
        write.register(mswp.Report, chart)
        single(name, write, accepts=[*drawn, mswp.Simulation, mswp.Sweep], suffixes=[f".{name}"])
    register("dot", dot.write, accepts=drawn, suffixes=[".dot", ".gv"], variants=True)
    pages = [".html", ".htm"]
    single("html", page.write, accepts=[mswp.Solution, mswp.Analysis, mswp.Review], suffixes=pages)
    single("sheet", sheet.write, accepts=[mswp.Position, list], suffixes=pages)
