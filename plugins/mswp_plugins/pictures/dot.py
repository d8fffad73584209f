"""The `dot` output."""

from collections.abc import Iterator
from typing import Any

from mswp_plugins.pictures.faces import Face
from mswp_plugins.pictures.placing import given_points, plan_of
from mswp_plugins.pictures.scene import Drawable, name_of, scene_of

# Graphviz reads backslash sequences and HTML entities within a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_LONGEST_LABEL = 40
_POINTS_A_PIXEL = {"disc": 1.4, "triangle": 2.4}


def write(value: Drawable) -> Iterator[str]:
    """A Graphviz graph of a board, a position, an analysis, or the end of a solution."""
    scene = scene_of(value)
    index = {cell: i for i, cell in enumerate(scene.graph)}
    places = _places(scene.graph)
    yield (
        "graph mswp {\n"
        f"  graph [label={_quoted(scene.caption)}, fontname=Helvetica, outputorder=edgesfirst,\n"
        f"         layout={'nop' if places else 'neato, overlap=false'}];\n"
        '  node [shape=box, style="filled,rounded", fontname=Helvetica, fontsize=11,\n'
        '        color="#8593a6", width=0.5, height=0.5, margin=0.04];\n'
        '  edge [color="#8593a6"];\n'
    )
    yield "".join(
        f"  {index[cell]} [{_attributes(cell, face)}{places.get(cell, '')}];\n"
        for cell, face in scene.faces.items()
    )
    yield "".join(f"  {index[one]} -- {index[other]};\n" for one, other in scene.graph.edges)
    yield "}\n"


def _places(graph: Any) -> dict[Any, str]:
    """Each cell's `pos`, unless the graph says nothing of places and Graphviz is to find them."""
    if not given_points(graph):
        return {}
    plan = plan_of(graph)
    scale = _POINTS_A_PIXEL.get(plan.tile, 2.2)
    return {c: f', pos="{x * scale:z.0f},{-y * scale:z.0f}"' for c, (x, y) in plan.centres.items()}


def _attributes(cell: Any, face: Face) -> str:
    # In words, since a bare number could be taken for part of the name.
    sign = "flag " * bool(face.icon) + face.text if "%" in face.text else face.meaning
    label = f"{name_of(cell, _LONGEST_LABEL)}\n{sign}"
    ring = f', penwidth=3, color="{face.ink}"' * face.ringed
    return f'label={_quoted(label)}, fillcolor="{face.fill}", fontcolor="{face.ink}"{ring}'


def _quoted(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
