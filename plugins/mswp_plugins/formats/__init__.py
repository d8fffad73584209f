"""Files that hold boards and positions."""

from collections.abc import Callable
from functools import partial
from typing import Any

import mswp
from mswp_plugins.formats.games import (
    board_links,
    fourteen_variants,
    hexcells,
    hexcells_writer,
    janko,
    mbf,
    mine,
    puzzlink,
    tametsi,
    tametsi_writer,
    tatham,
)
from mswp_plugins.formats.graphs import (
    edge_lists,
    gml,
    graph6,
    graph_text,
    graphml,
    matrix,
    node_link,
)
from mswp_plugins.formats.lines import each
from mswp_plugins.formats.rows import minesolve, row_format, stars


def register_parsers(register: Callable[..., None]) -> None:
    register(
        "rows",
        row_format.parse,
        sniff=row_format.sniff,
        suffixes=[".rows"],
        fallback=True,
        symbols=True,
    )
    register("graph", graph_text.parse, sniff=graph_text.sniff, suffixes=[".graph"])
    register(
        "json", node_link.parse, sniff=node_link.sniff, suffixes=[".json", ".jsonl"], symbols=True
    )
    register("graphml", graphml.parse, sniff=graphml.sniff, suffixes=[".graphml"])
    register("gml", gml.parse, sniff=gml.sniff, suffixes=[".gml"])
    register("mbf", mbf.parse, sniff=mbf.sniff, suffixes=[".mbf", ".abf"])
    register("mine", mine.parse, sniff=mine.sniff, suffixes=[".mine"])
    register("link", board_links.parse, sniff=board_links.sniff, suffixes=[".link"])
    register("tatham", tatham.parse, sniff=tatham.sniff, suffixes=[".tatham", ".sav"])
    register("stars", stars.parse, sniff=stars.sniff, suffixes=[".stars"])
    register("minesolve", minesolve.parse)
    register("janko", janko.parse, sniff=janko.sniff)
    register("edgelist", edge_lists.parse, sniff=edge_lists.sniff, suffixes=edge_lists.SUFFIXES)
    register("matrix", matrix.parse, sniff=matrix.sniff, suffixes=[".mtx"])
    register("graph6", graph6.parse, sniff=graph6.sniff, suffixes=[".g6", ".s6"])
    register("hexcells", hexcells.parse, sniff=hexcells.sniff, suffixes=[".hexcells"])
    register("tametsi", tametsi.parse, sniff=tametsi.sniff, suffixes=[".puz"])
    register("fourteen", fourteen_variants.parse, sniff=fourteen_variants.sniff, suffixes=[".14mv"])
    register("puzzlink", puzzlink.parse, sniff=puzzlink.sniff, suffixes=[".puzzlink"])


def register_outputs(register: Callable[..., None]) -> None:
    either, boards = [mswp.Board, mswp.Position], [mswp.Board, list]
    anything = [*either, mswp.Solution, list]
    typed = partial(register, accepts=anything, comment="#", variants=True)
    typed("rows", row_format.write, suffixes=[".txt", ".rows"], default=partial(_is_native, True))
    typed(
        "graph", graph_text.write, suffixes=[".txt", ".graph"], default=partial(_is_native, False)
    )
    register("graphml", graphml.write, accepts=either, suffixes=[".graphml"], variants=True)
    register("gml", gml.write, accepts=either, suffixes=[".gml"], variants=True)
    register("mbf", mbf.write, accepts=[mswp.Board], suffixes=[".mbf", ".abf"])
    register("mine", mine.write, accepts=either, suffixes=[".mine"])
    register("link", board_links.write, accepts=boards, suffixes=[".link"])
    register("tatham", tatham.write, accepts=boards, suffixes=[".tatham"])
    register("stars", stars.write, accepts=boards, suffixes=[".stars"])
    outputs: list[tuple[str, Callable[[Any], object], list[type], str]] = [
        ("hexcells", hexcells_writer.write, [mswp.Board], ".hexcells"),
        ("tametsi", tametsi_writer.write, [mswp.Board], ".puz"),
        ("fourteen", fourteen_variants.write, [mswp.Board, list], ".14mv"),
        ("puzzlink", puzzlink.write, [mswp.Position, list], ".puzzlink"),
    ]
    for name, write, accepts, suffix in outputs:
        register(name, write, accepts=accepts, suffixes=[suffix], variants=True)


def _is_native(lattices: bool, value: Any) -> bool:
    """Rows are the default for lattices, and the typed graph for all else."""
    if isinstance(value, mswp.Solution):
        return False
    return lattices == all(mswp.lattice(item.graph) for item in each(value))
