"""Name every cell of a grid: by shape first, and by the rules where a shape leaves doubt."""

from collections.abc import Callable, Collection

import numpy as np

from mswp_plugins.screenshots.clusters import Symbol, plain_cells, symbols
from mswp_plugins.screenshots.features import HIDDEN, UNREAD, Array, CellFeatures
from mswp_plugins.screenshots.glyphs import FLAG, MINE, OTHER, PLAIN, QUESTION
from mswp_plugins.screenshots.plain_cells import classify_plain_cells

_SURE = 0.98
_POSSIBLE = 0.01
_CHECKS = 16


def classify_cells(
    looks: CellFeatures, cut: Collection[str], fits: Callable[[Array], bool]
) -> Array:
    """Each cell's digit, or FLAG, MINE, HIDDEN or UNREAD. `fits` checks them by the rules."""
    plain = plain_cells(looks)
    cells = np.full(len(plain), UNREAD)
    named: list[Symbol] = []
    unsure: list[Symbol] = []
    flags: list[Symbol] = []
    for symbol in symbols(looks, ~plain):
        share = len(symbol.cells) / len(cells)
        if symbol.name == PLAIN or (symbol.name >= MINE and share > 0.3):
            plain[symbol.cells] = True  # a pattern that every tile has
        elif symbol.chances[FLAG] > (0.6 if len(symbol.cells) > 2 else 0.95) and not flags:
            cells[symbol.cells] = FLAG
            flags.append(symbol)
        elif symbol.name < PLAIN and _chances(symbol, named)[symbol.name] > _SURE:
            cells[symbol.cells] = symbol.name
            named.append(symbol)
        else:
            unsure.append(symbol)
    drawn = cells.copy()
    classify_plain_cells(looks, cells, plain, cut)
    checks = _CHECKS
    for symbol in unsure:
        chances = _chances(symbol, named)
        digits = np.flatnonzero(chances[:PLAIN] > _POSSIBLE)
        if _on_hidden_ground(looks, cells, symbol):
            digits = digits[:0]
        if chances[:PLAIN].sum() > 0.5 and 0 < len(digits) <= checks:
            checks -= len(digits) * (len(digits) > 1)
            for digit in digits if len(digits) > 1 else ():
                trial = cells.copy()
                trial[symbol.cells] = digit
                chances[digit] *= fits(trial)
            if chances[:PLAIN].max() > 0.9 * chances.sum():
                symbol.chances = chances / chances.sum()
                cells[symbol.cells] = drawn[symbol.cells] = symbol.name
                named.append(symbol)
        elif symbol.name == MINE:
            drawn[symbol.cells] = MINE
        elif symbol.name == QUESTION and _on_hidden_ground(looks, cells, symbol):
            drawn[symbol.cells] = HIDDEN
        elif _marks_cells(looks, cells, symbol, flags):
            drawn[symbol.cells] = FLAG
            flags += [symbol] * (len(symbol.cells) > 1)
    if unsure:
        classify_plain_cells(looks, cells := drawn.copy(), plain, cut)
    if doubtful := _doubtful(looks, cells, named):
        drawn[doubtful] = UNREAD
        classify_plain_cells(looks, cells := drawn, plain, cut)
    return cells


def _chances(symbol: Symbol, named: list[Symbol]) -> Array:
    """What a symbol may be, given that a skin draws each digit in one way."""
    chances = symbol.chances.astype(float)
    for digit in {other.name for other in named}:
        rivals = [other for other in named if other.name == digit]
        if not any(symbol.resembles(other) for other in rivals):
            chances[OTHER] += chances[digit] * (digit == symbol.name)
            chances[digit] = 0
        elif digit == symbol.name and symbol.same_as(rivals):
            chances[digit] *= 10
    if len(symbol.cells) > 2 and symbol.name != MINE:  # pointers and pens do not repeat themselves
        chances[OTHER] -= symbol.chances[OTHER] * 0.95
    shares: Array = chances / chances.sum()
    return shares


def _on_hidden_ground(looks: CellFeatures, cells: Array, symbol: Symbol) -> bool:
    others = (cells >= 0) & (cells < PLAIN)
    others[symbol.cells] = False
    own = np.median(looks.ground[symbol.cells], 0)
    gaps = np.linalg.norm(looks.ground - own, axis=1)
    shut, opened = (gaps[these].min(initial=np.inf) for these in (cells == HIDDEN, others))
    return bool(others.any() and shut < min(8, 0.3 * opened))


def _marks_cells(looks: CellFeatures, cells: Array, symbol: Symbol, flags: list[Symbol]) -> bool:
    """Whether a strange symbol is like the flags or, failing those, repeats on hidden cells."""
    likely = symbol.name == FLAG
    if flags:
        return symbol.same_as(flags) or (
            (likely or len(symbol.cells) > 1) and any(symbol.resembles(flag) for flag in flags)
        )
    return (likely or len(symbol.cells) > 1) and _on_hidden_ground(looks, cells, symbol)


def _doubtful(looks: CellFeatures, cells: Array, named: list[Symbol]) -> list[int]:
    """What covers a board may have digits of its own, and half of one digit can be another."""
    numbers = (cells > 0) & (cells < PLAIN)
    beside_doubt = looks.around(cells == UNREAD)
    boxed = numbers.any() and looks.boxed[numbers].mean() > 0.8
    found = []
    for symbol in (symbol for symbol in named if len(symbol.cells) <= 2):
        others = [other for other in named if other is not symbol]
        twins = [other for other in others if other.name == symbol.name]
        if symbol.same_as(twins):
            continue
        strange = _on_hidden_ground(looks, cells, symbol)
        foreign = all(np.abs(other.paper - symbol.paper).max() > 40 for other in others)
        found += [
            cell
            for cell in symbol.cells
            if strange
            or (beside_doubt[cell] and (twins or foreign or (boxed and not looks.boxed[cell])))
        ]
    if (cells == FLAG).sum() < 3:  # half of a digit can pass for a flag too
        found += np.flatnonzero((cells == FLAG) & (beside_doubt > 1)).tolist()
    return found
