"""Small positions under every kind of clue, and what each of their clues allows."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import enumeration
import mswp

LAWS = ["quad", "connected", "triplet", "outside", "dual", "snake", "in-triplet"]
CLUES = ["multiple", "liar", "wall", "negation", "cross-count", "partition", "eyesight", "runs"]


class Truth:
    """Every layout of the open cells is a bit, and each clue the set of those that it allows."""

    def __init__(self, position):
        graph, known = position.graph, position.known
        self.open = [cell for cell in position.hidden if cell not in known]
        unseen = sorted(set().union(*position.beyond.values()))
        cells = self.open + unseen
        layouts = [known.union(c) for n in range(len(cells) + 1) for c in combinations(cells, n)]

        def allowing(test):
            return sum(1 << i for i, mines in enumerate(layouts) if test(mines))

        self.everything = allowing(lambda _: True)
        self.mined = {cell: allowing(lambda m, cell=cell: cell in m) for cell in self.open}
        self.clues = {}
        for cell, number in position.numbers.items():
            near = {*graph[cell], *position.beyond.get(cell, ())}
            self.clues[cell] = allowing(lambda m, near=near, n=number: len(near & m) == n)
        for cell, clue in position.clues.items():
            form = clue.rule.form(graph, cell)
            self.clues[cell] = allowing(lambda m, f=form, c=clue: c.value in f.values(f.measure(m)))
        for group in position.groups:
            self.clues[group.name] = allowing(lambda m, group=group: holds(group, m))
        if position.total is not None:
            self.clues["total"] = allowing(lambda m: len(m) == position.total)
        self.laws = {}
        for law in position.variant.rules:
            parts = law.forms(graph, position.total) if law.is_law else ()
            self.laws[law.name] = allowing(lambda m, p=parts: not any(f.breach(m) for f in p))

    def allowed(self, names, given=()):
        layouts = self.everything
        for name in names:
            layouts &= self.laws[name] if name in self.laws else self.clues[name]
        for cell, mine in dict(given).items():
            layouts &= self.mined[cell] if mine else ~self.mined[cell]
        return layouts

    def forced(self, names, given=()):
        layouts = self.allowed(names, given)
        return {
            cell: bool(layouts & mined)
            for cell, mined in self.mined.items()
            if layouts & mined in (0, layouts) and cell not in given
        }


def holds(group, mines):
    line = "".join("*" if cell in mines else " " for cell in group.cells)
    return line.count("*") == group.mines and group.one_run in (None, len(line.split()) <= 1)


def mixed_board(seed):
    """A law, other clues, groups and known mines, each by chance."""
    rng = Random(seed)
    graph = mswp.topology(rng.choice(["grid:4x3", "grid:3x4", "grid:5x2"]))
    cells = list(graph)
    variant = rng.sample(LAWS, rng.choice([0, 1, 1]))
    variant += rng.sample([*CLUES, "number", "none"], rng.choice([0, 1, 2]))
    while True:
        mines = set(rng.sample(cells, rng.randint(2, 6)))
        groups = [
            mswp.Group(f"g{n}", line, one_run=rng.choice([None, None, True, False]))
            for n in range(rng.choice([0, 0, 1, 3]))
            if (line := rng.sample(cells, rng.randint(2, 5)))
        ]
        revealed = rng.sample([cell for cell in cells if cell not in mines], rng.randint(2, 4))
        known = sorted(mines)[: rng.choice([0, 0, 1])]
        try:
            return mswp.Board(graph, mines, revealed, known=known, groups=groups, variant=variant)
        except mswp.Error:  # the mines break the law, or a group's runs
            continue


def mixed_position(seed):
    """Some have no total, some a wrong what-if, and some are cut from a larger board."""
    rng = Random(-seed)
    if seed % 8 == 0:
        whole = enumeration.random_position(seed, 9)
        beyond = {cell: rng.sample("xyz", rng.randint(0, 2)) for cell in whole.numbers}
        return mswp.Position(whole.graph, whole.numbers, beyond=beyond)
    position = mswp.Game(mixed_board(seed)).position
    free = [cell for cell in position.hidden if cell not in position.known]
    assume = {cell: rng.choice(["mine", "safe"]) for cell in free[: rng.choice([0, 0, 1, 2])]}
    position = mswp.analyse(position, assume=assume, engine="single-point").position
    return position if rng.random() < 0.8 else replace(position, total=None)


@pytest.fixture(scope="session")
def mixed():
    """Positions, each with its `Truth`."""
    return [(position, Truth(position)) for position in map(mixed_position, range(120))]


@pytest.fixture(scope="session")
def classic():
    webs = [enumeration.web(seed, 5, 3, 0.3, 0.34)[0] for seed in range(100)]
    positions = [enumeration.random_position(seed, 10) for seed in range(100)] + webs
    return [(position, Truth(position)) for position in positions]


@pytest.fixture(scope="session")
def truth():
    return Truth


@pytest.fixture(scope="session")
def mixed_boards():
    return [mixed_board(seed) for seed in range(40)]
