"""Text in a picture: how wide it is, and how it is made to fit."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import mswp

_LONGEST_NAME = 200
_NAME_EMS = 8
_NAME_LINES = 3
_CELL_WIDTH = 27  # pixels for the text in a cell
_LONGEST_VALUE = 24
_SMALLEST_LINE = 9  # below this font size, two lines are easier to read


def name_of(cell: Any, longest: int = _LONGEST_NAME) -> str:
    """The name as a move has it, so that no control character reaches a picture."""
    return cut(mswp.cell_name(cell, quoted=True), longest)


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def ems(text: str) -> float:
    """The width of a text in a sans-serif font, in units of the font size. It errs upwards."""
    return sum(map(_width, text))


def _width(letter: str) -> float:
    if letter in "mwMW%@…" or east_asian_width(letter) in "WF":
        return 1
    if letter in " ijlft.,:;'()[]{}!|-·":
        return 0.34
    return 0.74 if letter.isupper() else 0.59


def wrapped(text: str, room: float) -> list[str]:
    """Lines of at most `room` ems, broken between words where that is possible."""
    lines = [""]
    for word in re.findall(r"\([^()]{1,12}\)\S* *|\S+ *", text):  # a cell such as (3 4) is a word
        for part in [word] if ems(word.rstrip()) <= room else word:
            if lines[-1] and ems(lines[-1] + part.rstrip()) > room:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]


def fitted(text: str, largest: int) -> tuple[list[str], float]:
    """A cell's text in one or two lines, and the font size at which they fit the cell."""
    text = cut(text, _LONGEST_VALUE)
    if ems(text) * largest <= _CELL_WIDTH:
        return [text] if text else [], largest
    if (size := int(_CELL_WIDTH / ems(text))) >= _SMALLEST_LINE:
        return [text], size
    # Break after the separator nearest to the middle, so that a number stays whole if it can.
    breaks = [found.end() for found in re.finditer(r"[ ,;:/+|](?=.)", text)] or [len(text) // 2]
    at = min(breaks, key=lambda at: abs(at - len(text) / 2))
    lines = [text[:at].rstrip(), text[at:]]
    return lines, min(10, int(10 * _CELL_WIDTH / max(map(ems, lines))) / 10)


def name_tags(cells: Sequence[Any]) -> list[list[str]]:
    """Each name in a few short lines. Long ones keep the part that tells them apart."""
    names = [mswp.cell_name(cell, quoted=True) for cell in cells]
    tags = [wrapped(name[:_LONGEST_NAME], _NAME_EMS) for name in names]
    alike = defaultdict(list)
    for i, tag in enumerate(tags):
        if len(tag) > _NAME_LINES:
            alike[tuple(tag[: _NAME_LINES - 1])].append(i)
    for head, members in alike.items():
        shared = len(os.path.commonprefix([names[i] for i in members]))  # noqa: RUF071
        start = max(shared - 2, 0)
        ends = [names[i][start : start + 7] if members[1:] else names[i][-7:] for i in members]
        for n, (i, end) in enumerate(zip(members, ends, strict=True), 1):
            tags[i] = [*head, f"…{end}" if len(set(ends)) == len(ends) else f"… #{n}"]
    return tags
