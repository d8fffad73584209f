"""What is worth saying of a guess: that it cannot be avoided, or that it can tell nothing.

Both are sure when they are said, and neither finds every case.
"""

from collections.abc import Iterable

from mswp.cells import Cell
from mswp.explain.evidence import TOTAL, Evidence
from mswp.explain.text.words import listed, mention
from mswp.position import Position


def remarks(position: Position, mines: Iterable[Cell], advised: Cell, safest: Cell) -> str:
    """Sentences on the advised guess, where `mines` are all the cells that are forced."""
    if not position.classic:
        return ""
    evidence = _settled(position, mines)
    nodes, index = evidence.cells.nodes, evidence.cells.index
    said = []
    flips = fifty_fifties(evidence)
    if own := [cells for cells in flips if index[advised] in cells]:
        others = listed([mention(nodes[i]) for i in own[0] if nodes[i] != advised], "cells")
        said.append(f"It is an unavoidable 50/50 with {others}: no other cell can ever settle it.")
    elif flips:
        names = listed([mention(nodes[i]) for i in flips[0]], "cells")
        said.append(f"{names} are an unavoidable 50/50, which no other cell can ever settle.")
    unused = [evidence]
    for cell, subject in {safest: f"{mention(safest)}, the safest,", advised: "It"}.items():
        if own and index[cell] in own[0]:
            continue
        fresh = unused.pop() if unused else _settled(position, mines)
        if (number := only_number(fresh, index[cell])) is not None:
            sentence = f"{subject} can tell nothing: if it is safe, it shows {number}."
            said.insert(0 if cell == advised else len(said), sentence)
    return "".join(f" {sentence}" for sentence in said)


def _settled(position: Position, mines: Iterable[Cell]) -> Evidence:
    evidence = Evidence(position)
    for cell in mines:
        evidence.settle(evidence.cells.index[cell], True)
    return evidence


def fifty_fifties(evidence: Evidence) -> list[list[int]]:
    """Chains of cells with two layouts, which look alike from every other cell that can be safe."""
    frontier, neighbours = evidence.frontier, evidence.cells.neighbours
    found, seen = [], set[int]()
    for start in sorted({c for cells in frontier.cells.values() if len(cells) == 2 for c in cells}):
        if start in seen:
            continue
        side, chain = {start: 1}, [start]
        for cell in chain:
            for key in frontier.keys[cell]:
                if len(pair := frontier.cells[key]) == 2 and frontier.needs[key] == 1:
                    for other in pair - side.keys():
                        side[other] = -side[cell]
                        chain.append(other)
        seen.update(chain)
        around = {near for cell in chain for near in neighbours[cell]} - side.keys()
        views = [neighbours[near] for near in around if not frontier.settled.get(near)]
        if not any(sum(side.get(cell, 0) for cell in view) for view in [chain, *views]):
            found.append(sorted(chain))
    return found


def only_number(evidence: Evidence, cell: int) -> int | None:
    """What a cell must show if it is safe, where counts share out its neighbours. It settles it."""
    frontier, near = evidence.frontier, evidence.cells.neighbours[cell]
    evidence.settle(cell, False)
    if not frontier.propagate():
        return None
    number = sum(frontier.settled.get(i, False) for i in near)
    left = set(near).difference(frontier.settled)
    keys = {key for i in left for key in frontier.keys.get(i, ())}
    for key in sorted(keys, key=lambda key: (key != TOTAL, -len(frontier.cells[key]), key)):
        if frontier.cells[key] <= left:
            number += frontier.needs[key]
            left -= frontier.cells[key]
    return None if left else number
