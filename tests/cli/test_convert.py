"""`mswp convert`."""

import pytest

ROWS = "H H H M\nH H H H\nH M H H\n"
DECK = "4x3:u104\n2x1:u8\n"


@pytest.mark.parametrize(
    "suffix",
    ["txt", "graph", "json", "graphml", "gml", "mbf", "abf", "mine", "link", "tatham", "stars"],
)
def test_the_suffix_picks_the_format_there_and_back(run, tmp_path, suffix):
    file = tmp_path / f"board.{suffix}"
    there = run("convert", "-", "-o", file, input=ROWS)
    assert (there.exit_code, there.output) == (0, "")
    assert (file.read_bytes() == ROWS.encode()) == (suffix == "txt")
    assert run("convert", file).output == ROWS


def test_a_link_stands_for_a_file(run):
    assert run("convert", "?b=43&m=210").stdout == ROWS


def test_a_topology_is_written_into_the_rows(run):
    assert run("convert", "-", "--topology", "hex", input=ROWS).stdout == "topology: hex\n" + ROWS


def test_a_refusal_leaves_the_file_and_names_a_cure_that_works(run, tmp_path):
    (file := tmp_path / "old.mbf").write_bytes(b"old")
    refused = run("convert", "4x3:0,0,u104", "-o", file)
    assert (refused.exit_code, file.read_bytes()) == (2, b"old")
    assert "--hide" in refused.stderr
    assert run("convert", "4x3:0,0,u104", "-o", file, "--hide").exit_code == 0
    assert run("convert", file).stdout == ROWS


def test_a_position_has_no_mines_to_keep(run):
    result = run("convert", "-", "--hide", input="1 H\n")
    assert result.exit_code == 2
    assert "is a position" in result.stderr


def test_unflagged_mines_are_not_dropped_in_silence(run):
    finished = "4x3x2\n001?\n112H\nHFHH\n"
    result = run("convert", "-", input=finished)
    assert result.stdout == "mines: 2\n0 0 1 H\n1 1 2 H\nH F H H\n"
    assert "unflagged mines" in result.stderr
    assert run("convert", "-", "--hide", input=finished).output == ROWS


def test_several_boards_go_to_one_file_or_one_each(run, tmp_path):
    assert run("convert", "-", input=DECK).stdout == f"# board 1\n{ROWS}# board 2\nM H\n"
    assert "{n}" in run("convert", "-", "-o", tmp_path / "b.mbf", input=DECK).stderr
    assert run("convert", "-", "-o", tmp_path / "b{n}.mbf", input=DECK).exit_code == 0
    assert sorted(file.name for file in tmp_path.iterdir()) == ["b1.mbf", "b2.mbf"]
    assert run("convert", tmp_path / "b2.mbf").stdout == "M H\n"


def test_a_file_can_be_converted_onto_itself(run, tmp_path):
    (file := tmp_path / "board.txt").write_text(ROWS.lower().replace(" ", ";"))
    assert run("convert", file, "-o", file).exit_code == 0
    assert file.read_text() == ROWS


def test_a_bad_file_gets_one_line_and_status_2(run, tmp_path):
    (file := tmp_path / "bad.txt").write_text("H M\nH Z\n")
    result = run("convert", file)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"mswp: error: {file}:2:3: 'Z' is not a cell")


def test_the_players_view_has_no_mines_and_its_page_is_still_playable(run, tmp_path):
    seen = run("convert", "-", "--player-view", input="R H M\nH H H\n")
    assert seen.stdout == "mines: 1\n0 1 H\n0 1 H\n"
    flagged = run("convert", "-", "--player-view", input="mines: 1\n1 F\n")
    assert flagged.stdout == "mines: 1\n1 H\n"
    run("convert", "-", "--player-view", "-o", page := tmp_path / "level.html", input=ROWS)
    assert '<template class="level">' in page.read_text()
