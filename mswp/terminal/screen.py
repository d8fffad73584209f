"""The game for people, on Textual."""

import asyncio
import shlex
import signal
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Footer, Static

from mswp.cells import Cell, cells_of
from mswp.errors import Error, printable
from mswp.play import coach
from mswp.play.chords import shown
from mswp.play.click_verdicts import judge
from mswp.play.coach import Overlay, Remark
from mswp.play.review_report import Review
from mswp.play.save_slot import SaveSlot
from mswp.play.session import GameSession
from mswp.plugin.topologies import lattice
from mswp.position import Position
from mswp.terminal import keys, panels
from mswp.terminal.background import Background
from mswp.terminal.board_widget import BoardWidget
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.review_screen import ReviewScreen

PATIENCE = 10.0
"""The seconds that a person waits for a deal or an analysis, unless they give a time limit."""


class Minesweeper(App[None]):
    """Moves are made at once. Deals and analyses run in threads, so the screen never stalls."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "mswp"
    CSS = """
    #status { height: 1; padding: 0 1; background: $panel; }
    BoardWidget { width: 1fr; height: 100%; }
    #side { width: 28; padding: 0 1; scrollbar-size: 1 1; border-left: solid $panel; }
    #below { height: 5; padding: 0 1; scrollbar-size: 1 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(
        self, first: GameSession, time_limit: float | None = None, saver: SaveSlot | None = None
    ) -> None:
        super().__init__()
        self.appearance = Appearance(first, next(iter(first.graph)), remark=panels.welcome(first))
        self.field = BoardWidget(self.appearance)
        self._patience = time_limit or PATIENCE
        self._overlay = False
        self._dealing = False
        self._stage = 0
        self._hints = Background(self, self._patience)
        self._chances = Background(self, self._patience)
        self._tour: Iterator[Cell] | None = None
        self._reviews = Background(self, self._patience)
        self._review: Review | None = None
        self._saver = saver or SaveSlot()
        self._since: float | None = None

    @property
    def round(self) -> GameSession:
        return self.appearance.round

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal():
            yield self.field
            if not (lattice(self.round.graph) and self.round.classic):
                yield VerticalScroll(Static(id="neighbours"), id="side", can_focus=False)
        yield VerticalScroll(Static(id="remark"), id="below", can_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._show_status)
        self._show()
        self._sum_up()

    def on_unmount(self) -> None:
        self._hints.drop()
        self._chances.drop()
        self._reviews.drop()
        self._read_clock()

    def on_board_widget_pointed(self, event: BoardWidget.Pointed) -> None:
        if event.button or event.cell != self.appearance.cursor:
            self.appearance.cursor, self._tour = event.cell, None
            self._show()
        if event.button == 3:
            self.action_flag()
        elif event.button == 1 or (event.button and shown(self.round.position, event.cell)):
            self.action_reveal()

    def action_step(self, across: int, down: int) -> None:
        self._tour = None
        self._select(self.field.arrangement.step(self.appearance.cursor, across, down))

    def action_tour(self) -> None:
        """Visit a cell's neighbours in turn, and then the cell again."""
        home = self.appearance.cursor
        self._tour = self._tour or cycle([*cells_of(self.round.graph).near(home), home])
        self._select(next(self._tour))

    def action_group(self) -> None:
        """Pick out each of a cell's groups in turn, and then none."""
        own = [one for one in self.round.position.groups if self.appearance.cursor in one.cells]
        turn = [None, *own, None]
        self.appearance.group = turn[turn.index(self.appearance.group) + 1]
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in (*keys.IN_PLAY, *keys.WHEN_OVER):
            return bool(self.round.outcome) == (action in keys.WHEN_OVER)
        return action != "group" or bool(self.round.position.groups)

    def action_page(self, down: int) -> None:
        """Scroll a long reason, or a long list of neighbours."""
        for panel in self.query(VerticalScroll):
            panel.scroll_relative(y=down * (panel.size.height - 1), animate=False)

    def action_reveal(self) -> None:
        cell = self.appearance.cursor
        if not self.round.dealt and not self._dealing:
            self._dealing = True
            self._say(Remark("Dealing…"))
            self.run_worker(self._deal(cell))
        else:
            self._move(partial(self.round.dig, cell))

    def action_flag(self) -> None:
        self._move(partial(self.round.flag, self.appearance.cursor))

    def action_nudge(self) -> None:
        """A hint in stages, each of which gives more away."""
        self._stage = min(self._stage + 1, coach.STAGES)
        self.action_hint(self._stage)

    def action_hint(self, stage: int = coach.STAGES) -> None:
        if not self.round.dealt:
            self._say(coach.FIRST_HINT)
        elif not self.round.outcome:
            self._say(Remark("Thinking…"))
            hint = partial(coach.hint, stage=stage)
            self._hints.ask(self.round.position, hint, partial(self._say, select=True))

    def action_chances(self) -> None:
        self._overlay = not self._overlay
        self._update_overlay()
        if self._overlay and not self.round.dealt:
            self._say(Remark("The chances appear after the first reveal."))
        elif not self.round.outcome:
            self._say(Remark())  # which makes room for the overlay's key

    def action_new(self) -> None:
        if not self._dealing:
            self._begin(self.round.next())

    def action_retry(self) -> None:
        if not self._dealing:
            self._begin(self.round.retry())

    action_again = action_retry

    def _begin(self, current: GameSession) -> None:
        self.appearance.round, self.appearance.group, self._since = current, None, None
        self._saver.new_game()
        self._move_on()
        self._update_overlay()
        self._say(panels.welcome(current))
        self._sum_up()

    def action_undo(self) -> None:
        self._move(self.round.undo, even_if_over=True)

    def action_save(self) -> None:
        self._read_clock()
        try:
            file = printable(self._saver.save(self.round))
            self._say(Remark(f"Saved. To go on later: mswp play {shlex.quote(file)}"))
        except Error as error:
            self._say(Remark(f"Not saved: {printable(error)}."))

    def action_review(self) -> None:
        if self._review:
            self.push_screen(ReviewScreen(self._review))
        else:
            self._say(Remark("Reviewing…"))
            self._sum_up(then=self.action_review)

    def action_interrupt(self) -> None:
        self.exit(return_code=128 + signal.SIGINT)

    async def _deal(self, first: Cell) -> None:
        try:
            await asyncio.to_thread(self.round.prepare, first, self._patience)
        except Error as error:
            self._say(Remark(f"No board was dealt: {error}."))
            return
        finally:
            self._dealing = False
        self._move(partial(self.round.dig, first))

    def _move(self, move: Callable[[], object], even_if_over: bool = False) -> None:
        if (self.round.outcome and not even_if_over) or self._dealing:
            return
        before, was_over = self.round.position, self.round.outcome
        try:
            move()
        except Error as error:
            self._say(Remark(f"{str(error)[:1].upper()}{str(error)[1:]}."))
            return
        self._read_clock()
        self._since = None if self.round.outcome else time.monotonic()
        self._move_on()
        now = self.round.position
        if was_over or self.round.outcome or _evidence(now) != _evidence(before):
            self._update_overlay()
        self._say(panels.ending(self.round, self._seconds))
        if (hit := self.round.hit) in self.round.mines:
            self._hints.ask(before, partial(coach.loss_verdict, hit=hit), self._say_verdict)
        else:
            self._sum_up()

    def _move_on(self) -> None:
        """Forget what was said, or is being worked out, about the position before."""
        self._hints.drop()
        self._reviews.drop()
        self._stage, self._review = 0, None
        self.refresh_bindings()

    def _say_verdict(self, verdict: Remark) -> None:
        self._say(verdict)
        if not self._reviews.busy:
            self._sum_up()

    def _sum_up(self, then: Callable[[], object] = lambda: None) -> None:
        def tell(review: Review) -> None:
            self._review, said = review, self.appearance.remark
            lead = "" if said.text == "Reviewing…" else f"{said.text}\n"
            self._say(replace(said, text=lead + "\n".join(review.summary()[1:])))
            then()

        if self.round.outcome:
            self._reviews.run(partial(judge, self.round.recording), tell)

    def _update_overlay(self) -> None:
        self._chances.drop()
        self._lay_over(None)
        if self._overlay and self.round.dealt and not self.round.outcome:
            self._chances.ask(self.round.position, coach.chance_overlay, self._lay_over)

    def _lay_over(self, overlay: Overlay | None) -> None:
        self.appearance.overlay = overlay
        self._show()

    def _say(self, remark: Remark, select: bool = False) -> None:
        self.appearance.remark = remark
        if select and remark.cell is not None:
            self._select(remark.cell)
        self._show()

    def _select(self, cell: Cell) -> None:
        self.appearance.cursor = cell
        self.field.follow()
        self._show()

    @property
    def _seconds(self) -> float:
        running = 0 if self._since is None else time.monotonic() - self._since
        return (self.round.seconds or 0) + running

    def _read_clock(self) -> None:
        if self.round.dealt:
            self.round.seconds = self._seconds
            self._since = self._since and time.monotonic()

    def _show(self) -> None:
        if (group := self.appearance.group) and self.appearance.cursor not in group.cells:
            self.appearance.group = None
        self.field.fit_clues()
        self.field.refresh()
        self._show_status()
        for panel in self.query("#remark").results(Static):
            panel.update(panels.remark(self.appearance))
        for panel in self.query("#neighbours").results(Static):
            panel.update(panels.side(self.appearance))

    def _show_status(self) -> None:
        for panel in self.query("#status").results(Static):
            panel.update(panels.status(self.appearance, self._seconds), layout=False)


def _evidence(position: Position) -> tuple[object, ...]:
    return position.numbers, position.clues, position.known
