"""Chords: what one clue makes safe if the player's flags are right."""

from mswp.cells import Cell, cells_of
from mswp.clues import Clue
from mswp.errors import IllegalMove
from mswp.explain.text.words import counted
from mswp.inference.compiler import Compiler
from mswp.inference.propagation import Propagator
from mswp.position import Position
from mswp.rules import NONE, NUMBER


def shown(position: Position, cell: Cell) -> Clue | None:
    """The clue that a cell shows, which may be its number."""
    number = position.numbers.get(cell)
    return position.clues.get(cell) if number is None else Clue(NUMBER, number)


def chord(position: Position, cell: Cell, clue: Clue) -> list[Cell]:
    """The cells to reveal, in node order. Raises `IllegalMove` if the flags do not settle it."""
    cells = cells_of(position.graph)
    around = clue.rule.form(position.graph, cell).cells
    flags = position.marks.intersection(around)
    hidden = {c for c in around if c not in flags and shown(position, c) is None}
    propagator = Propagator()
    for other in set(around) - hidden:
        propagator.settle(cells.index[other], other in flags)
    for key, constraint in enumerate(Compiler(position.graph).clue(cell, clue)):
        propagator.add(key, constraint)
    fits = propagator.propagate()
    safe = [i for i in map(cells.index.__getitem__, hidden) if propagator.settled.get(i) is False]
    if clue.rule == NONE or not fits or (hidden and not safe):
        if clue.rule == NUMBER:
            why = f"this {clue} has {counted(len(flags), 'flag')} beside it"
        elif clue.rule == NONE:
            why = "this cell has no number"
        else:
            why = f"this {clue} and your flags make no cell safe"
        raise IllegalMove(why, why=why)
    return [cells.nodes[i] for i in sorted(safe)]
