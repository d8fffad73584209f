import sys
from random import Random

import networkx as nx
import pytest

import enumeration
import mswp
from mswp.inference import cpsat

BOARDS = [enumeration.random_board(seed, 12) for seed in range(200)]


def replayed(board, solution):
    """Each move with the position before it. The game must end as the solution says."""
    game = mswp.Game(board)
    for move in solution.moves:
        yield move, game.position
        getattr(game, move.action)(move.cell)
    assert (game.won, game.lost) == (solution.outcome == "won", solution.outcome == "lost")
    assert game.position == solution.position


@pytest.mark.parametrize("engine", ["cpsat", "count"])
def test_every_move_is_forced_or_a_needed_and_safest_guess(engine, either):
    for board in BOARDS:
        for move, position in replayed(board, mswp.solve(board, engine=engine, strategy="safest")):
            forced = enumeration.forced(position)
            if move.guess:
                assert move.action == "reveal"
                assert forced == dict.fromkeys(position.marks, True)
                chances = enumeration.chances(position)
                assert move.cell == min(chances, key=chances.get)
            else:
                assert forced[move.cell] == (move.action == "mark")


def test_without_guesses_it_stops_just_where_nothing_is_forced():
    outcomes = set()
    for board in BOARDS:
        solution = mswp.solve(board, guess=False)
        outcomes.add(solution.outcome)
        assert not any(move.guess for move, _ in replayed(board, solution))
        if solution.outcome == "stuck":
            assert enumeration.forced(solution.position).keys() == solution.position.marks
    assert outcomes == {"won", "stuck"}


def test_both_complete_engines_give_the_same_lines():
    graph = mswp.topology("grid:16x16")
    for seed in range(10):
        board = mswp.Board(graph, Random(seed).sample(list(graph)[1:], 50), [(0, 0)])
        assert mswp.solve(board, engine="cpsat").moves == mswp.solve(board, engine="count").moves


def test_single_point_is_sound_but_calls_its_dead_ends_undecided(boards):
    for board in BOARDS:
        solution = mswp.solve(board, engine="single-point", strategy="random")
        for move, position in replayed(board, solution):
            assert move.guess or enumeration.forced(position)[move.cell] == (move.action == "mark")
    kaye = mswp.load(boards / "kaye.txt")
    assert mswp.solve(kaye, engine="single-point", guess=False).outcome == "undecided"
    assert mswp.solve(kaye, guess=False).outcome == "won"


@pytest.mark.parametrize("engine", ["cpsat", "count", "single-point"])
@pytest.mark.parametrize("strategy", [None, "safest", "random"])
def test_layouts_that_look_alike_get_the_same_moves_until_they_look_different(engine, strategy):
    compared = 0
    for board in BOARDS[:60]:
        own = mswp.solve(board, engine=engine, strategy=strategy).moves
        for mines in enumeration.layouts(mswp.Game(board).position)[:4]:
            twin = mswp.Board(board.graph, mines, board.revealed)
            theirs = mswp.solve(twin, engine=engine, strategy=strategy).moves
            for move, other in zip(own, theirs, strict=False):
                assert move == other
                compared += mines != board.mines
                if move.opened != other.opened:
                    break
    assert compared > 100


def test_a_strategy_is_handed_nothing_that_holds_the_mines():
    graph = nx.path_graph(6)
    graph.graph["mines"] = 1
    nx.set_node_attributes(graph, {5: "M"}, "state")
    seen = []

    def spy(position, analysis, rng):
        seen.extend([dict(position.graph.graph), *dict(position.graph.nodes(data=True)).values()])
        assert not any(isinstance(v, mswp.Board | mswp.Game) for v in vars(analysis).values())
        return 0

    assert mswp.solve(mswp.Board(graph, {5}), strategy=spy).outcome == "won"
    assert seen == [{}] * 7


def test_a_game_is_played_on_and_its_wrong_marks_are_taken_away():
    game = mswp.Game(mswp.Board(nx.path_graph(5), {2}, {0}))
    game.mark(4)
    solution = mswp.solve(game)
    assert [str(move) for move in solution.moves] == ["unmark 4", "mark 2"]
    assert game.won


def test_marks_in_a_game_never_mislead_the_solver():
    for seed, board in enumerate(BOARDS):
        game = mswp.Game(board)
        hidden = game.position.hidden
        for cell in Random(seed).sample(hidden, Random(seed).randint(0, board.total)):
            game.mark(cell)
        solution = mswp.solve(game, guess=False)
        forced = enumeration.forced(solution.position)
        assert all(forced[move.cell] for move in solution.moves if move.action == "mark")
        assert (
            game.won or solution.position.numbers == mswp.solve(board, guess=False).position.numbers
        )
        assert not game.lost


def test_a_position_that_gives_all_its_mines_can_be_played():
    position = mswp.load(b"4x3x2\n001?\n112H\nHFHH\n", parser="mine")
    assert mswp.solve(position).position.marks <= {(3, 0), (1, 2)}
    assert mswp.solve(position, guess=False).moves


def test_a_board_without_mines_is_won_at_once():
    solution = mswp.solve(mswp.Board(nx.path_graph(3)))
    assert (solution.moves, solution.outcome) == ((), "won")


def test_the_seed_decides_a_random_game():
    board = mswp.Board(nx.empty_graph(30), {0})
    games = [mswp.solve(board, strategy="random", seed=seed).moves for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_spent_budget_ends_the_game_undecided(boards, budget):
    budget(count=0, kernel_count=0)
    kaye = mswp.load(boards / "kaye.txt")
    assert mswp.solve(kaye, engine="count", guess=False).outcome == "undecided"
    assert mswp.solve(kaye, time_limit=1e-9).outcome == "undecided"


def test_without_the_kernel_the_default_is_safest_and_best_is_an_error(without_kernel, caplog):
    board = BOARDS[3]
    assert mswp.solve(board).moves == mswp.solve(board, strategy="safest").moves
    assert caplog.text.count("'safest' instead of 'best'") == 1
    with pytest.raises(mswp.Error, match="needs the C\\+\\+ kernel"):
        mswp.solve(board, strategy="best")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"engine": "cp-sat"}, "did you mean 'cpsat'"),
        ({"strategy": "safets"}, "did you mean 'safest'"),
        ({"strategy": lambda *given: 99}, "chose 99, which is not a hidden, unmarked cell"),
        ({"strategy": lambda *given: [1]}, "chose .1., which is not a hidden, unmarked cell"),
        ({"strategy": lambda *given: 1 / 0}, r"failed at .*test_solver.py:\d+: ZeroDivision"),
        ({"strategy": lambda *given: sys.exit(0)}, "SystemExit"),
    ],
)
def test_a_wrong_engine_or_strategy_is_one_clear_error(arguments, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.solve(mswp.Board(nx.empty_graph(3), {0}), **arguments)


@pytest.mark.parametrize("call", [mswp.solve, lambda board: mswp.analyse(board, engine="cpsat")])
def test_cpsat_decides_what_is_forced(boards, monkeypatch, call):
    """Counting gives the same answers, so only a spy can tell which engine gave them."""
    refutations, solve = [], cpsat._Model.solve

    def spy(model, away_from=None):
        found = solve(model, away_from)
        refutations.extend([away_from] * (found is None))
        return found

    monkeypatch.setattr(cpsat._Model, "solve", spy)
    call(mswp.load(boards / "kaye.txt"))
    assert refutations


def test_the_command_reaches_cpsat_by_default(boards, budget, run):
    budget(cut_rounds=0)
    assert run("solve", boards / "kaye.txt").stdout == "game undecided\n"
    assert run("solve", boards / "kaye.txt", "--engine", "count").stdout.endswith("game won\n")
