"""Outside programs as players. Only a player that never answers is given a short limit."""

import csv
import json
import os
import select
import shlex
import signal
import subprocess
import sys

import pytest

import mswp

PYTHON = f"{shlex.quote(sys.executable)} -S -E"

# It plays single clues, and otherwise the first open cell, which it always calls a guess.
SIMPLE = """
import json

answer = json.loads(input())
near, numbers, marks = answer["neighbours"], answer["opened"], set()

def move():
    for cell, number in numbers.items():
        if hidden := [c for c in near[cell] if c not in numbers and c not in marks]:
            left = number - len(marks.intersection(near[cell]))
            if left in (0, len(hidden)):
                return "mark" if left else "reveal", hidden[0]
    hidden = [c for c in near if c not in numbers and c not in marks]
    return "mark" if len(hidden) + len(marks) == answer["total"] else "guess reveal", hidden[0]

while True:
    action, cell = move()
    marks.update([cell] * (action == "mark"))
    print(action, cell, flush=True)
    reply = json.loads(input())
    if reply["outcome"]:
        break
    numbers.update(reply["opened"])
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "simple.py").write_text(SIMPLE)
    (tmp_path / "row.txt").write_text("R M H H M H\n")


def play(source, player, **options):
    options = {"jobs": 1, "seed": 1, "move_limit": 600, "log": "log.csv"} | options
    report = mswp.simulate(source, player=player, **options)
    with open("log.csv", newline="") as file:  # noqa: PTH123
        return report, list(csv.DictReader(file))


def says(*lines):
    return "printf '%s\\n' " + shlex.join(lines)


@pytest.mark.parametrize("options", [{}, {"first": "2 2"}, {"start": "any"}, {"jobs": 2}], ids=str)
def test_a_program_gets_the_boards_that_a_strategy_gets(options):
    def first_open(position, analysis, rng):  # local, since a worker cannot import this file
        return next(cell for cell in position.hidden if cell not in position.marks)

    options |= {"strategy": first_open, "engine": "single-point", "games": 8}
    report, rows = play("5x5/4", f"{PYTHON} simple.py", **options)
    own, outside = rows[::2], rows[1::2]
    for key in ("start", "outcome", "cleared"):
        assert [row[key] for row in own] == [row[key] for row in outside]
    strategy, program = report.strategies
    assert 0 < program.wins < 8 and program.seconds > 0 and strategy.faults is None
    assert set(program.kinds) <= {"needless"}


@pytest.mark.parametrize(
    ("player", "outcome", "kinds"),
    [
        (says("mark 1 0", "", "# thinking", "guess mark 4 0"), "won", {}),
        ("printf 'mark 1 0\\r\\nguess mark 4 0'", "won", {}),
        (says("mark 1 0", "guess reveal 4 0"), "lost", {}),
        (says("mark 1 0", "game stuck"), "stuck", {}),
        (says("game won"), "stuck", {"ending": 1}),
        (says("mark 1 0", "mark 4 0"), "won", {"unforced": 1}),
        (says("guess mark 4 0", "mark 1 0"), "won", {"needless": 1}),
        (says("reveal 0 0", "mark 9 9", "mark 1 0", "guess mark 4 0"), "won", {"illegal": 2}),
        (says("mark 1 0", "guess mark 3 0", "unmark 3 0", "guess mark 4 0"), "won", {"probe": 1}),
        (says("mark 1 0") + "; exit 7", "lost", {"crash": 1}),
        ("kill -s KILL $$", "lost", {"crash": 1}),
        ("exec >&-; sleep 600", "lost", {"crash": 1}),
        ("sleep 600 & exit", "lost", {"crash": 1}),
        (says("hello") + "; sleep 600", "lost", {"nonsense": 1}),
        ("printf '\\377\\0\\n'", "lost", {"nonsense": 1}),
        ("cat", "lost", {"nonsense": 1}),
        ("cat /dev/zero", "lost", {"flood": 1}),
        ("yes '# a comment that never ends, and never leads to a move'", "lost", {"flood": 1}),
        ("yes 'reveal 0 0'", "lost", {"flood": 1, "illegal": 130}),
        ("head -c 300000 /dev/zero >&2; " + says("mark 1 0", "guess mark 4 0"), "won", {}),
    ],
)
def test_each_kind_of_fault_is_named(player, outcome, kinds):
    report, [row] = play("row.txt", player)
    [score] = report.strategies
    assert (row["outcome"], score.kinds, score.faults) == (outcome, kinds, sum(kinds.values()))
    assert (score.name, score.wins) == (player, outcome == "won")


@pytest.mark.parametrize("player", ["sleep 600", "trap '' TERM; sleep 600", "yes >&2"])
def test_a_player_that_hangs_loses_though_it_never_reads_a_large_board(player):
    report, _ = play("40x40/9", player, games=1, move_limit=0.05)
    assert report.strategies[0].kinds == {"hang": 1}


def test_the_first_reveal_of_a_deal_needs_no_proof():
    report, [row] = play("2x1/1", says("mark 0 0", "reveal 1 0", "mark 0 0"), games=1)
    assert (row["start"], row["outcome"]) == ("1 0", "won")
    assert report.strategies[0].kinds == {"illegal": 1}


def test_a_player_is_told_and_judged_by_the_variant():
    player = "head -1 > told; " + says("reveal 0 0", "game undecided")
    report, [row] = play("4x4/3", player, variant="liar", games=1)
    with open("told") as told:  # noqa: PTH123
        assert json.load(told)["variant"] == ["liar"]
    assert (row["outcome"], report.strategies[0].faults) == ("stuck", 0)


def test_the_table_and_the_json_name_players_by_their_commands(run):
    good, bad = says("mark 1 0", "guess mark 4 0"), "echo oops >&2; exit 7"
    line = ("simulate", "row.txt", "--jobs", 1, "--player", good, "--player", bad)
    result = run(*line)
    _, heads, first, second = result.stdout.splitlines()
    assert heads.split() == ["player", "wins", "rate", "95%", "interval", "time", "faults", "kinds"]
    assert first.startswith(good) and second.endswith("1  1 crash") and result.exit_code == 0
    assert "lost game 0: it ended with status 7 before the game was over: oops" in result.stderr
    players = json.loads(run(*line, "--format", "json").stdout)["strategies"]
    assert [(p["name"], p["wins"], p["faults"]) for p in players] == [(good, 1, 0), (bad, 0, 1)]


def test_faults_are_resumed_with_the_wins():
    player = says("mark 0 0", "hello")
    play("3x3/1", player, games=2)
    report, rows = play("3x3/1", player, games=3, resume=True)
    assert (len(rows), report.strategies[0].kinds) == (3, {"illegal": 3, "nonsense": 3})


@pytest.fixture
def lifeline():
    """A named pipe, which reads as ended once every process that holds it is gone."""
    os.mkfifo("lifeline")
    pipe = os.open("lifeline", os.O_RDONLY | os.O_NONBLOCK)
    yield lambda: select.select([pipe], [], [], 120)[0] and os.read(pipe, 100)
    os.close(pipe)


HOLD = "exec 3> lifeline; (sleep 600 &);"
ESCAPE = f"""{PYTHON} -c 'import subprocess as s
s.Popen(["sleep", "600"], start_new_session=True, close_fds=False)';"""


@pytest.mark.parametrize("ending", [says("hello"), says("mark 1 0", "guess mark 4 0"), "exit"])
def test_no_process_outlives_its_game(lifeline, ending):
    escape = ESCAPE if sys.platform == "linux" else ""
    play("row.txt", f"{HOLD} {escape} {ending}; sleep 600")
    assert lifeline() == b""


@pytest.mark.parametrize(("stop", "jobs"), [("SIGINT", 1), ("SIGINT", 2), ("SIGKILL", 2)])
def test_no_process_outlives_a_run_that_is_stopped(command, lifeline, stop, jobs):
    player = f"{HOLD} printf here >&3; sleep 600"
    line = ["simulate", "row.txt", "--player", player, "--move-limit=600", f"--jobs={jobs}"]
    with subprocess.Popen([*command, *line], stdout=subprocess.DEVNULL) as process:
        try:
            assert lifeline() == b"here"
            process.send_signal(getattr(signal, stop))
            assert lifeline() == b""
            process.wait(120)
        finally:
            process.kill()
