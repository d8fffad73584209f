import json

import pytest

POSITION = "mines: 2\n0 0 1 ?\n1 1 2 ?\nF ? ? F\n"


def test_the_json_has_every_key(run):
    result = run("analyse", "-", "--format", "json", "--layouts", "--explain", input=POSITION)
    found = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (found["safe"], found["mines"]) == (["0 2", "2 2", "3 2"], ["1 2"])
    assert found["probabilities"] == pytest.approx(
        {"3 0": 0.5, "3 1": 0.5, "0 2": 0, "1 2": 1, "2 2": 0, "3 2": 0}
    )
    assert (found["consistent"], found["exact"], found["layouts"]) == (True, True, "2")
    assert found["wrong_marks"] == ["0 2", "3 2"]
    assert found["reasons"].keys() == {"0 2", "1 2", "2 2", "3 2"}
    assert found["best"]["cell"] in found["safe"]
    broken = json.loads(run("analyse", "-", "--format", "json", input="3 ?\n").stdout)
    assert broken.keys() == found.keys()
    assert (broken["conflict"], broken["conflict_total"], broken["best"]) == (["0 0"], False, None)


def test_an_inconsistent_position_has_status_1_and_says_why(run):
    result = run("analyze", "-", "--mines", 6, input=POSITION)
    assert result.exit_code == 1
    assert "No layout of 6 mines fits" in result.stdout


def test_the_text_points_out_wrong_flags(run):
    assert "Wrong flags: (0 2), (3 2)" in run("analyse", "-", input=POSITION).stdout


def test_a_hint_is_one_line_on_the_easiest_safe_cell(run):
    [line] = run("analyse", "-", "--hint", input=POSITION).stdout.splitlines()
    assert line.startswith("reveal 2 2  # A 1-1 pattern: ")


def test_a_time_limit_gives_status_3_and_undecided_cells(run):
    result = run("analyse", "-", "--time-limit", "1e-9", "--format", "json", input=POSITION)
    found = json.loads(result.stdout)
    assert (result.exit_code, found["consistent"]) == (3, None)
    assert "3 0" in found["undecided"]
    assert result.stderr == "mswp: undecided: the time limit ran out\n"


def test_a_density_is_only_for_an_unknown_total(run):
    assert run("analyse", "-", "--density", 0.3, input=POSITION).exit_code == 2
    result = run("analyse", "-", "--density", 0.3, "--format", "json", input="1 ? ?\n")
    assert json.loads(result.stdout)["probabilities"]["2 0"] == pytest.approx(0.3)


def test_a_hint_on_a_flagged_cell_says_to_take_the_flag_away(run):
    result = run("analyse", "-", "--hint", input="mines: 1\n1 1 1\nF ? F\n")
    assert result.stdout.endswith("Take its flag away first.\n")
