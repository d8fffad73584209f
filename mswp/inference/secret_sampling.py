"""Drawing a board's secrets, given its mines."""

from collections.abc import Iterable
from random import Random

from mswp.budgets import budgets
from mswp.errors import OutOfTime, Undecided
from mswp.forms import Secret, SecretValues, Value
from mswp.inference import cpsat
from mswp.inference.constraints import ExactCount, Forced
from mswp.inference.enumeration import LayoutEnumerator
from mswp.inference.evidence import Evidence
from mswp.inference.layered_graph import Budget
from mswp.inference.model import ConstraintModel
from mswp.inference.problem import Problem, cells_in
from mswp.inference.propagation import Propagator
from mswp.limits import Deadline
from mswp.position import Position


def draw_secrets(
    position: Position, secrets: Iterable[Secret], given: SecretValues, rng: Random
) -> dict[str, Value] | None:
    """Values that fit a position whose known mines are all its mines, or None if there are none.

    They are uniform among those that fit, unless those are too many to count.
    """
    model = ConstraintModel(position, secrets)
    evidence = Evidence(model, with_total=False)
    for i in range(model.size):
        evidence.settle(i, False)
    for variable, value in model.secrets.assignment(given).items():
        evidence.settle(variable, value)
    if (drawn := _draw(evidence.propagator, rng, Deadline())) is None:
        return None
    for variable in model.secrets.variables():
        if variable not in drawn:  # no constraint is left that speaks of it
            drawn[variable] = rng.random() < 0.5
    return model.secrets.values(drawn)


def _draw(propagator: Propagator, rng: Random, deadline: Deadline) -> Forced | None:
    while propagator.propagate():
        problem = propagator.problem((), None)
        variables = sorted(cells_in(problem.constraints))
        try:
            layouts = LayoutEnumerator(problem, Budget(budgets().secret_deal, deadline))
        except OutOfTime:
            raise
        except Undecided:  # settle some variables at random, until the rest can be counted
            for variable in rng.sample(variables, 1 + len(variables) // 8):
                if propagator.propagate() and variable not in propagator.settled:
                    value = rng.random() < 0.5
                    trial = (
                        *propagator.constraints(propagator.cells),
                        ExactCount((variable,), value),
                    )
                    propagator.settle(variable, value == cpsat.fits(Problem(trial), None, deadline))
            continue
        if not layouts.size:
            return None
        chosen = set(layouts.sample(rng))
        return propagator.settled | {variable: variable in chosen for variable in variables}
    return None
