"""The html output, in headless Chromium."""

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
        assert (page.inner_text("#line"), page.inner_text("#why")) == (str(move), str(move.reason))
        assert names(page, ".moved") == {mswp.cell_name(move.cell)}
        assert names(page, ".behind") == set(map(mswp.cell_name, move.reason.numbers))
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


def test_play_runs_until_it_is_paused(visit, kaye):
    page = visit(kaye)
    page.clock.install()
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    page.click("#play")
    paused = step(page)
    page.clock.run_for(2000)
    assert step(page) == paused >= 2


def test_guesses_can_be_jumped_to_and_a_loss_shows_its_mine(visit):
    board = mswp.Board(nx.path_graph(6), mines=[1, 5])
    page = visit(mswp.solve(board, strategy=lambda position, *_: 5 if position.numbers else 0))
    page.keyboard.press("g")
    assert page.inner_text("#line") == "guess reveal 0"
    page.click("#guess")
    assert titles(page, ".moved") == ["5: the mine that was hit"]
    assert page.is_disabled("#guess")


def test_pointing_at_a_cell_shows_its_neighbours(visit):
    page = visit(mswp.solve(mswp.Board(mswp.topology("knight:4x4"))))
    page.locator(".cells > g").first.hover()
    assert names(page, ".beside") == {"2 1", "1 2"}


def test_names_stay_text(visit):
    cells = ["</script><script>window.ran=1</script>", '"><img src=x onerror=window.ran=1>', "<!--"]
    page = visit(mswp.solve(mswp.Board(nx.path_graph(cells), [cells[1]], [cells[0]])))
    page.keyboard.press("End")
    assert cells[0] in page.inner_text("#why")
    assert titles(page)[0] == f"{cells[0]}: shows 1"
    assert (page.evaluate("window.ran"), page.locator("img").count()) == (None, 0)
