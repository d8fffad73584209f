"""No command and no call from Python loses a file."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import mswp

BOARD = "R H H M\nH H H H\n"
FILES = {
    "a1.txt": BOARD,
    "a2.txt": "R H H H\nH H H M\n",
    "p2.txt": "mines: 1\nH H\n",
    "m1.txt": "reveal 3 1\n",
    "grades.csv": "name,grade\n",
    "bot.sh": "echo stuck\n",
    "plugin1.txt": "import mswp\n@mswp.hookimpl\ndef register_laws(register): pass\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    os.link("a1.txt", "hard.txt")
    Path("soft.txt").symlink_to("a1.txt")


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve a1.txt a2.txt -o a{n}.txt", "is an input"),
        ("solve p2.txt a2.txt a1.txt -o p{n}.txt", "is an input"),
        ("rate a1.txt p2.txt a2.txt -o a{n}.txt", "is an input"),
        ("rate a2.txt a2.txt -o a{n}.txt", "is an input"),
        ("analyse a1.txt -o a{n}.txt", "is an input"),
        ("analyse a1.txt --stage 1 -o a{n}.txt", "is an input"),
        ("generate p2.txt --count 3 -o p{n}.txt", "is an input"),
        ("layouts p2.txt --all -o p{n}.txt", "is an input"),
        ("simulate a1.txt -o a{n}.txt", "is an input"),
        ("replay a1.txt m1.txt -o m{n}.txt", "is an input"),
        ("review a1.txt m1.txt -o m{n}.txt", "is an input"),
        ("solve a1.txt -o hard.txt", "same file as a1.txt"),
        ("solve soft.txt -o a1.txt", "same file as soft.txt"),
        ("convert a1.txt --plugin plugin1.txt -o plugin{n}.txt", "is an input"),
        ("model check --plugin plugin1.txt -o plugin1.txt", "is an input"),
        ("model find won -o x.txt --moves ./x.txt", "written twice"),
        ("simulate beginner --log x1.csv -o x{n}.csv", "written twice"),
        ("simulate beginner --log grades.csv", "choose another name, or give --overwrite"),
        ("simulate beginner --log grades.csv --resume", "not a log"),
        ("simulate a1.txt --log hard.txt --overwrite", "is an input"),
        ("simulate 3x3/1 --player 'sh bot.sh' --log bot.sh --overwrite", "is an input"),
        ("simulate 3x3/1 --player 'sh bot.sh' -o bot.sh", "is an input"),
    ],
)
def test_a_refused_command_writes_nothing(run, line, cause):
    before = contents()
    result = run(*shlex.split(line))
    assert result.exit_code == 2
    assert cause in result.stderr
    assert contents() == before


def test_numbered_files_may_stop_short_of_an_input(run):
    assert run("rate", "a2.txt", "-o", "a{n}.txt").exit_code == 0
    assert Path("a1.txt").read_text().startswith("Difficulty")
    assert Path("a2.txt").read_text() == FILES["a2.txt"]


def test_python_is_guarded_too():
    before = contents()
    with pytest.raises(mswp.Error, match="exists"):
        mswp.simulate("3x3/1", log="grades.csv")
    with pytest.raises(mswp.Error, match="is an input"):
        mswp.sweep("3x3/1", Path("a1.txt"), log="hard.txt", overwrite=True)
    with pytest.raises(mswp.Error, match="is an input"):
        mswp.save(mswp.load("a1.txt"), "plugin1.txt", plugins=["plugin1.txt"])
    assert contents() == before
    mswp.simulate("3x3/1", games=2, jobs=1, log="grades.csv", overwrite=True)
    assert Path("grades.csv").read_text().startswith("game,strategy,")


def test_redirections(command):
    script = """
        "$@" solve - -o a1.txt < a1.txt; echo $?
        "$@" convert a1.txt -o /dev/stdout >> grades.csv; echo $?
        "$@" model find won --moves x.txt > x.txt; echo $?
    """
    done = subprocess.run(["sh", "-c", script, "sh", *command], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "0", "2"]
    assert Path("a1.txt").read_text() == BOARD
    assert Path("grades.csv").read_text() == FILES["grades.csv"] + BOARD


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (
            f"# board 1\n{BOARD}# board 2\ntopology: hex\n{BOARD}",
            "--format mine -o d{n}.txt",
            "mine",
        ),
        (BOARD, "--format cnf -o d1.txt", "would lose a part of the board"),
        (BOARD, "--hide -o d1.txt", "would lose a part of the board"),
        (f"# my best board\n{BOARD}", "-o d1.txt", "would lose its comments"),
    ],
)
def test_convert_keeps_an_input_that_it_would_damage(run, text, options, cause):
    Path("d1.txt").write_text(text)
    before = contents()
    result = run("convert", "d1.txt", *options.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert contents() == before


def test_convert_keeps_the_moves_of_a_saved_game(run):
    saved = (Path(__file__).parent.parent / "files/written/game.mswp").read_bytes()
    Path("game.txt").write_bytes(saved)
    assert "would lose the moves" in run("convert", "game.txt", "-o", "game.txt").stderr
    assert Path("game.txt").read_bytes() == saved


@pytest.mark.parametrize("format", ["rows", "json", "graph"])
def test_convert_replaces_its_input_if_nothing_is_lost(run, format):
    Path("d1.txt").write_text(f"# board 1\n{BOARD}# board 2\n{FILES['a2.txt']}")
    boards = list(mswp.load_all("d1.txt"))
    assert run("convert", "d1.txt", "--format", format, "-o", "d{n}.txt").exit_code == 0
    assert [mswp.load("d1.txt"), mswp.load("d2.txt")] == boards


def test_several_layouts_reload_as_themselves_or_are_refused(run):
    from mswp.plugin.registry import registry

    written = set()
    for name in [entry.name for entry in registry().all("output") if entry.writes(mswp.Board)]:
        result = run("layouts", "p2.txt", "--all", "--format", name, "-o", name)
        if result.exit_code:
            assert not Path(name).exists()
            apart = run("layouts", "p2.txt", "--all", "--format", name, "-o", name + "{n}")
            assert ("put {n}" in result.stderr) == (apart.exit_code == 0)
        elif name in [entry.name for entry in registry().all("parser")]:
            boards = list(mswp.load_all(name, parser=name))
            assert sorted((len(one.graph), *one.mines) for one in boards) == [
                (2, (0, 0)),
                (2, (1, 0)),
            ]
            written.add(name)
    assert written >= {"rows", "graph", "json", "stars"}


@pytest.mark.parametrize(
    "line",
    [
        "rate a1.txt -o r.pdf",
        "convert a1.txt --topology hex --format sheet",
        "convert a1.txt --variant liar --format sheet",
        "generate hex:3x3/1 --format sheet",
    ],
)
def test_every_suggested_format_is_accepted(run, line):
    error = run(*line.split()).stderr
    assert "groups" not in error
    for choice in re.search(r"\(use: ([^;)]+)", error)[1].split(", "):
        assert run(*line.split()[:-1], f"r{choice}" if "-o" in line else choice).exit_code == 0


def test_a_format_that_needs_the_total_blames_hide_total(run):
    line = ["generate", "3x3", "--mines", 2, "--puzzle", "--format", "mine"]
    assert "leave out --hide-total" in run(*line, "--hide-total").stderr
    assert run(*line).exit_code == 0
