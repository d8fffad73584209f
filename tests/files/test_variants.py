"""Our own formats hold all of a board or position, and a person can type it."""

import networkx as nx
import pytest

import mswp
from mswp import Board, Clue, Group, Position

OWN = ["rows", "graph", "json", "graphml", "gml"]
GRID = Board(mswp.topology("4x3")).graph


def load(text, **options):
    return mswp.load(text.encode(), **options)


@pytest.mark.parametrize("format", OWN)
def test_cells_out_of_sight_and_unread_ones_come_back(format):
    beyond = {(0, 0): [(-1, 0), "porch"], (0, 1): [(-1, 0)]}
    position = Position(GRID, {(0, 0): 4}, beyond=beyond, unread=[(2, 2)])
    assert load(mswp.render(position, format)) == position


@pytest.mark.parametrize("format", OWN[1:])
def test_cells_may_have_the_names_of_our_lines(format):
    graph = nx.path_graph(["group", "clue", "variant", "known", "a=b", 7, "8", "(1 2)"])
    groups = [Group("group", list(graph))]
    board = Board(graph, {"clue"}, {"group"}, known={"clue"}, groups=groups, variant="liar")
    for value in board, mswp.Game(board).position:
        assert load(mswp.render(value, format)) == value


def test_a_typed_position():
    typed = "Variant: liar, quad\nmines: 4\ngroup top row = {2}: (0 0) (1,0) [2,0], [3,0]\n"
    top = Group("top row", [(x, 0) for x in range(4)], 2, one_run=True)
    assert load(typed + "2 ? ? ?\ns * ? ?\n? ? ? 1\n") == Position(
        GRID,
        total=4,
        clues={(0, 0): 2, (0, 1): None, (3, 2): 1},
        known=[(1, 1)],
        groups=[top],
        variant="liar quad",
    )


def test_a_typed_board():
    board = load("group left: [0,0] [0,1]\nM H H H\nS * H H\nH H H R\nclue liar: [3,2]=1\n")
    assert board == Board(
        GRID,
        [(0, 0), (1, 1)],
        [(0, 1), (3, 2)],
        clues={(0, 1): None, (3, 2): Clue("liar", 1)},
        known=[(1, 1)],
        groups=[Group("left", [(0, 0), (0, 1)], 1)],
    )


def test_a_typed_graph():
    position = load("variant: connected\na 1: b c\nb *: c\nc ?: d\nd S:\ngroup g = 1: b, c\n")
    assert (position.variant, position.known) == (("connected",), {"b"})
    assert (position.clues, position.groups) == ({"d": Clue("none")}, (Group("g", "bc", 1),))


@pytest.mark.parametrize("hidden", "?#.x")
def test_lies_are_not_held_against_a_reading(hidden):
    """As true counts, the 4 has too few neighbours."""
    rows = "4 ? ? ?\n? ? ? ?\n? ? ? 1\n".replace("?", hidden)
    lies = Position(GRID, clues={(0, 0): 4, (3, 2): 1}, variant="liar")
    assert load(rows, variant="liar") == load("variant: liar\n" + rows) == lies


def test_the_option_adds_to_the_file_s_own_variant():
    assert load("variant: quad\nH M\nH R\n", variant=["liar"]).variant == ("liar", "quad")
    with pytest.raises(mswp.Error, match="its clues are liar already"):
        load("variant: liar\nH M\n", variant="wall")


def test_a_file_with_both_a_position_and_its_mines_keeps_both_under_a_variant():
    both = load("2x2x1\n1?\nHH\n", parser="mine", variant="quad")
    assert both.variant == mswp.Game(both).position.variant == ("quad",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variant: lair\nH M", "input:1: unknown clue or law 'lair': did you mean 'liar'"),
        ("varaint: liar\nH M", "input:1:1: write this header as `variant: liar`"),
        ("variant liar\nH M", "write this header as `variant: liar`"),
        ("variants: liar quad\nH M", "write this header as `variant: liar quad`"),
        ("group a = 1 [0,0] [1,0]\nH M", "input:1:1: write a group as"),
        ("varient: lair\nH M\nH H", "input:1:1: write this header as `variant: lair`"),
        ("rules: liar\nH M\nH H", "write this header as `variant: liar`"),
        ("H M\nH H\n\x1b[32mvariant: liar\x1b[0m", "input:3:1: write this header as"),
        ('"group","a:","[0","0]"\nH M\nH H', "input:1:1: write a group as"),
        ("group 1: [0,0]\nH M\nH H", "input:1:1: write a group as"),
        ("variant: liar\n# board a\n1 ?\n# board b\n2 ?", "is in no board"),
        ("variant: connected\n0 1\n1 12", "an edge list holds a graph alone"),
        ('{"variant": "liar", "nodes": [{"id": 0}], "edges": []}', 'belongs in "graph"'),
        ("total: hiden\nH M", "write this header as `total: hidden`"),
        ("total: hidden\nmines: 1\n1 H", "both given and hidden"),
        ('{"nodes": [{"id": 0}], "edges": [], "graph": {"total": "hid"}}', "can only be hidden"),
        ("Links,\nsrc,dst\n0,1\n1,2\n", "input:2: this heads a table of edges"),
        ("variant:\nH M", "input:1: name a law"),
        ("H M\ngroup a: [5,5]", r"input:2: there is no cell \(5, 5\)"),
        ("H M\ngroup a = 2: [0,0] [1,0]", "says 2, but its cells hold 1"),
        ("H M\ngroup a = two: [0,0]", "input:2: write a group as"),
        ("1 ?\ngroup a: [1,0]", "needs its count"),
        ("H M\nknown: [0,0]", "a known mine, but is safe"),
        ("H M\nclue liar: [0,0]=1", "can show 0 or 2, not 1"),
        ("S ?\nclue wall: [0,0]", "input:2: say what the cell"),
        ("1 ?\nclue liar: [0,0]=2", "shows both 1 and 2"),
        ("variant: liar wall\n1 ?", "could be a clue of the kind liar or wall"),
        ("variant: quad\nH H M\nH H H", r"breaks the law 'quad' at \(0 0\)"),
        ('{"nodes": [{"id": 0}], "edges": [], "graph": {"groups": [3]}}', "`groups` must look"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(mswp.ParseError, match=message):
        load(text)


def test_a_variant_beside_a_grid_in_json_and_after_a_hard_space():
    for text in '{"variant": ["liar"], "grid": [["2", "?"]]}', "variant\xa0: liar\n2 ?":
        assert load(text).clues == {(0, 0): Clue("liar", 2)}


def test_a_title_may_begin_as_our_lines_do():
    assert load("Group therapy for miners\nH M\nH H\n").classic


@pytest.mark.parametrize("format", ["mbf", "mine", "link", "tatham", "stars"])
def test_other_programs_formats_refuse_a_variant(format):
    with pytest.raises(mswp.Error, match="cannot hold clues, groups, laws or known cells"):
        mswp.render(Board(GRID, [(0, 0)], variant="liar"), format)


def test_a_graph_that_networkx_read_gives_no_clue_away():
    text = mswp.render(Board(GRID, [(0, 0)], variant="liar"), "graphml")
    assert "clues" in (graph := nx.parse_graphml(text)).graph
    assert "clues" not in Board(graph).graph.graph


@pytest.mark.parametrize("command", ["solve", "analyse", "convert", "layouts", "rate", "replay"])
def test_every_command_that_reads_a_board_takes_the_option(run, tmp_path, command):
    (file := tmp_path / "board.txt").write_text("R H M\nH H H\n")
    more = {"replay": ["-"], "layouts": ["--all"]}.get(command, [])
    result = run(command, file, *more, "--variant", "liar", "--variant", "quad", input="")
    assert (result.exit_code, "breaks the law 'quad'" in result.stderr) == (2, True)


def test_replay_lays_a_variant_over_a_board_too():
    with pytest.raises(mswp.Error, match="breaks the law 'quad'"):
        mswp.replay(Board(GRID, [(0, 0)]), [], variant="quad")


def test_a_clue_that_no_layout_shows_is_named_as_that():
    analysis = mswp.analyse(mswp.load(b"variant: liar\nH H H\nH H 8\nH H H\n"))
    assert str(analysis.conflict_reason).startswith("No layout at all would show the 8 at (2 1).")


def test_a_format_that_cannot_hold_cut_sides_says_so():
    with pytest.raises(mswp.Error, match="cannot hold a position that is cut"):
        mswp.render(mswp.load(b"cut: left\n1 H\nH H\n"), "mine")


def test_a_file_that_is_cut_can_be_read_whole_with_a_total():
    assert load("H H H\n1 1 H\ncut: left\n", cut="none", total=1).total == 1


def test_the_variant_and_a_hidden_total_are_headers():
    board = load("H M\nTotal: hidden\nvariant: quad\n")
    assert board.total_hidden
    assert mswp.render(board) == "variant: quad\ntotal: hidden\nH M\n"
