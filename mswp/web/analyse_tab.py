"""The tab Analyse: a position to edit, and all that follows from it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mswp.board import Board
from mswp.cells import Cell, cell_name, cells_of
from mswp.display.view import View
from mswp.errors import Undecided
from mswp.explain.text.words import counted, listed, mention
from mswp.game import Game
from mswp.limits import Deadline
from mswp.play.loss import exploded_cell, judge_loss
from mswp.plugin.topologies import topology
from mswp.position import Position, copy_unchecked
from mswp.rules import NONE
from mswp.solver.analyser import lazy_analysis
from mswp.solver.analysis import Analysis
from mswp.solver.hints import steps_to
from mswp.web import limits
from mswp.web.arguments import Arguments, indices
from mswp.web.board_parts import draw
from mswp.web.cards import advise, findings, refuted_assumption, steps_for_page
from mswp.web.events import Job
from mswp.web.position_editor import EditorState, UndoHistory
from mswp.web.recent import Document, Snapshot

_IDLE_SECONDS = 0.1  # without an edit, before the search for advice takes the processor


class AnalyseTab:
    COMMANDS = ("edit", "flag", "assume", "total", "cut", "undo", "redo", "candidate")
    SECONDS = limits.ANALYSIS_SECONDS

    def __init__(self) -> None:
        self.history = UndoHistory(EditorState(Position(topology("intermediate"), total=40)))
        self._stroke = ""
        self._candidates: tuple[EditorState, list[Cell]] = self.history.state, []
        self._answer: tuple[EditorState, Analysis] | None = None
        self._question = Deadline()

    @property
    def position(self) -> Position:
        return self.history.state.position

    @property
    def document(self) -> Document:
        return self.history.state.document

    @property
    def _fresh(self) -> bool:
        return self.history.state.opened is None and not self.history.past

    def open(self, item: Board | Position, fields: Arguments, document: Document) -> None:
        """Undo brings back what it replaces."""
        board = item if isinstance(item, Board) else None
        position = Game(item).position if isinstance(item, Board) else copy_unchecked(item)
        self._change(EditorState(position, {}, document, position, board))

    def snapshot(self) -> Snapshot | None:
        past, state, future = self.history.past, self.history.state, self.history.future
        if self._fresh and not future:
            return None
        states = [*past, state, *future]
        edits = sum(one.document is state.document for one in past)
        return Snapshot(
            ", ".join([*View(state.position).caption, counted(edits, "edit")]),
            {"states": [vars(one) for one in states], "current": len(past)},
            [one.position.graph for one in states],
        )

    def restore(self, kept: dict[str, Any]) -> None:
        states, current = [EditorState(**one) for one in kept["states"]], kept["current"]
        self.history, self._stroke = UndoHistory(states[current]), ""
        self.history.past.extend(states[:current])
        self.history.future.extend(states[current + 1 :])

    @property
    def playable(self) -> Board | Position:
        """The board that was opened, as long as it is on screen unchanged, or else the position."""
        state = self.history.state
        return state.board if state.board and state.opened == state.position else state.position

    def edit(self, fields: Arguments) -> None:
        cell = fields.cell(self.position.graph)
        self._change(self.history.state.edited(cell, fields.text("what")), fields.text("stroke"))

    def flag(self, fields: Arguments) -> None:
        """Set a flag or take it off. Only with `over` does it replace what a cell shows."""
        state, cell = self.history.state, fields.cell(self.position.graph)
        replaces = fields.text("over") and not state.is_hidden(cell)
        self._change(state.edited(cell, "flag") if replaces else state.flagged(cell))

    def assume(self, fields: Arguments) -> None:
        cell = fields.cell(self.position.graph)
        self._change(self.history.state.assuming(cell, fields.text("what")))

    def total(self, fields: Arguments) -> None:
        self._change(self.history.state.with_total(fields.number("mines")), fields.text("stroke"))

    def cut(self, fields: Arguments) -> None:
        self._change(self.history.state.with_cut(fields.text("sides")))

    def _change(self, state: EditorState, stroke: str = "") -> None:
        """Changes of the same `stroke` are undone together."""
        if state != self.history.state:
            self.history.change(state, joined=bool(stroke) and stroke == self._stroke)
            self._stroke = stroke

    def undo(self, fields: Arguments) -> None:
        self.history.undo()
        self._stroke = ""

    def redo(self, fields: Arguments) -> None:
        self.history.redo()

    def candidate(self, fields: Arguments) -> None:
        """Play this cell out too, until the next edit."""
        cell = fields.cell(self.position.graph)
        if self.history.state.is_hidden(cell):
            self._candidates = self.history.state, [*self._named(), cell]

    def _named(self) -> list[Cell]:
        state, cells = self._candidates
        return cells if state is self.history.state else []

    def subjects(self) -> dict[str, object]:
        state, deadline = self.history.state, Deadline(self.SECONDS)
        analysis = lazy_analysis(state.position, deadline, assume=state.assume)
        return {"position": state.position, "analysis": analysis}

    def panel(self) -> dict[str, object]:
        state, position = self.history.state, self.position
        index, rules = cells_of(position.graph).index, position.variant
        kinds = [*rules.clue_rules, *rules.mine_rules]
        as_read = state.opened is not None and _same_clues(state.opened, position)
        return {
            "notes": [*(self.document["notes"] if as_read else ()), *_unread_note(position)],
            "fresh": self._fresh,
            "has_mines": isinstance(self.playable, Board),
            "total": position.total,
            "cut": View(position).cut_sides if position.beyond else [],
            "marks": len(position.marks),
            "kinds": [kind.name for kind in kinds if kind != NONE],
            "assumed": [(index[c], cell_name(c), what) for c, what in state.assume.items()],
            "undo": bool(self.history.past),
            "redo": bool(self.history.future),
            "screenshot": _screenshot(position, as_read),
        }

    def work(self) -> Callable[[Job], None]:
        self._question.expire()
        return partial(self._analyse, self.history.state, None if self._fresh else self._named())

    def _analyse(self, state: EditorState, named: list[Cell] | None, job: Job) -> None:
        """`named` holds the user's own candidates, or is None if no advice is wanted."""
        analysis = lazy_analysis(state.position, job.deadline, assume=state.assume)
        show = partial(draw, job, kept=state.position, assumed=state.assume)
        with job.meanwhile(lambda: show(analysis.position, working="Analysing")):
            found = findings(analysis)
            refuted = analysis.consistent is False and refuted_assumption(state, job.deadline)
            if (exploded := exploded_cell(analysis.position)) and analysis.consistent:
                verdict = judge_loss(analysis, exploded, job.deadline).text
                found["text"] = f"{verdict} {found['text']}".strip()
        self._answer = self._answer if job.cancelled.is_set() else (state, analysis)
        if refuted:  # the picture of the analysis would blame the clues
            show(analysis.position, findings=refuted, working="")
            return
        show(analysis, findings=found, working="Looking for the best move")
        settled = analysis.consistent and not analysis.undecided
        if settled and named is not None and not job.cancelled.wait(_IDLE_SECONDS):
            advise(analysis, named, job)
        job.show(working="")

    def explain(self, fields: Arguments) -> dict[str, object]:
        """What is known of one cell. A newer question or an edit cancels this one."""
        self._question.expire()
        self._question = deadline = Deadline(limits.STEPS_SECONDS)
        if not self._answer or self._answer[0] is not self.history.state:
            return {}
        state, analysis = self._answer
        position = analysis.position
        cell = fields.cell(position.graph)
        forced = (cell in analysis.safe or cell in analysis.mines) and cell not in position.known
        reply: dict[str, object] = {"hidden": state.is_hidden(cell), "steps": []}
        if forced:
            try:
                reply["steps"] = steps_for_page(position, steps_to(position, cell, deadline))
            except Undecided as error:
                reply["stopped"] = f"Its steps were not found: {error}."
        return reply


def _same_clues(one: Position, other: Position) -> bool:
    """Whether what was said about reading one position still holds for the other."""
    return (one.numbers, one.clues, one.beyond) == (other.numbers, other.clues, other.beyond)


def _unread_note(position: Position) -> list[str]:
    names = [mention(cell) for cell in position.graph if cell in position.unread]
    if not names:
        return []
    return [
        f"{counted(len(names), 'cell')} could not be read: {listed(names, 'cells')}. "
        "Such a cell has a dashed frame, and is taken as hidden until you enter what it shows."
    ]


def _screenshot(position: Position, unchanged: bool) -> dict[str, object] | None:
    """Once a number is corrected, any conflict that is left points at its own clues."""
    shot, size = (position.graph.graph.get(key) for key in ("screenshot", "width"))
    if not (isinstance(shot, dict) and isinstance(shot.get("data"), bytes) and size):
        return None
    misread = shot.get("doubtful", ()) if unchanged else ()
    return {
        "id": id(shot["data"]),
        "box": list(map(float, shot["box"])),
        "columns": size,
        "rows": len(position.graph) // size,
        "doubtful": indices(position.graph, {*misread, *position.unread}),
        "total": shot.get("total"),
    }
