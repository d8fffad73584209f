"""Playing one game: every forced move, and a guess only when there is none."""

from collections.abc import Generator, Iterator, Mapping
from random import Random

from mswp.board import Board
from mswp.cells import Cell, cells_of
from mswp.deduce.constraints import Forced, total_may_matter
from mswp.deduce.engines import ENGINES, Engine, Memo, single_point
from mswp.deduce.frontier import Frontier
from mswp.errors import Undecided, note, unknown
from mswp.game import Game
from mswp.host.entries import Entry
from mswp.host.loading import as_board
from mswp.host.registry import Plugins, registry
from mswp.limits import Deadline
from mswp.moves import Move, Outcome
from mswp.position import Position
from mswp.solving.analysis import Analysis
from mswp.solving.solution import Solution, explaining
from mswp.solving.strategy import Strategy, ask, find_strategy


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

    With `guess=False` it stops where a guess is needed. With `explain`, each proved move has a
    `reason`. The default strategy is `best`, or `safest` without the kernel. A position can be
    played only if it gives all its mines.
    """
    if engine not in ENGINES:
        raise unknown("engine", engine, ENGINES)
    board = as_board(board, "this") if isinstance(board, Position) else board
    guesser = find_strategy(strategy, registry(plugins)) if guess else None
    solution = lazy_solution(board, ENGINES[engine], guesser, seed, Deadline(time_limit), explain)
    solution.moves  # noqa: B018  (plays the game)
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
    solution = Solution(player.start, player.play(strategy, Random(seed)))
    return Solution(player.start, explaining(solution, deadline)) if explain else solution


class _Player:
    """Plays through a game's public moves alone. It orders the moves, so no engine does."""

    def __init__(self, game: Game, engine: Engine, deadline: Deadline) -> None:
        self.start = game.position
        self._game = game
        self._engine = engine
        self._memo = Memo(engine, deadline)
        self._deadline = deadline
        self._cells = cells_of(self.start.graph)
        self._frontier = Frontier()
        self._revealed: set[int] = set()
        self._marks = len(self.start.marks)
        # Marks that were there before are no evidence, and go when they are in the way.
        self._doubtful = set(map(self._cells.index.__getitem__, self.start.marks))
        self._see(self.start.numbers)

    def play(self, strategy: Entry | None, rng: Random) -> Generator[Move, None, Outcome]:
        try:
            while not self._over:
                for _, found in self._frontier.single_points():
                    yield from self._act(found)
                    if self._over:
                        break
                else:
                    if found := self._deduce():
                        yield from self._act(found)
                    elif strategy is None:
                        return "undecided" if self._engine is single_point else "stuck"
                    else:
                        yield from self._guess(strategy, rng)
        except Undecided as error:
            note(f"undecided: {error}")
            return "undecided"
        return "won" if self._game.won else "lost"

    @property
    def _over(self) -> bool:
        return self._game.lost or self._game.won

    def _deduce(self) -> Forced:
        """What the engine finds in the components that changed, or else with the total."""
        found: Forced = {}
        for component in self._frontier.changed_components():
            found |= self._memo.forced(component)
        if not found:
            problem = self._frontier.problem(range(len(self._cells.nodes)), self.start.total)
            if total_may_matter(problem):
                found = self._engine(problem, self._deadline)
        found = dict(sorted(found.items()))
        for i, mine in found.items():
            self._frontier.settle(i, mine)
        return found

    def _act(self, found: Forced) -> Iterator[Move]:
        self._deadline.check()
        for i, mine in found.items():
            if self._over:
                return
            if mine:
                yield from self._mark(i)
            elif i not in self._revealed:
                yield from self._unmark(self._doubtful & {i})
                yield self._reveal(self._cells.nodes[i])

    def _guess(self, strategy: Entry, rng: Random) -> Iterator[Move]:
        self._deadline.check()
        yield from self._unmark(self._doubtful)
        forced = None if self._engine is single_point else self._frontier.settled
        analysis = Analysis(self._game.position, self._deadline, in_play=True, forced=forced)
        yield self._reveal(ask(strategy, analysis, rng), guess=True)

    def _reveal(self, cell: Cell, guess: bool = False) -> Move:
        opened = self._game.reveal(cell)
        self._see(opened)
        return Move("reveal", cell, guess, opened=opened)

    def _mark(self, i: int) -> Iterator[Move]:
        if i in self._doubtful:
            self._doubtful.remove(i)
            return
        if self._marks == self.start.total:
            yield from self._unmark(self._doubtful)
        self._game.mark(self._cells.nodes[i])
        self._marks += 1
        yield Move("mark", self._cells.nodes[i])

    def _unmark(self, cells: set[int]) -> Iterator[Move]:
        for i in sorted(cells):
            self._game.unmark(self._cells.nodes[i])
            self._doubtful.remove(i)
            self._marks -= 1
            yield Move("unmark", self._cells.nodes[i])

    def _see(self, numbers: Mapping[Cell, int]) -> None:
        opened = sorted((self._cells.index[cell], number) for cell, number in numbers.items())
        for i, _ in opened:
            self._revealed.add(i)
            self._frontier.settle(i, False)
            if i in self._doubtful:  # a 0 swept the mark away
                self._doubtful.remove(i)
                self._marks -= 1
        for i, number in opened:
            if number:
                self._frontier.add(i, self._cells.neighbours[i], number)
