"""In a browser: no work is lost, by a restart, a saved file or a new game."""

from types import SimpleNamespace

import mswp
import skins
from mswp.web import play_tab

LEVEL = b"HHHH\nHHHH\nMHMH\n"


def reopen(user, restart, *arguments):
    """Leave the page, stop the server, start another and go to its address."""
    user.page.goto("about:blank")
    user.page.goto(restart(*arguments))
    user.wait()


def test_a_restart_offers_everything_and_the_offer_stays(restart, visit, tmp_path):
    true, shot = skins.played("9x9/10", seed=2, clicks=6), tmp_path / "shot.png"
    shot.write_bytes(skins.encoded(skins.window(true)))
    flagged, assumed = [
        i for i, c in enumerate(true.graph) if c not in {*true.numbers, *true.marks}
    ][:2]
    user = visit(address=restart(shot, "--mines", 10))
    user.flag(flagged)
    user.select(assumed)
    user.press("s")
    before = user.text("#assumed"), user.text("#findings h2"), user.text("#unflagged")
    user.tab("play")
    user.paste(LEVEL, "level.txt")
    user.dig(0)

    reopen(user, restart, shot, "--mines", 10)
    user.sees("#offer [data-restores]")
    assert "shot.png" in user.text("#offer") and user.text("#assumed") == ""

    reopen(user, restart)
    user.select(0)
    user.press("1")
    user.page.reload()
    user.push("#offer [data-restores=analyse]")
    assert (user.text("#assumed"), user.text("#findings h2"), user.text("#unflagged")) == before
    assert user.page.locator("#shot image").evaluate("(i) => i.decode().then(() => true)")
    user.press("u", "u")
    assert mswp.load(user.saved("position", "rows")) == mswp.load(shot, total=10)
    user.push("#offer [data-restores=play]")
    assert user.cells("open") == list(range(8))

    user.push("#files [data-dialog=open]")
    user.push("#recent summary")
    user.push("#recent button:has-text('16×16')")
    assert user.cells("open") == [0]
    user.push("#files [data-dialog=open]")
    user.push("#recent summary")
    user.push("#forget")
    user.page.wait_for_selector("#recent", state="hidden")


def test_a_game_that_is_saved_in_play_goes_on(visit):
    user = visit()
    user.tab("play")
    user.paste(LEVEL)
    user.dig(0)
    user.push("#files [data-dialog=save]")
    user.page.wait_for_selector("#save-dialog[open]")
    assert "can be opened again" in user.text("#save-dialog")
    with user.page.expect_download() as download:
        user.push("#save-dialog .primary")
    user.paste(b"beginner")
    user.tab("analyse")
    user.paste(download.value.path().read_bytes(), download.value.suggested_filename)
    user.dig(9)
    user.dig(11)
    assert user.text("#game-card h2") == "You won!"


def test_a_position_that_cannot_be_played_opens_under_analyse(visit):
    user = visit()
    for tab in ("play", "steps"):
        user.tab(tab)
        user.paste(b"mines: 2\n1HH\nHHH\n")
        assert user.text("#tabs [aria-current]") == "Analyse" and user.cells("open") == [0]


def test_a_pencil_puzzle_keeps_its_flags(visit):
    user = visit()
    user.tab("play")
    user.paste(b"3H4H2\nHH4HH\n")
    user.flag(1)
    user.flag(3)
    for file in (user.saved("position", "rows"), user.saved("game", "saved")):
        user.paste(b"beginner")
        user.paste(file)
        assert user.text("#tabs [aria-current]") == "Play" and user.cells("flag") == [1, 3]


def test_undo_brings_back_a_game_after_retry_or_a_new_game(visit):
    user = visit()
    user.tab("play")
    user.dig(40)
    hidden = min(set(range(81)) - set(user.cells("open")))
    user.flag(hidden)
    opened = user.cells("open")
    for button in ("#retry", "#again"):
        user.push(button)
        assert user.cells("flag") == []
        user.press("u")
        assert (user.cells("open"), user.cells("flag")) == (opened, [hidden])


def test_step_through_saves_its_board(visit):
    user = visit()
    user.tab("steps")
    user.paste(LEVEL)
    assert mswp.load(user.saved("board", "rows")) == mswp.load(LEVEL)


def test_flagging_outlives_a_reload_and_the_clock_stands_while_a_game_is_lost(visit, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(play_tab, "time", SimpleNamespace(time=lambda: now[0]))
    user = visit()
    user.tab("play")
    user.paste(LEVEL)
    for cell, seconds in {0: 2, 10: 600}.items():
        user.dig(cell)
        now[0] += seconds
    user.press("u")
    now[0] += 3
    user.dig(9)
    user.dig(11)
    assert "5.0 seconds" in user.text("#game-card .text")
    user.push("#flagging")
    user.page.reload()
    user.push("#retry")
    user.select(10)
    assert user.cells("flag") == [10]
