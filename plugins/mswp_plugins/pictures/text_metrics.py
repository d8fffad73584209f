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


def name_of(cell: Any, longest: int = _LONGEST_NAME) -> str:
    """The name as a move has it, so that no control character reaches a picture."""
    return cut(mswp.cell_name(cell, quoted=True), longest)


def printable(text: object) -> str:
    """A title or the name of a group, as one line."""
    line = cut(" ".join(str(text).split()), _LONGEST_NAME)
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def ems(text: str) -> float:
    """About how wide a text is in a sans-serif font, in units of its size. It errs on the wide."""
    return sum(map(_width, text))


def _width(letter: str) -> float:
    if letter in "mwMW%@…" or east_asian_width(letter) in "WF":
        return 1
    return 0.34 if letter in " ijlft.,:;'()[]{}!|-·" else 0.74 if letter.isupper() else 0.59


def wrapped(text: str, room: float) -> list[str]:
    """Lines of at most `room` ems, broken between words where that is possible."""
    lines = [""]
    for word in re.findall(r"\([^()]{1,12}\)\S* *|\S+ *", text):  # a cell such as (3 4) is a word
        for part in [word] if ems(word.rstrip()) <= room else word:
            if lines[-1] and ems(lines[-1] + part.rstrip()) > room:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines]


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
