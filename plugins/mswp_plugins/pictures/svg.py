"""The `svg` output."""

from collections.abc import Iterator

from mswp_plugins.pictures.border import Border
from mswp_plugins.pictures.cell_styles import printed
from mswp_plugins.pictures.legend import Legend
from mswp_plugins.pictures.scene import Drawable, Scene, scene_of
from mswp_plugins.pictures.template_loader import fill
from mswp_plugins.pictures.text_metrics import printable


def write(value: Drawable) -> Iterator[str]:
    """A picture of a board, a position, an analysis, or the end of a solution."""
    return fill("picture.svg.j2", **picture(scene_of(value)))


def picture(scene: Scene, *, prose: bool = True, paper: bool = False) -> dict[str, object]:
    """The values that the picture's template needs. A page sets the `prose` in its own type."""
    plan, frame = scene.plan, Border(scene, rulers=not paper)
    centres, index = plan.centres, scene.markings.index
    edges = scene.graph.edges if plan.tile == "disc" else ()
    inked = printed if paper else lambda face: face
    return {
        "scene": scene,
        "plan": plan,
        "paper": paper,
        "inked": inked,
        "frame": frame,
        "legend": Legend(scene, frame, prose),
        "edges": [(*centres[one], *centres[other]) for one, other in edges],
        "cells": (
            (i, *plan.places[cell], inked(face))
            for i, (cell, face) in enumerate(scene.faces.items())
        ),
        "place": plan.transform,
        "groups": [
            (printable(group.name), str(group), [index[cell] for cell in group.cells])
            for group in scene.position.groups
        ],
    }
