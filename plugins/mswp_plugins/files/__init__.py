"""Files that hold boards and positions."""

from collections.abc import Callable

import mswp
from mswp_plugins.files import node_link, rows, tatham, typed


def register_parsers(register: Callable[..., None]) -> None:
    register("rows", rows.parse, sniff=rows.sniff, suffixes=[".rows"])
    register("graph", typed.parse, sniff=typed.sniff, suffixes=[".graph"])
    register("json", node_link.parse, sniff=node_link.sniff, suffixes=[".json", ".jsonl"])
    register("tatham", tatham.parse, sniff=tatham.sniff, suffixes=[".tatham"])


def register_outputs(register: Callable[..., None]) -> None:
    anything = [mswp.Board, mswp.Position, mswp.Solution, list]
    register("rows", rows.write, accepts=anything, suffixes=[".txt", ".rows"])
    register("graph", typed.write, accepts=anything, suffixes=[".txt", ".graph"])
    register("tatham", tatham.write, accepts=[mswp.Board, list], suffixes=[".tatham"])
