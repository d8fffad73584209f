"""Names, places and node order survive our own formats. `test_same_game` covers every format."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mswp

GRAPH_FORMATS = ["graph", "json", "graphml", "gml"]
LATTICES = ["grid", "torus", "hex", "klein", "knight", "triangle"]
AWKWARD = ["", " ", "H", "mines", "1", "-1", "007", "()", "[]", "a b", "#", '"', "&amp;", "a:b"]
AWKWARD += ["1#", "?b=43&m=210", "4x3:u104", "******"]
AWKWARD += ["# board 1", "x=1", "sep=;", "```", "graph [", "_networkx_list_start", "a ", "1.0"]
ATOMS = st.sampled_from(AWKWARD) | st.text(max_size=3) | st.integers(-9, 10**12)
CELLS = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=2).map(tuple), max_leaves=3)
PLACES = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9)


@st.composite
def lattices(draw):
    name, width = draw(st.sampled_from(LATTICES)), draw(st.integers(1, 11))
    graph = mswp.topology(f"{name}:{width}x{draw(st.integers(1, 4))}")
    gone = draw(st.sets(st.sampled_from(list(graph)), max_size=min(3, len(graph) - 1)))
    graph.remove_nodes_from(gone)
    return graph


@st.composite
def graphs(draw):
    cells = draw(st.lists(CELLS, min_size=1, max_size=6, unique_by=mswp.cell_name))
    graph, cell = nx.empty_graph(cells), st.sampled_from(cells)
    graph.add_edges_from(e for e in draw(st.lists(st.tuples(cell, cell))) if e[0] != e[1])
    if draw(st.booleans()):
        graph.graph["tile"] = "hex"
        for own in graph.nodes.values():
            own.update(x=draw(PLACES), y=draw(PLACES))
    return graph


@st.composite
def boards(draw, shapes):
    graph = draw(shapes)
    cell = st.sampled_from(list(graph))
    mines = draw(st.sets(cell))
    return mswp.Board(graph, mines, draw(st.sets(cell)) - mines)


@st.composite
def positions(draw, shapes, highest=8, totals=st.none() | st.integers(0, 20)):  # noqa: B008
    graph = draw(shapes)
    cell = st.sampled_from(list(graph))
    numbers = draw(st.dictionaries(cell, st.integers(0, highest)))
    return mswp.Position(graph, numbers, draw(totals), draw(st.sets(cell)) - numbers.keys())


def read_back(value, format):
    data = mswp.render(value, format)
    return list(mswp.load_all(data if isinstance(data, bytes) else data.encode()))


def whole(value):
    """Equality leaves out the node order, the pictures and the lattice."""
    graph = value.graph
    return value, list(graph.nodes(data=True)), graph.graph, mswp.lattice(graph)


@settings(max_examples=60)
@given(boards(lattices()) | positions(lattices()))
def test_rows_keep_everything_of_a_lattice(value):
    assert [*map(whole, read_back(value, "rows"))] == [whole(value)]


@pytest.mark.parametrize("format", GRAPH_FORMATS)
@settings(max_examples=70)
@given(boards(graphs()) | positions(graphs(), 120) | boards(lattices()))
def test_graph_files_keep_everything(format, value):
    if format == "graphml" and min("".join(map(mswp.cell_name, value.graph)) + " ") < " ":
        with pytest.raises(mswp.Error, match="graphml cannot hold the name"):
            mswp.render(value, format)
    else:
        assert [*map(whole, read_back(value, format))] == [whole(value)]


@pytest.mark.parametrize("format", ["rows", "mbf", "link", "stars", "tatham", "mine"])
def test_the_node_order_of_a_lattice_does_not_move_its_mines(format):
    grid = mswp.topology("3x2")
    graph = nx.empty_graph(reversed(list(grid)))
    graph.update(grid)
    assert read_back(mswp.Board(graph, {(0, 0)}), format) == [mswp.Board(grid, {(0, 0)})]


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ("a M:", "rows", "only a lattice"),
        ("a M:", "link", "cannot hold a graph that is not a lattice"),
        ("topology: hex\nH M", "tatham", "cannot hold the topology hex"),
        ("- M", "stars", "cannot hold holes"),
        ("R M", "mbf", "cannot hold revealed cells"),
        ("R M R", "tatham", "holds one start cell"),
        ("M" * 256, "mbf", "a side above 255"),
        ("1 H", "mbf", "cannot hold this position"),
        ("1 H", "mine", "total is hidden or unknown"),
        ("mines: 1\n9 H", "mine", "a number above 8"),
        ("1x1:u8\n1x1:u8", "gml", "cannot hold several boards"),
    ],
)
def test_a_writer_refuses_what_it_would_lose(text, format, message):
    values = list(mswp.load_all(text.encode()))
    with pytest.raises(mswp.Error, match=message):
        mswp.render(values if len(values) > 1 else values[0], format)


@pytest.mark.parametrize("format", GRAPH_FORMATS)
def test_a_cell_that_would_come_back_changed_is_refused(format):
    with pytest.raises(mswp.Error, match="cannot hold the cell frozenset"):
        mswp.render(mswp.Board(nx.empty_graph([frozenset()])), format)


@pytest.mark.parametrize("format", ["rows", "graph"])
def test_a_solution_is_written_as_its_final_position(boards, format):
    solution = mswp.solve(mswp.load(boards / "kaye.txt"), engine="count", guess=False)
    assert read_back(solution, format) == [solution.position]
