"""Whether the board ends at each side of what the picture shows of it."""

import math
from enum import Enum, auto

import numpy as np

from mswp_plugins.screenshots.detect_grid import FAINTEST
from mswp_plugins.screenshots.extent import Palette
from mswp_plugins.screenshots.features import SIMILAR, Array, CellFeatures, nearest, outer_line
from mswp_plugins.screenshots.glyphs import SIDE
from mswp_plugins.screenshots.grid import SIDES, resampled

# Depths past a side are in pixels of the resampled grid, of which a cell has SIDE.
_NEAR, _FAR = 3, 7


class Side(Enum):
    END = auto()  # the board is seen to end
    UNCLEAR = auto()  # nothing shows whether it does
    CUT = auto()  # it is seen to go on


def judge_sides(features: CellFeatures, palette: Palette) -> dict[str, Side]:
    """What is beyond each side of the grid."""
    grid, image = features.grid, features.image
    pixels = np.asarray(resampled(image, grid.grown(1)), np.float32)
    left, top, right, bottom = grid.box
    margins = left, top, image.width - right, image.height - bottom
    # Each view has one side at its bottom.
    views = pixels.swapaxes(0, 1)[::-1], pixels[::-1], pixels.swapaxes(0, 1), pixels
    open_colours = features.background[features.digits()]
    unopened = (nearest(features.background, open_colours) > 2 * SIMILAR).reshape(features.shape)
    found, profiles = [], []
    for side, (view, margin) in enumerate(zip(views, margins, strict=True)):
        room = int((margin - 0.25) * SIDE / grid.across)
        outside = view[-SIDE:, SIDE:-SIDE][: max(room, 0)]
        by_borders = _by_borders(view[SIDE:, SIDE:-SIDE], room, SIDE / grid.across)
        if len(palette.opened) and by_borders is not Side.CUT:
            found.append(_by_colour(outside, palette, bool(outer_line(unopened, side).any())))
        else:
            found.append(by_borders)
        if found[side] is Side.END and _runs_on(view, outer_line(unopened, side)):
            found[side] = Side.UNCLEAR
        profiles.append(np.median(outside[2 : SIDE // 2], 1))
    unclear = _may_be_covered(found, profiles, palette, open_colours)
    return {
        name: Side.UNCLEAR if side is Side.END and covered else side
        for name, side, covered in zip(SIDES, found, unclear, strict=True)
    }


def _may_be_covered(
    found: list[Side], profiles: list[Array], palette: Palette, open_colours: Array
) -> list[bool]:
    """For each side, whether a toolbar or a window may hide the board from a line between cells on.

    `profiles` has the colours at each depth past each side.
    """
    # A board that is cut somewhere scrolls, and without borders it has no frame to show its end.
    if len(palette.opened) and Side.CUT in found:
        return [True] * 4
    seen = [len(profile) == SIDE // 2 - 2 for profile in profiles]
    plain = [seen[i] and np.ptp(profiles[i], axis=0).max() < 12 for i in range(4)]
    framed = [seen[i] and not plain[i] and found[i] is Side.END for i in range(4)]
    like_open = [
        plain[i]
        and (np.abs(open_colours - profiles[i][0]).max(1) < 4).sum() > len(open_colours) / 4
        for i in range(4)
    ]
    # The colours that show the board's end: a frame's, or a page's that looks like open cells.
    ends = [
        profiles[i][0]
        for i in range(4)
        if (framed[i] and framed[i - 1] and np.abs(profiles[i] - profiles[i - 1]).mean() < 15)
        or (like_open[i] and like_open[i - 1])
    ]

    def is_suspect(side: int) -> bool:
        between_cuts = found[side - 1] is Side.CUT and found[side - 3] is Side.CUT
        return between_cuts or any(np.abs(profiles[side][0] - end).max() > 12 for end in ends)

    return [plain[side] and is_suspect(side) for side in range(4)]


def _by_borders(view: Array, room: int, scale: float) -> Side:
    """A frame is the same all along a side, whereas another line of cells repeats."""
    lines = view.reshape(-1, SIDE, *view.shape[1:])
    inside, outside = _repetition(lines[:-1][-12:]), _repetition(lines[-1])
    last, others = inside[-1, -4:-2].max(), inside[:-1, -4:-2].min()
    if room > 0 and others > 2 * FAINTEST and last < 0.15 * others:
        return Side.CUT  # something covers the end of the last line
    weakest = inside[:, _NEAR:_FAR].min()
    faint, strong = np.clip(0.35 * weakest, FAINTEST, (3 * FAINTEST, 6 * FAINTEST))
    strong = max(strong, inside[-1, -_FAR:].max() / 8)
    verdict = Side.END if room >= SIDE // 2 else Side.UNCLEAR
    for depth in range(math.ceil(scale), min(room, _FAR)):
        # JPEG leaves a faint echo of the cells on the frame, but only close to them.
        repeats = outside[depth] > strong or (outside[depth : min(room, SIDE // 2)] > faint).all()
        if repeats and depth >= min(_NEAR, room - 1):
            return Side.CUT
        expected = inside[:, depth - 1 : depth + 2].min()
        if expected > 4 * FAINTEST and outside[depth] < FAINTEST:
            return Side.END
        if depth >= _NEAR and expected > 2 * faint and outside[depth] <= faint:
            verdict = Side.END
    return verdict


def _repetition(lines: Array) -> Array:
    """For each row of pixels, the step in colour that recurs at one place in most cells."""
    red, green, blue = np.moveaxis(np.abs(lines - np.roll(lines, 3, -2)), -1, 0)
    steps = np.maximum(np.maximum(red, green), blue)[..., SIDE // 2 : -SIDE // 2]
    recurring = np.median(steps.reshape(*steps.shape[:-1], -1, SIDE), -2)
    strength: Array = np.ptp(recurring, axis=-1)
    return strength


def _runs_on(view: Array, unopened: Array) -> bool:
    """Whether the colour of some hidden cell in the last line runs past the side with no border."""
    across = view[-SIDE - 5 : -SIDE + _FAR, SIDE:-SIDE]
    even = (np.ptp(across, axis=0).max(1) < FAINTEST).reshape(-1, SIDE)[:, 5:-5]
    return bool((unopened & even.any(1)).any())


def _by_colour(outside: Array, palette: Palette, ends_hidden: bool) -> Side:
    """For a skin without borders: whether what lies beyond has the colours of cells."""
    if len(outside) <= _NEAR:
        return Side.UNCLEAR
    colours = outside[min(len(outside) - 1, _NEAR + 1), SIDE // 2 :: SIDE]
    if palette.is_hidden(colours).any():
        return Side.CUT
    if palette.is_open(colours).mean() < 0.5:
        return Side.END if len(palette.hidden) else Side.UNCLEAR
    # Beside a hidden cell there would be a number, if there were room to see it.
    strip = outside[_NEAR : SIDE // 2]
    blank = (np.abs(strip - np.median(strip, (0, 1))).max(2) > 20).mean() < 0.005
    return Side.END if ends_hidden and blank and len(outside) >= SIDE // 2 else Side.UNCLEAR
