"""Edge lists and edge tables: graphs without mines, for `generate` and `simulate`."""

import re
from collections.abc import Iterator
from decimal import Decimal

import mswp
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import bare
from mswp_plugins.formats.lines import (
    EXTRA,
    Line,
    content,
    csv_fields,
    excerpt,
    head,
    refuse_other_kinds,
)
from mswp_plugins.formats.states import Value

SUFFIXES = (".edgelist", ".edges")

_WHOLE = r"(?:0|[1-9][0-9]{0,17})"
# Tables write whole numbers as 7.0 or 7E+00.
_SPELT_WHOLE = re.compile(r"(?:0|[1-9]\d{0,17})(?:\.0+)?(?:[eE]\+\d{2})?")
_TUPLE = r"\((?:[^()]|\([^()]*+\))*+\)(?![^\s,;])"
_PLAIN_EDGE = re.compile(rf"\s*({_WHOLE})[\s,;]+({_WHOLE})[\s,;]*(?:#.*)?")
_EDGE_WITH_DATA = re.compile(
    rf"\s*(?:[^\s{{]+ [^{{]+ \{{.*\}}|\d+\s\d+\s\d+\.\d+|{_TUPLE}[\s,;]{_TUPLE}(?:\s[\d.]+)?)\s*"
)
_EDGE_DATA = re.compile(r"\{.*\}|[-+]?[\d.]+(?:[eE][-+]?\d+)?(?: [^{]*)?|")
# A # starts a comment only where a field would start, so that `C#` is a name.
_BY_WORDS = re.compile(rf'"[^"]*"|\{{.*\}}|#.*|{_TUPLE}|[^\s,;"]+')
_BY_COLUMNS = re.compile(rf'"[^"]*"|\{{.*\}}|#.*|{_TUPLE}|[^\s,;"]+(?: +[^\s,;"#{{][^\s,;"]*)*')
_KONECT = re.compile(r"\s*% *(sym|asym|bip)\b")
_ENDS = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("start", "end"),
    ("head", "tail"),
    ("u", "v"),
    ("v1", "v2"),
    ("1", "2"),  # what is left of node1, id_2 and the like
]

Edge = tuple[str, str]


def _heading(line: str) -> tuple[str | None, list[str], int, int] | None:
    """The delimiter, the columns and which two of them are the ends, if the line names these."""
    delimiter = next((one for one in ",;\t" if one in line), None)
    columns = csv_fields(line if delimiter else " ".join(line.split()), delimiter or " ")
    plain = [re.sub(r"node|vertex|id|[ _.]", "", name.lower()) for name in columns]
    plain = ["" if name.isdigit() else left for name, left in zip(columns, plain, strict=True)]
    for one, other in _ENDS:
        if one in plain and other in plain and (len(one) > 1 or len(columns) < 4):
            return delimiter, columns, plain.index(one), plain.index(other)
    return None


def is_heading(line: str) -> bool:
    """Whether the line opens an edge table. `From A to B` is a title."""
    found = _heading(line[:1000])
    return bool(_KONECT.match(line) or (found and (found[0] or found[2:] == (0, 1))))


def sniff(source: mswp.Source) -> bool:
    """Edges between named nodes look like any two words, so they need a heading or a suffix."""
    if source.name.lower().endswith(SUFFIXES) or _KONECT.match(source.text):
        return True
    lines = [line for line in head(source) if not re.match(r"\s*%", line)]
    if source.topology or source.symbols or not lines or "MatrixMarket" in source.text[:30]:
        return False
    if is_heading(lines[0]):
        return not any(re.fullmatch(r"[HMR\s,;]+", line) for line in lines[1:])
    if re.fullmatch(r'"?[^\W\d]\w+"?[,;\t] ?"?[^\W\d]\w+"?\s*', lines[0]) and lines[1:]:
        return all(map(_PLAIN_EDGE.fullmatch, lines[1:]))
    pairs = [match.groups() for match in map(_PLAIN_EDGE.fullmatch, lines) if match]
    if len(pairs) == len(lines) == 1 and re.match(r"[\d ]+\n[#%]", source.text):
        return False  # a size, above rows that look like comments
    if len(pairs) == len(lines):
        loops = sum(one == other for one, other in pairs)
        hashed = any(re.search(r"#[\s#0-9]*$", line) for line in lines)  # hidden cells, perhaps
        if hashed or f"\n{' ' * len(lines[-1])}\n" in source.text:  # or a row of blank cells
            return False
        return not loops or any(len(node) > 1 for pair in pairs for node in pair)
    return all(map(_EDGE_WITH_DATA.fullmatch, lines))


def parse(source: mswp.Source) -> Iterator[Value]:
    """An edge list or table: two nodes on each line. Weights and other data are left out."""
    refuse_other_kinds(source.text)
    mswp.check_size(0, sum(1 for _ in content(source.text)))
    lines = [line for line in content(source.text) if not line.text.lstrip().startswith("%")]
    for line in lines:
        if EXTRA.match(line.text):
            raise mswp.ParseError("an edge list holds a graph alone: give --variant", line.number)
    tabled = lines[1:] and is_heading(lines[0].text) and not _is_first_edge(lines)
    edges = list(_table(source, lines) if tabled else _list(source, lines))
    if all(_SPELT_WHOLE.fullmatch(node) for edge in edges for node in edge):
        edges = [(f"{Decimal(one):.0f}", f"{Decimal(other):.0f}") for one, other in edges]
    numeric = [all(re.fullmatch(_WHOLE, node) for node in edge) for edge in edges]
    if edges[1:] and all(numeric[1:]) and not any(node[0].isdigit() for node in edges[0]):
        source.note(f"the first line is skipped as a header: {excerpt(' '.join(edges.pop(0)))}")
    kind = konect[1] if (konect := _KONECT.match(source.text)) else ""
    if kind == "bip":
        source.note("each side numbers its own nodes, so they are named `left N` and `right N`")
        edges = [(f"left {one}", f"right {other}") for one, other in edges]
    words = list(dict.fromkeys(node for edge in edges for node in edge))
    mswp.check_size(len(words))
    cell = dict(zip(words, cell_names.from_words(words), strict=True))
    numbered = all(isinstance(one, int) for one in cell.values())
    order = sorted(words, key=int) if numbered else words
    pairs = ((cell[one], cell[other]) for one, other in edges)
    yield bare(source, map(cell.get, order), pairs, directed=kind == "asym")


def _is_first_edge(lines: list[Line]) -> bool:
    """`u v` and `start end` are an edge, not a heading, if other edges have these nodes."""
    first = set(re.findall(r"\w+", lines[0].text))
    usual = {word.lower() for word in first} >= set(_ENDS[0]) or first == set(_ENDS[1])
    return not usual and any(first & set(re.findall(r"\w+", line.text)) for line in lines[1:])


def _table(source: mswp.Source, lines: list[Line]) -> Iterator[Edge]:
    heading = _heading(lines[0].text)
    assert heading
    delimiter, columns, one, other = heading
    if (one, other) == (0, 1) and not delimiter:
        yield from _list(source, lines[1:])
        return
    ends = columns[one], columns[other]
    if tuple(map(str.lower, ends)) not in _ENDS[:2]:
        source.note(f"the first line is skipped as a header: {excerpt(' '.join(columns))}")
    filled, directed = set(), False
    for number, line in lines[1:]:
        fields = csv_fields(re.sub(r'\s+#[^"]*$', "", line), delimiter or " ")
        if len(fields) <= max(one, other) or not (fields[one] and fields[other]):
            raise mswp.ParseError(f"{excerpt(line)} lacks its {' or '.join(ends)}", number)
        if any(fields[len(columns) :]) and len(columns) > 2:
            message = "this line has more fields than the heading: quote names with a comma"
            raise mswp.ParseError(message, number)
        filled |= {i for i, field in enumerate(fields) if field}
        directed |= "Directed" in fields
        yield fields[one], fields[other]
    if directed:
        source.note("one-way edges are read as two-way")
    if unread := [(columns[i:] or ["data"])[0] or "index" for i in sorted(filled - {one, other})]:
        source.note(f"ignored columns: {', '.join(unread):.200}")


def _list(source: mswp.Source, lines: list[Line]) -> Iterator[Edge]:
    widths, noted = set(), False
    for number, line in lines:
        # `Room 1,2` has two columns, and `1 2 {...}` or `1 2<tab>0.5` two words and data.
        named = re.match(r"\s*[^\W\d][^{]*[,;\t]\s*[^\s{#]", re.sub(r"\s#.*", "", line))
        first, second = (_BY_COLUMNS, _BY_WORDS) if named else (_BY_WORDS, _BY_COLUMNS)
        fields = _edge(line, first) or _edge(line, second)
        if fields and not fields[0].isdigit():  # in `hall room 1`, the 1 may be no weight
            widths.add(len([field for field in fields if field[:1] != "{"]))
        if not fields or len(widths) > 1:
            if len(_BY_WORDS.findall(line)) - line.rstrip().endswith("}") > 2 or len(widths) > 1:
                raise mswp.ParseError(
                    f"{excerpt(line)} cannot be split into two nodes: where names have spaces, "
                    "quote them, or put a comma or a tab between the nodes",
                    number,
                )
            raise mswp.ParseError(
                f"{excerpt(line)} is not an edge: write two nodes, as in `a b`", number
            )
        if fields[2:] not in ([], ["{}"]) and not noted:
            source.note("left out the edges' data: JSON, GraphML and GML keep it")
            noted = True
        yield fields[0], fields[1]


def _edge(line: str, field: re.Pattern[str]) -> list[str]:
    """Two nodes and any data, or nothing if the line does not split that way."""
    found = [one for one in field.findall(line) if one[0] != "#"]
    fields = [one.strip('"') for one in found]
    nodes = len(fields) > 1 and all(fields[:2]) and not any(one[0] == "{" for one in found[:2])
    return fields if nodes and _EDGE_DATA.fullmatch(" ".join(fields[2:])) else []
