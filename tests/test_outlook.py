"""What a candidate may show, against brute force."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

import mswp
from mswp.limits import NEVER
from mswp.solver.analysis import Analysis

GRID = mswp.topology("3x3")


def pairs(graph, total, variant):
    """Every board with its secrets, as the dealer accepts them."""
    secrets = mswp.variant(variant).secrets(graph, total)
    for mines in combinations(graph, total):
        for values in product(*(secret.values for secret in secrets.values())):
            try:
                given = dict(zip(secrets, values, strict=True))
                yield mswp.Board(graph, mines, variant=variant, secrets=given)
            except mswp.Error:
                continue


def seen(board, cell):
    if cell in board.mines:
        return None
    clue = board.clues.get(cell)
    return clue.value if clue else len(board.mines.intersection(board.graph[cell]))


def check(position, boards, weight=lambda board: 1):
    analysis = mswp.analyse(position, candidates=position.hidden)
    assert analysis.no_shows is None
    whole = sum(map(weight, boards))
    for cell in position.hidden:
        shows, progress = Counter(), 0
        for value in {seen(board, cell) for board in boards} - {None}:
            alike = [board for board in boards if seen(board, cell) == value]
            shows[value] = sum(map(weight, alike)) / whole
            left = [board for board in boards if cell not in board.mines] if value == "?" else alike
            rest = set(position.hidden) - {cell}
            if rest - set().union(*(b.mines for b in left)) or all(rest <= b.mines for b in left):
                progress += shows[value]
        assert analysis.shows[cell] == pytest.approx(shows)
        assert analysis.progress[cell] == pytest.approx(progress)
        assert sum(analysis.shows[cell].values()) + analysis.probabilities[cell] == pytest.approx(1)


@pytest.mark.parametrize("variant", ["", "1Q", "1C", "1W", "2M", "2A", "2E", "2I"])
def test_shows_agrees_with_brute_force(variant, either):
    boards, rng = list(pairs(GRID, 3, variant)), Random(1)
    for shown in range(3):
        true = rng.choice(boards)
        cells = rng.sample([c for c in GRID if seen(true, c) not in (None, "?")], shown)
        clues = {cell: seen(true, cell) for cell in cells}
        fitting = [b for b in boards if all(seen(b, cell) == clues[cell] for cell in cells)]
        check(mswp.Position(GRID, total=3, clues=clues, variant=variant), fitting)


def test_without_a_total_layouts_are_weighed_by_the_density(either):
    boards = [b for n in range(9) for b in pairs(GRID, n, "") if seen(b, (0, 1)) == 2]
    check(mswp.Position(GRID, {(0, 1): 2}), boards, lambda board: 0.25**board.total)


def test_a_cell_at_a_cut_counts_the_neighbours_out_of_sight():
    position = mswp.cut(mswp.Position(GRID), "all")
    shows = mswp.analyse(position, candidates=[(0, 0)]).shows[0, 0]
    assert (shows[0], shows[8]) == pytest.approx((0.8**9, 0.8 * 0.2**8))


def test_an_expert_corner_shows_0_in_39_57_percent(run):
    empty = "mines: 99\n" + ("? " * 30 + "\n") * 16
    assert "shows 0 in 39.57%" in run("analyse", "-", "--candidate", "0 0", input=empty).stdout


@pytest.mark.parametrize("variant", ["liar", "2L", "2X'", "2E^", "2E'", "1M 1X", "number none"])
def test_where_it_cannot_be_known_the_analysis_says_why(variant):
    position = mswp.Position(mswp.topology("4x4"), total=5, variant=variant)
    analysis = mswp.analyse(position, candidates=["1 1"])
    assert (analysis.shows, analysis.progress) == ({}, {})
    assert "several values" in analysis.no_shows or "kind of clue" in analysis.no_shows
    assert "What (1 1) would show cannot be known" in mswp.render(analysis)


def test_a_hint_during_a_game_does_not_assume_the_kind_of_a_hidden_clue():
    position = mswp.Position(mswp.topology("4x4"), total=5, variant="1M 1X")
    assert Analysis(position, NEVER).outlook((1, 1)) is None


def test_where_marks_are_checked_the_text_advises_the_mark():
    board = mswp.Board(mswp.topology("5x1"), [(1, 0), (3, 0)], [(0, 0)], variant="area checked")
    assert "Best move: mark (1 0). " in mswp.render(mswp.analyse(board))


def test_a_hint_says_what_a_rule_means_once():
    position = mswp.load(b"variant: 1M\n2 ? 2 ?\n")
    hint = mswp.analyse(position).hint
    assert (len(hint.steps), hint.why.count(hint.steps[0].notes[0])) == (2, 1)
