"""A variant's analysis and play, held against an enumeration of the layouts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, islice
from math import isclose
from random import Random

from mswp import predicates
from mswp.board import Board
from mswp.cells import Graph, cell_name
from mswp.game import Game
from mswp.position import Position
from mswp.rules import Variant
from mswp.solver.analyser import analyse
from mswp.solver.player import solve

_LAYOUTS_TRIED = 3000  # for each total


def boards(graph: Graph, variant: Variant, count: int) -> Iterator[Board]:
    """Random boards that obey the laws, with a few cells revealed."""
    rng, cells = Random(0), list(graph)
    lawful = []
    for total in range(1, len(cells)):
        blank = Position(graph, total=total, variant=variant)
        tried = map(frozenset, islice(combinations(cells, total), _LAYOUTS_TRIED))
        lawful += (
            [found] if (found := [one for one in tried if predicates.fits(blank, one)]) else []
        )
    for _ in range(count if lawful else 0):
        mines = rng.choice(rng.choice(lawful))
        safe = [cell for cell in cells if cell not in mines]
        known = [cell for cell in cells if cell in mines and rng.random() < 0.2]
        revealed = rng.sample(safe, rng.randint(1, min(3, len(safe))))
        yield Board(graph, mines, revealed, known=known, variant=variant, secrets=rng)


def fault(board: Board) -> str | None:
    """What the analysis of a board's start, or the solver's play from it, gets wrong."""
    start = Game(board).position
    # A layout counts once for each choice of the secrets that fits it.
    secrets = {m: [*predicates.fitting_secrets(start, m)] for m in predicates.layouts(start)}
    layouts = {mines: len(choices) for mines, choices in secrets.items()}
    whole = sum(layouts.values())
    if board.mines not in layouts:
        return "the board's own mines do not fit what it shows"
    first, *others = (set(choice.items()) for choice in chain(*secrets.values()))
    proved = dict(first.intersection(*others))
    for engine in ("cpsat", "count"):
        analysis = analyse(start, engine=engine, layouts=True)
        if analysis.layouts != len(layouts) or analysis.layout not in layouts:
            return f"{len(layouts)} layouts fit, and the engine {engine} finds others"
        if analysis.secrets != proved:
            return f"the secrets {proved} are proved, and the engine {engine} finds others"
        for cell in start.hidden:
            mined = sum(ways for mines, ways in layouts.items() if cell in mines)
            verdict = cell in analysis.safe, cell in analysis.mines
            right = isclose(analysis.probabilities[cell], mined / whole)
            if not right or verdict != (mined == 0, mined == whole):
                truth = f"a mine in {mined} of {whole} layouts"
                return f"{cell_name(cell)} is {truth}, and the engine {engine} says otherwise"
    solution = solve(board, guess=False)
    end = replace(solution.position, marks=solution.position.known)
    if solution.outcome == "lost":
        return "a move that was taken as forced loses"
    if solution.outcome != "won" and predicates.forced(end).keys() != solution.position.marks:
        return "the solver stops while a cell is forced"
    return None
