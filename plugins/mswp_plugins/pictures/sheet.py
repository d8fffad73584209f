"""The `sheet` output."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import mswp
from mswp_plugins.pictures import cell_styles
from mswp_plugins.pictures.scene import Scene
from mswp_plugins.pictures.svg import picture
from mswp_plugins.pictures.template_loader import fill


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
        analysis = mswp.analyse(position)
        if not analysis.consistent:
            raise mswp.Error(f"no layout fits puzzle {number}: `mswp analyse` shows why")
        scene = Scene(position, colours=False)
        if position.total is None:
            del scene.remarks[0]  # most puzzles have no total, and need none
        puzzles.append(_figure(scene, [scene.title, scene.caption], scene.notes))
        scene.paint(dict.fromkeys(analysis.mines - position.known, cell_styles.MINE))
        scene.legend.clear()
        open_cells = set(position.hidden) - analysis.mines - analysis.safe
        scene.paint(dict.fromkeys(open_cells, cell_styles.UNREAD))
        doubt = "Several layouts fit. They differ in the hatched cells."
        answers.append(_figure(scene, [], [doubt] * bool(open_cells)))
    return fill("sheet.html.j2", puzzles=puzzles, answers=answers)


def _figure(scene: Scene, caption: list[str], notes: list[str]) -> Figure:
    values: dict[str, Any] = picture(scene, prose=False, paper=True)
    drawn = "".join(fill("picture.svg.j2", **values))
    return Figure(" · ".join(filter(None, caption)), drawn, values["legend"].width, notes)
