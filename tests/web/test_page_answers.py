"""In a browser: each screen answers the question that was asked, and shows all that it needs."""

import re
from dataclasses import replace
from random import Random

import pytest

import mswp
import skins
from web.hands import Keyboard, Mouse, Touch

both_screens = pytest.mark.parametrize("hands", [Mouse, Touch])
ROWS = b"mines: 2\n121\nHHH\n"
LIT = "main:not([hidden]) :is([data-layer=behind], [data-layer=moved]) > *"


def open_in_dialog(user, text):
    user.fill("#open-dialog [name=text]", text)
    user.push("#open-dialog .primary")


def double_click(user, selector):
    """The page has time to answer the first click, as it has with a person."""
    user.page.hover(selector)
    for count in (1, 2):
        user.page.mouse.down(click_count=count)
        user.page.mouse.up(click_count=count)
        user.wait()


def test_reading_options_count_only_while_they_are_in_view(visit):
    user, six = visit(), "mines: 6\n1HHH\nHHHH\nHHHH\n"
    user.push("#files [data-dialog=open]")
    user.push("#open-dialog summary >> nth=0")
    user.fill("#open-dialog [name=mines]", "3")
    user.push("#open-dialog [value=liar]")
    open_in_dialog(user, six)
    assert user.page.input_value("#total") == "3" and "liar" in user.text("#legend")
    user.push("#files [data-dialog=open]")
    if not user.page.is_visible("#open-dialog [name=board]"):
        user.push("#open-dialog summary >> nth=0")
    user.fill("#open-dialog [name=mines]", "3")
    user.push("#open-dialog summary >> nth=0")
    open_in_dialog(user, six)
    assert user.page.input_value("#total") == "6" and "liar" not in user.text("#legend")


def test_a_cut_screenshot_shows_its_sides_which_can_be_changed(visit):
    user, window = visit(), skins.window(skins.played())
    user.paste(skins.encoded(window.crop((0, 0, window.width * 2 // 3, window.height))), "a.png")
    chosen = user.page.locator("#cut [aria-pressed=true]")
    assert chosen.all_inner_texts() == ["Right"] and "--" not in user.text("#panel")
    user.push("[data-side=top]")
    assert chosen.all_inner_texts() == ["Top", "Right"]
    part = mswp.load(user.saved("position", "rows"))
    assert part == mswp.cut(mswp.cut(part, "none"), "top right")
    user.push("#whole")
    assert not chosen.count() and not mswp.load(user.saved("position", "rows")).beyond


def test_a_double_click_is_one_action(visit, with_kernel):
    user = visit()
    user.paste(b"mines: 10\n1HHHHHHH\n" + b"HHHHHHHH\n" * 7)
    user.select(27)
    double_click(user, "#candidate")
    assert "3 3" in user.text("#guesses") and user.text("#assumed") == ""
    user.paste(ROWS)
    double_click(user, "#show-advice")
    assert user.cells("cursor") == [4] and user.text("#assumed") == ""
    double_click(user, "[data-assume=safe]")
    assert "is safe" in user.text("#assumed")


def test_opening_a_file_ends_painting(visit):
    user = visit()
    user.push("#paint")
    user.paste(ROWS)
    user.select(4)
    assert (user.cells("cursor"), user.cells("open")) == ([4], [0, 1, 2])


def test_an_assumption_that_fails_is_blamed_and_its_removal_keeps_the_focus(visit):
    user = visit(Keyboard)
    user.paste(ROWS)
    user.select(4)
    user.press("m")
    said = user.text("#findings")
    assert "You assumed that (1 1) is a mine" in said and "(1 1) is safe" in said
    assert user.text("#cell h3") == "1 1: assumed to be a mine" and user.cells("behind")
    assert not re.search("known mine|cannot both", user.text("#panel"))
    user.push("#assumed button")
    assert user.page.evaluate("document.activeElement.id") == "field"


def test_notes_follow_the_position(visit):
    user, true = visit(), skins.played("9x9/10", seed=2, clicks=6)
    cell = next(cell for cell, number in true.numbers.items() if number == 1)
    wrong = replace(true, numbers={**true.numbers, cell: 5})
    user.paste(skins.encoded(skins.window(wrong)), "first.png")
    notes = user.text("#notes")
    assert "first.png" in notes
    user.paste(skins.encoded(skins.window(true)), "second.png")
    assert user.page.is_hidden("#notes")
    user.press("u")
    assert user.text("#notes") == notes
    user.select(list(true.graph).index(cell))
    user.press("1")
    assert user.page.is_hidden("#notes")

    unread = replace(mswp.load(b"1HH\nHHH\n"), unread=[(1, 0), (2, 0)])
    user.paste(mswp.render(unread).encode())
    for cell, left in {1: ["(2 0)"], 2: []}.items():
        assert f"({cell} 0)" in user.text("#notes")
        user.select(cell)
        user.press("h")
        assert re.findall(r"\(\d 0\)", user.page.text_content("#notes")) == left


def test_a_blunder_is_a_proved_mine_with_its_proof(visit):
    user, board = visit(), mswp.load(b"RMHM\n")
    game = mswp.Recording(board, [mswp.Click("reveal", (1, 0))])
    user.paste(mswp.render(game).encode())
    user.press("g")
    assert (user.cells("mine"), user.cells("behind")) == ([1], [0])
    assert "so (1 0) is a mine" in user.text("#why") and "%" not in user.text("#board")
    user.press("ArrowRight")
    assert user.text("#why") == "The blunder lost the game."


def test_a_guess_of_the_solver_has_one_account(visit, with_kernel):
    user = visit()
    user.tab("steps")
    user.paste(mswp.render(mswp.generate("expert", seed=1, start="opening")[0]).encode())
    for _ in range(3):  # the last two are not the advised cells
        user.press("g")
        cell = user.text("#line").removeprefix("guess reveal ")
        assert re.findall(r"\((\d+ \d+)\) is a guess", user.text("#why")) == [cell]


@both_screens
def test_an_error_is_in_view_and_speaks_of_the_page(visit, hands):
    user = visit(hands)
    user.tab("play")
    for data, field in [
        (Random(1).randbytes(500), "Format"),
        (b"1~$\n^~&\n", "Symbols"),
        (b"HH\nHH\n", "Mines"),
    ]:
        user.paste(data, "file.dat")
        user.sees("#open-dialog .error")
        assert field in user.text("#open-dialog .error")
        assert not re.search("--|`", user.text("#open-dialog"))
        user.press("Escape")


def test_on_a_phone_a_reason_is_seen_with_its_cells(visit):
    user = visit(Touch)
    user.paste((b"H" * 40 + b"\n") * 39 + b"H" * 39 + b"0\n")
    user.push("#show-advice")
    user.sees(f"{LIT}, #advice .text")

    board = mswp.generate("30x16/99", seed=3, start="opening")[0]
    user.tab("play")
    user.paste(mswp.render(board).encode())
    for _ in range(2):
        user.push("#hint")
        user.page.evaluate("document.querySelector('#field').scrollTo(2000, 2000)")
    user.push("#hint")
    user.sees(f"{LIT}, #game-card .text")

    far = max(board.mines - {near for cell in board.revealed for near in board.graph[cell]})
    user.tab("steps")
    user.paste(mswp.render(mswp.Recording(board, [mswp.Click("reveal", far)])).encode())
    user.push("#zoom")
    user.push("#guess")
    assert user.cells("behind")
    user.sees(f"{LIT}, #why")


def test_rules_and_levels_are_told_in_full(visit, boards):
    user = visit()
    user.tab("play")
    for rule, words in {"connected": "corner", "wall": "follow one another"}.items():
        user.paste(mswp.render(mswp.generate("5x5/6", variant=rule, seed=1)[0]).encode())
        assert words in user.text("#legend") and "For example" in user.text("#legend")
    user.paste((boards / "honeycomb.hexcells").read_bytes())
    assert "No guess is needed." in user.text("#legend")


def test_a_hint_names_a_line_by_what_the_board_shows(visit):
    user, graph = visit(), mswp.topology("3x2")
    line = mswp.Group("line 17 11", [(0, 0), (1, 0), (2, 0)], at=(-1, 0, -90))
    user.tab("play")
    user.paste(mswp.render(mswp.Board(graph, [(1, 1)], groups=[line]), "json").encode())
    user.press("h")
    for _ in range(2):
        user.press("h")
        assert "0 of the line through (0 0) and (2 0)" in user.text("#game-card .text")


def test_mines_are_one_undo_step_and_the_keypad_takes_a_flag_off(visit):
    user = visit(Keyboard)
    user.fill("#total", "123")
    user.select(0)
    user.press("u")
    assert user.page.input_value("#total") == "40"
    user.fill("#total", "-5")
    assert "from 0 up" in user.text("#toast")
    for flags in ("39 left", ""):
        user.fill("#total", "40")
        user.push("[data-what=flag]")
        assert user.text("#unflagged") == flags


def test_steps_read_well(visit):
    user = visit()
    user.paste(b"111H\nHHHH\n")
    user.select(6)
    assert user.text("#proof").count("1-1") == 1
    names = user.page.locator("#proof li span", has_text="(2 1)").first
    assert names.evaluate("(name) => getComputedStyle(name).whiteSpace") == "nowrap"


def test_step_through_lists_its_keys_and_drops_an_old_outline(visit):
    user = visit()
    user.tab("steps")
    user.paste(b"RHHH\nHHHH\nMHMH\n")
    user.press("ArrowRight", "n")
    assert user.cells("beside")
    user.press("ArrowRight")
    assert not user.cells("beside")
    user.press("?")
    assert "the next or the previous guess" in user.text("#help-dialog")
