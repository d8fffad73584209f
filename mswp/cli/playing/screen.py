"""The game for people, on Textual."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Footer, Static

from mswp.analysis import Analysis
from mswp.cells import Cell, cells_of
from mswp.cli import console
from mswp.cli.playing import coaching, panels
from mswp.cli.playing.coaching import Remark
from mswp.cli.playing.field import Field
from mswp.cli.playing.looks import Looks
from mswp.cli.playing.rounds import Deal, Round
from mswp.errors import Error
from mswp.host.shapes import lattice
from mswp.limits import Deadline
from mswp.position import Position

PATIENCE = 10.0
"""The seconds that a person waits for a deal or an analysis, unless they give a time limit."""


class Minesweeper(App[None]):
    """Moves are made at once. Deals and analyses run in threads, so the screen never stalls."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    TITLE = "mswp"
    CSS = """
    #status { height: 1; padding: 0 1; background: $panel; }
    Field { width: 1fr; height: 100%; }
    #side { width: 28; padding: 0 1; scrollbar-size: 1 1; border-left: solid $panel; }
    #below { height: 4; padding: 0 1; scrollbar-size: 1 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "reveal", "reveal"),
        Binding("f", "flag", "flag"),
        Binding("h,question_mark", "hint", "hint"),
        Binding("p", "chances", "probabilities"),
        Binding("n", "new", "new game"),
        Binding("q", "quit", "quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("tab", "tour", show=False, priority=True),
        Binding("left,a", "step(-1, 0)", show=False),
        Binding("right,d", "step(1, 0)", show=False),
        Binding("up,w", "step(0, -1)", show=False),
        Binding("down,s", "step(0, 1)", show=False),
    ]

    def __init__(self, first: Round, time_limit: float | None = None) -> None:
        super().__init__()
        self.looks = Looks(first, next(iter(first.graph)), remark=panels.welcome(first))
        self.field = Field(self.looks)
        self._patience = time_limit or PATIENCE
        self._overlay = False
        self._dealing = False
        self._deadlines: dict[str, Deadline] = {}
        self._tour: Iterator[Cell] | None = None
        self._began: float | None = None
        self._ended: float | None = None

    @property
    def round(self) -> Round:
        return self.looks.round

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal():
            yield self.field
            if not lattice(self.round.graph):
                yield VerticalScroll(Static(id="neighbours"), id="side", can_focus=False)
        yield VerticalScroll(Static(id="remark"), id="below", can_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.5, self._show_status)
        self._show()

    def on_unmount(self) -> None:
        self._drop_thoughts()

    def on_field_pointed(self, event: Field.Pointed) -> None:
        if event.button or event.cell != self.looks.cursor:
            self.looks.cursor, self._tour = event.cell, None
            self._show()
        if event.button == 3:
            self.action_flag()
        elif event.button == 1 or (event.button and event.cell in self.round.position.numbers):
            self.action_reveal()

    def action_step(self, across: int, down: int) -> None:
        self._tour = None
        self._select(self.field.seating.step(self.looks.cursor, across, down))

    def action_tour(self) -> None:
        """Visit a cell's neighbours in turn, and then the cell again."""
        cells, home = cells_of(self.round.graph), self.looks.cursor
        near = [cells.nodes[i] for i in cells.neighbours[cells.index[home]]]
        self._tour = self._tour or cycle([*near, home])
        self._select(next(self._tour))

    def action_reveal(self) -> None:
        cell, deal = self.looks.cursor, self.round.deal
        if deal and not self.round.dealt and not self._dealing:
            self._dealing = True
            self._say(Remark("Dealing…"))
            self.run_worker(self._deal(deal, cell))
        else:
            self._move(partial(self.round.dig, cell))

    def action_flag(self) -> None:
        flagged = self.looks.cursor in self.round.position.marks
        self._move(partial(self.round.unmark if flagged else self.round.mark, self.looks.cursor))

    def action_hint(self) -> None:
        if not self.round.dealt:
            self._say(Remark("The first cell is always safe: reveal any."))
        elif not self.round.outcome:
            self._say(Remark("Thinking…"))
            self._think("remark", self.round.position, self._remarking(coaching.hint, select=True))

    def action_chances(self) -> None:
        self._overlay = not self._overlay
        self._update_overlay()
        self._show()

    def action_new(self) -> None:
        if not self._dealing:
            self.looks.round, self._began, self._ended = self.round.next(), None, None
            self._drop_thoughts()
            self._update_overlay()
            self._say(panels.welcome(self.round))

    def action_interrupt(self) -> None:
        self.exit(return_code=console.INTERRUPTED)

    async def _deal(self, deal: Deal, first: Cell) -> None:
        try:
            board = await asyncio.to_thread(replace(deal, time_limit=self._patience).board, first)
        except Error as error:
            self._say(Remark(f"No board was dealt: {error}."))
            return
        finally:
            self._dealing = False
        self._move(partial(self.round.open, board))

    def _move(self, move: Callable[[], object]) -> None:
        if self.round.outcome or self._dealing:
            return
        before = self.round.position
        try:
            move()
        except Error as error:
            self._say(Remark(f"{str(error)[:1].upper()}{str(error)[1:]}."))
            return
        self.round.finish()
        self._began = self._began or time.monotonic()
        self._ended = time.monotonic() if self.round.outcome else None
        self._drop_thoughts()
        self._update_overlay()
        self._say(panels.ending(self.round, self._seconds))
        if (hit := self.round.hit) is not None:
            self._think("remark", before, self._remarking(partial(coaching.verdict, hit=hit)))

    def _update_overlay(self) -> None:
        def work(analysis: Analysis) -> Callable[[], None]:
            for part in ("safe", "mines", "probabilities"):  # now, and not while drawing
                getattr(analysis, part)
            return lambda: setattr(self.looks, "chances", analysis if self._overlay else None)

        if self._overlay and self.round.dealt and not self.round.outcome:
            # The old chances stay only if they still hold, which they do after a flag.
            old = self.looks.chances
            if old is not None and old.position.numbers == self.round.position.numbers:
                return
            self._think("overlay", self.round.position, work)
        self.looks.chances = None

    def _remarking(
        self, advise: Callable[[Analysis], Remark], select: bool = False
    ) -> Callable[[Analysis], Callable[[], None]]:
        return lambda analysis: partial(self._say, advise(analysis), select)

    def _think(
        self, topic: str, position: Position, work: Callable[[Analysis], Callable[[], None]]
    ) -> None:
        """Run `work` in a thread, then what it returns, unless the game has moved on."""
        if topic in self._deadlines:
            self._deadlines[topic].expire()
        deadline = self._deadlines[topic] = Deadline(self._patience)

        async def think() -> None:
            apply = await asyncio.to_thread(work, Analysis(position, deadline))
            if self._deadlines.get(topic) is deadline:
                apply()
                self._show()

        self.run_worker(think())

    def _drop_thoughts(self) -> None:
        while self._deadlines:
            self._deadlines.popitem()[1].expire()

    def _say(self, remark: Remark, select: bool = False) -> None:
        self.looks.remark = remark
        if select and remark.cell is not None:
            self._select(remark.cell)
        self._show()

    def _select(self, cell: Cell) -> None:
        self.looks.cursor = cell
        self.field.follow()
        self._show()

    @property
    def _seconds(self) -> float:
        return 0 if self._began is None else (self._ended or time.monotonic()) - self._began

    def _show(self) -> None:
        self.field.refresh()
        self._show_status()
        for panel in self.query("#remark").results(Static):
            panel.update(panels.remark(self.looks))
        for panel in self.query("#neighbours").results(Static):
            panel.update(panels.neighbours(self.looks))

    def _show_status(self) -> None:
        for panel in self.query("#status").results(Static):
            panel.update(panels.status(self.looks, self._seconds), layout=False)
