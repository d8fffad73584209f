"""Pictures of all that is not classic."""

import math
from xml.etree import ElementTree

import networkx as nx
import pytest

import mswp
from mswp_plugins.pictures import polygons

GRID = mswp.topology("3x3")
ROW = [(0, 1), (1, 1), (2, 1)]
SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def drawn(value):
    return ElementTree.fromstring(mswp.render(value, "svg"))


def cells(value):
    return {cell[0].text.split(": ")[0]: cell for cell in drawn(value).find("*[@class='cells']")}


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def words(value):
    return " ".join(texts(drawn(value).find("*[@class='legend']")))


def centre(element):
    return tuple(map(float, element.get("transform").split("(")[1].split(")")[0].split()))


def heads(value):
    return list(drawn(value).find("*[@class='heads']"))


def hexcells():
    graph = nx.Graph([((1, 2), (1, 4)), ((1, 2), (2, 3)), ((1, 4), (2, 3))], tile="flat-hex")
    for (x, y), own in graph.nodes(data=True):
        own.update(x=x * math.sqrt(3) / 2, y=y / 2)
    line = mswp.Group("line", [(1, 2), (2, 3)], 2, one_run=True, at=(0, 0.5, -60))
    clues = {(1, 4): mswp.Clue("runs", "{2}"), (1, 2): mswp.Clue("area", 1)}
    return mswp.Position(graph, {}, 2, clues=clues, known=[(1, 2)], groups=[line])


def tiled(*shapes, **attributes):
    graph = nx.path_graph(len(shapes))
    graph.graph.update(attributes)
    for cell, shape in enumerate(shapes):
        graph.nodes[cell].update(x=cell, y=0, polygon=shape)
    return graph


def test_a_cell_shows_its_clue_and_a_zero_is_written_beside_cells_with_no_number():
    shown = cells(mswp.Position(GRID, {(0, 0): 0}, clues={(1, 0): None}, known=[(2, 2)]))
    assert [texts(shown[name]) for name in ("0 0", "1 0", "2 0")] == [["0"], ["?"], []]
    assert shown["2 2"][0].text == "2 2: known mine"


def test_clues_that_look_alike_have_the_letter_of_their_kind():
    clues = {(0, 0): mswp.Clue("liar", 2), (1, 1): mswp.Clue("wall", (1, 2))}
    mixed = mswp.Position(GRID, clues=clues, variant="liar wall")
    assert [texts(cells(mixed)[name]) for name in ("0 0", "1 1")] == [["2", "L"], ["1,2", "W"]]
    assert "liar (L): Each number is off by one." in words(mixed)
    assert texts(cells(mswp.Position(GRID, clues={(0, 0): 2}, variant="liar"))["0 0"]) == ["2"]
    among_numbers = mswp.Position(GRID, clues={(0, 0): clues[0, 0]})
    assert texts(cells(among_numbers)["0 0"]) == ["2", "L"]


@pytest.mark.parametrize("format", ["svg", "dot", "text", "html"])
def test_every_picture_names_the_laws_and_gives_the_counts(format):
    group = mswp.Group("the corners", [(0, 0), (2, 2)], 1)
    analysis = mswp.analyse(mswp.Position(GRID, {}, 3, groups=[group], variant="quad"))
    text = mswp.render(analysis, format)
    assert "the corners: 1" in text
    assert f"quad: {analysis.position.variant.laws[0].help[:12]}" in text


@pytest.mark.parametrize(("variant", "odd"), [("multiple", 1), ("negation", 1), ("liar", None)])
def test_squares_are_coloured_where_a_clue_weighs_them(variant, odd):
    shown = cells(mswp.Position(GRID, variant=variant))
    coloured = {name for name, cell in shown.items() if "shaded" in cell.get("class")}
    assert coloured == {f"{x} {y}" for x, y in GRID if (x + y) % 2 == odd}


def test_hexcells_has_flat_hexagons_and_a_count_at_the_head_of_its_line():
    shown, (head,) = cells(hexcells()), heads(hexcells())
    assert {cell[1].get("href") for cell in shown.values()} == {"#mswp-flat-hex"}
    assert [texts(one) for one in (shown["1 4"], shown["1 2"], head)] == [["{2}"], ["1"], ["{2}"]]
    first, second = (complex(*centre(shown[name])) for name in ("1 2", "2 3"))
    assert complex(*centre(head)) == pytest.approx(2 * first - second, abs=0.3)
    assert head.find("{*}path").get("transform") == "rotate(-60)"


def test_a_whole_row_gets_a_head_and_any_other_group_a_letter():
    groups = [mswp.Group("row", ROW, 2), mswp.Group("part", ROW[:2], 1)]
    position = mswp.Position(GRID, groups=groups)
    shown, (head,) = cells(position), heads(position)
    assert (texts(head), centre(head)[1]) == (["2"], centre(shown["0 1"])[1])
    assert centre(head)[0] < centre(shown["0 1"])[0] - 24
    assert [name for name, cell in shown.items() if texts(cell) == ["a"]] == ["0 1", "1 1"]
    assert "1 a part" in words(position)


def test_a_colour_fills_hidden_cells_borders_proved_ones_and_has_a_counter():
    group = mswp.Group("reds", ROW, 0, colour="red")
    position = mswp.Position(GRID, {(0, 1): 1}, groups=[group])
    assert [cells(position)[name][1].get("fill") for name in ("0 1", "1 1")] == [
        "#ffffff",
        "#ff0000",
    ]
    assert cells(mswp.analyse(position))["1 1"][1].get("stroke") == "#ff0000"
    assert "0 reds" in words(position)


@pytest.mark.parametrize("colour", ["red", '"><x>', "url(#a)", 7])
def test_a_colour_that_is_taken_or_unknown_gives_way_to_a_letter(colour):
    groups = [mswp.Group("a", ROW[:1], 0, colour="red"), mswp.Group("b", ROW[1:], 1, colour=colour)]
    assert texts(cells(mswp.Position(GRID, groups=groups))["1 1"]) == ["a"]


@pytest.mark.parametrize("at", [(math.nan, 0, 0), (1e300, 0, 0), ("left",), 3])
def test_a_count_with_no_usable_place_goes_to_the_legend(at):
    assert "1 a part" in words(mswp.Position(GRID, groups=[mswp.Group("part", ROW[:2], 1, at=at)]))


def test_a_group_in_a_conflict_is_lit():
    position = mswp.Position(GRID, {(0, 0): 0}, groups=[mswp.Group("row", ROW, 3)])
    assert len(drawn(mswp.analyse(position)).find(".//*[@data-layer='counted']")) == 3


def test_cut_sides_have_a_zigzag_and_unread_cells_hatched():
    beyond = {(0, 1): [(-1, 0), (-1, 1), (-1, 2)], (0, 0): [(-1, -1), (-1, 0)]}
    analysis = mswp.analyse(mswp.Position(GRID, {(0, 1): 1}, beyond=beyond, unread=[(2, 2)]))
    (zigzag,) = drawn(analysis).findall("*[@class='cut']")
    assert centre(zigzag)[0] < -16
    assert cells(analysis)["2 2"][0].text == "2 2: could not be read"
    text = mswp.render(analysis, "text")
    assert ("beyond its left side" in text, text.splitlines()[3].split()[-1]) == (True, "//")


def test_polygons_are_tiles_with_their_names_and_a_title_stays_text():
    position = mswp.Position(tiled(SQUARE, SQUARE[::-1], title="<b>\x00A", author="Ann"))
    one, other = cells(position).values()
    assert {*one[1].get("d")[1:-1].split()} == {*other[1].get("d")[1:-1].split()} == {"18", "-18"}
    assert (centre(other)[0] - centre(one)[0], texts(other)) == (38, ["1"])
    assert words(position).startswith("<b>\ufffdA, by Ann")


@pytest.mark.parametrize("bad", [None, "", "1,2", [(0, 0)] * 3, [(0, 1), (1, math.inf), (1, 0)], 5])
def test_a_cell_without_a_usable_polygon_is_a_disc(bad):
    assert cells(mswp.Position(tiled(SQUARE, bad)))["1"][1].get("href") == "#mswp-disc"


def test_specks_far_apart_are_enlarged_and_joined_by_edges():
    graph = tiled(*[[(x / 100, y / 100) for x, y in SQUARE]] * 3)
    assert {*cells(mswp.Position(graph))["0"][1].get("d")[1:-1].split()} == {"14", "-14"}
    assert drawn(mswp.Position(graph)).find("*[@class='edges']") is not None


def test_the_sign_of_a_bent_tile_lies_within_it():
    bent = [(0, 0), (5, 0), (5, 1), (1, 1), (1, 5), (0, 5)]
    _, middle, radius = polygons.shapes_of(tiled(bent))[0]
    assert min(middle.real, middle.imag) < 1
    assert radius > 0.2


def test_the_terminal_shows_clues_known_mines_and_coloured_squares():
    clues = {(0, 0): mswp.Clue("multiple", 2), (2, 0): None}
    position = mswp.Position(GRID, {(2, 2): 0}, 1, clues=clues, known=[(1, 0)])
    assert mswp.render(mswp.analyse(position), "text").splitlines()[1].split() == [
        *("0", "2M", "K'", "S")
    ]
    rows = mswp.render(mswp.analyse(hexcells()), "text").splitlines()[:4]
    assert [row.split() for row in rows] == [["1", "2"], ["2", "K1"], ["3", "*"], ["4", "{2}"]]


@pytest.mark.parametrize("format", ["svg", "dot"])
def test_a_game_does_not_show_which_clue_a_hidden_cell_has(format):
    boards = (mswp.Board(GRID, [(2, 2)], clues={(0, 0): kind}) for kind in ("liar", "multiple"))
    assert len({mswp.render(mswp.Game(board), format) for board in boards}) == 1
