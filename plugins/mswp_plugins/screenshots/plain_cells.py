"""Tell the plain cells apart: hidden, open with no mine beside them, or covered by something.

No skin says which look is which. But open cells mostly share the numbers' ground, a zero touches
no hidden cell, and every number needs hidden cells for its mines.
"""

from collections.abc import Collection

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import fcluster, linkage

from mswp_plugins.screenshots.detect_grid import FAINTEST
from mswp_plugins.screenshots.features import HIDDEN, UNREAD, Array, CellFeatures
from mswp_plugins.screenshots.glyphs import FLAG, PLAIN
from mswp_plugins.screenshots.grid import SIDES

# Grounds that are this near, step by step, are one kind: a chequered or a shaded board is.
_KIND = 14.0
_LUMA = (0.3, 0.59, 0.11)


def classify_plain_cells(
    looks: CellFeatures, cells: Array, plain: Array, cut: Collection[str]
) -> None:
    """Fill in the plain cells, given the numbers and flags in `cells`."""
    if not plain.any():
        return
    numbers = (cells >= 0) & (cells < PLAIN)
    # The more that hidden cells differ from open ones, the more each may vary.
    apart = np.quantile(looks.distance(numbers)[plain], 0.85) if numbers.any() else 0
    kinds = _kinds(looks, plain, float(np.clip(0.35 * apart, _KIND, 2 * _KIND)))
    if not numbers.any() or (cells == 0).sum() > 1:  # a skin that writes its zeros has no others
        cells[plain] = HIDDEN
    else:
        _Patches(looks, cells, kinds, cut).name_all()
        _doubt_zeros(looks, cells, plain)
    _doubt_hidden(looks, cells, kinds)


def _kinds(looks: CellFeatures, plain: Array, step: float) -> Array:
    """A number from 1 up for each kind of ground, and 0 for a cell that is not plain."""
    grounds, index = np.unique((looks.ground[plain] / 3).round() * 3, axis=0, return_inverse=True)
    kinds = np.zeros(len(plain), int)
    kinds[plain] = 1
    if 1 < len(grounds) < 5000:
        kinds[plain] = fcluster(linkage(grounds), step, "distance")[index.ravel()]
    return kinds


def _patches(looks: CellFeatures, kinds: Array) -> list[Array]:
    """The cells of each connected area of one kind. It is all hidden, or all zeros."""
    patches: list[Array] = []
    for kind in range(1, kinds.max() + 1):
        labels, _ = ndimage.label((kinds == kind).reshape(looks.shape), np.ones((3, 3)))
        places = ndimage.value_indices(labels.ravel(), ignore_value=0)
        patches += [cells for (cells,) in places.values()]
    return patches


class _Patches:
    """Names the patches in `cells`, the clearest first. Those that stay unclear stay unread."""

    def __init__(
        self, looks: CellFeatures, cells: Array, kinds: Array, cut: Collection[str]
    ) -> None:
        self.looks, self.cells, self.kinds = looks, cells, kinds
        self.numbers = (cells >= 0) & (cells < PLAIN)
        self.to_numbers = looks.distance(self.numbers)
        self.waiting = kinds > 0
        self.patches = _patches(looks, kinds)
        # A number on a cut side may have its mines outside.
        left, top, right, bottom = (side in cut for side in SIDES)
        inner = np.zeros(looks.shape, bool)
        inner[int(top) : len(inner) - bottom, int(left) : inner.shape[1] - right] = True
        self.walled = self.numbers & inner.ravel()

    def name_all(self) -> None:
        while self.waiting.any():
            farthest = max(self.patches, key=self._unlikeness)
            for patch in self._left():
                if self._starves(patch) and not self._more_open(patch, farthest):
                    self._name(patch, HIDDEN)
            while self._by_likeness():
                pass
            if not self._by_rules():
                return

    def _left(self) -> list[Array]:
        return [patch for patch in self.patches if self.waiting[patch[0]]]

    def _name(self, patch: Array, value: int) -> None:
        self.cells[patch], self.waiting[patch] = value, False

    def _gaps(self) -> list[tuple[Array, float, float]]:
        """Each patch that is left, and how far it is from the open and from the hidden cells."""
        looks, hidden = self.looks, self.cells == HIDDEN
        to_open = looks.distance(self.numbers | (self.cells == 0))
        # What covers the board hides mines too, but it is not boxed as the cells are.
        to_hidden = looks.distance(hidden & looks.boxed if (hidden & looks.boxed).any() else hidden)
        return [(p, np.median(to_open[p]), np.median(to_hidden[p])) for p in self._left()]

    def _by_likeness(self) -> bool:
        before = self.waiting.sum()
        for patch, opened, shut in self._gaps() if before and HIDDEN in self.cells else ():
            if shut < 0.7 * opened:
                self._name(patch, HIDDEN if shut < 2 * _KIND else UNREAD)
            elif (shut > max(4, 2 * opened) and (opened < _KIND or self._closed(patch))) or (
                shut > _KIND and self._closed(patch) and _joins_zeros(self.looks, self.cells, patch)
            ):
                self._name(patch, 0)
        return bool(self.waiting.sum() < before)

    def _by_rules(self) -> bool:
        """Take one patch for zeros because it lies as zeros do, and looks like nothing hidden."""
        if not self.waiting.any():
            return False
        first = 0 not in self.cells
        fitting = [
            (opened > _KIND / 2 and self._starves(patch), opened, patch)
            for patch, opened, shut in self._gaps()
            if self._closed(patch) and shut > _KIND / 2
            # Under the pointer, a hidden cell has a look of its own.
            if opened < _KIND / 2 or len(patch) > 2 or (shut > _KIND and first)
        ]
        if fitting:
            self._name(min(fitting, key=lambda one: one[:2])[2], 0)
        return bool(fitting)

    def _unlikeness(self, patch: Array) -> float:
        """From the numbers, for a patch that could show how hidden cells look."""
        kind = self.kinds == self.kinds[patch[0]]
        real = kind.sum() > 3 and self.looks.boxed[patch].mean() > 0.7
        zeros = 0 in self.cells[kind]
        return float(np.median(self.to_numbers[patch])) if real and not zeros else 0.0

    def _more_open(self, patch: Array, other: Array) -> bool:
        """A misread number must end in a conflict, and not turn its zeros into hidden cells."""
        near, far = np.median(self.to_numbers[patch]), self._unlikeness(other)
        if near < min(_KIND / 2, 0.35 * far):
            return True
        apart = self.kinds[patch[0]] != self.kinds[other[0]]
        return bool(apart and near < 0.7 * far and len(patch) > 3 and self._closed(patch))

    def _starves(self, patch: Array) -> bool:
        """Whether some number would lack room for its mines, if these cells were zeros."""
        inside = np.zeros(len(self.cells), bool)
        inside[patch] = True
        room = self.looks.around(~self.numbers & (self.cells != 0) & ~inside)
        return bool((self.walled & (room < self.cells) & (self.looks.around(inside) > 0)).any())

    def _closed(self, patch: Array) -> bool:
        rest = self.waiting | (self.cells == HIDDEN) | (self.cells == FLAG)
        rest[patch] = False
        return bool((self.looks.around(rest)[patch] > 0).mean() < 0.1)


def _joins_zeros(looks: CellFeatures, cells: Array, patch: Array) -> bool:
    """Whether a patch has the colour of the zeros beside it, as it does in a frame's shadow."""
    inside = np.zeros(len(cells), bool)
    inside[patch] = True
    beside = (cells == 0) & (looks.around(inside) > 0)
    gaps = np.abs(looks.paper[beside] - np.median(looks.paper[patch], 0)).max(1)
    return bool(gaps.min(initial=np.inf) < _KIND / 2 and looks.boxed[patch].all())


def _doubt_zeros(looks: CellFeatures, cells: Array, plain: Array) -> None:
    """A wrong zero calls mines safe, so each must look like the rest and touch nothing hidden."""
    zeros = np.flatnonzero(plain & (cells == 0))
    if not len(zeros):
        return
    middles = looks.middles(zeros)
    # In brightness, since JPEG smears the colour of a digit over its neighbours.
    marks = np.abs((middles - np.median(middles, 0)).reshape(len(zeros), -1, 3) @ _LUMA).max(1)
    cells[zeros[marks > 12 + 4 * np.median(marks)]] = UNREAD
    if np.quantile(looks.walls[zeros], 0.25) > 3 * FAINTEST:
        cells[zeros[~looks.boxed[zeros]]] = UNREAD
    # A cell that is held down looks open. But some games open no cell unless it is clicked.
    touching = (cells == 0) & (looks.around(cells == HIDDEN) > 0)
    if ndimage.label(touching.reshape(looks.shape), np.ones((3, 3)))[1] < 3:
        cells[touching] = UNREAD


def _doubt_hidden(looks: CellFeatures, cells: Array, kinds: Array) -> None:
    """Hidden cells of a rare kind lie under something."""
    hidden = cells == HIDDEN
    hidden &= kinds > 0
    if not hidden.any():
        return
    real = hidden & looks.boxed if (hidden & looks.boxed).any() else hidden
    sizes = np.bincount(kinds[real], minlength=kinds.max() + 1)
    common = sizes >= sizes.max() / 2
    for kind in np.flatnonzero(sizes > 2):  # what covers a board is not scattered over it
        common[kind] |= ndimage.label((real & (kinds == kind)).reshape(looks.shape))[1] > 4
    usual = real & common[kinds]
    cells[hidden & (looks.distance(usual) > 2 * _KIND)] = UNREAD
    if looks.boxed[hidden & (sizes[kinds] == sizes.max())].mean() > 0.8:
        cells[hidden & ~looks.boxed & (looks.distance(usual) > _KIND / 2)] = UNREAD
