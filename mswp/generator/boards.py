"""`generate`, and what it returns."""

from collections.abc import Callable
from random import Random
from typing import Any

from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.generator.dealer import checked_seed
from mswp.generator.makers import board_maker, puzzle_maker
from mswp.generator.template import BoardTemplate, GraphSource, template_of
from mswp.limits import Deadline, Overrun, time_limited
from mswp.plugin.registry import Plugins
from mswp.position import require_non_negative
from mswp.rules import RuleNames


class Boards(list[Any]):
    """A list of boards, or of puzzles, that also tells how they were made."""

    seed: int
    """The seed that gives these boards again."""
    repaired: int = 0
    """How many of them had mines moved after the deal."""
    uniform: bool = True
    """Whether every layout that meets the request from a start cell was equally likely."""


@time_limited
def generate(
    source: GraphSource | BoardTemplate,
    *,
    mines: int | None = None,
    variant: RuleNames = None,
    no_guess: bool = False,
    difficulty: int | None = None,
    puzzle: bool = False,
    hide_total: bool = False,
    count: int = 1,
    seed: int | None = None,
    start: str | None = None,
    first: Cell | None = None,
    time_limit: float | None = None,
    topology: str | None = None,
    parser: str | None = None,
    symbols: str | None = None,
    plugins: Plugins = (),
    progress: Callable[[int], object] | None = None,
) -> Boards:
    """A list of `count` random boards for a SPEC, a file or a graph.

    With `no_guess`, each is proved to be won without a guess from its one revealed cell, or
    under a `variant` or with groups from as many as it needs.
    A `puzzle` is a position instead, which one layout fits and no clue of which can be spared.
    `difficulty` is the size of the hardest step of either, and implies `no_guess`.
    `first` is the start cell, and `start` the promise about it: "safe", "opening" (it shows 0) or
    "any" (no cell is revealed). `progress` is called with the number of boards done.
    Raises `mswp.Error` if the request is impossible, or if the time or the work runs out.
    """
    deadline, count = Deadline(time_limit), require_non_negative(count, "the number of boards")
    if not (progress is None or callable(progress)):
        raise Error(f"progress must be a function, not {progress!r:.60}")
    boards = Boards()
    boards.seed = checked_seed(seed)
    blank = template_of(source, mines, topology, parser, plugins, symbols, variant)
    if difficulty is not None and not (
        difficulty := require_non_negative(difficulty, "the difficulty")
    ):
        raise Error("the difficulty must be at least 1")
    if hide_total and not puzzle:
        raise Error("only a puzzle can hide its total")
    no_guess = no_guess or difficulty is not None
    blank = blank.with_small_budget if no_guess or puzzle else blank
    if not puzzle:
        make = board_maker(blank, no_guess, difficulty, start, first, deadline)
    elif start is None and first is None:
        make = puzzle_maker(blank, not hide_total, difficulty, deadline)
    else:
        raise Error("a puzzle has no start cell")
    for done in range(count):
        rng = Random(done << 64 | boards.seed)
        try:
            deadline.check()
            made = make(rng)
        except (Undecided, Overrun) as error:
            after = f" after {done} of {count} boards" if count > 1 else ""
            raise Undecided(f"{error}{after} (seed {boards.seed})") from None
        boards.append(made.item)
        boards.repaired += made.repaired
        boards.uniform &= made.uniform
        if progress:
            progress(len(boards))
    return boards
