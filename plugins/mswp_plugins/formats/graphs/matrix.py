"""Adjacency matrices, in full or as Matrix Market: graphs without mines."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import islice, product

import mswp
from mswp import counted
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import bare
from mswp_plugins.formats.lines import Line, at, content, csv_fields, excerpt, head
from mswp_plugins.formats.rows import preamble
from mswp_plugins.formats.states import Value

_MARKET = re.compile(r"\s*%%?MatrixMarket\b(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")

Entry = tuple[int, int, float]


def sniff(source: mswp.Source) -> bool:
    """A matrix of bare numbers may be a layout of mines, so it needs names or `--from`."""
    if _MARKET.match(source.text):
        return True
    if source.symbols or len(lines := head(source)) < 3:
        return False
    top, *rows = map(_fields, lines)
    top = top[1:] if top[:1] == [""] else top
    named = top and not any(map(_NUMBER.fullmatch, top)) and len(set(top)) == len(top)
    return bool(named) and all(
        row[:1] == [name] and row[1:] and all(map(_NUMBER.fullmatch, row[1:-1] or row[1:]))
        for name, row in zip(top, rows, strict=False)
    )


def could_be(rows: list[list[str]]) -> bool:
    """Whether these are 0s and 1s such as a simple graph has."""
    size = len(rows)
    return (
        size == len(rows[0]) > 2
        and all(row[i] == "0" and set(row) <= {"0", "1"} for i, row in enumerate(rows))
        and all(rows[i][j] == rows[j][i] for i in range(size) for j in range(i))
    )


def parse(source: mswp.Source) -> Iterator[Value]:
    """An adjacency matrix, with or without the nodes' names, or a Matrix Market file."""
    banner = _MARKET.match(source.text)
    yield _market(source, banner[1].lower().split()) if banner else _full(source)


def _fields(line: str) -> list[str]:
    if delimiter := next((one for one in ",;\t" if one in line), None):
        return csv_fields(line, delimiter)
    words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]
    return list(words[0]) if len(words) == 1 and words[0].isdigit() else words


def _number(text: str, line: int) -> float:
    if not _NUMBER.fullmatch(text):
        raise mswp.ParseError(f"{excerpt(text)} is not a number, as a matrix needs", line)
    return float(text)


def _full(source: mswp.Source) -> Value:
    nested = preamble.NESTED.search(source.text)
    lines = preamble.take(source.text, 1).lines if nested else list(content(source.text))
    if not lines:
        raise mswp.ParseError("the matrix has no rows")
    mswp.check_size(len(lines))
    top, body = _fields(lines[0].text), lines[1:]
    labels = top[len(top) - len(body) :] if body and len(top) - len(body) in (0, 1) else []
    cornered = len(top) == len(body) or not _NUMBER.fullmatch("".join(top[:1]))
    if not (labels and cornered):
        labels, body = [], lines
    size = len(body)
    cells = cell_names.from_words(labels) if labels else range(size)
    return _graph(source, cells, _entries(body, labels), both_ways=True)


def _entries(lines: list[Line], labels: list[str]) -> Iterator[Entry]:
    for i, (number, text) in enumerate(lines):
        row = _fields(text)
        if labels and len(row) == len(lines) + 1 and (name := row.pop(0)) != labels[i]:
            message = f"this row is {excerpt(name)}, but its column is {excerpt(labels[i])}"
            raise mswp.ParseError(message, number)
        if len(row) != len(lines):
            found, rows = counted(len(row), "entry", "entries"), counted(len(lines), "row")
            raise mswp.ParseError(f"this row has {found}, but the matrix has {rows}", number)
        yield from ((i, j, _number(one, number)) for j, one in enumerate(row) if one != "0")


def _market(source: mswp.Source, kind: list[str]) -> Value:
    if len(kind) < 4 or kind[1] not in ("coordinate", "array") or kind[2] == "complex":
        raise mswp.ParseError("write the first line as `%%MatrixMarket matrix coordinate ...`", 1)
    lines = (line for line in content(source.text) if not line.text.lstrip().startswith("%"))
    number, text = next(lines, Line(1, ""))
    sparse, general = kind[1] == "coordinate", kind[3] == "general"
    with at(number):
        fields = ["ROWS", "COLUMNS", "ENTRIES"] if sparse else ["ROWS", "COLUMNS"]
        if not re.fullmatch(r"\s+".join("[0-9]{1,9}" for _ in fields), text.strip()):
            raise mswp.ParseError(f"this line must be {' '.join(fields)}")
        size, columns, *stated = map(int, text.split())
        if size != columns:
            raise mswp.ParseError(f"a graph's matrix is square, and this is {size} by {columns}")
        diagonal = kind[3] != "skew-symmetric"
        if sparse:
            count = stated[0]
        else:
            count = size**2 if general else size * (size + 1 if diagonal else size - 1) // 2
        mswp.check_size(size, (count - size) // 2 if sparse else 0)
        if len(body := list(islice(lines, count + 1))) != count:
            fault = "fewer" if len(body) < count else "more"
            raise mswp.ParseError(f"the file has {fault} than the {count} entries that this gives")
    if sparse:
        entries: Iterable[Entry] = (_entry(line, size) for line in body)
    else:
        spots = (p for p in product(range(size), repeat=2) if general or p[1] + diagonal > p[0])
        entries = (
            (i, j, _number(line.text.strip(), line.number))
            for (j, i), line in zip(spots, body, strict=True)
        )
    return _graph(source, range(1, size + 1), entries, both_ways=general)


def _entry(line: Line, size: int) -> Entry:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s+([0-9]{1,9})(?:\s+(\S+))?\s*", line.text)):
        raise mswp.ParseError(
            f"{excerpt(line.text)} is not an entry: write ROW COLUMN", line.number
        )
    i, j = int(found[1]) - 1, int(found[2]) - 1
    if not (0 <= i < size and 0 <= j < size):
        raise mswp.ParseError(f"rows and columns run from 1 to {size}", line.number)
    return i, j, _number(found[3] or "1", line.number)


def _graph(
    source: mswp.Source, cells: Sequence[Hashable], entries: Iterable[Entry], both_ways: bool
) -> Value:
    """`both_ways` says that a two-way edge has two entries."""
    weights: dict[tuple[int, int], float] = {}
    for i, j, weight in entries:
        if weight:
            weights[i, j] = weight
            mswp.check_size(0, (len(weights) - len(cells)) // 2)
    if set(weights.values()) - {1}:
        source.note("left out the edges' weights: JSON, GraphML and GML keep them")
    edges = [(cells[i], cells[j]) for i, j in weights if i <= j or (j, i) not in weights]
    directed = both_ways and any((j, i) not in weights for i, j in weights)
    return bare(source, cells, edges, directed=directed)
