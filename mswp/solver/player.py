"""Playing one game: every forced move, and a guess only when there is none."""

from collections.abc import Generator, Iterator
from numbers import Integral
from random import Random

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.errors import Error, Undecided, note
from mswp.game import Game
from mswp.inference.deducer import Deducer
from mswp.inference.engines import Engine, find_engine
from mswp.inference.problem import Forced
from mswp.limits import Deadline
from mswp.moves import Action, Move, Outcome
from mswp.plugin.entries import Entry
from mswp.plugin.registry import Plugins, registry
from mswp.position import Position
from mswp.solver.analysis import Analysis
from mswp.solver.puzzles import playable
from mswp.solver.solution import Solution, explained_moves
from mswp.solver.strategies import lookahead
from mswp.solver.strategies.simple import alike_guesses, safest
from mswp.solver.strategy_lookup import Strategy, ask, find_strategy


def solve(
    board: Board | Game | Position,
    *,
    engine: str = "cpsat",
    strategy: str | Strategy | None = None,
    seed: int = 0,
    guess: bool = True,
    explain: bool = False,
    time_limit: float | None = None,
    plugins: Plugins = (),
) -> Solution:
    """Play a board to its end, or play a game on from where it stands.

    With `guess=False` it stops where a guess is needed. With `explain`, each proved move has its
    `steps` and a `reason`. The default strategy is `best`, or `safest` without the kernel or
    under a variant.
    A position can be played if it gives all its mines, or if only one layout fits it.
    """
    chosen = find_engine(engine)
    deadline = Deadline(time_limit)
    game = board if isinstance(board, Game) else Game(playable(board, "this", deadline))
    guesser = find_strategy(strategy, registry(plugins), game.classic) if guess else None
    if not isinstance(seed, Integral):
        raise Error(f"the seed must be a whole number, not {seed!r:.60}")
    solution = lazy_solution(game, chosen, guesser, int(seed), deadline, explain)
    solution.moves  # noqa: B018  (plays the game)
    for move in solution if explain and time_limit else ():
        move.reason  # noqa: B018  (while there is time)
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
    player = _Player(game, engine, deadline)
    solution = Solution(player.start, player.play(strategy, Random(seed)), engine.name)
    return (
        Solution(player.start, explained_moves(solution, deadline), engine.name)
        if explain
        else solution
    )


class _Player:
    """Plays through a game's public moves alone. It orders the moves, so no engine does."""

    def __init__(self, game: Game, engine: Engine, deadline: Deadline) -> None:
        self.start = game.position
        self._game = game
        self._complete = engine.complete
        self._deadline = deadline
        self._knowledge = Deducer(self.start, engine, deadline)
        self._cells = cells_of(self.start.graph)
        self._marks = len(self.start.marks)
        # Marks that were there before are no evidence, and go when they are in the way.
        doubtful = self.start.marks - self.start.known
        self._doubtful = set(map(self._cells.index.__getitem__, doubtful))

    def play(self, strategy: Entry | None, rng: Random) -> Generator[Move, None, Outcome]:
        try:
            while not self._over:
                if found := self._knowledge.learn():
                    yield from self._act(found)
                elif strategy is None:
                    return "stuck" if self._complete else "undecided"
                else:
                    yield from self._guess(strategy, rng)
        except Undecided as error:
            note(f"undecided: {error}")
            return "undecided"
        return "won" if self._game.won else "lost"

    @property
    def _over(self) -> bool:
        return self._game.lost or self._game.won

    def _act(self, found: Forced) -> Iterator[Move]:
        self._deadline.check()
        for i, mine in found.items():
            if self._over:
                return
            if mine:
                yield from self._mark(i)
            elif i not in self._knowledge.revealed:
                if i in self._doubtful:
                    yield from self._unmark({i})
                yield self._move("reveal", self._cells.nodes[i])

    def _guess(self, strategy: Entry, rng: Random) -> Iterator[Move]:
        self._deadline.check()
        yield from self._unmark(self._doubtful)
        forced = self._knowledge.proved if self._complete else None
        analysis = Analysis(self._game.position, self._deadline, in_play=True, forced=forced)
        # Asking costs a look at every cell, so a long run of blind guesses comes at once.
        cells = alike_guesses(analysis.position) if strategy.function is safest else []
        if name := lookahead.name_of(strategy.function):
            cells = lookahead.guesses(name, analysis.position, analysis, rng, self._deadline)
        for cell in cells or [ask(strategy, analysis, rng)]:
            if not self._over:
                self._deadline.check()
                yield self._move("reveal", cell, guess=True)

    def _mark(self, i: int) -> Iterator[Move]:
        if i in self._doubtful:
            self._doubtful.remove(i)
            return
        if self._marks == self.start.total:
            yield from self._unmark(self._doubtful)
        self._marks += 1
        yield self._move("mark", self._cells.nodes[i])

    def _unmark(self, cells: set[int]) -> Iterator[Move]:
        for i in sorted(cells):
            self._doubtful.remove(i)
            self._marks -= 1
            yield self._move("unmark", self._cells.nodes[i])

    def _move(self, action: Action, cell: Cell, guess: bool = False) -> Move:
        move = self._game.play(action, cell, guess)
        if move.opened or move.clues:
            self._knowledge.see(move.opened, move.clues)
            if self._doubtful:  # a 0 sweeps marks away
                self._marks -= len(self._doubtful & self._knowledge.revealed)
                self._doubtful -= self._doubtful & self._knowledge.revealed
        return move
