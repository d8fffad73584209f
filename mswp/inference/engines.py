"""The engines: each finds forced cells that the single-point rules leave open."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from mswp import kernel
from mswp.budgets import budgets
from mswp.errors import OutOfTime, Undecided, unknown_name
from mswp.inference import counting, cpsat
from mswp.inference.constraints import ExactCount, Forced
from mswp.inference.problem import Constraints, Problem, cells_in, exact_counts, only_counts
from mswp.inference.secret_variables import cells_only
from mswp.limits import Deadline

FindForced: TypeAlias = Callable[[Problem, Deadline], Forced]


@dataclass(frozen=True)
class Engine:
    """A way to decide the cells that propagation leaves open."""

    name: str
    forced: FindForced
    """The forced cells of a consistent problem. Raises `Undecided` when a budget runs out."""
    complete: bool = True
    """Whether it finds every forced cell."""


def single_point(problem: Problem, deadline: Deadline) -> Forced:
    """The total is one more number, which touches every cell."""
    if problem.total is None:
        return {}
    cells = [*cells_only(cells_in(problem.constraints)), *problem.free]
    return dict.fromkeys(cells, problem.total > 0) if problem.total in (0, len(cells)) else {}


def count_or_cpsat(problem: Problem, deadline: Deadline) -> Forced:
    """Counting, and CP-SAT where that is too wide. Python counts only exact counts quickly."""
    if not (kernel.counts_quickly() or only_counts(problem.constraints)):
        return cpsat.forced(problem, deadline)
    try:
        work = budgets().auto_count + budgets().auto_count_each * len(problem.constraints)
        return counting.forced(problem, deadline, work)
    except OutOfTime:
        raise
    except Undecided:
        return cpsat.forced(problem, deadline)


AUTO = Engine("auto", count_or_cpsat)
CPSAT = Engine("cpsat", cpsat.forced)
COUNT = Engine("count", counting.forced)
SINGLE_POINT = Engine("single-point", single_point, complete=False)
ENGINES = {engine.name: engine for engine in (AUTO, CPSAT, COUNT, SINGLE_POINT)}
COMPLETE = {engine.name: engine.forced for engine in (CPSAT, COUNT)}
"""The two methods that the model checker holds against enumeration."""


def find_engine(name: str) -> Engine:
    if not isinstance(name, str) or name not in ENGINES:
        raise unknown_name("engine", name, ENGINES)
    return ENGINES[name]


class ComponentCache:
    """An engine's answers for components, by shape: a big board repeats its small ones."""

    def __init__(self, engine: Engine, deadline: Deadline) -> None:
        self._engine = engine
        self._deadline = deadline
        self._answers: dict[Constraints, Forced] = {}

    def forced(self, component: Constraints) -> Forced:
        if not only_counts(component):  # their shapes are too many to meet again
            return self._engine.forced(Problem(component), self._deadline)
        cells = sorted(cells_in(component))
        rank = {cell: i for i, cell in enumerate(cells)}.__getitem__
        shape = tuple(
            sorted(ExactCount(tuple(map(rank, c.cells)), c.mines) for c in exact_counts(component))
        )
        if shape not in self._answers:
            self._answers[shape] = self._engine.forced(Problem(shape), self._deadline)
        return {cells[i]: mine for i, mine in self._answers[shape].items()}
