"""What a file keeps of a cell for pictures: its place, and its polygon."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import mswp
from mswp_plugins.formats.lines import excerpt


def point(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """`x` and `y`, or else networkx's `pos`, as a pair of numbers or as text."""
    if "pos" in attributes and not {"x", "y"} <= attributes.keys():
        pos = attributes["pos"]
        with suppress(TypeError, ValueError, mswp.Error):
            x, y = re.findall(r"[^\s,()\[\]!]+", pos) if isinstance(pos, str) else pos
            return {"x": finite("x", x), "y": finite("y", y)}
    return {key: finite(key, attributes[key]) for key in "xy" if key in attributes}


def polygon(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """The `polygon`, if it is a list of corners or the JSON of one."""
    if (given := attributes.get("polygon")) is not None:
        with suppress(TypeError, ValueError, RecursionError, mswp.Error):
            corners = json.loads(given) if isinstance(given, str) else given
            if len(corners) > 2:
                return {"polygon": tuple((finite("x", x), finite("y", y)) for x, y in corners)}
    return {}


def finite(key: str, value: Any) -> float:
    try:
        if math.isfinite(number := float(value)):
            return int(number) if number.is_integer() and abs(number) < 2**31 else number
    except (TypeError, ValueError, OverflowError):
        pass
    raise mswp.ParseError(f"{key} must be a finite number, not {excerpt(value)}")
