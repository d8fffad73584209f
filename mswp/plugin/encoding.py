"""The constraints of a position as plain data, for plugins that drive or write to other solvers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mswp.errors import Error
from mswp.inference.formula import Formula
from mswp.position import Position


@dataclass(frozen=True)
class Encoding:
    """A Boolean formula over the variables 1 to `variables`, with one model for each layout.

    The variable i is true if the ith cell of the graph is a mine. Unknowns that are not cells come
    next, up to `inputs`, and determine all later variables. Each of the `clauses` lists variables,
    negative if negated, of which one must hold. Each of the `sums` is `(weights, least, most)`:
    the weights of its true variables add up to a number in that range. The last inputs belong
    to secrets, and `secrets` has the statement that each of them stands for.
    """

    inputs: int
    variables: int
    clauses: Sequence[Sequence[int]]
    sums: Sequence[tuple[Mapping[int, int], int, int]]
    secrets: Sequence[str] = ()


def encode(position: Position, *, linear: bool = False) -> Encoding:
    """Return the position's constraints as clauses or, with `linear`, as sums where they are sums.

    Raises `Error` if `position` is not a `Position`.
    """
    if not isinstance(position, Position):
        raise Error(f"expected a Position, not {type(position).__name__}")
    formula = Formula(position, linear=linear)
    circuit, secrets = (
        formula.circuit,
        [secret.describe(value) for secret, value in formula.secrets],
    )
    return Encoding(formula.inputs, circuit.size, circuit.clauses, formula.sums, secrets)
