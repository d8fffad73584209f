"""Reading transcripts: the lines that `solve` prints, as people save them, and its JSON."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

from mswp.errors import ParseError
from mswp.moves import Action, Outcome
from mswp.notation import ACTIONS, GAP, first_word, read_move
from mswp.plugin.source import Source

_OUTCOMES: tuple[str, ...] = get_args(Outcome)
_FORMS = "reveal CELL, mark CELL, unmark CELL, guess reveal CELL, guess mark CELL or game OUTCOME"

_EMPTY = re.compile(rf"{GAP}*(#.*|mswp: .*)?")
_HEADER = re.compile(rf"{GAP}*#[\s,;]*board[\s,;]+(.*?){GAP}*")
_SPACES = re.compile(r"[^\S\n]")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class TranscriptLine(NamedTuple):
    """A move, or a last line (whose action is None). `text` is what follows the first words."""

    line: int
    action: Action | None
    text: str
    guess: bool = False


@dataclass
class Section:
    """One game's statements, and the NAME of the `# board NAME` before them."""

    name: str | None = None
    statements: list[TranscriptLine] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return bool(self.statements) and self.statements[-1].action is None


def read(source: Source, *, pairs: bool, deck: bool) -> list[Section]:
    """The games in a file. Cells are `pairs` on a lattice. A `deck` has several boards."""
    try:
        is_json = re.match(r'\s*\{\s*"', text := _text(source))
        sections = _from_json(text) if is_json else _from_lines(text, source, pairs, deck)
        if not any(section.statements for section in sections):
            raise ParseError(f"there is no move in this file: a line is {_FORMS}")
        return sections
    except ParseError as error:
        error.file = source.name
        raise


def _text(source: Source) -> str:
    try:
        return _COLOURS.sub("", source.text)
    except ParseError:  # whose advice is for boards
        raise ParseError("this is binary data: save the moves as plain text") from None


def _from_lines(text: str, source: Source, pairs: bool, deck: bool) -> list[Section]:
    sections = [Section()]
    skipped = []
    for line_number, line in enumerate(_SPACES.sub(" ", text).split("\n"), 1):
        last = sections[-1]
        between_games = last.ended or not last.statements
        if header := _HEADER.fullmatch(line):
            # Elsewhere it is a comment, such as the reason for a cell that is named `board`.
            if last.ended or (last.statements and deck and re.search(r":\d+$", header[1])):
                sections.append(Section(header[1]))
            elif not last.statements:
                last.name = last.name or header[1]
        elif not _EMPTY.fullmatch(line):
            statement = read_line(line_number, line)
            if between_games and _is_title(line, statement, pairs):
                skipped.append(line_number)
            elif statement is None:
                raise _unreadable(line_number, line)
            elif deck and last.ended:
                sections.append(Section(None, [statement]))
            else:
                last.statements.append(statement)
    if skipped and any(section.statements for section in sections):
        more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
        source.note(f"skipped line {skipped[0]}{more}, as text outside a game")
    return sections


def read_line(line_number: int, line: str) -> TranscriptLine | None:
    """The move or the last line that this is, if it is either."""
    word, rest = first_word(line)
    if word == "game":
        outcome, rest = first_word(rest)
        is_end = outcome in _OUTCOMES and _EMPTY.fullmatch(rest.lstrip(".!"))
        return TranscriptLine(line_number, None, outcome) if is_end else None
    move = read_move(line)
    if move is None or (move.guess and move.action == "unmark"):
        return None
    return TranscriptLine(line_number, move.action, move.rest, move.guess)


def _is_title(line: str, statement: TranscriptLine | None, pairs: bool) -> bool:
    """Whether a line outside a game is prose, like `Mark Smith`, and not a mistyped move."""
    if statement is not None:
        return pairs and statement.action is not None and not re.search(r"\d", statement.text)
    words = re.findall(r"[^\W_]+", line.partition("#")[0].lower())
    if words[:1] == ["game"]:
        return len(words) != 2 or not get_close_matches(words[1], _OUTCOMES, cutoff=0.6)
    if re.search(r"\b(reveal|mark|unmark) [0-9]", " ".join(words)):  # behind a prefix
        return False
    if pairs and len(words) <= 4 and [w.isdigit() for w in words[-3:]] == [False, True, True]:
        return False
    return not (words and get_close_matches(words[0], [*ACTIONS, "guess"], cutoff=0.75))


def _unreadable(line_number: int, line: str) -> ParseError:
    column = len(line) - len(line.lstrip()) + 1
    if first_word(line)[0] == "game":
        remedy = f"the outcome is one of {', '.join(_OUTCOMES)}"
    else:
        remedy = f"a line is {_FORMS}, and # starts a comment"
    return ParseError(f"cannot read {line.strip()[:40]!r}: {remedy}", line_number, column)


def _from_json(text: str) -> list[Section]:
    sections, decoder, offset, line = [], json.JSONDecoder(), 0, 1
    while start := re.compile(r"\S").search(text, offset):
        line += text.count("\n", offset, start.start())
        try:
            game, offset = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise ParseError(f"bad JSON: {error.msg}", error.lineno, error.colno) from None
        except (RecursionError, ValueError):
            raise ParseError("bad JSON: it is too deep, or a number is too long", line) from None
        try:
            statements = [_json_move(line, move) for move in game["moves"]]
            if (outcome := game.get("outcome")) is not None:
                statements.append(TranscriptLine(line, None, _OUTCOMES[_OUTCOMES.index(outcome)]))
        except (KeyError, TypeError, ValueError):
            keys = "an outcome, and moves that each have an action, a cell and guess"
            raise ParseError(f"this is not the JSON of `mswp solve`, with {keys}", line) from None
        name = game.get("board")
        sections.append(Section(name if isinstance(name, str) else None, statements))
        line += text.count("\n", start.start(), offset)
    return sections


def _json_move(line: int, move: Any) -> TranscriptLine:
    action, cell, guess = ACTIONS[move["action"]], move["cell"], move.get("guess", False)
    if not isinstance(guess, bool):
        raise TypeError
    name = " ".join(map(str, cell)) if isinstance(cell, list) else str(cell)
    return TranscriptLine(line, action, json.dumps(name), guess)
