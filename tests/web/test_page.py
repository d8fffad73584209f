"""Each job of the workbench, from start to end, in Chromium."""

import networkx as nx
import pytest

import mswp
import skins
from web.hands import Keyboard, Mouse, Touch

every_user = pytest.mark.parametrize("hands", [Mouse, Touch, Keyboard])
LEVEL = b"HHHH\nHHHH\nMHMH\n"


@every_user
def test_a_position_is_entered_analysed_and_saved(visit, hands):
    user = visit(hands)
    user.do("#files [data-dialog=new]", "n")
    user.fill("#new-dialog [name=size]", "3x2")
    user.fill("#new-dialog [name=mines]", "2")
    user.push("#new-dialog .primary")
    for cell, number in enumerate("121"):
        user.select(cell)
        user.do(f'[data-what="{number}"]', number)
    assert (user.cells("safe"), user.cells("mine")) == ([4], [3, 5])

    user.select(4)
    assert "(1 1)" in user.text("#proof")
    assert user.cells("behind") and set(user.cells("behind")) <= {0, 1, 2}
    user.do("[data-assume=mine]", "m")
    assert user.text("#findings h2") == "No layout fits this assumption"
    user.push("#assumed button")
    user.flag(3)
    user.select(0)
    user.do('[data-what="3"]', "3")
    assert 0 in user.cells("conflict")

    user.page.reload()
    assert user.cells("cursor") == [0]
    user.do("#undo", "Control+z")
    assert user.saved("position", "rows") == mswp.render(mswp.load(b"121\nFHH", total=2)).encode()


@every_user
def test_a_screenshot_stands_beside_its_reading_and_is_corrected(visit, hands):
    user, true = visit(hands), skins.played("9x9/10", seed=2, clicks=6)
    room = {cell: len(true.graph[cell].keys() - true.numbers.keys()) for cell in true.numbers}
    cell, number = next((cell, n) for cell, n in true.numbers.items() if n and room[cell] < 5)
    index = list(true.graph).index(cell)
    wrong = mswp.Position(true.graph, {**true.numbers, cell: 5})
    user.paste(
        skins.encoded(skins.window(wrong)), "shot.png", "drop" if hands is Mouse else "paste"
    )
    assert index in user.cells("doubt")
    assert user.page.locator("#shot .doubt").count() == len(user.cells("doubt"))
    assert user.page.locator("#shot image").evaluate("(i) => i.decode().then(() => true)")
    user.select(index)
    user.do(f'[data-what="{number}"]', str(number))
    user.push("#usual")
    safe = mswp.analyse(mswp.Position(true.graph, true.numbers, 10)).safe
    assert user.cells("safe") == [i for i, cell in enumerate(true.graph) if cell in safe]
    assert user.cells("doubt") == []


@every_user
def test_a_game_is_played_lost_undone_won_and_reviewed(visit, hands):
    user = visit(hands)
    user.push("button[data-tab=play]")
    user.paste(LEVEL)
    user.dig(0)
    assert user.cells("open") == list(range(8))
    hints = []
    for _ in range(3):
        user.do("#hint", "h")
        hints.append((bool(user.cells("behind")), bool(user.cells("moved"))))
    assert hints == [(False, False), (True, False), (True, True)]

    user.dig(10)
    assert (user.text("#game-card h2"), user.cells("hit")) == ("You lost", [10])
    user.do("#undo", "u")
    user.flag(10)
    user.page.reload()
    assert (user.text("#left"), user.cells("known")) == ("1", [])
    user.dig(6)  # a chord
    assert user.text("#game-card h2") == "You won!"
    assert mswp.load(user.saved("game", "saved")) == mswp.load(LEVEL)

    user.do("#review", "v")
    user.do("#last", "End")
    assert "won" in user.text("#story-page").lower()
    assert b'"won": true' in user.saved("review", "json")


@every_user
def test_the_solver_is_watched_on_a_new_board(visit, hands):
    user = visit(hands)
    user.push("button[data-tab=steps]")
    user.push("#no-story .primary")
    user.choose("#new-dialog [name=topology]", "hex")
    for name, text in {"size": "5x5", "mines": "4"}.items():
        user.fill(f"#new-dialog [name={name}]", text)
    user.choose("#new-dialog [name=level]", "any")
    user.fill("#new-dialog [name=seed]", "1")
    user.push("#new-dialog .primary")
    user.do("#next", "ArrowRight")
    line = user.text("#line")
    assert user.cells("behind") and user.text("#why")
    user.page.reload()
    assert user.text("#line") == line
    assert line.encode() in user.saved("solution", "moves")
    user.do("#last", "End")
    assert user.text("#ending").startswith("Won")


def test_a_variant_is_dealt_and_played(visit):
    user = visit()
    user.push("button[data-tab=play]")
    user.push("#files [data-dialog=new]")
    for name, text in {"size": "5x5", "mines": "10", "seed": "3"}.items():
        user.fill(f"#new-dialog [name={name}]", text)
    user.push("#new-dialog summary")
    user.push("#new-dialog [value=quad]")
    user.push("#new-dialog .primary")
    board = mswp.generate("5x5/10", variant="quad", seed=3, start="safe", first=(0, 0))[0]
    for i, cell in enumerate(board.graph):
        if cell not in board.mines and i not in user.cells("open"):
            user.dig(i)
    assert user.text("#game-card h2") == "You won!" and "quad" in user.text("#legend")


def test_guesses_get_their_chances_to_win(visit, with_kernel):
    user = visit()
    user.paste(b"mines: 10\n1HHHHHHH\n" + b"HHHHHHHH\n" * 7)
    assert "128 play-outs" in user.text("#basis")
    user.select(27)
    user.push("#candidate")
    assert "3 3" in user.text("#guesses")
    user.push("#guesses button >> nth=0")
    assert user.cells("cursor") == user.cells("moved")


def test_a_sweep_paints_and_arrows_follow_the_shape(visit):
    user = visit()
    user.paste(b"hex:4x3/1")
    user.push("#paint")
    user.push('[data-what="0"]')
    user.page.drag_and_drop('[data-cell="0"]', '[data-cell="3"]', steps=12)
    assert user.cells("open") == [0, 1, 2, 3]
    user.push("#undo")
    assert user.cells("open") == []
    for key in ("Home", "ArrowRight", "ArrowDown"):
        user.page.keyboard.press(key)
    assert user.cells("cursor") in ([4], [5])
    assert len(user.cells("beside")) in (5, 6)


def test_a_large_board_is_zoomed_and_follows_the_cursor(visit):
    user = visit()
    user.paste(b"100x20/1")
    assert user.page.is_hidden('[data-cell="1999"]')
    for key in ("End", "0"):
        user.page.keyboard.press(key)
    assert user.cells("safe") == [1898, 1899, 1998]
    assert user.page.is_visible('[data-cell="1999"]') and user.page.is_hidden('[data-cell="0"]')
    user.push("#magnify")
    assert user.page.is_visible('[data-cell="0"]')


def test_bad_input_is_explained_and_can_be_read_another_way(visit):
    user = visit()
    user.paste(b"1~$\n^~&\n")
    assert "Symbols" in user.text("#open-dialog .error")
    user.fill("[name=symbols]", "hidden=~$& flag=^")
    user.push("#open-dialog .primary")
    assert user.cells("open") == [0]
    user.push("#files [data-dialog=open]")
    file = {"name": "level.txt", "mimeType": "text/plain", "buffer": LEVEL}
    with user.page.expect_file_chooser() as chooser:
        user.push("#choose")
    chooser.value.set_files(file)
    user.push("[data-do=to-play]")
    assert user.text("#left") == "2"


def test_names_and_titles_stay_text(visit, boards):
    markup = '<img src=x onerror="alert(1)"></title></script>'
    graph = nx.path_graph([f"{markup}{i}" for i in range(5)])
    board = mswp.Board(graph, [f"{markup}0"], [f"{markup}1"])
    user = visit()
    user.paste(mswp.render(board, "json").encode(), f"{markup}.json")
    user.select(0)
    user.push("[data-assume=mine]")
    for part in ("#cell h3", "#assumed", "#advice"):
        assert "<img" in user.text(part)
    assert user.page.locator("main img").count() == 0
    user.push("#has-mines [data-do=to-solve]")
    user.push("#next")
    assert "<img" in user.text("#line")
    assert user.page.locator("main img").count() == 0
    level = (boards / "honeycomb.hexcells").read_text().replace("Honeycomb", markup).encode()
    for tab, part in {"steps": "#caption", "play": "#legend"}.items():
        user.push(f"button[data-tab={tab}]")
        user.paste(level)
        assert markup in user.text(part)
    assert user.page.locator("main img").count() == 0


def test_the_position_outlives_the_server(visit, serve):
    user, rows = visit(), b"mines: 2\n121\nHHH\n"
    user.paste(rows)
    user.server.stop()
    user.page.wait_for_selector("#gone")
    user.page.click('[data-cell="3"]', button="right")
    assert "gone" in user.page.wait_for_selector("#toast").inner_text()
    assert user.page.locator("#field .safe").count() == 1
    with user.page.expect_download() as download:
        user.page.click("#rescue")
    assert mswp.load(download.value.path()) == mswp.load(rows)

    user.page.goto(serve().address)
    user.push("#offer [data-restores=analyse]")
    assert user.cells("safe") == [4]
    assert all("Failed to load resource" in error for error in user.errors)
    user.errors.clear()  # the browser's own reports of the lost server
