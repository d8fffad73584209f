"""How each cell of a grid looks, in measures that can be compared."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from mswp_plugins.screenshots import glyphs
from mswp_plugins.screenshots.detect_grid import FAINTEST, Walls
from mswp_plugins.screenshots.glyphs import SIDE, Floats
from mswp_plugins.screenshots.grid import Grid, tiles

Array: TypeAlias = NDArray[Any]

UNREAD, HIDDEN = -2, -1
"""With the digits and glyphs.FLAG, these are what a cell can be read as."""


class CellFeatures:
    """Each array has an entry for each cell, row by row. Distances are in levels of colour."""

    def __init__(self, image: Image.Image, grid: Grid) -> None:
        self.grid = grid
        self.shape = grid.height, grid.width
        self.tiles = tiles(image, grid)
        self.paper = _paper(self.tiles)
        self.shapes, self.ink = glyphs.ink(self.tiles, self.paper)
        self.scores = glyphs.scores(self.shapes)
        bare = self.scores.argmax(1) == glyphs.PLAIN  # then the middle is the truest sample
        self.paper[bare] = self.tiles[bare, 8:-8, 8:-8].mean((1, 2))
        walls = Walls.of(image, grid)
        # An outermost cell may melt into the frame.
        walls.upright[:, [0, -1]] = walls.level[[0, -1]] = 255
        self.walls = walls.weakest.ravel()
        self.boxed = self.walls >= FAINTEST
        self.ground = _ground(self.tiles, self.paper)

    def around(self, cells: Array) -> Array:
        """For each cell, how many of these cells are its neighbours."""
        ring = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
        counts: Array = ndimage.correlate(cells.reshape(self.shape) * 1, ring, mode="constant")
        return counts.ravel()

    def distance(self, others: Array) -> Array:
        """From each cell's ground to the most similar ground among the others."""
        if not others.any():
            return np.full(len(others), np.inf)
        return np.asarray(
            KDTree(np.unique(self.ground[others].round(), axis=0)).query(self.ground)[0]
        )

    def middles(self, cells: Array) -> Array:
        """The cells' middles, coarsely and less their paper."""
        inner = self.tiles[cells, 6:-6, 6:-6] - self.paper[cells, None, None]
        coarse: Array = inner.reshape(-1, 4, 3, 4, 3, 3).mean((2, 4)).reshape(-1, 48)
        return coarse


def _paper(cut: Floats) -> Floats:
    """A shadow can darken half of a cell's ring. Then one of its flanks has the commoner colour."""
    flanks = [np.median(cut[:, 6:-6:2, x], 1) for x in (3, -4)]
    choices = np.stack([glyphs.paper(cut), *flanks], 1)
    inner = cut[:, 3:-3:2, 3:-3:2].reshape(len(cut), 1, -1, 3)
    near = (np.abs(inner - choices[:, :, None]).sum(3) < 45).sum(2) * (1.5, 1, 1)
    chosen: Floats = choices[np.arange(len(cut)), near.argmax(1)]
    return chosen


def _ground(cut: Floats, paper: Floats) -> Array:
    """A cell without its glyph: its paper, and how each side differs from it, as a bevel does."""
    rim, along = slice(1, 4), np.r_[3:7, SIDE - 7 : SIDE - 3]  # a glyph may reach a side's middle
    turned = [cut, cut[:, ::-1], cut.swapaxes(1, 2), cut.swapaxes(1, 2)[:, ::-1]]
    sides = [(side[:, rim, along].mean((1, 2)) - paper) / 2 for side in turned]
    ground: Array = np.concatenate([paper, *sides], 1) / np.sqrt(3)
    return ground
