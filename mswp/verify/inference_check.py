"""The engines, the solver and the analysis, held against an enumeration of the layouts."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from math import isclose

from mswp import predicates
from mswp.board import Board
from mswp.cells import Cell, cell_name
from mswp.inference.constraints import ExactCount, Forced
from mswp.inference.engines import COMPLETE, Engine, FindForced
from mswp.inference.evidence import Evidence
from mswp.inference.model import ConstraintModel
from mswp.inference.problem import Problem, exact_counts
from mswp.limits import NEVER, Deadline
from mswp.position import Position
from mswp.solver.analysis import Analysis
from mswp.solver.player import lazy_solution
from mswp.verify.example import Example, listed
from mswp.verify.state_space import checked_game


class InferenceCheck:
    """Checks each position once, and puts each problem to an engine once."""

    def __init__(self) -> None:
        self._engines = {name: _remembering(engine) for name, engine in COMPLETE.items()}
        self._game = checked_game()
        self._forced = cache(predicates.forced)
        self._checked: set[Position] = set()

    def forget_positions(self) -> None:
        """Those of one graph are of no use on the next."""
        self._forced.cache_clear()
        self._checked.clear()

    def check(self, start: Board, covered: Counter[str]) -> Example | None:
        """A counterexample in this board's position, or in the solver's play from it."""
        seen = self._game(start).position
        for position in (seen, replace(seen, total=None)):
            if position not in self._checked:
                self._checked.add(position)
                covered["positions"] += 1
                if found := self._check_position(position):
                    return found
        for name in self._engines:
            covered["games"] += 1
            try:
                if found := self._check_play(start, name):
                    return found
            except Exception as error:
                return Example(f"The solver raises {error!r} with the engine {name}.", start)
        return None

    def _check_position(self, position: Position) -> Example | None:
        truth, analysis = self._forced(position), Analysis(position, NEVER, in_play=True)
        answers: dict[str, Callable[[], dict[Cell, bool]]] = {
            **{f"The engine {n}": _asking(e, position) for n, e in self._engines.items()},
            "The analysis": lambda: {
                c: c in analysis.mines for c in analysis.safe | analysis.mines
            },
        }
        for who, answer in answers.items():
            try:
                found = answer()
            except Exception as error:
                return Example(f"{who} raises {error!r}.", position)
            if found != truth:
                flaw = "incomplete" if found.items() < truth.items() else "unsound"
                details = f"It finds {_stated(found)}", f"Enumeration finds {_stated(truth)}"
                return Example(f"{who} is {flaw}.", position, details=details)
        if position.total is not None:
            layouts = list(predicates.layouts(position))
            for cell in position.hidden:
                mined = sum(cell in mines for mines in layouts)
                if not isclose(analysis.probabilities.get(cell, -1), mined / len(layouts)):
                    detail = f"{cell_name(cell)} is a mine in {mined} of {len(layouts)} layouts"
                    return Example("The analysis gives a wrong chance.", position, (), (detail,))
        return None

    def _check_play(self, start: Board, engine: str) -> Example | None:
        """Without guessing, the solver must make forced moves only, and stop for want of one."""
        game, lines = self._game(start), []
        position = game.position
        for move in lazy_solution(game, Engine(engine, self._engines[engine]), None, 0, NEVER):
            lines.append(str(move))
            if self._forced(position).get(move.cell) != (move.action == "mark"):
                claim = f"With the engine {engine}, the solver's last move is not forced."
                return Example(claim, start, tuple(lines))
            if move.opened:
                position = replace(position, numbers={**position.numbers, **move.opened})
        if not game.won and self._forced(position).keys() - game.position.marks:
            claim = f"With the engine {engine}, the solver stops while a cell is forced."
            return Example(claim, start, tuple(lines))
        return None


def _asking(engine: FindForced, position: Position) -> Callable[[], dict[Cell, bool]]:
    """The whole position as one problem, with nothing settled beforehand."""
    model = ConstraintModel(position)
    cells, problem = model.cells, Evidence(model, with_total=False).problem()
    return lambda: {cells.nodes[i]: mine for i, mine in engine(problem, NEVER).items()}


def _remembering(engine: FindForced) -> FindForced:
    """The engine, asked once for problems that differ only in their cells' names."""
    answer = cache(lambda problem: engine(problem, NEVER))

    def remembered(problem: Problem, deadline: Deadline) -> Forced:
        constraints = sorted(
            exact_counts(problem.constraints), key=lambda c: (len(c.cells), c.mines)
        )
        cells = list(dict.fromkeys(chain(*(c.cells for c in constraints), problem.free)))
        renamed = (ExactCount(tuple(sorted(map(cells.index, c))), n) for c, n in constraints)
        free = tuple(map(cells.index, problem.free))
        found = answer(Problem(tuple(sorted(renamed)), free, problem.total))
        return {cells[i]: mine for i, mine in found.items()}

    return remembered


def _stated(forced: Mapping[Cell, bool]) -> str:
    mines = {cell for cell, mine in forced.items() if mine}
    return f"safe: {listed(forced.keys() - mines)}; mines: {listed(mines)}"
