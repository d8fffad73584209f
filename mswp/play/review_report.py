"""A person's game, judged: the values, and their words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from math import hypot, prod
from typing import Any, Literal, TypeAlias

from mswp.board import Board
from mswp.cells import Cell, cell_name
from mswp.explain.text.words import counted, listed, mention, odds
from mswp.moves import Move, Step
from mswp.plugin.recording import Click
from mswp.plugin.topologies import lattice
from mswp.position import Position
from mswp.solver.advice import Advice
from mswp.solver.hints import describe_steps
from mswp.solver.report import Report
from mswp.solver.strategies.playouts import WinChance

Verdict: TypeAlias = Literal[
    "first", "proved", "guess", "needless", "blunder", "flag", "wasted", "undecided"
]
Outcome: TypeAlias = Literal["won", "lost", "unfinished"]
_GUESSES = ("guess", "needless", "blunder")
_SENTENCES = {
    "first": "The first cell is not judged.",
    "proved": "This was proved.",
    "flag": "A flag risks nothing, and is no evidence.",
    "wasted": "This click did nothing.",
    "undecided": "A budget ran out before this click was judged.",
}


@dataclass(frozen=True)
class JudgedClick:
    """One click in a review.

    Attributes:
        number: Its place in the game, from 1.
        click: The click.
        verdict: The verdict, such as `"proved"` or `"needless"`.
        move: The move that it made, with all that appeared.
        lost: Whether it lost the game.
        unproved: For a guess, the cells that were not proved.
        risk: For a guess, its chance of losing.
        exact: False if the risk is an estimate.
        advice: A safe move if there was one, and otherwise the best guess.
        cost: How much more often the advised move would have won.
        proof: For a blunder on one cell, the steps that show why it had to lose.
    """

    number: int
    click: Click
    verdict: Verdict
    move: Move
    lost: bool = False
    unproved: tuple[Cell, ...] = ()
    risk: float | None = None
    exact: bool = True
    advice: Advice | None = None
    cost: WinChance | None = None
    proof: tuple[Step, ...] = ()

    @property
    def guess(self) -> bool:
        return self.verdict in _GUESSES

    @property
    def advised(self) -> bool:
        """Whether it was the guess that mswp would have made."""
        if self.advice is None or self.advice.proved or self.click.action == "mark":
            return False
        return self.unproved == (self.advice.cell,)

    def __str__(self) -> str:
        cell = self.click.cell
        place = "beside the board" if cell is None else cell_name(cell, quoted=True)
        return f"{self.click.action} {place}"

    @property
    def sentence(self) -> str:
        return " ".join(self.sentences())

    def sentences(self) -> Iterator[str]:
        ending = " It lost the game." if self.lost else ""
        if not self.guess:
            yield _SENTENCES[self.verdict] + ending
            return
        cells = listed([*map(mention, self.unproved)], "cells")
        if self.verdict == "blunder":
            yield f"A blunder: it was certain to lose.{ending}"
            if self.proof:
                yield describe_steps(self.proof)
        else:
            lead = "A needless guess" if self.verdict == "needless" else "A guess"
            risk = "unknown" if self.risk is None else odds(self.risk)
            about = "" if self.risk is None or self.exact else "an estimated "
            on = f" on {cells}" if self.click.action == "chord" else ""
            yield f"{lead}{on}, whose risk was {about}{risk}.{ending}"
        if self.advised:
            yield "No move was safe, and this was the best guess."
        elif self.advice and any(self.advice.cell in step.safe for step in self.proof[-2:]):
            yield f"A safe move existed at {mention(self.advice.cell)}."
        elif self.advice and self.advice.proved:
            yield f"A safe move existed. {self.advice.why}"
        elif self.advice and self.verdict == "guess":
            yield f"No move was safe. The best guess: {self.advice.why}"
        elif self.advice:
            yield f"The best move: {self.advice.why}"
        if self.cost and not self.advised:
            least = "at least " if len(self.unproved) > 1 and self.verdict != "blunder" else ""
            yield f"Cost: {least}{_points(self.cost.chance, self.cost.error)}."

    def as_dict(self) -> dict[str, Any]:
        advice, cell = self.advice, self.click.cell
        return {
            "number": self.number,
            "action": self.click.action,
            "cell": None if cell is None else cell_name(cell),
            "seconds": self.click.seconds,
            "verdict": self.verdict,
            "guess": self.guess,
            "lost": self.lost,
            "unproved": [*map(cell_name, self.unproved)],
            "risk": self.risk,
            "exact": self.exact,
            "best": advice
            and {"action": advice.action, "cell": cell_name(advice.cell), "why": advice.why},
            "cost": _cost_as_dict(self.cost),
            "sentence": self.sentence,
        }


@dataclass(frozen=True)
class Review(Report):
    """The result of `review`.

    `mines` and the 3BV figures are None while a game with a hidden total is unfinished.

    Attributes:
        board: The board.
        start: The position before the first click.
        moves: Every click, with its verdict.
        outcome: `"won"`, `"lost"` or `"unfinished"`.
        mines: The number of mines.
        bbbv: The board's 3BV. `openings` and `islands` are also as in a `Rating`.
        bbbv_solved: The part of the 3BV that the player cleared.
        seconds: The length of the game, if it is known.
        undone: The number of clicks that were taken back.
        no_costs: Why the guesses have no costs, or None.
        stopped: Which budget ran out, or None.
    """

    board: Board = field(repr=False)
    start: Position = field(repr=False)
    moves: tuple[JudgedClick, ...] = field(repr=False)
    outcome: Outcome
    mines: int | None
    bbbv: int | None
    openings: int | None
    islands: int | None
    bbbv_solved: int | None
    seconds: float | None
    undone: int
    no_costs: str | None
    stopped: str | None
    source: str | None = field(default=None, compare=False)
    """The file that the game was read from."""
    player: str | None = None
    date: datetime | None = None
    zini: int | None = None

    @property
    def won(self) -> bool:
        """Whether the game was won."""
        return self.outcome == "won"

    @property
    def clicks(self) -> int:
        """The number of clicks."""
        return len(self.moves)

    @property
    def efficiency(self) -> float | None:
        """The 3BV that was solved, divided by the clicks."""
        if self.bbbv_solved is None or not self.clicks:
            return None
        return self.bbbv_solved / self.clicks

    @property
    def guesses(self) -> tuple[JudgedClick, ...]:
        """The moves that were guesses."""
        return tuple(move for move in self.moves if move.guess)

    @property
    def survival(self) -> float | None:
        """The product of the guesses' chances to be safe, unless one is unknown."""
        risks = [move.risk for move in self.moves if move.guess or move.verdict == "undecided"]
        return None if None in risks else float(prod(1 - (risk or 0) for risk in risks))

    @property
    def cost(self) -> WinChance | None:
        """The sum of the guesses' costs, unless one is unknown."""
        costs = [move.cost for move in self.guesses if move.cost]
        if len(costs) < len(self.guesses) or self.survival is None:
            return None
        chance, error = sum(c.chance for c in costs), hypot(*(c.error for c in costs))
        return WinChance(float(chance), error, sum(c.playouts for c in costs))

    def rows(self) -> list[dict[str, Any]]:
        """The game's row in a table. A figure that is not known is None."""
        shape, seconds = lattice(self.board.graph), self.seconds
        size = f"{shape.width}x{shape.height}" if shape else counted(len(self.board.graph), "cell")
        if shape and shape.topology != "grid":
            size = f"{shape.topology}:{size}"
        verdicts = Counter(move.verdict for move in self.moves)
        judged = not verdicts["undecided"]
        cost = None if self.no_costs else self.cost
        solved = self.bbbv_solved
        row = {
            "file": self.source,
            "player": self.player,
            "date": self.date and self.date.isoformat(" ", "seconds"),
            "size": size if self.mines is None else f"{size}/{self.mines}",
            "outcome": self.outcome,
            "seconds": seconds,
            "bbbv": self.bbbv,
            "bbbv_per_second": solved / seconds if seconds and solved is not None else None,
            "zini": self.zini,
            "clicks": self.clicks,
            "efficiency": self.efficiency,
            "guesses": len(self.guesses) if judged else None,
            "needless_guesses": verdicts["needless"] if judged else None,
            "blunders": verdicts["blunder"] if judged else None,
            "luck": self.survival,
            "cost": cost and cost.chance,
            "cost_error": cost and cost.error,
            "lost_by": next((move.verdict for move in self.moves if move.lost), None),
            "width": shape and shape.width,
            "height": shape and shape.height,
            "mines": self.mines,
            "openings": self.openings,
            "islands": self.islands,
            "bbbv_solved": solved,
        }
        return [row]

    def as_dict(self) -> dict[str, Any]:
        shape, (row,) = lattice(self.board.graph), self.rows()
        figures = "bbbv", "openings", "islands", "bbbv_solved", "clicks", "efficiency", "seconds"
        return {
            "source": self.source,
            **{key: row[key] for key in ("player", "date", "zini", "bbbv_per_second")},
            "won": self.won,
            "outcome": self.outcome,
            "width": shape and shape.width,
            "height": shape and shape.height,
            "mines": self.mines,
            **{key: getattr(self, key) for key in (*figures, "undone", "survival")},
            "guesses": len(self.guesses),
            "cost": _cost_as_dict(self.cost),
            "no_costs": self.no_costs,
            "stopped": self.stopped,
            "moves": [move.as_dict() for move in self.moves],
        }

    def lines(self) -> Iterator[str]:
        for move in self.moves:
            if move.guess or move.lost:
                when = "" if move.click.seconds is None else f" at {move.click.seconds:.2f} s"
                yield f"Click {move.number}{when}: {move}"
                yield from (f"  {sentence}" for sentence in move.sentences())
        if any(move.guess or move.lost for move in self.moves):
            yield ""
        yield from self.summary()

    def summary(self) -> list[str]:
        """Return one line each for the result, the luck and the skill, and then any caveats."""
        time = "" if self.seconds is None else f" after {self.seconds:.2f} s"
        rate = "" if self.efficiency is None else f", efficiency {self.efficiency:.0%}"
        figures = f"{self._bbbv()}{counted(self.clicks, 'click')}{rate}"
        lines = [f"{self.outcome.capitalize()}{time}: {figures}.", self._luck(), self._skill()]
        if self.undone:
            lines.append(f"This leaves out {counted(self.undone, 'click')} that you took back.")
        if self.no_costs and self.cost is None:
            lines.append(f"Costs in the chance to win are left out: {self.no_costs}.")
        if self.stopped:
            lines.append(f"Some clicks are not fully judged: {self.stopped}.")
        return lines

    def _bbbv(self) -> str:
        if self.bbbv is None or self.openings is None or self.islands is None:
            return ""
        solved = "" if self.bbbv_solved == self.bbbv else f"{self.bbbv_solved:,} of "
        parts = f"{counted(self.openings, 'opening')}, {counted(self.islands, 'island')}"
        return f"3BV {solved}{self.bbbv:,} ({parts}), "

    def _luck(self) -> str:
        guesses, survival = self.guesses, self.survival
        if survival is None:
            return "Luck: unknown, since some risks are."
        if not guesses:
            return "Luck: none was needed."
        about = "" if all(move.exact for move in guesses) else "an estimated "
        if (last := guesses[-1]).lost and last.verdict == "blunder":
            return "Luck: it did not decide this game, which a blunder lost."
        chance = f"the chance to survive your {counted(len(guesses), 'guess', 'guesses')}"
        result = "you did not" if last.lost else "you did"
        return f"Luck: {chance} was {about}{odds(survival)}, and {result}."

    def _skill(self) -> str:
        counts = Counter(move.verdict for move in self.moves)
        advised, cost = sum(move.advised for move in self.moves), self.cost
        parts = [counted(counts["proved"], "proved move")]
        if counts["guess"]:
            forced = counted(counts["guess"], "forced guess", "forced guesses")
            parts.append(f"{forced} ({advised} as advised)")
        parts.append(counted(counts["needless"], "needless guess", "needless guesses"))
        if counts["blunder"]:
            parts.append(counted(counts["blunder"], "blunder"))
        costly = cost and advised < len(self.guesses)
        price = f" Cost in all: {_points(cost.chance, cost.error)}." if cost and costly else ""
        return f"Skill: {', '.join(parts)}.{price}"


def _cost_as_dict(cost: WinChance | None) -> dict[str, float] | None:
    if cost is None:
        return None
    return {"chance": cost.chance, "error": cost.error, "playouts": cost.playouts}


def _points(chance: float, error: float) -> str:
    figure = f"{100 * chance:z.1f}"
    if not error:
        return f"{figure} points of the chance to win"
    noise = ", which may be nothing" if abs(chance) < 2 * error else ""
    return f"an estimated {figure} ± {100 * error:.1f} points of the chance to win{noise}"
