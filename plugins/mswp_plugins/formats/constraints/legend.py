"""What the CNF and OPB files share: the position to write, and the comment that names variables."""

from collections.abc import Iterator

import mswp


def position_of(value: mswp.Board | mswp.Position) -> mswp.Position:
    """What a player sees of a board at the start, or the position itself."""
    return mswp.Game(value).position if isinstance(value, mswp.Board) else value


def legend(position: mswp.Position, formula: mswp.Encoding, prefix: str) -> Iterator[str]:
    """The lines that say what each variable means. `prefix` comes before a variable's number."""
    yield "A cell's variable is true if it is a mine."
    for i, cell in enumerate(position.graph, 1):
        yield f"{prefix}{i} = cell {mswp.cell_name(cell, quoted=True)}"
    cells = formula.inputs - len(formula.secrets)
    for i in range(len(position.graph), cells):
        yield f"{prefix}{i + 1} = a cell that is out of sight"
    for i, statement in enumerate(formula.secrets, cells + 1):
        yield f"{prefix}{i} = secret: {statement}"
    if formula.variables > formula.inputs:
        yield f"The variables from {prefix}{formula.inputs + 1} on are determined by those above."
