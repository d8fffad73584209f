"""Another solver finds in our formulas exactly the layouts that fit, each of them once."""

import re
from itertools import combinations
from random import Random

import networkx as nx
import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Minisat22

import mswp
from mswp import predicates
from mswp.inference import circuit
from mswp.verify import variant_check

LAWS = ["quad", "connected", "triplet", "outside", "dual", "snake", "balance", "in-triplet"]
CLUES = ["multiple", "liar", "wall", "negation", "cross-count", "partition", "eyesight", "runs"]


def layouts(text, models):
    names = re.findall(r"^[c*] x?(\d+) = cell (.*)", text, re.MULTILINE)
    return sorted(sorted(name for n, name in names if int(n) in model) for model in models)


def models_of_cnf(text):
    size, clauses = map(int, re.search(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE).groups())
    formula = CNF(from_string=text)
    assert len(formula.clauses) == clauses
    assert formula.nv <= size
    every = [[n, -n] for n in range(1, size + 1)]
    with Minisat22(bootstrap_with=formula.clauses + every) as solver:
        solver.add_clause([size + 1])  # so that it knows of variables that no clause holds
        return [set(model) for model in solver.enum_models()]


def models_of_opb(text):
    size, count = map(int, re.match(r"\* #variable= (\d+) #constraint= (\d+)\n", text).groups())
    lines = [line for line in text.splitlines() if not line.startswith("*")]
    assert len(lines) == count
    model, found = cp_model.CpModel(), []
    x = {n: model.new_bool_var("") for n in range(1, size + 1)}
    for line in lines:
        terms, sign, bound = re.fullmatch(r"((?:[-+]\d+ x\d+ )+)(>?=) (-?\d+) ;", line).groups()
        total = sum(int(w) * x[int(n)] for w, n in re.findall(r"(\S+) x(\d+)", terms))
        model.add(total == int(bound) if sign == "=" else total >= int(bound))

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append({n for n in x if self.value(x[n])})

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.solve(model, Collect())
    return found


def check(position):
    free = [cell for cell in position.hidden if cell not in position.known]
    left = None if position.total is None else position.total - len(position.known)
    sizes = range(len(free) + 1) if left is None else [left]
    tried = (position.known.union(some) for size in sizes for some in combinations(free, size))
    truth = sorted(sorted(map(mswp.cell_name, m)) for m in tried if predicates.fits(position, m))
    for format, models in ("cnf", models_of_cnf), ("opb", models_of_opb):
        text = mswp.render(position, format)
        assert layouts(text, models(text)) == truth
    assert not truth or mswp.analyse(position, layouts=True).layouts == len(truth)
    return len(truth)


@pytest.mark.parametrize("total", [None, 3, 4])
@pytest.mark.parametrize("law", LAWS)
def test_every_law(law, total):
    size = "4x4" if total == 4 and law == "balance" else "3x3"
    assert check(mswp.Position(mswp.topology(size), total=total, variant=law)) or total


@pytest.mark.parametrize(("law", "clue"), list(zip(LAWS, CLUES, strict=True)))
def test_every_clue_under_a_law(law, clue):
    graph = mswp.Board(mswp.topology("3x3")).graph
    for board in variant_check.boards(graph, mswp.variant([law, clue, "none"]), 4):
        assert check(mswp.Game(board).position)


@pytest.mark.parametrize("seed", range(12))
def test_groups_runs_and_known_mines_on_any_graph(seed):
    rng, graph = Random(seed), nx.gnp_random_graph(10, 0.3, seed)
    position = mswp.Position(
        graph,
        {0: rng.randint(0, 1)},
        rng.choice([None, 4]),
        marks=[2],
        known=[1],
        groups=[mswp.Group("a", rng.sample(range(10), 6), 3, one_run=rng.random() < 0.5)],
        variant=rng.choice(["", "connected"]),
    )
    check(position)


@pytest.mark.parametrize("gates", [0, 10**6])
@pytest.mark.parametrize("total", [3, 8])
def test_a_long_count_in_binary_and_in_unary(monkeypatch, gates, total):
    monkeypatch.setattr(circuit, "_UNARY_GATES", gates)
    assert check(mswp.Position(nx.empty_graph(11), total=total)) == 165


def test_a_contradiction_has_no_model():
    assert check(mswp.Position(mswp.topology("2x1"), {(0, 0): 1, (1, 0): 0})) == 0


def test_a_board_gives_away_only_what_its_player_sees():
    one, other = (mswp.Board(mswp.topology("3x1"), {(x, 0)}, {(1, 0)}) for x in (0, 2))
    assert mswp.render(one, "cnf") == mswp.render(other, "cnf")


def test_a_name_stays_in_its_comment():
    text = mswp.render(mswp.Position(nx.empty_graph(["a\n1 0"])), "cnf")
    assert len(models_of_cnf(text)) == 2
