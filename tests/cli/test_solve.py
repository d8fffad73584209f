import json
import os
import subprocess

import pytest

import mswp


def test_it_prints_moves_and_nothing_else(run):
    result = run("solve", "-", "--no-guess", input="R H M H\n")
    assert (result.stdout, result.stderr) == ("mark 2 0\ngame won\n", "")


def test_kaye_is_won_without_a_guess(run, boards):
    result = run("solve", boards / "kaye.txt", "--no-guess")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "game won")


@pytest.mark.parametrize(
    ("board", "options", "last", "status"),
    [
        ("M H", [], "game lost", 0),
        ("M H", ["--no-guess"], "game stuck", 1),
        ("M H", ["--no-guess", "--engine", "single-point"], "game undecided", 3),
        ("M H", ["--time-limit", "1e-9"], "game undecided", 3),
    ],
)
def test_the_status_follows_the_ending(run, board, options, last, status):
    result = run("solve", "-", "--strategy", "safest", *options, input=board)
    assert (result.stdout.splitlines()[-1], result.exit_code) == (last, status)


def test_a_bad_file_does_not_stop_the_others_and_gives_the_highest_status(run, boards, tmp_path):
    files = [boards / "kaye.txt", tmp_path / "missing.txt", boards / "small.txt"]
    result = run("solve", *files, "--no-guess")
    assert result.exit_code == 2
    assert [line for line in result.stdout.splitlines() if line.startswith(("#", "game"))] == [
        f"# board {files[0]}",
        "game won",
        f"# board {files[2]}",
        "game stuck",
    ]
    assert result.stderr == f"mswp: error: {files[1]}: No such file or directory\n"


def test_json_gives_one_object_a_board(run, boards):
    result = run("solve", boards / "kaye.txt", boards / "small.txt", "--no-guess", "--format=json")
    kaye, small = map(json.loads, result.stdout.splitlines())
    assert (kaye["outcome"], kaye["guesses"], small["outcome"]) == ("won", 0, "stuck")
    assert kaye["moves"][0].keys() == {"action", "cell", "guess", "reason", "steps"}


def test_rows_give_the_final_position(run):
    result = run("solve", "-", "--format", "rows", "--no-guess", input="R H M H\n")
    assert result.stdout == "mines: 1\n0 1 F H\n"


def test_explain_adds_comments_and_changes_no_move(run, boards):
    plain = run("solve", boards / "kaye.txt").stdout.splitlines()
    explained = run("solve", boards / "kaye.txt", "--explain").stdout.splitlines()
    assert explained[1::2] == plain[:-1]
    assert all(line.startswith("# ") for line in explained[:-1:2])


def test_each_result_can_have_its_own_file(run, boards, tmp_path):
    run(
        "solve", boards / "kaye.txt", boards / "small.txt", "--no-guess", "-o", tmp_path / "{n}.txt"
    )
    assert (tmp_path / "1.txt").read_text().endswith("game won\n")
    assert (tmp_path / "2.txt").read_text() == "game stuck\n"


def test_a_failure_leaves_the_output_file_alone(run, tmp_path):
    (output := tmp_path / "moves.txt").write_text("old")
    assert run("solve", "-", "-o", output, input="H X\nM").exit_code == 2
    assert output.read_text() == "old"


def test_a_position_is_sent_to_analyse(run):
    result = run("solve", "-", input="1 H\nH H\n")
    assert result.exit_code == 2
    assert "mswp analyse" in result.stderr


def test_a_move_is_printed_before_the_next_is_sought(run, tmp_path):
    (plugin := tmp_path / "late.py").write_text(
        "import mswp\n"
        "@mswp.hookimpl\n"
        "def register_strategies(register):\n"
        "    register('late', lambda *given: 1 / 0)\n"
    )
    result = run("solve", "-", "--plugin", plugin, "--strategy", "late", input="R M H M H")
    assert (result.stdout, result.exit_code) == ("mark 1 0\n", 2)


def test_the_lines_do_not_depend_on_the_hash_seed(command, tmp_path):
    graph = mswp.topology("hex:8x8")
    names = {cell: f"room-{cell[0]}-{cell[1]}" for cell in graph}
    (board := tmp_path / "rooms.txt").write_text(
        "".join(
            f"{names[cell]} {'M' if i % 13 in (5, 11) else 'H'}: "
            f"{' '.join(names[near] for near in graph[cell])}\n"
            for i, cell in enumerate(graph)
        )
    )
    one, other = (
        subprocess.check_output(
            [*command, "solve", board, "--explain"], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert one == other
    assert one.count(b"\n") > 10


def test_results_keep_the_names_and_numbers_of_their_inputs(run, boards, tmp_path):
    files = [boards / "small.txt", tmp_path / "missing.txt", boards / "kaye.txt"]
    run("solve", *files, "-o", tmp_path / "{n}.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["1.json", "3.json"]
    assert json.loads((tmp_path / "3.json").read_text())["board"] == str(files[2])
    run("solve", *files, "-o", tmp_path / "all.json")
    assert run("replay", files[2], tmp_path / "all.json").exit_code == 0


def test_the_boards_before_a_bad_line_are_played(run):
    result = run("solve", "-", "--no-guess", input="4x3n2:0,0,u104\nnonsense\n")
    assert (result.exit_code, result.stdout.count("game ")) == (2, 1)


def test_the_searches_of_an_output_heed_the_time_limit(run, tmp_path):
    (plugin := tmp_path / "late.py").write_text(
        "import mswp\n"
        "def write(solution):\n"
        "    yield str(mswp.analyse(solution.start, time_limit=60).stopped)\n"
        "@mswp.hookimpl\n"
        "def register_outputs(register):\n"
        "    register('late', write, accepts=[mswp.Solution])\n"
    )
    solve = "solve", "-", "--plugin", plugin, "--format", "late"
    assert "time limit" in run(*solve, "--time-limit", "1e-9", input="R H M H").stdout
    assert run(*solve, input="R H M H").stdout == "None"
