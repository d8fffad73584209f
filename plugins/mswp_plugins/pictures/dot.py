"""The `dot` output."""

import re
from collections.abc import Iterator
from typing import Any

from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.geometry import given_points
from mswp_plugins.pictures.scene import Drawable, Scene, scene_of
from mswp_plugins.pictures.text_metrics import name_of

# Graphviz reads backslash sequences and HTML entities within a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_LONGEST_LABEL = 40
_POINTS_A_PIXEL = {"disc": 1.4, "triangle": 2.4, "flat-hex": 2.6}


def write(value: Drawable) -> Iterator[str]:
    """A Graphviz graph of a board, a position, an analysis, or the end of a solution."""
    scene = scene_of(value)
    index = {cell: i for i, cell in enumerate(scene.graph)}
    places = _places(scene)
    yield (
        "graph mswp {\n"
        f"  graph [label={_quoted(_label(scene))}, fontname=Helvetica, outputorder=edgesfirst,\n"
        f"         layout={'nop' if places else 'neato, overlap=false'}];\n"
        '  node [shape=box, style="filled,rounded", fontname=Helvetica, fontsize=11,\n'
        '        color="#8593a6", width=0.5, height=0.5, margin=0.04];\n'
        '  edge [color="#8593a6"];\n'
    )
    yield "".join(
        f"  {index[cell]} [{_attributes(cell, face)}{places.get(cell, '')}];\n"
        for cell, face in scene.faces.items()
    )
    if places:
        for i, head in scene.markings.heads.items():
            count = f"{_quoted(str(scene.position.groups[i]))}, fontsize=16"
            yield f'  group{i} [label={count}, shape=none, style=""{_at(scene, *head[:2])}];\n'
    yield "".join(f"  {index[one]} -- {index[other]};\n" for one, other in scene.graph.edges)
    yield "}\n"


def _label(scene: Scene) -> str:
    counts = [
        f"{face.badge and f'({face.badge}) '}{face.meaning}: {face.text}"
        for face in scene.markings.counters.values()
    ]
    return "\n".join(filter(None, [scene.title, scene.caption, *counts, *scene.notes]))


def _places(scene: Scene) -> dict[Any, str]:
    """Each cell's `pos`, unless the graph says nothing of places and Graphviz is to find them."""
    if not given_points(scene.graph):
        return {}
    return {cell: _at(scene, *centre) for cell, centre in scene.plan.centres.items()}


def _at(scene: Scene, x: float, y: float) -> str:
    scale = _POINTS_A_PIXEL.get(scene.plan.tile, 2.2)
    return f', pos="{x * scale:z.0f},{-y * scale:z.0f}"'


def _attributes(cell: Any, face: CellStyle) -> str:
    # In words, since a bare number could be taken for part of the name.
    sign = "flag " * bool(face.icon) + face.text if "%" in face.text else face.meaning
    lines = name_of(cell, _LONGEST_LABEL), *re.split(r", (?=with|shows)| (?=\()", sign), face.badge
    label = "\n".join(filter(None, lines))
    border = face.ink if face.ringed else face.border
    ring = f', penwidth=3, color="{border}"' * bool(border)
    ring += f", tooltip={_quoted(face.meaning + face.where)}" * bool(face.where)
    return f'label={_quoted(label)}, fillcolor="{face.fill}", fontcolor="{face.ink}"{ring}'


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
