"""How a cell can look.

Safe is blue and danger is orange, which stay apart in every common colour blindness. A sign or a
figure always says the same as the colour.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from mswp import percent
from mswp_plugins.pictures.text_metrics import ems

INK = "#1d2733"
_WHITE = "#ffffff"
_SLATE = "#b4c0d0"
_BLUE = "#0a6fb8"
_RUST = "#a8380b"
_DIGITS = ("#1560bd", "#00785a", "#c23b0c", "#4b2e91", "#7a4a00", "#0b7285", INK, "#5b6675")
_RAMP = ((255, 243, 205), (251, 196, 98), (236, 129, 52))
_SHADES = {"hidden": "#a99bd6", "open": "#e3dafb"}


class CellStyle(NamedTuple):
    """What is drawn in a cell. `meaning` and `where` are for the tooltip.

    `icon` is a drawing in templates/signs.j2, and `kind` the classes by which a page may restyle
    the cell. `letter` is for the kind of clue, `badge` for groups, and `counts` holds the indices
    of the cells that a clue is about.
    """

    meaning: str
    fill: str
    ink: str = INK
    text: str = ""
    icon: str = ""
    ringed: bool = False
    kind: str = ""
    border: str = ""
    letter: str = ""
    badge: str = ""
    where: str = ""
    counts: tuple[int, ...] | None = None

    @property
    def font_size(self) -> int:
        if "%" in self.text:
            return 11
        largest = 14 if self.icon or self.badge or (self.letter and self.text[1:]) else 17
        return largest if len(self.text) < 3 else max(min(largest, int(27 / ems(self.text))), 5)


HIDDEN = CellStyle("hidden", _SLATE, kind="hidden")
FLAG = CellStyle("flag", _SLATE, _RUST, icon="flag", kind="hidden flag")
KNOWN = CellStyle("known mine", "#46536a", _WHITE, icon="mine", kind="known")
MINE = CellStyle("mine", _RUST, _WHITE, icon="mine", kind="mine")
HIT = CellStyle("the mine that was hit", INK, "#fbc462", icon="mine", kind="hit")
MISMARKED = HIT._replace(meaning="the wrong mark that lost the game", icon="wrong-flag")
SAFE = CellStyle("safe", _BLUE, _WHITE, icon="tick", kind="safe")
# It is no news, so it stays as quiet as any flag. One that is not proved shows its chance.
RIGHT_FLAG = FLAG._replace(meaning="flagged mine")
WRONG_FLAG = SAFE._replace(meaning="safe, but flagged", icon="wrong-flag")
UNDECIDED = HIDDEN._replace(meaning="not known", text="?")
UNSETTLED = UNDECIDED._replace(meaning="its estimate has not settled")
UNREAD = HIDDEN._replace(meaning="could not be read", icon="hatch")
NO_NUMBER = CellStyle("safe, with no number", _WHITE, _DIGITS[-1], "?", kind="open n8")


@cache
def number(shown: int) -> CellStyle:
    i = (shown - 1) % len(_DIGITS)
    return CellStyle(f"shows {shown}", _WHITE, _DIGITS[i], str(shown or ""), kind=f"open n{i + 1}")


def conflicting(face: CellStyle) -> CellStyle:
    meaning, text = f"{face.meaning}, in the conflict", face.text or "0" * (not face.icon)
    return face._replace(
        meaning=meaning, fill="#f3d3ea", ink=INK, text=text, ringed=True, kind="conflict"
    )


def lit(face: CellStyle) -> CellStyle:
    """A clue that a step reads. A layer of the picture gives it its outline."""
    if not face.kind.startswith("open"):
        return face
    return face._replace(fill="#ffefc2", kind=f"{face.kind} behind")


@lru_cache(maxsize=1024)  # all far cells have the same
def chance(of_mine: float, *, error: float | None = None, far: bool = False) -> CellStyle:
    """A cell that is `far` from every clue keeps the hidden colour, so the frontier shows."""
    # Engines differ in the last bits, which must not tip a figure such as 12.5%.
    of_mine = min(max(round(of_mine, 9), 1e-9), 1 - 1e-9)
    meaning = f"{percent(of_mine, 1)} chance of a mine"
    if error is not None:
        meaning = f"an estimated {meaning}, ± {percent(error, 1)}"
    if far:
        return CellStyle(meaning, _SLATE, "#3f4c5e", percent(of_mine), kind="hidden far")
    half, along = divmod(2 * of_mine, 1)
    ends = zip(_RAMP[int(half)], _RAMP[int(half) + 1], strict=True)
    fill = bytes(round(low + (high - low) * along) for low, high in ends)
    return CellStyle(meaning, f"#{fill.hex()}", text=percent(of_mine), kind="chance")


def colour_of(name: object) -> str | None:
    """A colour as CSS names it, in hex digits, or None if it is none."""
    if not isinstance(name, str):
        return None
    from PIL import ImageColor

    try:
        return f"#{bytes(ImageColor.getrgb(name.replace(' ', ''))[:3]).hex()}"
    except ValueError:
        return None


def tinted(face: CellStyle, colour: str) -> CellStyle:
    """In a group's colour: filled, or only bordered where the fill already says something."""
    if not face.kind.startswith("hidden"):
        return face._replace(border=colour)
    red, green, blue = (pow(byte / 255, 2.2) for byte in bytes.fromhex(colour[1:]))
    ink = "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else _WHITE
    return face._replace(fill=colour, ink=ink, kind="tinted")


def shaded(face: CellStyle) -> CellStyle:
    """On a coloured square, which stays so once it is revealed."""
    if shade := _SHADES.get(face.kind.partition(" ")[0]):
        ink = INK if "far" in face.kind else face.ink
        return face._replace(fill=shade, ink=ink, kind=f"{face.kind} shaded")
    return face._replace(border="#7a5fd0")


def printed(face: CellStyle) -> CellStyle:
    """In black on white, with grey for a coloured square."""
    grey = "shaded" in face.kind or face.border
    return face._replace(fill="#d9d9d9" if grey else _WHITE, ink="#000000", kind="", border="")
