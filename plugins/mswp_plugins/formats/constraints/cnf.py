"""DIMACS CNF, for SAT solvers."""

from collections.abc import Iterator

import mswp
from mswp_plugins.formats.constraints.legend import legend, position_of


def write(value: mswp.Board | mswp.Position) -> Iterator[str]:
    """What a player sees, as a formula with one model for each layout."""
    position = position_of(value)
    formula = mswp.encode(position)
    # Not every solver reads an empty clause.
    clauses = formula.clauses if all(formula.clauses) else [(1,), (-1,)]
    yield from (f"c {line}\n" for line in legend(position, formula, ""))
    yield f"p cnf {formula.variables} {len(clauses)}\n"
    yield from (f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
