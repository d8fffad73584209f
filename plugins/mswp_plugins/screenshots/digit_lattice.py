"""Find a board by its digits alone, for skins that have too few borders to follow."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from mswp_plugins.screenshots import glyphs
from mswp_plugins.screenshots.features import Array
from mswp_plugins.screenshots.grid import Grid, tiles
from mswp_plugins.screenshots.periods import colour_change

_FEWEST_DIGITS = 4
_HEIGHTS = 3  # other windows have digits too
_MOST_BLOBS = 1200
_EDGE = 20


def digit_grids(image: Image.Image) -> Iterator[Grid]:
    """For each of the commonest heights of digit, the largest group that is evenly spaced."""
    centres, heights, contrasts = _digits(image)
    similar = np.abs(np.log(heights[:, None] / heights)) < 0.2
    left = np.ones(len(heights), bool)
    for _ in range(_HEIGHTS):
        if left.sum() < _FEWEST_DIGITS:
            return
        group = similar[((similar @ (contrasts * left)) * left).argmax()] & left
        left &= ~group
        if grid := _lattice(centres[group], float(np.median(heights[group]))):
            yield grid


def _lattice(centres: Array, height: float) -> Grid | None:
    gaps = KDTree(centres).query(centres, 2, p=np.inf)[0][:, 1]
    gaps = gaps[(gaps > height) & (gaps < 5 * height)]
    if len(gaps) < _FEWEST_DIGITS:
        return None
    period = float(np.quantile(gaps, 0.6))
    # Start from the digit with the most neighbours, and fit the lattice anew as it grows.
    offsets = np.abs(centres[:, None] - centres).max(2)
    origin = centres[(np.abs(offsets / period - 1) < 0.15).sum(1).argmax()]
    for reach in (1, 2, 4, 8, 16, 200):
        steps = np.round((centres - origin) / period)
        fits = np.abs(centres - origin - steps * period).max(1) < 0.15 * period
        fits &= np.abs(steps).max(1) <= reach
        if fits.sum() < 2:
            return None
        spread = steps[fits] - steps[fits].mean(0)
        period = float((spread * centres[fits]).sum() / max((spread**2).sum(), 1e-6))
        if period < height:
            return None
        origin = (centres[fits] - steps[fits] * period).mean(0)
    # A counter may happen to lie on the lattice, but it does not touch the other digits.
    places = (steps[fits] - steps[fits].min(0)).astype(int)
    taken = np.zeros(places.max(0) + 1, bool)
    taken[tuple(places.T)] = True
    groups = ndimage.label(taken, np.ones((3, 3)))[0][tuple(places.T)]
    steps = steps[fits][groups == np.bincount(groups).argmax()]
    if len(steps) < _FEWEST_DIGITS:
        return None
    x, y = (origin + (steps.min(0) - 0.5) * period).tolist()
    columns, rows = (np.ptp(steps, axis=0) + 1).astype(int).tolist()
    return Grid(x, y, period, period, columns, rows)


def _digits(image: Image.Image) -> tuple[Array, Array, Array]:
    """The centre, the height and the contrast of each digit that stands alone."""
    pixels = np.asarray(image)
    edges = (colour_change(pixels) > _EDGE) | (colour_change(pixels.swapaxes(0, 1)).T > _EDGE)
    found = ndimage.find_objects(ndimage.label(edges)[0])
    boxes = np.array([(x.start, y.start, x.stop, y.stop) for y, x in found]).reshape(-1, 4)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    centres = (boxes[:, 2:] + boxes[:, :2]) / 2
    upright = np.flatnonzero((heights >= 8) & (widths < 1.2 * heights) & (widths > heights / 6))
    chosen = upright[np.argsort(-heights[upright])[:_MOST_BLOBS]]
    if not len(chosen):
        return chosen, chosen, chosen
    squares = [
        Grid(x - side / 2, y - side / 2, side, side, 1, 1)
        for (x, y), side in zip(centres[chosen], 1.5 * heights[chosen], strict=True)
    ]
    blobs = np.concatenate([tiles(image, square) for square in squares])
    shapes, ink = glyphs.ink(blobs, glyphs.background(blobs))
    digits = glyphs.chances(glyphs.scores(shapes))[:, 1 : glyphs.PLAIN].max(1) > 0.9
    return centres[chosen[digits]], heights[chosen[digits]], np.linalg.norm(ink[digits], axis=1)
