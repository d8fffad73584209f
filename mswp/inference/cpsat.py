"""CP-SAT: the one place that imports OR-Tools.

Models are built as protos through `cp_model_helper`, the layer under `cp_model`, which would
import pandas and so add over half a second to every command. That layer changes between minor
versions of OR-Tools, which is why pyproject.toml holds it to one.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from importlib import import_module
from typing import Any

from mswp.budgets import budgets
from mswp.errors import Error, Undecided
from mswp.inference import clauses
from mswp.inference.constraints import (
    Connectivity,
    Constraint,
    DiagramConstraint,
    ExactCount,
    Forced,
    WeightedSum,
)
from mswp.inference.problem import Box, Problem, boxes_of, only_counts
from mswp.inference.secret_variables import has_secrets
from mswp.inference.windows import unforced
from mswp.limits import Deadline

_PLAIN_BOXES = 5000
_WIDE_BOXES = 500  # more than any window has


def layout(problem: Problem, deadline: Deadline) -> set[int] | None:
    """The mines of a layout that fits, or None if none does."""
    model = _Model(problem, deadline)
    return None if (held := model.solve()) is None else model.mines(held)


def fits(problem: Problem, totals: Sequence[int] | None, deadline: Deadline) -> bool:
    """Whether a layout fits, with one of these ascending numbers of mines if they are given."""
    model = _Model(problem, deadline)
    if totals is not None:
        model.require_total(totals)
    return totals != [] and model.solve() is not None


def forced(problem: Problem, deadline: Deadline) -> Forced:
    """The `cpsat` engine.

    Every box that one layout leaves empty or full may be forced. Ask for a layout in which at
    least one of them differs, drop those that do, and repeat until there is no such layout.
    On a wide frontier each such layout would drop only a few, so small windows go first.
    """
    model = _Model(problem, deadline)
    sizes = [len(box.cells) for box in model.boxes]
    held = model.solve() or []
    candidates = {i: n for i, n in enumerate(held) if n in (0, sizes[i])}
    if len(held) > _WIDE_BOXES and only_counts(problem.constraints):
        firsts = {i: model.boxes[i].cells[0] for i in candidates}
        engine = partial(forced, deadline=deadline)
        loose = unforced(problem, model.mines(held), firsts.values(), engine)
        candidates = {i: n for i, n in candidates.items() if firsts[i] not in loose}
    while candidates:
        if (other := model.solve(away_from=candidates)) is None:
            break
        candidates = {i: n for i, n in candidates.items() if other[i] == n}
    return {cell: n > 0 for i, n in candidates.items() for cell in model.boxes[i].cells}


@cache
def _ortools() -> Any:
    return import_module("ortools.sat.python.cp_model_helper")


class _Model:
    """One integer for each box, the free cells being one more box."""

    def __init__(self, problem: Problem, deadline: Deadline) -> None:
        self.boxes = boxes_of(problem.constraints)
        if problem.free:
            self.boxes.append(Box(problem.free, ()))
        self._deadline = deadline
        self._plain = len(self.boxes) <= _PLAIN_BOXES
        self._proto = _ortools().CpModelProto()
        self._box = {cell: i for i, box in enumerate(self.boxes) for cell in box.cells}
        self._variables = 0
        self._demand: int | None = None
        self._lazy: list[Constraint] = []
        for box in self.boxes:
            self._variable(len(box.cells))
        for one in problem.constraints:
            boxes = [self._box[cell] for cell in one.cells]
            if isinstance(one, ExactCount):
                self.require(dict.fromkeys(boxes, 1), (one.mines, one.mines))
            elif isinstance(one, WeightedSum):
                sums = ((n, n) for n in sorted(one.sums))
                self.require(dict(zip(boxes, one.weights, strict=True)), *sums)
            elif isinstance(one, DiagramConstraint):
                for clause in clauses.of_diagram(one.diagram, boxes, self._variable):
                    self._proto.constraints.add().bool_or.literals.extend(clause)
            else:
                self._lazy.append(one)
                if isinstance(one, Connectivity):
                    self._add_clauses(one.clauses(one.graph.cuts))
        if problem.total is not None:
            # A total beyond every bound is impossible all the same, and must not overflow.
            total = min(problem.total, 2**40)
            self.require_total([total])

    def _variable(self, most: int = 1) -> int:
        self._proto.variables.add().domain.extend((0, most))
        self._variables += 1
        return self._variables - 1

    def _add_clauses(self, added: Iterable[Iterable[tuple[int, bool]]]) -> None:
        for clause in added:
            literals = [self._box[cell] if mine else ~self._box[cell] for cell, mine in clause]
            self._proto.constraints.add().bool_or.literals.extend(literals)

    def mines(self, held: list[int]) -> set[int]:
        return {cell for box, n in zip(self.boxes, held, strict=True) for cell in box.cells[:n]}

    def require_total(self, totals: Iterable[int]) -> None:
        """The mines must add up to one of these ascending numbers."""
        cells = [i for i, box in enumerate(self.boxes) if not has_secrets(box.cells)]
        self.require(dict.fromkeys(cells, 1), *((n, n) for n in totals))

    def require(self, terms: dict[int, int], *ranges: tuple[int, int]) -> None:
        """The weighted sum of these boxes must lie in one of the ascending ranges."""
        domain: list[int] = []
        for low, high in ranges:
            if domain and domain[-1] + 1 == low:
                domain[-1] = high
            else:
                domain += (low, high)
        linear = self._proto.constraints.add().linear
        linear.vars.extend(list(terms))
        linear.coeffs.extend(list(terms.values()))
        linear.domain.extend(domain)

    def solve(self, away_from: dict[int, int] | None = None) -> list[int] | None:
        """The mines in each box, or None if nothing fits. Some box differs from `away_from`.

        A constraint with no encoding is left out of the model, which gets cuts against each layout
        that breaks it.
        """
        self._steer(away_from or {})
        if away_from:
            self._differ(away_from)
        for _ in range(budgets().cut_rounds):
            if (held := self._solve_once()) is None:
                return None
            if not self._cut_off(held):
                return held[: len(self.boxes)]
        raise Undecided("CP-SAT ran out of its budget")

    def _cut_off(self, held: list[int]) -> bool:
        """Add clauses against a solution that breaks a lazy constraint, and say if it does."""
        mines = self.mines(held[: len(self.boxes)]) if self._lazy else set()
        added: list[list[tuple[int, bool]]] = []
        for one in self._lazy:
            if isinstance(one, Connectivity):  # its cuts are kept for later questions
                cuts = one.cuts_against(mines)
                one.graph.cuts += cuts
                added += one.clauses(cuts)
            else:
                added += [[(c, c not in mines) for c in cells] for cells in one.violations(mines)]
        self._add_clauses(added)
        return bool(added)

    def _solve_once(self) -> list[int] | None:
        sat = _ortools()
        self._deadline.check()
        response = None
        if self._plain:
            response = self._solver(budgets().cpsat_quick, plain=True).solve(self._proto)
        if response and response.status == sat.UNKNOWN and len(self.boxes) <= _WIDE_BOXES:
            response = self._in_thread(self._solver(budgets().cpsat_retry, plain=True))
        if response is None or response.status == sat.UNKNOWN:
            self._plain = False
            response = self._in_thread(self._solver(budgets().cpsat, plain=False))
        if response.status in (sat.OPTIMAL, sat.FEASIBLE):
            return list(response.solution)
        if response.status == sat.INFEASIBLE:
            return None
        if response.status != sat.UNKNOWN:
            raise Error(f"CP-SAT ended with {response.status}: {response.solution_info}")
        self._deadline.check()
        raise Undecided("CP-SAT ran out of its budget")

    def _differ(self, away_from: dict[int, int]) -> None:
        """This takes the place of the last such demand, which it implies."""
        if self._demand is None:
            self._demand = len(self._proto.constraints)
            self._proto.constraints.add()
        linear = self._proto.constraints[self._demand].linear
        for field in (linear.vars, linear.coeffs, linear.domain):
            field.clear()
        linear.vars.extend(list(away_from))
        linear.coeffs.extend([-1 if n else 1 for n in away_from.values()])
        linear.domain.extend((1 - sum(away_from.values()), len(self._box)))

    def _steer(self, away_from: dict[int, int]) -> None:
        self._proto.search_strategy.clear()
        rules = _ortools().DecisionStrategyProto
        for full, rule in ((True, rules.SELECT_MIN_VALUE), (False, rules.SELECT_MAX_VALUE)):
            if boxes := [i for i, n in away_from.items() if bool(n) == full]:
                strategy = self._proto.search_strategy.add()
                strategy.variables.extend(boxes)
                strategy.domain_reduction_strategy = rule

    def _solver(self, work: float, plain: bool) -> Any:
        parameters = _ortools().SatParameters()
        parameters.num_workers = 1
        parameters.catch_sigint_signal = False
        parameters.max_deterministic_time = work
        if plain:  # preparing costs more than solving a small model, but wide ones need it
            parameters.cp_model_presolve = False
            parameters.cp_model_probing_level = 0
            parameters.symmetry_level = 0
            parameters.linearization_level = 0
            parameters.use_sat_inprocessing = False
            parameters.auto_detect_greater_than_at_least_one_of = False
        solver = _ortools().SolveWrapper()
        solver.set_parameters(parameters)
        return solver

    def _in_thread(self, solver: Any) -> Any:
        """Solve in a thread, so that this one can heed Ctrl-C and the deadline."""
        with ThreadPoolExecutor(1) as pool:
            future = pool.submit(solver.solve, self._proto)
            try:
                while not wait([future], 0.02).done:
                    self._deadline.check()
            finally:
                solver.stop_search()
        return future.result()
