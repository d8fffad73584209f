"""The built-in board shapes."""

import mswp
from mswp_topologies import penrose, shapes


@mswp.hookimpl
def register_topologies(register: mswp.RegisterTopology) -> None:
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
