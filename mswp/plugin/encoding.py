"""The constraints of a position as plain data, for plugins that drive or write to other solvers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mswp.errors import Error
from mswp.inference.formula import Formula
from mswp.position import Position


@dataclass(frozen=True)
class Encoding:
    """A position's constraints as a Boolean formula, with one model for each layout and secrets.

    Attributes:
        inputs: The number of input variables, which determine all the others. Variable i is true if
            the ith cell is a mine. Cells out of sight and secrets follow the cells.
        variables: The number of variables, which count from 1.
        clauses: Lists of variables, negative if negated. At least one in each list must hold.
        sums: Triples `(weights, least, most)`. The weights of the true variables must add up to a
            number in that range.
        secrets: The statement that each of the last inputs stands for.
    """

    inputs: int
    variables: int
    clauses: Sequence[Sequence[int]]
    sums: Sequence[tuple[Mapping[int, int], int, int]]
    secrets: Sequence[str] = ()


def encode(position: Position, *, linear: bool = False) -> Encoding:
    """Return the constraints of `position` as an `Encoding`, for another solver.

    With `linear`, counts are written as sums instead of clauses. Raises `Error` if `position` is
    not a `Position`.
    """
    if not isinstance(position, Position):
        raise Error(f"expected a Position, not {type(position).__name__}")
    formula = Formula(position, linear=linear)
    circuit, secrets = (
        formula.circuit,
        [secret.describe(value) for secret, value in formula.secrets],
    )
    return Encoding(formula.inputs, circuit.size, circuit.clauses, formula.sums, secrets)
