"""Graphs as networkx, igraph, yEd, Gephi, D3, KONECT and nauty write them."""

import json
from io import BytesIO

import networkx as nx
import pytest
from scipy.io import mmwrite

import mswp

PATH = {("a", "b"), ("b", "c")}


def edges(text, **reading):
    return {tuple(sorted(edge)) for edge in mswp.load(text.encode(), **reading).graph.edges}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("src,dst\n2,0\n0,1\n", {(0, 2), (0, 1)}),
        ("src,dst\n2.0,0\n0E+00,1\n", {(0, 2), (0, 1)}),
        ("Id;Source;Target;Type;Label\n7;a;b;Undirected;\n8;b;c;Undirected;x y\n", PATH),
        ('"","from","to"\n"1","a","b"\n"2","b","c"\n', PATH),
        ("% sym unweighted\n% 2 3 3\n1 2\n2 3\n", {(1, 2), (2, 3)}),
        ("% bip unweighted\n1 1\n2 1\n", {("left 1", "right 1"), ("left 2", "right 1")}),
        ("F# C# {}\nC# Go {}\n", {("C#", "F#"), ("C#", "Go")}),
        (",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,2.5,0\n", PATH),
        ('{"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": '
         '[{"source": 0, "target": 1}, {"source": 2, "target": 1}]}', PATH),
        ('{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": '
         '[{"source": "a", "target": "b"}, {"source": "c", "target": "b"}]}', PATH),
        ('Creator\t"y"\ngraph\n[\n\tnode\t[ id\t4 ]\n\tnode\t[ id\t5 ]\n'
         "\tedge\t[ source\t4 target\t5 weight Inf ]\n]", {(4, 5)}),
    ],
)  # fmt: skip
def test_a_graph_is_known_by_its_content(text, expected):
    assert edges(text) == expected


def test_a_hash_within_a_name_is_no_comment():
    assert edges("Ada F#\nF# Elm # both\n", parser="edgelist") == {("Ada", "F#"), ("Elm", "F#")}


@pytest.mark.parametrize("data", [True, False])
def test_tuples_in_an_edge_list_are_cells(data):
    graph = nx.grid_2d_graph(3, 2)
    text = "\n".join(nx.generate_edgelist(graph, data=data))
    assert mswp.load(text.encode()) == mswp.Board(graph)


@pytest.mark.parametrize(
    "text", ["old town quay {}\n", "quay Pier 1 {}\n", "quay fort\nfort Pier 1\n"]
)
def test_names_with_spaces_are_never_split_by_guessing(text):
    with pytest.raises(mswp.ParseError, match="cannot be split"):
        mswp.load(text.encode(), parser="edgelist")


@pytest.mark.parametrize("text", ["0,1,0\n1,0,1\n0,1,0\n", "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]"])
def test_a_bare_matrix_is_read_when_asked_for(text):
    assert edges(text, parser="matrix") == {(0, 1), (1, 2)}


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("make", [nx.to_scipy_sparse_array, nx.to_numpy_array])
def test_matrix_market_is_read_as_scipy_writes_it(make, symmetry, caplog):
    graph = nx.relabel_nodes(nx.bull_graph(), lambda node: node + 1)
    mmwrite(file := BytesIO(), make(graph), symmetry=symmetry)
    assert mswp.load(file.getvalue()) == mswp.Board(graph)
    assert len(caplog.messages) == 1  # that it has no mines


@pytest.mark.parametrize("header", [True, False])
def test_sparse6_is_read(header):
    graph = nx.cycle_graph(11)
    assert mswp.load(nx.to_sparse6_bytes(graph, header=header)) == mswp.Board(graph)


@pytest.mark.parametrize("size", [70, 300])
def test_long_sparse_lines_of_graph6_are_no_rows(size):
    graph = nx.gnp_random_graph(size, 0.03, seed=1)
    assert mswp.load(nx.to_graph6_bytes(graph, header=False)) == mswp.Board(graph)


def test_igraph_keeps_names_and_small_numbers_in_gml():
    text = 'graph [ node [ id 0 x 2e-06 y 1 name "p" ] node [ id 1 x NaN\n name "q" ] ]'
    graph = mswp.load(text.encode()).graph
    assert dict(graph.nodes(data=True)) == {"p": {"x": 2e-06, "y": 1}, "q": {}}


def test_a_board_survives_igraph_dropping_an_underscore():
    board = mswp.Board(mswp.topology("3x2"), {(1, 1)})
    text = mswp.render(board, "gml").replace("mswp_cell", "mswpcell")
    assert mswp.render(mswp.load(text.encode())) == mswp.render(board)


def test_igraph_and_yed_keep_names_in_graphml():
    igraph = '<node id="n0"><data key="k">attic</data></node>'
    yed = (
        '<node id="n0"><data key="d"><y:ShapeNode><y:Geometry x="5" y="7" width="10" height="2"/>'
        "<y:NodeLabel>attic<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
    )
    for node, expected in (igraph, {}), (yed, {"x": 10, "y": 8}):
        text = f'<graphml><key id="k" for="node" attr.name="id"/><graph>{node}</graph></graphml>'
        assert dict(mswp.load(text.encode()).graph.nodes(data=True)) == {"attic": expected}


def test_pos_places_cells_in_files_and_in_pictures():
    placed, spelt = nx.path_graph(3), nx.path_graph(3)
    for node, (x, y) in enumerate([(0, 0), (2.5, 0), (0, 1)]):
        placed.nodes[node]["pos"] = x, y
        spelt.nodes[node].update(x=x, y=y)
    data = json.dumps(nx.node_link_data(placed, edges="edges")).encode()
    assert mswp.load(data).graph.nodes[1] == {"x": 2.5, "y": 0}
    for format in "svg", "graph":
        assert mswp.render(mswp.Board(placed), format) == mswp.render(mswp.Board(spelt), format)
