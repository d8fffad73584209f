"""Group the cells that show one symbol, and say what each group may be."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from mswp_plugins.screenshots import glyphs
from mswp_plugins.screenshots.features import Array, CellFeatures, nearest
from mswp_plugins.screenshots.glyphs import PLAIN

# Correlations of two cells' ink.
_SAME, _ALIKE, _RELATED = 0.96, 0.85, 0.6
# Shadows and neighbours reach into a cell's rim, so it counts for less.
_TAPER = np.minimum(1, (9 - np.abs(np.arange(glyphs.SIDE - 6) - 8.5)) / 4)
_WINDOW = np.outer(_TAPER, _TAPER)


@dataclass(eq=False)
class Symbol:
    """Cells that look alike. The first is the clearest, and the others were compared with it."""

    cells: list[int]
    outline: Array
    ink: Array
    background: Array
    chances: Array

    @property
    def name(self) -> int:
        return int(self.chances.argmax())

    def coloured_as(self, ink: Array, background: Array) -> bool:
        """JPEG and scaling thin a glyph's ink, so its hue counts for more than its strength."""
        strengths = np.linalg.norm(self.ink), np.linalg.norm(ink)
        return bool(np.abs(self.background + self.ink - background - ink).max() < 30) or bool(
            self.ink @ ink >= 0.88 * strengths[0] * strengths[1]
            and max(strengths) <= 2 * min(strengths)
            and np.abs(self.background - background).max() < 70
        )

    def resembles(self, other: "Symbol") -> bool:
        """Whether the two could be one symbol, which scaling has drawn in two ways."""
        return _match(self, other) > (
            _RELATED if self.coloured_as(other.ink, other.background) else 0.88
        )

    def same_as(self, others: list["Symbol"]) -> bool:
        """Whether one of the others is this symbol, but for a shift."""
        return any(_match(self, other) > 0.92 for other in others)


def _match(one: Symbol, other: Symbol) -> float:
    """The correlation of two outlines, at the best small shift."""
    shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    return max(float((np.roll(one.outline, by, (0, 1)) * other.outline).sum()) for by in shifts)


def plain_cells(features: CellFeatures) -> Array:
    """The cells with nothing drawn on them, whether hidden or open."""
    chances = features.chances
    chance = chances[:, PLAIN]
    plain: Array = chance > 0.5
    if (digits := chances[:, :PLAIN].max(1) > 0.99).any():  # a sheen is far fainter than they are
        middles = features.tiles[:, 5:-5, 5:-5].reshape(len(plain), -1, 3)
        contrast = np.sqrt(middles.var(1).sum(1))
        faint = contrast < 0.35 * np.quantile(contrast[digits], 0.25)
        plain |= faint & (np.delete(chances, [PLAIN, glyphs.OTHER], 1).max(1) < 0.95)
    sure, unsure = np.flatnonzero(chance > 0.9), np.flatnonzero(~plain)
    if len(sure) and len(unsure):  # a texture can look like a faint glyph, here and there
        sure = sure[:: len(sure) // 200 + 1]
        usual, others = (np.c_[features.middles(c) / 7, features.style[c]] for c in (sure, unsure))
        plain[unsure] = nearest(others, usual) < 3
    return plain


def symbols(features: CellFeatures, drawn: Array) -> list[Symbol]:
    """The drawn cells in groups, the largest first."""
    cells = np.flatnonzero(drawn)
    chances = features.chances[cells]
    outlines = ndimage.gaussian_filter(features.shapes[cells, 3:-3, 3:-3, 0], (0, 0.8, 0.8))
    outlines = np.maximum(outlines - 0.15, 0) * _WINDOW
    outlines -= outlines.mean((1, 2), keepdims=True)
    outlines /= np.sqrt((outlines**2).sum((1, 2), keepdims=True)) + 1e-6
    found: list[Symbol] = []
    left = np.ones(len(cells), bool)
    for i in np.argsort(-chances[:, : glyphs.OTHER].max(1), kind="stable"):
        if not left[i]:
            continue
        symbol = Symbol(
            [], outlines[i], features.ink[cells[i]], features.background[cells[i]], chances[i]
        )
        match = outlines.reshape(len(cells), -1) @ symbol.outline.ravel()
        # Where the network is sure that two cells differ, a likeness does not overrule it.
        differs = (chances[:, :PLAIN].max(1) > 0.9) & (chances[:, symbol.name] < 0.05)
        near = np.where(chances.argmax(1) == symbol.name, _ALIKE, np.where(differs, 2, _SAME))
        left[i] = False
        members = [i] + [
            j
            for j in np.flatnonzero(left & (match > near))
            if symbol.coloured_as(features.ink[cells[j]], features.background[cells[j]])
        ]
        left[members] = False
        symbol.cells = cells[members].tolist()
        found.append(symbol)
    if found:
        _look_again(features, found)
    return sorted(found, key=lambda symbol: -len(symbol.cells))


def _look_again(features: CellFeatures, found: list[Symbol]) -> None:
    """Judge each group by its cells, and by their mean from several sides: luck evens out."""
    means = np.array([features.shapes[symbol.cells].mean(0) for symbol in found])
    padded = np.pad(means, [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
    side = glyphs.SIDE
    views = [padded[:, y : y + side, x : x + side] for y, x in ((0, 1), (1, 0), (1, 2), (2, 1))]
    seen = glyphs.scores(np.concatenate(views)).reshape(len(views), len(found), -1).mean(0)
    for symbol, scores in zip(found, seen, strict=True):
        symbol.chances = glyphs.chances((scores + features.scores[symbol.cells].mean(0)) / 2)
