"""Random rules in each form, with and without secrets, against brute force."""

from itertools import combinations, product
from random import Random
from types import SimpleNamespace

import networkx as nx
import pytest

import mswp
from worlds import TOTAL, World, check_analysis, check_formula, check_steps

CELLS = range(7)
COIN, DIE = mswp.Secret("coin", ["tails", "heads"]), mswp.Secret("die", [1, 2, 4])
# Each maker gives a form's constructor, and the same measure as a function of mines and secrets.


def regions_of(rng):
    """A graph with a secret among its nodes, which of its nodes count, and their groups."""
    nodes, safe = rng.sample([*CELLS, COIN], 7), rng.random() < 0.4
    graph = nx.relabel_nodes(nx.gnp_random_graph(7, 0.35, rng.randrange(999)), nodes.__getitem__)

    def groups(mines, secrets):
        on = {*mines, COIN} if secrets["coin"] == "heads" else mines
        return list(nx.connected_components(graph.subgraph(n for n in graph if (n in on) != safe)))

    return graph, safe, groups


def size_or_shape(rng):
    special = set(rng.sample(CELLS, 3))
    return rng.choice([len, len, lambda region: len(region & special), lambda region: 1])


def touching_regions(rng):
    (graph, safe, groups), function = regions_of(rng), size_or_shape(rng)
    touching = set(rng.sample(list(graph), rng.randint(1, 3)))
    return (
        lambda **keywords: mswp.Regions(graph, function, touching=touching, safe=safe, **keywords),
        lambda *world: sum(function(group) for group in groups(*world) if group & touching),
    )


def scan_until(rng):
    line, limit = rng.sample([*CELLS, DIE], 6), rng.randint(1, 4)

    def step(state, item, value):
        return state[0] + value, state[1] + 1

    def measure(mines, secrets):
        values = [secrets["die"] if item is DIE else item in mines for item in line]
        read = next((n for n in range(len(line)) if sum(values[:n]) >= limit), len(line))
        return sum(values[:read]), read

    return lambda **k: mswp.Scan(line, (0, 0), step, until=lambda s: s[0] >= limit, **k), measure


def weighted_sum(rng):
    weights = {item: rng.choice([-2, 1, 1, 3]) for item in rng.sample([*CELLS, DIE], 5)}
    return (
        lambda **keywords: mswp.Sum(weights, **keywords),
        lambda m, s: sum(w * (s["die"] if i is DIE else i in m) for i, w in weights.items()),
    )


def function(rng):
    cells = set(rng.sample(CELLS, 3))

    def measure(mines, coin, die):
        return (sum(mines) if coin == "heads" else len(mines)) % (die + 1)

    return (
        lambda **keywords: mswp.Function([COIN, *cells, DIE], measure, **keywords),
        lambda mines, secrets: measure(mines & cells, secrets["coin"], secrets["die"]),
    )


MEASURES = [touching_regions, scan_until, weighted_sum, function]


def random_world(rng):
    mines = frozenset(rng.sample(CELLS, rng.randint(1, 5)))
    return mines, {"coin": rng.choice(COIN.values), "die": rng.choice(DIE.values)}


def restricted(rng, maker):
    """A form for a law, and its test."""
    make, measure = maker(rng)
    allowed = {measure(*random_world(rng)) for _ in range(3)}
    return make(allows=allowed), lambda *world: measure(*world) in allowed


def each_region(rng):
    (graph, safe, groups), function = regions_of(rng), size_or_shape(rng)
    allowed = set(rng.sample(range(4), 2))
    form = mswp.Regions(graph, function, safe=safe, allows=allowed)
    return form, lambda *world: set(map(function, groups(*world))) <= allowed


def connected(rng):
    graph, safe, groups = regions_of(rng)
    if rng.random() < 0.5:
        return mswp.Connected(graph, safe=safe), lambda *world: len(groups(*world)) <= 1
    anchors = set(rng.sample(list(graph), 2))
    form = mswp.Connected(graph, safe=safe, anchors=anchors)
    return form, lambda *world: all(group & anchors for group in groups(*world))


def random_law(rng):
    maker = rng.choice([each_region, each_region, connected, connected, *MEASURES])
    return restricted(rng, maker) if maker in MEASURES else maker(rng)


def random_clue(rng):
    """A form for a clue, and the values that it may show."""
    if rng.random() < 0.3:
        cases = {value: random_law(rng) for value in "ABC"}
        form = mswp.Cases({value: form for value, (form, _) in cases.items()}).showing(
            lambda value: value.replace("C", "B")
        )
        return form, lambda *w: {v.replace("C", "B") for v in cases if cases[v][1](*w)}
    make, measure = rng.choice(MEASURES)(rng)
    return make(), lambda *world: {mswp.Clue("liar", measure(*world)).value}


@pytest.mark.parametrize("seed", range(24))
def test_a_random_law_and_clues(seed, either):
    rng = Random(seed)
    (law, obeys), clues = random_law(rng), {cell: random_clue(rng) for cell in ("a", "b")}
    naming = [mswp.Function([COIN, DIE], lambda *_: True)]  # so that both secrets always exist

    @mswp.hookimpl
    def register_laws(register):
        register("law", lambda graph: [law, *naming])

    @mswp.hookimpl
    def register_clues(register):
        register("clue", lambda graph, cell: clues.get(cell, clues["a"])[0])

    plugin = SimpleNamespace(register_laws=register_laws, register_clues=register_clues)
    truth = next(
        (w for w in (random_world(rng) for _ in range(50)) if obeys(*w)), random_world(rng)
    )
    shown = {cell: min(values(*truth), default="A") for cell, (_, values) in clues.items()}
    worlds, total = [], len(truth[0])
    for size, coin, die in product(range(8), COIN.values, DIE.values):
        for mines in map(frozenset, combinations(CELLS, size)):
            world = mines, {"coin": coin, "die": die}
            broken = {cell for cell in clues if shown[cell] not in clues[cell][1](*world)}
            broken |= set() if obeys(*world) else {"law"}
            worlds.append(World(*world, broken if size == total else broken | {TOTAL}))
    variant = mswp.variant("law clue", plugins=[plugin])
    position = mswp.Position(
        nx.empty_graph([*CELLS, *clues]), None, total, clues=shown, variant=variant
    )
    check_analysis(position, worlds, engine=["auto", "cpsat"][seed % 2])
    check_formula(position, worlds)
    check_steps(position, worlds)
    for world in rng.sample(worlds, 40):
        assert (law.breach(world.mines, world.secrets) is None) == ("law" not in world.broken)
        for form, values in clues.values():
            assert form.values(form.measure(*world[:2])) == values(*world[:2])
            for value in values(*world[:2]):
                assert world.mines.isdisjoint(form.opens(value))
