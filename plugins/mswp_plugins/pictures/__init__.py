"""Pictures and pages."""

from functools import partial
from importlib import import_module
from typing import Any

import mswp

_DRAWN = ["mswp:Board", "mswp:Game", "mswp:Position", "mswp:Solution", "mswp:Analysis"]
_CHARTED = ["mswp:Simulation", "mswp:Sweep", "mswp:ReviewTable"]


@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    picture = partial(
        register, accepts=[*_DRAWN, "mswp:Rating", *_CHARTED], single=True, variants=True
    )
    picture(
        "svg",
        partial(_picture_or_chart, "svg"),
        suffixes=[".svg"],
        help="A picture of a board, a position, an analysis, a rating, or the end of a solution.",
    )
    picture(
        "png",
        partial(_picture_or_chart, "png"),
        suffixes=[".png"],
        help="The picture of `svg` in pixels, or an analysis drawn over its own screenshot.",
    )
    register(
        "dot",
        "mswp_plugins.pictures.dot:write",
        accepts=_DRAWN,
        suffixes=[".dot", ".gv"],
        variants=True,
        help="A Graphviz graph of a board, a position, an analysis, or the end of a solution.",
    )
    page = partial(register, suffixes=[".html", ".htm"], single=True, variants=True)
    page(
        "html",
        _page,
        accepts=["mswp:Solution", "mswp:Analysis", "mswp:Review", "mswp:Board", list],
        help="A page that steps through a solution, an analysis or a review, or plays boards.",
    )
    page(
        "playable",
        "mswp_plugins.pictures.playable:write",
        accepts=["mswp:Board", "mswp:Position", list],
        suffixes=[],
        help="A page on which a person plays a board or a pencil puzzle, or a pack of them.",
    )
    page(
        "sheet",
        "mswp_plugins.pictures.sheet:write",
        accepts=["mswp:Position", list],
        help="Puzzles to print in black and white, several to a page, and then their answers.",
    )


def _page(value: object) -> Any:
    module = "playable" if isinstance(value, mswp.Board | list) else "page"
    return import_module(f"mswp_plugins.pictures.{module}").write(value)


def _picture_or_chart(format: str, value: object) -> Any:
    if isinstance(value, mswp.Report) and not isinstance(value, mswp.Rating):
        return getattr(import_module("mswp_plugins.results.plot"), format)(value)
    return import_module(f"mswp_plugins.pictures.{format}").write(value)
