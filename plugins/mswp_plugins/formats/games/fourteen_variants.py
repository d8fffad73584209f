"""Levels of 14 Minesweeper Variants: on each line an id, and then a letter for each cell."""

import re
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import mswp
from mswp import counted
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.grids import check_sides, sides
from mswp_plugins.formats.lines import at, content, each, excerpt, head

LAWS = {
    "Q": "quad",
    "C": "connected",
    "T": "triplet",
    "T'": "in-triplet",
    "D": "dual",
    "O": "outside",
    "S": "snake",
    "B": "balance",
}
CLUES = {  # each id's kind of clue, and its letters
    "V": ("number", "o"),
    "M": ("multiple", "m"),
    "L": ("liar", "gl"),
    "W": ("wall", "t"),
    "N": ("negation", "n"),
    "X": ("cross-count", "z"),
    "P": ("partition", "s"),
    "E": ("eyesight", "i"),
}

_KINDS = {letter: kind for kind, letters in CLUES.values() for letter in letters}
_LETTERS = "fq" + "".join(_KINDS)
_UNKNOWN_LETTER = re.compile(f"[^{_LETTERS}{_LETTERS.upper()}]")
_HEADING = re.compile(r"\s*+![^\[\]]*+")  # such as !!CLEARED
_MIXED, _CHECKERBOARD = "#", "@c"  # ids that add nothing to what the letters say
_ID = re.compile(
    r"\s*+(?P<rules>(?:\[[^\[\]\s]{1,20}\]!*+){1,20})(?P<width>[0-9]{1,9})x(?P<height>[0-9]{1,9})"
    r"!*+-(?P<total>[0-9]{1,9})(?:-\S*+)?(?:\s++(?P<letters>\S++)|\s*+$)"
)


def sniff(source: mswp.Source) -> bool:
    first = next((line for line in head(source)[:2] if not _HEADING.fullmatch(line)), "")
    return bool(re.match(r"\s*+(?:\[[^\[\]\s]++\]!*+)++[0-9]+x[0-9]", first))


def parse(source: mswp.Source) -> Iterator[mswp.Board]:
    """Levels of 14 Minesweeper Variants, one on a line."""
    for number, line in content(source.text):
        if _HEADING.fullmatch(line):
            continue
        with at(number):
            board = _board(source, line)
        yield board


def _board(source: mswp.Source, line: str) -> mswp.Board:
    if not (match := _ID.match(line)):
        raise mswp.ParseError(
            f"{excerpt(line)} is not a level, which looks like [Q]5x5-10-1234 fqoO"
        )
    names = _rules(match["rules"])
    width, height, letters = int(match["width"]), int(match["height"]), match["letters"] or ""
    check_sides(width, height)
    if len(letters) != width * height:
        raise mswp.ParseError(
            f"the level has {counted(len(letters), 'letter')} after its id, "
            f"but {width}x{height} needs {width * height}: copy the whole line"
        )
    if wrong := _UNKNOWN_LETTER.search(letters):
        message = f"{wrong[0]!r} is not a cell: use one of {' '.join(_LETTERS)}, in either case"
        raise mswp.ParseError(message)
    if (found := letters.lower().count("f")) != int(match["total"]):
        raise mswp.ParseError(
            f"the id says {counted(int(match['total']), 'mine')}, but the letters have {found}"
        )
    graph = source.lattice(width, height, topology="grid")
    cells = dict(zip(graph, letters, strict=True))
    mines = {cell for cell, letter in cells.items() if letter in "fF"}
    names |= {_KINDS[letter] for letter in set(letters.lower()) - {"f", "q"}}
    variant = mswp.variant([name if name == "number" else f"builtin.{name}" for name in names])
    rules = {rule.name.removeprefix("builtin."): rule for rule in variant.rules}
    blank, clues = mswp.Clue("none"), dict[Any, object]()
    for cell, letter in zip(graph, letters.lower(), strict=True):
        if letter in "gl":
            lie = len(mines.intersection(graph[cell])) + (1 if letter == "g" else -1)
            clues[cell] = mswp.Clue(rules["liar"], lie)
        elif letter != "f":
            clues[cell] = blank if letter == "q" else rules.get(_KINDS[letter], "number")
    return mswp.Board(
        graph,
        mines,
        [cell for cell, letter in cells.items() if letter.isupper() and letter != "F"],
        clues=clues,
        known=[cell for cell, letter in cells.items() if letter == "F"],
        variant=variant,
    )


def _rules(brackets: str) -> set[str]:
    ids = re.findall(r"\[(.*?)\]", brackets.replace("’", "'"))  # noqa: RUF001
    ids = [one for one in ids if one not in (_MIXED, _CHECKERBOARD)]
    if unknown := [one for one in ids if one not in LAWS and one not in CLUES]:
        known = " ".join(f"[{one}]" for one in (*LAWS, *CLUES))
        raise mswp.ParseError(f"the rule [{unknown[0]}] is not supported: mswp knows {known}")
    return {LAWS[one] if one in LAWS else CLUES[one][0] for one in ids}


def write(value: Any) -> Iterator[str]:
    """Levels of 14 Minesweeper Variants, one on a line."""
    for board in each(value):
        width, height = sides(board, "fourteen")
        rules = [*LAWS.values(), *_KINDS.values(), "none"]
        capacity.require(board, "fourteen", ["revealed cells", "known mines"], rules)
        letters = "".join([_letter(board, (x, y)) for y in range(height) for x in range(width)])
        serial = crc32(letters.encode()) % 100_000
        yield f"{_brackets(board, letters)}{width}x{height}-{board.total}-{serial} {letters}\n"


def _brackets(board: mswp.Board, letters: str) -> str:
    """The ids of the rules. Two clue ids in a row would mean one combined clue to the game."""
    kinds = {*board.variant, *(_KINDS[letter] for letter in set(letters.lower()) - {"f", "q"})}
    laws = [one for one, name in LAWS.items() if name in board.variant]
    clues = [one for one, (kind, _) in CLUES.items() if kind in kinds]
    if len(clues) > 1:
        clues = [_MIXED]
    elif clues == ["V"] and "number" not in board.variant:
        clues = []
    return "".join(f"[{one}]" for one in laws + clues) or "[V]"


def _letter(board: mswp.Board, cell: Any) -> str:
    clue = board.clues.get(cell)
    if clue is None:
        letter = "f" if cell in board.mines else "o"
    elif clue.kind == "liar":
        letter = "g" if int(clue.value) > len(board.mines.intersection(board.graph[cell])) else "l"
    else:
        letter = next((one for one, kind in _KINDS.items() if kind == clue.kind), "q")
    return letter.upper() if cell in board.revealed or cell in board.known else letter
