"""A cell's name is text in every output, whatever it looks like."""

import json
import re
from html import unescape
from html.parser import HTMLParser
from xml.etree import ElementTree

import networkx as nx
import pytest

import mswp
from mswp.plugin.registry import registry

NAMES = [
    "</script><em>one",
    'it\'s "two" &amp; \\',
    "[bold]three[/bold]",
    "[/four]:smile:",
    "\x1b[31mfive\x9b\x07",
    "six\ngame lost\x00",
    "{{ 7 }}\u202e\ud800",
]
TEXTS = [entry for entry in registry().all("output") if entry.name != "png"]
FORMATS = [entry for entry in TEXTS if entry.accepts != (mswp.Report,)]
WITH_NAMES = {"dot", "graph", "hint", "html", "json", "moves", "sheet", "svg", "text"}


def values():
    board = mswp.Board(nx.cycle_graph(NAMES), mines=NAMES[1::3], revealed=NAMES[:1])
    game = mswp.Game(board)
    order = lambda position, *_: next(c for c in position.hidden if c not in board.mines)  # noqa: E731
    solution = mswp.solve(board, strategy=order, explain=True)
    proved = mswp.Position(board.graph, {NAMES[2]: 0, NAMES[5]: 2}, 2)
    return [board, game, game.position, solution, mswp.analyse(proved, explain=True)]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.seen = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.seen.append(tag)


@pytest.mark.parametrize("entry", FORMATS, ids=lambda entry: entry.name)
def test_names_stay_text(entry):
    written = []
    for value in values():
        # An output may refuse names that it cannot hold, but it must not crash on them.
        try:
            if isinstance(value, entry.accepts):
                written.append(mswp.render(value, entry.name))
        except mswp.Error as error:
            assert error.__cause__ is None
            assert str(error).isprintable()
    assert written or entry.name not in WITH_NAMES
    for text in written:
        assert text.replace("\n", "").isprintable()
        assert not re.search(r"^game lost", text, re.MULTILINE)
        if entry.name in ("svg", "graphml"):
            assert not ElementTree.fromstring(text).findall(".//{*}em")
        if entry.name == "html":
            assert (Tags(text).seen.count("script"), Tags(text).seen.count("em")) == (2, 0)
        if entry.name == "json":
            json.loads(text)
        assert "[bold]three[/bold]" in unescape(text) or entry.name not in WITH_NAMES


def test_a_picture_spells_names_as_the_moves_do():
    picture = ElementTree.fromstring(mswp.render(mswp.Position(nx.path_graph(NAMES)), "svg"))
    titles = [title.text for title in picture.findall(".//{*}title")]
    assert titles == [f"{mswp.cell_name(name, quoted=True)}: hidden" for name in NAMES]
