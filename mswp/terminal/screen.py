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
from mswp.play.coach import Message, Overlay
from mswp.play.review_report import Review
from mswp.play.saved_games import SavedGames
from mswp.play.session import GameSession
from mswp.position import Position
from mswp.terminal import keys, panels
from mswp.terminal.background import Background
from mswp.terminal.board_widget import BoardWidget
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.review_screen import ReviewScreen

DEFAULT_TIME_LIMIT = 10.0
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
        self, first: GameSession, time_limit: float | None = None, saves: SavedGames | None = None
    ) -> None:
        super().__init__()
        self.appearance = Appearance(first, next(iter(first.graph)), message=panels.welcome(first))
        self.field = BoardWidget(self.appearance)
        self.__time_limit = time_limit or DEFAULT_TIME_LIMIT
        self.__overlay = False
        self.__dealing = False
        self.__stage = 0
        self.__hints = Background(self, self.__time_limit)
        self.__chances = Background(self, self.__time_limit)
        self.__tour: Iterator[Cell] | None = None
        self.__reviews = Background(self, self.__time_limit)
        self.__review: Review | None = None
        self.__saves = saves or SavedGames(first)
        self.__since: float | None = None
        self.__signal = 0

    @property
    def session(self) -> GameSession:
        return self.appearance.session

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal():
            yield self.field
            yield VerticalScroll(Static(id="neighbours"), id="side", can_focus=False)
        yield VerticalScroll(Static(id="message"), id="below", can_focus=False)
        yield Footer()

    def exit_on_signals(self) -> None:
        """Leave between two redraws. An exception within one would print a traceback."""

        def leave(number: int, frame: object) -> None:
            self.__signal = number

        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) != signal.SIG_IGN:
                signal.signal(number, leave)

    def __heed_signal(self) -> None:
        if self.__signal:
            self.exit(return_code=128 + self.__signal)

    def on_mount(self) -> None:
        self.set_interval(0.1, self.__heed_signal)
        self.set_interval(0.5, self.__show_status)
        self.__show()
        self.__start_review()

    def on_unmount(self) -> None:
        self.__hints.drop()
        self.__chances.drop()
        self.__reviews.drop()
        self.__read_clock()

    def on_board_widget_pointed(self, event: BoardWidget.Pointed) -> None:
        if event.button or event.cell != self.appearance.cursor:
            self.appearance.cursor, self.__tour = event.cell, None
            self.__show()
        if event.button == 3:
            self.action_flag()
        elif event.button == 1 or (event.button and shown(self.session.position, event.cell)):
            self.action_reveal()

    def action_step(self, across: int, down: int) -> None:
        self.__tour = None
        self.__select(self.field.arrangement.step(self.appearance.cursor, across, down))

    def action_tour(self) -> None:
        """Visit a cell's neighbours in turn, and then the cell again."""
        home = self.appearance.cursor
        self.__tour = self.__tour or cycle([*cells_of(self.session.graph).near(home), home])
        self.__select(next(self.__tour))

    def action_group(self) -> None:
        """Pick out each of a cell's groups in turn, and then none."""
        own = [one for one in self.session.position.groups if self.appearance.cursor in one.cells]
        turn = [None, *own, None]
        self.appearance.group = turn[turn.index(self.appearance.group) + 1]
        self.__show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in (*keys.IN_PLAY, *keys.WHEN_OVER):
            return bool(self.session.outcome) == (action in keys.WHEN_OVER)
        return action != "group" or bool(self.session.position.groups)

    def action_page(self, down: int) -> None:
        """Scroll a long reason, or a long list of neighbours."""
        for panel in self.query(VerticalScroll):
            panel.scroll_relative(y=down * (panel.size.height - 1), animate=False)

    def action_reveal(self) -> None:
        cell = self.appearance.cursor
        if not self.session.has_board and not self.__dealing:
            self.__dealing = True
            self.__say(Message("Dealing…"))
            self.run_worker(self.__deal(cell))
        else:
            self.__move(partial(self.session.dig, cell))

    def action_flag(self) -> None:
        self.__move(partial(self.session.flag, self.appearance.cursor))

    def action_nudge(self) -> None:
        """A hint in stages, each of which gives more away."""
        self.__stage = min(self.__stage + 1, coach.STAGES)
        self.action_hint(self.__stage)

    def action_hint(self, stage: int = coach.STAGES) -> None:
        if not self.session.has_board:
            self.__say(coach.FIRST_HINT)
        elif not self.session.outcome:
            self.__say(Message("Thinking…"))
            hint = partial(coach.hint, stage=stage)
            self.__hints.ask(self.session.position, hint, partial(self.__say, select=True))

    def action_chances(self) -> None:
        self.__overlay = not self.__overlay
        self.__update_overlay()
        if self.__overlay and not self.session.has_board:
            self.__say(Message("The chances appear after the first reveal."))
        elif not self.session.outcome:
            self.__say(Message())  # which makes room for the overlay's key

    def action_new(self) -> None:
        if not self.__dealing:
            self.__begin(self.session.next())

    def action_retry(self) -> None:
        if not self.__dealing:
            self.__begin(self.session.retry())

    action_again = action_retry

    def __begin(self, session: GameSession) -> None:
        self.appearance.session, self.appearance.group, self.__since = session, None, None
        self.__saves.sessions.append(session)
        self.__drop_stale_work()
        self.__update_overlay()
        self.__say(panels.welcome(session))
        self.__start_review()

    def action_undo(self) -> None:
        self.__move(self.session.undo, even_if_over=True)

    def action_save(self) -> None:
        self.__read_clock()
        try:
            file = printable(self.__saves.save(self.session))
            self.__say(Message(f"Saved. To go on later: mswp play {shlex.quote(file)}"))
        except Error as error:
            self.__say(Message(f"Not saved: {printable(error)}."))

    def action_review(self) -> None:
        if self.__review:
            self.push_screen(ReviewScreen(self.__review))
        else:
            self.__say(Message("Reviewing…"))
            self.__start_review(then=self.action_review)

    def action_interrupt(self) -> None:
        self.exit(return_code=128 + signal.SIGINT)

    async def __deal(self, first: Cell) -> None:
        try:
            await asyncio.to_thread(self.session.prepare, first, self.__time_limit)
        except Error as error:
            self.__say(Message(f"No board was dealt: {error}."))
            return
        finally:
            self.__dealing = False
        self.__move(partial(self.session.dig, first))

    def __move(self, move: Callable[[], object], even_if_over: bool = False) -> None:
        if (self.session.outcome and not even_if_over) or self.__dealing:
            return
        before, was_over = self.session.position, self.session.outcome
        try:
            move()
        except Error as error:
            self.__say(Message(f"{str(error)[:1].upper()}{str(error)[1:]}."))
            return
        self.__read_clock()
        self.__since = None if self.session.outcome else time.monotonic()
        self.__drop_stale_work()
        now = self.session.position
        if was_over or self.session.outcome or _evidence(now) != _evidence(before):
            self.__update_overlay()
        self.__say(panels.ending(self.session, self.__seconds))
        if self.session.outcome == "lost":
            self.__hints.run(
                partial(coach.loss_verdict, self.session.recording), self.__say_verdict
            )
        else:
            self.__start_review()

    def __drop_stale_work(self) -> None:
        """Forget what was said, or is being worked out, about the position before."""
        self.__hints.drop()
        self.__reviews.drop()
        self.__stage, self.__review = 0, None
        self.refresh_bindings()

    def __say_verdict(self, verdict: Message) -> None:
        self.__say(verdict)
        if not self.__reviews.busy:
            self.__start_review()

    def __start_review(self, then: Callable[[], object] = lambda: None) -> None:
        def tell(review: Review) -> None:
            self.__review, said = review, self.appearance.message
            lead = "" if said.text == "Reviewing…" else f"{said.text}\n"
            self.__say(replace(said, text=lead + "\n".join(review.summary()[1:])))
            then()

        if self.session.outcome:
            self.__reviews.run(partial(judge, self.session.recording), tell)

    def __update_overlay(self) -> None:
        self.__chances.drop()
        self.__set_overlay(None)
        if self.__overlay and self.session.has_board and not self.session.outcome:
            self.__chances.ask(self.session.position, coach.chance_overlay, self.__set_overlay)

    def __set_overlay(self, overlay: Overlay | None) -> None:
        self.appearance.overlay = overlay
        self.__show()

    def __say(self, message: Message, select: bool = False) -> None:
        self.appearance.message = message
        if select and message.cell is not None:
            self.__select(message.cell)
        self.__show()

    def __select(self, cell: Cell) -> None:
        self.appearance.cursor = cell
        self.field.follow()
        self.__show()

    @property
    def __seconds(self) -> float:
        running = 0 if self.__since is None else time.monotonic() - self.__since
        return (self.session.seconds or 0) + running

    def __read_clock(self) -> None:
        if self.session.has_board:
            self.session.seconds = self.__seconds
            self.__since = self.__since and time.monotonic()

    def __show(self) -> None:
        if (group := self.appearance.group) and self.appearance.cursor not in group.cells:
            self.appearance.group = None
        self.field.fit_clues()
        self.field.refresh()
        self.__show_status()
        for panel in self.query("#message").results(Static):
            panel.update(panels.message(self.appearance))
        side = panels.side(self.appearance)
        for panel in self.query("#neighbours").results(Static):
            panel.update(side)
        self.query("#side").set(display=bool(side))

    def __show_status(self) -> None:
        for panel in self.query("#status").results(Static):
            panel.update(panels.status(self.appearance, self.__seconds), layout=False)


def _evidence(position: Position) -> tuple[object, ...]:
    return position.numbers, position.clues, position.known
