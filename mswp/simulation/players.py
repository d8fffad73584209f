"""Who plays a batch. The solver plays in the kernel where it can, and otherwise in Python."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from mswp import kernel
from mswp.cells import cells_of
from mswp.errors import Undecided
from mswp.game import Game
from mswp.inference.engines import ENGINES
from mswp.limits import Deadline
from mswp.plugin.entries import Entry
from mswp.position import Position
from mswp.simulation.batches import Batch, kernel_name, start_name
from mswp.simulation.results import LOST, OUTCOMES, STUCK, UNDECIDED, Results
from mswp.solver.player import lazy_solution
from mswp.solver.strategies import lookahead


class Cancellation:
    """Lets one thread stop the games that others are playing."""

    def __init__(self) -> None:
        self.deadline = Deadline()
        self.kernel = kernel.Player()

    def cancel(self) -> None:
        self.deadline.expire()
        self.kernel.stop()


class Player(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def strategy(self) -> Entry | None:
        """None for an outside program."""

    @property
    def in_kernel(self) -> bool:
        """Whether the kernel plays the batches that fit it."""

    def play(self, batch: Batch, cancellation: Cancellation) -> Results: ...


def play(batch: Batch, players: Sequence[Player], cancellation: Cancellation) -> list[Results]:
    """Each player's games. Once cancelled, the results are unfinished and of no use."""
    parts = []
    for part in batch.parts():
        parts.append([player.play(part, cancellation) for player in players])
        if not cancellation.deadline.left:
            break
    return [Results.joined(own) for own in zip(*parts, strict=True)]


@dataclass(frozen=True)
class Solver:
    """mswp itself. Without `guess`, the strategy only chooses the first cell."""

    strategy: Entry
    engine: str
    guess: bool

    @property
    def name(self) -> str:
        return self.strategy.name

    @property
    def in_kernel(self) -> bool:
        """The kernel decides cells by counting, so it cannot stand in for the other engines."""
        return self.engine in ("auto", "count") and kernel_name(self.strategy) is not None

    def play(self, batch: Batch, cancellation: Cancellation) -> Results:
        if name := lookahead.name_of(self.strategy.function):
            lookahead.check_usable(name, batch.fits_kernel)
        if batch.fits_kernel and self.in_kernel:
            done = batch.in_kernel(self.name, self.guess, cancellation.kernel)
            for i, guesses in () if self.guess else enumerate(done.guesses):
                if done.outcomes[i] == LOST and not guesses:
                    done.outcomes[i] = STUCK
        else:
            done = Results.undecided(len(batch.games))
        # A game that the kernel found too wide to count is played again, with the named engine.
        i = -1
        while (i := done.outcomes.find(UNDECIDED, i + 1)) >= 0 and cancellation.deadline.left:
            self._in_python(batch, i, done, cancellation.deadline)
        return done

    def _in_python(self, batch: Batch, i: int, done: Results, deadline: Deadline) -> None:
        try:
            board, first = batch.board(batch.games[i], self.strategy, deadline)
        except Undecided:
            return
        done.starts[i] = start_name(cells_of(batch.graph), first)
        if board is None:
            done.outcomes[i], done.guesses[i] = LOST, 1
            return
        game, strategy = Game(board), self.strategy if self.guess else None
        engine = ENGINES[self.engine]
        solution = lazy_solution(game, engine, strategy, batch.seed + batch.games[i], deadline)
        done.outcomes[i], done.guesses[i] = OUTCOMES.index(solution.outcome), solution.guesses
        if solution.outcome == "undecided" and not (engine.complete or self.guess):
            done.outcomes[i] = STUCK  # it cannot tell whether a guess is needed, but it needs one
        done.cleared[i] = 1.0 if game.won else share_cleared(game.position, board.total)


def share_cleared(position: Position, total: int) -> float:
    revealed = len(position.numbers) + len(position.clues.keys() - position.known)
    return revealed / max(1, len(position.graph) - total)
