import math
import os
import subprocess
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest

import mswp
from mswp.display.cell_view import chance_view
from mswp.display.view import number_view
from mswp_plugins.pictures import embedding
from mswp_plugins.pictures.cell_styles import style_of

DOCS = Path(__file__).parents[2] / "docs"
LATTICES = ["grid", "torus", "hex", "cylinder", "mobius", "klein", "cross", "knight", "triangle"]
POSITION = b"mines: 2\n0 0 1 H\n1 1 2 H\nH H H H"


def drawn(value):
    return ElementTree.fromstring(mswp.render(value, "svg"))


def cells(value):
    """Each cell's name, with its meaning, centre and shape."""
    found = {}
    for cell in drawn(value).find("{*}g[@class='cells']"):
        name, _, meaning = cell[0].text.rpartition(": ")
        centre = tuple(map(float, cell.get("transform")[len("translate(") : -1].split()))
        found[name] = meaning, centre, cell[1].get("href").removeprefix("#mswp-")
    return found


def meanings(value):
    return {name: meaning for name, (meaning, _, _) in cells(value).items()}


def least_gap(graph):
    centres = [centre for _, centre, _ in cells(mswp.Position(graph)).values()]
    assert len(centres) == len(graph)
    return min(math.dist(*pair) for pair in combinations(centres, 2))


def test_the_manuals_picture_is_what_the_product_draws(run, either):
    result = run("analyse", DOCS / "analysis.txt", "--format", "svg")
    assert result.stdout == (DOCS / "analysis.svg").read_text(encoding="utf-8"), (
        "run: mswp analyse docs/analysis.txt -o docs/analysis.svg"
    )


def test_an_analysis_shows_each_verdict_and_chance():
    shown = meanings(mswp.analyse(mswp.load(POSITION)))
    assert [shown[f"{x} 2"] for x in range(4)] == ["safe", "mine", "safe", "safe"]
    assert (shown["3 0"], shown["2 1"]) == ("50.0% chance of a mine", "shows 2")


def test_flags_are_judged():
    shown = meanings(mswp.analyse(mswp.load(b"mines: 2\n0 0 1 F\n1 1 2 H\nF F H H")))
    assert shown["0 2"] == "safe, but flagged"
    assert shown["1 2"] == "flagged mine"
    assert shown["3 0"] == "flagged, 50.0% chance of a mine"


def test_a_mine_that_is_flagged_already_looks_different_from_a_new_one():
    analysis = mswp.analyse(mswp.load(b"F 2 H"))
    old, _, new = drawn(analysis).find("{*}g[@class='cells']")
    assert (old[1].get("fill"), new[1].get("fill")) == (
        style_of(mswp.CellView("hidden")).fill,
        style_of(mswp.CellView("mine")).fill,
    )
    assert mswp.render(analysis, "text").splitlines()[1].split() == ["0", "F", "2", "*"]


def test_an_explained_analysis_shows_the_steps_to_its_hint_and_no_more():
    analysis = mswp.analyse(mswp.load(POSITION), explain=True)
    steps, picture = analysis.hint.steps, drawn(analysis)
    proved = {mswp.cell_name(cell) for step in steps for cell in step.safe + step.mines}
    assert {n for n, m in meanings(analysis).items() if m in ("safe", "mine")} == proved
    assert meanings(analysis)["3 0"] == "hidden"
    lit = {cell for step in steps for cell in step.clues}
    assert len(picture.find(".//*[@data-layer='behind']")) == len(lit) > 0
    assert str(steps[-1]) in " ".join(text.text for text in picture.findall(".//{*}text"))


def test_the_best_guess_is_ringed_where_nothing_is_safe():
    analysis = mswp.analyse(mswp.load(b"mines: 3\n1 H H\nH H H\nH H H"))
    best = [name for name, meaning in meanings(analysis).items() if "best guess" in meaning]
    assert best == [mswp.cell_name(analysis.best.cell)]


def test_a_conflict_is_shown_with_its_zero():
    analysis = mswp.analyse(mswp.load(b"1 0 H\nH H H"))
    assert meanings(analysis)["1 0"] == "shows 0, in the conflict"
    assert "no layout fits" in drawn(analysis).get("aria-label")


def test_what_a_budget_cut_short_is_not_known():
    analysis = mswp.analyse(mswp.load(DOCS / "analysis.txt"), time_limit=1e-9)
    assert meanings(analysis)["0 0"] == "not known"
    assert "undecided" in drawn(analysis).get("aria-label")


def test_a_chance_never_rounds_to_a_certainty():
    assert [chance_view(p).text for p in (0.0, 1e-30, 1 - 1e-12)] == ["1%", "1%", "99%"]
    assert "estimated" in chance_view(0.3, error=0.01).meaning


def test_a_board_shows_its_mines(boards):
    mines = [name for name, m in meanings(mswp.load(boards / "small.txt")).items() if m == "mine"]
    assert mines == ["2 0", "3 0", "2 1"]


def test_a_lost_solution_shows_only_the_mine_that_was_hit():
    board = mswp.Board(nx.path_graph(4), mines=[0, 3])
    shown = meanings(mswp.solve(board, strategy=lambda *_: 0))
    assert list(shown.values()) == ["the mine that was hit", "hidden", "hidden", "hidden"]


@pytest.mark.parametrize(
    ("view", "format"),
    [
        *((view, f) for view in (mswp.Game, mswp.analyse) for f in ("svg", "dot")),
        *((lambda board: mswp.solve(board, guess=False), f) for f in ("svg", "dot", "html")),
    ],
)
def test_boards_that_look_alike_give_the_same_picture(view, format):
    graph = mswp.topology("4x4")
    one = mswp.Board(graph, [(0, 1), (3, 3), (2, 3)], [(0, 0)])
    other = mswp.Board(graph, [(1, 0), (3, 0), (0, 3)], [(0, 0)])
    assert mswp.render(view(one), format) == mswp.render(view(other), format)


def test_every_value_draws_itself_in_a_notebook(boards):
    kaye = mswp.load(boards / "kaye.txt")
    for board in (kaye, mswp.Board(kaye.graph, kaye.mines, kaye.revealed, variant="liar")):
        game, solution = mswp.Game(board), mswp.solve(board)
        for value in (board, game, game.position, mswp.analyse(game), solution):
            assert value._repr_svg_() == mswp.render(value, "svg")


def test_a_very_large_value_is_left_to_its_repr():
    board = mswp.Board(nx.empty_graph(10_001))
    for value in (board, mswp.Position(board.graph), mswp.solve(board)):
        assert value._repr_svg_() is None


@pytest.mark.parametrize("spec", [*(f"{name}:6x5" for name in LATTICES), "cube:3x3x3"])
def test_every_shape_is_tiled_without_overlap(spec):
    graph = mswp.topology(spec)
    shapes = {shape.removesuffix("-down") for _, _, shape in cells(mswp.Position(graph)).values()}
    assert shapes == {graph.graph["tile"]}
    assert least_gap(graph) >= 32


def test_hexagons_touch_exactly_their_neighbours():
    graph = mswp.topology("hex:4x4")
    at = {name: centre for name, (_, centre, _) in cells(mswp.Position(graph)).items()}
    for pair in combinations(graph, 2):
        touching = math.dist(*(at[mswp.cell_name(cell)] for cell in pair)) < 37
        assert touching == graph.has_edge(*pair)


def test_triangles_alternate_from_one_that_points_up():
    shown = cells(mswp.Position(mswp.topology("triangle:2x2")))
    assert [shape == "triangle" for _, _, shape in shown.values()] == [True, False, False, True]


def test_holes_are_left_out():
    assert list(cells(mswp.load(b"- H M\nH - H"))) == ["1 0", "2 0", "0 1", "2 1"]


@pytest.mark.parametrize(
    ("name", "angles"),
    [
        ("grid", []),
        ("knight", []),
        ("cylinder", [90, 90]),
        ("mobius", [90, -90]),
        ("torus", [90, 90, 0, 0]),
        ("klein", [90, -90, 0, 0]),
    ],
)
def test_arrows_show_which_sides_are_glued(name, angles):
    arrows = drawn(mswp.Position(mswp.topology(f"{name}:6x5"))).findall("{*}path[@class='wrap']")
    assert [int(arrow.get("transform").split("(")[-1][:-1]) for arrow in arrows] == angles


def test_cells_that_see_their_whole_row_do_not_make_an_arrow():
    class Rook:
        @mswp.hookimpl
        def register_topologies(self, register):
            register("rook", lambda *size: nx.cartesian_product(*map(nx.complete_graph, size)))

    position = mswp.Position(mswp.topology("rook:6x5", plugins=[Rook]))
    assert mswp.lattice(position.graph, plugins=[Rook])
    assert not drawn(position).findall("{*}path[@class='wrap']")


def placed(points, **attributes):
    graph = nx.path_graph(len(points))
    graph.graph.update(attributes)
    for cell, (x, y) in enumerate(points):
        graph.nodes[cell].update(x=x, y=y)
    return graph


def test_a_graph_is_drawn_at_its_own_places_in_any_unit():
    graph = placed([(0, 0), (0.003, 0), (0.003, 0.004)])
    a, b, c = (centre for _, centre, _ in cells(mswp.Position(graph)).values())
    assert (a[1], b[0]) == (b[1], c[0])
    assert (c[1] - b[1]) / (b[0] - a[0]) == pytest.approx(4 / 3, abs=0.01)


@pytest.mark.parametrize(
    "graph",
    [
        nx.complete_graph(12),
        nx.star_graph(60),
        nx.empty_graph(5),
        nx.path_graph(3),
        placed([(0, 0)] * 300 + [(1, 1)]),
        nx.disjoint_union_all([nx.path_graph(2), nx.cycle_graph(7), nx.path_graph(3)]),
        nx.grid_2d_graph(3, 3),
        placed([(0, 0)] * 4),
        placed([(0, 0), (0, 0), (1, 1)], tile="square"),
        placed([(0, 0), (0.5, 0), (1, 0)], tile="square"),
        placed([(0, 0), (1e-9, 0), (1e12, 0)]),
        placed([(0, 0), (math.nan, 1), (math.inf, 2)], tile="hex"),
        placed([("left", None), (1, 1)], tile=["odd"]),
    ],
)
def test_discs_never_overlap(graph):
    assert least_gap(graph) > 50


def test_a_long_path_stays_a_line():
    xs = [x for x, _ in embedding.force_directed(nx.path_graph(40))]
    assert xs in (sorted(xs), sorted(xs, reverse=True))
    assert {y for _, y in embedding.separated([(x, 0) for x in range(500)])} == {0}


def test_a_large_graph_is_laid_out_with_neighbours_close():
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(33, 33))
    points = embedding.force_directed(graph)
    assert len(set(map(tuple, points))) == len(graph)
    assert max(math.dist(points[a], points[b]) for a, b in graph.edges) < 10


@pytest.mark.parametrize("size", [0, 1])
def test_the_smallest_graphs_are_drawn(size):
    assert len(cells(mswp.Position(nx.empty_graph(size)))) == size


def test_the_layout_does_not_depend_on_the_hash_seed(command):
    text = b"a H: b c\nb M: c d\nc H:\nd H:\ne H: f\nf H: g\ng M:\n"
    pictures = {
        subprocess.run(
            [*command, "convert", "-", "--format", "svg"],
            input=text,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    }
    assert len(pictures) == 1


def luminance(colour):
    parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def test_all_text_has_the_contrast_that_wcag_asks_for():
    chances = [chance_view(p / 20, far=far) for p in range(21) for far in (False, True)]
    for cell in [
        *map(number_view, range(1, 10)),
        *chances,
        *map(mswp.CellView, ("safe", "mine", "hit")),
    ]:
        style = style_of(cell)
        dark, light = sorted(map(luminance, (style.ink, style.fill)))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, cell


def test_a_higher_chance_is_darker_so_that_no_hue_is_needed():
    shades = [luminance(style_of(chance_view(p / 10)).fill) for p in range(11)]
    assert all(
        a > b for a, b in pairwise([*shades, luminance(style_of(mswp.CellView("mine")).fill)])
    )


def test_the_halo_of_a_name_is_painted_under_its_letters():
    names = drawn(mswp.Position(nx.path_graph(2))).find("*[@class='names']")
    assert [name.get("paint-order") for name in names] == ["stroke", "stroke"]
