"""How a cell can look.

Safe is blue and danger is orange, which stay apart in every common colour blindness. A sign or a
figure always says the same as the colour.
"""

from functools import cache
from typing import NamedTuple

from mswp import percent

INK = "#1d2733"
_WHITE = "#ffffff"
_SLATE = "#b4c0d0"
_BLUE = "#0a6fb8"
_RUST = "#a8380b"
_DIGITS = ("#1560bd", "#00785a", "#c23b0c", "#4b2e91", "#7a4a00", "#0b7285", INK, "#5b6675")
_RAMP = ((255, 243, 205), (251, 196, 98), (236, 129, 52))


class Face(NamedTuple):
    """`icon` is a drawing in templates/picture.svg.j2. `meaning` is for the tooltip."""

    meaning: str
    fill: str
    ink: str = INK
    text: str = ""
    icon: str = ""
    ringed: bool = False

    @property
    def font_size(self) -> int:
        return 17 if len(self.text) < 3 and "%" not in self.text else 11


HIDDEN = Face("hidden", _SLATE)
FLAG = Face("flag", _SLATE, _RUST, icon="flag")
MINE = Face("mine", _RUST, _WHITE, icon="mine")
HIT = Face("the mine that was hit", INK, "#fbc462", icon="mine")
SAFE = Face("safe", _BLUE, _WHITE, icon="tick")
RIGHT_FLAG = Face("flagged mine", _RUST, _WHITE, icon="flag")
WRONG_FLAG = Face("safe, but flagged", _BLUE, _WHITE, icon="wrong-flag")
UNDECIDED = Face("not known", _SLATE, text="?")
UNSETTLED = Face("its estimate has not settled", _SLATE, text="?")


@cache
def number(shown: int) -> Face:
    ink = _DIGITS[(shown - 1) % len(_DIGITS)]
    return Face(f"shows {shown}", _WHITE, ink, str(shown or ""))


def conflicting(shown: int) -> Face:
    return Face(f"shows {shown}, in the conflict", "#f3d3ea", text=str(shown), ringed=True)


def chance(of_mine: float, *, error: float | None = None, far: bool = False) -> Face:
    """A cell that is `far` from every number keeps the hidden colour, so the frontier shows."""
    # Engines differ in the last bits, which must not tip a figure such as 12.5%.
    of_mine = min(max(round(of_mine, 9), 1e-9), 1 - 1e-9)
    meaning = f"{percent(of_mine, 1)} chance of a mine"
    if error is not None:
        meaning = f"an estimated {meaning}, ± {percent(error, 1)}"
    if far:
        return Face(meaning, _SLATE, "#3f4c5e", percent(of_mine))
    half, along = divmod(2 * of_mine, 1)
    ends = zip(_RAMP[int(half)], _RAMP[int(half) + 1], strict=True)
    fill = bytes(round(low + (high - low) * along) for low, high in ends)
    return Face(meaning, f"#{fill.hex()}", text=percent(of_mine))
