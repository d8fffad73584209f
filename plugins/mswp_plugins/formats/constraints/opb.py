"""OPB, for pseudo-Boolean solvers."""

from collections.abc import Iterator, Mapping

import mswp
from mswp_plugins.formats.constraints.legend import legend, position_of


def write(value: mswp.Board | mswp.Position) -> Iterator[str]:
    """What a player sees, as linear constraints with one model for each layout."""
    position = position_of(value)
    formula = mswp.encode(position, linear=True)
    lines = [line for one in formula.sums for line in _inequalities(*one)]
    for clause in formula.clauses:
        terms = "".join(f"+1 x{one} " if one > 0 else f"-1 x{-one} " for one in clause)
        least = 1 - sum(one < 0 for one in clause)
        lines.append(f"{terms}>= {least} ;\n" if clause else "+1 x1 >= 2 ;\n")
    yield f"* #variable= {formula.variables} #constraint= {len(lines)}\n"
    yield from (f"* {line}\n" for line in legend(position, formula, "x"))
    yield from lines


def _inequalities(weights: Mapping[int, int], least: int, most: int) -> Iterator[str]:
    """The format has only `=` and `>=`."""

    def terms(sign: int) -> str:
        return "".join(f"{sign * weight:+} x{name} " for name, weight in weights.items())

    if least == most:
        yield f"{terms(1)}= {least} ;\n"
    else:
        yield f"{terms(1)}>= {least} ;\n"
        yield f"{terms(-1)}>= {-most} ;\n"
