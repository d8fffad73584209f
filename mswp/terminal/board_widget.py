"""The board on the screen. Only the lines in view are drawn, so it may be of any size."""

from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from mswp.cells import Cell
from mswp.plugin.topologies import DEFAULT_TOPOLOGY, lattice
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.geometry import fit_geometry

_RULER = Style(color="#8a8a8a")
_SELECTED = Style(color="#ffffff", bold=True)
_BESIDE = Style(color="#d7afff", bold=True)
_SCROLLBAR = 1


class BoardWidget(ScrollView, can_focus=False):
    """The cells, under rulers that stay in view."""

    DEFAULT_CSS = "BoardWidget { scrollbar-size: 1 1; overflow: auto auto; }"

    @dataclass
    class Pointed(Message):
        """The mouse is on a cell. `button` is 1 (left), 2, 3 (right), or 0 if it only moved."""

        cell: Cell
        button: int

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self._graph = appearance.round.graph
        self._shape = lattice(self._graph)
        # On the classic grid everyone knows the neighbours, and showing them only distracts.
        plain = self._shape and self._shape.topology == DEFAULT_TOPOLOGY
        self._picks = not (plain and appearance.round.classic)
        self._room = self._widest = 0
        self._top = 1 if self._shape else 0
        self.arrangement = fit_geometry(self._graph, 0)

    def on_resize(self, event: events.Resize) -> None:
        self._room = event.size.width - _SCROLLBAR
        self._arrange()

    def fit_clues(self) -> None:
        """Widen the cells once a clue needs it. Clues that are still hidden must not tell."""
        clues = map(self.appearance.clue, self.appearance.round.position.clues)
        if (widest := max((cell_len(clue) for clue in clues), default=0)) > self._widest:
            self._widest = widest
            self._arrange()

    def _arrange(self) -> None:
        # A space keeps long clues apart.
        least = self._widest + (self._widest > 1 and bool(self._shape))
        arranged = self.arrangement = fit_geometry(self._graph, self._room, least)
        self.virtual_size = Size(arranged.margin + arranged.width, self._top + arranged.height)
        self.call_after_refresh(self.follow)

    def follow(self) -> None:
        """Scroll until the cursor is in view."""
        region = Region(*self.arrangement.offsets[self.appearance.cursor], self.arrangement.span, 1)
        rulers = Spacing(0, self.arrangement.margin, self._top, 0)
        self.scroll_to_region(region, spacing=rulers, animate=False, immediate=True, force=True)

    @property
    def _indent(self) -> int:
        return max(0, self.scrollable_content_region.width - self.virtual_size.width) // 2

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        """Where a cell's first character is in the widget."""
        (x, y), (left, top) = self.arrangement.offsets[cell], self.scroll_offset
        return self._indent + self.arrangement.margin + x - left, self._top + y - top

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, 0)

    def on_click(self, event: events.Click) -> None:
        self._point(event, 3 if event.ctrl or event.shift else event.button)

    def _point(self, event: events.MouseEvent, button: int) -> None:
        x, y = event.x - self._indent - self.arrangement.margin, event.y - self._top
        cell = self.arrangement.at(x + self.scroll_offset.x, y + self.scroll_offset.y)
        in_view = self.scrollable_content_region.contains(event.screen_x, event.screen_y)
        if cell is not None and in_view and x >= 0 and y >= 0:
            self.post_message(self.Pointed(cell, button))

    def render_line(self, y: int) -> Strip:
        arranged, (left, top) = self.arrangement, self.scroll_offset
        row, width = y - self._top + top, self.size.width
        body = self._ruler() if y < self._top else self._row(row, left, left + width)
        label = str(row) if arranged.margin and y >= self._top and row < arranged.height else ""
        style = _SELECTED if row == arranged.offsets[self.appearance.cursor][1] else _RULER
        margin = f"{label} ".rjust(arranged.margin) if arranged.margin else ""
        line = Strip([Segment(" " * self._indent + margin, style), *body.crop(left, left + width)])
        return line.apply_style(self.rich_style).adjust_cell_length(width, self.rich_style)

    def _ruler(self) -> Strip:
        assert self._shape
        size, last = self.arrangement.size, self._shape.width - 1
        every = len(str(last)) // size + 1
        labels = (f"{column:>2}".ljust(every * size) for column in range(0, last + 1, every))
        return Strip([Segment("".join(labels), _RULER)])

    def _row(self, y: int, left: int, right: int) -> Strip:
        arranged, segments, end = self.arrangement, [], 0
        picked = self.appearance.picked() if self._picks else ()
        for x, cell in arranged.rows.get(y, ()):
            if left - arranged.span < x < right:
                shade = (x // arranged.size + y) % 2
                text, style = self.appearance.draw(cell, arranged.size, shade, cell in picked)
                label = arranged.labels.get(cell, "")
                segments += [Segment(" " * (x - end), Style()), Segment(text, style)]
                segments.append(Segment(label, self._label_style(cell, cell in picked)))
                end = x + arranged.size + cell_len(label)
        return Strip(segments)

    def _label_style(self, cell: Cell, picked: bool) -> Style:
        return _SELECTED if cell == self.appearance.cursor else _BESIDE if picked else _RULER
