"""One line of a rows file: its cells, and whether it is a row at all."""

import re

import mswp
from mswp_plugins.formats.lines import Line, excerpt
from mswp_plugins.formats.states import CHOICES, STATE

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_WORD = re.compile(rf"[^\s,;{_QUOTES}]+")
_EMPTY = re.compile(rf"[,;][\s{_QUOTES}]*+[,;][\s,;{_QUOTES}]*+.")
_EMPTY_TAB = re.compile(r"\t *+\t")
_TABS = re.compile(r"\t+")
_MARGIN = re.compile(rf"[\s,;{_QUOTES}]*")
_LETTERS = frozenset("HMRFhmrf?-0123456789")
_DASHES = str.maketrans("\u2013\u2014\u2212\u200b\ufeff", "---  ")


def _bare(line: str) -> str:
    text = line.partition("#")[0]
    return text if text.isascii() else text.translate(_DASHES)


def words(line: str) -> list[str]:
    return _WORD.findall(_bare(line))


def cells(line: str) -> list[str]:
    """The cells as typed. A row without separators has one in each character."""
    found = words(line)
    return list(found[0]) if len(found) == 1 else found


def count(line: str) -> int:
    """The number of cells, without the memory for a list of them."""
    rest, found = _WORD.subn("", text := _bare(line))
    return len(text) - len(rest) if found == 1 else found


def is_row(line: str) -> bool:
    found = set(cells(line))
    return bool(found) and all(map(STATE.fullmatch, found))


def column(line: str, index: int) -> int:
    """Where a row's cell is, or would be."""
    found = list(_WORD.finditer(_bare(line)))
    if len(found) == 1:
        return found[0].start() + index + 1
    return (found[index].start() if index < len(found) else found[-1].end()) + 1


def margin(line: str) -> int:
    """The number of empty spreadsheet columns before the first cell."""
    separators = "[,;\t]" if "\t" in _bare(line).strip() else "[,;]"
    return len(re.findall(separators, line[: next(_MARGIN.finditer(line)).end()]))


def _gap(line: str) -> re.Match[str] | None:
    """An empty cell. Doubled tabs are spacing if all are doubled and no 0 could be blank."""
    text, start = _bare(line).rstrip(f",; \t\xa0{_QUOTES}"), column(line, 0)
    uneven = len(set(_TABS.findall(text, start))) > 1 or any(map(str.isdigit, text))
    return _EMPTY.search(text, start) or (_EMPTY_TAB.search(text, start) if uneven else None)


def checked_cells(line: Line, first_margin: int) -> list[str]:
    """A row's cells in upper case, or the error in it."""
    found = cells(line.text)
    if wrong := {cell for cell in set(found) if not STATE.fullmatch(cell)}:
        index = next(i for i, cell in enumerate(found) if cell in wrong)
        message = f"{excerpt(found[index])} is not a cell: {CHOICES}"
        if index == 0 and found[0].endswith(":"):
            message += " (in a graph, a state comes before the colon: `hall R: kitchen`)"
        raise mswp.ParseError(message, line.number, column(line.text, index))
    gap = _gap(line.text)
    if gap or margin(line.text) != first_margin:
        where = gap.start() + 2 if gap else 1
        raise mswp.ParseError("a cell is empty: fill it, with - for a hole", line.number, where)
    return [cell.upper() for cell in found]


def is_title(line: str, row: str) -> bool:
    """Whether a line above the first good `row` is a title, and not a mistyped row."""
    found, width = words(line), len(cells(row))
    if all(len(word) == 1 or set(word) <= _LETTERS for word in found):
        return False
    if len(found) == 1:
        word, joined = found[0], len(words(row)) == 1
        fitting = sum(letter in _LETTERS for letter in word)
        if len(word) == width and (joined or len(set(word)) == 1):
            return 2 * fitting < width and word[1:].islower() and not word.islower()
        return 2 * fitting < len(word) or not (joined or word.isupper() or word.islower())
    fitting = sum(len(word) == 1 and word in _LETTERS for word in found)
    if not any(re.search(r"[^\W\d_]{3}", word) and not set(word) <= _LETTERS for word in found):
        return len(found) != width and 2 * fitting <= len(found)
    letters = sum(word in ("H", "M", "R", "F", "?") for word in found)
    return abs(len(found) - width) > 1 or (2 * fitting <= len(found) and 2 * letters < len(found))
