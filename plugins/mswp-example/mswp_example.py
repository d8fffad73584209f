"""An example plugin for mswp: a topology, a parser, an output, a strategy, a clue and a law."""

from __future__ import annotations

import math
from itertools import product

import networkx as nx

import mswp

HIDDEN, MINE, REVEALED = "\N{BLACK LARGE SQUARE}", "\N{BOMB}", "\N{WHITE LARGE SQUARE}"


def dartboard(sectors, rings):
    """Rings of sectors round a bull's eye."""
    mswp.check_size(sectors * rings + 1)
    graph = nx.Graph()
    graph.add_node("bull", x=0, y=0)
    for ring, sector in product(range(rings), range(sectors)):
        radius, angle = ring + max(1, sectors / math.tau), math.tau * sector / sectors
        graph.add_node((sector, ring), x=radius * math.sin(angle), y=-radius * math.cos(angle))
        graph.add_edge((sector, ring), (sector, ring - 1) if ring else "bull")
    if sectors > 1:  # a lone sector would be its own neighbour
        for ring in range(rings):
            nx.add_cycle(graph, [(sector, ring) for sector in range(sectors)])
    return graph


def looks_like_emoji(source):
    return source.text.lstrip().startswith((HIDDEN, MINE, REVEALED))


def read_emoji(source):
    """A board pasted from a chat: black squares are hidden, white ones revealed, bombs mines."""
    rows = []
    for number, line in enumerate(source.text.split("\n"), 1):
        # Chat programs may put a variation selector after an emoji.
        if not (row := line.replace("\N{VARIATION SELECTOR-16}", "").strip()):
            continue
        for sign in row:
            if sign not in (HIDDEN, MINE, REVEALED):
                message = f"{sign!r} is no cell: use {HIDDEN}, {REVEALED} or {MINE}"
                raise mswp.ParseError(message, number, line.index(sign) + 1)
        rows.append(row)
        if len(row) != len(rows[0]):
            raise mswp.ParseError(f"this row must have {len(rows[0])} cells", number)
    if rows:
        graph = source.lattice(len(rows[0]), len(rows))
        mines = [(x, y) for x, y in graph if rows[y][x] == MINE]
        revealed = [(x, y) for x, y in graph if rows[y][x] == REVEALED]
        yield mswp.Board(graph, mines, revealed)


def write_emoji(board):
    """A board to paste into a chat."""
    shape = mswp.lattice(board.graph)
    if not shape or shape.topology != "grid" or len(board.graph) < shape.width * shape.height:
        raise mswp.Error("emoji can hold only a grid without holes: use --format json")
    signs = dict.fromkeys(board.mines, MINE) | dict.fromkeys(board.revealed, REVEALED)
    for y in range(shape.height):
        yield "".join(signs.get((x, y), HIDDEN) for x in range(shape.width)) + "\n"


def lonely(position, analysis, rng):
    """Of the safest cells, the one with the fewest hidden neighbours."""

    def cost(cell):
        hidden = sum(other not in position.numbers for other in position.graph[cell])
        return round(analysis.probabilities[cell], 9), hidden

    return min((cell for cell in position.hidden if cell not in position.marks), key=cost)


def parity(graph, cell):
    """Whether the neighbours hold an odd number of mines."""
    return mswp.Sum(graph[cell], shows=lambda n: n % 2)


def apart(graph):
    """No two mines are neighbours."""
    return [mswp.Sum(edge, allows={0, 1}) for edge in graph.edges]


@mswp.hookimpl
def register_topologies(register: mswp.RegisterTopology) -> None:
    register("dartboard", dartboard)


@mswp.hookimpl
def register_parsers(register: mswp.RegisterParser) -> None:
    register("emoji", read_emoji, suffixes=[".emoji"], sniff=looks_like_emoji)


@mswp.hookimpl
def register_outputs(register: mswp.RegisterOutput) -> None:
    register("emoji", write_emoji, accepts=[mswp.Board], suffixes=[".emoji"])


@mswp.hookimpl
def register_strategies(register: mswp.RegisterStrategy) -> None:
    register("lonely", lonely)


@mswp.hookimpl
def register_clues(register: mswp.RegisterClue) -> None:
    register("parity", parity)


@mswp.hookimpl
def register_laws(register: mswp.RegisterLaw) -> None:
    register("apart", apart)
