"""Games inside the kernel are dealt fairly, and played as `mswp.solve` plays them."""

import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import comb

import networkx as nx
import pytest
from scipy.stats import chisquare

import mswp
from mswp.cells import cells_of
from mswp.generator import dealer
from mswp.kernel import native_graph

BOARDS = {
    "expert": (lambda: mswp.topology("grid:30x16"), 99, 6),
    "dense": (lambda: mswp.topology("grid:8x8"), 15, 25),
    "torus": (lambda: mswp.topology("torus:8x8"), 13, 15),
    "hex": (lambda: mswp.topology("hex:8x8"), 13, 15),
    "graph": (lambda: nx.gnm_random_graph(40, 70, seed=3), 8, 25),
}


@pytest.fixture
def native(with_kernel):
    from mswp.kernel import _native

    return _native


def kernel_graph(spec):
    return native_graph(cells_of(mswp.topology(spec)))


@pytest.mark.parametrize("strategy", ["safest", "best", "deep", "random"])
@pytest.mark.parametrize("name", BOARDS)
def test_the_kernel_guesses_and_ends_as_solve_does(native, name, strategy):
    make, total, games = BOARDS[name]
    games //= 3 if strategy == "deep" else 1
    graph = make()
    cells = cells_of(graph)
    inside = native_graph(cells)
    series = native.play_dealt(inside, total, strategy, "safe", 7, 0, games)
    assert sum(series.guesses) > 0
    for game, first in enumerate(series.firsts):
        mines = native.deal(inside, total, 7, game, "safe", first)
        outcome, guesses, shown = native.trace(inside, mines, [first], strategy, 7 + game)
        board = mswp.Board(graph, [cells.nodes[i] for i in mines], [cells.nodes[first]])
        solution = mswp.solve(board, engine="count", strategy=strategy, seed=7 + game)
        assert [cells.index[move.cell] for move in solution if move.guess] == guesses
        assert solution.outcome == ("lost", "won")[outcome]
        assert (series.outcomes[game], series.guesses[game]) == (outcome, len(guesses))
        assert outcome or shown == series.shown[game] == len(solution.position.numbers)


def test_without_a_guess_a_game_is_lost_where_solve_is_stuck(native):
    graph = mswp.topology("grid:8x8")
    cells = cells_of(graph)
    series = native.play_dealt(native_graph(cells), 10, "best", "opening", 3, 0, 20, guess=False)
    assert set(series.outcomes) == {0, 1} and not any(series.guesses)
    for game, first in enumerate(series.firsts):
        mines = native.deal(native_graph(cells), 10, 3, game, "opening", first)
        board = mswp.Board(graph, [cells.nodes[i] for i in mines], [cells.nodes[first]])
        solution = mswp.solve(board, engine="count", guess=False)
        assert solution.outcome == ("stuck", "won")[series.outcomes[game]]
        assert series.outcomes[game] or series.shown[game] == len(solution.position.numbers)


def test_a_series_can_be_cut_anywhere(native):
    graph = kernel_graph("grid:12x12")
    whole = native.play_dealt(graph, 30, "best", "safe", 5, 0, 300)
    alone = []
    for game in range(300):
        with ThreadPoolExecutor(1) as fresh:  # a thread remembers its early choices
            job = fresh.submit(native.play_dealt, graph, 30, "best", "safe", 5, game, 1)
        alone.append(job.result())
    assert whole.outcomes == b"".join(part.outcomes for part in alone)
    assert whole.guesses == [part.guesses[0] for part in alone]


def test_given_layouts_play_like_dealt_ones(native):
    graph = kernel_graph("grid:8x8")
    dealt = native.play_dealt(graph, 12, "best", "opening", 2, 0, 100)
    deals = [native.deal(graph, 12, 2, game, "opening", dealt.firsts[0]) for game in range(100)]
    layouts = b"".join(sum(1 << 63 - cell for cell in mines).to_bytes(8) for mines in deals)
    given = native.play_given(graph, layouts, dealt.firsts, "best", 2, 0)
    assert (given.outcomes, given.guesses) == (dealt.outcomes, dealt.guesses)


@pytest.mark.parametrize(
    ("start", "spared"), [("any", []), ("safe", [0]), ("opening", [0, 1, 3, 4])]
)
def test_dealing_is_uniform_among_the_layouts_that_keep_the_promise(native, start, spared):
    graph = kernel_graph("grid:3x3")
    seen = Counter(frozenset(native.deal(graph, 3, 1, game, start, 0)) for game in range(20_000))
    assert len(seen) == comb(9 - len(spared), 3)
    assert all(len(mines) == 3 and mines.isdisjoint(spared) for mines in seen)
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.mark.parametrize("start", ["any", "safe", "opening"])
def test_python_deals_the_same_mines(native, start):
    cells = cells_of(mswp.topology("hex:7x5"))
    for game in range(30):
        arguments = (9, 2**62 + game, game, start, game)
        dealt = native.deal(native_graph(cells), *arguments)
        assert sorted(dealt) == sorted(dealer.deal(cells, *arguments))


def test_best_starts_in_a_corner_or_for_an_opening_near_one(native):
    graph = kernel_graph("grid:30x16")
    assert native.first_cell(graph, 99, "best", "safe") == 0
    assert divmod(native.first_cell(graph, 99, "best", "opening"), 30) == (3, 3)


def test_the_first_cell_leaves_room_for_the_mines(native):
    graph = kernel_graph("grid:3x3")
    assert native.first_cell(graph, 5, "best", "opening") in (0, 2, 6, 8)
    assert native.first_cell(graph, 6, "best", "opening") == -1
    with pytest.raises(ValueError, match="room"):
        native.play_dealt(graph, 6, "best", "opening", 0, 0, 1)


def test_best_wins_more_than_safest(native):
    graph = kernel_graph("grid:9x9")
    best, safest = (
        sum(native.play_dealt(graph, 18, name, "safe", 1, 0, 4000).outcomes)
        for name in ("best", "safest")
    )
    assert best > safest + 60


def test_a_stop_flag_ends_a_series_with_the_games_so_far(native):
    stop, graph = native.Stop(), kernel_graph("grid:9x9")
    threading.Timer(0.1, stop.set).start()
    played = native.play_dealt(graph, 10, "best", "safe", 0, 0, 10**12, stop).outcomes
    assert (
        played[:50]
        == native.play_dealt(graph, 10, "best", "safe", 0, 0, 50).outcomes[: len(played)]
    )


def long_game(native, stop=None):
    """Each of its guesses reads every cell."""
    return native.trace(native.Graph([[]] * 200_000), [199_999], [0, 1], "best", 0, stop)


def long_series(native):
    native.play_dealt(kernel_graph("grid:9x9"), 10, "best", "safe", 0, 0, 10**12)


def test_a_stop_flag_ends_one_long_game(native):
    stop = native.Stop()
    threading.Timer(0.1, stop.set).start()
    assert long_game(native, stop) is None


@pytest.mark.parametrize("work", [long_series, long_game])
def test_ctrl_c_interrupts(native, work):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            work(native)
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("strategy", ["best", "safest"])
@pytest.mark.parametrize("mine", [700, 1500])
def test_a_run_of_blind_guesses_costs_one_look_at_the_board(native, strategy, mine, monkeypatch):
    board, looks, look = mswp.Board(nx.star_graph(1500), [mine], [0]), [], mswp.Game.position.fget
    monkeypatch.setattr(mswp.Game, "position", property(lambda g: looks.append(1) or look(g)))
    solution = mswp.solve(board, strategy=strategy)
    assert [move.cell for move in solution if move.guess] == [*range(1, min(mine + 1, 1500))]
    assert solution.outcome == ("won" if mine == 1500 else "lost") and len(looks) < 5


@pytest.mark.parametrize("strategy", ["best", "deep"])
@pytest.mark.parametrize(("shape", "total"), [("4x3", 3), ("5x2", 3), ("hex:4x3", 3), ("3x3", 4)])
def test_a_small_board_is_played_perfectly(shape, total, strategy):
    graph = mswp.topology(shape)
    boards = [mswp.Board(graph, mines) for mines in combinations(graph, total)]
    most = round(mswp.analyse(mswp.Position(graph, total=total)).best.win * len(boards))
    assert mswp.simulate(boards, strategy=strategy, jobs=1).strategies[0].wins == most
    if (shape, strategy) == ("4x3", "best"):
        assert (
            sum(mswp.solve(board, engine="count").outcome == "won" for board in boards)
            == most
            == 124
        )
