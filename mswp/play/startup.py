"""From what the user names to the first game."""

from random import Random

from mswp.board import Board
from mswp.errors import Error
from mswp.generator.dealer import checked_seed
from mswp.generator.request import requests
from mswp.generator.template import names_a_shape, template_of
from mswp.limits import Deadline
from mswp.play.session import Deal, GameSession
from mswp.plugin import rule_lookup
from mswp.plugin.loader import load_played
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins
from mswp.position import Position
from mswp.rules import RuleNames
from mswp.solver.puzzles import playable, puzzle_board


def first_session(
    source: str | Board | Position | Recording,
    *,
    mines: int | None = None,
    variant: RuleNames = None,
    no_guess: bool = False,
    difficulty: int | None = None,
    start: str | None = None,
    seed: int | None = None,
    topology: str | None = None,
    parser: str | None = None,
    symbols: str | None = None,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> GameSession:
    """A SPEC, an untouched position or anything with `mines` is dealt on. A board is played.

    So is a position that one layout fits. A saved game goes on from where it was left.
    """
    if not isinstance(source, str | Board | Position | Recording):
        raise Error(f"expected a SPEC, a graph or a file, not {type(source).__name__}")
    no_guess = no_guess or difficulty is not None
    name = source if isinstance(source, str) else "this"
    if not isinstance(source, Recording) and names_a_shape(source):
        blank = template_of(source, mines, topology, parser, plugins, symbols, variant)
    else:
        given = (
            load_played(source, parser, topology, plugins, symbols)
            if isinstance(source, str)
            else source
        )
        if isinstance(given, Recording):
            if mines is None and not (given.foreign or no_guess or start or variant):
                return GameSession.resume(given)
            given = given.start if mines is None else given.board
        if mines is None and given.total != 0:
            varied = rule_lookup.with_variant(given, rule_lookup.variant(variant, plugins=plugins))
            if board := _own_board(varied, name, Deadline(time_limit)):
                if no_guess or start:
                    raise Error(f"{name} has its own mines: to deal new ones, give --mines")
                return GameSession(board)
        blank = template_of(given, mines, plugins=plugins, variant=variant)
    start = start or (None if no_guess else "safe")
    requests(blank.cells, blank.total, no_guess, start, None)  # refuses now what no cell allows
    if blank.variant.laws:  # and what no layout under the laws allows
        (blank.with_small_budget if no_guess else blank).draw(Random(0), Deadline(time_limit))
    return GameSession(Deal(blank, checked_seed(seed), start, no_guess, time_limit, difficulty))


def _own_board(given: Board | Position, name: str, deadline: Deadline) -> Board | None:
    if isinstance(given, Position) and not (given.numbers or given.clues or given.marks):
        return puzzle_board(given, deadline) if given.groups else None
    return playable(given, name, deadline)
