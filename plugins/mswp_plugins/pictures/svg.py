"""The `svg` output."""

from collections.abc import Iterator

from mswp_plugins.pictures.frame import Frame
from mswp_plugins.pictures.placing import plan_of
from mswp_plugins.pictures.scene import Drawable, Scene, name_of, scene_of
from mswp_plugins.pictures.templating import fill


def write(value: Drawable) -> Iterator[str]:
    """A picture of a board, a position, an analysis, or the end of a solution."""
    return fill("picture.svg.j2", **picture(scene_of(value)))


def picture(scene: Scene) -> dict[str, object]:
    """The values that the picture's template needs."""
    plan = plan_of(scene.graph)
    centres = plan.centres
    edges = scene.graph.edges if plan.tile == "disc" else ()
    return {
        "tile": plan.tile,
        "frame": Frame(scene, plan),
        "edges": [(*centres[one], *centres[other]) for one, other in edges],
        "cells": (
            (name_of(cell), *centres[cell], plan.shape(cell), face)
            for cell, face in scene.faces.items()
        ),
    }
