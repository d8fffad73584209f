"""Cells as JSON, so that text, whole numbers and tuples each come back as what they were."""

import ast
import json
import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

import mswp
from mswp_plugins.files.lines import shown

_DEPTH = 20

# GraphML and GML name nodes by text alone. This attribute holds the JSON of any other cell.
ATTRIBUTE = "mswp_cell"


def to_data(cell: Hashable) -> Any:
    if isinstance(cell, tuple):
        return [to_data(part) for part in cell]
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Integral) and not isinstance(cell, bool):
        return int(cell)
    raise mswp.Error(
        f"a file cannot hold the cell {shown(cell)}, only text, whole numbers and tuples of them: "
        "rename the cells with networkx.relabel_nodes(graph, mswp.cell_name)"
    )


def from_data(data: object, depth: int = 0) -> Hashable:
    if type(data) in (str, int):
        return data
    if isinstance(data, float):
        return int(data) if data.is_integer() else str(data)
    if not isinstance(data, list):
        raise mswp.ParseError(f"{shown(data)} cannot name a cell: use text or a whole number")
    if depth == _DEPTH:
        raise mswp.ParseError("a cell's name is nested too deeply")
    return tuple([from_data(part, depth + 1) for part in data])


def from_words(words: Sequence[str]) -> list[Hashable]:
    """Names that a file spells as Python prints them: all numbers, all tuples, or else text."""
    if all(re.fullmatch("0|[1-9][0-9]{0,17}", word) for word in words):
        return [int(word) for word in words]
    if all(word.startswith("(") and len(word) < 200 for word in words):
        with suppress(ValueError, SyntaxError, TypeError, mswp.Error):
            cells = [from_data(to_data(ast.literal_eval(word))) for word in words]
            if len(set(cells)) == len(cells):
                return cells
    return list(words)


def to_json(cell: Hashable) -> str:
    text = json.dumps(to_data(cell), ensure_ascii=False, separators=(",", ":"))
    return text if text.isprintable() else json.dumps(to_data(cell), separators=(",", ":"))


def from_json(text: str) -> Hashable:
    try:
        return from_data(json.loads(text))
    except (ValueError, RecursionError):
        raise mswp.ParseError(
            f'{shown(text)} cannot name a cell: write it as JSON, such as "the hall" or [3,4]'
        ) from None
