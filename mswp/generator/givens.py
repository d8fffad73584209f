"""Making a board fair without moving its mines, by revealing more cells at the start."""

from collections.abc import Sequence
from math import inf
from random import Random

from mswp.board import Board
from mswp.budgets import budgets
from mswp.cells import Cell, cell_name, cells_of
from mswp.errors import Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.game import Game
from mswp.generator.request import Impossible
from mswp.inference.constraints import Forced
from mswp.inference.engines import AUTO
from mswp.inference.secret_variables import cells_only
from mswp.limits import Deadline
from mswp.solver.forced_play import Player

_ENDGAME = 24  # unknown cells, up to which a quick search asks an engine


def with_givens(board: Board, rng: Random, deadline: Deadline, minimal: bool = False) -> Board:
    """Return the board with enough more cells revealed to be won without a guess.

    If `minimal`, it needs a guess without any one of them. Otherwise a cell is revealed in place
    of a hard proof, which is quicker and kinder to the player.
    """
    engine_cells = inf if minimal else _ENDGAME
    player, givens = Player(Game(board), AUTO, deadline), []
    while not _reaches(player, None, engine_cells, deadline):
        givens.append(cell := rng.choice(_candidates(board, player.deducer.proved)))
        player.move("reveal", cells_of(board.graph).nodes[cell])
    # An early one may follow from later ones. The last was needed beside all the others.
    tested = len(givens) if minimal else budgets().replayed_cells // len(board.graph)
    for cell in givens[:-1][:tested]:
        others = [other for other in givens if other != cell]
        player = Player(Game(_revealing(board, others)), AUTO, deadline)
        if _reaches(player, cell, engine_cells, deadline):
            givens = others
    return _revealing(board, givens)


def at_difficulty(
    board: Board, most: int, rng: Random, deadline: Deadline, minimal: bool = False
) -> Board | None:
    """Reveal more cells wherever steps of `most` clues stop. None if smaller steps then win.

    If `minimal`, such steps do not win without any one of those cells.
    """
    nodes, givens, rest = cells_of(board.graph).nodes, list[int](), board
    while (result := solve_by_steps(rest, most, deadline)).difficulty is None:
        givens.append(rng.choice(_candidates(board, result.proved)))
        # Steps are slow under laws, so play goes on from where it stopped.
        proved = {nodes[i] for i in cells_only([*result.proved, givens[-1]])}
        rest = board.__replace__(revealed=proved - board.mines, known=proved & board.mines)
    for cell in givens[:-1] if minimal else ():
        others = [other for other in givens if other != cell]
        if solve_by_steps(_revealing(board, others), most, deadline).difficulty is not None:
            givens = others
    if givens:
        board = _revealing(board, givens)
        result = solve_by_steps(board, most, deadline)
    return board if result.difficulty == most else None


def _revealing(board: Board, givens: Sequence[int]) -> Board:
    nodes = cells_of(board.graph).nodes
    return board.__replace__(revealed=board.revealed.union(nodes[i] for i in givens))


def _reaches(player: Player, goal: int | None, engine_cells: float, deadline: Deadline) -> bool:
    """Play on until the game is as good as won or the goal is proved. False if play stops first."""

    def done() -> bool:
        game = player.game
        rest_are_mines = game.cleared and player.start.total is not None
        return rest_are_mines or game.won or goal in player.deducer.proved

    try:
        return done() or any(done() for _ in player.forced_moves(engine_cells))
    except Undecided:
        deadline.check()
        if engine_cells == inf:  # only a quick search may take a hard proof for a guess
            raise
        return done()


def _candidates(board: Board, proved: Forced) -> list[int]:
    """The safe cells worth revealing: at first those that open others, then those nearby."""
    cells = cells_of(board.graph)
    unknown = [i for i in range(len(cells.nodes)) if i not in proved]
    if not (safe := [i for i in unknown if cells.nodes[i] not in board.mines]):
        mine = cell_name(cells.nodes[unknown[0]], quoted=True)
        raise Impossible(f"even with every safe cell revealed, the mine {mine} is not proved")
    if opened := {i for i, mine in proved.items() if not mine}:
        return [i for i in safe if not opened.isdisjoint(cells.neighbours[i])] or safe
    return [i for i in safe if _opens(board, cells.nodes[i])] or safe


def _opens(board: Board, cell: Cell) -> bool:
    if clue := board.clues.get(cell):
        return bool(clue.opens(board.graph, cell))
    return board.mines.isdisjoint(board.graph[cell])
