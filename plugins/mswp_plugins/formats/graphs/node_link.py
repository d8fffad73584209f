"""networkx's node-link JSON. The `json` output, which writes results too, calls `as_dict`."""

import json
import re
from collections.abc import Iterator
from typing import Any

import mswp
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import GraphBuilder
from mswp_plugins.formats.graphs.graph_writer import attributed
from mswp_plugins.formats.lines import at, excerpt
from mswp_plugins.formats.rows import preamble, row_format
from mswp_plugins.formats.states import Value

_BETWEEN = re.compile(r"(?:\s+|```\w*|//.*)*+")
_START = re.compile(r"""[\[\s]*+\{\s*["'}]|(?:\[\s*+){30}""")
_SHAPE = 'a board in JSON is networkx node-link, {"nodes": [...], "edges": [...]}'


def _skip(text: str, start: int) -> int:
    return next(_BETWEEN.finditer(text, start)).end()


def sniff(source: mswp.Source) -> bool:
    return bool(_START.match(source.text, _skip(source.text, 0)))


def parse(source: mswp.Source) -> Iterator[Value]:
    """networkx node-link JSON, with a `state` on each node. Several boards may follow in a file."""
    text, line, start, end = source.text, 1, 0, 0
    while (following := _skip(text, end)) < len(text):
        line += text.count("\n", start, following)
        data, end = _decode(text, start := following)
        # Only a board on one line among others has a line worth naming.
        with at(line if line > 1 and text.find("\n", start, end) < 0 else None):
            for item in data if isinstance(data, list) else [data]:
                yield _board(source, item)


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = "it ends too soon" if error.pos >= len(text) else cause[0].lower() + cause[1:]
        raise mswp.ParseError(f"this is not JSON: {cause}", error.lineno, error.colno) from None
    except RecursionError:
        raise mswp.ParseError(f"the JSON is nested too deeply: {_SHAPE}") from None
    except ValueError:
        raise mswp.ParseError("a number in the JSON has too many digits") from None


def _board(source: mswp.Source, data: Any) -> Value:
    if not isinstance(data, dict):
        raise mswp.ParseError(f"this is not a JSON object: {_SHAPE}")
    if "nodes" not in data and (value := _as_rows(source, data)):
        return value
    if data.get("edges") and data.get("links"):
        raise mswp.ParseError('there are both "edges" and "links": keep one')
    nodes = _objects(data, "nodes")
    edges = _objects(data, "links" if "links" in data and not data.get("edges") else "edges")
    mswp.check_size(len(nodes), len(edges))
    builder = GraphBuilder(source)
    key, cells = _cells(nodes)
    ends = [_end(edge, end) for edge in edges for end in ("source", "target")]
    for cell, node in zip(cells, nodes, strict=True):
        builder.add(cell, {name: value for name, value in node.items() if name != key})
    # D3's links may give the nodes' indices, though the nodes have names.
    if all(isinstance(cell, str) for cell in cells) and all(type(end) is int for end in ends):
        spelt = set(map(str, ends)) <= set(cells)
        indexed = dict(enumerate(cells))
        ends = [str(end) if spelt else indexed.get(end, end) for end in ends]
    for edge, one, other in zip(edges, ends[::2], ends[1::2], strict=True):
        builder.join(one, other, edge)
    attributes = data.get("graph") or {}
    if not isinstance(attributes, dict):
        raise mswp.ParseError('"graph" must be an object, such as {"mines": 10}')
    if "mines" in data and "mines" not in attributes:
        raise mswp.ParseError('the total belongs in "graph", as in "graph": {"mines": 10}')
    if strays := (data.keys() & {"variant", "clues"}) - attributes.keys():
        raise mswp.ParseError(f'"{min(strays)}" belongs in "graph"')
    return builder.finish(attributes, directed=data.get("directed") is True)


def _objects(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = data.get(key)
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        fault = "must be a list of objects" if key in data else "is missing"
        raise mswp.ParseError(f'"{key}" {fault}: {_SHAPE}')
    return items


def _cells(nodes: list[dict[str, Any]]) -> tuple[str, list[Any]]:
    """The key that names the nodes, and their names. With none they go by their indices."""
    if any("id" in node for node in nodes):
        return "id", [_cell(node, "id") for node in nodes]
    given = [node.get("name") for node in nodes]
    named = all(isinstance(name, str) and not name.isdigit() for name in given)
    if named and len(set(given)) == len(given):
        return "name", given
    return "id", list(range(len(nodes)))


def _end(edge: dict[str, Any], key: str) -> Any:
    if isinstance(node := edge.get(key), dict):  # a D3 simulation puts the nodes into the links
        return _cell(node, next((one for one in ("id", "index") if one in node), "name"))
    return _cell(edge, key)


def _as_rows(source: mswp.Source, data: dict[str, Any]) -> Value | None:
    """The board of an object such as {"mines": 2, "grid": [[...], ...]}."""
    grids = [
        key
        for key, value in data.items()
        if key != "variant"
        and isinstance(value, list)
        and value
        and all(isinstance(r, list | str) for r in value)
    ]
    if len(grids) != 1 or grids[0] in ("edges", "links", "mines", "bombs"):
        return None
    lines, unread = [], []
    for key, value in data.items():
        if key == "variant":
            lines.append(f"variant: {' '.join(mswp.variant(value)) or 'number'}")
        elif preamble.is_header(line := f"{key}: {value}"):
            lines.append(line)
        elif key != grids[0]:
            unread.append(key)
    if unread:
        source.note(f"ignored keys: {', '.join(unread):.200}")
    try:
        return row_format.read(
            source, "\n".join([*lines, json.dumps(data[grids[0]], ensure_ascii=False)])
        )
    except mswp.ParseError as error:  # its lines are not the file's
        raise mswp.ParseError(f"in {excerpt(grids[0])}, {error.message}") from None


def _cell(item: dict[str, Any], key: str) -> Any:
    if key not in item:
        raise mswp.ParseError(f'"{key}" is missing from {excerpt(item)}')
    return cell_names.from_data(item[key])


def as_dict(value: Value) -> dict[str, Any]:
    """A board or position as `networkx.node_link_graph` reads it."""
    graph = attributed(value, "json", holds=lambda key, item: True)
    ids = {cell: cell_names.to_data(cell) for cell in graph}
    return {
        "directed": False,
        "multigraph": False,
        "graph": graph.graph,
        "nodes": [
            {"id": ids[cell], "state": own["state"]} | own for cell, own in graph.nodes.items()
        ],
        "edges": [
            {"source": ids[a], "target": ids[b]} | own for (a, b), own in graph.edges.items()
        ],
    }
