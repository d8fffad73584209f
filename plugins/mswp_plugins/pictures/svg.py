"""The `svg` output."""

from collections.abc import Iterator
from typing import Any

from mswp_plugins.pictures.border import Border
from mswp_plugins.pictures.drawing import Drawable, Drawing, drawing_of
from mswp_plugins.pictures.legend import Legend
from mswp_plugins.pictures.template_loader import fill


def write(value: Drawable) -> Iterator[str]:
    """A picture of a board, a position, an analysis, a rating, or the end of a solution."""
    return fill("picture.svg.j2", **template_values(drawing_of(value)))


def template_values(drawing: Drawing, *, prose: bool = True) -> dict[str, Any]:
    """What picture.svg.j2 needs. Without `prose`, the caption and notes are left to the page."""
    geometry, border = drawing.geometry, Border(drawing)
    edges = drawing.graph.edges if geometry.tile == "disc" else ()
    return {
        "drawing": drawing,
        "geometry": geometry,
        "border": border,
        "legend": Legend(drawing, border, prose),
        "edges": [(*geometry.centres[one], *geometry.centres[other]) for one, other in edges],
        "cells": (
            (i, *geometry.places[cell], style)
            for i, (cell, style) in enumerate(drawing.styles.items())
        ),
        "groups": [
            (name, str(group), drawing.indices(group.cells))
            for name, group in zip(drawing.view.group_names, drawing.groups, strict=True)
        ],
    }
