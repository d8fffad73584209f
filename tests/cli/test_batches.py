"""Many positions, and many recordings, in one call."""

import csv
import json

import pytest

import mswp
from mswp.simulation import many_recordings

BOARD = "Width: 4\nHeight: 3\nMines: 2\nBoard:\n000*\n0000\n0*00\nEvents:\n"
WON, BLUNDER = ["1 1", "1 3", "3 3", "4 3"], ["1 1", "2 3"]


def recording(cells, player="Ann"):
    events = [f"{s}.00 {e} {cell} (8 8)\n" for s, cell in enumerate(cells) for e in ("lc", "lr")]
    return f"RawVF_Version: Rev6.1\nPlayer: {player}\n{BOARD}{''.join(events)}"


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "games").mkdir()
    (folder / "a.rawvf").write_text(recording(WON, "=1+1"))
    (folder / "b.rawvf").write_text(recording(BLUNDER))
    return folder


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_position_is_analysed_in_order_past_a_bad_file(run, games, jobs):
    positions = [mswp.load(f"mines: {n}\n1 ? ?\n? ? ?\n".encode()) for n in (1, 2, 3)]
    mswp.save(positions, "deck.txt")
    mswp.save(positions[0], "one.txt")
    piped = mswp.render(positions[1])
    files = "one.txt", "no.txt", "deck.txt", "-"
    done = run("analyse", *files, "--format", "json", "--jobs", jobs, input=piped)
    found = [json.loads(line) for line in done.stdout.splitlines()]
    sources = ["one.txt", "deck.txt:1", "deck.txt:2", "deck.txt:3", "-"]
    assert [one["source"] for one in found] == sources
    alone = [json.loads(mswp.render(mswp.analyse(positions[i]), "json")) for i in (0, 0, 1, 2, 1)]
    assert [one | {"source": None} for one in found] == alone
    assert (done.exit_code, done.stderr.count("\n"), "no.txt" in done.stderr) == (2, 1, True)
    *analyses, error = mswp.analyse_all(["deck.txt", "no.txt"], jobs=jobs)
    assert [one.best.cell for one in analyses] == [mswp.analyse(p).best.cell for p in positions]
    assert isinstance(error, mswp.Error)
    assert "{n}" in run("analyse", "deck.txt", "-o", "x.svg", "--jobs", jobs).stderr


def test_a_folder_with_bad_files_gives_the_table_of_the_rest(run, games):
    (games / "cut.rawvf").write_text(recording(WON)[:50])
    (games / "empty.avf").touch()
    (games / "shot.png").write_bytes(b"\x89PNG")
    done = run("review", "games", "--format", "csv", "--playouts", 0, "--jobs", 2)
    won, lost = csv.DictReader(done.stdout.splitlines())
    assert (won["player"], won["size"], won["outcome"]) == ("'=1+1", "4x3/2", "won")
    assert (won["zini"], won["cost"], float(won["bbbv_per_second"])) == ("", "", 3 / 3)
    assert (lost["file"], lost["lost_by"], lost["blunders"]) == ("games/b.rawvf", "blunder", "1")
    assert done.exit_code == 2
    assert all(name in done.stderr for name in ("cut.rawvf", "empty.avf", "shot.png"))
    table = mswp.ReviewTable(mswp.review_all("games", playouts=0, jobs=1))
    assert (mswp.render(table, "csv"), len(table.errors)) == (done.stdout, 2)


def test_two_recordings_are_summed_up_and_plotted(run, games):
    done = run("review", "games/a.rawvf", "games/b.rawvf", "--jobs", 1)
    assert " ".join(done.stdout.splitlines()[-1].split()) == "4x3/2 2 1 3.00 s 1 0 0 1"
    assert run("review", "games", "--format", "csv", "-o", "games/a.rawvf").exit_code == 2
    pytest.importorskip("matplotlib")
    assert "Time of a win" in run("review", "games", "--format", "svg", "--jobs", 1).stdout


def test_ctrl_c_keeps_what_is_done(run, games, monkeypatch):
    def load(file, **reading):
        if file.endswith("b.rawvf"):
            raise KeyboardInterrupt
        return mswp.load_recording(file, **reading)

    monkeypatch.setattr(many_recordings, "load_recording", load)
    assert run("review", "games", "-o", "all.csv", "--jobs", 1).exit_code == 130
    assert len((games.parent / "all.csv").read_text().splitlines()) == 2


def test_the_position_before_a_click(run, games):
    printed = run("convert", "games/b.rawvf", "--before-click", 2).stdout
    assert mswp.load(printed.encode()) == mswp.load(b"mines: 2\n0 0 1 ?\n1 1 2 ?\n? ? ? ?")
    assert "Mines: (1 2)" in run("analyse", "games/b.rawvf", "--before-click", 2).stdout
    assert "this game has 2" in run("analyse", "games/b.rawvf", "--before-click", 3).stderr
