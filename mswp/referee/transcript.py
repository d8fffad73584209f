"""Reading transcripts: the lines that `solve` prints, as people save them, and its JSON."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

from mswp.errors import ParseError
from mswp.host.source import Source
from mswp.moves import Action, Outcome

_ACTIONS: dict[str, Action] = {action: action for action in get_args(Action)}
_OUTCOMES: tuple[str, ...] = get_args(Outcome)
_FORMS = "reveal CELL, mark CELL, unmark CELL, guess reveal CELL, guess mark CELL or game OUTCOME"

# Spreadsheets put separators and quotes around words, and around whole lines.
_GAP = r"""[\s,;"']"""
_WORD = re.compile(rf"{_GAP}*([a-z]+)(?=$|{_GAP}|[(\[:.!#])", re.IGNORECASE | re.ASCII)
_EMPTY = re.compile(rf"{_GAP}*(#.*|mswp: .*)?")
_HEADER = re.compile(rf"{_GAP}*#[\s,;]*board[\s,;]+(.*?){_GAP}*")
_SPACES = re.compile(r"[^\S\n]")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class Entry(NamedTuple):
    """A move, or a last line (whose action is None). `text` is what follows the first words."""

    line: int
    action: Action | None
    text: str
    guess: bool = False


@dataclass
class Section:
    """One game's entries, and the NAME of the `# board NAME` before them."""

    name: str | None = None
    entries: list[Entry] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return bool(self.entries) and self.entries[-1].action is None


def read(source: Source, *, numbered: bool, deck: bool) -> list[Section]:
    """The games in a file. Cells are `numbered` on a lattice, and a `deck` has several boards."""
    try:
        is_json = re.match(r'\s*\{\s*"', text := _text(source))
        sections = _from_json(text) if is_json else _from_lines(text, source, numbered, deck)
        if not any(section.entries for section in sections):
            raise ParseError(f"there is no move in this file: a line is {_FORMS}")
        return sections
    except ParseError as error:
        error.file = source.name
        raise


def _text(source: Source) -> str:
    try:
        return _COLOURS.sub("", source.text)
    except ParseError:  # whose cure is for boards
        raise ParseError("this is binary data: save the moves as plain text") from None


def _from_lines(text: str, source: Source, numbered: bool, deck: bool) -> list[Section]:
    sections = [Section()]
    skipped = []
    for number, line in enumerate(_SPACES.sub(" ", text).split("\n"), 1):
        last = sections[-1]
        between_games = last.ended or not last.entries
        if header := _HEADER.fullmatch(line):
            # Elsewhere it is a comment, such as the reason for a cell that is named `board`.
            if last.ended or (last.entries and deck and re.search(r":\d+$", header[1])):
                sections.append(Section(header[1]))
            elif not last.entries:
                last.name = last.name or header[1]
        elif not _EMPTY.fullmatch(line):
            entry = _entry(number, line)
            if between_games and _is_title(line, entry, numbered):
                skipped.append(number)
            elif entry is None:
                raise _unreadable(number, line)
            elif deck and last.ended:
                sections.append(Section(None, [entry]))
            else:
                last.entries.append(entry)
    if skipped and any(section.entries for section in sections):
        more = f" and {len(skipped) - 1} more" * (len(skipped) > 1)
        source.note(f"skipped line {skipped[0]}{more}, as text outside a game")
    return sections


def _entry(number: int, line: str) -> Entry | None:
    word, rest = _first_word(line)
    if word == "game":
        outcome, rest = _first_word(rest)
        is_end = outcome in _OUTCOMES and _EMPTY.fullmatch(rest.lstrip(".!"))
        return Entry(number, None, outcome) if is_end else None
    if guess := word == "guess":
        word, rest = _first_word(rest)
    if word not in _ACTIONS or (guess and word == "unmark"):
        return None
    return Entry(number, _ACTIONS[word], rest, guess) if rest.strip()[:1] not in "#" else None


def _first_word(text: str) -> tuple[str, str]:
    found = _WORD.match(text)
    return (found[1].lower(), text[found.end() :]) if found else ("", text)


def _is_title(line: str, entry: Entry | None, numbered: bool) -> bool:
    """Whether a line outside a game is prose, like `Mark Smith`, and not a mistyped move."""
    if entry is not None:
        return numbered and entry.action is not None and not re.search(r"\d", entry.text)
    words = re.findall(r"[^\W_]+", line.partition("#")[0].lower())
    if words[:1] == ["game"]:
        return len(words) != 2 or not get_close_matches(words[1], _OUTCOMES, cutoff=0.6)
    if re.search(r"\b(reveal|mark|unmark) [0-9]", " ".join(words)):  # behind a prefix
        return False
    if numbered and len(words) <= 4 and [w.isdigit() for w in words[-3:]] == [False, True, True]:
        return False
    return not (words and get_close_matches(words[0], [*_ACTIONS, "guess"], cutoff=0.75))


def _unreadable(number: int, line: str) -> ParseError:
    column = len(line) - len(line.lstrip()) + 1
    if _first_word(line)[0] == "game":
        cure = f"the outcome is one of {', '.join(_OUTCOMES)}"
    else:
        cure = f"a line is {_FORMS}, and # starts a comment"
    return ParseError(f"cannot read {line.strip()[:40]!r}: {cure}", number, column)


def _from_json(text: str) -> list[Section]:
    sections, decoder, place, line = [], json.JSONDecoder(), 0, 1
    while start := re.compile(r"\S").search(text, place):
        line += text.count("\n", place, start.start())
        try:
            game, place = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise ParseError(f"bad JSON: {error.msg}", error.lineno, error.colno) from None
        except (RecursionError, ValueError):
            raise ParseError("bad JSON: it is too deep, or a number is too long", line) from None
        try:
            entries = [_json_move(line, move) for move in game["moves"]]
            if (outcome := game.get("outcome")) is not None:
                entries.append(Entry(line, None, _OUTCOMES[_OUTCOMES.index(outcome)]))
        except (KeyError, TypeError, ValueError):
            keys = "an outcome, and moves that each have an action, a cell and guess"
            raise ParseError(f"this is not the JSON of `mswp solve`, with {keys}", line) from None
        name = game.get("board")
        sections.append(Section(name if isinstance(name, str) else None, entries))
        line += text.count("\n", start.start(), place)
    return sections


def _json_move(line: int, move: Any) -> Entry:
    action, cell, guess = _ACTIONS[move["action"]], move["cell"], move.get("guess", False)
    if not isinstance(guess, bool):
        raise TypeError
    name = " ".join(map(str, cell)) if isinstance(cell, list) else str(cell)
    return Entry(line, action, json.dumps(name), guess)
