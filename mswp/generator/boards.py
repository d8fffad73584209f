"""`generate`, and what it returns."""

from collections.abc import Callable
from random import Random
from typing import Any

from mswp.cells import Cell
from mswp.errors import Error, Undecided
from mswp.generator.dealer import checked_seed
from mswp.generator.levels import level_maker, level_of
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
    added: list[tuple[Cell, ...]]
    """With `keep_mines`, the cells that each board reveals beside the level's own."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.seed = seed
        self.added = []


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
    keep_mines: bool = False,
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
    """Return a list of random boards or pencil puzzles, or of fair versions of a level.

    Args:
        source: A board size such as "9x9/10", a file, a graph, a board or a position.
        mines: The number of mines, in place of the source's.
        variant: Rules to add to the source's.
        no_guess: Give only boards that are proved to be won without a guess.
        difficulty: The number of clues in the hardest step. It implies `no_guess`.
        puzzle: Give positions that one layout fits, and no clue of which can be spared.
        hide_total: The puzzles do not give their number of mines.
        keep_mines: Keep all that the source has, and reveal safe cells until it needs no guess.
        count: How many to give.
        seed: Gives the same boards again. By default, a fresh one is drawn.
        start: What the start cell is: "safe", an "opening" that shows 0, or "any" for no start.
        first: The start cell. By default it is drawn at random.
        time_limit: Seconds to search for, in place of the built-in budget.
        topology: The shape of a board size, or of a file that does not state one.
        parser: The format of the file. By default it is detected.
        symbols: What the characters of the file mean, as for `load`.
        plugins: Plugins to use beside the installed ones.
        progress: A function that is called with the number of boards done.

    Raises:
        Error: If the request is impossible, or if the time or the budget runs out.
    """
    deadline, count = Deadline(time_limit), require_non_negative(count, "the number of boards")
    if not (progress is None or callable(progress)):
        raise Error(f"progress must be a function, not {progress!r:.60}")
    if difficulty is not None:
        difficulty = require_non_negative(difficulty, "the difficulty")
        if difficulty < 1:
            raise Error("the difficulty must be at least 1")
    if hide_total and not puzzle:
        raise Error("only a puzzle can hide its total")
    has_start = start is not None or first is not None
    if puzzle and has_start:
        raise Error("a puzzle has no start cell")
    boards = Boards(checked_seed(seed))
    if keep_mines:
        if mines is not None or has_start or isinstance(source, BoardTemplate):
            raise Error("a level that keeps its mines also keeps their number and its start")
        level = level_of(source, topology, parser, plugins, symbols, variant, deadline)
        make = level_maker(level, puzzle, hide_total, difficulty, deadline)
    else:
        template = template_of(source, mines, topology, parser, plugins, symbols, variant)
        no_guess = no_guess or difficulty is not None
        if no_guess or puzzle:
            template = template.with_small_budget
        if puzzle:
            make = puzzle_maker(template, not hide_total, difficulty, deadline)
        else:
            make = board_maker(template, no_guess, difficulty, start, first, deadline)
    for done in range(count):
        rng = Random(done << 64 | boards.seed)
        try:
            deadline.check()
            made = make(rng)
        except (Undecided, Overrun) as error:
            after = f" after {done} of {count} boards" if count > 1 else ""
            raise Undecided(f"{error}{after} (seed {boards.seed})") from None
        boards.append(made.item)
        boards.added.append(made.added)
        boards.repaired += made.repaired
        boards.uniform &= made.uniform
        if progress:
            progress(len(boards))
    return boards
