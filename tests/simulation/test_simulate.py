import csv
import json
import pickle
import signal
import subprocess
import threading
import time
from subprocess import PIPE

import networkx as nx
import pytest

import enumeration
import mswp
from mswp import kernel
from mswp.simulation.statistics import paired, wilson

LAST = """
import mswp

def last(position, analysis, rng):
    return [cell for cell in position.hidden if cell not in position.marks][-1]

@mswp.hookimpl
def register_strategies(register):
    register("last", last)
"""


def logged(tmp_path, source, **arguments):
    report = mswp.simulate(source, log=tmp_path / "log.csv", overwrite=True, **arguments)
    with (tmp_path / "log.csv").open(newline="") as file:
        return report, list(csv.DictReader(file))


@pytest.mark.parametrize("start", ["safe", "opening", "any"])
def test_python_and_the_kernel_play_the_same_games(with_kernel, monkeypatch, tmp_path, start):
    settings = {"games": 40, "seed": 3, "jobs": 1, "strategy": ["safest", "random"], "start": start}
    _, fast = logged(tmp_path, "hex:6x5/7", **settings)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    _, slow = logged(tmp_path, "hex:6x5/7", **settings)
    assert fast == slow
    assert {row["outcome"] for row in fast} == {"won", "lost"}


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(tmp_path):
    runs = [(5, 1), (5, 3), (6, 1)]
    one, same, other = (logged(tmp_path, "7x7/9", games=60, seed=s, jobs=j)[1] for s, j in runs)
    assert one == same
    assert [row["outcome"] for row in one] != [row["outcome"] for row in other]


@pytest.mark.parametrize("strategy", [None, "safest", "random"])
def test_a_logged_game_is_dealt_again_and_solved_alike(tmp_path, strategy):
    report, rows = logged(tmp_path, "8x8/13", games=25, seed=9, jobs=1, strategy=strategy)
    assert report.strategies[0].wins == sum(row["outcome"] == "won" for row in rows)
    for row in rows:
        board = report.board(int(row["game"]))
        solution = mswp.solve(board, strategy=strategy, seed=int(row["seed"]))
        assert [mswp.cell_name(cell) for cell in board.revealed] == [row["start"]]
        assert (solution.outcome, solution.guesses) == (row["outcome"], int(row["guesses"]))


def test_an_opening_shows_a_zero_and_any_can_lose_at_once():
    report = mswp.simulate("5x5/12", games=0, seed=1, start="opening")
    for board in map(report.board, range(30)):
        [start] = board.revealed
        assert (board.total, mswp.Game(board).position.numbers[start]) == (12, 0)
    pair = nx.path_graph(2)
    assert mswp.simulate(pair, mines=1, games=200, seed=1).strategies[0].wins == 200
    assert (
        70 < mswp.simulate(pair, mines=1, games=200, seed=1, start="any").strategies[0].wins < 130
    )


def test_a_strategy_starts_only_where_the_promise_can_be_kept(either):
    star = nx.star_graph(5)
    report = mswp.simulate(star, mines=2, games=5, seed=1, start="opening", strategy="safest")
    assert all(0 not in report.board(game).revealed for game in range(5))


def test_a_deck_is_played_as_given(either, tmp_path):
    deck = [board for board in map(enumeration.random_board, range(80)) if board.total]
    report, rows = logged(tmp_path, iter(deck), strategy="safest", seed=0, jobs=1)
    solutions = [mswp.solve(board, strategy="safest") for board in deck]
    assert report.games == len(deck)
    assert [(r["outcome"], int(r["guesses"])) for r in rows] == [
        (solution.outcome, solution.guesses) for solution in solutions
    ]


def test_a_deck_that_runs_out_says_so(boards, caplog):
    assert mswp.simulate(boards / "kaye.txt", games=5).games == 1
    assert "the deck ran out after 1 game:" in caplog.text


def test_a_file_of_game_ids_is_a_deck(run, tmp_path):
    dealt = mswp.simulate("9x9/16", games=50, seed=2, strategy="safest", jobs=1)
    mswp.save([dealt.board(game) for game in range(50)], tmp_path / "deck.txt", "tatham")
    result = run("simulate", tmp_path / "deck.txt", "--strategy=safest", "--format=json")
    found = json.loads(result.stdout)
    assert (found["games"], found["strategies"][0]["wins"]) == (50, dealt.strategies[0].wins)


def test_a_plugins_strategy_runs_in_worker_processes(tmp_path):
    (plugin := tmp_path / "last.py").write_text(LAST)
    settings = {"games": 30, "seed": 4, "strategy": ["safest", "last"], "plugins": [plugin]}
    alone, together = (mswp.simulate("6x6/6", jobs=jobs, **settings) for jobs in (1, 2))
    safest, last = together.strategies
    assert alone.strategies == together.strategies
    assert last.difference == pytest.approx(last.rate - safest.rate)
    assert last.difference_interval[0] < last.difference < last.difference_interval[1]


def test_a_crash_in_a_worker_names_the_strategy():
    def faulty(position, analysis, rng):
        raise ValueError("oops")

    with pytest.raises(mswp.Error, match=r"'faulty'.*ValueError: oops"):
        mswp.simulate("beginner", strategy=faulty, jobs=2)


def test_the_intervals_match_values_worked_out_by_hand():
    assert wilson(50, 100) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert wilson(0, 10) == pytest.approx((0, 0.27753), abs=1e-5)
    # With half a game added to each case: 10.5 and 4.5 of 100.
    reach = 1.959964 * ((0.15 - 0.06**2) / 100) ** 0.5
    assert paired(10, 4, 98) == pytest.approx((0.06 - reach, 0.06 + reach))


def test_a_name_in_the_log_cannot_run_as_a_formula(tmp_path):
    _, [row] = logged(tmp_path, nx.path_graph(["=1+1", "b"]), mines=1, games=1, strategy="safest")
    assert row["start"] == "'=1+1"


def test_an_interrupt_keeps_the_games_so_far_and_their_log(tmp_path):
    def interrupt(done):
        if done >= 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        logged(tmp_path, "beginner", games=10**9, seed=1, jobs=1, progress=interrupt)
    report = caught.value.report
    assert report.stopped == "interrupted"
    assert len((tmp_path / "log.csv").read_text().splitlines()) == report.games + 1
    assert report.strategies == mswp.simulate("beginner", games=report.games, seed=1).strategies


@pytest.mark.parametrize("strategy", ["safest", "last"])
def test_ctrl_c_prints_the_result_so_far(command, tmp_path, strategy):
    (tmp_path / "last.py").write_text(LAST)
    options = ["--games", "1000000000", "--jobs", "2", "--log", "/dev/stderr", "--format", "json"]
    process = subprocess.Popen(
        [*command, "simulate", "beginner", *options, "--plugin=last.py", "--strategy", strategy],
        stdout=PIPE,
        stderr=PIPE,
        cwd=tmp_path,
    )
    try:
        process.stderr.read(2000)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, b"Traceback" in errors) == (130, False)
    assert 0 < json.loads(output)["games"] < 10**9


def test_a_time_limit_gives_status_3(run):
    result = run("simulate", "beginner", "--games", 10**12, "--time-limit", 0.2, "--jobs", 1)
    assert result.exit_code == 3
    assert "stopped early" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["9x9"], "the number of mines is missing"),
        (["3x3/10"], "no room for 10 mines on 9 cells"),
        (["3x3/6", "--start", "opening"], "no first cell leaves room"),
        (["expret"], "did you mean 'expert'"),
        (["beginner", "--format", "rows"], "cannot hold this simulation"),
        (["beginner", "--deal", "3"], "needs the run's --seed"),
        (["4x3n2:0,0,u104", "--start", "safe"], "keep their own starts"),
    ],
)
def test_a_senseless_run_is_one_clear_error(run, arguments, message):
    result = run("simulate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_pickled_report_deals_its_games_again():
    report = mswp.simulate("regular:10,degree=3/2", games=2, jobs=1)
    assert pickle.loads(pickle.dumps(report)).board(1) == report.board(1)


def test_a_run_in_processes_waits_for_the_thread_that_frees_their_queue(monkeypatch):
    from loky.backend.queues import Queue

    feeders, feed = [], Queue._feed

    def linger(*arguments):
        feeders.append(threading.current_thread())
        feed(*arguments)
        time.sleep(0.3)

    monkeypatch.setattr(Queue, "_feed", staticmethod(linger))
    mswp.simulate("3x3/1", games=4, jobs=2, engine="single-point", strategy="random")
    assert feeders and not any(thread.is_alive() for thread in feeders)
