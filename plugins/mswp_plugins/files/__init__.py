"""Files that hold boards and positions."""

from collections.abc import Callable

import mswp
from mswp_plugins.files import (
    bare_graphs,
    gml,
    graph_text,
    graphml,
    link,
    mbf,
    mine,
    minesolve,
    node_link,
    rows,
    stars,
    tatham,
)


def register_parsers(register: Callable[..., None]) -> None:
    register("rows", rows.parse, sniff=rows.sniff, suffixes=[".rows"], fallback=True, symbols=True)
    register("graph", graph_text.parse, sniff=graph_text.sniff, suffixes=[".graph"])
    register("json", node_link.parse, sniff=node_link.sniff, suffixes=[".json", ".jsonl"])
    register("graphml", graphml.parse, sniff=graphml.sniff, suffixes=[".graphml"])
    register("gml", gml.parse, sniff=gml.sniff, suffixes=[".gml"])
    register("mbf", mbf.parse, sniff=mbf.sniff, suffixes=[".mbf", ".abf"])
    register("mine", mine.parse, sniff=mine.sniff, suffixes=[".mine"])
    register("link", link.parse, sniff=link.sniff, suffixes=[".link"])
    register("tatham", tatham.parse, sniff=tatham.sniff, suffixes=[".tatham"])
    register("stars", stars.parse, sniff=stars.sniff, suffixes=[".stars"])
    register("minesolve", minesolve.parse, sniff=minesolve.sniff)
    edges = bare_graphs.EDGE_SUFFIXES
    register("edgelist", bare_graphs.parse_edges, sniff=bare_graphs.sniff_edges, suffixes=edges)
    register("graph6", bare_graphs.parse_graph6, sniff=bare_graphs.sniff_graph6, suffixes=[".g6"])


def register_outputs(register: Callable[..., None]) -> None:
    either, boards = [mswp.Board, mswp.Position], [mswp.Board, list]
    anything = [*either, mswp.Solution, list]
    register("rows", rows.write, accepts=anything, suffixes=[".txt", ".rows"])
    register("graph", graph_text.write, accepts=anything, suffixes=[".txt", ".graph"])
    register("graphml", graphml.write, accepts=either, suffixes=[".graphml"])
    register("gml", gml.write, accepts=either, suffixes=[".gml"])
    register("mbf", mbf.write, accepts=[mswp.Board], suffixes=[".mbf", ".abf"])
    register("mine", mine.write, accepts=either, suffixes=[".mine"])
    register("link", link.write, accepts=boards, suffixes=[".link"])
    register("tatham", tatham.write, accepts=boards, suffixes=[".tatham"])
    register("stars", stars.write, accepts=boards, suffixes=[".stars"])
