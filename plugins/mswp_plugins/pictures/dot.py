"""The `dot` output."""

import re
from collections.abc import Iterator
from typing import Any

from mswp_plugins.pictures.drawing import Drawable, Drawing, drawing_of
from mswp_plugins.pictures.geometry import given_points
from mswp_plugins.pictures.text_metrics import name_of

# Graphviz reads backslash sequences and HTML entities within a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_LONGEST_LABEL = 40
_POINTS_A_PIXEL = {"disc": 1.4, "triangle": 2.4, "flat-hex": 2.6}


def write(value: Drawable) -> Iterator[str]:
    """A Graphviz graph of a board, a position, an analysis, or the end of a solution."""
    drawing = drawing_of(value)
    index, places = drawing.index, _places(drawing)
    yield (
        "graph mswp {\n"
        f"  graph [label={_quoted(_label(drawing))}, fontname=Helvetica, outputorder=edgesfirst,\n"
        f"         layout={'nop' if places else 'neato, overlap=false'}];\n"
        '  node [shape=box, style="filled,rounded", fontname=Helvetica, fontsize=11,\n'
        '        color="#8593a6", width=0.5, height=0.5, margin=0.04];\n'
        '  edge [color="#8593a6"];\n'
    )
    yield "".join(
        f"  {i} [{_attributes(drawing, cell)}{places.get(cell, '')}];\n"
        for cell, i in index.items()
    )
    if places:
        for i, head in drawing.heads.items():
            count = f"{_quoted(str(drawing.groups[i]))}, fontsize=16"
            yield f'  group{i} [label={count}, shape=none, style=""{_at(drawing, *head[:2])}];\n'
    yield "".join(f"  {index[one]} -- {index[other]};\n" for one, other in drawing.graph.edges)
    yield "}\n"


def _label(drawing: Drawing) -> str:
    view = drawing.view
    lines = [view.title, drawing.caption, *view.text]
    for i, counter in drawing.counters.items():
        badge = f"({counter.badge}) " if counter.badge else ""
        lines.append(f"{badge}{view.group_names[i]}: {counter.text}")
    return "\n".join(filter(None, lines + drawing.notes))


def _places(drawing: Drawing) -> dict[Any, str]:
    """Each cell's `pos`, unless the graph says nothing of places and Graphviz is to find them."""
    if not given_points(drawing.graph):
        return {}
    return {cell: _at(drawing, *centre) for cell, centre in drawing.geometry.centres.items()}


def _at(drawing: Drawing, x: float, y: float) -> str:
    scale = _POINTS_A_PIXEL.get(drawing.geometry.tile, 2.2)
    return f', pos="{x * scale:z.0f},{-y * scale:z.0f}"'


def _attributes(drawing: Drawing, cell: Any) -> str:
    shown, style = drawing.cells[cell], drawing.styles[cell]
    # In words, since a bare number could be taken for part of the name.
    words = re.split(r", (?=shows)| (?=\()", shown.meaning)
    if shown.chance is not None:
        words = [f"flag {shown.text}" if shown.flagged else shown.text]
    label = "\n".join(filter(None, [name_of(cell, _LONGEST_LABEL), *words, style.badge]))
    attributes = f'label={_quoted(label)}, fillcolor="{style.fill}", fontcolor="{style.ink}"'
    if border := style.ink if style.ringed else style.border:
        attributes += f', penwidth=3, color="{border}"'
    if style.tooltip != shown.meaning:
        attributes += f", tooltip={_quoted(style.tooltip)}"
    return attributes


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
