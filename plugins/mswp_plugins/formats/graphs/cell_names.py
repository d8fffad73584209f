"""Cells as JSON, so that text, whole numbers and tuples each come back as what they were."""

import ast
import json
import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import Any

import mswp
from mswp_plugins.formats.lines import excerpt

QUOTED = r'"(?:[^"\\]|\\.)*+"'
WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
FORM = "write a cell as `name STATE: neighbours`, such as `hall R: kitchen study`"

_DEPTH = 20
_GAP = re.compile(r"[\s,;]*+")
_WORD = re.compile(rf'[^\s,;:#"\[][^\s,;:#"]*+|{QUOTED}')
_BRACKET = re.compile(rf"{QUOTED}|[\[\]]")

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
        f"a file cannot hold the cell {excerpt(cell)}, "
        "only text, whole numbers and tuples of them: "
        "rename the cells with networkx.relabel_nodes(graph, mswp.cell_name)"
    )


def from_data(data: object, depth: int = 0) -> Hashable:
    if type(data) in (str, int):
        return data
    if isinstance(data, float):
        return int(data) if data.is_integer() else str(data)
    if not isinstance(data, list):
        raise mswp.ParseError(f"{excerpt(data)} cannot name a cell: use text or a whole number")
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
            f'{excerpt(text)} cannot name a cell: write it as JSON, such as "the hall" or [3,4]'
        ) from None


def skip(text: str, start: int) -> int:
    return next(_GAP.finditer(text, start)).end()


def read(text: str, start: int) -> tuple[Hashable, int]:
    """The cell named at `start`, and where its name ends."""
    if word := _WORD.match(text, start):
        literal = word[0][0] == '"' or WHOLE.fullmatch(word[0])
        return from_json(word[0]) if literal else word[0], word.end()
    if text.startswith("[", start):
        depth = 0
        for bracket in _BRACKET.finditer(text, start):
            if not (depth := depth + (bracket[0] == "[") - (bracket[0] == "]")):
                return from_json(text[start : bracket.end()]), bracket.end()
    if text.startswith(("[", '"'), start):
        raise mswp.ParseError(f"this {text[start]} is never closed")
    raise mswp.ParseError(FORM)


def spelt(cell: Hashable) -> str:
    plain = isinstance(cell, str) and re.fullmatch(r"\w[\w.-]*", cell) and not cell.isdigit()
    if isinstance(cell, int) and not WHOLE.fullmatch(str(cell)):
        raise mswp.Error(f"typed text cannot hold the cell {excerpt(cell)}: use --format json")
    return str(cell) if plain else to_json(cell).replace("#", r"\u0023")
