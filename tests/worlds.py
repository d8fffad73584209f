"""Holding all that mswp says of a position against a list of every layout with its secrets."""

import re
from collections import Counter
from itertools import combinations
from typing import NamedTuple

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

import mswp

TOTAL = "the total"


class World(NamedTuple):
    """Some mines and secrets, and the sources that they break: cells, names of laws, `TOTAL`."""

    mines: frozenset
    secrets: dict
    broken: set


def check_analysis(position, worlds, engine="auto"):
    fitting = [world for world in worlds if not world.broken]
    analysis = mswp.analyse(position, layouts=True, engine=engine)
    assert analysis.consistent == bool(fitting)
    assert analysis.layouts == len({world.mines for world in fitting})
    if not fitting:
        return
    mined = Counter(cell for world in fitting for cell in world.mines)
    chances = {cell: mined[cell] / len(fitting) for cell in position.hidden}
    assert analysis.exact
    assert analysis.probabilities == pytest.approx(chances)
    assert analysis.safe == {cell for cell in chances if chances[cell] == 0}
    assert analysis.mines == {cell for cell in chances if chances[cell] == 1}
    assert analysis.secrets == dict(set.intersection(*(set(w.secrets.items()) for w in fitting)))
    assert Counter(mswp.layouts(position)) == Counter({world.mines for world in fitting})


def check_formula(position, worlds):
    """The CNF has one model for each pair of mines and secrets."""
    formula, found = CNF(from_string=mswp.render(position, "cnf")), Counter()
    cells = dict(enumerate(position.graph, 1))
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        solver.add_clause([max(formula.nv, mswp.encode(position).variables) + 1])
        for model in solver.enum_models():
            found[frozenset(cells[n] for n in model if n in cells)] += 1
    assert found == Counter(world.mines for world in worlds if not world.broken)


def denied_in(text, secret):
    """The values that a sentence rules out. A secret with two values is never spoken of so."""
    sizes = range(1, len(secret.values)) if len(secret.values) > 2 else ()
    subsets = (some for size in sizes for some in combinations(secret.values, size))
    said = (
        some for some in subsets if re.search(re.escape(secret.deny(some)) + "[ ,.]", text + ".")
    )
    return max(said, key=len, default=())


def check_steps(position, worlds):
    """What each step cites, with what the steps before it proved, leaves no other choice."""
    analysis, proved = mswp.analyse(position, explain=True), set(position.known)
    if reason := analysis.conflict_reason:
        cited = {*reason.numbers, *reason.laws, *[TOTAL] * reason.total}
        assert all(world.broken & cited for world in worlds), reason
        return
    secrets = position.variant.secrets(position.graph, position.total)
    for step in analysis.steps:
        cited = {*step.clues, *step.laws, *[TOTAL] * step.total}
        conclusion = re.split(r"\. So |, so ", step.sentence.partition(". (")[0])[-1]
        denied = {name: denied_in(conclusion, secret) for name, secret in secrets.items()}
        denied = {name: values for name, values in denied.items() if values}

        def holds(world, step=step, denied=denied):
            return (
                world.mines.issuperset(step.mines)
                and world.mines.isdisjoint(step.safe)
                and step.secrets.items() <= world.secrets.items()
                and not any(world.secrets[name] in denied[name] for name in denied)
            )

        assert step.safe or step.mines or step.secrets or denied, step
        assert all(holds(world) for world in worlds if not world.broken & cited), step
        worlds = list(filter(holds, worlds))
        proved.update(step.safe, step.mines)
    assert proved == analysis.safe | analysis.mines
    told = {name for step in analysis.steps for name in step.secrets}
    assert all(
        analysis.secrets[name] == secrets[name].usual for name in analysis.secrets.keys() - told
    )
