"""From a board and transcripts to a report."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import PureWindowsPath
from typing import Any, TypeAlias

from mswp.board import Board
from mswp.errors import Error
from mswp.explain.text.words import counted
from mswp.game import as_board
from mswp.judge import transcript
from mswp.judge.referee import Referee
from mswp.judge.report import Ending, JudgedGame, Replay, Transcript
from mswp.judge.transcript import Section
from mswp.limits import Deadline
from mswp.moves import Move
from mswp.notation import CellParser
from mswp.plugin import source
from mswp.plugin.loader import File, load_all
from mswp.plugin.registry import Plugins
from mswp.plugin.rule_lookup import variant as variant_of
from mswp.plugin.rule_lookup import with_variant
from mswp.position import Position
from mswp.solver.puzzles import playable
from mswp.solver.solution import Solution

Moves: TypeAlias = File | Solution | Iterable[Move | str]

# What swapping columns and rows does to a transcript. It causes no probe and no needless guess.
_SWAP_SYMPTOMS = ("illegal", "unforced")


def replay(
    board: Board | File,
    *moves: Moves,
    time_limit: float | None = None,
    parser: str | None = None,
    topology: str | None = None,
    total: int | None = None,
    symbols: str | None = None,
    variant: str | Iterable[str] | None = None,
    plugins: Plugins = (),
) -> Replay:
    """Judge every move of a solver's transcripts, and return the `Replay`.

    `parser`, `topology`, `total`, `symbols`, `variant` and `plugins` are passed to `load_all`.

    Args:
        board: A board, or a file of boards.
        *moves: The transcripts. Each is a path, bytes, a solution, or a list of lines or moves.
        time_limit: The seconds allowed for each game.

    Raises:
        Error: If the board or a transcript cannot be read.
    """
    if not moves:
        raise Error("there is no transcript to replay: pass one after the board")
    reading = {"parser": parser, "topology": topology, "total": total, "symbols": symbols}
    replayer = Replayer(board, time_limit, variant=variant, plugins=plugins, **reading)
    return Replay(tuple(map(replayer.judge, moves)))


class Replayer:
    """Judges transcripts of one board, or of one file of boards."""

    def __init__(self, board: Board | File, time_limit: float | None, **reading: Any) -> None:
        self._time_limit = time_limit
        self._file = os.fspath(board) if isinstance(board, str | os.PathLike) else ""
        if isinstance(board, Board):
            rules = variant_of(reading.get("variant"), plugins=reading.get("plugins", ()))
            self._boards = [as_board(with_variant(board, rules), "this")]
        elif self._file or isinstance(board, str | bytes):
            name = self._file or "the input"
            self._boards = list(_load_boards(load_all(board, **reading), name, time_limit))
        else:
            raise Error(f"replay needs a Board, with its mines, not a {type(board).__name__}")
        graphs = {board.graph for board in self._boards}  # a deck's boards share theirs
        self._names = {graph: CellParser(graph) for graph in graphs}

    def judge(self, moves: Moves) -> Transcript:
        file = open_moves(moves)
        pairs = all(names.pairs for names in self._names.values())
        sections = transcript.read(file, pairs=pairs, deck=len(self._boards) > 1)
        games, played = [], set()
        for n, section in self._paired(sections, file):
            games.append(_repeated(n, section) if n in played else self._play(n, section))
            played.add(n)
        return Transcript(file.name, tuple(games))

    def _paired(self, sections: list[Section], file: source.Source) -> list[tuple[int, Section]]:
        """Each game with its board's number, by `# board NAME` or else in order."""
        count = len(self._boards)
        games = [section for section in sections if section.statements]
        own = self._by_name(games, os.path.abspath) or self._by_name(games, _base_name)
        if own and max(n for n, _ in own) <= count:
            if others := len(games) - len(own):
                file.note(f"skipped {counted(others, 'game')} on other boards")
        elif len(games) == count:
            own = list(enumerate(games, 1))
        else:
            sizes = f"{counted(len(games), 'game')} for {counted(count, 'board')}"
            remedy = "put `# board FILE` before each, or `# board FILE:N` for board N of a file"
            raise Error(f"{file.name}: it holds {sizes}: {remedy}")
        # A board that the transcript leaves out has no last line, which is a fault.
        left_out = set(range(1, count + 1)).difference(n for n, _ in own)
        return own + [(n, Section()) for n in sorted(left_out)]

    def _by_name(
        self, games: list[Section], key: Callable[[str], str]
    ) -> list[tuple[int, Section]]:
        """The games whose header names the board's file, unless two different names do."""
        found, names = [], set()
        for game in games:
            name, number = game.name or "", 1
            if name != self._file and (numbered := re.fullmatch(r"(.*):([1-9][0-9]{0,8})", name)):
                name, number = numbered[1], int(numbered[2])
            if name and self._file and key(name) == key(self._file):
                found.append((number, game))
                names.add(os.path.normpath(name))
        return found if len(names) == 1 else []

    def _play(self, number: int, section: Section) -> JudgedGame:
        board, deadline = self._boards[number - 1], Deadline(self._time_limit)
        names = self._names[board.graph]
        with deadline.enforced():  # a plugin's rule is compiled here, and checks no clock
            judge = Referee(board, names, deadline, swapped=False)
        moves = tuple(judge.rulings(section.statements))
        symptoms = sum(m.verdict in _SWAP_SYMPTOMS for m in moves) + (
            judge.ending.verdict == "wrong"
        )
        swapped = False
        if symptoms and names.pairs:
            # It looks swapped if reading it the other way round leaves a quarter of that at most.
            other, limit = Referee(board, names, deadline, swapped=True), symptoms // 4
            doubtful = (*_SWAP_SYMPTOMS, "undecided")
            left = (m for m in other.rulings(section.statements) if m.verdict in doubtful)
            found = len(list(islice(left, limit + 1)))
            swapped = found + (other.ending.verdict in ("wrong", "undecided")) <= limit
        return JudgedGame(number, judge.outcome, swapped, judge.ending, moves)


def _load_boards(
    items: Iterator[Board | Position], name: str, time_limit: float | None
) -> Iterator[Board]:
    """The time limit holds for each board."""
    while True:
        with (deadline := Deadline(time_limit)).enforced():
            if (item := next(items, None)) is None:
                return
            board = playable(item, name, deadline)
        yield board


def _repeated(number: int, section: Section) -> JudgedGame:
    """A second game on a board is not played, since its player has seen the mines."""
    last = section.statements[-1]
    why = f"board {number} is played again, and only its first game counts"
    ending = Ending(last.line, last.text if section.ended else None, "wrong", why)
    return JudgedGame(number, "unfinished", False, ending, ())


def _base_name(path: str) -> str:
    return PureWindowsPath(path).name  # which takes either kind of slash


def open_moves(moves: Moves) -> source.Source:
    if isinstance(moves, str | os.PathLike):
        return source.Source(*source.read(moves))
    if isinstance(moves, bytes):
        return source.Source("moves", moves)
    if not isinstance(moves, Iterable):
        raise Error(f"expected a path, bytes, a solution or lines, not {type(moves).__name__}")
    lines = [str(move).rstrip("\r\n") for move in moves]
    lines += [f"game {moves.outcome}"] if isinstance(moves, Solution) else []
    return source.Source("moves", "\n".join(lines).encode(errors="backslashreplace"))
