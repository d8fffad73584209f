"""The plugin that writes a position's constraints for other solvers."""

from collections.abc import Callable, Iterator

from mswp.board import Board
from mswp.cells import cell_name
from mswp.game import Game
from mswp.inference.formula import Formula, Linear
from mswp.plugin.hooks import hookimpl
from mswp.position import Position


@hookimpl
def register_outputs(register: Callable[..., None]) -> None:
    either = [Board, Position]
    register("cnf", cnf, accepts=either, suffixes=[".cnf", ".dimacs"], variants=True)
    register("opb", opb, accepts=either, suffixes=[".opb"], variants=True)


def cnf(value: Board | Position) -> Iterator[str]:
    """What a player sees, as DIMACS CNF for SAT solvers: one model for each layout."""
    position = _seen(value)
    formula = Formula(position, linear=False)
    # Not every solver reads an empty clause.
    clauses = formula.circuit.clauses if all(formula.circuit.clauses) else [(1,), (-1,)]
    yield from (f"c {line}\n" for line in _legend(position, formula, ""))
    yield f"p cnf {formula.circuit.size} {len(clauses)}\n"
    yield from (f"{' '.join(map(str, clause))} 0\n" for clause in clauses)


def opb(value: Board | Position) -> Iterator[str]:
    """What a player sees, as OPB for pseudo-Boolean solvers: one model for each layout."""
    position = _seen(value)
    formula = Formula(position, linear=True)
    lines = [line for one in formula.sums for line in _inequalities(one)]
    for clause in formula.circuit.clauses:
        terms = "".join(f"+1 x{one} " if one > 0 else f"-1 x{-one} " for one in clause)
        least = 1 - sum(one < 0 for one in clause)
        lines.append(f"{terms}>= {least} ;\n" if clause else "+1 x1 >= 2 ;\n")
    yield f"* #variable= {formula.circuit.size} #constraint= {len(lines)}\n"
    yield from (f"* {line}\n" for line in _legend(position, formula, "x"))
    yield from lines


def _seen(value: Board | Position) -> Position:
    return Game(value).position if isinstance(value, Board) else value


def _inequalities(one: Linear) -> Iterator[str]:
    """The format has `=` and `>=` alone."""

    def terms(sign: int) -> str:
        return "".join(f"{sign * weight:+} x{name} " for name, weight in one.weights.items())

    if one.least == one.most:
        yield f"{terms(1)}= {one.least} ;\n"
    else:
        yield f"{terms(1)}>= {one.least} ;\n"
        yield f"{terms(-1)}>= {-one.most} ;\n"


def _legend(position: Position, formula: Formula, prefix: str) -> Iterator[str]:
    yield "A cell's variable is true if it is a mine."
    for i, cell in enumerate(position.graph, 1):
        yield f"{prefix}{i} = cell {cell_name(cell, quoted=True)}"
    for i in range(len(position.graph), formula.inputs):
        yield f"{prefix}{i + 1} = a cell that is out of sight"
    if formula.circuit.size > formula.inputs:
        yield f"The variables from {prefix}{formula.inputs + 1} on are determined by those above."
