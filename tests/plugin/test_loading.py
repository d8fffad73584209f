"""Choosing a parser, reading a SPEC, and what is said when neither works."""

import pickle

import networkx as nx
import pytest

import mswp
from mswp import testing


class Plugin:
    @mswp.hookimpl
    def register_topologies(self, register):
        register("petersen", lambda: nx.petersen_graph())
        register(
            "regular", lambda size, *, degree, seed=0: nx.random_regular_graph(degree, size, seed)
        )

    @mswp.hookimpl
    def register_parsers(self, register):
        def prose(source):
            if not source.text.startswith("a row of "):
                raise mswp.ParseError("this is no sentence")
            return mswp.Board(source.lattice(int(source.text[9:]), 1), {(0, 0)})

        register("prose", prose, fallback=True)


def test_a_shape_needs_no_sides():
    [board] = mswp.generate("petersen/2", plugins=[Plugin])
    assert (len(board.graph), board.total) == (10, 2)
    assert len(mswp.topology("petersen", plugins=[Plugin])) == 10
    testing.check_topology("petersen", plugins=[Plugin])


def test_an_option_is_no_side():
    [board] = mswp.generate("regular:100,degree=4,seed=987654321/20", plugins=[Plugin])
    assert nx.utils.edges_equal(board.graph.edges, nx.random_regular_graph(4, 100, 987654321).edges)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("regular:10/2", r"write regular:SIZE,degree=\.\.\./MINES"),
        ("regular:10,degre=4/2", "did you mean 'degree'"),
        ("regular:10,degree=4,degree=2/2", "twice"),
        ("petersen:3/2", "write petersen/MINES"),
        ("hex/2", "write hex:WIDTHxHEIGHT/MINES"),
        ("grid:width=5000,height=5000/2", "the limit is"),
        *((typo, "a board size") for typo in ("hex:9x/5", "9x9/", "9*9/10", "expert/50")),
        ("https://example.org/game/123", "not a link that mswp understands"),
        ("boards/9x9.txt", "No such file"),
        ("9x9.txt", "No such file"),
    ],
)
def test_what_is_not_understood_is_named_for_what_it_is(spec, message):
    with pytest.raises(mswp.Error, match=message):
        mswp.generate(spec, plugins=[Plugin])


def test_an_outsider_may_be_a_fallback_too():
    assert len(mswp.load(b"a row of 7", plugins=[Plugin]).graph) == 7
    with pytest.raises(mswp.ParseError, match="'x' is not a cell"):
        mswp.load(b"H H M\nH x H\n", plugins=[Plugin])


def test_only_a_parser_that_reads_the_file_is_suggested():
    with pytest.raises(mswp.ParseError, match="--from edgelist"):
        mswp.load(b"oak elm\nelm yew\n")
    for text in b"oak elm\nelm yew ash\n", b"H H M\nH . *\n":
        with pytest.raises(mswp.ParseError) as caught:
            mswp.load(text)
        assert "--from" not in str(caught.value)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mswp.load(b"H M", total="1"),
        lambda: mswp.load("H M\nH H\n"),
        lambda: mswp.lattice("3x3"),
        lambda: mswp.save(mswp.load(b"H M"), 3.5),
        lambda: mswp.generate("3x3/1", time_limit="5"),
        lambda: mswp.simulate(3),
        lambda: mswp.simulate("3x3/1", progress="yes"),
        lambda: mswp.check_size("9"),
        lambda: mswp.counted("2", "mine"),
        lambda: mswp.counted(2, None),
        lambda: mswp.percent("0.5"),
        lambda: mswp.percent(0.5, 1.5),
        lambda: mswp.generate("3x3/1", progress=7),
        lambda: mswp.Sum(7),
        lambda: mswp.Recording(mswp.load(b"H M"), 7),
        lambda: mswp.Function([[0, 0]], len),
        lambda: mswp.Connected(mswp.topology("2x2"), anchors=7),
        lambda: mswp.Game(mswp.load(b"H M")).play(["reveal"], (0, 0)),
        lambda: mswp.Source("a", b"").lattice(None, 2),
        lambda: mswp.Source("a", b"").lattice(2, 2, holes=7),
        lambda: mswp.Source("a", b"").playable("position", []),
    ],
)
def test_a_wrong_type_is_an_error_of_ours(call):
    with pytest.raises(mswp.Error):
        call()


def test_bare_mines_keep_the_rules_of_their_position():
    position = mswp.load(b"variant: liar\n2 H H\nH H H\n")
    board = mswp.loaded_board(mswp.Source("a", b"").playable(position, [(1, 1)]))
    assert (board.variant, mswp.Game(board).position.clues) == (("liar",), position.clues)


def test_the_mines_that_a_file_gives_with_a_position_are_played_but_never_analysed():
    position = mswp.load(b"4x3x2\n001?\n112H\nHFHH\n")
    assert type(position) is mswp.Position
    assert mswp.loaded_board(position).mines == {(3, 0), (1, 2)}
    assert mswp.solve(position).outcome == "won"
    assert not any(isinstance(value, mswp.Board) for value in vars(position).values())
    assert mswp.loaded_board(mswp.analyse(position).position) is None
    assert mswp.loaded_board(pickle.loads(pickle.dumps(position))) is None


def test_a_source_names_bytes_for_their_suffix_and_for_messages():
    assert len(mswp.load(mswp.Source("up.edges", b"oak elm\nelm yew\n")).graph) == 3
    with pytest.raises(mswp.ParseError, match=r"^up\.txt:2"):
        mswp.load(mswp.Source("up.txt", b"H H M\nH x H\n"))


@pytest.mark.parametrize(
    "names", [(b"a\x81", b"a\x8d"), (b"\xe9", b"\xe8"), ("é".encode(), b"\x90")]
)
def test_names_that_differ_in_any_byte_stay_different(names):
    board = mswp.load(b"%s M:\n%s H:\n" % names, parser="graph")
    assert (len(board.graph), board.total) == (2, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text", ["café “M”\n", "\x1b[1mcafé\x1b[0m\n", "H M\n" * 60_000 + "é"], ids=len
)
def test_text_is_decoded_exactly(text, encoding):
    assert mswp.Source("a", (text + "\x1a").encode(encoding)).text == text


def test_a_click_can_say_what_it_opened_only_where_cells_show_numbers():
    graph, click = mswp.topology("2x2"), mswp.Click("reveal", (0, 0), opened=[(0, 0)])
    recording = mswp.Recording(mswp.Board(graph, {(1, 1)}, variant="quad"), [click])
    assert mswp.review(recording).moves[0].move.opened == {(0, 0): 1}
    with pytest.raises(mswp.Error, match="plain numbers"):
        mswp.Recording(mswp.Board(graph, {(1, 1)}, variant="liar"), [click])
