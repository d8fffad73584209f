"""GraphML. It is read through defusedxml, as networkx would expand entities and lose lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

import networkx as nx

import mswp
from mswp_plugins.formats import user_attributes
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.graph_builder import GraphBuilder
from mswp_plugins.formats.graphs.graph_writer import named_by_text
from mswp_plugins.formats.lines import at, excerpt
from mswp_plugins.formats.states import Value

_DEPTH = 100
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']((?!(?i:utf))[\w.:-]+)""")
_EXTERNAL_DTD = re.compile(r"""(<!DOCTYPE\s+\S+)\s+(?:SYSTEM|PUBLIC)(?:\s+(?:"[^"]*"|'[^']*'))+""")
_NUMBERS = {"int": int, "integer": int, "long": int, "float": float, "double": float}
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    data: dict[str, Any] = field(default_factory=dict)

    def need(self, key: str) -> str:
        if key not in self.attributes:
            raise mswp.ParseError(f'this <{self.tag}> needs {key}="..."', self.line)
        return self.attributes[key]


class _Reader(ContentHandler):
    """Gathers keys, nodes and edges, and makes a board at the end of each graph."""

    def __init__(self, source: mswp.Source) -> None:
        super().__init__()
        self.boards: list[Value] = []
        self._source = source
        self._open: list[_Element] = []
        self._text: list[str] = []
        self._keys: dict[str, _Element] = {}
        self._nodes: list[_Element] = []
        self._edges: list[_Element] = []
        self._directed = False

    def setDocumentLocator(self, locator: Any) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: Any) -> None:
        element = _Element(name.rpartition(":")[2], dict(attrs), self.locator.getLineNumber())
        if not self._open and element.tag != "graphml":
            raise mswp.ParseError(f"this XML is not GraphML: it opens with {excerpt(name)}")
        if len(self._open) > _DEPTH:
            raise mswp.ParseError("the XML is nested too deeply")
        if element.tag == "hyperedge" or (element.tag == "graph" and len(self._open) > 1):
            raise mswp.ParseError("a board has no hyperedges and no groups: use nodes and edges")
        if self._open and self._open[-1].tag == "NodeLabel":  # yEd's text comes before its tags
            self._open[-1].data.setdefault("text", "".join(self._text).strip())
        self._open.append(element)
        self._text.clear()

    def characters(self, content: str) -> None:
        self._text.append(content)

    def endElement(self, name: str) -> None:
        element = self._open.pop()
        text = "".join(self._text).strip()
        self._text.clear()
        parent = self._open[-1] if self._open else element
        match parent.tag, element.tag:
            case "graphml", "key":
                self._keys[element.need("id")] = element
            case "key", "default":
                parent.data["default"] = _typed(text, parent)
            case "graph" | "node" | "edge", "data" if text:
                key = element.need("key")
                parent.data[self._name(key)] = _typed(text, self._keys.get(key, element))
            case _, "NodeLabel" | "Geometry":
                self._keep_drawing(element, element.data.get("text", text))
            case "graph", "node":
                self._nodes.append(element)
            case "graph", "edge":
                self._edges.append(element)
                usual = str(parent.attributes.get("edgedefault") == "directed").lower()
                self._directed |= element.attributes.get("directed", usual) == "true"
            case "graphml", "graph":
                self.boards.append(self._board(element))
                self._nodes, self._edges, self._directed = [], [], False

    def _keep_drawing(self, element: _Element, text: str) -> None:
        """yEd keeps a node's name and its box in its drawing."""
        if not (node := next((one for one in self._open if one.tag == "node"), None)):
            return
        if element.tag == "NodeLabel" and text:
            node.data.setdefault("label", " ".join(text.split()))
        for axis, side in ("x", "width"), ("y", "height"):
            with suppress(KeyError, ValueError):
                box = element.attributes if element.tag == "Geometry" else {}
                node.data.setdefault(axis, str(float(box[axis]) + float(box.get(side, 0)) / 2))

    def _name(self, key: str) -> str:
        own = self._keys[key].attributes if key in self._keys else {}
        return own.get("attr.name", own.get("yfiles.type", key))

    def _naming_attribute(self) -> str | None:
        """Where the names are, if the ids are just the n0, n1, ... of igraph and yEd."""
        if not all(re.fullmatch("n[0-9]+", node.need("id")) for node in self._nodes):
            return None
        for key in ("name", "id", "label"):
            given = [str(node.data.get(key, "")) for node in self._nodes]
            named = [name or node.need("id") for name, node in zip(given, self._nodes, strict=True)]
            if any(given) and len(set(named)) == len(named):
                return key
            if any(given):
                self._source.note(f"some nodes share their {key}, so it does not name them")
        return None

    def _defaults(self, tag: str) -> dict[str, str]:
        return {
            self._name(key): element.data["default"]
            for key, element in self._keys.items()
            if "default" in element.data and element.attributes.get("for", "all") in (tag, "all")
        }

    def _board(self, graph: _Element) -> Value:
        builder, defaults, cells = GraphBuilder(self._source), self._defaults("node"), {}
        naming = self._naming_attribute() or ""
        for node in self._nodes:
            name, spelt = node.need("id"), node.data.get(cell_names.ATTRIBUTE)
            with at(node.line):
                if name in cells:
                    raise mswp.ParseError(f"the node {excerpt(name)} is given twice: keep one")
                label = str(node.data.pop(naming, name))
                cells[name] = label if spelt is None else cell_names.from_json(str(spelt))
            builder.add(cells[name], defaults | node.data, node.line)
        defaults = self._defaults("edge")
        for edge in self._edges:
            one, other = (cells.get(name, name) for name in map(edge.need, ("source", "target")))
            builder.join(one, other, defaults | edge.data, edge.line)
        attributes = self._defaults("graph") | graph.data
        with at(graph.line):
            return builder.finish(attributes, directed=self._directed)


def _typed(text: str, key: _Element) -> Any:
    """An attribute's value, in the type that its key declares. It stays text if it is not one."""
    kind = key.attributes.get("attr.type", "")
    if kind == "boolean":
        return text.lower() in ("true", "1")
    with suppress(KeyError, ValueError):
        return _NUMBERS[kind](text)
    return text


def _text(source: mswp.Source) -> str:
    """The file's text. Unicode shows in the bytes, but any other encoding must be declared."""
    if not (declared := _ENCODING.match(source.data)):
        return source.text
    encoding = declared[1].decode()
    try:
        return source.data.decode(encoding)
    except (LookupError, ValueError):
        message = f"the file cannot be read in its declared encoding, {encoding}: save it as UTF-8"
        raise mswp.ParseError(message, 1) from None


def sniff(source: mswp.Source) -> bool:
    start = source.data[:1000].decode("latin-1") if _ENCODING.match(source.data) else source.text
    opening = re.match(r"\s*<(?:\?xml|!DOCTYPE|!--|(?:\w+:)?graphml)", start)
    return bool(opening) and "<PUZZLE" not in start[:1000]


def parse(source: mswp.Source) -> Iterator[Value]:
    """GraphML, with a `state` on each node."""
    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    # An external DTD is never fetched. Without its address, an entity from it is an error.
    text = _EXTERNAL_DTD.sub(lambda dtd: dtd[1] + "\n" * dtd[0].count("\n"), _text(source), count=1)
    reader, parser = _Reader(source), create_parser()
    mswp.check_size(text.count("<node "), text.count("<edge "))
    parser.setContentHandler(reader)
    reader.setDocumentLocator(parser)
    try:
        parser.feed(re.sub(r"\A(\s+)(<\?xml.*?\?>)", r"\2\1", text))
        parser.close()
    except SAXParseException as error:
        cause = error.getMessage().replace("no element found", "it ends too soon")
        column = (error.getColumnNumber() or 0) + 1
        raise mswp.ParseError(f"this is not XML: {cause}", error.getLineNumber(), column) from None
    except DefusedXmlException:
        line = text.count("\n", 0, text.find("<!DOCTYPE")) + 1
        raise mswp.ParseError("XML entities are not read: remove the <!DOCTYPE>", line) from None
    except mswp.Error:
        with at(parser.getLineNumber()):
            raise
    yield from reader.boards


def write(value: Value) -> Iterator[str]:
    """GraphML, for Gephi, yEd and networkx."""
    graph = named_by_text(value, "graphml")
    texts = [re.sub("[\t\n]", " ", str(text)) for text in graph.graph.values()]
    for name in filter(_NOT_XML.search, [*graph, *texts]):
        raise mswp.Error(f"graphml cannot hold the name or text {excerpt(name)}: use --format json")
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    # A user's attribute may have several types or owners, and then its name is not a unique id.
    named_keys = not user_attributes.names(value.graph)
    yield "\n".join(nx.generate_graphml(graph, named_key_ids=named_keys)) + "\n"
