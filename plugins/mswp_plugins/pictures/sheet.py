"""The `sheet` output."""

from collections.abc import Iterator
from typing import NamedTuple

import mswp
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill

_SEVERAL = "Several layouts fit. They differ in the hatched cells."


class Figure(NamedTuple):
    """`picture` is SVG, and `width` its width in pixels."""

    caption: str
    picture: str
    width: int
    notes: list[str]


def write(value: mswp.Position | list[mswp.Position]) -> Iterator[str]:
    """Puzzles to print in black and white, several to a page, and then their answers."""
    puzzles, answers = [], []
    for number, position in enumerate(value if isinstance(value, list) else [value], 1):
        if (answer := mswp.answer(position)) is None:
            raise mswp.Error(f"no layout fits puzzle {number}: `mswp analyse` shows why")
        puzzles.append(_puzzle(mswp.view(position)))
        answers.append(_answer(answer))
    return fill("sheet.html.j2", puzzles=puzzles, answers=answers)


def _puzzle(view: mswp.View) -> Figure:
    size, total, *rest = view.caption
    if view.position.total is None:  # most puzzles have no total, and need none
        total = ""
    caption = " · ".join(filter(None, [view.title, size, total, *rest]))
    return _figure(Drawing(view, paper=True), caption, view.text + view.descriptions)


def _answer(view: mswp.View) -> Figure:
    drawing = Drawing(view, paper=True)
    drawing.legend.clear()
    undecided = [cell for cell, shown in drawing.cells.items() if shown.state == "undecided"]
    for cell in undecided:
        drawing.styles[cell] = drawing.styles[cell]._replace(text="", icon="hatch")
    return _figure(drawing, "", [*view.notes, _SEVERAL] if undecided else view.notes)


def _figure(drawing: Drawing, caption: str, notes: list[str]) -> Figure:
    values = template_values(drawing, prose=False)
    return Figure(caption, "".join(fill("picture.svg.j2", **values)), values["legend"].width, notes)
