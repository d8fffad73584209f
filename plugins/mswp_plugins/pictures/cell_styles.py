"""The colours, icon and text with which a picture paints a `CellView`.

Safe is blue and danger is orange, which stay apart in every common colour blindness. An icon or a
figure always says the same as the colour.
"""

from typing import NamedTuple

import mswp
from mswp_plugins.pictures.text_metrics import fitted

INK = "#1d2733"
_WHITE = "#ffffff"
_SLATE = "#b4c0d0"
_BLUE = "#0a6fb8"
_RUST = "#a8380b"
_DIGITS = ("#1560bd", "#00785a", "#c23b0c", "#4b2e91", "#7a4a00", "#0b7285", INK, "#5b6675")
_RAMP = ((255, 243, 205), (251, 196, 98), (236, 129, 52))
# For each shading: a hidden cell, a revealed one, a border, and paper. picture.css has them too.
_SHADINGS = (
    ("#a99bd6", "#e3dafb", "#7a5fd0", "#d9d9d9"),
    ("#c9b46a", "#f1e9c6", "#7d6a14", "#a6a6a6"),
    ("#6cc8e3", "#d2f1fa", "#0e8fb3", "#efefef"),
)


class CellStyle(NamedTuple):
    """What is drawn in a cell.

    `icon` names a drawing in templates/cell.j2, and `classes` let a page restyle the cell.
    `letter` stands for the clue's rule, and `badge` for groups. `counted` has the indices of the
    cells that a clue is about.
    """

    fill: str
    ink: str = INK
    classes: str = ""
    icon: str = ""
    text: str = ""
    ringed: bool = False
    border: str = ""
    letter: str = ""
    badge: str = ""
    tooltip: str = ""
    counted: tuple[int, ...] | None = None

    @property
    def lines(self) -> tuple[list[str], float]:
        """The text in one or two lines, and the font size at which they fit the cell."""
        if self.text.endswith("%") and len(self.text) <= 3:
            return [self.text], 11
        crowded = self.icon or self.badge or (self.letter and len(self.text) > 1)
        return fitted(self.text, 14 if crowded else 17)


_HIDDEN = CellStyle(_SLATE, classes="hidden")
_FLAG = CellStyle(_SLATE, _RUST, "hidden flag", "flag")
_STYLES = {
    "hidden": _HIDDEN,
    "flag": _FLAG,
    "known": CellStyle("#46536a", _WHITE, "known", "mine"),
    "unread": _HIDDEN._replace(icon="hatch"),
    "no-number": CellStyle(_WHITE, _DIGITS[-1], "open n8"),
    "safe": CellStyle(_BLUE, _WHITE, "safe", "tick"),
    "mine": CellStyle(_RUST, _WHITE, "mine", "mine"),
    "undecided": _HIDDEN._replace(text="?"),
    "unsettled": _HIDDEN._replace(text="?"),
    "hit": CellStyle(INK, "#fbc462", "hit", "mine"),
    "wrong-mark": CellStyle(INK, "#fbc462", "hit", "wrong-flag"),
}


def style_of(cell: mswp.CellView, *, zeros: bool = False, paper: bool = False) -> CellStyle:
    """The style of a cell. A true count of 0 is left blank, unless `zeros` is set."""
    style = _content(cell)
    style = style._replace(text=cell.text or style.text, letter=cell.letter, tooltip=cell.meaning)
    if cell.kind == "number" and cell.text == "0" and not (zeros or cell.emphasis):
        style = style._replace(text="")
    if paper:
        fill = _SHADINGS[(cell.shading - 1) % len(_SHADINGS)][-1] if cell.shading else _WHITE
        return style._replace(fill=fill, ink="#000000", classes="")
    if cell.shading:
        style = _shaded(style, (cell.shading - 1) % len(_SHADINGS))
    if cell.colour:
        style = _coloured(style, cell.colour)
    if cell.emphasis == "conflict":
        style = style._replace(fill="#f3d3ea", ink=INK, classes="conflict")
    return style._replace(ringed=bool(cell.emphasis))


def _content(cell: mswp.CellView) -> CellStyle:
    if cell.state == "clue":
        digits = "".join(filter(str.isdecimal, cell.text.split(",")[0]))[:3]
        i = (int(digits or 0) - 1) % len(_DIGITS)
        return CellStyle(_WHITE, _DIGITS[i], f"open n{i + 1}")
    style = _STYLES[cell.state] if cell.chance is None else _chance(cell.chance, cell.far)
    if cell.state == "known" and cell.text:
        return style._replace(icon="small-mine")
    if not cell.flagged:
        return style
    if cell.state == "mine":  # the player knows it already, so it looks like any flag
        return _FLAG
    return style._replace(icon="wrong-flag" if cell.state == "safe" else "small-flag")


def _chance(chance: float, far: bool) -> CellStyle:
    """A cell that is far from every clue keeps the hidden colour, so that the frontier shows."""
    if far:
        return CellStyle(_SLATE, "#3f4c5e", "hidden far")
    half, along = divmod(2 * chance, 1)
    ends = zip(_RAMP[int(half)], _RAMP[int(half) + 1], strict=True)
    fill = bytes(round(low + (high - low) * along) for low, high in ends)
    return CellStyle(f"#{fill.hex()}", classes="chance")


def _shaded(style: CellStyle, shading: int) -> CellStyle:
    """Filled with the shading's colour, or bordered where the fill already has a meaning."""
    hidden, revealed, border, _ = _SHADINGS[shading]
    classes = f"{style.classes} shaded shading{shading + 1}"
    if style.classes.startswith("open"):
        return style._replace(fill=revealed, classes=classes)
    if style.classes.startswith("hidden"):
        ink = INK if "far" in classes else style.ink
        return style._replace(fill=hidden, ink=ink, classes=classes)
    return style._replace(border=border)


def _coloured(style: CellStyle, colour: str) -> CellStyle:
    """Filled with a group's colour, or bordered where the fill already has a meaning."""
    if style.fill != _SLATE:
        return style._replace(border=colour)
    red, green, blue = (pow(byte / 255, 2.2) for byte in bytes.fromhex(colour[1:]))
    ink = "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else _WHITE
    return style._replace(fill=colour, ink=ink, classes="tinted")


def highlighted(style: CellStyle) -> CellStyle:
    """A clue that a step reads. A layer of the picture adds its outline."""
    if not style.classes.startswith("open"):
        return style
    return style._replace(fill="#ffefc2", classes=f"{style.classes} behind")
