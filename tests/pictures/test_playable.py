"""The playable page, played from disk in headless Chromium beside the real game."""

from random import Random

import networkx as nx
import pytest

import mswp
from mswp.play import GameSession
from mswp.solver.puzzles import playable

SCREEN = """() => {
  const cells = (kind) => [...document.querySelectorAll(`#field .cells > ${kind}`)];
  return {
    titles: cells("g").map((cell) => cell.firstChild.textContent),
    advised: cells(".moved").map((cell) => Number(cell.dataset.cell)),
    clues: cells(".behind").map((cell) => Number(cell.dataset.cell)),
    heading: document.querySelector("#message h2").textContent,
    text: document.querySelector("#message p").textContent,
  };
}"""
CENTRE = """(selector) => {
  const target = document.querySelector(selector);
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


class Player:
    """Makes each move on the page and in a `GameSession`, and compares what the two show."""

    def __init__(self, page, board, phone=False):
        self.page, self.board, self.phone = page, board, phone
        self.session, self.cells = GameSession(board), list(board.graph)
        self.mode = "#revealing"

    def push(self, selector, button="left"):
        x, y = self.page.evaluate(CENTRE, selector)
        if self.phone:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y, button=button)

    def tile(self, cell):
        return f'#field [data-cell="{self.cells.index(cell)}"] > :nth-child(2)'

    def choose(self, mode):
        if mode != self.mode:
            self.push(mode)
        self.mode = mode

    def reveal(self, cell):
        self.choose("#revealing")
        self.push(self.tile(cell))
        self.session.dig(cell)

    def flag(self, cell):
        if self.phone:
            self.choose("#flagging")
            self.push(self.tile(cell))
        else:
            self.push(self.tile(cell), "right")
        self.session.flag(cell)

    def screen(self):
        screen, view = self.page.evaluate(SCREEN), mswp.view(self.session.position)
        for cell, title in zip(self.cells, screen["titles"], strict=True):
            meaning = title.removeprefix(f"{mswp.cell_name(cell)}: ")
            assert meaning.startswith(view.cell(cell).meaning) or cell == self.session.hit
        return screen

    def follow_hint(self):
        """Check the hint against an analysis of the screen, and do what it says."""
        self.page.keyboard.type("hhh")
        screen, position = self.screen(), self.session.position
        analysis = mswp.analyse(position)
        advised = [self.cells[i] for i in screen["advised"]]
        assert advised
        assert {self.cells[i] for i in screen["clues"]} <= {*position.numbers, *position.clues}
        for cell in advised:
            assert cell in analysis.safe | (analysis.mines - position.marks)
            wrong = cell in position.marks
            assert wrong == (f"{mswp.cell_name(cell)} is wrong" in screen["text"].replace(")", ""))
        for cell in advised:
            if cell in self.session.position.hidden and not self.session.outcome:
                if cell in analysis.mines or cell in position.marks:
                    self.flag(cell)
                if cell in analysis.safe and not self.session.outcome:
                    self.reveal(cell)

    def win(self):
        """Follow hints between a wrong flag, a right one and a lucky reveal. Then flag the rest."""
        rng, mines = Random(1), self.board.mines
        for move, on_mine in [(self.flag, False), (self.flag, True), (self.reveal, False)]:
            position = self.session.position
            free = [cell for cell in position.hidden if cell not in position.marks]
            choices = [cell for cell in free if (cell in mines) == on_mine]
            if choices and not self.session.outcome:
                move(rng.choice(choices))
            if not self.session.outcome:
                self.follow_hint()
        marks = self.session.position.marks
        for cell in [*(marks - mines), *(mines - marks)]:
            self.flag(cell)
        assert (self.session.outcome, self.screen()["heading"]) == ("won", "You won!")


def fair(spec, **options):
    return mswp.generate(spec, no_guess=True, seed=3, **options)[0]


LEVELS = {
    "classic": lambda boards: fair("6x6/7"),
    "hex": lambda boards: fair("hex:5x5/6"),
    "cipher": lambda boards: fair("4x4/4", variant="2E"),
    "tametsi": lambda boards: mswp.load(boards / "mosaic.puz"),
}


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
@pytest.mark.parametrize("name", LEVELS)
def test_a_level_is_won_by_hints_and_own_moves(visit, boards, name, phone):
    board = LEVELS[name](boards)
    page = visit(board, phone)
    assert "You never have to guess." in page.inner_text("#rules")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    Player(page, board, phone).win()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_pack_is_played_through_and_remembers_its_progress(visit, phone):
    pack = list(mswp.generate("5x4/4", no_guess=True, count=2, seed=2))
    page = visit(pack, phone)
    page.click("text=Level 1")
    page.wait_for_selector("text=Level 1 of 2")
    Player(page, pack[0], phone).win()
    page.click("#next")
    page.wait_for_selector("text=Level 2 of 2")
    player = Player(page, pack[1], phone)
    player.flag(min(pack[1].mines))
    page.click("#list")
    page.reload()
    assert page.locator(".progress").all_text_contents() == ["✓ Solved", "Begun"]
    page.go_back()
    page.wait_for_selector("text=Mines left: 3")
    player.mode = "#revealing"
    player.win()


def test_checked_flags_show_their_clues_and_a_wrong_one_loses(visit, boards):
    board = mswp.load(boards / "honeycomb.hexcells")
    player = Player(page := visit(board), board)
    assert page.inner_text("#title") == "Honeycomb, by mswp"
    assert "No guess is needed." in page.inner_text("#about")
    player.flag(next(c for c in board.graph if c in board.mines and c in board.clues))
    player.follow_hint()
    player.flag(next(c for c in player.session.position.hidden if c not in board.mines))
    assert player.screen()["heading"] == "You lost"


def test_a_pencil_puzzle_is_played(visit):
    puzzle = mswp.generate("4x4/4", puzzle=True, hide_total=True, seed=1)[0]
    page = visit(puzzle, format="playable")
    assert "you are not told how many" in page.inner_text("#rules")
    Player(page, playable(puzzle, "it")).win()


def test_chords_undo_and_restart_by_keyboard_without_storage(visit):
    board = mswp.load(b"R H H\nH M H\nH H M\n")
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    page = visit(board, script=refuse)

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        screen = page.evaluate(SCREEN)
        return screen["heading"], [title.split(": ")[1] for title in screen["titles"][:5]]

    start = ("Your move", ["shows 1", "hidden", "hidden", "hidden", "hidden"])
    assert after("Home", "Space") == start
    lost = ("You lost", ["shows 1", "flag", "hidden", "hidden", "the mine that was hit"])
    assert after("ArrowRight", "f", "ArrowLeft", "Space") == lost
    assert after("u", "u") == start
    chorded = ("Your move", ["shows 1", "shows 1", "hidden", "shows 1", "flag"])
    assert after("ArrowRight", "ArrowDown", "f", "Home", "Enter") == chorded
    assert after("r") == start
    assert after("Control+z") == chorded
    assert after("End", "f")[0] == "You won!"


def test_a_long_press_flags_and_a_tap_chords(visit):
    page = visit(mswp.load(b"R H H\nH M H\nH H M\n"), phone=True)
    x, y = page.evaluate(CENTRE, '[data-cell="4"]')
    finger = page.context.new_cdp_session(page)
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    page.wait_for_selector("text=Mines left: 1")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.tap('[data-cell="0"]')
    assert page.locator("#field .cells > .open").count() == 3


def test_a_hint_does_not_trust_a_wrong_flag(visit):
    board = mswp.load(b"R M H H M\nR R H H M\n")
    player = Player(page := visit(board), board)
    player.flag((2, 0))
    player.follow_hint()
    page.keyboard.type("hhh")
    assert player.screen()["text"].endswith("Your flag at (2 0) is wrong.")


def test_a_guess_is_announced_only_while_it_is_needed(visit):
    board = mswp.load(b"R M H H\nH H H H\nH H H M\n")
    player = Player(page := visit(board), board)
    assert "This level needs a guess" in page.inner_text("#rules")
    page.click("#hint")
    assert player.screen()["text"] == "No cell is certain to be safe: you have to guess."
    assert not mswp.analyse(player.session.position).safe
    player.reveal((0, 2))
    page.click("#hint")
    assert mswp.analyse(player.session.position).safe
    assert "you have to guess" not in player.screen()["text"]


def test_the_page_does_not_show_the_answer_and_names_stay_text(visit):
    names = ["</script><b>", "<img src=x>", "</template>", "a&amp;b"]
    graph = nx.star_graph(names)
    graph.graph.update(title="<i>Title</i>", text="<script>alert(1)</script>")
    shown = []
    for mine in names[1:3]:
        page = visit(mswp.Board(graph, [mine], [names[0]]))
        shown.append((page.inner_html("#level"), page.locator("body").aria_snapshot()))
    assert shown[0] == shown[1]
    assert page.title() == page.inner_text("#title") == "<i>Title</i>"
    assert "<script>alert(1)</script>" in page.inner_text("#about")
    page.keyboard.type("hhh")
    assert "<img src=x>" in page.inner_text("#message")
    assert page.locator("main :is(b:not(#rules b), i, img, script)").count() == 0
