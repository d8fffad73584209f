"""The three tabs, and the commands that the page may send."""

import inspect
import re
import threading
from contextlib import suppress
from itertools import count
from typing import TypeAlias
from weakref import WeakKeyDictionary

from mswp.board import Board
from mswp.cells import Graph
from mswp.errors import Error, collected_notes, unknown_name
from mswp.generator import generate
from mswp.limits import Deadline
from mswp.play import GameSession
from mswp.plugin.entries import Entry
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins, registry
from mswp.plugin.topologies import LEVELS
from mswp.position import Position
from mswp.solver.player import solve
from mswp.solver.puzzles import playable
from mswp.web import downloads, limits
from mswp.web.analyse_tab import AnalyseTab
from mswp.web.arguments import Arguments
from mswp.web.events import EventStream, Job
from mswp.web.play_tab import PlayTab
from mswp.web.recent import Document, RecentWork, new_document
from mswp.web.steps_tab import StepsTab
from mswp.web.uploads import open_upload
from mswp.web.wording import for_page

Tab: TypeAlias = AnalyseTab | PlayTab | StepsTab

# A job starts with these parts empty, so that nothing stale stays beside its picture.
_ANSWERS = dict.fromkeys(["findings", "advice", "guesses", "page", "fault"])
_EXAMPLE_SEED = 15
# The page says these things itself, from the position as it is now.
_NEEDLESS_NOTE = re.compile("number of mines is not read|board has no mines|could not be read: ")


class Workbench:
    """One command at a time changes a tab. Then a job draws it, and cancels the job before."""

    COMMANDS = (
        "show",
        "open",
        "example",
        "to-analyse",
        "to-play",
        "to-solve",
        "to-review",
        "dismiss",
        "restore",
        "forget",
    )

    def __init__(self, plugins: Plugins = ()) -> None:
        self.registry = registry(plugins)
        self.feed = EventStream()
        self._recent = RecentWork(lambda failure: self.feed.show(unkept=failure))
        self._lock = threading.Lock()
        self._job: Job | None = None
        self._revision = 0
        self._board_ids: WeakKeyDictionary[Graph, int] = WeakKeyDictionary()
        self._numbers = count(1)
        self._shown = "analyse"
        with self.registry.active():
            self._analyse_tab, self._play_tab, self._steps_tab = AnalyseTab(), PlayTab(), StepsTab()
            self._tabs: dict[str, Tab] = {
                "analyse": self._analyse_tab,
                "play": self._play_tab,
                "steps": self._steps_tab,
            }
            self.feed.show(catalogue=self._catalogue(), unkept="")
            self._refresh()

    def _catalogue(self) -> dict[str, object]:
        """What the dialogs offer, so that plugins appear by themselves."""
        kinds = {
            kind: list(map(_catalogue_entry, self.registry.all(kind)))
            for kind in ("topology", "parser", "clue", "law")
        }
        return {**kinds, "levels": LEVELS, "upload": limits.UPLOAD_BYTES}

    def command(self, name: str, fields: Arguments) -> dict[str, object]:
        """Carry it out for the field `tab`. The reply names the revision that will show it."""
        with self._lock, self.registry.active():
            tab = self._tab(fields)
            if name in self.COMMANDS:
                self._shown = getattr(self, f"_{name.replace('-', '_')}")(tab, fields)
            elif name not in tab.COMMANDS:
                raise unknown_name("command", name, [*self.COMMANDS, *tab.COMMANDS])
            elif fields.text("cell") and fields.number("sheet") != self._board_id(tab):
                raise Error("the board has changed since that click")
            else:
                getattr(tab, name)(fields)
                self._shown = fields.text("tab")
            self._refresh()
            shown = self._tabs[self._shown]
            if name not in ("show", "forget") and (snapshot := shown.snapshot()):
                self._recent.keep(self._shown, shown.document, snapshot)
            return {"revision": self._revision}

    def start(self, fields: Arguments) -> None:
        """Open what the command line names, under the tab that suits it."""
        with self._lock, self.registry.active():
            self._shown = self._open(None, fields)
            self._refresh()

    def question(self, name: str, fields: Arguments) -> dict[str, object] | bytes:
        """It changes nothing, so commands do not wait for it."""
        with self.registry.active():
            if name == "explain":
                return self._analyse_tab.explain(fields)
            if name == "screenshot":
                return self._screenshot()
            if name == "recent":
                return {"entries": self._recent.entries(), "folder": str(self._recent.folder)}
            if name not in ("formats", "file"):
                raise Error(f"there is no question {name!r:.60}")
            with self._lock:
                subjects = self._tab(fields).subjects()
            if name == "formats":
                return {"subjects": downloads.formats(subjects)}
            return downloads.written(subjects, fields.text("subject"), fields.text("format"))

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        self._recent.flush()
        self.feed.close()

    def _tab(self, fields: Arguments) -> Tab:
        if (name := fields.text("tab")) not in self._tabs:
            raise unknown_name("tab", name, self._tabs)
        return self._tabs[name]

    def _board_id(self, tab: Tab) -> int:
        """A number for the tab's graph, so that a late click never lands on the next board."""
        if isinstance(tab, StepsTab):
            return 0
        return self._board_ids.setdefault(tab.position.graph, next(self._numbers))

    def _refresh(self) -> None:
        if self._job:
            self._job.cancel()
        self._revision += 1
        tab = self._tabs[self._shown]
        view = {
            "tab": self._shown,
            "revision": self._revision,
            "sheet": self._board_id(tab),
            "document": tab.document["id"],
            **tab.panel(),
        }
        if tab.document["dismissed"]:
            view["notes"] = []
        self._job = Job(self.feed, tab.SECONDS, view=view, **_ANSWERS)
        self._job.start(tab.work())

    def _screenshot(self) -> bytes:
        shot = self._analyse_tab.position.graph.graph.get("screenshot")
        if not (isinstance(shot, dict) and isinstance(data := shot.get("data"), bytes)):
            raise Error("this position was not read from a screenshot")
        return data

    # Each of these commands returns the tab to show.

    def _show(self, tab: Tab, fields: Arguments) -> str:
        return fields.text("tab")

    def _dismiss(self, tab: Tab, fields: Arguments) -> str:
        tab.document["dismissed"] = True
        return fields.text("tab")

    def _open(self, tab: Tab | None, fields: Arguments) -> str:
        document = new_document(fields.text("name"))
        with collected_notes() as notes:
            item = open_upload(fields)
            name = _tab_for(item, fields.text("tab"), bool(fields.text("spec")))
            if name != "analyse":
                (self._play_tab if name == "play" else self._steps_tab).open(item, fields, document)
            elif not isinstance(item, Recording):
                self._analyse_tab.open(item, fields, document)
                if fields.text("tab") in ("play", "steps"):
                    notes.append("This position has no mines to play, so it opened under Analyse.")
        wanted = (for_page(text) for text in notes if not _NEEDLESS_NOTE.search(text))
        document["notes"] = list(dict.fromkeys(wanted))
        return name

    def _restore(self, tab: Tab, fields: Arguments) -> str:
        name, state = self._recent.load(fields.text("key"))
        self._tabs[name].restore(state)
        self._recent.adopt(fields.text("key"), name, self._tabs[name].document)
        return name

    def _forget(self, tab: Tab, fields: Arguments) -> str:
        self._recent.clear()
        return fields.text("tab")

    def _example(self, tab: Tab, fields: Arguments) -> str:
        board = generate("expert", seed=_EXAMPLE_SEED, start="opening")[0]
        position = solve(board, engine="count", guess=False).position
        self._analyse_tab.open(position, fields, new_document("The example"))
        return "analyse"

    def _to_analyse(self, tab: Tab, fields: Arguments) -> str:
        self._analyse_tab.open(self._play_tab.position, fields, _same_name(tab))
        return "analyse"

    def _to_play(self, tab: Tab, fields: Arguments) -> str:
        self._play_tab.open(self._analyse_tab.playable, fields, _same_name(tab))
        return "play"

    def _to_solve(self, tab: Tab, fields: Arguments) -> str:
        if tab is self._play_tab:
            self._steps_tab.show(self._play_tab.finished().board, _same_name(tab))
        else:
            self._steps_tab.open(self._analyse_tab.playable, fields, _same_name(tab))
        return "steps"

    def _to_review(self, tab: Tab, fields: Arguments) -> str:
        self._steps_tab.show(self._play_tab.finished(), _same_name(tab))
        return "steps"


def _same_name(tab: Tab) -> Document:
    """A document for what moves from this tab to another."""
    return new_document(tab.document["name"])


def _catalogue_entry(entry: Entry) -> dict[str, object]:
    sides = []
    if entry.kind == "topology":
        with suppress(ValueError):  # a compiled function may have no signature
            given = inspect.signature(entry.function).parameters.values()
            sides = [p.name for p in given if p.default is p.empty and p.kind < p.KEYWORD_ONLY]
    return {"name": entry.name, "help": entry.help, "sides": sides}


def _tab_for(item: Board | Position | Recording, asked: str, is_spec: bool) -> str:
    """The tab to open something under: the one that was `asked` for, if that can take it."""
    if isinstance(item, Recording):
        if asked == "play":
            return asked
        over = item.foreign or GameSession.resume(item).outcome
        return "steps" if over or asked == "steps" else "play"
    if isinstance(item, Position) and asked != "analyse" and not _can_be_played(item):
        return "analyse"
    return asked or ("play" if item.total and (is_spec or isinstance(item, Board)) else "analyse")


def _can_be_played(position: Position) -> bool:
    """Whether it is an empty board to deal on, or a puzzle whose mines are known."""
    if position.beyond or "screenshot" in position.graph.graph:
        return False
    try:
        if position.numbers or position.clues or position.marks:
            playable(position, "this", Deadline(limits.DEAL_SECONDS))
    except Error:
        return False
    return True
