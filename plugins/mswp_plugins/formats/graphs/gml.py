"""GML, through networkx."""

import re
from collections.abc import Hashable, Iterator
from typing import Any

import networkx as nx

import mswp
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import GraphBuilder
from mswp_plugins.formats.graphs.graph_writer import named_by_text
from mswp_plugins.formats.lines import head
from mswp_plugins.formats.states import Value

_GRAPH = re.compile(r"^[ \t]*+graph\s*+\[", re.MULTILINE)
_OPENING = re.compile(r'(?:\w+[ \t]+(?:".*"|[\d.]+)\s+)*+graph\s*\[\s*(?:[A-Za-z#\]]|\Z)')
_COMMENT_OR_TEXT = re.compile(r'#.*|"[^"]*"|[^\0-\x7f]')
# networkx would take 1e-05 for 1, and then for a key `e`.
_ODD_NUMBER = re.compile(
    r'"[^"]*"|(?<![\w.])(?:([0-9]+)([eE][-+]?[0-9]+)|(Inf|inf|NaN|nan)\b(?=[ \t]*[\]\n]))'
)
_CELL = (cell_names.ATTRIBUTE, cell_names.ATTRIBUTE.replace("_", ""))  # igraph drops the underscore


def sniff(source: mswp.Source) -> bool:
    return bool(_OPENING.match("\n".join(head(source)).lstrip()))


def parse(source: mswp.Source) -> Iterator[Value]:
    """GML, with a `state` on each node. Nodes go by their labels or names, or else by their ids."""
    graph = _graph(source.text)
    attributes = [own for _, own in graph.nodes(data=True)]
    named = not any("label" in own for own in attributes) and all("name" in o for o in attributes)
    label = "name" if named else "label"
    cells = {node: _cell(node, own, label) for node, own in graph.nodes(data=True)}
    if len(set(cells.values())) < len(cells):
        source.note("some nodes share a label, so all go by their ids")
        cells = {node: cell_names.from_data(node) for node in graph}
    builder = GraphBuilder(source)
    for node, own in graph.nodes(data=True):
        drawn = own["graphics"] if isinstance(own.get("graphics"), dict) else {}
        given = {key: drawn[key] for key in "xy" if key in drawn}
        given |= {k: v for k, v in own.items() if k not in (label, "graphics", *_CELL)}
        # igraph writes NaN for an attribute that a node lacks.
        builder.add(cells[node], {key: value for key, value in given.items() if value == value})
    for one, other, own in graph.edges(data=True):
        builder.join(cells[one], cells[other], own)
    yield builder.finish(graph.graph, directed=graph.is_directed())


def _graph(text: str) -> Any:
    mswp.check_size(*(re.subn(rf"\b{key}\s*+\[", "", text)[1] for key in ("node", "edge")))
    # networkx wants ASCII, and refuses a repeated edge in any but a multigraph.
    text = _ODD_NUMBER.sub(_number, _COMMENT_OR_TEXT.sub(_ascii, text))
    added = " multigraph 1 "
    opening = _GRAPH.search(text)
    try:
        return nx.parse_gml(_GRAPH.sub(rf"\g<0>{added}", text, count=1), label="id")
    except nx.NetworkXError as error:
        cause, line, column = str(error), None, None
        if where := re.search(r" at \((\d+), (\d+)\)$", cause):
            cause, line, column = cause[: where.start()], int(where[1]), int(where[2])
            if opening and line == text.count("\n", 0, opening.end()) + 1:
                column = max(1, column - len(added))
        cause = cause.replace("found EOF", "but the file ends")
        raise mswp.ParseError(f"this is not GML: {cause:.120}", line, column) from None
    except RecursionError:
        raise mswp.ParseError("the GML is nested too deeply") from None
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
        raise mswp.ParseError(
            "this is not GML: it must hold graph [ node [ id 0 ] ... edge [ source 0 target 1 ] ]"
        ) from None


def _ascii(match: re.Match[str]) -> str:
    if match[0][0] == "#" or match[0].isspace():
        return " "
    text = match[0].encode("ascii", "xmlcharrefreplace").decode()
    return text if match[0][0] == '"' else "?"


def _number(match: re.Match[str]) -> str:
    return f"{match[1]}.0{match[2]}" if match[1] else match[0].upper() if match[3] else match[0]


def _cell(node: object, own: dict[str, Any], label: str) -> Hashable:
    if isinstance(spelt := own.get(_CELL[0], own.get(_CELL[1])), str) and spelt:
        return cell_names.from_json(spelt)
    return cell_names.from_data(own.get(label, node) if spelt in (None, "") else spelt)


def write(value: Value) -> str:
    """GML, for Gephi, igraph and networkx."""
    return "\n".join(nx.generate_gml(named_by_text(value, "gml"))) + "\n"
