"""Playing one game: every forced move, and a guess only when there is none."""

from collections.abc import Generator, Iterator
from contextlib import nullcontext
from numbers import Integral
from random import Random

from mswp.board import Board
from mswp.errors import Error, Undecided, note
from mswp.game import Game
from mswp.inference.engines import Engine, find_engine
from mswp.limits import Deadline, Overrun
from mswp.moves import Move, Outcome
from mswp.plugin.entries import Entry
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins, registry
from mswp.position import Position
from mswp.solver.analysis import Analysis
from mswp.solver.forced_play import Player
from mswp.solver.puzzles import playable
from mswp.solver.solution import Solution, explained_moves
from mswp.solver.strategies import lookahead
from mswp.solver.strategies.simple import alike_guesses, safest
from mswp.solver.strategy_lookup import Strategy, ask, strategy_for


def solve(
    board: Board | Game | Position | Recording,
    *,
    engine: str = "cpsat",
    strategy: str | Strategy | None = None,
    seed: int = 0,
    guess: bool = True,
    explain: bool = False,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> Solution:
    """Play a board to its end, and return the `Solution`.

    Args:
        board: A board, a game to continue, a position that includes all its mines, a puzzle that
            exactly one layout fits, or a recording, which starts at its first click.
        engine: What finds the forced cells: `"cpsat"`, `"count"`, `"auto"` or `"single-point"`.
        strategy: What chooses guesses: a name, or a function as for `register_strategies`. The
            default is `"best"`, or `"safest"` without the kernel or under a variant.
        seed: The seed of the strategy's random numbers.
        guess: If false, stop with the outcome `"stuck"` when a guess is needed.
        explain: Whether to give each proved move its `steps` and `reason`.
        time_limit: The seconds after which the outcome is `"undecided"`.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: If the board cannot be played, or an argument is invalid.
    """
    chosen = find_engine(engine)
    deadline = Deadline(time_limit)
    with deadline.enforced():
        game = board if isinstance(board, Game) else Game(playable(board, "this", deadline))
    guesser = strategy_for(game, strategy, registry(plugins)) if guess else None
    if not isinstance(seed, Integral):
        raise Error(f"the seed must be a whole number, not {seed!r:.60}")
    solution = lazy_solution(game, chosen, guesser, int(seed), deadline, explain)
    # A time limit interrupts at any point, which must not leave the caller's own game in mid-move.
    with nullcontext() if game is board else deadline.enforced():
        solution.finish(with_reasons=explain and time_limit is not None)
    return solution


def lazy_solution(
    board: Board | Game,
    engine: Engine,
    strategy: Entry | None,
    seed: int,
    deadline: Deadline,
    explain: bool = False,
) -> Solution:
    """A solution that is played as it is read. With no strategy, it never guesses."""
    game = board if isinstance(board, Game) else Game(board)
    player = Player(game, engine, deadline)
    solution = Solution(player.start, _play(player, strategy, Random(seed), deadline), engine.name)
    return (
        Solution(player.start, explained_moves(solution, deadline), engine.name)
        if explain
        else solution
    )


def _play(
    player: Player, strategy: Entry | None, rng: Random, deadline: Deadline
) -> Generator[Move, None, Outcome]:
    try:
        yield from player.forced_moves()
        while not player.over:
            if strategy is None:
                return "stuck" if player.engine.complete else "undecided"
            yield from _guess(player, strategy, rng, deadline)
            yield from player.forced_moves()
    except (Undecided, Overrun) as error:
        note(f"undecided: {error}")
        return "undecided"
    return "won" if player.game.won else "lost"


def _guess(player: Player, strategy: Entry, rng: Random, deadline: Deadline) -> Iterator[Move]:
    deadline.check()
    yield from player.remove_unproved_marks()
    forced = player.deducer.proved if player.engine.complete else None
    analysis = Analysis(player.game.position, deadline, in_play=True, forced=forced)
    # Asking costs a look at every cell, so a long run of blind guesses comes at once.
    cells = alike_guesses(analysis.position) if strategy.function is safest else []
    if name := lookahead.name_of(strategy.function):
        cells = lookahead.guesses(name, analysis.position, analysis, rng, deadline)
    if not cells:
        with deadline.enforced():
            cells = [ask(strategy, analysis, rng)]
    for cell in cells:
        if not player.over:
            deadline.check()
            yield player.move("reveal", cell, guess=True)
