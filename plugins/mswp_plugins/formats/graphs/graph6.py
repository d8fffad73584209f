"""graph6 and sparse6, as nauty writes them: graphs without mines, one on a line."""

import re
from collections.abc import Iterator

import networkx as nx

import mswp
from mswp import counted
from mswp_plugins.formats.graphs.graph_builder import bare
from mswp_plugins.formats.lines import at, content, head
from mswp_plugins.formats.rows import row_syntax
from mswp_plugins.formats.states import Value, assemble

_HEADER = re.compile(">>(?:graph|sparse|digraph)6<<")
_UNREAD = {"&": "digraph6", ";": "incremental sparse6"}


def sniff(source: mswp.Source) -> bool:
    if not (starts := [line.strip() for line in head(source)]) or source.symbols:
        return False
    if _HEADER.match(starts[0]):
        return True
    if all(re.fullmatch(":[?-~]+", line) for line in starts):
        return True
    # Its alphabet holds H, M, R and ?, so a mistyped board could pass for it.
    letters = "".join(starts)
    few = len(set(letters)) < 8 and len(starts[0]) < 30
    if few and (2 * sum(map(row_syntax.is_row, letters)) >= len(letters) or letters.isalpha()):
        return False
    if (
        all(map(row_syntax.is_row, starts))
        or not re.fullmatch("[?-~]+", letters)
        or {*letters} == {"@"}
    ):
        return False
    lines = (line.text.strip() for line, _ in zip(content(source.text), starts, strict=False))
    return all(len(line) == _sizes(line)[1] for line in lines)


def _sizes(line: str) -> tuple[int, int]:
    """The number of nodes that a line claims, and the length that it must have in graph6."""
    start, end = (2, 8) if line.startswith("~~") else (1, 4) if line.startswith("~") else (0, 1)
    nodes = 0
    for letter in line[start:end]:
        nodes = nodes << 6 | ord(letter) - 63
    return nodes, end + (nodes * (nodes - 1) // 2 + 5) // 6


def parse(source: mswp.Source) -> Iterator[Value]:
    """graph6 and sparse6, as nauty writes them: a graph on each line."""
    for number, text in content(source.text):
        if not (line := _HEADER.sub("", text.strip(), count=1)):
            continue
        if line[0] in _UNREAD and re.fullmatch("[?-~]+", line[1:]):
            message = f"this is {_UNREAD[line[0]]}, which is not read: save it as graph6"
            raise mswp.ParseError(message, number)
        body = line.removeprefix(":")
        if wrong := re.search("[^?-~]", body):
            message = f"{wrong[0]!r} is not a graph6 character: they run from ? to ~"
            raise mswp.ParseError(message, number, text.find(body) + wrong.end())
        with at(number):
            nodes = _sizes(body)[0]
            mswp.check_size(nodes)
            if not nodes:
                raise mswp.ParseError("the graph has no cells")
            value = _dense(source, body) if body == line else _sparse(source, line, nodes)
        yield value


def _dense(source: mswp.Source, line: str) -> Value:
    nodes, length = _sizes(line)
    if len(line) != length:
        raise mswp.ParseError(
            f"the line has {counted(len(line), 'character')}, but a graph of "
            f"{counted(nodes, 'node')} needs {length}: copy the whole line"
        )
    ones = bytes((code - 63).bit_count() for code in range(256))
    mswp.check_size(nodes, sum(line[8:].encode().translate(ones)))
    return assemble(source, nx.from_graph6_bytes(line.encode()), {}, None)


def _sparse(source: mswp.Source, line: str, nodes: int) -> Value:
    mswp.check_size(nodes, 6 * len(line) // (nodes.bit_length() + 1) - nodes)
    try:
        graph = nx.from_sparse6_bytes(line.encode())  # type: ignore[call-overload]
    except (nx.NetworkXError, IndexError):
        raise mswp.ParseError("the line is cut short: copy all of it") from None
    return bare(source, graph, graph.edges())
