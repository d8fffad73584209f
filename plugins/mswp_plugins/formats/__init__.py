"""Files that hold boards and positions."""

from functools import partial
from typing import Any

import mswp

_BOARD, _POSITION, _SOLUTION = "mswp:Board", "mswp:Position", "mswp:Solution"


@mswp.hookimpl
def register_parsers(register: mswp.RegisterParser) -> None:
    def add(name: str, module: str, suffixes: str, help: str, **keywords: Any) -> None:
        module = f"{__name__}.{module}"
        keywords.setdefault("sniff", f"{module}:sniff")
        register(name, f"{module}:parse", suffixes=suffixes.split(), help=help, **keywords)

    add(
        "rows",
        "rows.row_format",
        ".rows",
        "A line for each row, in the letters H, M, R, F and numbers, or in any other symbols.",
        fallback=True,
        symbols=True,
    )
    add("stars", "rows.stars", ".stars", "Rows of * (a mine) and . (safe).")
    add("minesolve", "rows.minesolve", "", "Positions of minesolve.", sniff=None)
    add("graph", "graphs.graph_text", ".graph", "A cell on each line: `hall R: kitchen study`.")
    add("json", "graphs.node_link", ".json .jsonl", "networkx node-link JSON.", symbols=True)
    add("graphml", "graphs.graphml", ".graphml", "GraphML, with a `state` on each node.")
    add("gml", "graphs.gml", ".gml", "GML, with a `state` on each node.")
    add("edgelist", "graphs.edge_lists", ".edgelist .edges", "Two nodes on each line.")
    add("matrix", "graphs.matrix", ".mtx", "An adjacency matrix, or a Matrix Market file.")
    add("graph6", "graphs.graph6", ".g6 .s6", "graph6 and sparse6, as nauty writes them.")
    add("mbf", "games.mbf", ".mbf .abf", "Boards of Minesweeper X and Arbiter.")
    add("mine", "games.mine", ".mine", "Positions of JSMinesweeper.")
    add("link", "games.board_links", ".link", "Links with ?b=...&m=... or ?analysis=...")
    add("tatham", "games.tatham", ".tatham .sav", "Game IDs and saves of Simon Tatham's Mines.")
    add("janko", "games.janko", "", "A pencil puzzle from janko.at.")
    add("hexcells", "games.hexcells", ".hexcells", "Levels of Hexcells.")
    add("tametsi", "games.tametsi", ".puz", "A level of Tametsi.")
    add("fourteen", "games.fourteen_variants", ".14mv", "Levels of 14 Minesweeper Variants.")
    add("puzzlink", "games.puzzlink", ".puzzlink", "Links to pencil puzzles on puzz.link.")


@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    def add(name: str, module: str, suffixes: str, help: str, **keywords: Any) -> None:
        function = f"{__name__}.{module}:write"
        register(name, function, suffixes=suffixes.split(), help=help, **keywords)

    native = partial(add, accepts=[_BOARD, _POSITION, _SOLUTION, list], comment="#", variants=True)
    native("rows", "rows.row_format", ".txt .rows", "The rows of a lattice.", default=_has_rows)
    native("graph", "graphs.graph_text", ".txt .graph", "A cell on each line.", default=_is_graph)

    any_game = partial(add, accepts=[_BOARD, _POSITION], variants=True)
    any_game("graphml", "graphs.graphml", ".graphml", "GraphML, for Gephi, yEd and networkx.")
    any_game("gml", "graphs.gml", ".gml", "GML, for Gephi, igraph and networkx.")
    any_game("cnf", "constraints.cnf", ".cnf .dimacs", "What a player sees, for SAT solvers.")
    any_game("opb", "constraints.opb", ".opb", "What a player sees, for pseudo-Boolean solvers.")

    add("mbf", "games.mbf", ".mbf .abf", "A board for Minesweeper X and Arbiter.", accepts=[_BOARD])
    add("mine", "games.mine", ".mine", "A grid for JSMinesweeper.", accepts=[_BOARD, _POSITION])
    deck = partial(add, accepts=[_BOARD, list])
    deck("link", "games.board_links", ".link", "The ?b=...&m=... end of a board link.")
    deck("tatham", "games.tatham", ".tatham", "Game IDs for Simon Tatham's Mines.")
    deck("stars", "rows.stars", ".stars", "Rows of * (a mine) and . (safe).")

    level = partial(add, accepts=[_BOARD], variants=True)
    level("hexcells", "games.hexcells_writer", ".hexcells", "A level of Hexcells.")
    level("tametsi", "games.tametsi_writer", ".puz", "A level of Tametsi.")
    level(
        "fourteen",
        "games.fourteen_variants",
        ".14mv",
        "Levels of 14 Minesweeper Variants.",
        accepts=[_BOARD, list],
    )
    level(
        "puzzlink",
        "games.puzzlink",
        ".puzzlink",
        "Links to pencil puzzles on puzz.link.",
        accepts=[_POSITION, list],
    )


def _has_rows(value: Any) -> bool:
    """Whether the value is one or more boards or positions, all on lattices."""
    items = value if isinstance(value, list) else [value]
    return all(_is_board_or_position(item) and mswp.lattice(item.graph) for item in items)


def _is_graph(value: Any) -> bool:
    """Whether the value is boards or positions that rows cannot hold."""
    return (isinstance(value, list) or _is_board_or_position(value)) and not _has_rows(value)


def _is_board_or_position(value: object) -> bool:
    return isinstance(value, mswp.Board | mswp.Position)
