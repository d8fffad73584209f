"""Pictures and pages."""

from collections.abc import Callable

import mswp
from mswp_plugins.pictures import dot, page, svg


def register_outputs(register: Callable[..., None]) -> None:
    drawn = [mswp.Board, mswp.Game, mswp.Position, mswp.Solution, mswp.Analysis]
    register("svg", svg.write, accepts=drawn, suffixes=[".svg"], single=True)
    register("dot", dot.write, accepts=drawn, suffixes=[".dot", ".gv"])
    register("html", page.write, accepts=[mswp.Solution], suffixes=[".html", ".htm"], single=True)
