"""Read a partly covered cell by comparing it, pixel by pixel, with clear cells of its picture."""

import numpy as np

from mswp_plugins.screenshots.features import UNREAD, Array, CellFeatures
from mswp_plugins.screenshots.glyphs import PLAIN

_SAMPLES = 16  # of each value
_SAME = 24  # two pixels match if no channel differs by more
_LEAST_SHOWN = 0.6
_LEAST_VOTES = 10


def match_template(features: CellFeatures, cells: Array, cell: int) -> int:
    """The one value in `cells` that fits what can be seen of a cell, or UNREAD."""
    tile = features.tiles[cell]
    templates, errors = {}, {}
    for value in np.unique(cells[cells != UNREAD]).tolist():
        samples = _nearest_cells(features, cells == value, cell)
        differences = _difference(features.tiles[samples], tile)
        best = np.minimum(differences, 2 * _SAME).sum((1, 2)).argmin()
        templates[value], errors[value] = samples[best], differences[best]
    if not errors:
        return UNREAD
    value = min(errors, key=lambda value: np.minimum(errors[value], 2 * _SAME).sum())
    error = errors.pop(value)
    shown = error <= _SAME
    if shown.mean() < _LEAST_SHOWN:
        return UNREAD
    for rival in errors.values():
        votes = (shown & (rival > error + _SAME / 2)).sum()
        against = ((rival <= _SAME) & (error > rival + _SAME)).sum()
        if votes < max(_LEAST_VOTES, 3 * against):
            return UNREAD
    if 0 < value < PLAIN and not _is_same_digit(features, templates[value], tile, shown):
        return UNREAD
    return int(value)


def _is_same_digit(features: CellFeatures, template: int, tile: Array, shown: Array) -> bool:
    """A digit that has no template differs from this one in the digit's own colours."""
    background, ink = features.background[template], features.ink[template]
    expected, found = (
        (pixels - background) @ ink / (ink @ ink) for pixels in (features.tiles[template], tile)
    )
    mixture = background + found.clip(-0.2, 1.6)[..., None] * ink
    foreign = _difference(tile, mixture)
    covered = foreign > _SAME
    strokes = expected > 0.5
    middle = np.s_[3:-3, 3:-3]
    differing = (~covered & (np.abs(found - expected) > 0.5))[middle].sum()
    agreeing = (shown & strokes)[middle].sum()
    return bool(
        (foreign > 2 * _SAME).sum() > 3
        and agreeing > max(0.3 * strokes[middle].sum(), 6 * differing)
    )


def _difference(pixels: Array, others: Array) -> Array:
    red, green, blue = np.moveaxis(np.abs(pixels - others), -1, 0)
    largest: Array = np.maximum(np.maximum(red, green), blue)
    return largest


def _nearest_cells(features: CellFeatures, among: Array, cell: int) -> Array:
    cells = np.flatnonzero(among)
    rows, columns = np.divmod(cells, features.grid.width)
    row, column = divmod(cell, features.grid.width)
    return cells[np.argsort(np.hypot(rows - row, columns - column))[:_SAMPLES]]
