"""Examples are what they claim to be."""

import pytest

import mswp
from mswp import predicates
from mswp.verify.example_search import GOALS, INVARIANTS, find


@pytest.mark.parametrize("cells", [None, 2, 5])
@pytest.mark.parametrize("outcome", ["won", "lost"])
def test_a_play_is_faultless_and_ends_as_asked(outcome, cells):
    example = find(outcome, cells=cells)
    report = mswp.replay(example.start, example.moves)
    assert report.faults == 0
    assert report.as_dict()["files"][0]["games"][0]["outcome"] == outcome


@pytest.mark.parametrize("cells", [None, 1, 6])
@pytest.mark.parametrize("goal", ["consistent", "inconsistent"])
def test_a_position_reads_back_as_asked(goal, cells):
    position = mswp.load(str(find(goal, cells=cells)).encode())
    assert mswp.analyse(position).consistent == (goal == "consistent")


@pytest.mark.parametrize("name", INVARIANTS)
def test_a_satisfying_state_is_reached_by_its_moves(name):
    example = find(name)
    game = mswp.Game(mswp.load(str(example).encode()))
    for action, cell in map(str.split, example.moves):
        getattr(game, action)(cell)
    revealed = " ".join(f"{c}={n}" for c, n in sorted(game.position.numbers.items()))
    assert f"revealed {revealed or 'none'};" in example.details[0]
    assert example.claim.startswith(f"This satisfies {name}:")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("symmetric", "neighbours b>a;"),
        ("loop-free", "neighbours a>a;"),
        ("marks-hidden", "revealed a=mine; marks a"),
        ("marks-within-total", "mines none; revealed none; marks a"),
        ("numbers-true", "mines none; revealed a=1;"),
        ("zeros-spread", "a>b b>a; mines none; revealed a=0;"),
        ("reveals-kept", "revealed none"),
    ],
)
def test_a_violating_state_is_put_in_words(name, shown):
    example = find(name, violate=True)
    legal, illegal = example.details
    assert example.start is None and shown in illegal and shown not in legal


def test_every_invariant_is_a_goal():
    assert {*map(predicates.name, predicates.GRAPH_INVARIANTS + predicates.INVARIANTS)} <= {*GOALS}


@pytest.mark.parametrize("goal", GOALS)
def test_the_size_is_exact(goal):
    assert len(find(goal, cells=5).start.graph) == 5


def test_one_cell_cannot_be_lost_by_perfect_play():
    assert find("lost", cells=1) is None
