import json
from dataclasses import replace
from itertools import combinations, count

import networkx as nx
import pytest
from click.testing import CliRunner

import enumeration
import mswp
from mswp.cli.app import app
from mswp.explain.difficulty import solve_by_steps


def hardest(board, truth, total=True):
    """By trying every set of clues against every layout."""
    game, proved, worst = mswp.Game(board), {}, 0
    while not board.mines <= proved.keys() | board.known:
        now = truth(game.position if total else replace(game.position, total=None))
        given = {cell: mine for cell, mine in proved.items() if cell in now.open}
        if not now.forced([*now.clues, *now.laws], given):
            return None
        for size in count(worst):
            sets = (now.forced([*some, *now.laws], given) for some in combinations(now.clues, size))
            if found := next(filter(None, sets), None) or (
                size > len(now.clues) and now.forced([*now.clues, *now.laws], given)
            ):
                break
        worst = size if size <= len(now.clues) else worst
        proved |= found
        for cell, mine in found.items():
            if not mine and cell in game.position.hidden:
                game.reveal(cell)
    return worst


def test_the_difficulty_is_the_least_size_of_step_that_wins(truth, mixed_boards):
    seen = set()
    webs = (enumeration.web(seed, 5, 3, 0.35, 0.27) for seed in range(60))
    wide = [mswp.Board(position.graph, mines, position.numbers) for position, mines in webs]
    small = (enumeration.random_board(seed, 12) for seed in range(80))
    for board in [*small, *mixed_boards, *wide]:
        rating, wanted = mswp.rate(board), hardest(board, truth)
        assert (rating.difficulty, rating.exact) == (wanted, True)
        if wanted is not None:
            assert max(rating.steps, default=0) == wanted
            assert rating.needs_total == (hardest(board, truth, total=False) is None)
        for most in (1, 2, 3):
            within = wanted is not None and wanted <= most
            assert solve_by_steps(board, most).difficulty == (wanted if within else None)
        seen.add((wanted, rating.needs_total))
    assert seen >= {(None, None), (1, False), (1, True), (2, False), (2, True)}
    assert max(difficulty or 0 for difficulty, _ in seen) >= 3


def test_a_puzzle_is_rated_by_its_given_clues_alone():
    assert mswp.rate(mswp.load(b"? ? ? ? ?\n1 1 2 1 1\n")).difficulty == 2


def test_3bv_is_the_fewest_reveals_that_clear_the_board():
    for board in map(enumeration.random_board, range(60)):
        safe = [cell for cell in board.graph if cell not in board.mines]
        shown = {
            c: set(mswp.Game(mswp.Board(board.graph, board.mines, [c])).position.numbers)
            for c in safe
        }
        fewest = next(
            n
            for n in count()
            if any(set().union(*some) == set(safe) for some in combinations(shown.values(), n))
        )
        assert mswp.rate(board).bbbv == fewest


def test_openings_and_islands_are_connected_groups():
    rating = mswp.rate(mswp.Board(nx.path_graph(12), {3, 6, 8}))
    assert (rating.bbbv, rating.openings, rating.islands) == (5, 2, 2)


def test_a_rating_that_runs_out_of_time_claims_no_guess(boards):
    rating = mswp.rate(mswp.load(boards / "kaye.txt"), time_limit=1e-9)
    assert (rating.difficulty, rating.exact, rating.bbbv) == (None, False, 5)
    assert "undecided" in str(rating) and "guess" not in str(rating)


@pytest.mark.parametrize(("more", "status"), [([], 0), (["missing.txt"], 2)])
def test_the_command_gives_an_object_a_line(boards, more, status):
    files = [str(boards / name) for name in ("kaye.txt", "small.txt")]
    result = CliRunner().invoke(app, ["rate", *files, *more, "--format", "json"])
    ratings = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(one["board"], one["difficulty"]) for one in ratings] == [
        *zip(files, [3, None], strict=True)
    ]
    assert result.exit_code == status
