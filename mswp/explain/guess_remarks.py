"""What is worth saying of a guess: that it cannot be avoided, or that it can tell nothing.

Both remarks are always correct, but neither finds every case.
"""

from collections.abc import Iterable

from mswp.cells import Cell
from mswp.explain.text.words import listed, mention
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL, ConstraintModel


def remarks(model: ConstraintModel, mines: Iterable[Cell], advised: Cell, safest: Cell) -> str:
    """Sentences on a guess on a classic board, where `mines` are all that are forced."""
    evidence = _settled(model, mines)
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
        fresh = unused.pop() if unused else _settled(model, mines)
        if (number := only_number(fresh, index[cell])) is not None:
            sentence = f"{subject} can tell nothing: if it is safe, it shows {number}."
            said.insert(0 if cell == advised else len(said), sentence)
    return "".join(f" {sentence}" for sentence in said)


def _settled(model: ConstraintModel, mines: Iterable[Cell]) -> Evidence:
    evidence = Evidence(model, with_total=True)
    for cell in mines:
        evidence.settle(evidence.cells.index[cell], True)
    return evidence


def fifty_fifties(evidence: Evidence) -> list[list[int]]:
    """Chains of cells with two layouts, which look alike from every other cell that can be safe."""
    propagator, neighbours = evidence.propagator, evidence.cells.neighbours
    found, seen = [], set[int]()
    for start in sorted(
        {c for cells in propagator.cells.values() if len(cells) == 2 for c in cells}
    ):
        if start in seen:
            continue
        side, chain = {start: 1}, [start]
        for cell in chain:
            for key in propagator.keys[cell]:
                if len(pair := propagator.cells[key]) == 2 and propagator.needs[key] == 1:
                    for other in pair - side.keys():
                        side[other] = -side[cell]
                        chain.append(other)
        seen.update(chain)
        around = {near for cell in chain for near in neighbours[cell]} - side.keys()
        views = [neighbours[near] for near in around if not propagator.settled.get(near)]
        if not any(sum(side.get(cell, 0) for cell in view) for view in [chain, *views]):
            found.append(sorted(chain))
    return found


def only_number(evidence: Evidence, cell: int) -> int | None:
    """What a cell must show if it is safe, where counts share out its neighbours. It settles it."""
    propagator, near = evidence.propagator, evidence.cells.neighbours[cell]
    evidence.settle(cell, False)
    if not propagator.propagate():
        return None
    number = sum(propagator.settled.get(i, False) for i in near)
    left = set(near).difference(propagator.settled)
    keys = {key for i in left for key in propagator.keys.get(i, ())}
    for key in sorted(keys, key=lambda key: (key != TOTAL, -len(propagator.cells[key]), key)):
        if propagator.cells[key] <= left:
            number += propagator.needs[key]
            left -= propagator.cells[key]
    return None if left else number
