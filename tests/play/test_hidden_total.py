"""While a game goes on, nothing that its player is shown depends on a hidden total."""

import json

import networkx as nx
import pytest

import mswp
from mswp.limits import NEVER
from mswp.play import GameSession, coach
from mswp.play.protocol import LineProtocol
from mswp.solver.analysis import Analysis

PATH = nx.path_graph(7)
# They look alike until a cell from 3 on is revealed.
BOARDS = [
    mswp.Board(PATH, mines, {0}, clues={2: None}, total_hidden=True)
    for mines in ({1}, {1, 4}, {1, 3, 4, 6})
]


def all_that_is_shown(board):
    session = GameSession(board)
    protocol = LineProtocol(session)
    shown = [protocol.first_line(), repr(mswp.Game(board))]
    shown += [protocol.answer(f"mark {cell}") for cell in range(6, 2, -1)]
    shown += [protocol.answer("reveal 2"), protocol.answer("mark 1")]
    analysis = Analysis(session.position, NEVER)
    shown += [coach.hint(analysis), coach.chance_overlay(analysis)]
    review = mswp.review(session.recording)
    return shown + [mswp.render(review, format) for format in ("text", "json", "html")]


@pytest.mark.parametrize("board", BOARDS[1:])
def test_boards_that_differ_in_their_total_look_alike(board):
    for one, other in zip(all_that_is_shown(board), all_that_is_shown(BOARDS[0]), strict=True):
        assert one == other


def test_surplus_marks_do_not_win_and_the_end_tells_the_total():
    session = GameSession(BOARDS[0])
    session.flag(5)
    session.flag(1)
    assert session.outcome is None
    assert json.loads(mswp.render(mswp.review(session.recording), "json"))["mines"] is None
    session.flag(5)
    assert (session.outcome, mswp.review(session.recording).mines) == ("won", 1)


@pytest.mark.parametrize("total", [1, 2])
def test_giving_a_total_neither_corrects_nor_confirms_it(total):
    saved = mswp.render(GameSession(BOARDS[0]).recording).encode()
    with pytest.raises(mswp.ParseError, match="hides their number"):
        mswp.load(saved, total=total)
