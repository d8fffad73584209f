"""Levels of 14 Minesweeper Variants: on each line an id, and then a letter for each cell."""

import re
from collections.abc import Iterator, Set
from typing import Any
from zlib import crc32

import mswp
from mswp import counted
from mswp_plugins.formats.games import capacity
from mswp_plugins.formats.grids import check_sides, sides
from mswp_plugins.formats.lines import at, content, each, excerpt, head

# Rules go by their aliases here. The first game's own files leave out the leading 1.
LAWS = [
    *["1Q", "1C", "1T", "1T'", "1D", "1O", "1S", "1B", "1D'", "1A", "1H", "1U"],
    *["2H", "2C", "2S", "2G", "2G'", "2F", "2B", "2T", "2Z"],
]
CLUES = {  # a liar has two letters, for one more and one less
    "V": "o",
    "1M": "m",
    "1L": "gl",
    "1W": "t",
    "1N": "n",
    "1X": "z",
    "1P": "s",
    "1E": "i",
    "1X'": "y",
    "1K": "x",
    "1W'": "r",
    "1E'": "h",
    "1L1M": "de",
    "1M1X": "b",
    "1N1X": "c",
    "1M1N": "a",
}

_KINDS = {letter: kind for kind, letters in CLUES.items() for letter in letters}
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
    ids = _ids(match["rules"])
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
    graph = mswp.Board(source.lattice(width, height, topology="grid")).graph
    cells = dict(zip(graph, letters, strict=True))
    mines = {cell for cell, letter in cells.items() if letter in "fF"}
    used = {_KINDS[letter] for letter in set(letters.lower()) - {"f", "q"}}
    rules = {one: _rule(one) for one in _with_combined_clues(ids, used) | used}
    clues: dict[Any, object] = {}
    for cell, letter in zip(graph, letters.lower(), strict=True):
        if letter == "q":
            clues[cell] = None
        elif letter != "f":
            clues[cell] = rule = rules[_KINDS[letter]]
            if len(lies := CLUES[_KINDS[letter]]) == 2:
                more = _one_more(rule, graph, cell, mines)
                clues[cell] = mswp.Clue(rule, more if letter == lies[0] else more - 2)
    return mswp.Board(
        graph,
        mines,
        [cell for cell, letter in cells.items() if letter.isupper() and letter != "F"],
        clues=clues,
        known=[cell for cell, letter in cells.items() if letter == "F"],
        variant=rules.values(),
    )


def _ids(brackets: str) -> set[str]:
    ids = set()
    for given in re.findall(r"\[(.*?)\]", brackets.replace("\u2019", "'")):
        if given not in (_MIXED, _CHECKERBOARD):
            full = given if given.upper() == "V" or given[0].isdigit() else f"1{given}"
            if full.upper() not in (*LAWS, *CLUES):
                known = " ".join(map(_bracketed, (*LAWS, *CLUES)))
                raise mswp.ParseError(f"the rule [{given}] is not supported: mswp reads {known}")
            ids.add(full.upper())
    return ids


def _with_combined_clues(ids: set[str], used: set[str]) -> set[str]:
    """`[L][M]` is the one clue 1L1M, unless the letters are those of its parts."""
    parts = ids & CLUES.keys()
    if len(parts) == 2 and (both := "".join(sorted(parts))) in CLUES and not parts & used:
        return ids - parts | {both}
    return ids


def _rule(alias: str) -> mswp.Rule:
    return mswp.Variant().rule("number" if alias == "V" else f"builtin.{alias}")


def _one_more(liar: mswp.Rule, graph: Any, cell: Any, mines: Set[Any]) -> int:
    form = liar.form(graph, cell)
    return max(map(int, form.values(form.measure(mines))))


def _bracketed(alias: str) -> str:
    return "".join(f"[{part}]" for part in alias.split("1") if part)


def write(value: Any) -> Iterator[str]:
    """Levels of 14 Minesweeper Variants, one on a line."""
    ids = {_rule(one).name: one for one in (*LAWS, *CLUES)}
    for board in each(value):
        width, height = sides(board, "fourteen")
        capacity.require(board, "fourteen", ["revealed cells", "known mines"], [*ids, "none"])
        cells = [(x, y) for y in range(height) for x in range(width)]
        letters = "".join([_letter(board, cell, ids) for cell in cells])
        brackets = _brackets({ids[name] for name in board.variant if name in ids}, letters)
        serial = crc32(letters.encode()) % 100_000
        yield f"{brackets}{width}x{height}-{board.total}-{serial} {letters}\n"


def _brackets(ids: set[str], letters: str) -> str:
    """The ids of the rules. Two clue ids in a row would mean one combined clue to the game."""
    used = {_KINDS[letter] for letter in set(letters.lower()) - {"f", "q"}}
    clues = [one for one in CLUES if one in ids | used]
    if len(clues) > 1:
        clues = [_MIXED]
    elif clues == ["V"] and "V" not in ids:
        clues = []
    return "".join(map(_bracketed, [one for one in LAWS if one in ids] + clues)) or "[V]"


def _letter(board: mswp.Board, cell: Any, ids: dict[str, str]) -> str:
    if (clue := board.clues.get(cell)) is None:
        letter = "f" if cell in board.mines else "o"
    else:
        letter = CLUES[ids[clue.kind]] if clue.kind in ids else "q"
        if len(letter) == 2:
            is_more = clue.value == _one_more(clue.rule, board.graph, cell, board.mines)
            letter = letter[0] if is_more else letter[1]
    return letter.upper() if cell in board.revealed or cell in board.known else letter
