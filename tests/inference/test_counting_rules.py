"""Counting, listing and drawing under any constraints and secrets, against brute force."""

from collections import Counter
from itertools import combinations, compress, product
from random import Random
from typing import NamedTuple

import networkx as nx
import pytest
from scipy.stats import chisquare

from mswp import kernel
from mswp.budgets import Budgets
from mswp.errors import Undecided
from mswp.forms import Scan
from mswp.inference import counting
from mswp.inference.constraints import (
    FALSE,
    FIRST_SECRET,
    TRUE,
    ConnectivityGraph,
    ExactCount,
    connectivity,
    diagram_constraint,
    weighted_sum,
)
from mswp.inference.decision_diagram import compile_diagram
from mswp.inference.enumeration import LayoutEnumerator, uniform_sampler
from mswp.inference.layered_graph import Budget
from mswp.inference.probabilities import chances
from mswp.inference.problem import Problem, cells_in, components
from mswp.limits import NEVER

DENSITY = 0.3


@pytest.fixture(params=["with_kernel", "without_kernel"])
def either_way(request):
    request.getfixturevalue(request.param)


class Parity(NamedTuple):
    """A type of constraint that neither the counters nor the kernel know."""

    cells: tuple[int, ...]
    odd: bool

    def given(self, cell, mine):
        if cell not in self.cells:
            return self
        rest = tuple(other for other in self.cells if other != cell)
        if rest:
            return Parity(rest, self.odd != mine)
        return TRUE if self.odd == mine else FALSE


def random_connectivity(rng, cells):
    graph = nx.gnp_random_graph(len(cells), 0.4, rng.randrange(1000))
    graph = nx.relabel_nodes(graph, dict(enumerate(cells)))
    mine, root = rng.random() < 0.5, rng.choice([None, 99])
    if root:
        graph.add_edges_from((root, cell) for cell in rng.sample(cells, 2))
    neighbours = {cell: sum(1 << other for other in graph[cell]) for cell in graph}
    exits, members = ([neighbours[root]], 1 << root) if root else ([], 0)
    as_bits = ConnectivityGraph(neighbours, mine, root)

    def holds(ones):
        group = [cell for cell in graph if cell == root or (cell in ones) == mine]
        return not group or nx.is_connected(graph.subgraph(group))

    return connectivity(as_bits, sum(1 << cell for cell in cells), exits, members), holds


def random_constraint(rng, cells, secrets):
    """A constraint, and the same test in plain Python."""
    scope = rng.sample(cells + secrets, rng.randint(2, 4))
    kind = rng.choice(["count", "sum", "diagram", "parity", "connectivity"])
    if kind == "count":
        mines = rng.randint(1, len(scope) - 1)
        return ExactCount(tuple(sorted(scope)), mines), lambda ones: len(ones & {*scope}) == mines
    if kind == "sum":
        weights = {cell: rng.choice([-1, 1, 2, 3]) for cell in scope}
        sums = frozenset(rng.sample(range(-1, 6), 4))
        constraint = weighted_sum(scope, list(weights.values()), sums)
        return constraint, lambda ones: sum(weights.get(cell, 0) for cell in ones) in sums
    if kind == "diagram":
        passing = {row for row in product([False, True], repeat=len(scope)) if rng.random() < 0.6}
        scan = Scan(scope, (), lambda row, _, mine: (*row, mine))
        diagram = compile_diagram(scan.automaton, passing.__contains__)
        constraint = diagram_constraint(tuple(scope), diagram)
        return constraint, lambda ones: tuple(cell in ones for cell in scope) in passing
    if kind == "parity":
        return Parity(tuple(scope), True), lambda ones: len(ones & {*scope}) % 2 == 1
    return random_connectivity(rng, rng.sample(cells, 6))


def mines_in(ones):
    return sum(variable < FIRST_SECRET for variable in ones)


def random_case(seed):
    """A problem, its variables, and every set of variables that can be 1 together."""
    rng, cells = Random(seed), list(range(7))
    secrets = [FIRST_SECRET + i for i in range(rng.choice([0, 2, 3]))]
    pairs = [random_constraint(rng, cells, secrets) for _ in range(rng.randint(1, 4))]
    if secrets and seed % 2:
        pairs.append((ExactCount(tuple(secrets), 1), lambda ones: len(ones & {*secrets}) == 1))
    constraints = tuple(constraint for constraint, _ in pairs)
    variables = sorted(cells_in(constraints).union(cells))
    total = rng.choice([None, rng.randint(1, 6), rng.randint(1, 6)])
    rows = product([0, 1], repeat=len(variables))
    fitting = [
        ones
        for ones in (frozenset(compress(variables, row)) for row in rows)
        if total in (None, mines_in(ones)) and all(holds(ones) for _, holds in pairs)
    ]
    free = tuple(sorted(set(cells) - cells_in(constraints)))
    return Problem(constraints, free, total), variables, fitting


@pytest.fixture(scope="module")
def cases():
    return [random_case(seed) for seed in range(120)]


def true_chances(problem, variables, fitting):
    odds = DENSITY / (1 - DENSITY) if problem.total is None else 1
    weights = {ones: odds ** mines_in(ones) for ones in fitting}
    whole = sum(weights.values())
    return {v: sum(w for ones, w in weights.items() if v in ones) / whole for v in variables}


def test_forced_variables_and_chances(cases, either_way):
    forced_secrets = 0
    for problem, variables, fitting in cases:
        if count := counting.kernel_count(problem, NEVER):
            assert count.consistent == bool(fitting)
        if not fitting:
            continue
        values = {v: {v in ones for ones in fitting} for v in variables}
        forced = {v: True in seen for v, seen in values.items() if len(seen) == 1}
        assert counting.forced(problem, NEVER) == forced
        forced_secrets += len(forced) - mines_in(forced)
        problem = problem._replace(constraints=tuple(c for c in problem.constraints if c.cells))
        expected = pytest.approx(true_chances(problem, variables, fitting), abs=1e-12)
        for joint_count in (Budgets().joint_count, 0):
            with Budgets(joint_count=joint_count).applied():
                assert chances(problem, DENSITY, NEVER, set) == (expected, {})
    assert forced_secrets > 10


def test_the_numbers_of_mines_that_a_component_can_hold(cases, either_way):
    for problem, _, fitting in cases:
        if problem.total is None and len(components(problem.constraints)) == 1:
            counts = {mines_in(ones - {*problem.free}) for ones in fitting}
            assert counting.mine_counts(problem.constraints, NEVER) == sum(1 << k for k in counts)


def test_every_layout_is_listed_once(cases):
    assert sum(not fitting for _, _, fitting in cases) > 5
    for problem, _, fitting in cases:
        listed = LayoutEnumerator(problem, Budget(10**6, NEVER))
        assert Counter(map(frozenset, listed)) == Counter(fitting)


def sampler_of(problem):
    return uniform_sampler(problem, 10**6, NEVER)


def test_draws_are_uniform(cases, either_way):
    rng, seen = Random(0), []
    for problem, _, fitting in cases:
        if problem.total is not None:
            draw = sampler_of(problem)
            assert (draw is not None) == bool(fitting)
            if 1 < len(fitting) < 12:
                drawn = Counter(frozenset(draw(rng)) for _ in range(25 * len(fitting)))
                assert drawn.keys() == set(fitting)
                seen += drawn.values()
    assert len(seen) > 100
    assert chisquare(seen).pvalue > 0.001


def test_a_seed_draws_the_same_layout_without_the_kernel(cases, with_kernel, monkeypatch):
    problems = [problem for problem, _, fitting in cases if fitting and problem.total is not None]
    native = [sampler_of(problem)(Random(1)) for problem in problems]
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert [sampler_of(problem)(Random(1)) for problem in problems] == native


def cipher(letters, length):
    """Letters stand for different numbers, and each clue along a strip of cells shows one."""
    secrets = [[FIRST_SECRET + letters * i + n for n in range(letters)] for i in range(letters)]
    one_each = [ExactCount(tuple(line), 1) for line in [*secrets, *zip(*secrets, strict=True)]]
    clues = [
        weighted_sum(
            [*range(2 * i, 2 * i + 4), *secrets[i * i % 7 % letters]],
            [1] * 4 + [-n for n in range(letters)],
            frozenset([0]),
        )
        for i in range(length)
    ]
    return Problem((*one_each, *clues))


def test_secrets_that_many_clues_share_keep_the_graph_narrow(either_way):
    with Budgets(count=1_000_000, kernel_count=1_000_000).applied():
        found = chances(cipher(4, 40), 0.5, NEVER, set)
    assert not found.errors
    assert sum(found.of[FIRST_SECRET + n] for n in range(4)) == pytest.approx(1)


def test_a_graph_that_is_too_wide_is_undecided(either_way):
    pairs = combinations(range(60), 2)
    problem = Problem(tuple(weighted_sum(pair, [1, 2], frozenset([0, 1, 3])) for pair in pairs))
    with pytest.raises(Undecided):
        counting.forced(problem, NEVER, work=1000)


def test_chances_with_secrets_are_honestly_estimated():
    problem = cipher(3, 10)._replace(free=tuple(range(30, 40)), total=11)
    exact = chances(problem, DENSITY, NEVER, set).of
    with Budgets(count=0, kernel_count=0).applied():
        rough = chances(problem, DENSITY, NEVER, set)
    assert rough.errors.keys() == exact.keys()
    assert max(abs(rough.of[v] - exact[v]) / error for v, error in rough.errors.items()) < 4
    assert sorted(rough.errors.values())[len(exact) // 2] < 0.05
