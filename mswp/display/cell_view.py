"""What one cell displays."""

from typing import Literal, NamedTuple, TypeAlias

from mswp.cells import Cell
from mswp.explain.text.words import percent

State: TypeAlias = Literal[
    # What the player sees.
    "hidden", "flag", "known", "unread", "clue", "no-number",
    # What an analysis, or the end of a game, says of a hidden cell.
    "safe", "mine", "chance", "undecided", "unsettled", "hit", "wrong-mark",
]  # fmt: skip

_MEANINGS = {
    "known": "known mine",
    "unread": "could not be read",
    "no-number": "safe, with no number",
    "undecided": "not known",
    "unsettled": "its estimate has not settled",
    "hit": "the mine that was hit",
    "wrong-mark": "the wrong mark that lost the game",
}
_EMPHASES = {"conflict": "in the conflict", "stuck": "where play stops"}


class CellView(NamedTuple):
    """One cell of a `View`."""

    state: State
    """What the player sees: `hidden`, `flag`, `known`, `unread`, `clue` or `no-number`. Or else a
    verdict: `safe`, `mine`, `chance`, `undecided`, `unsettled`, `hit` or `wrong-mark`."""
    flagged: bool = False
    """Whether a cell with a verdict has a flag on it."""
    text: str = ""
    """The clue's value as its rule displays it, or the chance as a percentage."""
    kind: str = ""
    """The name of the clue's rule, which is `number` for a true count."""
    letter: str = ""
    """Tells the clue's rule from others whose values look alike."""
    counted: tuple[Cell, ...] | None = None
    """The cells that a clue other than a number is about."""
    chance: float | None = None
    """The chance of a mine."""
    error: float | None = None
    """The standard error, if the chance is an estimate."""
    far: bool = False
    """Whether only the total bears on the chance."""
    emphasis: Literal["", "best", "conflict", "stuck"] = ""
    """Marks the best guess, a clue in the conflict, or a cell at which a rating's play stops."""
    shading: int = 0
    """0 for a plain cell, and otherwise a key of `View.shadings`."""
    groups: tuple[int, ...] = ()
    """The indices of a hidden cell's groups in `position.groups`."""
    colour: str = ""
    """The colour of its first group that has one, as `#rrggbb`."""

    @property
    def revealed(self) -> bool:
        """Whether it is a revealed safe cell."""
        return self.state in ("clue", "no-number")

    @property
    def meaning(self) -> str:
        """The cell in words, such as `shows 3` or `flagged, 12.5% chance of a mine`."""
        words = _MEANINGS.get(self.state, self.state)
        if self.chance is not None:
            words = f"{percent(self.chance, 1)} chance of a mine"
            if self.error is not None:
                words = f"an estimated {words}, ± {percent(self.error, 1)}"
        elif self.kind:
            clue = self.text if self.kind == "number" else f"{self.text} ({self.kind})"
            words = f"shows {clue}" if self.revealed else f"{words}, shows {clue}"
        if self.flagged:
            judged = {"safe": "safe, but flagged", "mine": "flagged mine"}
            words = judged.get(self.state, f"flagged, {words}")
        if self.emphasis == "best":
            return f"best guess, {words}"
        return f"{words}, {_EMPHASES[self.emphasis]}" if self.emphasis else words


def chance_view(chance: float, error: float | None = None, far: bool = False) -> CellView:
    """A cell that is not proved, and whose chance therefore never shows as 0% or 100%."""
    # Engines differ in the last bits, which must not change a figure such as 12.5%.
    chance = min(max(round(chance, 9), 1e-9), 1 - 1e-9)
    return CellView("chance", text=percent(chance), chance=chance, error=error, far=far)
