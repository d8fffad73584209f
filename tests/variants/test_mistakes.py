"""A mistake in a rule, or in naming one, gets one error that says what and where it is."""

from types import SimpleNamespace

import pytest

import mswp
from mswp import Cases, Connected, Function, Regions, Scan, Secret, Sum
from mswp.testing import check_rule

CRASH = r"failed at .*test_mistakes.py:\d+: ZeroDivisionError"


def plugin_of(kind, function, **keywords):
    @mswp.hookimpl
    def hook(register):
        register("mine", function, **keywords)

    hook.__name__ = f"register_{kind}s"
    return SimpleNamespace(**{hook.__name__: hook})


def deal(variant):
    board = mswp.Board(mswp.topology("5x5"), [(0, 0), (2, 2)], [(1, 1)], variant=variant)
    mswp.view(board).cell((1, 1))
    mswp.analyse(board)


def solve(variant):
    clues = {(1, 1): 1}
    position = mswp.Position(mswp.topology("5x5"), total=2, clues=clues, variant=variant)
    mswp.analyse(position)


def others(graph, cell):
    return graph.subgraph(graph.nodes - {cell})


@pytest.mark.parametrize("use", [deal, solve])
@pytest.mark.parametrize(
    ("kind", "function", "message"),
    [
        ("clue", lambda g, c: Sum(g[c], allows={1}), "has `allows`, which is for laws"),
        ("clue", lambda g, c: Sum([(c[0] + 9, 0)]), "which is not a cell of the graph"),
        (
            "clue",
            lambda g, c: Sum(g[c], shows=lambda n: n / 2),
            "a whole number, a word or a tuple",
        ),
        ("clue", lambda g, c: Sum(g[c], shows=lambda n: "two words"), "one word"),
        ("clue", lambda g, c: Scan(g, (), lambda s, _, m: s + (m,) * 500), "too many states"),
        ("clue", lambda g, c: Function(g, len), "at most 14"),
        ("clue", lambda g, c: 3, "gave 3, not a form"),
        ("clue", lambda g, c: Connected(g), "not a form such as"),
        ("clue", lambda g, c: Regions(g), "needs `touching`"),
        ("clue", lambda g, c: Cases({1: Sum(g[c])}), "needs `allows`"),
        ("clue", lambda g, c: Sum([Secret("x", ["a", "b"])]), "whose values are words"),
        ("clue", lambda g, c: Sum([Secret("x"), Secret("x", [1, 2])]), "two secrets"),
        ("clue", lambda g, c: Sum([Secret("x", [])]), "from 1 to 64 values"),
        ("clue", lambda g, c: 1 // 0, CRASH),
        ("clue", lambda g, c: Function(g[c], lambda m: 1 // 0), CRASH),
        ("clue", lambda g, c: Regions(others(g, c), lambda r: 1 // 0, touching=g[c]), CRASH),
        ("law", lambda g: [Sum(g)], "needs `allows`"),
        ("law", lambda g: [Sum(g, shows=str, allows={2})], "has `shows`, which is for clues"),
        ("law", lambda g: [Cases({1: Sum(g, allows={2})})], "only be the whole form of a clue"),
        ("law", lambda g: [Sum([(9, 9)], allows={0})], r"holds \(9, 9\), which is not a cell"),
        ("law", lambda g: None, "gave None, not a form"),
        ("law", lambda g: [Regions(g, allows=lambda n: 1 // 0)], CRASH),
        ("law", lambda g: [Sum(g, allows=2)], "`allows` is a collection"),
    ],
)
def test_a_mistake_in_a_form(kind, function, message, use):
    variant = mswp.variant("mine", plugins=[plugin_of(kind, function)])
    with pytest.raises(mswp.Error, match=message) as caught:
        use(variant)
    assert str(caught.value).count(f"the {kind} 'mine'") == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("modulo(bye=4)", "the clue 'modulo': unknown option 'bye'"),
        ("modulo(by=four)", "the option 'by' of the clue 'modulo' must be a whole number"),
        ("modulo(by=2,by=3)", "twice"),
        ("modulo(by=1)", r"the clue 'modulo\(by=1\)': its option `by` must be at least 2"),
        ("modulo(by=4", "brackets"),
        ("quad(size=3)", "the law 'quad' has no options"),
        ("liar(quad)", "is built from a clue, which quad is not"),
        ("2Q", "unknown clue or law '2Q'"),
    ],
)
def test_a_mistake_in_a_name(name, message):
    with pytest.raises(mswp.Error, match=message):
        deal(name)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("2h 1t'", ("in-triplet", "row-pair")),
        ("MODULO( BY = 4 ), 1q", ("modulo(by=4)", "quad")),
        ("2M(4) modulo(by=4)", ("modulo(by=4)",)),
        ("modulo(by=3)", ("modulo",)),
        ("liar(2m(5))", ("liar(clue=modulo(by=5))",)),
    ],
)
def test_a_rule_has_one_name_however_it_is_typed(text, names):
    assert mswp.variant(text) == names
    assert mswp.variant(" ".join(names)) == names


def test_one_liar_in_each_line_needs_a_square():
    with pytest.raises(mswp.Error, match="the clue 'row-liar': it needs a square grid, not 30x16"):
        mswp.generate("30x16/99", variant="2L")


def test_the_list_of_plugins_has_ids_options_and_descriptions(run):
    listed = " ".join(run("plugins").stdout.split())
    assert "clue modulo Each number is the remainder when the true one is divided by 3." in listed
    assert "divided by 3. Id: 2M. Options: clue=number, by=3." in listed


def test_check_rule_finds_a_clue_with_a_secret_that_changes_its_mind():
    calls = iter(range(10**9))

    def fickle(graph, cell, most=1):
        return Function(
            [*graph[cell], Secret("s")], lambda m, s: (len(m) + s + next(calls) // 7) % 3
        )

    with pytest.raises(AssertionError, match="the clue 'mine"):
        check_rule("mine(most=2)", plugins=[plugin_of("clue", fickle)])


@pytest.mark.parametrize("name", ["2E", "2L", "several(most=3)", "2G'", "2A", "liar(2P)"])
def test_check_rule_takes_ids_options_secrets_and_every_form(name):
    check_rule(name, graphs=[mswp.topology("3x3" if name == "2L" else "3x2")])
