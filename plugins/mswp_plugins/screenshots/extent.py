"""How far a board extends. Borders alone do not say, since many skins draw none."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from mswp_plugins.screenshots import periods
from mswp_plugins.screenshots.detect_grid import FAINTEST, FEWEST, MOST
from mswp_plugins.screenshots.features import SIMILAR, Array, CellFeatures, nearest, outer_line
from mswp_plugins.screenshots.glyphs import FLAG, HINT, MINE, OTHER, PLAIN
from mswp_plugins.screenshots.grid import Grid

_SAME_COLOUR = 1.5 * SIMILAR


@dataclass(frozen=True)
class Palette:
    """The background colours of a skin's open and hidden cells, where they have no borders."""

    opened: Array
    hidden: Array

    @classmethod
    def of(cls, features: CellFeatures, grid: Grid) -> "Palette":
        """From the cells of a grid and the line around it. It is empty if all cells are boxed."""
        inside = features.within(grid)
        colours, digits = features.background, features.digits() & inside
        plain = np.isin(features.names, (PLAIN, HINT))
        # Hidden cells have the colour that is beside most of the numbers that lack a mine.
        lacking = digits & (features.around(~plain & (features.names > PLAIN)) < features.names)
        lacking &= features.within(features.grid.grown(-1))  # the rest may have it out of sight
        votes = (5 * features.around(lacking) + features.around(digits)) * plain
        votes *= np.where(features.names == PLAIN, 5, 1)  # a flag can pass for a hint
        votes *= nearest(colours, colours[digits]) > _SAME_COLOUR
        hidden = np.zeros_like(plain)
        if len(voters := np.flatnonzero(votes)[:300]):
            alike = np.linalg.norm(colours[voters, None] - colours[voters], axis=2) < _SAME_COLOUR
            winners = voters[alike[(alike @ votes[voters]).argmax()]]
            hidden = plain & (nearest(colours, colours[winners]) < _SAME_COLOUR)
            served = lacking & (features.around(hidden) > 0)
            if (hidden & inside).sum() < 3 and served.sum() <= lacking.sum() / 2:
                hidden[:] = False  # it is the page
        boxed = hidden & inside & features.boxed
        room = features.around(inside & ~digits & (hidden | ~plain))
        merged = boxed.sum() < 0.75 * (hidden & inside).sum()
        if not features.around(boxed)[boxed].any():  # then no two hidden cells show a border
            merged |= hidden.any() and (room < features.names)[digits].any()
        if not merged and features.boxed[digits].sum() >= 0.75 * digits.sum():
            return cls(colours[:0], colours[:0])
        return cls(colours[digits], colours[hidden])

    def is_open(self, colours: Array) -> Array:
        return nearest(colours, self.opened) < _SAME_COLOUR

    def is_hidden(self, colours: Array) -> Array:
        return nearest(colours, self.hidden) < _SAME_COLOUR

    def blank(self, features: CellFeatures) -> Array:
        """The cells that may be zeros, or the page if that has their colour."""
        blank: Array = (features.names == PLAIN) & self.is_open(features.background)
        return blank

    def unopened(self, features: CellFeatures) -> Array:
        """The hidden cells, flags and mines."""
        filled = self.is_hidden(features.tiles[:, 4::15, 4::15].reshape(-1, 3)).reshape(-1, 4)
        marked = features.chances[:, [FLAG, MINE]].sum(1) > 0.8
        unopened: Array = (filled.sum(1) >= 3) | (marked & ~self.is_open(features.background))
        return unopened


def complete(image: Image.Image, grid: Grid) -> tuple[CellFeatures, Palette] | None:
    """All that the picture shows of the board that this grid is part of."""
    for step in range(6):  # each step fits the grid better, and so sees farther
        grid = grid.within(image)
        if min(grid.width, grid.height) < 1:
            return None
        surroundings = CellFeatures(image, grid.grown(1).within(image))
        palette = Palette.of(surroundings, grid)
        features = surroundings.cropped(grid)
        if step == 0:
            features = _without_buttons(features)
        grid = features.grid
        for side in range(4):
            grid = _extended(features, palette, grid, side)
        if (grid.height, grid.width) == features.shape:
            return features, palette
        fitted = periods.fitted(image, grid)
        # With few borders to go by, the fit can stray from the cells that were found.
        if fitted.offset(features.grid) < 0.1:
            grid = fitted
    return None


def _without_buttons(features: CellFeatures) -> CellFeatures:
    """A toolbar's buttons may have the size of cells, but not their symbols."""
    grid, strange = features.grid, features.names == OTHER
    strange = (strange & (features.distance(~strange) > SIMILAR)).reshape(features.shape)
    for side in range(4):
        if outer_line(strange, side).mean() >= 0.5 and min(grid.width, grid.height) > FEWEST:
            grid = grid.moved(side, -1)
    return features.cropped(grid)


def _extended(board: CellFeatures, palette: Palette, grid: Grid, side: int) -> Grid:
    """The grid, with the further lines of cells at one side."""
    image, styles = board.image, board.style[board.boxed]
    faintest = max(FAINTEST, float(np.quantile(board.borders, 0.1)) / 3)
    reached = grid
    while max(reached.width, reached.height) < MOST and (beyond := reached.beyond(side, image)):
        line = CellFeatures(image, beyond)
        reached = reached.moved(side)
        # A grainy frame may have the cells' colour, but not their borders.
        tiles = (nearest(line.style, styles) < 10) & (line.borders >= faintest)
        tiles &= line.names <= FLAG
        if not len(palette.opened):
            in_a_row = (tiles & (line.around(tiles) == 2)).any()
            strange = 0 if in_a_row else np.isin(line.names, (HINT, OTHER)).sum()
            if tiles.sum() < max(2, len(tiles) / 10, strange + 1):
                break
            grid = reached
            continue
        blank, unopened = palette.blank(line), palette.unopened(line)
        marked = unopened | (line.digits() & palette.is_open(line.background)) | tiles
        known = marked | blank | (line.names == MINE)
        if unopened.any():  # then this is no toolbar, whatever else it shows
            known |= palette.is_open(line.background)
        if known.mean() < 0.7 or (blank & (line.around(unopened) > 0)).sum() > 1:
            break
        if marked.any():
            grid = reached
        elif outer_line(palette.unopened(board).reshape(board.shape), side).any():
            break  # a zero touches no hidden cell, so this is the page
    return grid
