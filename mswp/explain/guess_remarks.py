"""What is worth saying of a guess: that it cannot be avoided, or that it can tell nothing.

Both remarks are always correct, but neither finds every case.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from mswp.cells import Cell
from mswp.explain.text.words import listed, mention
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.propagation import Propagator

Neighbours: TypeAlias = Sequence[Sequence[int]]


def remarks(model: ConstraintModel, mines: Iterable[Cell], advised: Cell, safest: Cell) -> str:
    """Sentences on a guess on a classic board, where `mines` are all that are forced."""
    nodes, index, neighbours = model.cells.nodes, model.cells.index, model.cells.neighbours
    said = []
    flips = fifty_fifties(open_counts(model, mines), neighbours)
    if own := [cells for cells in flips if index[advised] in cells]:
        others = listed([mention(nodes[i]) for i in own[0] if nodes[i] != advised], "cells")
        said.append(f"It is an unavoidable 50/50 with {others}: no other cell can ever settle it.")
    elif flips:
        names = listed([mention(nodes[i]) for i in flips[0]], "cells")
        said.append(f"{names} are an unavoidable 50/50, which no other cell can ever settle.")
    for cell, subject in {safest: f"{mention(safest)}, the safest,", advised: "It"}.items():
        if own and index[cell] in own[0]:
            continue
        number = only_number(open_counts(model, mines), neighbours, index[cell])
        if number is not None:
            sentence = f"{subject} can tell nothing: if it is safe, it shows {number}."
            said.insert(0 if cell == advised else len(said), sentence)
    return "".join(f" {sentence}" for sentence in said)


def open_counts(model: ConstraintModel, mines: Iterable[Cell]) -> Propagator:
    """The total, and the numbers that still have an open neighbour once `mines` are known."""
    propagator, cells = Propagator(), model.cells
    settled = propagator.settled
    settled |= model.start.cells | {cells.index[cell]: True for cell in mines}
    known = set(settled)
    keys = [key for key in model.start.keys if not known.issuperset(cells.neighbours[key])]
    for key in keys if model.total is None else [*keys, TOTAL]:
        propagator.add(key, model.constraint(key))
    return propagator


def fifty_fifties(propagator: Propagator, neighbours: Neighbours) -> list[list[int]]:
    """Chains of cells with two layouts, which look alike from every other cell that can be safe."""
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


def only_number(propagator: Propagator, neighbours: Neighbours, cell: int) -> int | None:
    """What a cell must show if it is safe, where counts share out its neighbours. It settles it."""
    near = neighbours[cell]
    propagator.settle(cell, False)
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
