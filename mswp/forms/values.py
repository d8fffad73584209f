"""What a clue can show."""

import operator
import re
from typing import TypeAlias

from mswp.errors import Error

Value: TypeAlias = int | str


def as_value(shown: object) -> Value:
    """A whole number, or one word. A tuple's parts are joined by commas, and an empty one is 0."""
    if isinstance(shown, tuple | list):
        shown = ",".join(map(str, shown)) or 0
    if not isinstance(shown, str):
        try:
            return int(operator.index(shown))  # type: ignore[arg-type]
        except TypeError:
            raise Error(
                f"a clue shows a whole number, a word or a tuple, not {shown!r:.60}"
            ) from None
    if not shown.isprintable() or shown.split() != [shown]:
        raise Error(f"a clue shows one word, not {shown!r:.60}")
    return int(shown) if re.fullmatch("0|-?[1-9][0-9]{0,17}", shown) else shown
