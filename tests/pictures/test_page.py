"""The html output, in headless Chromium."""

from functools import partial
from itertools import combinations

import networkx as nx
import pytest

import mswp


@pytest.fixture
def kaye(boards):
    return mswp.solve(mswp.load(boards / "kaye.txt"), explain=True)


def titles(page, kind=""):
    return page.locator(f".cells > g{kind} > title").all_text_contents()


def names(page, kind):
    return {title.rpartition(": ")[0] for title in titles(page, kind)}


def step(page):
    return int(page.inner_text("#step").split()[0])


def test_each_step_shows_its_move_its_reason_and_the_numbers_behind_it(visit, boards, kaye):
    page = visit(mswp.solve(mswp.load(boards / "kaye.txt")))
    for move in kaye.moves:
        page.keyboard.press("ArrowRight")
        why = " ".join(map(str, move.steps))
        assert (page.inner_text("#line"), page.inner_text("#why")) == (str(move), why)
        assert names(page, ".moved") == {mswp.cell_name(move.cell)}
        assert names(page, ".behind") == {mswp.cell_name(c) for s in move.steps for c in s.clues}
    assert page.inner_text("#counter") == "Mines left: 0"


def test_the_end_is_the_final_position_and_going_back_restores_the_start(visit, kaye):
    page = visit(kaye)
    start = titles(page)
    page.click("#last")
    end = kaye.position
    assert page.locator(".cells use[href='#mswp-flag']").count() == len(end.marks) == 8
    shown = [str(end.numbers[cell]) for cell in end.graph if end.numbers.get(cell)]
    assert page.locator(".cells text").all_text_contents() == shown
    assert titles(page) != start
    page.click("#first")
    assert titles(page) == start
    assert page.locator(".cells use[href='#mswp-flag']").count() == 0


def test_buttons_keys_and_the_slider_agree(visit, kaye):
    page, last = visit(kaye), len(kaye.moves)
    assert page.is_disabled("#back")
    page.click("#next")
    page.click("#next")
    page.click("#back")
    assert (step(page), page.input_value("#slider")) == (1, "1")
    page.fill("#slider", "7")
    assert page.inner_text("#line") == str(kaye.moves[6])
    for key, reached in [("ArrowLeft", 6), ("End", last), ("ArrowRight", last), ("Home", 0)]:
        page.keyboard.press(key)
        assert step(page) == reached


def test_play_runs_at_its_speed_until_it_is_paused(visit, kaye):
    page = visit(kaye)
    page.clock.install(time=0)
    page.clock.pause_at(100)
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    assert step(page) == 2
    page.keyboard.press("+")
    page.clock.run_for(1000)
    page.click("#play")
    page.clock.run_for(2000)
    assert (step(page), page.input_value("#speed")) == (6, "2")


def test_the_address_keeps_the_step(visit, kaye):
    page = visit(kaye)
    page.fill("#slider", "7")
    page.reload()
    assert (page.url.endswith("#step=7"), step(page)) == (True, 7)
    page.evaluate("location.hash = 'step=999'")
    page.wait_for_url(f"**#step={len(kaye.moves)}")


def test_guesses_can_be_jumped_to_and_a_loss_shows_its_mine(visit):
    board = mswp.Board(nx.path_graph(6), mines=[1, 5])
    page = visit(mswp.solve(board, strategy=lambda position, *_: 5 if position.numbers else 0))
    page.keyboard.press("g")
    assert page.inner_text("#line") == "guess reveal 0"
    assert "33.3%" in page.inner_text("#why")
    page.click("#guess")
    assert titles(page, ".moved") == ["5: the mine that was hit"]
    assert page.is_disabled("#guess")
    assert page.inner_text("#ending").startswith("Lost: 5 was a mine.")
    assert "The risk of a mine was 25.0%." in page.inner_text("#why")
    page.keyboard.press("p")
    assert (step(page), page.inner_text("#ending")) == (1, "")


@pytest.mark.parametrize(
    ("board", "guess", "ending", "left"),
    [
        (b"R H M H\n", True, "Won: every mine is marked", "3 0: safe"),
        (b"R M\nH H\n", False, "Stuck: a guess is needed", "1 1: 33.3% chance of a mine"),
    ],
)
def test_the_end_says_how_the_game_ended_and_leaves_no_cell_blank(
    visit, board, guess, ending, left
):
    page = visit(mswp.solve(mswp.load(board), guess=guess))
    page.keyboard.press("End")
    assert page.inner_text("#ending").startswith(ending)
    assert titles(page)[-1] == left


def test_a_guess_says_so_if_there_was_no_time_for_its_risk(monkeypatch):
    solution = mswp.solve(mswp.Board(nx.path_graph(6), mines=[1, 5]))
    monkeypatch.setattr("mswp.display.frames._TIME_LIMIT", 1e-9)
    page = mswp.render(solution, "html")
    assert "A budget ran out before the risk of this guess was known." in page


def test_pointing_at_a_cell_shows_its_neighbours(visit):
    page = visit(mswp.solve(mswp.Board(mswp.topology("knight:4x4"))))
    page.locator(".cells > g").first.hover()
    assert names(page, ".beside") == {"2 1", "1 2"}


def test_a_lit_number_can_be_pointed_at_and_the_move_keeps_its_ring(visit, kaye):
    page = visit(kaye)
    page.keyboard.press("ArrowRight")
    ring = page.inner_html("[data-layer=moved]")
    page.locator(".cells > .behind").first.hover()
    assert names(page, ".moved") <= names(page, ".beside")
    assert page.inner_html("[data-layer=moved]") == ring != ""
    page.keyboard.press("n")
    assert names(page, ".beside") == set(map(mswp.cell_name, kaye.start.graph[kaye.moves[0].cell]))


def test_a_tapped_cell_keeps_its_neighbours_outlined(visit):
    page = visit(mswp.solve(mswp.Board(mswp.topology("torus:4x4"))), phone=True)
    page.locator(".cells > g").first.tap()
    assert len(names(page, ".beside")) == page.locator("[data-layer=beside] > *").count() == 8
    assert page.inner_text("#pointed") == "0 0: safe"


# For each step: whether the words, the move, and a number of each ruler are wholly in view.
IN_VIEW = """() => {
  const box = (one) => one.getBoundingClientRect(), slider = document.querySelector("#slider");
  const within = (a, b) =>
    a.width && a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const screen = new DOMRect(0, 0, 390, 720), board = box(document.querySelector("#board"));
  const some = (css, where) =>
    [...document.querySelectorAll(css)].some((e) => within(box(e), where));
  const faults = [];
  for (let step = 1; step <= slider.max; step += step + 7 > slider.max ? 1 : 7) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    if (!some("#explanation", screen)) faults.push([step, "words"]);
    for (const css of [".cells .moved", ".rows text", ".columns text"]) {
      if (!some(css, board)) faults.push([step, css]);
    }
  }
  return faults;
}"""


def test_an_expert_game_fits_a_phone_whole_or_zoomed(visit, boards):
    page = visit(mswp.solve(mswp.load(boards / "expert.txt")), phone=True)
    assert 300 < page.locator("svg.mswp").bounding_box()["width"] <= 390
    assert page.locator(".rows text").first.bounding_box()["height"] >= 9
    assert page.evaluate(IN_VIEW) == []
    page.tap("#zoom")
    assert page.locator(".cells > g").first.bounding_box()["width"] >= 28
    assert page.evaluate(IN_VIEW) == []


def test_long_names_differ_and_stay_in_the_picture_without_overlap(visit):
    room = "会議室の北側にある大きな部屋とその隣の小さな部屋、その"
    cells = ["conference room north", "conference room south", room + "一", room + "二", "W" * 50]
    page = visit(mswp.solve(mswp.Board(nx.cycle_graph(cells))))
    text = "".join(page.locator(".names text").all_text_contents())
    assert all(part in text for part in ("north", "south", "一", "二"))
    picture = page.locator("svg.mswp").bounding_box()
    boxes = [line.bounding_box() for line in page.locator(".names text").all()]
    for box in boxes:
        assert picture["x"] <= box["x"] <= picture["x"] + picture["width"] - box["width"]
    for one, other in map(partial(sorted, key=lambda box: box["x"]), combinations(boxes, 2)):
        assert one["x"] + one["width"] <= other["x"] or abs(one["y"] - other["y"]) > 10


def test_an_analysis_is_stepped_through_and_ends_with_its_chances(visit):
    analysis = mswp.analyse(mswp.load(b"mines: 2\n0 0 1 H\n1 1 2 H\nH H H H"))
    page = visit(analysis)
    for one in analysis.steps:
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#why") == str(one)
        assert names(page, ".moved") == set(map(mswp.cell_name, one.safe + one.mines))
    assert "3 0: 50.0% chance of a mine" in titles(page)
    assert page.inner_text("#ending").startswith("Nothing more is forced.")


def test_a_step_lights_its_group_and_a_clue_points_at_its_own_cells(visit):
    graph, row = mswp.topology("3x3"), mswp.Group("row", [(0, 0), (1, 0), (2, 0)])
    page = visit(mswp.solve(mswp.Board(graph, [(1, 2)], groups=[row], variant="cross-count")))
    page.keyboard.press("ArrowRight")
    assert names(page, ".counted") == {"0 0", "1 0", "2 0"}
    assert page.locator(".heads > .behind").count() == 1
    page.keyboard.press("End")
    page.locator(".cells > g").first.hover()
    assert names(page, ".beside") == {"1 0", "2 0", "0 1", "0 2"}


def test_the_light_colours_are_the_pictures_own_and_the_dark_ones_differ(visit, kaye):
    page = visit(kaye)
    changed = """() => [...document.querySelectorAll(".ground, .cells > g, .cells [fill^='#']")]
      .map((one) => {
        const name = one.hasAttribute("color") ? "color" : "fill", own = new Option().style;
        own.color = one.getAttribute(name);
        return getComputedStyle(one)[name] !== own.color;
      })"""
    assert set(page.evaluate(changed)) == {False}
    page.emulate_media(color_scheme="dark")
    assert set(page.evaluate(changed)) == {True}


def test_names_stay_text(visit):
    cells = ["</script><script>window.ran=1</script>", '"><img src=x onerror=window.ran=1>', "<!--"]
    page = visit(mswp.solve(mswp.Board(nx.path_graph(cells), [cells[1]], [cells[0]])))
    page.keyboard.press("End")
    assert cells[0] in page.inner_text("#why")
    assert titles(page)[0] == f"{cells[0]}: shows 1"
    assert (page.evaluate("window.ran"), page.locator("img").count()) == (None, 0)
