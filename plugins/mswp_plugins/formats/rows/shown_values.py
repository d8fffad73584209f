"""A position's rows in which cells are typed as what they show: `B`, `-2`, `1,3` or `2√2`."""

import re
from collections.abc import Hashable
from dataclasses import replace

import mswp
from mswp_plugins.formats.lines import Line, at, content, excerpt
from mswp_plugins.formats.rows import native
from mswp_plugins.formats.states import GIVEN, STATE, Value
from mswp_plugins.formats.variant_data import VariantData

_NOT_A_ROW = re.compile(r".*[:=]|[^(]*(?:[a-z]{3}|[A-Z][a-z]{2})")


def read(source: mswp.Source, text: str, first: int, data: VariantData) -> Value | None:
    """The position, or None if the rows hold nothing but states, or are in other symbols."""
    if source.symbols or not _kinds(source.variant):
        return None
    lines = list(native.within_limits(content(text, first)))
    rows = {line.number: _cells(line.text) for line in lines if not _NOT_A_ROW.match(line.text)}
    rows = {number: row for number, row in rows.items() if row}
    typed = {(x, y): word for y, row in enumerate(rows.values()) for x, word in enumerate(row)}
    values = {cell: word for cell, word in typed.items() if not _is_state(word)}
    if not values or not {"M", "R", "m", "r"}.isdisjoint(typed.values()):
        return None
    states = {n: " ".join(w if _is_state(w) else "S" for w in row) for n, row in rows.items()}
    notes: list[str] = []
    lines = [Line(number, states.get(number, line)) for number, line in lines]
    try:
        position, _ = native.read(source, lines, notes, has_variant_lines=True)
    except mswp.ParseError:
        if any(re.fullmatch(r"[^\w]|[a-zJ-Z]", word) for word in values.values()):
            return None
        raise
    shown = {cell: _clues(source.variant, position, cell, word) for cell, word in values.items()}
    if not any(shown.values()) and not any(word[0] == "(" for word in values.values()):
        return None
    # If one value is typed as it is drawn, so are the numbers: beside `2√2`, a `2` is `√4`.
    is_drawn = any(str(clue) != values[cell].strip("()") for cell in shown for clue in shown[cell])
    has_letters = any(map(str.isalpha, values.values()))
    data, numbers = replace(data, variant=source.variant), list(rows)
    if not isinstance(position, mswp.Position):
        return None
    for cell, word in typed.items():
        with at(numbers[cell[1]]):
            if has_letters and word in ("H", "F") and _clues(source.variant, position, cell, word):
                meaning, state = ("a hidden cell", "?") if word == "H" else ("a flag", "f")
                raise mswp.ParseError(
                    f"{word} could be {meaning} or a clue: write {state} or ({word})"
                )
            if cell in values or (is_drawn and word.isdigit()):
                clues = _clues(source.variant, position, cell, word, is_drawn)
                clue = _only(clues, word, source.variant)
                data.add_clue(cell, clue.kind, clue.value)
    for note in notes:
        source.note(note)
    return data.added_to(replace(position, numbers={}) if is_drawn else position)


def _cells(line: str) -> list[str]:
    """A comma is part of a value such as `1,3` only if spaces or semicolons divide the cells."""
    words = [word.strip(",\"'") for word in re.split(r"[\s;]+", line.partition("#")[0])]
    words = [word.replace("\u2212", "-") for word in words if word]
    if len(words) > 1:
        return words
    return re.findall(r"\(.+?\)|[^,\"']+" if "," in line else r"\(.+?\)|.", "".join(words))


def _is_state(word: str) -> bool:
    return bool(STATE.fullmatch(word)) or word.upper() in GIVEN


def _kinds(variant: mswp.Variant) -> list[mswp.Rule]:
    return [rule for rule in variant.clue_rules if rule.name not in ("number", "none")]


def _clues(
    variant: mswp.Variant, position: Value, cell: Hashable, word: str, is_drawn: bool = False
) -> list[mswp.Clue]:
    """A clue of each kind that can show the word on this cell."""
    word = word.removeprefix("(").removesuffix(")")
    return [
        mswp.Clue(rule, value)
        for rule in _kinds(variant)
        if (value := rule.read_value(position.graph, cell, word, drawn=is_drawn)) is not None
    ]


def _only(clues: list[mswp.Clue], word: str, variant: mswp.Variant) -> mswp.Clue:
    if not clues:
        kinds = " or ".join(rule.mention for rule in _kinds(variant))
        raise mswp.ParseError(f"{excerpt(word)} is not a cell, and {kinds} cannot show it there")
    if len(clues) > 1:
        kinds = " or ".join(clue.kind for clue in clues)
        raise mswp.ParseError(f"{excerpt(word)} could be {kinds}: write S, and a `clue` line")
    return clues[0]
