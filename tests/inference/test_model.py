"""One model serves every method, and any type of constraint can be in it."""

from itertools import combinations
from typing import NamedTuple

import pytest

import mswp
from mswp.inference import counting, cpsat
from mswp.inference.constraints import FALSE, TRUE, ExactCount
from mswp.inference.model import TOTAL, ConstraintModel
from mswp.inference.problem import Problem
from mswp.inference.propagation import Propagator
from mswp.inference.trail import Trail
from mswp.limits import NEVER


@pytest.mark.parametrize("format", ["text", "json", "html"])
@pytest.mark.parametrize(
    "rows",
    ["1 2 1\nH H H\nH H H\n", "mines: 2\n1 H H\nH H H\n", "variant: liar quad\n0 H H\nH H 1\n"],
)
def test_an_explained_analysis_compiles_its_position_once(run, monkeypatch, either, rows, format):
    compiled, compile_model = [], ConstraintModel.__init__

    def counted(model, position):
        compiled.append(position)
        compile_model(model, position)

    monkeypatch.setattr(ConstraintModel, "__init__", counted)
    assert run("analyse", "-", "--explain", "--format", format, input=rows).exit_code == 0
    assert len(compiled) == 1


def test_each_constraint_remembers_its_source():
    grid, top = mswp.topology("3x3"), mswp.Group("top", [(0, 0), (1, 0), (2, 0)], 1)
    model = ConstraintModel(mswp.Position(grid, {(2, 2): 1}, 3, groups=[top], variant="quad"))
    cited = [model.cite([key]) for key in model.start.keys]
    assert [one.cells for one in cited if one.cells] == [((2, 2),)]
    assert [one.groups for one in cited if one.groups] == [("top",)]
    assert [one.laws for one in cited if one.laws] == [("quad",)] * 4
    assert model.cite([*model.start.keys, TOTAL]) == (((2, 2),), ("top",), ("quad",), True)


def test_a_trail_takes_assumptions_back():
    propagator = Propagator({0: ExactCount((0, 1), 1), 1: ExactCount((1, 2, 3), 2)})
    trail = Trail(propagator, propagator.cells)
    start = trail.checkpoint()
    assert trail.assume({0: True})
    assert trail.values == {0: True, 1: False, 2: True, 3: True}
    trail.backtrack(start)
    assert not trail.assume({0: True, 3: False})
    trail.backtrack(start)
    assert trail.assume({0: False})
    assert (trail.values, trail.need(1), propagator.settled) == ({0: False, 1: True}, 1, {})


class Parity(NamedTuple):
    """A type that no other module knows: the number of mines is odd, or even."""

    cells: tuple
    odd: bool
    name: str = "parity"

    @property
    def bounds(self):
        return 0, len(self.cells)

    def given(self, cell, mine):
        if cell not in self.cells:
            return self
        rest, odd = tuple(other for other in self.cells if other != cell), self.odd != mine
        return Parity(rest, odd) if rest else FALSE if odd else TRUE

    def forced(self):
        return {self.cells[0]: self.odd} if len(self.cells) == 1 else {}

    def violations(self, mines):
        return [] if len(mines.intersection(self.cells)) % 2 == self.odd else [self.cells]


@pytest.mark.parametrize("engine", [cpsat.forced, counting.forced])
def test_the_engines_take_a_new_type_of_constraint(either, engine):
    constraints = Parity((0, 1, 2), True), Parity((0, 1, 2, 3), False), ExactCount((2, 3, 4), 1)
    fitting = [
        mines
        for mines in map(set, combinations(range(6), 3))
        if not any(one.violations(mines) for one in constraints)
    ]
    assert fitting == [{0, 3, 5}, {1, 3, 5}]
    problem = Problem(constraints, (5,), 3)
    assert engine(problem, NEVER) == {2: False, 3: True, 4: False, 5: True}
    assert counting.layouts(problem, NEVER) == 2
