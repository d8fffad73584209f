"""How a cell looks in the terminal. Each state has its own sign, so colour only adds to it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style

from mswp.cells import Cell
from mswp.clues import Group
from mswp.explain.text.words import percent
from mswp.play.chords import shown
from mswp.play.coach import Overlay, Remark
from mswp.play.session import GameSession
from mswp.rules import NONE, NUMBER

_DARK, _WHITE = "#121212", "#ffffff"
_DIGITS = ("#5fafff", "#5fd7af", "#ff875f", "#d7afff", "#ffd75f", "#5fd7ff", _WHITE, "#bcbcbc")
# Two shades each, for a chequerboard: narrow cells have no gap between them.
_OPEN = ("#1c1c1c", "#262626")
_HIDDEN = ("#585858", "#6c6c6c")
_RISKS = (
    ("#ffffd7", "#ffffaf"),
    ("#ffd787", "#ffd75f"),
    ("#ffaf5f", "#ffaf87"),
    ("#ff875f", "#ff8787"),
)
# Raised and lowered in turn, or a 1 beside a chance of 50 would read as 150.
_SMALL = [str.maketrans("0123456789", digits) for digits in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉")]
_CLUE, _SILENT = "#ffd75f", "#8a8a8a"
_SAFE, _MINE, _BEHIND = "#005fd7", "#af3a00", "#ffd75f"
_BESIDE_OPEN, _BESIDE_HIDDEN = "#3a2a6a", "#875fd7"


@dataclass
class Appearance:
    """All that decides the picture."""

    round: GameSession
    cursor: Cell
    overlay: Overlay | None = None
    remark: Remark = field(default_factory=Remark)
    group: Group | None = None
    """The group whose cells are picked out, in place of the cursor's."""

    def clue(self, cell: Cell) -> str:
        """What a cell shows other than a true count. Among several kinds, a letter tells which."""
        position = self.round.position
        if (clue := position.clues.get(cell)) is None:
            return ""
        kinds = set(position.variant.clue_rules) - {NONE}
        lettered = len(kinds) > 1 and clue.rule in kinds
        return f"{clue}{clue.kind[0] * lettered}"

    def picked(self) -> Collection[Cell]:
        """The group's cells, or those that the selected clue counts, or else the neighbours."""
        graph, clue = self.round.graph, shown(self.round.position, self.cursor)
        if self.group:
            return self.group.cells
        if clue is None or clue.rule in (NONE, NUMBER):
            return graph[self.cursor]
        return clue.rule.form(graph, self.cursor).cells

    def sign(self, cell: Cell, size: int = 3, shade: int = 0) -> tuple[str, Style]:
        """The cell as it is, whatever is selected."""
        position, mines = self.round.position, self.round.mines
        if (number := position.numbers.get(cell)) is not None:
            return str(number or ""), _style(_DIGITS[(number - 1) % len(_DIGITS)], _OPEN[shade])
        if text := self.clue(cell):
            if cell in position.known:
                return text, _style(_WHITE, _MINE)
            return text, _style(_SILENT if text == "?" else _CLUE, _OPEN[shade])
        if cell == self.round.hit:
            return "X", _style(_DARK, "#ff8700")
        if cell in position.marks:
            refuted = self.overlay and cell in self.overlay.safe
            if refuted or (mines and cell not in mines):
                return "!F", _style(_WHITE, _SAFE)
            return "F", _style(_WHITE, _MINE)
        if cell in mines:
            return "*", _style("#ffaf5f", _HIDDEN[shade])
        if self.overlay and (verdict := _overlaid(self.overlay, cell, size, shade)):
            return verdict
        triangle = self.round.graph.graph.get("tile") == "triangle"
        return "▲▼"[shade] if triangle else "·", _style("#b2b2b2", _HIDDEN[shade], bold=False)

    def draw(self, cell: Cell, size: int, shade: int, picked: bool) -> tuple[str, Style]:
        """The cell in `size` characters, and how it shows as the cursor, `picked` or remarked."""
        text, style = self.sign(cell, size, shade)
        if cell == self.cursor:
            text = f"[{text:^{size - 2}}]" if len(text) <= size - 2 else text
            style = _style(_DARK, _WHITE)
        elif cell == self.remark.cell:
            style = _style(_WHITE, _SAFE)
        elif cell in self.remark.numbers:
            style = _style(_DARK, _BEHIND)
        elif picked:
            if cell in self.round.position.marks:
                style += Style(bgcolor="#af5faf")
            elif shown(self.round.position, cell):
                style += Style(bgcolor=_BESIDE_OPEN)
            else:
                style += Style(color=_WHITE, bgcolor=_BESIDE_HIDDEN)
        gap = size - cell_len(text)
        left = gap if size == 2 else (gap + size % 2) // 2
        return " " * left + text + " " * (gap - left), style


def _overlaid(overlay: Overlay, cell: Cell, size: int, shade: int) -> tuple[str, Style] | None:
    if cell in overlay.safe:
        return "ok", _style(_WHITE, _SAFE)
    if cell in overlay.mines:
        return "*", _style(_WHITE, _MINE)
    if cell not in overlay.chances:
        return None
    figure = min(max(round(100 * overlay.chances[cell]), 1), 99)
    paper = _RISKS[figure * len(_RISKS) // 100][shade]
    text = percent(figure / 100) if size > 2 else str(figure).translate(_SMALL[shade])
    return text, _style(_DARK, paper, bold=False)


def _style(ink: str, paper: str, bold: bool = True) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)
