"""Each sentence is true of what the player sees."""

import pytest

import mswp


def sentences(rows):
    return [str(step) for step in mswp.analyse(mswp.load(rows.encode())).steps]


def test_a_known_mine_is_not_called_a_hidden_neighbour():
    grid = mswp.topology("2x2")
    position = mswp.Position(grid, {(0, 0): 3}, known=[(1, 1)])
    (step,) = mswp.analyse(position).steps
    assert str(step).startswith("The 3 at (0 0) needs 2 more mines and has only 2 cells left")
    wrong = mswp.analyse(mswp.Position(grid, {(0, 0): 4}, known=[(1, 1)]))
    assert "has 1 known mine and 2 hidden neighbours" in str(wrong.conflict_reason)


def test_a_pattern_is_named_only_where_its_numbers_stand():
    grid = mswp.topology("3x2")

    def patterns(**given):
        return [step.pattern for step in mswp.analyse(mswp.Position(grid, **given)).steps]

    assert patterns(numbers={(0, 0): 1, (1, 0): 1}) == ["1-1"]
    assert patterns(numbers={(0, 0): 1, (1, 0): 2}, known=[(2, 0)]) == [None]
    line = mswp.Group("line", [(0, 1), (1, 1)], 1)
    assert patterns(numbers={(1, 0): 1}, groups=[line]) == [None]
    assert patterns(clues={(0, 0): 0, (1, 0): 0}, variant="liar") == [None]


def test_a_liar_is_not_taken_at_its_word():
    (sentence,) = sentences("variant: liar\n0 H\n")
    assert sentence.startswith("The 0 (meaning 1 mine) at (0 0) has only 1 hidden neighbour")


def test_a_step_says_what_it_knows_of_cells_out_of_sight():
    position = mswp.load(b"topology: triangle\ncut: left\nH H 2\nH 2 2\n1 1 0\n")
    (step,) = mswp.analyse(position).steps
    assert step.mines == ((0, 1),)
    assert "out of sight are safe" in str(step)
    numbers = {cell: position.numbers[cell] for cell in step.clues}
    others = dict.fromkeys(position.numbers.keys() - numbers.keys())
    alone = mswp.Position(position.graph, numbers, clues=others, beyond=position.beyond)
    assert (0, 1) in mswp.analyse(alone).mines


def test_a_law_that_uses_the_total_says_so():
    grid = mswp.topology("2x2")
    silent = {(0, 0): None, (1, 1): None}
    board = mswp.Board(grid, {(1, 0), (0, 1)}, {(0, 0)}, clues=silent, variant="balance")
    rating = mswp.rate(board)
    assert (rating.difficulty, rating.needs_total) == (1, True)
    first = mswp.solve(board, explain=True).moves[0]
    assert (first.steps[-1].total, first.steps[-1].size, first.reason.total) == (True, 1, True)
    # The law alone proves (1 1) safe. If that cell shows its 2, the total is not needed.
    rating = mswp.rate(board.__replace__(clues={(0, 0): None}))
    assert (rating.difficulty, rating.needs_total) == (1, False)


def test_single_point_gives_no_hint_from_two_clues(either):
    position = mswp.load(b"1 1 H\nH H H\n")
    assert mswp.analyse(position).hint.cell in {(2, 0), (2, 1)}
    assert mswp.analyse(position, engine="single-point").hint is None


def test_a_scan_with_large_states_is_refused_early():
    scan = mswp.Scan(range(17), (0,) * 5000, lambda state, cell, mine: (*state, mine))
    with pytest.raises(mswp.Error, match="too many states"):
        scan.automaton  # noqa: B018
