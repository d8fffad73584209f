"""Fair boards and puzzles from a level that somebody designed, whose mines stay where they are."""

from random import Random

import networkx as nx

from mswp.board import Board
from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.explain.difficulty import solve_by_steps
from mswp.generator.givens import at_difficulty, with_givens
from mswp.generator.makers import Made, Maker, tries
from mswp.generator.puzzles import has_one_layout, puzzle_of, shown_position
from mswp.generator.request import Impossible
from mswp.generator.template import GraphSource, names_a_shape
from mswp.limits import Deadline
from mswp.plugin import rule_lookup
from mswp.plugin.loader import load
from mswp.plugin.registry import Plugins
from mswp.position import Position
from mswp.rules import RuleNames
from mswp.solver.puzzles import playable

_REPEATS = 10  # choices in a row that were made before, after which one is given again


def level_of(
    source: GraphSource,
    topology: str | None,
    parser: str | None,
    plugins: Plugins,
    symbols: str | None,
    variant: RuleNames,
    deadline: Deadline,
) -> Board:
    """The board in a source. `variant` adds to its rules."""
    if isinstance(source, nx.Graph) or names_a_shape(source):
        raise Error("a size or a graph has no mines to keep: give a level")
    if isinstance(source, Board | Position):
        level = rule_lookup.with_variant(source, rule_lookup.variant(variant, plugins=plugins))
    else:
        level = load(
            source,
            parser=parser,
            topology=topology,
            symbols=symbols,
            variant=variant,
            plugins=plugins,
        )
    board = playable(level, "the level", deadline)
    if not board.mines:
        raise Error("the level has no mines to keep")
    return board


def level_maker(
    level: Board, puzzle: bool, hide_total: bool, difficulty: int | None, deadline: Deadline
) -> Maker:
    """Each call adds another choice of givens to the level, as long as one is found."""
    total = not (hide_total or level.total_hidden)
    if puzzle and not has_one_layout(level, total, deadline):
        raise Impossible("even with every safe cell revealed, several layouts fit")
    if difficulty is not None:
        _refuse_if_easier(level, puzzle, total, difficulty, deadline)
    chosen: set[tuple[Cell, ...]] = set()

    def attempt(rng: Random) -> Board | Position | None:
        if puzzle:
            return puzzle_of(level, total, difficulty, rng, deadline)
        if difficulty is None:
            return with_givens(level, rng, deadline, minimal=True)
        return at_difficulty(level, difficulty, rng, deadline, minimal=True)

    def make(rng: Random) -> Made:
        made, repeats = None, 0
        for _ in tries(level.graph, 0, deadline):
            if (item := attempt(rng)) is not None:
                made, repeats = Made(item, added=_added(level, item)), repeats + 1
                if made.added not in chosen or not made.added or repeats == _REPEATS:
                    break
        if made is None:
            raise Undecided(
                f"found no givens for difficulty {difficulty}, though some may exist:"
                " change the difficulty, or give a time limit to search for longer"
            )
        chosen.add(made.added)
        return made

    return make


def _refuse_if_easier(
    level: Board, puzzle: bool, total: bool, difficulty: int, deadline: Deadline
) -> None:
    start = shown_position(level, level.revealed, total) if puzzle else None
    own = solve_by_steps(level, difficulty - 1, deadline, start) if difficulty > 1 else None
    if own and own.difficulty is not None:
        raise Impossible(
            f"the level already has difficulty {own.difficulty}, and more givens make it no harder"
        )


def _added(level: Board, item: Board | Position) -> tuple[Cell, ...]:
    shown = item.revealed if isinstance(item, Board) else {*item.numbers, *item.clues}
    added = shown - level.revealed - level.known
    return tuple(cell for cell in level.graph if cell in added)
