"""How many mines to deal: a number, a density, a range of either, or a list of those."""

import os
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeAlias

from mswp.errors import Error
from mswp.generator.template import names_a_shape
from mswp.plugin.topologies import mines_at
from mswp.position import require_non_negative

Amounts: TypeAlias = int | str | Iterable[int | str] | None

_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(%?)"
_RANGE = re.compile(rf"\+?{_NUMBER}(?:\.\.{_NUMBER}(?::{_NUMBER})?)?")
_FORMS = "write 40, 20%, a range with its step such as 10..40:5 or 5%..25%:2.5%, or a list: 10,20"
_MOST = 10_000


def split_mine_range(source: object, mines: Amounts) -> tuple[object, Amounts]:
    """A SPEC that ends in a density, a range or a list, as its shape and its mines."""
    if isinstance(source, str) and not os.path.lexists(source):
        shape, _, amounts = source.rpartition("/")
        if re.match(r"[0-9].*(%|\.\.|,)", amounts) and names_a_shape(shape):
            return shape, amounts if mines is None else mines
    return source, mines


def are_several(mines: Amounts) -> bool:
    return (
        (".." in mines or "," in mines) if isinstance(mines, str) else isinstance(mines, Iterable)
    )


def totals(mines: int | str | Iterable[int | str], cells: int) -> list[int]:
    """The numbers of mines, each once, though two densities may round to it."""
    found = list[int]()
    for one in mines if isinstance(mines, Iterable) and not isinstance(mines, str) else [mines]:
        if isinstance(one, str):
            found += [total for part in one.split(",") for total in _range(part.strip(), cells)]
        else:
            found.append(require_non_negative(one, "the number of mines"))
    if not found:
        raise Error(f"the list of mines is empty: {_FORMS}")
    return list(dict.fromkeys(found))


def _range(text: str, cells: int) -> list[int]:
    if not (match := _RANGE.fullmatch(text)):
        raise Error(f"{text!r:.60} is no number of mines: {_FORMS}")
    low, high, step = (Decimal(n) for n in (match[1], match[3] or match[1], match[5] or "1"))
    percent = match[4] if match[3] else match[2]
    if not percent and ("%" in text or any(number % 1 for number in (low, high, step))):
        raise Error(f"{text!r:.60} is neither whole mines nor a density: {_FORMS}")
    if high < low or not step:
        raise Error(f"the range {text} is empty: it goes upwards, by a step above 0")
    if (steps := int((high - low) / step)) >= _MOST:
        raise Error(f"the range {text} has more than {_MOST:,} values")
    values = [low + step * i for i in range(steps + 1)]
    return [mines_at(value, cells) if percent else int(value) for value in values]
