"""Self-play on boards that are not classic, which must never be played as if they were."""

import csv

import pytest

import mswp
from mswp import kernel


@pytest.fixture(autouse=True)
def no_kernel_games(monkeypatch):
    for name in ("dealt", "given", "traced"):
        monkeypatch.setattr(kernel.Player, name, lambda *_: pytest.fail("played in the kernel"))


def outcomes(path):
    with path.open() as rows:
        return [(row["outcome"], int(row["guesses"])) for row in csv.DictReader(rows)]


def solved(boards):
    return [(one.outcome, one.guesses) for one in map(mswp.solve, boards)]


@pytest.mark.parametrize("variant", ["liar", "quad", "connected eyesight"])
def test_each_game_ends_as_solve_ends_its_board(variant, tmp_path):
    log = tmp_path / "log.csv"
    report = mswp.simulate("4x4/5", variant=variant, games=8, seed=1, jobs=1, log=log)
    boards = list(map(report.board, range(8)))
    assert [score.name for score in report.strategies] == ["safest"]
    assert {(board.variant, board.total) for board in boards} == {(mswp.variant(variant), 5)}
    assert len(set(boards)) > 4
    assert outcomes(log) == solved(boards)


def test_a_deck_keeps_its_clues_and_takes_more_rules(tmp_path):
    log = tmp_path / "log.csv"
    liars = mswp.generate("4x4/3", variant="liar", first=(0, 0), count=12, seed=1)
    plain = [mswp.Board(board.graph, board.mines, board.revealed) for board in liars]
    assert solved(liars) != solved(plain)
    for deck, variant in ((liars, None), (plain, "liar")):
        mswp.simulate(deck, variant=variant, jobs=1, log=log, overwrite=True)
        assert outcomes(log) == solved(liars)


def test_groups_are_dealt_with_fresh_counts():
    graph = mswp.topology("4x4")
    board = mswp.Board(graph, groups=[mswp.Group("top", [(x, 0) for x in range(4)])])
    report = mswp.simulate(board, mines=6, games=6, seed=1, jobs=1)
    assert len({report.board(game).groups[0].mines for game in range(6)}) > 1


def test_workers_play_the_same_games_under_a_plugins_law():
    class Plugin:
        @mswp.hookimpl
        def register_laws(self, register):
            register("apart", lambda graph: [mswp.Sum(edge, allows={0, 1}) for edge in graph.edges])

    terms = {"variant": "apart", "games": 12, "seed": 3, "plugins": [Plugin()]}
    one, two = (mswp.simulate("hex:4x4/4", jobs=jobs, **terms) for jobs in (1, 2))
    assert one.strategies == two.strategies


def test_best_is_refused_even_for_a_later_board_of_a_deck(with_kernel, monkeypatch):
    monkeypatch.undo()
    deck = [*mswp.generate("4x4/3", seed=1), *mswp.generate("4x4/3", variant="liar", seed=1)]
    for terms in ({"source": deck}, {"source": "4x4/3", "variant": "liar", "strategy": "best"}):
        with pytest.raises(mswp.Error, match="classic boards only"):
            mswp.simulate(jobs=1, **terms)


@pytest.mark.parametrize(("spec", "start"), [("4x4/3", "safe"), ("3x3/4", "opening")])
def test_a_request_that_the_laws_forbid_says_so(run, spec, start):
    result = run("simulate", spec, "--variant", "quad", "--start", start, "--jobs", 1)
    assert result.exit_code == 2
    assert "obeys the law 'quad'" in result.stderr
