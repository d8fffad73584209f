"""No-guess boards under a variant: the layout stays as dealt, and more cells are revealed.

One revealed cell is seldom enough. Under `liar` it never is, since no value proves a cell safe.
"""

from collections.abc import Sequence
from random import Random

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.game import Game
from mswp.inference.constraints import Forced
from mswp.inference.engines import AUTO
from mswp.inference.secret_variables import cells_only
from mswp.limits import Deadline
from mswp.solver.forced_play import Player

_ENDGAME = 24  # unknown cells, up to which an engine is asked about laws and other clues
_CELLS_PLAYED = 20_000  # to find the revealed cells that are not needed


def with_givens(board: Board, rng: Random, deadline: Deadline) -> Board:
    """The board with enough more cells revealed to be won without a guess."""
    player, givens = Player(Game(board), AUTO, deadline), []
    while not _reaches(player, None, deadline):
        givens.append(cell := rng.choice(_candidates(board, player.deducer.proved)))
        player.move("reveal", cells_of(board.graph).nodes[cell])
    # An early one may follow from later ones. The last was needed beside all the others.
    for cell in givens[:-1][: _CELLS_PLAYED // len(board.graph)]:
        others = [other for other in givens if other != cell]
        if _reaches(Player(Game(_revealing(board, others)), AUTO, deadline), cell, deadline):
            givens = others
    return _revealing(board, givens)


def at_difficulty(board: Board, most: int, rng: Random, deadline: Deadline) -> Board | None:
    """The board with more cells revealed wherever steps of `most` clues stop, if it needs such."""
    nodes, givens, rest, hardest = cells_of(board.graph).nodes, list[int](), board, 0
    while (result := solve_by_steps(rest, most, deadline)).difficulty is None:
        hardest = max([hardest, *result.sizes])
        givens.append(rng.choice(_candidates(board, result.proved)))
        # Steps are slow under laws, so play goes on from where it stopped.
        proved = {nodes[i] for i in cells_only([*result.proved, givens[-1]])}
        rest = board.__replace__(revealed=proved - board.mines, known=proved & board.mines)
    if max(hardest, result.difficulty) < most:
        return None
    board = _revealing(board, givens)
    return board if not givens or solve_by_steps(board, most, deadline).difficulty == most else None


def _revealing(board: Board, givens: Sequence[int]) -> Board:
    nodes = cells_of(board.graph).nodes
    return board.__replace__(revealed=board.revealed.union(nodes[i] for i in givens))


def _reaches(player: Player, goal: int | None, deadline: Deadline) -> bool:
    """Play on until all is revealed or the goal is proved. False if play stops before."""

    def done() -> bool:
        return player.game.cleared or player.game.won or goal in player.deducer.proved

    try:
        # Revealing one more cell is cheaper than a hard proof, and kinder to the player.
        return done() or any(done() for _ in player.forced_moves(engine_cells=_ENDGAME))
    except Undecided:
        deadline.check()
        return done()


def _candidates(board: Board, proved: Forced) -> list[int]:
    """The safe cells worth revealing: at first those that open others, then those nearby."""
    cells = cells_of(board.graph)
    safe = [i for i, cell in enumerate(cells.nodes) if i not in proved and cell not in board.mines]
    if opened := {i for i, mine in proved.items() if not mine}:
        return [i for i in safe if not opened.isdisjoint(cells.neighbours[i])] or safe
    return [i for i in safe if _opens(board, cells.nodes[i])] or safe


def _opens(board: Board, cell: Cell) -> bool:
    if clue := board.clues.get(cell):
        return bool(clue.opens(board.graph, cell))
    return board.mines.isdisjoint(board.graph[cell])
