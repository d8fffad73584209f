"""A file that is too large, or claims to be, is refused before a graph is built."""

import networkx as nx
import pytest

import mswp
from mswp import limits


@pytest.fixture
def no_building(monkeypatch):
    for method in ("add_node", "add_nodes_from", "add_edge", "add_edges_from"):
        monkeypatch.setattr(nx.Graph, method, lambda *_, **__: pytest.fail("a graph was built"))


@pytest.mark.usefixtures("no_building")
@pytest.mark.parametrize(
    "data",
    [
        b"2000x2000:u0",
        b"2000x2000x5\nH",
        b"?b=20002000&m=0",
        b"?analysis=ZZZZaaaab",
        b"2000 2000\n*",
        b">>graph6<<~~?~~~~~",
        b"HM" * 500_001,
    ],
    ids=lambda data: data[:20].decode(),
)
def test_a_claimed_size_is_refused(data):
    with pytest.raises(mswp.ParseError, match=r"^input:1: .* cells, and the limit is 1,000,000"):
        mswp.load(data)


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_EDGES"])
@pytest.mark.parametrize("format", ["rows", "graph", "json", "graphml", "gml", "stars", "edgelist"])
def test_a_real_size_is_refused(format, limit, monkeypatch, request):
    graph = mswp.topology("6x6")
    if format == "edgelist":
        text = "\n".join(nx.generate_edgelist(nx.convert_node_labels_to_integers(graph)))
    else:
        text = mswp.render(mswp.Board(graph, {(0, 0)}), format)
    monkeypatch.setattr(limits, limit, 35 if limit == "MAX_CELLS" else 99)
    request.getfixturevalue("no_building")
    with pytest.raises(mswp.ParseError, match="the limit is"):
        mswp.load(text.encode())


def test_an_oversized_file_is_refused(tmp_path):
    with (file := tmp_path / "huge.txt").open("wb") as stream:
        stream.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(mswp.Error, match=r"huge\.txt: the file is larger than the limit of 64 MiB"):
        mswp.load(file)
