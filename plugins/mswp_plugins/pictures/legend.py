"""What is drawn under the board: the caption, the level's text, the legend and the notes."""

from collections.abc import Iterable
from typing import NamedTuple

from mswp_plugins.pictures.border import Border, Label
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.text_metrics import cut, ems, wrapped

_MARGIN = 16
_SIZE = 13
_LINE = 18
_ROW = 30
_SAMPLE = 32
_NARROWEST = 260
_NARROWEST_PROSE = 380
_WIDEST_PROSE = 760
_LONGEST_NAME = 40


class Entry(NamedTuple):
    """A sample of a cell with its meaning, or the count of the group with the index `group`."""

    x: float
    y: float
    text: str
    style: CellStyle
    group: int | None


class Legend:
    """The legend, and the size of the whole picture. Without `prose` it has only the samples."""

    def __init__(self, drawing: Drawing, border: Border, prose: bool = True) -> None:
        self._left, _, right, self._y = border.box
        headings = [text for text in (drawing.view.title, drawing.caption) if text and prose]
        level_text, notes = (drawing.view.text, drawing.notes) if prose else ([], [])
        counters, names = drawing.counters, drawing.view.group_names
        texts = [*headings, *level_text, *notes]
        self._room = max(
            right - self._left,
            _NARROWEST if drawing.legend or counters else 0,
            *(min(1.1 * _SIZE * ems(text) + 1, _NARROWEST_PROSE) for text in texts),
        )
        self._right = self._left + self._room
        if headings or drawing.legend or counters:
            self._y += 10
        self.headings = [line for text in headings for line in self._lines(text, 1.1)]
        self.text = [line for text in level_text for line in self._lines(text, 1, gap=6)]
        self.entries = [
            *self._flow((cut(names[i], _LONGEST_NAME), one, i) for i, one in counters.items()),
            *self._flow((text, style, None) for text, style in drawing.legend.items()),
        ]
        self.notes = [line for text in notes for line in self._lines(text, 1, gap=6)]
        self.width = round(self._right + _MARGIN - border.left)
        self.height = round(self._y + _MARGIN - border.top)

    def _lines(self, text: str, boldness: float, gap: int = 0) -> list[Label]:
        lines = wrapped(text, min(self._room, _WIDEST_PROSE) / _SIZE / boldness)
        first = self._y + gap + _LINE / 2
        self._y += gap + _LINE * len(lines)
        return [Label(self._left, first + _LINE * i, line) for i, line in enumerate(lines)]

    def _flow(self, samples: Iterable[tuple[str, CellStyle, int | None]]) -> list[Entry]:
        entries, x = list[Entry](), self._left
        for text, style, group in samples:
            width = _SAMPLE + _SIZE * ems(text)
            if not entries or x + width > self._left + self._room:
                x, self._y = self._left, self._y + _ROW + (0 if entries else 3)
            entries.append(Entry(x, self._y - 13, text, style, group))
            self._right = max(self._right, x + width)
            x += width + 12
        return entries
