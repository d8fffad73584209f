"""Edge lists and graph6: graphs without mines, for `generate` and `simulate`."""

import re
from collections.abc import Iterator

import networkx as nx

import mswp
from mswp import counted
from mswp_plugins.files import row_text
from mswp_plugins.files.lines import at, content, head, shown
from mswp_plugins.files.network import Network
from mswp_plugins.files.states import Value, assemble

EDGE_SUFFIXES = (".edgelist", ".edges")

_WHOLE = r"(?:0|[1-9][0-9]{0,17})"
_PLAIN_EDGE = re.compile(rf"\s*({_WHOLE})[\s,;]+({_WHOLE})[\s,;]*(?:#.*)?")
_EDGE_WITH_DATA = re.compile(r"\s*(?:[^\s{]+ [^\s{]+ \{.*\}|\d+\s\d+\s\d+\.\d+)\s*")
_EDGE_DATA = re.compile(r"\{.*\}|[-+]?[\d.]+(?:[eE][-+]?\d+)?(?: .*)?|")
_BY_WORDS = re.compile(r'"[^"]*"|\{.*\}|#.*|[^\s,;"#]+')
_BY_COLUMNS = re.compile(r'"[^"]*"|\{.*\}|#.*|[^\s,;"#]+(?: +[^\s,;"#{]+)*')
_COLUMNS = (["source", "target"], ["from", "to"])
_HEADER = ">>graph6<<"


def sniff_edges(source: mswp.Source) -> bool:
    """Edges between named nodes look like any two words, so they need a suffix or `--from`."""
    lines = [line for line in head(source) if _fields(line)[:2] not in _COLUMNS]
    if source.name.lower().endswith(EDGE_SUFFIXES):
        return True
    if source.topology or not lines:
        return False
    pairs = [match.groups() for match in map(_PLAIN_EDGE.fullmatch, lines) if match]
    if len(pairs) == len(lines):
        loops = sum(one == other for one, other in pairs)
        return not loops or any(len(node) > 1 for pair in pairs for node in pair)
    return all(map(_EDGE_WITH_DATA.fullmatch, lines))


def _fields(line: str) -> list[str]:
    return row_text.words(line.lower())


def parse_edges(source: mswp.Source) -> Iterator[Value]:
    """An edge list: two nodes on each line. Weights and other data are left out."""
    mswp.check_size(0, sum(1 for _ in content(source.text)))
    pairs = list(_pairs(source))
    numeric = [bool(re.fullmatch(f"{_WHOLE}\n{_WHOLE}", pair)) for pair in pairs]
    if len(pairs) > 1 and all(numeric[1:]) and re.fullmatch(r"\D.*\n\D.*", pairs[0]):
        header = pairs.pop(0).replace("\n", " ")
        source.note(f"the first line is skipped as a header: {shown(header)}")
    mswp.check_size(len({node for pair in pairs for node in pair.split("\n")}))
    graph = nx.parse_edgelist(pairs, "\0", "\n", nx.MultiGraph, data=False)
    numbered = all(re.fullmatch(_WHOLE, node) for node in graph)
    kind, network = int if numbered else str, Network(source)
    for cell in sorted(map(int, graph)) if numbered else graph:
        network.add(cell, {})
    for one, other in graph.edges():
        network.join(kind(one), kind(other))
    yield network.finish({})


def _pairs(source: mswp.Source) -> Iterator[str]:
    noted = False
    for i, (number, line) in enumerate(content(source.text)):
        if line.lstrip().startswith("%") or (i == 0 and _fields(line)[:2] in _COLUMNS):
            continue
        # `Room 1,2` has two columns, and `1 2 {...}` or `1 2<tab>0.5` two words and data.
        named = re.match(r"\s*[^\W\d][^{#]*[,;\t]\s*[^\s{#]", line)
        first, second = (_BY_COLUMNS, _BY_WORDS) if named else (_BY_WORDS, _BY_COLUMNS)
        if not (fields := _edge(line, first) or _edge(line, second)):
            raise mswp.ParseError(f"{shown(line)} is no edge: write two nodes, as in `a b`", number)
        if fields[2:] not in ([], ["{}"]) and not noted:
            source.note("left out the edges' data, which is no part of a board")
            noted = True
        yield "\n".join(fields[:2])


def _edge(line: str, field: re.Pattern[str]) -> list[str]:
    """Two nodes and any data, or nothing if the line does not split that way."""
    fields = [found.strip('"') for found in field.findall(line) if found[0] != "#"]
    fitting = len(fields) > 1 and all(fields[:2]) and _EDGE_DATA.fullmatch(" ".join(fields[2:]))
    return fields if fitting else []


def sniff_graph6(source: mswp.Source) -> bool:
    lines = [line.strip() for line in head(source)]
    if lines and lines[0].startswith(_HEADER):
        return True
    # Its alphabet holds H, M and R, so a mistyped board could pass for it.
    letters = "".join(lines)
    if 2 * sum(map(row_text.is_row, letters)) >= len(letters) or letters.isalpha():
        return False
    return all(re.fullmatch("[?-~]+", line) and len(line) == _sizes(line)[1] for line in lines)


def _sizes(line: str) -> tuple[int, int]:
    """The number of nodes that a line claims, and the length that it must then have."""
    start, end = (2, 8) if line.startswith("~~") else (1, 4) if line.startswith("~") else (0, 1)
    nodes = 0
    for letter in line[start:end]:
        nodes = nodes << 6 | ord(letter) - 63
    return nodes, end + (nodes * (nodes - 1) // 2 + 5) // 6


def parse_graph6(source: mswp.Source) -> Iterator[Value]:
    """graph6, as nauty writes it: a graph on each line."""
    for number, text in content(source.text):
        if not (line := text.strip().removeprefix(_HEADER)):
            continue
        if wrong := re.search("[^?-~]", line):
            message = f"{wrong[0]!r} is no graph6 character: they run from ? to ~"
            raise mswp.ParseError(message, number, text.index(line) + wrong.end())
        nodes, length = _sizes(line)
        with at(number):
            mswp.check_size(nodes)
            if len(line) != length or not nodes:
                raise mswp.ParseError(
                    f"the line has {counted(len(line), 'character')}, but a graph of "
                    f"{counted(nodes, 'node')} needs {length}: copy the whole line"
                    if nodes
                    else "the graph has no cells"
                )
            ones = bytes((code - 63).bit_count() for code in range(256))
            mswp.check_size(nodes, sum(line[8:].encode().translate(ones)))
        yield assemble(source, nx.from_graph6_bytes(line.encode()), {}, None)
