"""The built-in board shapes."""

from collections.abc import Callable

import mswp
from mswp_topologies import penrose, shapes

RESERVED = "grid torus hex cylinder mobius klein cross knight triangle cube"
"""The names that no other plugin can take. The list never grows: later built-ins yield."""


@mswp.hookimpl
def register_topologies(register: Callable[..., None]) -> None:
    register("grid", shapes.grid)
    register("torus", shapes.torus)
    register("hex", shapes.hexagons)
    register("cylinder", shapes.cylinder)
    register("mobius", shapes.mobius)
    register("klein", shapes.klein)
    register("cross", shapes.cross)
    register("knight", shapes.knight)
    register("triangle", shapes.triangle)
    register("cube", shapes.cube)
    register("regular", shapes.regular)
    register("penrose", penrose.penrose)
