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
        self.__graph = appearance.session.graph
        self.__shape = lattice(self.__graph)
        self.__square_grid = bool(self.__shape and self.__shape.topology == DEFAULT_TOPOLOGY)
        self.__room = self.__widest = 0
        self.__top = 1 if self.__shape else 0
        self.arrangement = fit_geometry(self.__graph, 0)

    def on_resize(self, event: events.Resize) -> None:
        self.__room = event.size.width - _SCROLLBAR
        self.__fit_to_width()

    def fit_clues(self) -> None:
        """Widen the cells once a clue needs it. Clues that are still hidden must not tell."""
        clues = map(self.appearance.clue, self.appearance.session.position.clues)
        if (widest := max((cell_len(clue) for clue in clues), default=0)) > self.__widest:
            self.__widest = widest
            self.__fit_to_width()

    def __fit_to_width(self) -> None:
        # A space keeps long clues apart.
        least = self.__widest + 1 if self.__widest > 1 and self.__shape else self.__widest
        arranged = self.arrangement = fit_geometry(self.__graph, self.__room, least)
        self.virtual_size = Size(arranged.margin + arranged.width, self.__top + arranged.height)
        self.call_after_refresh(self.follow)

    def follow(self) -> None:
        """Scroll until the cursor is in view."""
        region = Region(*self.arrangement.offsets[self.appearance.cursor], self.arrangement.span, 1)
        rulers = Spacing(0, self.arrangement.margin, self.__top, 0)
        self.scroll_to_region(region, spacing=rulers, animate=False, immediate=True, force=True)

    @property
    def __indent(self) -> int:
        return max(0, self.scrollable_content_region.width - self.virtual_size.width) // 2

    def offset_of(self, cell: Cell) -> tuple[int, int]:
        """Where a cell's first character is in the widget."""
        (x, y), (left, top) = self.arrangement.offsets[cell], self.scroll_offset
        return self.__indent + self.arrangement.margin + x - left, self.__top + y - top

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.__point(event, 0)

    def on_click(self, event: events.Click) -> None:
        self.__point(event, 3 if event.ctrl or event.shift else event.button)

    def __point(self, event: events.MouseEvent, button: int) -> None:
        x, y = event.x - self.__indent - self.arrangement.margin, event.y - self.__top
        cell = self.arrangement.at(x + self.scroll_offset.x, y + self.scroll_offset.y)
        in_view = self.scrollable_content_region.contains(event.screen_x, event.screen_y)
        if cell is not None and in_view and x >= 0 and y >= 0:
            self.post_message(self.Pointed(cell, button))

    def render_line(self, y: int) -> Strip:
        arranged, (left, top) = self.arrangement, self.scroll_offset
        row, width = y - self.__top + top, self.size.width
        body = self.__ruler() if y < self.__top else self.__row(row, left, left + width)
        label = str(row) if arranged.margin and y >= self.__top and row < arranged.height else ""
        style = _SELECTED if row == arranged.offsets[self.appearance.cursor][1] else _RULER
        margin = f"{label} ".rjust(arranged.margin) if arranged.margin else ""
        line = Strip([Segment(" " * self.__indent + margin, style), *body.crop(left, left + width)])
        return line.apply_style(self.rich_style).adjust_cell_length(width, self.rich_style)

    def __ruler(self) -> Strip:
        assert self.__shape
        size, last = self.arrangement.size, self.__shape.width - 1
        every = len(str(last)) // size + 1
        labels = (f"{column:>2}".ljust(every * size) for column in range(0, last + 1, every))
        return Strip([Segment("".join(labels), _RULER)])

    def __row(self, y: int, left: int, right: int) -> Strip:
        arranged, segments, end = self.arrangement, [], 0
        position = self.appearance.session.position
        # Everyone knows which cells a number counts on the square grid, so they are not shown.
        obvious = self.__square_grid and not (position.variant or position.groups)
        picked = () if obvious else self.appearance.picked()
        for x, cell in arranged.rows.get(y, ()):
            if left - arranged.span < x < right:
                shade = (x // arranged.size + y) % 2
                text, style = self.appearance.draw(cell, arranged.size, shade, cell in picked)
                label = arranged.labels.get(cell, "")
                segments += [Segment(" " * (x - end), Style()), Segment(text, style)]
                segments.append(Segment(label, self.__label_style(cell, cell in picked)))
                end = x + arranged.size + cell_len(label)
        return Strip(segments)

    def __label_style(self, cell: Cell, picked: bool) -> Style:
        return _SELECTED if cell == self.appearance.cursor else _BESIDE if picked else _RULER
