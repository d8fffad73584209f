"""`mswp generate`."""

import os
import re
import subprocess

import pytest

import mswp


def test_a_no_guess_board_is_won_by_solve(run):
    made = run("generate", "intermediate", "--no-guess", "--seed", 1, "--first", "3,4")
    assert (made.exit_code, made.stderr) == (0, "")
    assert made.stdout.splitlines()[4].split()[3] == "R"
    solved = run("solve", "-", "--no-guess", input=made.stdout)
    assert solved.stdout.endswith("game won\n")


def test_a_fresh_seed_is_reported_and_gives_the_board_again(run):
    made = run("generate", "beginner")
    [seed] = re.fullmatch(r"mswp: note: seed (\d+)\n", made.stderr).groups()
    assert run("generate", "beginner", "--seed", seed).stdout == made.stdout


def test_a_graph_file_is_dealt_on(run):
    rooms = "hall H: kitchen\nkitchen H: study\nstudy H:\n"
    made = run("generate", "-", "--mines", 2, "--no-guess", "--first", "hall", input=rooms)
    assert re.findall(r"(\w+) +([HMR]):", made.stdout) == [
        ("hall", "R"),
        ("kitchen", "M"),
        ("study", "M"),
    ]


def test_several_boards_go_to_one_file_or_to_one_each(run, tmp_path):
    for name in ("all.jsonl", "board-{n}.txt"):
        run("generate", "hex:5x4/3", "--count", 3, "--seed", 1, "-o", tmp_path / name)
    expected = mswp.generate("hex:5x4/3", count=3, seed=1)
    assert list(mswp.load_all(tmp_path / "all.jsonl")) == expected
    assert [mswp.load(tmp_path / f"board-{n}.txt") for n in (1, 2, 3)] == expected


def test_repair_is_reported(run, with_kernel):
    made = run("generate", "30x16/170", "--no-guess", "--count", 2, "--seed", 1, "--format", "json")
    assert made.exit_code == 0
    assert "2 of 2 boards were repaired" in made.stderr
    assert "not uniform" in made.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["2x2/1"], 1, "mswp: impossible: every layout needs a guess"),
        (["2x20/7", "--time-limit", 0.05], 3, "mswp: undecided: the time limit ran out"),
        (["beginner", "--first", "9 9"], 2, "not a cell"),
        # These would end in status 1, if the search came first.
        (["2x2/1", "--format", "moves"], 2, "cannot hold"),
        (["2x2/1", "--format", "svg", "--count", 2], 2, "{n}"),
    ],
)
def test_a_failure_has_its_status_and_writes_nothing(run, tmp_path, arguments, status, cause):
    (file := tmp_path / "kept.txt").write_text("kept")
    made = run("generate", *arguments, "--no-guess", "-o", file)
    assert (made.exit_code, made.stdout) == (status, "")
    assert cause in made.stderr
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "kept")]


def test_named_cells_get_the_same_board_whatever_the_hash_seed(command, with_kernel):
    ring = "".join(f"c{i} H: c{(i + 1) % 40} c{(i + 2) % 40}\n" for i in range(40))
    arguments = [*command, "generate", "-", "--mines", "20", "--no-guess", "--seed", "1"]
    one, other = (
        subprocess.check_output(
            arguments, input=ring.encode(), env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other
    assert one.count(b"M:") == 20
