"""How the terminal game paints a `CellView`. Each state has a symbol, so colour is optional."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rich.cells import cell_len
from rich.style import Style

from mswp.cells import Cell
from mswp.clues import Group
from mswp.display.cell_view import CellView, chance_view
from mswp.display.view import View
from mswp.play.chords import shown
from mswp.play.coach import Message, Overlay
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
_CLUE, _NO_NUMBER = "#ffd75f", "#8a8a8a"
# For each shading: a revealed cell and a hidden one. Both are underlined as well.
_SHADINGS = (("#00403c", "#1f7a72"), ("#403000", "#7a6428"), ("#48203a", "#8f4f78"))
_SAFE, _MINE, _BEHIND = "#005fd7", "#af3a00", "#ffd75f"
_BESIDE_OPEN, _BESIDE_HIDDEN = "#3a2a6a", "#875fd7"


@dataclass
class Appearance:
    """Everything that decides how the board is painted."""

    session: GameSession
    cursor: Cell
    overlay: Overlay | None = None
    message: Message = field(default_factory=Message)
    group: Group | None = None
    """The group whose cells are picked out, in place of the cursor's."""

    _view: View | None = field(default=None, init=False)

    @property
    def view(self) -> View:
        """The view of the current position."""
        if self._view is None or self._view.position is not self.session.position:
            self._view = View(self.session.position)
        return self._view

    def clue(self, cell: Cell) -> str:
        """The text of a cell's clue, with the letter of its rule if it needs one."""
        seen = self.view.seen(cell)
        return seen.text + seen.letter

    def picked(self) -> Collection[Cell]:
        """The group's cells, or those that the selected clue counts, or else the neighbours."""
        graph, clue = self.session.graph, shown(self.session.position, self.cursor)
        if self.group:
            return self.group.cells
        if clue is None or clue.rule in (NONE, NUMBER):
            return graph[self.cursor]
        return clue.rule.form(graph, self.cursor).cells

    def sign(self, cell: Cell, size: int = 3, shade: int = 0) -> tuple[str, Style]:
        """A cell's text and style, apart from the cursor and other highlights."""
        shown = self.view.placed(cell, self._verdict(cell) or self.view.seen(cell))
        text, style = _painted(shown, size, shade)
        if shown.state == "hidden" and self.session.graph.graph.get("tile") == "triangle":
            text = "▲▼"[shade]
        if shown.shading:
            revealed, hidden = _SHADINGS[(shown.shading - 1) % len(_SHADINGS)]
            paper = {"clue": revealed, "no-number": revealed, "hidden": hidden}.get(shown.state)
            style += Style(bgcolor=paper, underline=True)
        return text, style

    def _verdict(self, cell: Cell) -> CellView | None:
        """What the end of the game or the overlay says of a hidden cell, if anything."""
        seen, mines, overlay = self.view.seen(cell), self.session.mines, self.overlay
        if seen.text:
            return None
        if cell == self.session.hit:
            return CellView("hit")
        if seen.state in ("flag", "known"):
            wrong = (overlay and cell in overlay.safe) or (mines and cell not in mines)
            return CellView("safe", flagged=True) if wrong else None
        if cell in mines or (overlay and cell in overlay.mines):
            return CellView("mine")
        if overlay and cell in overlay.safe:
            return CellView("safe")
        return chance_view(overlay.chances[cell]) if overlay and cell in overlay.chances else None

    def draw(self, cell: Cell, size: int, shade: int, picked: bool) -> tuple[str, Style]:
        """The cell in `size` characters, highlighted if it is the cursor, `picked` or hinted."""
        text, style = self.sign(cell, size, shade)
        underlined = style.underline
        if cell == self.cursor:
            text = f"[{text:^{size - 2}}]" if cell_len(text) <= size - 2 else text
            style = _style(_DARK, _WHITE)
        elif cell == self.message.cell:
            style = _style(_WHITE, _SAFE)
        elif cell in self.message.numbers:
            style = _style(_DARK, _BEHIND)
        elif picked:
            if cell in self.session.position.marks:
                style += Style(bgcolor="#af5faf")
            elif shown(self.session.position, cell):
                style += Style(bgcolor=_BESIDE_OPEN)
            else:
                style += Style(color=_WHITE, bgcolor=_BESIDE_HIDDEN)
        style += Style(underline=underlined)
        gap = size - cell_len(text)
        left = gap if size == 2 else (gap + size % 2) // 2
        return " " * left + text + " " * (gap - left), style


def _painted(cell: CellView, size: int, shade: int) -> tuple[str, Style]:
    if cell.kind == NUMBER.name:
        number = int(cell.text)
        return str(number or ""), _style(_DIGITS[(number - 1) % len(_DIGITS)], _OPEN[shade])
    if cell.revealed:
        return cell.text + cell.letter, _style(_CLUE if cell.kind else _NO_NUMBER, _OPEN[shade])
    if cell.state == "chance":
        figure = cell.text.removesuffix("%")
        text = cell.text if size > 2 else figure.translate(_SMALL[shade])
        return text, _style(_DARK, _RISKS[int(figure) * len(_RISKS) // 100][shade], bold=False)
    if cell.state == "safe":
        return "!F" if cell.flagged else "ok", _style(_WHITE, _SAFE)
    if cell.state == "hit":
        return "X", _style(_DARK, "#ff8700")
    if cell.state == "mine":
        return "*", _style(_WHITE, _MINE)
    if cell.state in ("flag", "known"):
        return cell.text or "F", _style(_WHITE, _MINE)
    return "·", _style("#b2b2b2", _HIDDEN[shade], bold=False)


def _style(ink: str, paper: str, bold: bool = True) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)
