import statistics

import pytest

import enumeration
import mswp
from mswp.deduce import counting


@pytest.mark.parametrize("known_total", [True, False])
def test_estimates_are_labelled_and_lie_within_their_errors(
    known_total, without_kernel, monkeypatch
):
    position, _ = enumeration.web(5, 14, 10, shown=0.2)
    position = position if known_total else mswp.Position(position.graph, position.numbers)
    exact = mswp.analyse(position)
    monkeypatch.setattr(counting, "WORK", 100)
    rough = mswp.analyse(position)

    assert (exact.exact, rough.exact, rough.stopped) == (True, False, None)
    assert (rough.safe, rough.mines) == (exact.safe, exact.mines)
    assert set(rough.errors) == set(position.hidden) - exact.safe - exact.mines
    misses = {c: abs(rough.probabilities[c] - exact.probabilities[c]) for c in rough.errors}
    assert statistics.mean(misses.values()) < 0.02
    assert all(misses[cell] < 5 * error for cell, error in rough.errors.items())
    assert all(0 < rough.probabilities[cell] < 1 for cell in rough.errors)
    assert "The chances are estimates" in mswp.render(rough, "text")


def test_a_guess_on_estimates_comes_with_a_note(without_kernel, monkeypatch, caplog):
    monkeypatch.setattr(counting, "WORK", 0)
    board = mswp.Board(mswp.topology("grid:5x5"), {(0, 0), (4, 4), (2, 4)}, {(1, 1)})
    solution = mswp.solve(board, strategy="safest")
    assert solution.guesses
    assert solution.outcome in ("won", "lost")
    assert "estimated chances" in caplog.text
