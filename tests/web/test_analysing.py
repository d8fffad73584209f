"""The tab Analyse, as the page sees it."""

import re
import threading

import networkx as nx
import pytest

import mswp
import skins
from mswp.errors import OutOfTime
from mswp.web import analyse_tab, limits

ROWS = b"mines: 2\n121\nHHH\n"


def titles(parts):
    return re.findall(r"<g data-cell.*?<title>(.*?)</title>", parts["picture"])


def test_the_picture_is_that_of_the_output(client):
    parts = client.do("open", ROWS)
    assert parts["picture"] == mswp.render(mswp.analyse(mswp.load(ROWS)), "svg")
    assert parts["findings"]["title"] == "1 safe cell, 2 mines to flag"
    assert parts["advice"]["cell"] == 4


def test_a_stroke_is_undone_at_once_and_opening_is_undone_too(client):
    before = titles(client.do("open", b"HHH\nHHH\n"))
    for cell in (0, 1):
        after = titles(client.do("edit", cell=cell, what="1", stroke="a"))
    client.do("open", b"hex:4x4/3")
    assert titles(client.do("undo")) == after != before
    assert titles(client.do("undo")) == before
    assert titles(client.do("redo")) == after


def test_a_click_on_an_older_board_is_refused(client):
    sheet = client.parts["view"]["sheet"]
    client.do("open", ROWS)
    assert "changed" in client.send("edit", cell=0, what="3", sheet=sheet)["error"]


def test_an_edit_keeps_the_rules(client):
    client.do("open", spec="4x4/4", variant="liar quad")
    position = mswp.load(client.do("edit", cell=5, what="2")["kept"].encode())
    assert position.variant == ("liar", "quad")
    assert (dict(position.clues), position.numbers) == ({(1, 1): mswp.Clue("liar", 2)}, {})


def test_a_file_is_read_by_its_name_and_the_options(client):
    assert "two.gml" in client.send("open", b"graph [", name="two.gml")["error"]
    kept = client.do("open", b"1~\n~~\n", symbols="hidden=~", topology="hex", mines=1)["kept"]
    assert mswp.load(kept.encode()) == mswp.load(b"1H\nHH\n", topology="hex", total=1)


def test_one_board_of_several_can_be_chosen(client):
    boards = mswp.generate("4x4/3", count=2, seed=1, start="opening")
    deck = mswp.render(boards, "json").encode()
    assert "board 1 of several" in client.do("open", deck)["view"]["notes"][0]
    assert client.do("open", deck, board=2)["kept"] == mswp.render(mswp.Game(boards[1]).position)
    assert "no board number 3" in client.send("open", deck, board=3)["error"]


def test_a_doubtful_screenshot_opens_as_a_draft(client):
    true = skins.played()
    cell = next(cell for cell, number in true.numbers.items() if number == 1)
    wrong = mswp.Position(true.graph, {**true.numbers, cell: 5})
    data = skins.encoded(skins.window(wrong))
    parts = client.do("open", data, name="shot.png")
    assert list(true.graph).index(cell) in parts["view"]["screenshot"]["doubtful"]
    assert "compare this draft" in parts["view"]["notes"][0]
    assert client.ask("screenshot").content == data


def test_a_lost_screenshot_without_a_frame_is_judged_and_made_whole(client):
    board, before = skins.dealt("9x9/10", 1), skins.played("9x9/10", clicks=2)
    hit = min(board.mines - before.marks)
    image = skins.window(before, "lawn", mines=board.mines, exploded=hit)
    data = skins.encoded(image.crop((*skins.corner((0, 0)), *skins.corner((9, 9)))))
    parts = client.do("open", data, name="shot.png")
    assert any("It is the whole board" in note for note in parts["view"]["notes"])
    assert "was not used" in client.send("total", mines=11)["error"]
    parts = client.do("total", mines=10)
    assert not parts["view"]["cut"]
    loss = mswp.review_loss(mswp.analyse(mswp.load(data, total=10)))
    assert parts["findings"]["text"].startswith(loss.text)


def test_chances_to_win_are_those_of_the_library(client, with_kernel):
    rows = b"mines: 10\n1HHHHHHH\n" + b"HHHHHHHH\n" * 7
    client.do("open", rows)
    shown = client.do("candidate", cell=27)["guesses"]["rows"]
    wins = mswp.analyse(mswp.load(rows), playouts=limits.PLAYOUTS, candidates=[(3, 3)]).wins
    assert {row["name"]: row["chance"] for row in shown} == {
        mswp.cell_name(cell): win.chance for cell, win in wins.items()
    }


def test_guesses_say_why_they_have_no_chance_to_win(client):
    guesses = client.do("open", b"1HH\nHHH\n")["guesses"]
    assert "need the mine total" in guesses["basis"]
    assert guesses["rows"] and not any(row["win"] for row in guesses["rows"])


@pytest.fixture
def hard(monkeypatch):
    """A position with an 8 takes until its deadline. The event is set when it gives up."""
    findings, gave_up = analyse_tab.findings, threading.Event()

    def slowly(analysis):
        try:
            while 8 in analysis.position.numbers.values() and not gave_up.wait(0.01):
                analysis._deadline.check()
        except OutOfTime:
            gave_up.set()
        return findings(analysis)

    monkeypatch.setattr(analyse_tab, "findings", slowly)
    return gave_up


def test_a_hard_position_shows_at_once_and_a_newer_edit_cancels_it(client, hard):
    revision = client.send("edit", cell=17, what="8")["revision"]
    parts = client.until(lambda parts: parts["view"]["revision"] == revision)
    assert (titles(parts)[17], parts["findings"]) == ("1 1: shows 8", None)
    assert not hard.is_set()
    assert client.do("edit", cell=17, what="0")["findings"]["title"] == "8 safe cells"
    assert hard.wait(limits.ANALYSIS_SECONDS / 2)


def test_work_ends_at_its_limit(client, hard, monkeypatch, without_kernel):
    monkeypatch.setattr(analyse_tab.AnalyseTab, "SECONDS", 0.05)
    assert "time limit" in client.do("edit", cell=17, what="8")["findings"]["text"]


def test_a_failure_is_told_beside_the_position_that_caused_it(client, monkeypatch):
    def fail(analysis):
        raise mswp.Error("a plugin failed")

    monkeypatch.setattr(analyse_tab, "findings", fail)
    client.send("open", ROWS)
    parts = client.until(lambda parts: parts["fault"])
    assert (parts["fault"], titles(parts)[1]) == ("a plugin failed", "1 0: shows 2")


def test_only_formats_that_can_hold_it_are_offered(client):
    client.do("open", spec="hex:3x3/2")
    subjects = client.ask("formats").json()["subjects"]
    names = [entry["name"] for entry in subjects["position"]]
    assert names[0] == "rows" and "graphml" in names and not {"mine", "mbf"} & set(names)
    for subject, entries in subjects.items():
        for entry in entries:
            file = client.ask("file", subject=subject, format=entry["name"])
            assert file.headers["content-type"] == "application/octet-stream", file.text


class Plugin:
    @mswp.hookimpl
    def register_topologies(self, register):
        register("ring", lambda cells: nx.cycle_graph(cells))

    @mswp.hookimpl
    def register_laws(self, register):
        register("apart", lambda graph: [mswp.Sum(edge, allows={0, 1}) for edge in graph.edges])

    @mswp.hookimpl
    def register_outputs(self, register):
        register("size", lambda value: str(len(value.graph)), accepts=mswp.Position, variants=True)


def test_plugins_appear_by_themselves(connect):
    client = connect([Plugin()])
    catalogue = client.parts["catalogue"]
    assert {"ring", "apart"} <= {one["name"] for one in catalogue["topology"] + catalogue["law"]}
    client.do("open", spec="ring:6/3", variant="apart")
    assert client.do("assume", cell=0, what="mine")["findings"]["title"].startswith("3 safe")
    assert client.ask("file", subject="position", format="size").text == "6"
