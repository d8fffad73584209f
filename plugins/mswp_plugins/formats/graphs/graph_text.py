"""The graph form to type: `hall R: kitchen study`.

What only pictures need is in comments, as `# x=1 y=2` after a cell and `# tile=hex` on a line
of its own.
"""

import json
import re
import unicodedata
from collections.abc import Hashable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

import mswp
from mswp_plugins.formats import user_attributes, variant_lines
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import GraphBuilder
from mswp_plugins.formats.graphs.graph_writer import drawing
from mswp_plugins.formats.lines import (
    Line,
    at,
    content,
    excerpt,
    head,
    in_sections,
    sections,
    take_headers,
)
from mswp_plugins.formats.rows import row_syntax
from mswp_plugins.formats.states import (
    STATE,
    Value,
    final,
    state_of,
    stated_total,
    states_of,
    total_of,
)
from mswp_plugins.formats.variant_data import variant_data_of

_STATE = re.compile(r"[\s,;]*+([^\s,;:#]++)\s*+:")
_SETTING = re.compile(r"\b(x|y|tile|topology|width|height|coordinates)=(\S+)")
_POINT = re.compile(r"# x=([-+.\de]+) y=([-+.\de]+)(?!\S)(?: polygon=(\S+))?")
_SETTINGS = re.compile(r"^# (?:tile|topology|width|height|coordinates)=.*", re.MULTILINE)
_CELL_LINE = re.compile(r"^[^#:\n]*+(:)", re.MULTILINE)
_PLAIN_LINE = re.compile(r'^[ \t]*+([^\s#]++)[ \t]++\S:([^\n#"\[]*+)', re.MULTILINE)
_LARGE = 2**20
_MOST_TITLES = 20


class _Entry(NamedTuple):
    line: int
    cell: Hashable
    attributes: dict[str, str]
    neighbours: list[tuple[Hashable, int]]


def sniff(source: mswp.Source) -> bool:
    lines = head(source)
    return any(map(_starts_well, lines)) and not any(map(row_syntax.is_row, lines))


def _starts_well(line: str) -> bool:
    try:
        state = _STATE.match(line, cell_names.read(line, cell_names.skip(line, 0))[1])
    except mswp.ParseError:
        return False
    return bool(state and (re.fullmatch('[^"]{1,2}', state[1]) or STATE.fullmatch(state[1])))


def parse(source: mswp.Source) -> Iterator[Value]:
    """Any graph, a cell on every line: `hall R: kitchen study`."""
    for section, first in sections(source):
        _check_size(section)
        text, data = variant_lines.take(section, first, _starts_well)
        headers, lines = take_headers(content(text, first), "mines", unless=_starts_well)
        mswp.check_size(len(lines))
        entries = _entries(source, lines)
        edges = list(_edges(entries))
        mswp.check_size(len(entries), len(edges))
        builder = GraphBuilder(source)
        for entry in entries:
            builder.add(entry.cell, entry.attributes, entry.line)
        for line, one, other in edges:
            builder.join(one, other, {}, line)
        settings = dict(_SETTING.findall(" ".join(_SETTINGS.findall(text))))
        if mines := headers.get("mines"):
            with at(mines.number):
                settings["mines"] = total_of(mines.text)
        yield builder.finish(settings, line=mines and mines.number, data=data)


def _check_size(text: str) -> None:
    """Refuse a huge file at once, by counts that cannot be too high."""
    if len(text) < _LARGE:
        return
    cells = len(_CELL_LINE.findall(text))
    try:
        mswp.check_size(cells - _MOST_TITLES)
    except mswp.Error:
        mswp.check_size(cells)
    seen: set[str] = set()
    earlier = later = 0
    for name, others in map(re.Match.groups, _PLAIN_LINE.finditer(text)):
        seen.add(name)
        near = set(others.replace(",", " ").replace(";", " ").split()) - {name}
        back = len(near & seen)
        earlier, later = earlier + back, later + len(near) - back
        mswp.check_size(0, max(earlier, later))


def _entries(source: mswp.Source, lines: list[Line]) -> list[_Entry]:
    first = next((i for i, line in enumerate(lines[:_MOST_TITLES]) if _starts_well(line.text)), 0)
    entries, mentions = [], 0
    for line in lines[first:]:
        entries.append(_entry(line))
        mentions += len(entries[-1].neighbours)
        mswp.check_size(0, mentions // 2)
    # `Level 3: the house` reads as a cell, but a board has no numbers.
    states = [entry.attributes["state"] for entry in entries]
    numbered = entries and states[0].isdigit() and entries[0].neighbours
    if numbered and {"M", "R"} & {*states} and _is_title(lines[first], entries[1:]):
        first, entries = first + 1, entries[1:]
    for line in lines[:first]:
        if not _is_title(line, entries):
            _entry(line)  # raises what is wrong with it
        source.note(f"line {line.number} is skipped as a title: {excerpt(line.text.strip())}")
    return entries


def _is_title(line: Line, entries: list[_Entry]) -> bool:
    """A line that names a cell, or holds a state, is a mistyped cell."""
    cells = {str(cell) for e in entries for cell in (e.cell, *(c for c, _ in e.neighbours))}
    words = re.findall(r'[^\s,;:"]+', re.sub(r"(?:^|\s)#.*", "", line.text))
    return cells.isdisjoint(words) and {"H", "M", "R", "F", "?"}.isdisjoint(words[1:2])


def _entry(line: Line) -> _Entry:
    text, start = line.text, cell_names.skip(line.text, 0)
    try:
        cell, start = cell_names.read(text, start)
        if not (state := _STATE.match(text, start)):
            quote = "a name that holds # needs double quotes"
            raise mswp.ParseError(quote if text.startswith("#", start) else cell_names.FORM)
        start = state.start(1)
        attributes, neighbours, end = {"state": state_of(state[1])}, [], state.end()
        while (start := cell_names.skip(text, end)) < len(text) and text[start] != "#":
            other, end = cell_names.read(text, start)
            neighbours.append((other, start + 1))
    except mswp.ParseError as error:
        raise mswp.ParseError(error.message, line.number, start + 1) from None
    if point := _POINT.match(text, start):
        attributes |= {"x": point[1], "y": point[2], "polygon": point[3] or ""}
    return _Entry(line.number, cell, attributes, neighbours)


def _edges(entries: list[_Entry]) -> Iterator[tuple[int, Hashable, Hashable]]:
    """Each edge as often as one end names it. To name it from both ends is not a repeat."""
    cells = {_folded(entry.cell): entry.cell for entry in entries}
    exact = {entry.cell for entry in entries}
    named: dict[Hashable, set[Hashable]] = {}
    for entry in entries:
        own = named[entry.cell] = set()
        for other, column in entry.neighbours:
            if other not in exact and (other := cells.get(_folded(other), other)) not in exact:
                near = get_close_matches(_folded(other)[:80], list(islice(cells, 5000)), 1)
                cure = f"did you mean {excerpt(near[0])}?" if near else "give it one"
                message = f"the cell {excerpt(other)} has no line of its own: {cure}"
                raise mswp.ParseError(message, entry.line, column)
            if other in own or entry.cell not in named.get(other, ()):
                yield entry.line, entry.cell, other
            own.add(other)


def _folded(cell: Hashable) -> str:
    return unicodedata.normalize("NFC", mswp.cell_name(cell))


def write(value: Any) -> Iterator[str]:
    """Any graph, a cell on every line. A solution is written as its final position."""
    return in_sections(value, lambda item: _text(final(item)))


def _text(value: Value) -> str:
    graph, data, states = drawing(value.graph), variant_data_of(value), states_of(value)
    user_attributes.check_left_out(value, "graph", lambda: graph)
    lines = list(variant_lines.header_lines(data))
    if (total := stated_total(value)) is not None:
        lines.append(f"mines: {total}")
    if settings := [f"{key}={'_'.join(str(text).split())}" for key, text in graph.graph.items()]:
        lines.append(f"# {' '.join(settings)}")
    spelt = {cell: cell_names.spelt(cell) for cell in value.graph}
    order = {cell: i for i, cell in enumerate(value.graph)}
    width = min(20, max(map(len, spelt.values()), default=0))
    for cell, own in graph.nodes(data=True):
        later = sorted(
            (c for c in value.graph[cell] if order[c] > order[cell]), key=order.__getitem__
        )
        line = " ".join([f"{spelt[cell]:{width}} {states[cell]}:", *map(spelt.__getitem__, later)])
        if {"x", "y"} <= own.keys():
            line += f"  # x={own['x']} y={own['y']}"
            if "polygon" in own:
                line += f" polygon={json.dumps(own['polygon'], separators=(',', ':'))}"
        lines.append(line)
    return "\n".join([*lines, *variant_lines.footer_lines(data), ""])
