"""Name every cell of a grid: by shape first, and by the rules where a shape leaves doubt."""

from collections.abc import Callable, Collection

import numpy as np

from mswp_plugins.screenshots.clusters import Symbol, plain_cells, symbols
from mswp_plugins.screenshots.features import (
    HIDDEN,
    SIMILAR,
    UNREAD,
    Array,
    CellFeatures,
    is_number,
    nearest,
)
from mswp_plugins.screenshots.glyphs import FLAG, HINT, MINE, OTHER, PLAIN
from mswp_plugins.screenshots.plain_cells import classify_plain_cells, inner_cells
from mswp_plugins.screenshots.templates import match_template

_SURE = 0.98
_POSSIBLE = 0.01
_CHECKS = 16  # by the rules, in one picture
_MOST_MATCHED = 150  # cells that are compared with templates


def classify_cells(
    features: CellFeatures, cut: Collection[str], fits: Callable[[Array], bool]
) -> Array:
    """Each cell's digit, or FLAG, MINE, HIDDEN or UNREAD. `fits` checks them by the rules."""
    plain = plain_cells(features)
    found = symbols(features, ~plain)
    _rename_hints(features, found, plain)
    drawn = np.full(len(plain), UNREAD)
    named: list[Symbol] = []
    unsure: list[Symbol] = []
    flags: list[Symbol] = []
    for symbol in found:
        count = len(symbol.cells)
        if symbol.name == PLAIN or (symbol.name == OTHER and count > 0.3 * len(plain)):
            plain[symbol.cells] = True  # a pattern that every tile has
        elif symbol.chances[FLAG] > (0.6 if count > 2 else 0.95) and not flags:
            drawn[symbol.cells] = FLAG
            flags.append(symbol)
        elif symbol.chances[MINE] > (0.6 if count > 2 else 0.9):
            drawn[symbol.cells] = MINE
        elif symbol.name < PLAIN and _chances(symbol, named)[symbol.name] > _SURE:
            drawn[symbol.cells] = symbol.name
            named.append(symbol)
        else:
            unsure.append(symbol)
    cells = classify_plain_cells(features, drawn, plain, cut)
    for symbol in _hints_among_digits(features, cells, named):
        cells[symbol.cells] = drawn[symbol.cells] = UNREAD
        named.remove(symbol)
    checks = _CHECKS
    for symbol in unsure:
        chances = _chances(symbol, named)
        digits = np.flatnonzero(chances[:PLAIN] > _POSSIBLE)
        on_hidden = _on_hidden_tile(features, cells, symbol)
        if chances[:PLAIN].sum() > 0.5 and len(digits) <= checks and not on_hidden:
            if len(digits) > 1:
                checks -= len(digits)
                for digit in digits:
                    trial = cells.copy()
                    trial[symbol.cells] = digit
                    chances[digit] *= fits(trial)
            if chances[:PLAIN].max() > 0.9 * chances.sum():
                symbol.chances = chances / chances.sum()
                cells[symbol.cells] = drawn[symbol.cells] = symbol.name
                named.append(symbol)
        elif _is_flag(features, cells, symbol, flags):
            drawn[symbol.cells] = FLAG
            flags.append(symbol)
        elif on_hidden or _is_hint(features, cells, symbol):
            drawn[symbol.cells] = HIDDEN
        elif _is_mine(features, cells, symbol):
            drawn[symbol.cells] = MINE
    drawn[_doubtful(features, np.where(plain, cells, drawn), named)] = UNREAD
    drawn[_false_marks(features, cells, drawn, found, cut)] = UNREAD
    return _see_through(features, classify_plain_cells(features, drawn, plain, cut), cut)


def _rename_hints(features: CellFeatures, found: list[Symbol], plain: Array) -> None:
    """A percentage may have one digit. It is smaller than the numbers, or is a 0 out of place."""
    digits = [symbol for symbol in found if symbol.name < PLAIN]
    numbers = [cell for symbol in digits if symbol.name for cell in symbol.cells]
    usual = np.quantile(features.size[numbers], 0.6) if numbers else 0
    for symbol in digits:
        misplaced = symbol.name == 0 and (features.around(plain)[symbol.cells] > 0).mean() > 0.3
        if misplaced or np.median(features.size[symbol.cells]) < 0.65 * usual:
            symbol.chances = np.eye(len(symbol.chances))[HINT]


def _hints_among_digits(features: CellFeatures, cells: Array, named: list[Symbol]) -> list[Symbol]:
    """The digits that are written on hidden tiles, going by the commonest digit for an open one."""
    reference = np.where(is_number(cells), UNREAD, cells)
    for commonest in [symbol for symbol in named if symbol.name][:1]:
        reference[commonest.cells] = commonest.name
    return [symbol for symbol in named if _on_hidden_tile(features, reference, symbol)]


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
    if len(symbol.cells) > 2:  # pointers and pens do not repeat themselves
        chances[OTHER] -= symbol.chances[OTHER] * 0.95
    shares: Array = chances / chances.sum()
    return shares


def _distances(features: CellFeatures, cells: Array, symbol: Symbol) -> tuple[float, float]:
    """From the style of a symbol's cells to the nearest hidden cell and the nearest open one."""
    opened = is_number(cells)
    opened[symbol.cells] = False
    gaps = np.linalg.norm(features.style - np.median(features.style[symbol.cells], 0), axis=1)
    return gaps[cells == HIDDEN].min(initial=np.inf), gaps[opened].min(initial=np.inf)


def _on_hidden_tile(features: CellFeatures, cells: Array, symbol: Symbol) -> bool:
    to_hidden, to_open = _distances(features, cells, symbol)
    return to_hidden < min(SIMILAR, 0.3 * to_open) and to_open < np.inf


def _is_hint(features: CellFeatures, cells: Array, symbol: Symbol) -> bool:
    """Whether a symbol is small text or a dot on a hidden cell, whatever the cell's tint."""
    if symbol.chances[[HINT, PLAIN, MINE]].sum() < 0.6 or not features.boxed[symbol.cells].all():
        return False
    if features.around(cells == 0)[symbol.cells].any():
        return False
    colours = features.background
    tint = np.median(nearest(colours[symbol.cells], colours[is_number(cells)]))
    return bool(tint < np.inf and (tint > 2 * SIMILAR or HIDDEN not in cells))


def _is_mine(features: CellFeatures, cells: Array, symbol: Symbol) -> bool:
    repeats = len(symbol.cells) > 2 and symbol.chances[MINE] > symbol.chances[:PLAIN].sum()
    beside_zero = features.around(cells == 0)[symbol.cells].any()
    return (symbol.name == MINE or repeats) and not beside_zero


def _is_flag(features: CellFeatures, cells: Array, symbol: Symbol, flags: list[Symbol]) -> bool:
    """Whether a strange symbol is like the flags or, failing those, repeats on hidden cells."""
    likely = symbol.name == FLAG or (len(symbol.cells) > 1 and symbol.name not in (HINT, MINE))
    if flags and symbol.chances[FLAG] < 0.95:
        return symbol.same_as(flags) or (likely and any(map(symbol.resembles, flags)))
    not_open = symbol.chances[FLAG] > 0.15 and _distances(features, cells, symbol)[1] > 2 * SIMILAR
    return likely and (not_open or _on_hidden_tile(features, cells, symbol))


def _doubtful(features: CellFeatures, cells: Array, named: list[Symbol]) -> list[int]:
    """What covers a board may have digits of its own, and half of one digit can be another."""
    numbers = is_number(cells) & (cells > 0)
    beside_doubt = features.around(cells == UNREAD)
    boxed = numbers.any() and features.boxed[numbers].mean() > 0.8
    common = np.full(len(cells), UNREAD)
    for symbol in named:
        if len(symbol.cells) > 2:
            common[symbol.cells] = symbol.name
    found = []
    for symbol in (symbol for symbol in named if len(symbol.cells) <= 2):
        others = [other for other in named if other is not symbol]
        twins = [other for other in others if other.name == symbol.name]
        if symbol.same_as(twins):
            continue
        on_hidden = _on_hidden_tile(features, cells, symbol)
        foreign = all(np.abs(other.background - symbol.background).max() > 40 for other in others)
        for cell in symbol.cells:
            odd = twins or foreign or (boxed and not features.boxed[cell])
            overdrawn = match_template(features, common, cell) not in (UNREAD, symbol.name)
            if on_hidden or overdrawn or (beside_doubt[cell] and odd):
                found.append(cell)
    if (cells == FLAG).sum() < 3:  # half of a digit can pass for a flag too
        found += np.flatnonzero((cells == FLAG) & (beside_doubt > 1)).tolist()
    return found


def _false_marks(
    features: CellFeatures, cells: Array, drawn: Array, found: list[Symbol], cut: Collection[str]
) -> list[int]:
    """A dot with a line from it can pass for a flag or a mine."""
    numbers = np.where(is_number(drawn), drawn, UNREAD)
    unexplained = inner_cells(features, cut) & (features.around(is_number(drawn)) == 0)
    false = []
    for symbol in found:
        first = symbol.cells[0]
        if drawn[first] == FLAG and len(symbol.cells) < 3:
            to_hidden, to_open = _distances(features, cells, symbol)
            if unexplained[symbol.cells].all() or to_open < 0.3 * to_hidden < np.inf:
                false += symbol.cells
        matches = (match_template(features, numbers, cell) for cell in symbol.cells[:4])
        if drawn[first] in (FLAG, MINE) and any(match > 0 for match in matches):
            false += symbol.cells
    return false


def _see_through(features: CellFeatures, cells: Array, cut: Collection[str]) -> Array:
    """Read what shows of the unread cells from under a pointer, a line or a tint."""
    unread = cells == UNREAD
    seen = cells.copy()
    for cell in np.flatnonzero(unread)[:_MOST_MATCHED].tolist():
        seen[cell] = match_template(features, cells, cell)
    seen[unread & features.digits(_SURE) & is_number(seen) & (seen != features.names)] = UNREAD
    looks_open = features.distance(is_number(cells)) < features.distance(cells == HIDDEN)
    seen[unread & (seen == HIDDEN) & looks_open] = UNREAD
    # A digit with no template matches a zero best, so only the neighbours can confirm a zero.
    opened = is_number(seen) | (unread & features.boxed & (features.around(cells == 0) > 0))
    zeros = opened & (features.around(~opened) == 0) & inner_cells(features, cut)
    seen[unread & (seen == 0)] = UNREAD
    seen[(seen == UNREAD) & zeros] = 0
    return seen
