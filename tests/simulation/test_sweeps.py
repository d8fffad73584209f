"""Sweeps, their tables and plots, and taking up a run from its log."""

import csv
import json
import subprocess
import sys
import time
from xml.etree import ElementTree

import networkx as nx
import pytest

import mswp

QUICK = {"games": 12, "seed": 2, "jobs": 1, "strategy": ["safest", "random"]}
LINE = ("simulate", "4x4", "hex:4x4", "--mines", "2..4", "--games", 8, "--seed", 1, "--jobs", 1)


@pytest.fixture(scope="module")
def swept():
    return mswp.sweep("5x4", "hex:5x4", mines="10%..30%:10%", **QUICK)


def scores(report):
    return [(run.name, run.mines, run.games, run.strategies) for run in report.runs]


def test_each_point_is_the_simulation_of_its_board(swept):
    points = [(name, mines) for name in ("grid:5x4", "hex:5x4") for mines in (2, 4, 6)]
    assert [(run.name, run.mines) for run in swept.runs] == points
    for run in swept.runs:
        assert run.strategies == mswp.simulate(run.name, mines=run.mines, **QUICK).strategies


@pytest.mark.parametrize(
    ("source", "mines", "totals"),
    [
        ("5x2/1..3", None, [1, 2, 3]),
        ("5x2/9", "1..6:2, 8", [1, 3, 5, 8]),
        ("5x2", "10..30%", [1, 2, 3]),
        ("5x2/12.5%..50%:12.5%", None, [1, 3, 4, 5]),
        (nx.path_graph(10), iter([2, "50%"]), [2, 5]),
    ],
)
def test_mines_are_ranges_densities_or_lists(source, mines, totals):
    assert [run.mines for run in mswp.sweep(source, mines=mines, games=0, jobs=1).runs] == totals


def test_graphs_without_names_are_told_apart():
    report = mswp.sweep(nx.path_graph(6), nx.cycle_graph(6), mines=[1, 2], games=0, jobs=1)
    assert [run.name for run in report.runs] == ["a graph"] * 2 + ["a graph (2)"] * 2


def test_the_table_the_csv_and_the_json_agree(run, tmp_path):
    run(*LINE, "-o", tmp_path / "rates.csv")
    rows = list(csv.DictReader((tmp_path / "rates.csv").read_text().splitlines()))
    runs = json.loads(run(*LINE, "--format", "json").stdout)["runs"]
    lines = run(*LINE).stdout.splitlines()[2:]
    assert len(rows) == 6
    for row, found, line in zip(rows, runs, lines, strict=True):
        [score] = found["strategies"]
        assert (row["board"], float(row["density"])) == (found["board"], found["mines"] / 16)
        assert [float(row["low"]), float(row["high"])] == score["interval"]
        board, mines, _, games, _, wins, *_ = line.split()
        assert (board, mines, games, wins) == (row["board"], row["mines"], "8", str(score["wins"]))


def texts(report):
    root = ElementTree.fromstring(mswp.render(report, "svg"))
    return [element.text for element in root.findall(".//{*}text")]


def test_a_plot_has_a_curve_for_each_board_and_strategy(swept, tmp_path):
    assert {"grid:5x4, safest", "hex:5x4, random", "Density of mines (%)"} <= {*texts(swept)}
    mswp.save(swept, tmp_path / "rates.png")
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("mines", [[1], [1, 2]])
def test_a_name_stays_text(mines):
    (graph := nx.path_graph(5)).name = "=$a$ <b>\x1b"
    report = mswp.sweep(graph, mines=mines, games=2, jobs=1)
    assert "=$a$ <b>\\x1b" in texts(report)
    assert "\n'=$a$ <b>\\x1b,5,1," in mswp.render(report, "csv")
    assert "\x1b" not in str(report)


def test_a_plot_without_matplotlib_is_refused_before_the_run(run, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    result = run("simulate", "beginner", "--games", 10**12, "-o", tmp_path / "rates.svg")
    assert result.exit_code == 2 and "[plots]" in result.stderr


def test_an_interrupted_sweep_keeps_its_points_and_is_resumed(swept, tmp_path):
    def interrupt(done):
        if done > 12:
            raise KeyboardInterrupt

    options = QUICK | {"mines": "10%..30%:10%", "log": tmp_path / "log.csv"}
    with pytest.raises(KeyboardInterrupt) as caught:
        mswp.sweep("5x4", "hex:5x4", progress=interrupt, **options)
    whole, part = caught.value.report.runs
    assert (whole.stopped, part.stopped, whole.games) == (None, "interrupted", 12)
    played = [0]
    resumed = mswp.sweep("5x4", "hex:5x4", resume=True, progress=played.append, **options)
    assert scores(resumed) == scores(swept)
    assert played[-1] == 72 - 12 - part.games


@pytest.mark.parametrize("deck", [False, True])
def test_a_log_that_is_cut_anywhere_is_resumed_to_the_same_bytes(tmp_path, deck):
    log = tmp_path / "log.csv"
    sources = [mswp.generate("3x3/2", count=4, seed=1)] if deck else ["3x3/1,2"]
    options = QUICK | {"games": 3 + deck, "log": log}
    expected, whole = scores(mswp.sweep(*sources, **options)), log.read_bytes()
    for end in [*range(0, len(whole), 37), len(whole) - 1, len(whole)]:
        log.write_bytes(whole[:end])
        assert scores(mswp.sweep(*sources, resume=True, **options)) == expected
        assert log.read_bytes() == whole


def test_a_run_is_resumed_with_its_seed_for_more_games_or_fewer(tmp_path):
    options = {"log": tmp_path / "log.csv", "resume": True, "jobs": 1}
    seed = mswp.simulate("4x4/3", games=10, **options).seed
    for games in (20, 5):
        alone = mswp.simulate("4x4/3", games=games, seed=seed, jobs=1)
        assert mswp.simulate("4x4/3", games=games, **options).strategies == alone.strategies
    assert len(options["log"].read_text().splitlines()) == 21


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 9},
        {"mines": 4},
        {"start": "any"},
        {"first": "1 1"},
        {"guess": False},
        {"engine": "single-point"},
        {"strategy": "safest"},
        {"variant": "liar"},
        {"topology": "hex"},
    ],
    ids=str,
)
def test_the_log_of_another_run_is_refused_and_kept(tmp_path, other):
    options = QUICK | {"games": 2, "log": (log := tmp_path / "log.csv")}
    mswp.simulate("4x4/3", **options)
    before = log.read_bytes()
    with pytest.raises(mswp.Error, match="a run with other"):
        mswp.simulate("4x4/3", resume=True, **options | other)
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: ["notes\n"], "not a log that can be resumed"),
        (lambda lines: lines[:2] + lines[3:], "log.csv:3: this row is damaged"),
        (lambda lines: [*lines[:2], "1,safest\n"], "log.csv:3: this row is damaged"),
    ],
)
def test_a_damaged_log_is_one_clear_error(tmp_path, damage, message):
    options = {"games": 4, "jobs": 1, "log": (log := tmp_path / "log.csv")}
    mswp.simulate("4x4/3", **options)
    log.write_text("".join(damage(log.read_text().splitlines(keepends=True))))
    with pytest.raises(mswp.Error, match=message):
        mswp.simulate("4x4/3", resume=True, **options)


def test_a_run_that_fails_at_once_leaves_an_older_log(tmp_path):
    (log := tmp_path / "log.csv").write_text("older")
    for file in (log, tmp_path / "new.csv"):
        with pytest.raises(mswp.Error, match="not a hidden"):
            mswp.simulate("4x4/3", jobs=1, log=file, overwrite=True, strategy=lambda *_: None)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


def test_a_killed_run_is_resumed(command, tmp_path):
    log = tmp_path / "log.csv"
    line = [*command, "simulate", "4x4/3", "--games", str(10**12), "--jobs", "1", "--log", log]
    with subprocess.Popen(line, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (log.exists() and log.stat().st_size > 500):
            time.sleep(0.01)
        process.kill()
    games = log.read_bytes().count(b"\n") + 5
    played = []
    report = mswp.simulate("4x4/3", games=games, log=log, resume=True, progress=played.append)
    assert played[-1] == 6
    assert report.strategies == mswp.simulate("4x4/3", games=games, seed=report.seed).strategies
