"""Graph files: the typed form, node-link JSON, GraphML, GML, edge lists and graph6."""

import json

import networkx as nx
import pytest

import mswp

TYPED = "hall    R: kitchen study\nkitchen M: study\nstudy   H:\n"
HOUSE = mswp.Board(nx.cycle_graph(["hall", "kitchen", "study"]), {"kitchen"}, {"hall"})
WRITERS = {
    "json": lambda graph: json.dumps(nx.node_link_data(graph, edges="edges"), indent=1),
    "links": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")),
    "graphml": lambda graph: "\n".join(nx.generate_graphml(graph)),
    "gml": lambda graph: "\n".join(nx.generate_gml(graph)),
}


def house(kind=nx.Graph):
    graph = nx.cycle_graph(["hall", "kitchen", "study"], kind)
    nx.set_node_attributes(graph, {"hall": "R", "kitchen": "m"}, "state")
    return graph


def graphml(body):
    return f'<graphml>\n<key id="s" attr.name="state"/>\n<graph>\n{body}\n</graph></graphml>'


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.lower().replace("    ", "\t"),
        TYPED.replace(" ", "\xa0"),
        "mines: 1\nhall R : kitchen, study; # a comment\n\nkitchen M:hall study\nstudy H: hall",
        '"hall" R: "kitchen" study\nkitchen M: study\nstudy H:',
    ],
)
def test_the_typed_form_needs_an_edge_from_one_end_or_both(text, caplog):
    assert mswp.load(text.encode()) == HOUSE
    assert not caplog.messages


@pytest.mark.parametrize(
    "title", ["My house", "My house: ground floor", "Plan: 2", "Level 3: a house"]
)
def test_the_typed_form_may_have_a_title(title, caplog):
    assert mswp.load(f"{title}\n{TYPED}".encode()) == HOUSE
    assert "skipped as a title" in caplog.text


def test_typed_names_are_text_numbers_or_tuples():
    board = mswp.load(b'7 M: "8" [1, "a"] 007\n"8" H:\n[1,"a"] R:\n007 H:')
    assert list(board.graph) == [7, "8", (1, "a"), "007"]
    assert board.graph.degree[7] == 3


def test_an_accent_matches_however_it_is_stored():
    assert len(mswp.load("a M: cafe\u0301\ncaf\xe9 H:".encode()).graph.edges) == 1


@pytest.mark.parametrize("writer", WRITERS)
def test_what_networkx_writes_is_read(writer, caplog):
    assert mswp.load(WRITERS[writer](house()).encode()) == HOUSE
    assert mswp.load(WRITERS[writer](house()).encode("utf-16")) == HOUSE
    assert not caplog.messages


@pytest.mark.parametrize("writer", WRITERS)
def test_numbers_places_and_the_total_may_be_numeric_attributes(writer):
    graph = nx.Graph([("a", "é")], mines=1)
    graph.nodes["a"].update(state=1, x=0.5, y=2)
    position = mswp.load(WRITERS[writer](graph).encode())
    assert position == mswp.Position(nx.Graph([("a", "é")]), {"a": 1}, 1)
    assert position.graph.nodes["a"] == {"x": 0.5, "y": 2}


@pytest.mark.parametrize("writer", WRITERS)
def test_odd_edges_are_mended_with_notes(writer, caplog):
    graph = house(nx.MultiDiGraph)
    graph.add_edges_from([("hall", "hall"), ("hall", "kitchen")])
    assert mswp.load(WRITERS[writer](graph).encode()) == HOUSE
    assert caplog.messages == [
        "input: one-way edges are read as two-way",
        "input: dropped 1 self-loop",
        "input: dropped 1 repeated edge",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a M: a b b\nb H:",
        'graph [ node [ id 0 label "a" state "M" ] node [ id 1 label "b" ]\n'
        "edge [ source 0 target 1 ] edge [ source 1 target 0 ] edge [ source 0 target 0 ] ]",
    ],
)
def test_odd_edges_are_mended_where_no_multigraph_is_declared(text, caplog):
    assert mswp.load(text.encode()) == mswp.Board(nx.Graph([("a", "b")]), {"a"})
    assert caplog.messages == ["input: dropped 1 self-loop", "input: dropped 1 repeated edge"]


def test_networkx_reads_what_is_written():
    graphs = [
        nx.node_link_graph(json.loads(mswp.render(HOUSE, "json")), edges="edges"),
        nx.parse_graphml(mswp.render(HOUSE, "graphml")),
        nx.parse_gml(mswp.render(HOUSE, "gml")),
    ]
    for graph in graphs:
        assert dict(graph.nodes(data="state")) == {"hall": "R", "kitchen": "M", "study": "H"}
        assert len(graph.edges) == 3


def test_a_graphml_default_is_used():
    text = '<graphml><key id="s" for="node" attr.name="state"><default>M</default></key>'
    text += '<graph><node id="a"/><node id="b"><data key="s">H</data></node></graph></graphml>'
    assert mswp.load(text.encode()).mines == {"a"}


def test_json_without_ids_numbers_its_nodes():
    text = '{"nodes": [{"state": "M"}, {}], "links": [{"source": 0, "target": 1}]}'
    assert mswp.load(text.encode()) == mswp.Board(nx.path_graph(2), {0})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hall R: kitchen\nkitchen M: hal", "2:12: the cell 'hal' has no line .* mean 'hall'"),
        ("a R: b\nb X:", "2:3: 'X' is not a cell"),
        ("a R b\nb M:", "1:2: write a cell as"),
        ("a Revealed: b\nb M:", "1:3: 'Revealed' is not a cell"),
        ("a: b\nb: a", "1:1: .* a state comes before the colon"),
        ("a R:\na M:", "2: the cell 'a' is given twice"),
        ('a R: "b\nb M:', '1:6: this " is never closed'),
        ("a M:\nb 1:", "2: at the cell 'b', 1 and M mix"),
        ("mines: 2\na M:", "1: `mines` is 2"),
        ('1 M:\n"1" H:', " the cells 1 and '1' have the same name"),
        ('{"nodes": [\n{"id": 1},]}', r"2:\d+: this is not JSON"),
        ('{"nodes": [', "1:12: this is not JSON: it ends too soon"),
        ('{"nodes": []}', ' "edges" is missing'),
        ('{"nodes": [], "edges": []}', " the graph has no cells"),
        ('{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 2}]}', " an edge leads to 2"),
        (
            '{"nodes": [{"id": 1, "state": true}], "edges": []}',
            " in the node 1, True is not a cell",
        ),
        ('{"nodes": [{"id": 1, "x": NaN}], "edges": []}', " in the node 1, x must be a finite"),
        ('{"nodes": [{"id": null}], "edges": []}', " None cannot name a cell"),
        ('{"nodes": [{"id": 1}], "edges": [], "graph": {"mines": 1.5}}', " `mines` must be"),
        ('{"nodes": [{"id": 1}], "edges": [], "mines": 1}', ' the total belongs in "graph"'),
        (
            '{"nodes": [{"id": %s}], "edges": []}' % ("[" * 99 + "]" * 99),
            " a cell's name is nested",
        ),
        ('{"a": %s}' % ("9" * 5000), " a number in the JSON has too many digits"),
        ("[" * 200_000, " the JSON is nested too deeply"),
        ('{"a":' * 200_000, " the JSON is nested too deeply"),
        (graphml('<node id="a"><data key="s">Z</data></node>'), "4: in the node 'a', 'Z' is not"),
        (graphml('<node id="a"/><edge source="a" target="b"/>'), "4: an edge leads to 'b'"),
        (graphml("<node/>"), "4: this <node> needs id="),
        (graphml('<node id="a">'), "5:3: this is not XML: mismatched tag"),
        (graphml('<node id="a"><graph/></node>'), "4: a board has no hyperedges and no groups"),
        (graphml("<a>" * 200), "4: the XML is nested too deeply"),
        ('<?xml version="1.0"?>\n<svg/>', "2: this XML is not GraphML"),
        ('<!DOCTYPE g [<!ENTITY a "M">]>' + graphml("&a;"), "1: XML entities are not read"),
        ('<!DOCTYPE g [<!ENTITY a SYSTEM "a.txt">]>' + graphml("&a;"), "1: XML entities"),
        (
            '<!DOCTYPE graphml SYSTEM "a.dtd">' + graphml('<node id="&a;"/>'),
            "4:.* undefined entity",
        ),
        (
            '<?xml version="1.0" encoding="ascii"?>' + graphml('<node id="é"/>'),
            "1: .* encoding, ascii",
        ),
        ("graph [\n node [ id 0 ] !\n]", "2:16: this is not GML"),
        ("graph [ node [ id 0 ] ! ]", "1:23: this is not GML"),
        ("graph [ node 5 ]", " this is not GML"),
        ("graph [ " + "a [ " * 5000, " the GML is nested too deeply"),
        ("10 11\n" * 12 + "12\n", "13: '12' is not an edge"),
        (">>graph6<<IheA@GUA", "1: the line has 8 characters, but a graph of 10 nodes needs 9"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(mswp.ParseError, match=f"^input:{message}"):
        mswp.load(text.encode())


@pytest.mark.parametrize("data", [True, False])
def test_an_edge_list_of_numbers_is_known_by_its_content(data):
    graph = nx.dodecahedral_graph()
    board = mswp.load("\n".join(nx.generate_edgelist(graph, data=data)).encode())
    assert board == mswp.Board(graph)


def test_weights_do_not_make_an_edge_list_a_position(caplog):
    assert mswp.load(b"0 1 0.5\n1 2 0.7\n") == mswp.Board(nx.path_graph(3))
    assert "left out the edges' data" in caplog.text


def test_an_edge_list_of_names_goes_by_its_suffix(tmp_path):
    (file := tmp_path / "a.edges").write_text('Source,Target,Weight\n"a b",c,0.5\nc,d,1 # ok\n')
    assert list(mswp.load(file).graph.edges) == [("a b", "c"), ("c", "d")]
    with pytest.raises(mswp.ParseError, match="--from edgelist"):
        mswp.load(b"ann bob\nbob cy\n")


@pytest.mark.parametrize("header", [True, False])
def test_graph6_holds_a_graph_on_each_line(header):
    graphs = [nx.petersen_graph(), nx.cycle_graph(70)]
    data = b"".join(nx.to_graph6_bytes(graph, header=header) for graph in graphs)
    assert list(mswp.load_all(data, parser=None if header else "graph6")) == [
        mswp.Board(graph) for graph in graphs
    ]
    assert mswp.load(b"IheA@GUAo\n") == mswp.Board(graphs[0])


@pytest.mark.parametrize("writer", WRITERS)
def test_other_attributes_are_kept(writer, caplog):
    graph = house()
    graph.nodes["hall"]["colour"], graph.edges["hall", "study"]["weight"] = "red", 2
    graph.graph["author"] = "me"
    board = mswp.load(WRITERS[writer](graph).encode())
    assert (board, board.graph.graph) == (HOUSE, {"author": "me"})
    assert (board.graph.nodes["hall"], board.graph["hall"]["study"]) == (
        {"colour": "red"},
        {"weight": 2},
    )
    assert not caplog.messages
    mswp.render(board, "graph")
    assert caplog.messages == ["graph leaves out these attributes: colour, weight"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("Shift_JIS", ["東", "西"]), ("KOI8-R", ["да", "ад"]), ("ISO-8859-2", ["ł", "ż"])],
)
def test_graphml_is_read_in_its_declared_encoding(encoding, names):
    nodes = "".join(f'<node id="{name}"/>' for name in names)
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n{graphml(nodes)}'
    assert list(mswp.load(text.encode(encoding)).graph) == names


@pytest.mark.parametrize("dtd", ["", ' SYSTEM "graphml.dtd"', ' PUBLIC "-//G//EN"\n"graphml.dtd"'])
def test_a_doctype_without_entities_is_harmless(dtd):
    text = f"<!DOCTYPE graphml{dtd}>" + graphml('<node id="a"><data key="s">M</data></node>')
    assert mswp.load(text.encode()).mines == {"a"}


def test_a_few_cells_cannot_claim_a_huge_lattice():
    board = mswp.load(b"# topology=grid width=1000 height=1000\n[0,0] M:")
    assert "width" not in board.graph.graph


@pytest.mark.parametrize("format", ["graph", "json", "graphml", "gml"])
@pytest.mark.parametrize(
    "name", ["mines: north", "Mines=2", "mine: 3", "a:b", "mines", "# board 1"]
)
def test_a_name_that_looks_like_syntax_reads_back_without_a_suffix(format, name):
    board = mswp.Board(nx.path_graph([name, "b"]), {name})
    assert mswp.load(mswp.render(board, format).encode()) == board


def test_a_first_cell_with_a_hash_in_its_name_is_no_title():
    with pytest.raises(mswp.ParseError, match="1:5: a name that holds # needs double quotes"):
        mswp.load(b"room#1 M: hall\nhall R: study\nstudy M:\n")


def test_words_above_numbered_edges_are_a_header(caplog):
    assert set(mswp.load(b"node1,node2\n1,2\n2,3\n", parser="edgelist").graph) == {1, 2, 3}
    assert "skipped as a header: 'node1 node2'" in caplog.text


@pytest.mark.parametrize("separator", [",", "\t", "; "])
def test_names_in_columns_may_hold_spaces(separator):
    text = "New York|Boston\nRoom 1|2\n".replace("|", separator)
    edges = mswp.load(text.encode(), parser="edgelist").graph.edges
    assert list(edges) == [("New York", "Boston"), ("Room 1", "2")]
