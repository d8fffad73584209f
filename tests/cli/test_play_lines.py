"""`mswp play` when standard input is no terminal."""

import json
import subprocess

import networkx as nx
import pytest

import mswp


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_first_line_is_all_that_a_player_sees(run, tmp_path):
    (tmp_path / "b.txt").write_text("R M H")
    result = run("play", tmp_path / "b.txt", input="")
    neighbours = {"0 0": ["1 0"], "1 0": ["0 0", "2 0"], "2 0": ["1 0"]}
    shown = {"opened": {"0 0": 1}, "outcome": None, "error": None, "clues": {}}
    rules = {"total": 1, "neighbours": neighbours, "variant": [], "known": [], "groups": []}
    assert answers(result) == [shown | rules]
    assert result.exit_code == 1
    assert "ended before the game" in result.stderr


def test_a_transcript_of_solve_wins_its_board(run, boards):
    solution = mswp.solve(mswp.load(boards / "kaye.txt"), explain=True)
    result = run("play", boards / "kaye.txt", input=mswp.render(solution))
    opened = [{mswp.cell_name(c): n for c, n in move.opened.items()} for move in solution]
    assert [answer["opened"] for answer in answers(result)[1:]] == opened
    assert (answers(result)[-1]["outcome"], result.exit_code, result.stderr) == ("won", 0, "")


def test_a_loss_ends_the_game_and_shows_no_mine(run, boards):
    result = run("play", boards / "small.txt", input="guess reveal 2 0\nreveal 0 0\n")
    assert answers(result)[1:] == [{"opened": {}, "outcome": "lost", "error": None, "clues": {}}]
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"dig 0 0", "is not a move"),
        (b"reveal", "is not a move"),
        (b"guess", "is not a move"),
        (b"reveal 9 9", "no cell '9 9'"),
        (b"reveal \xff\x1b", "no cell"),
        (b"unmark 0 0", "not marked"),
    ],
)
def test_a_bad_line_is_answered_and_changes_nothing(run, boards, line, cause):
    result = run("play", boards / "small.txt", input=line + b"\r\nmark 2 0\nmark 3 0\nMARK 2 1")
    assert cause in answers(result)[1]["error"]
    assert (answers(result)[-1]["outcome"], result.exit_code) == ("won", 2)
    assert "standard input:1:" in result.stderr


def test_any_name_can_be_given_in_quotes(run, tmp_path):
    cells = ["a # b", " c\n", '"']
    mswp.save(mswp.Board(nx.path_graph(cells), cells[1:]), tmp_path / "b.json")
    moves = "".join(f"mark {json.dumps(cell)}\n" for cell in cells[1:])
    result = run("play", tmp_path / "b.json", input=f'reveal "a # b"\n{moves}')
    assert answers(result)[1]["opened"] == {"a # b": 1}
    assert answers(result)[-1]["outcome"] == "won"


@pytest.mark.parametrize("cell", ["0 0", "1 1", "2 1"])
def test_the_first_cell_is_safe_however_full_the_board(run, cell):
    assert list(answers(run("play", "3x3/8", input=f"reveal {cell}"))[1]["opened"]) == [cell]


def test_the_start_rules(run):
    opening = run("play", "5x5/16", "--start", "opening", input="reveal 2 2")
    assert answers(opening)[1]["opened"]["2 2"] == 0
    assert answers(run("play", "2x2/4", "--start", "any", input="reveal 0 0"))[1]["outcome"]
    assert "first reveal" in answers(run("play", input="mark 0 0"))[1]["error"]
    assert answers(run("play", "2x2/0", input=""))[0]["outcome"] == "won"


def test_the_reported_seed_gives_the_board_again(run):
    result = run("play", "expert", "--start", "opening", input="reveal 5 5")
    seed = int(result.stderr.split()[-1])
    board = mswp.generate("expert", seed=seed, start="opening", first=(5, 5))[0]
    numbers = mswp.Game(board).position.numbers
    assert answers(result)[1]["opened"] == {mswp.cell_name(c): n for c, n in numbers.items()}


def test_a_file_with_mines_given_is_dealt_afresh(run, boards):
    first = answers(run("play", boards / "kaye.txt", "--mines", 3, input=""))[0]
    assert (first["total"], first["opened"], len(first["neighbours"])) == (3, {}, 36)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-"], "standard input is for the moves"),
        (["9x9"], "number of mines is missing"),
        (["2x2/4"], "no room"),
        (["expret"], "did you mean 'expert'"),
        (["board.txt", "--no-guess"], "give --mines"),
        (["position.txt"], "mswp analyse"),
        (["empty.txt"], "give --mines"),
    ],
)
def test_what_cannot_be_played_is_refused(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    for name, text in {"board": "H M", "position": "mines: 1\nH 1 H", "empty": "H H"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    result = run("play", *arguments, input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_program_wins_a_no_guess_board_through_pipes(command):
    arguments = [*command, "play", "hex:6x6/8", "--no-guess", "--seed", "1"]
    with subprocess.Popen(arguments, stdin=-1, stdout=-1, text=True, bufsize=1) as game:

        def ask(move):
            print(move, file=game.stdin)
            answer = json.loads(game.stdout.readline())
            assert answer["error"] is None
            numbers.update(answer["opened"])
            return answer["outcome"]

        first, numbers = json.loads(game.stdout.readline()), {}
        graph = nx.Graph(first["neighbours"])
        ask("reveal 3 3")
        while safe := mswp.analyse(mswp.Position(graph, numbers, first["total"])).safe:
            ask(f"reveal {min(safe)}")
        outcomes = [ask(f"mark {cell}") for cell in graph if cell not in numbers]
        assert outcomes == [None] * 7 + ["won"]
        assert game.wait(30) == 0
