"""Levels of 14 Minesweeper Variants: on each line an id, and then a letter for each cell."""

import re
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import mswp
from mswp import counted
from mswp_plugins.formats.games.refusal import cannot_hold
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
_STRANGE = re.compile(f"[^{_LETTERS}{_LETTERS.upper()}]")
_ID = re.compile(
    r"\s*+(?P<rules>(?:\[[^\[\]\s]{1,20}\]!*+){1,20})(?P<width>[0-9]{1,9})x(?P<height>[0-9]{1,9})"
    r"!*+-(?P<total>[0-9]{1,9})(?:-\S*+)?(?:\s++(?P<letters>\S++)|\s*+$)"
)


def sniff(source: mswp.Source) -> bool:
    return any(re.match(r"\s*+(?:\[[^\[\]\s]++\]!*+)++[0-9]+x[0-9]", s) for s in head(source)[:1])


def parse(source: mswp.Source) -> Iterator[mswp.Board]:
    """Levels of 14 Minesweeper Variants, one on a line."""
    for number, line in content(source.text):
        with at(number):
            board = _board(source, line)
        yield board


def _board(source: mswp.Source, line: str) -> mswp.Board:
    if not (match := _ID.match(line)):
        raise mswp.ParseError(f"{excerpt(line)} is no level: one begins like [Q]5x5-10-1234 fqoO")
    names = _rules(match["rules"])
    width, height, letters = int(match["width"]), int(match["height"]), match["letters"] or ""
    check_sides(width, height)
    if len(letters) != width * height:
        raise mswp.ParseError(
            f"the level has {counted(len(letters), 'letter')} after its id, "
            f"but {width}x{height} needs {width * height}: copy the whole line"
        )
    if wrong := _STRANGE.search(letters):
        message = f"{wrong[0]!r} is no cell: use one of {' '.join(_LETTERS)}, in either case"
        raise mswp.ParseError(message)
    if (found := letters.lower().count("f")) != int(match["total"]):
        raise mswp.ParseError(
            f"the id says {counted(int(match['total']), 'mine')}, but the letters have {found}"
        )
    graph = source.lattice(width, height, topology="grid")
    cells = dict(zip(graph, letters, strict=True))
    mines = {cell for cell, letter in cells.items() if letter in "fF"}
    names |= {_KINDS[letter] for letter in set(letters.lower()) - {"f", "q"}}
    rules = {str(rule): rule for rule in mswp.variant([*names, "none"]).rules}
    blank, clues = mswp.Clue(rules.pop("none")), dict[Any, object]()
    for cell, letter in zip(graph, letters.lower(), strict=True):
        if letter in "gl":
            lie = len(mines.intersection(graph[cell])) + (1 if letter == "g" else -1)
            clues[cell] = mswp.Clue(rules["liar"], lie)
        elif letter != "f":
            clues[cell] = blank if letter == "q" else rules[_KINDS[letter]]
    return mswp.Board(
        graph,
        mines,
        [cell for cell, letter in cells.items() if letter.isupper() and letter != "F"],
        clues=clues,
        known=[cell for cell, letter in cells.items() if letter == "F"],
        variant=rules.values(),
    )


def _rules(brackets: str) -> set[str]:
    ids = re.findall(r"\[(.*?)\]", brackets.replace("’", "'"))  # noqa: RUF001
    if strange := [one for one in ids if one not in LAWS and one not in CLUES]:
        known = " ".join(f"[{one}]" for one in (*LAWS, *CLUES))
        raise mswp.ParseError(f"the rule [{strange[0]}] is not supported: mswp knows {known}")
    return {LAWS[one] if one in LAWS else CLUES[one][0] for one in ids}


def write(value: Any) -> Iterator[str]:
    """Levels of 14 Minesweeper Variants, one on a line."""
    ids = {name: one for one, name in LAWS.items()} | {k: one for one, (k, _) in CLUES.items()}
    for board in each(value):
        width, height = sides(board, "fourteen")
        if board.groups:
            raise cannot_hold("fourteen", "groups")
        rules = {*board.variant, *(clue.kind for clue in board.clues.values())} - {"none"}
        if strange := rules - ids.keys():
            raise cannot_hold("fourteen", board.variant.rule(min(strange)).mention)
        brackets = "".join(f"[{one}]" for name, one in ids.items() if name in rules) or "[V]"
        letters = "".join([_letter(board, (x, y)) for y in range(height) for x in range(width)])
        serial = crc32(letters.encode()) % 100_000
        yield f"{brackets}{width}x{height}-{board.total}-{serial} {letters}\n"


def _letter(board: mswp.Board, cell: Any) -> str:
    clue = board.clues.get(cell)
    if clue is None:
        letter = "f" if cell in board.mines else "o"
    elif clue.kind == "liar":
        letter = "g" if int(clue.value) > len(board.mines.intersection(board.graph[cell])) else "l"
    else:
        letter = next((one for one, kind in _KINDS.items() if kind == clue.kind), "q")
    return letter.upper() if cell in board.revealed or cell in board.known else letter
