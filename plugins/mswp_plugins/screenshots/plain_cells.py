"""Tell the cells with nothing on them apart: zeros, hidden cells, and covered ones.

A wrong zero calls mines safe, so a cell is a zero only if it looks like an open cell and lies
where a zero can. Any other plain tile is hidden, whatever its tint.
"""

from collections.abc import Collection

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import fcluster, linkage

from mswp_plugins.screenshots.detect_grid import FAINTEST
from mswp_plugins.screenshots.features import (
    HIDDEN,
    SIMILAR,
    UNREAD,
    Array,
    CellFeatures,
    is_number,
    nearest,
)
from mswp_plugins.screenshots.glyphs import FLAG, MINE
from mswp_plugins.screenshots.grid import SIDES

_LUMA = np.array([0.3, 0.59, 0.11])


def classify_plain_cells(
    features: CellFeatures, drawn: Array, plain: Array, cut: Collection[str]
) -> Array:
    """`drawn`, with each plain cell named. Numbers on the `cut` sides may have mines outside."""
    cells = np.where(plain, HIDDEN, drawn)
    numbers = is_number(cells)
    if numbers.any() and plain.any() and (cells == 0).sum() < 2:  # else the skin writes its zeros
        cells[_zeros(features, cells, plain, inner_cells(features, cut))] = 0
    unusual = _unusual(features, plain & (cells == HIDDEN))
    cells[unusual & (features.around(cells == 0) > 0)] = UNREAD
    cells[_covered(features, plain & (cells == HIDDEN), unusual)] = UNREAD
    cells[_doubtful_zeros(features, cells, plain & (cells == 0))] = UNREAD
    return cells


def inner_cells(features: CellFeatures, cut: Collection[str]) -> Array:
    """The cells whose neighbours are all in the picture."""
    left, top, right, bottom = (int(side in cut) for side in SIDES)
    inner = np.zeros(features.shape, bool)
    inner[top : features.grid.height - bottom, left : features.grid.width - right] = True
    return inner.ravel()


def _zeros(features: CellFeatures, cells: Array, plain: Array, inner: Array) -> Array:
    numbers = is_number(cells)
    to_numbers = features.distance(numbers)
    patches = _patches(features, plain, to_numbers)
    hidden = np.zeros_like(plain)
    marked = ~plain & np.isin(cells, (HIDDEN, FLAG, MINE))
    for patch in patches:
        beside = features.around(patch) > 0
        room = features.around(~numbers & ~patch)
        needed = (numbers & inner & beside & (room < cells)).any()  # for the mines of a number
        if needed or (beside & marked).sum() > 1:
            hidden |= patch
    # A misread number must end in a conflict, and not turn its zeros into hidden cells.
    if (to_numbers[plain | marked] > SIMILAR).any():
        hidden &= to_numbers > SIMILAR / 2
    to_hidden = features.distance(hidden)

    def like(opened: Array) -> Array:
        to_open = features.distance(opened)
        found = np.zeros_like(plain)
        for patch in patches:
            limit = min(np.median(to_hidden[patch]) / 2, 1.5 * SIMILAR)
            if np.median(to_open[patch]) < limit:
                found |= patch
        return found

    zeros = like(numbers)
    if not zeros.any():  # some skins give zeros a background of their own
        if not hidden.any():  # the rules leave a choice, so take the cells least like the numbers
            hidden = plain & (to_numbers > 1.5 * np.quantile(to_numbers[plain], 0.05))
        apart = features.distance(hidden | (cells == FLAG)) > SIMILAR / 2
        least = 1 if _varies_by_digit(features, cells) else 3
        openings = [
            area
            for area in _areas(features, plain & ~hidden)
            if (hidden | marked).any()
            and (area & apart).sum() >= max(least, 0.8 * area.sum())
            and _is_ringed(features, area, numbers, inner)
        ]
        zeros = min(openings, key=lambda area: np.median(to_numbers[area]), default=zeros)
    return like(numbers | zeros)


def _is_ringed(features: CellFeatures, area: Array, numbers: Array, inner: Array) -> bool:
    """Whether an area has numbers all around it, as an opening does."""
    ring = ~area & (features.around(area) > 0)
    return bool((ring & numbers & inner).sum() > 1 and numbers[ring].mean() > 0.85)


def _varies_by_digit(features: CellFeatures, cells: Array) -> bool:
    others = is_number(cells) & (cells != 1)
    return bool(
        others.any() and SIMILAR < np.median(features.distance(cells == 1)[others]) < np.inf
    )


def _patches(features: CellFeatures, plain: Array, to_numbers: Array) -> list[Array]:
    """A mask of each connected area of plain cells in one style. It is all hidden, or all zeros."""
    # The more that hidden cells differ from open ones, the more each may vary.
    step = np.clip(0.35 * np.quantile(to_numbers[plain], 0.6), SIMILAR, 2 * SIMILAR)
    kinds = _kinds(features, plain, float(step))
    return [area for kind in range(1, kinds.max() + 1) for area in _areas(features, kinds == kind)]


def _areas(features: CellFeatures, cells: Array) -> list[Array]:
    labels, count = ndimage.label(cells.reshape(features.shape), np.ones((3, 3)))
    return [labels.ravel() == label for label in range(1, count + 1)]


def _kinds(features: CellFeatures, cells: Array, step: float) -> Array:
    """A number from 1 up for each cluster of these cells' styles, and 0 for the other cells."""
    styles, index = np.unique((features.style[cells] / 3).round() * 3, axis=0, return_inverse=True)
    kinds = cells.astype(int)
    if 1 < len(styles) < 5000:
        kinds[cells] = fcluster(linkage(styles), step, "distance")[index.ravel()]
    return kinds


def _unusual(features: CellFeatures, hidden: Array) -> Array:
    """The hidden cells that look unlike most, because they are tinted or covered."""
    if not hidden.any():
        return hidden
    kinds = _kinds(features, hidden, SIMILAR)
    sizes = np.bincount(kinds[hidden], 1 + 3 * features.boxed[hidden])
    usual = sizes[kinds] >= sizes.max() / 2
    if features.boxed[usual].mean() > 0.8:
        return hidden & (features.distance(usual & features.boxed) > SIMILAR / 2)
    # Tiles that merge have a margin only where they end.
    return hidden & (nearest(features.background, features.background[usual]) > 3 * SIMILAR)


def _covered(features: CellFeatures, hidden: Array, unusual: Array) -> Array:
    """A tint leaves the borders between the cells to be seen, and a window does not."""
    usual = hidden & ~unusual
    if usual.any() and features.boxed[usual].mean() > 0.8:
        return unusual & ~features.boxed
    return unusual


def _doubtful_zeros(features: CellFeatures, cells: Array, zeros: Array) -> Array:
    """Each zero must look like the rest, and touch nothing hidden."""
    doubtful = np.zeros_like(zeros)
    if not zeros.any():
        return doubtful
    middles = features.middles(zeros)
    # In brightness, since JPEG smears the colour of a digit over its neighbours.
    marks = np.abs((middles - np.median(middles, 0)).reshape(len(middles), -1, 3) @ _LUMA).max(1)
    doubtful[zeros] = marks > 12 + 4 * np.median(marks)
    if np.quantile(features.borders[zeros], 0.25) > 3 * FAINTEST:
        doubtful |= zeros & ~features.boxed
    # A cell that is held down looks open. But some games open no cell unless it is clicked.
    touching = zeros & (features.around(cells == HIDDEN) > 0)
    if len(_areas(features, touching)) < 3:
        doubtful |= touching
    return doubtful
