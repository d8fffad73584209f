"""Under every built-in rule, mswp agrees with brute force over the rule's plain meaning."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

import mswp
import rule_oracle as oracle
from mswp.plugin.registry import registry
from rule_oracle import CLUES, LAWS, SECRET_CLUES, Layout
from worlds import TOTAL, World, check_analysis, check_formula, check_steps

GRID = mswp.Board(mswp.topology("4x4")).graph
HOLED = mswp.Board(mswp.topology("4x4").subgraph(set(GRID) - {(1, 1), (3, 2)}).copy()).graph
PAIRS = [
    *((law, "number") for law in LAWS),
    *((None, clue) for clue in [*CLUES, *SECRET_CLUES]),
    *[("2G", "2A"), ("1C", "2E"), ("1B", "2L"), ("1O", "2I"), ("1T", "negative"), ("2B", "2E'")],
]


def obeys(law, layout):
    return law is None or LAWS[law](layout)


def random_board(law, clue, rng, graph):
    while True:
        layout = Layout(frozenset(graph), frozenset(rng.sample(list(graph), rng.randint(4, 8))))
        if obeys(law, layout) and oracle.choices_of_secrets(clue, layout):
            variant = mswp.variant([law or "", clue])
            return mswp.Board(graph, layout.mines, variant=variant, secrets=rng)


@cache
def case(law, clue, seed, graph=GRID):
    """A position with a few hidden cells, and all that could be under them."""
    rng = Random(f"{law} {clue} {seed}")
    board = random_board(law, clue, rng, graph)
    cells = rng.sample(list(graph), len(graph))
    hidden = set(cells[: 6 if clue in SECRET_CLUES else 8])
    known = board.mines - hidden
    if clue.startswith(("several", "negative")):  # each mine multiplies the secrets
        while len(board.mines) > 4:
            board = random_board(law, clue, rng, graph)
        hidden, known = set(cells[:5]), board.mines.difference(cells[:5])
    clues = {cell: None for cell in cells if cell not in hidden | known}
    for cell in list(clues)[: 2 if law and clue == "number" else 6]:
        number = len(board.mines.intersection(graph[cell]))
        clues[cell] = board.clues.get(cell) or mswp.Clue("number", number)
    shown = {cell: one.value for cell, one in clues.items() if one and one.kind != "none"}
    worlds = []
    for size in range(len(hidden) + 1):
        for mines in map(known.union, combinations(hidden, size)):
            layout = Layout(frozenset(graph), mines)
            broken = set() if obeys(law, layout) else {mswp.variant(law)[0]}
            broken |= set() if len(mines) == board.total else {TOTAL}
            for key in oracle.choices_of_secrets(clue, layout):
                wrong = {c for c in shown if shown[c] not in oracle.values(clue, layout, c, key)}
                worlds.append(World(mines, key, broken | wrong))
    position = mswp.Position(
        graph, total=board.total, known=known, clues=clues, variant=board.variant
    )
    return position, worlds


def test_the_oracle_has_every_built_in_rule():
    entries = [*registry().all("clue"), *registry().all("law")]
    stated = {name for text in (*LAWS, *CLUES, *SECRET_CLUES) for name in mswp.variant(text)}
    assert {entry.name for entry in entries} - stated == {"area", "checked", "runs"}


@pytest.mark.parametrize(("law", "clue"), PAIRS)
def test_chances_forced_cells_secrets_and_steps(law, clue, either):
    position, worlds = case(law, clue, 0)
    check_analysis(position, worlds)
    check_steps(position, worlds)


@pytest.mark.parametrize(("law", "clue"), PAIRS)
def test_cpsat_and_the_formula(law, clue):
    position, worlds = case(law, clue, 0)
    check_analysis(position, worlds, engine="cpsat")
    check_formula(position, worlds)


@pytest.mark.parametrize("graph", [GRID, HOLED], ids=["whole", "holed"])
@pytest.mark.parametrize("law", LAWS)
def test_a_law_allows_exactly_the_layouts_that_it_describes(law, graph):
    if (law, graph) == ("1S", HOLED):
        with pytest.raises(mswp.Error, match="needs a grid without holes"):
            mswp.Position(graph, variant=law)
        return
    total, cells = {"2G'": 3, "1Q": 5, "2T": 8}.get(law, 4), frozenset(graph)
    known = {(0, 0), (1, 0), (3, 1), (2, 2)} if law == "2T" else {(1, 0)}
    tried = (frozenset({*known, *some}) for some in combinations(cells - known, total - len(known)))
    lawful = Counter(mines for mines in tried if LAWS[law](Layout(cells, mines)))
    assert lawful
    position = mswp.Position(graph, total=total, known=known, variant=law)
    assert Counter(mswp.layouts(position)) == lawful


@pytest.mark.parametrize("law", LAWS)
def test_a_board_is_refused_exactly_if_it_breaks_its_law(law):
    rng, variant = Random(law), mswp.variant(law)
    for mines in (frozenset(rng.sample(list(GRID), rng.randint(1, 10))) for _ in range(30)):
        if LAWS[law](Layout(frozenset(GRID), mines)):
            assert mswp.Board(GRID, mines, variant=variant).variant == variant
        else:
            with pytest.raises(mswp.Error, match=r"breaks the law '.*' at \(\d \d\)"):
                mswp.Board(GRID, mines, variant=variant)


@pytest.mark.parametrize("clue", [*CLUES, *SECRET_CLUES][1:])
def test_each_cell_is_dealt_a_true_value_and_opens_only_safe_cells(clue):
    rng = Random(clue)
    for graph in (GRID, HOLED) * 3:
        board = random_board(None, clue, rng, graph)
        layout = Layout(frozenset(graph), board.mines)
        assert board.secrets in oracle.choices_of_secrets(clue, layout)
        for cell in layout.safe:
            values = oracle.values(clue, layout, cell, board.secrets)
            assert board.clues[cell].value in (values or {"?"})
            assert board.mines.isdisjoint(board.clues[cell].opens(graph, cell))


def test_a_letter_that_stands_for_zero_opens_nothing():
    board = mswp.Board(GRID, [(3, 3)], [(0, 0)], variant="2E")
    assert len(mswp.Game(board).position.clues) == 1


def pairs_under_row_liar():
    """On a 3x3 grid with 3 mines, some layouts have no secrets, and others have up to four."""
    cells = frozenset(mswp.topology("3x3"))
    layouts = (Layout(cells, frozenset(mines)) for mines in combinations(cells, 3))
    return [(it.mines, key) for it in layouts for key in oracle.choices_of_secrets("2L", it)]


def assert_uniform(boards):
    pairs = pairs_under_row_liar()
    counts = Counter(pairs.index((board.mines, board.secrets)) for board in boards)
    mean = len(boards) / len(pairs)
    chi_square = sum((counts[i] - mean) ** 2 / mean for i in range(len(pairs)))
    assert chi_square < len(pairs) + 3.5 * (2 * len(pairs)) ** 0.5


def test_pairs_of_mines_and_secrets_are_dealt_uniformly():
    assert_uniform(mswp.generate("3x3/3", variant="2L", start="any", count=300, seed=0))


def test_a_sample_of_layouts_is_uniform_in_its_secrets_too(run):
    blank = "variant: 2L\nmines: 3\n" + "? ? ?\n" * 3
    sample = run("layouts", "-", "--sample", 300, "--seed", 0, input=blank).stdout
    assert_uniform(list(mswp.load_all(sample.encode())))
