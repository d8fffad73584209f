"""The terminal game, driven by Textual's pilot at 80×24."""

import ast
import asyncio
import inspect
import threading
from functools import wraps

import networkx as nx
import pytest
from textual.pilot import Pilot

import mswp
from mswp.generator.template import template_of
from mswp.limits import Deadline
from mswp.play import Deal, GameSession, coach, first_session
from mswp.solver.analysis import Analysis
from mswp.terminal.board_widget import BoardWidget
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.geometry import fit_geometry
from mswp.terminal.review_screen import ReviewScreen
from mswp.terminal.screen import Minesweeper

# (1 2) is a mine, the rest of its row is safe, and (3 0) and (3 1) are an even bet.
BOARD = b"R H H M\nH H H H\nH M H H"
SHAPES = ["grid", "torus", "hex", "cylinder", "mobius", "klein", "cross", "knight", "triangle"]


class Player:
    """Plays through keys and the mouse, and reads the screen."""

    def __init__(self, source):
        session = first_session(source, seed=1) if isinstance(source, str) else GameSession(source)
        self.app = Minesweeper(session)
        self._running = self.app.run_test(size=(80, 24))

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.pilot.pause()
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def settle(self):
        while self.app.workers:
            await self.app.workers.wait_for_complete()
            await asyncio.sleep(0)
        await self.pilot.pause()

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click(self, cell, **how):
        await self.pilot.click(self.app.field, self.app.field.offset_of(cell), **how)
        await self.settle()

    def sign(self, cell):
        x, y = self.app.field.offset_of(cell)
        return (
            self.app.field.render_line(y)
            .crop(x, x + self.app.field.arrangement.size)
            .text.strip("[] ")
        )

    def text(self, panel):
        return str(self.app.query_one(f"#{panel}").render())

    @property
    def position(self):
        return self.app.session.position


def piloted(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@piloted
async def test_keys_move_flag_and_reveal():
    async with Player(mswp.load(BOARD)) as player:
        assert "Mines left: 2" in player.text("status")
        await player.press("up", "right", "f")
        assert (player.sign((1, 2)), player.position.marks) == ("F", {(1, 2)})
        assert "Mines left: 1" in player.text("status")
        await player.press("space")
        assert player.text("message") == "Cannot reveal 1 2: it is marked."
        await player.press("f", "left", "enter")
        assert (player.sign((0, 2)), player.position.marks) == ("1", set())


@pytest.mark.skipif(
    "button" not in inspect.signature(Pilot.click).parameters,
    reason="before Textual 8.1, the pilot has only the left button",
)
@piloted
async def test_the_mouse_flags_and_chords_and_the_last_flags_are_set_for_you():
    async with Player(mswp.load(BOARD)) as player:
        await player.click((1, 1))
        assert player.text("message") == "This 1 has 0 flags beside it."
        await player.click((1, 2), button=3)
        await player.click((1, 1), button=2)
        assert set(player.position.hidden) == {(1, 2), (3, 0), (3, 1), (3, 2)}
        await player.click((2, 2))
        assert player.text("status").startswith("Won")
        assert player.sign((3, 0)) == "F"


@piloted
async def test_a_chord_on_a_wrong_flag_loses_and_the_safe_move_is_named():
    async with Player(mswp.load(BOARD)) as player:
        await player.click((0, 2), control=True)
        assert player.sign((3, 0)) == "·"
        await player.click((0, 1))
        assert player.text("message").startswith("Lost: (1 2) was a mine. A safe move existed.")
        assert player.app.appearance.message.cell == (2, 2)
        assert [player.sign(cell) for cell in [(1, 2), (0, 2), (3, 0)]] == ["X", "!F", "*"]
        await player.press("n")
        assert (player.app.session.outcome, player.sign((3, 0))) == (None, "·")


@piloted
async def test_a_hint_selects_a_safe_cell_and_gives_its_reason():
    async with Player(mswp.load(BOARD)) as player:
        await player.press("h")
        hint = mswp.analyse(player.position).hint
        assert (player.text("message"), player.app.appearance.cursor) == (hint.why, (2, 2))
        assert set(player.app.appearance.message.numbers) == {(0, 1), (1, 1)}


@piloted
async def test_the_overlay_follows_the_game():
    async with Player(mswp.load(BOARD)) as player:
        await player.press("p")
        assert [player.sign(cell) for cell in [(0, 2), (1, 2), (3, 0)]] == ["ok", "*", "50%"]
        await player.click((2, 2))
        assert [player.sign(cell) for cell in [(3, 0), (3, 1)]] == ["*", "ok"]
        await player.press("p")
        assert player.sign((3, 1)) == "·"


@piloted
async def test_in_narrow_cells_a_chance_does_not_look_like_a_number():
    async with Player(mswp.load(BOARD)) as player:
        await player.press("p")
        assert [player.app.field.appearance.sign((3, 0), 2, shade)[0] for shade in (0, 1)] == [
            "⁵⁰",
            "₅₀",
        ]


@piloted
async def test_a_hint_that_comes_after_the_next_move_is_dropped(monkeypatch):
    moved = threading.Event()
    monkeypatch.setattr(coach, "hint", lambda *_, **__: moved.wait(30) and coach.Message("stale"))
    async with Player(mswp.load(BOARD)) as player:
        await player.pilot.press("h", "up", "space")
        moved.set()
        await player.settle()
        assert (player.sign((0, 2)), player.text("message")) == ("1", "")


@piloted
async def test_an_expert_board_fits_and_its_first_click_is_safe():
    async with Player("30x16/470") as player:
        assert player.app.field.max_scroll_x == player.app.field.max_scroll_y == 0
        await player.click((29, 15))
        assert list(player.position.numbers) == [(29, 15)]
        await player.press("n")
        assert (player.position.numbers, player.app.session.deal.seed) == ({}, 2)


@piloted
async def test_a_larger_board_scrolls_with_the_cursor():
    async with Player("100x50/4000") as player:
        await player.press("left", "up")
        assert player.app.field.offset_of((99, 49)) < (80, 24)
        await player.click((98, 48))
        assert list(player.position.numbers) == [(98, 48)]


@piloted
async def test_hints_alone_win_a_no_guess_board():
    async with Player(Deal(template_of("5x4/5"), 2, None, True)) as player:
        await player.click((0, 0))
        while not player.app.session.outcome:
            player.app.action_hint()
            await player.settle()
            assert " safe" in player.text("message")
            player.app.action_reveal()
        assert player.app.session.outcome == "won"


@piloted
async def test_a_deal_that_fails_is_said_so():
    async with Player(Deal(template_of("2x2/1"), 0, None, True)) as player:
        await player.press("space")
        assert player.text("message").startswith("No board was dealt")
        assert not player.app.session.has_board


@piloted
async def test_a_graph_lists_the_neighbours_of_the_selected_cell_as_text():
    cells = ["[bold]hall[/]", "\x1b[2Jattic", "[/oops]", "台所"]
    async with Player(mswp.Board(nx.path_graph(cells), cells[1:3], cells[:1])) as player:
        assert player.text("neighbours").split() == [
            *["[bold]hall[/]", "has", "1", "neighbour", "·"],
            '"\\u001b[2Jattic"',
        ]
        await player.press("tab")
        assert "has 2 neighbours" in player.text("neighbours")
        assert "[/oops]" in player.text("neighbours")
        await player.click(cells[2])
        assert player.text("message").startswith("Lost: [/oops] was a mine.")
        assert all(player.app.field.render_line(y).text.isprintable() for y in range(4))


@piloted
async def test_the_neighbours_light_up_where_they_are_not_obvious():
    async with Player("knight:5x5/3") as player:
        appearance = player.app.appearance
        lit = [
            c
            for c in appearance.session.graph
            if appearance.draw(c, 3, 0, c in appearance.picked()) != appearance.draw(c, 3, 0, False)
        ]
        assert lit == [(2, 1), (1, 2)]
        await player.press("tab", "tab")
        assert "at (1 2)" in player.text("status")
        await player.press("ctrl+c")
    assert player.app.return_code == 130


@pytest.mark.parametrize("room", [20, 79])
@pytest.mark.parametrize(
    "graph",
    [
        *(mswp.topology(f"{shape}:7x4") for shape in SHAPES),
        mswp.topology("cube:3x3x3"),
        mswp.load(b"- H M\n- - -\nH - H").graph,
        nx.star_graph(1000),
        nx.empty_graph(1),
    ],
)
def test_the_mouse_and_the_arrows_reach_every_cell(graph, room):
    seats = fit_geometry(graph, room)
    for cell, (x, y) in seats.offsets.items():
        assert seats.at(x, y) == seats.at(x + seats.size - 1, y) == cell
    steps = [(cell, seats.step(cell, *way)) for cell in graph for way in [(1, 0), (0, 1)]]
    assert nx.is_strongly_connected(nx.DiGraph(steps))


def test_going_down_through_hexagons_keeps_the_column():
    seats = fit_geometry(mswp.topology("hex:5x5"), 79)
    assert [seats.step((2, y), 0, 1) for y in range(4)] == [(2, 1), (2, 2), (2, 3), (2, 4)]


@pytest.mark.parametrize(
    ("text", "hit", "said"),
    [
        (b"M R H", (0, 0), "No safe move existed: your guess was 50.0% safe, as safe as"),
        (b"M R H M H H", (0, 0), "was 50.0% safe, and the safest was 66.7%"),
        (b"R M M H", (1, 0), "No safe move existed, but that move was certain to lose. The 1"),
    ],
)
def test_a_loss_without_a_safe_move_is_judged(text, hit, said):
    game = mswp.Recording(mswp.load(text), [mswp.Click("reveal", hit)])
    assert said in coach.loss_verdict(game, Deadline()).text


def test_running_out_of_time_is_never_passed_off_as_no_safe_move():
    deadline = Deadline()
    deadline.expire()
    analysis = Analysis(mswp.Game(mswp.load(BOARD)).position, deadline)
    game = mswp.Recording(mswp.load(BOARD), [mswp.Click("reveal", (3, 0))])
    assert "undecided" in coach.loss_verdict(game, deadline).text
    assert coach.hint(analysis).text == "No hint: the time limit ran out."


def test_a_small_chance_has_no_leading_zero():
    session = GameSession(mswp.load(b"R H M"))
    overlay = coach.Overlay(frozenset(), frozenset(), {(2, 0): 0.07}, None, True, None)
    appearance = Appearance(session, (0, 0), overlay)
    assert [appearance.sign((2, 0), size)[0] for size in (3, 2)] == ["7%", "⁷"]


@piloted
async def test_long_clues_widen_the_cells_and_the_panel_gives_the_rules():
    mines = {(0, 0), (2, 0), (0, 2), (2, 2)}
    board = mswp.Board(mswp.topology("4x3"), mines, variant="wall triplet")
    async with Player(board) as player:
        await player.click((1, 1))
        assert player.sign((1, 1)) == "1,1,1,1"
        assert "wall 1,1,1,1: The lengths" in player.text("neighbours")
        assert "triplet: No three" in player.text("neighbours")


@piloted
async def test_groups_are_counted_and_picked_out_and_a_wrong_checked_mark_loses():
    groups = [mswp.Group("[b]top", [(0, 0), (1, 0), (2, 0)], one_run=True)]
    board = mswp.Board(mswp.topology("3x2"), {(0, 0), (1, 0)}, groups=groups, variant="checked")
    async with Player(board) as player:
        await player.press("f", "g")
        assert "[b]top: {2}, 1 left" in player.text("neighbours")
        assert player.app.appearance.picked() == groups[0].cells
        await player.press("down", "f")
        assert player.app.appearance.group is None
        assert player.text("message").startswith("Lost: (0 1) was safe, and a wrong flag loses.")


@piloted
async def test_a_puzzle_with_no_total_does_not_tell_it(tmp_path):
    (tmp_path / "p.txt").write_text("H 2 H 1 H")
    async with Player(str(tmp_path / "p.txt")) as player:
        assert player.text("status").startswith("Flags: 0")
        await player.click((4, 0))
        assert (player.sign((4, 0)), player.text("status")[:3]) == ("?", "Won")


@piloted
async def test_tiles_that_lie_in_no_rows_are_listed_and_the_game_says_so():
    graph = nx.path_graph(3)
    for cell, x in enumerate((0, 1, 2.45)):
        graph.add_node(cell, x=x, y=0, polygon=((0, 0), (1, 0), (0, 1)))
    async with Player(mswp.Board(graph, {0})) as player:
        assert player.text("message").startswith("A terminal cannot draw these tiles")
    graph.nodes[2]["x"] = 3
    assert fit_geometry(graph, 80).offsets == {0: (0, 0), 1: (3, 0), 2: (9, 0)}


@piloted
async def test_each_nudge_gives_more_away_until_a_move_is_made():
    async with Player(mswp.load(BOARD)) as player:
        said = []
        for key in "cccfc":
            await player.press(key)
            said.append(player.app.appearance.message)
        assert [bool(message.numbers) for message in said[:3]] == [False, True, True]
        assert [message.cell is None for message in said] == [True, True, False, True, True]


@piloted
async def test_a_loss_is_reviewed_undone_and_retried():
    async with Player(mswp.load(BOARD)) as player:
        start = player.position
        await player.click((1, 2), control=True)
        flagged = player.position
        await player.click((3, 0))
        assert "Lost: (3 0) was a mine" in player.text("message")
        assert "Skill: " in player.text("message")
        await player.press("v")
        assert "Lost after" in str(player.app.screen.query_one("#summary").render())
        await player.press("escape", "u")
        assert (player.position, player.app.session.outcome) == (flagged, None)
        await player.press("r")
        assert player.position == start


@piloted
async def test_saving_replaces_no_other_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Player("beginner") as player:
        await player.press("ctrl+s")
        assert "Not saved" in player.text("message")
        await player.press("space", "ctrl+s", "ctrl+s")
        position = player.position
        await player.press("n", "space", "ctrl+s")
        assert "mswp play game-2.mswp" in player.text("message")
    assert first_session("game-1.mswp").position == position


@piloted
async def test_a_level_shows_its_text_as_text():
    graph = nx.path_graph(3)
    graph.graph["text"] = "[b]Count[/b] the rows.\n\x1b[2JGood luck."
    async with Player(mswp.Board(graph, {0})) as player:
        assert player.text("neighbours").startswith("[b]Count[/b] the rows.\n\ufffd[2JGood luck.")


@pytest.mark.parametrize("widget", [Minesweeper, BoardWidget, ReviewScreen])
def test_no_private_name_can_override_one_of_textual(widget):
    """Python prefixes a name such as `__arrange` with its class, so no base class can have it."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(widget))))
    names = [
        node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ]
    names += [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    assert [name for name in names if name.startswith("_") and not name.startswith("__")] == []
