"""The game, with the contracts on, and that the contracts can fail."""

import os
import pickle
import subprocess
import sys

import networkx as nx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from icontract import ViolationError

import mswp
from mswp import predicates


@pytest.fixture
def game():
    """A path, 0 to 5, whose mines are 3 and 5."""
    return mswp.Game(mswp.Board(nx.path_graph(6), {3, 5}))


def test_a_zero_spreads_and_sweeps_a_wrong_mark_away(game):
    game.mark(2)
    assert game.reveal(0) == {0: 0, 1: 0, 2: 1}
    assert not game.position.marks


def test_a_revealed_zero_opens_before_the_first_move():
    game = mswp.Game(mswp.Board(nx.path_graph(4), {3}, revealed={0}))
    assert game.position.numbers == {0: 0, 1: 0, 2: 1}


def test_marking_every_mine_wins(game):
    game.mark(3)
    assert not game.won
    game.mark(cell=5)
    assert game.won and not game.lost


def test_a_board_without_mines_is_won_at_once():
    assert mswp.Game(mswp.Board(nx.path_graph(2))).won


def test_a_mine_loses_and_shows_no_number(game):
    assert game.reveal(3) == {}
    assert game.lost and not game.won and not game.position.numbers


def test_a_position_does_not_follow_the_game(game):
    before = game.position
    game.reveal(0)
    game.mark(3)
    assert not before.numbers and not before.marks


def test_a_pickled_game_plays_on_by_itself(game):
    copy = pickle.loads(pickle.dumps(game))
    assert copy.reveal(4) == {4: 2}
    assert not game.position.numbers


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ("reveal 9", "no such cell"),
        ("reveal 4, reveal 4", "already revealed"),
        ("reveal 4, mark 4", "already revealed"),
        ("reveal 4, unmark 4", "already revealed"),
        ("mark 3, reveal 3", "is marked"),
        ("mark 3, mark 3", "is marked"),
        ("unmark 3", "not marked"),
        ("mark 0, mark 1, mark 3", "more marks than mines"),
        ("reveal 3, reveal 0", "game is over"),
        ("mark 3, mark 5, unmark 3", "game is over"),
    ],
)
def test_an_illegal_move_raises_and_changes_nothing(game, moves, why):
    *legal, (action, cell) = map(str.split, moves.split(", "))
    for earlier, where in legal:
        getattr(game, earlier)(int(where))
    before = game.position, game.won, game.lost
    with pytest.raises(mswp.IllegalMove, match=f"cannot {action} {cell}: .*{why}"):
        getattr(game, action)(int(cell))
    assert (game.position, game.won, game.lost) == before


def test_a_list_is_no_cell(game):
    with pytest.raises(mswp.IllegalMove, match="no such cell"):
        game.reveal([0, 0])


@pytest.mark.parametrize(("switch", "loaded"), [("", False), ("0", False), ("1", True)])
def test_illegal_moves_raise_either_way_and_icontract_loads_only_on_request(switch, loaded):
    script = (
        "import sys, mswp, networkx\n"
        "try: mswp.Game(mswp.Board(networkx.path_graph(2), {0})).unmark(1)\n"
        "except mswp.IllegalMove: print('icontract' in sys.modules)"
    )
    environment = os.environ | {"MSWP_CONTRACTS": switch}
    printed = subprocess.check_output([sys.executable, "-P", "-c", script], env=environment)
    assert printed.decode().strip() == str(loaded)


def open_alone(self, i):
    self._state.numbers[i] = len(self._state.mines.intersection(self._state.neighbours[i]))
    return [i]


def test_the_contracts_catch_a_reveal_that_does_not_spread(game, monkeypatch):
    monkeypatch.setattr(mswp.Game, "_spread", open_alone)
    with pytest.raises(ViolationError, match="zeros-spread"):
        game.reveal(0)
    with pytest.raises(ViolationError, match="zeros-spread"):
        mswp.Game(mswp.Board(nx.path_graph(3), {2}, revealed={0}))


def test_the_contracts_catch_a_mark_on_a_revealed_cell(game, monkeypatch):
    monkeypatch.setattr(mswp.Game, "_preconditions", predicates.PRECONDITIONS | {"mark": ()})
    game.reveal(4)
    with pytest.raises(ViolationError, match="hidden: The cell is not revealed"):
        game.mark(4)


@pytest.mark.parametrize(
    ("damage", "broken"),
    [
        (lambda state: state.numbers.pop(4), "reveals-kept|returns"),
        (lambda state: state.numbers.update({4: 1}), "reveals-kept"),
        (lambda state: state.numbers.update({2: 2}), "numbers-true"),
        (lambda state: state.marks.add(4), "marks-hidden"),
        (lambda state: state.marks.add(5), "opens-exactly"),
        (lambda state: setattr(state, "mines", frozenset({3})), "board-kept"),
    ],
)
def test_the_contracts_catch_damage_far_from_the_move(game, monkeypatch, damage, broken):
    game.reveal(4)
    spread = mswp.Game._spread
    monkeypatch.setattr(mswp.Game, "_spread", lambda s, i: (spread(s, i), damage(s._state))[0])
    with pytest.raises(ViolationError, match=broken):
        game.reveal(0)


class RandomPlay(RuleBasedStateMachine):
    """Legal and illegal moves, against a model that shares nothing with the game or the rules."""

    @initialize(
        size=st.integers(8, 60), degree=st.floats(0.5, 6), rng=st.randoms(use_true_random=True)
    )
    def deal(self, size, degree, rng):
        self.graph = nx.gnp_random_graph(size, degree / size, rng.randrange(2**32))
        self.mines = set(rng.sample(range(size), rng.randint(1, size // 3)))
        self.game = mswp.Game(mswp.Board(self.graph, self.mines))
        self.shown, self.marks, self.lost = set(), set(), False

    def number(self, cell):
        return len(self.mines & set(self.graph[cell]))

    def play(self, action, cell):
        legal = (
            not (self.lost or self.marks == self.mines)
            and cell in self.graph
            and cell not in self.shown
            and (cell in self.marks) == (action == "unmark")
            and (action != "mark" or len(self.marks) < len(self.mines))
        )
        if not legal:
            with pytest.raises(mswp.IllegalMove):
                getattr(self.game, action)(cell)
            return
        getattr(self.game, action)(cell)
        if action != "reveal":
            self.marks ^= {cell}
        elif cell in self.mines:
            self.lost = True
        else:
            flow = nx.DiGraph(
                (a, b) for a in self.graph if not self.number(a) for b in self.graph[a]
            )
            self.shown |= {cell} | (nx.descendants(flow, cell) if cell in flow else set())
            self.marks -= self.shown

    @rule(action=st.sampled_from(["reveal", "mark", "unmark"]), cell=st.integers(0, 60))
    def any_move(self, action, cell):
        self.play(action, cell)

    @rule(choice=st.integers(0, 60), action=st.sampled_from(["reveal", "mark"]))
    def move_on_a_safe_cell(self, choice, action):
        safe = sorted(set(self.graph) - self.mines)
        self.play(action, safe[choice % len(safe)])

    @rule(choice=st.integers(0, 60), action=st.sampled_from(["mark", "unmark"]))
    def move_on_a_mine(self, choice, action):
        self.play(action, sorted(self.mines)[choice % len(self.mines)])

    @invariant()
    def the_game_agrees_with_the_model(self):
        position = self.game.position
        assert position.numbers == {cell: self.number(cell) for cell in self.shown}
        assert position.marks == self.marks
        assert (self.game.won, self.game.lost) == (self.marks == self.mines, self.lost)


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(max_examples=40, stateful_step_count=40)
