"""What the referee found. The fields are named as the JSON keys are."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias, get_args

from mswp.explain.text.words import counted, odds
from mswp.moves import Action, Move
from mswp.solver.report import Report

Verdict: TypeAlias = Literal[
    "proved", "allowed", "fair", "illegal", "unforced", "needless", "probe", "undecided"
]

FAULTS = ("illegal", "unforced", "needless", "probe")
_WORDS = {  # for one move, and for several
    "proved": ("proved", "proved"),
    "allowed": ("allowed", "allowed"),
    "fair": ("fair guess", "fair guesses"),
    "illegal": ("illegal", "illegal"),
    "unforced": ("not forced", "not forced"),
    "needless": ("needless guess", "needless guesses"),
    "probe": ("probe", "probes"),
    "undecided": ("undecided", "undecided"),
}
_SWAPPED = "columns and rows look swapped: a move gives the column first, then the row"


@dataclass(frozen=True, slots=True)
class Ruling:
    """One move. A fair guess has its `risk` of being wrong, and the `safest` of its kind."""

    line: int
    action: Action
    cell: str
    guess: bool
    verdict: Verdict
    why: str | None = None
    risk: float | None = None
    safest: float | None = None
    exact: bool | None = None

    def __str__(self) -> str:
        why = self.why
        if self.risk is not None and self.safest is not None:
            why = f"risk {odds(self.risk)}, safest {odds(self.safest)}"
            if not self.exact:
                why += " (estimates)"
        move = Move(self.action, self.cell, self.guess)
        return ": ".join(filter(None, [str(move), _WORDS[self.verdict][0], why]))


@dataclass(frozen=True)
class Ending:
    """The last line, and the outcome that it claims."""

    line: int | None
    claim: str | None
    verdict: Literal["right", "wrong", "missing", "undecided"]
    why: str | None = None


@dataclass(frozen=True)
class JudgedGame:
    """One game. `board` counts from 1, and `outcome` is won, lost or unfinished."""

    board: int
    outcome: str
    swapped: bool
    ending: Ending
    moves: tuple[Ruling, ...]

    @property
    def faults(self) -> int:
        bad_end = self.ending.verdict in ("wrong", "missing")
        return sum(move.verdict in FAULTS for move in self.moves) + bad_end

    @property
    def undecided(self) -> int:
        """The moves that could not be judged, and an end that the player or the judge left open."""
        end = self.ending
        open_end = end.verdict == "undecided" or (end.claim, end.verdict) == ("undecided", "right")
        return sum(move.verdict == "undecided" for move in self.moves) + open_end


@dataclass(frozen=True)
class Transcript:
    """One file's games, or the `error` that kept it from being read."""

    name: str
    games: tuple[JudgedGame, ...]
    error: str | None = None

    @property
    def faults(self) -> int:
        return sum(game.faults for game in self.games)

    @property
    def undecided(self) -> int:
        return sum(game.undecided for game in self.games)

    @property
    def status(self) -> int:
        """The exit status of `mswp replay` for this file alone."""
        return 2 if self.error else 1 if self.faults else 3 if self.undecided else 0

    def details(self) -> Iterator[str]:
        """A line for all but the moves that are proved or allowed."""
        name = _printable(self.name)
        for game in self.games:
            for move in game.moves:
                if move.verdict not in ("proved", "allowed"):
                    yield f"{name}:{move.line}: {move}"
            where = f"{name}: board {game.board}" if len(self.games) > 1 else name
            if (end := game.ending).verdict == "missing":
                yield f"{where}: {end.why}"
            elif end.verdict != "right":
                claim = f"game {end.claim}: " if end.claim else ""
                yield f"{name}:{end.line}: {claim}{end.verdict}: {end.why}"
            if game.swapped:
                yield f"{where}: {_SWAPPED}"

    def summary(self) -> str:
        if self.error:
            return f"{_printable(self.name)}: unreadable"
        verdicts: Counter[str] = Counter(move.verdict for game in self.games for move in game.moves)
        outcomes = Counter(game.outcome for game in self.games)
        endings = Counter(game.ending.verdict for game in self.games)
        parts = [f"{n} {words[n > 1]}" for key, words in _WORDS.items() if (n := verdicts[key])]
        parts += [counted(n, f"{key} last line") for key, n in endings.items() if key != "right"]
        if any(game.swapped for game in self.games):
            parts.append("columns and rows look swapped")
        head = "undecided" if self.undecided else "ok"
        if self.faults:
            head = counted(self.faults, "fault")
        several = len(self.games) > 1
        results = ", ".join(f"{n} {key}" if several else key for key, n in outcomes.items())
        return f"{_printable(self.name)}: {head}; {results}; {', '.join(parts) or 'no moves'}"

    def row(self) -> dict[str, Any]:
        """Its line in a gradebook."""
        verdicts = Counter[str](move.verdict for game in self.games for move in game.moves)
        outcomes = Counter(game.outcome for game in self.games)
        endings = self.faults - sum(verdicts[fault] for fault in FAULTS)
        return (
            {"file": self.name, "status": self.status, "games": len(self.games)}
            | {outcome: outcomes[outcome] for outcome in ("won", "lost", "unfinished")}
            | {"faults": self.faults, "undecided": self.undecided}
            | {key: verdicts[key] for key in get_args(Verdict) if key != "undecided"}
            | {"ending": endings, "error": self.error}
        )


@dataclass(frozen=True, repr=False)
class Replay(Report):
    """The result of `replay`. The solver passed if `faults` and `undecided` are both 0.

    Attributes:
        files: One entry for each transcript, with its `name`, `error`, `games`, exit `status` and
            `summary()`. Games and moves have the keys of the JSON output as attributes.
    """

    files: tuple[Transcript, ...]

    @property
    def faults(self) -> int:
        """The number of faults in all files."""
        return sum(file.faults for file in self.files)

    @property
    def undecided(self) -> int:
        """The number of moves and endings that are undecided."""
        return sum(file.undecided for file in self.files)

    def as_dict(self) -> dict[str, Any]:
        files = [
            {
                "name": file.name,
                "error": file.error,
                "faults": file.faults,
                "undecided": file.undecided,
                "games": [
                    game | {"moves": list(game["moves"])} for game in map(asdict, file.games)
                ],
            }
            for file in self.files
        ]
        return {"faults": self.faults, "undecided": self.undecided, "files": files}

    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of the CSV output, as dictionaries."""
        return [file.row() for file in self.files]

    def lines(self) -> Iterator[str]:
        if details := [line for file in self.files for line in file.details()]:
            yield from (*details, "")
        yield from (file.summary() for file in self.files)

    def __repr__(self) -> str:
        sizes = f"{counted(len(self.files), 'file')}, {counted(self.faults, 'fault')}"
        return f"<Replay: {sizes}, {self.undecided} undecided>"


def _printable(name: str) -> str:
    return name if name.isprintable() else json.dumps(name)
