import json
import subprocess

import networkx as nx

import mswp


def laid_out(graphviz, value):
    text = mswp.render(value, "dot").encode()
    done = subprocess.run([graphviz, "-Tjson"], input=text, capture_output=True, check=True)
    assert done.stderr == b""
    return json.loads(done.stdout)


def lines(node):
    return [step["text"] for step in node["_ldraw_"] if step["op"] == "T"]


def test_each_cell_is_a_node_and_each_pair_of_neighbours_an_edge():
    text = mswp.render(mswp.Board(nx.path_graph("abc"), "b", "a"), "dot")
    assert '0 [label="a\\nshows 1"' in text
    assert '1 [label="b\\nmine"' in text
    assert text.endswith("  0 -- 1;\n  1 -- 2;\n}\n")


def test_graphviz_keeps_a_lattice_in_its_rows(graphviz):
    nodes = laid_out(graphviz, mswp.analyse(mswp.load(b"mines: 1\n1 H\nH H")))["objects"]
    assert [lines(node) for node in nodes[:2]] == [["0 0", "shows 1"], ["1 0", "33%"]]
    a, b, c, _ = (tuple(map(float, node["pos"].split(","))) for node in nodes)
    assert a[0] == c[0] < b[0]
    assert a[1] == b[1] > c[1]


def test_graphviz_shows_names_as_they_are(graphviz):
    cells = ['a"]; x -- y', "\\N\\", "&lt;b&gt;", "<b>é</b>", "%1"]
    drawn = laid_out(graphviz, mswp.Position(nx.path_graph(cells)))
    assert [lines(node)[0] for node in drawn["objects"]] == cells
    assert len(drawn["edges"]) == len(cells) - 1
