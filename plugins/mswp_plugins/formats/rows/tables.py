"""The shapes that foreign rows may have: which lines give sizes, and which cells are labels."""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, takewhile

import mswp
from mswp import counted
from mswp_plugins.formats.lines import Line, at, excerpt
from mswp_plugins.formats.rows.preamble import Preamble
from mswp_plugins.formats.rows.tokenizer import Split, attempts, splits

_NUMBERS = re.compile(r"\s*(?:0|[1-9][0-9]{0,6})(?:[\s,;x×/]+(?:0|[1-9][0-9]{0,6})){0,4}[\s,;]*")
_ROW_LABEL = re.compile(
    r"""[ |]*+(?:(?i:row) ?|[rR](?=[0-9]))?["*]*+([0-9]{1,4}|[A-Za-z])["*]*+( *[|:)]|[,;\t ])"""
)
_COLUMN_LABEL = re.compile(r"(?:\b(?:(?i:col(?:umn)?) ?|[cC])(?=[0-9]))?([0-9A-Za-z])")
_HEADER_LINES = 3
_IF_TRIMMED = "(if blanks are 0s that an editor trimmed, add zero=blank to --symbols)"

Remarks = tuple[tuple[str, str], ...]
"""Each part of the text that is left out, and what it was taken for."""
_Body = tuple[list[Line], Split, float, Remarks]


class NotRows(mswp.ParseError):
    """The lines are known to be something other than rows."""


@dataclass(frozen=True, eq=False)
class Table:
    """One way to see the lines as a rectangle of symbols."""

    split: Split
    lines: list[Line]
    cost: float
    total: int | None
    remarks: Remarks

    @property
    def size(self) -> tuple[int, int]:
        return len(self.split.rows[0]), len(self.split.rows)

    @cached_property
    def symbols(self) -> list[str]:
        return sorted({symbol for row in self.split.rows for symbol in row})

    @cached_property
    def borders(self) -> set[str]:
        """The symbols that fill a whole row or column at the edge."""
        rows = self.split.rows
        edges = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        return {edge[0] for edge in edges if len(set(edge)) == 1}

    def line_of(self, row: int) -> int:
        lines = self.lines
        if len(lines) != self.size[1]:
            lines = [line for line in lines if line.text.strip()]
        return lines[min(row, len(lines) - 1)].number


def tables(preamble: Preamble, blank_is_zero: bool) -> list[Table]:
    """Every shape that accounts for all the lines, or the error if there is none.

    Short lines are padded if `blank_is_zero`, and otherwise only as a rival to another shape.
    """
    lines, found = [line for line in preamble.lines if line.text], list[Table]()
    if not any(line.text.strip() for line in lines):
        raise mswp.ParseError("there are no rows: write a line of cells for each, such as H H M")
    _check_size(lines)
    if (gap := _line_after_gap(preamble.lines)) and not blank_is_zero:
        raise mswp.ParseError(
            f"an empty line separates {excerpt(gap.text)} from the rows above: remove it, "
            f"or put a line `# board NAME` above each board {_IF_TRIMMED}",
            gap.number,
        )
    stated = [preamble.settings.get(key) for key in ("width", "height")]
    for count in range(min(_HEADER_LINES + 1, len(lines))):
        if count and not _NUMBERS.fullmatch(lines[count - 1].text):
            break
        is_row = any(not table.split.padded for table in found)
        bodies = _with_blank_rows(lines[count:], preamble)
        if not gap:
            bodies = chain(_unlabelled(lines[count:]), bodies)
        for body, split, cost, remarks in bodies:
            size = len(split.rows[0]), len(split.rows)
            header = _header(lines[:count], *size, is_row)
            sized = all(one in (None, side) for one, side in zip(stated, size, strict=True))
            if header and sized and all(split.rows != table.split.rows for table in found):
                total = preamble.settings.get("total", header[0])
                found.append(Table(split, body, cost + split.cost, total, header[1] + remarks))
    if not found or (not blank_is_zero and all(table.split.padded for table in found)):
        raise _fault(lines)
    return found


def _line_after_gap(lines: list[Line]) -> Line | None:
    """Empty lines may double the spacing, or follow a header, but not split the rows in two."""
    blocks = [list(block) for filled, block in groupby(lines, lambda x: bool(x.text)) if filled]
    if len(blocks[0]) <= _HEADER_LINES and all(_NUMBERS.fullmatch(x.text) for x in blocks[0]):
        del blocks[0]
    tall = [block for block in blocks if block[1:]]
    return tall[1][0] if tall[1:] else None


def _with_blank_rows(lines: list[Line], preamble: Preamble) -> Iterator[_Body]:
    """The other reading of each blank line that may or may not be a row."""
    if lines[0] == preamble.heading:
        for split in splits([line.text for line in lines[1:]]):
            yield lines[1:], split, 0, ((f"line {lines[0].number}", "an empty heading"),)
    if any(line.text.strip() and line.text[-1] == " " for line in lines):
        return  # nothing was trimmed, so an empty line is not a row
    empty = {line.number for line in preamble.lines if not line.text}
    first = lines[0].number
    above = len(list(takewhile(empty.__contains__, range(first - 1, 0, -1))))
    if first - above > 1 and not any(re.search("^ |  ", line.text) for line in lines):
        above = 0  # they set a header apart
    for start in sorted({first, first - above}, reverse=True):
        body = [*lines, *(Line(number, "") for number in empty if number >= start)]
        body.sort(key=lambda line: line.number)
        remarks = ((f"the empty line {first - 1}", "a row of 0s"),) if start < first else ()
        for split in splits([line.text for line in body]) if body != lines else ():
            yield body, split, 0, remarks


def _check_size(lines: list[Line]) -> None:
    """From the first and the last rows alone, before all of a huge file is cut up."""
    ends = [next(attempts([line.text[:8_000_000]]), None) for line in (lines[-2:][0], lines[-1])]
    width = min(len(split.rows[0]) if split else 1 for split in ends)
    with at(lines[0].number):
        mswp.check_size(max(width - 1, 1) * max(len(lines) - _HEADER_LINES - 2, 1))
        mswp.check_size(sum(len(line.text) for line in lines) // 32)


def _header(
    lines: list[Line], width: int, height: int, is_row: bool
) -> tuple[int | None, Remarks] | None:
    """The total and the remarks, if these lines of numbers agree with the size."""
    if not lines:
        return None, ()
    numbers = [int(word) for line in lines for word in re.findall("[0-9]+", line.text)]
    first, last = lines[0].number, lines[-1].number
    where = f"line {first}" if first == last else f"lines {first} to {last}"
    sides, square = sorted([width, height]), width == height == numbers[0]
    if sorted(numbers[:2]) == sides and len(numbers) < 6:
        total = numbers[2] if len(numbers) % 2 else None
        what = "the size" if total is None else "the size and the mines"
        if len(numbers) > 3:
            what += " and a start cell, which is left out"
    elif len(numbers) == 3 and sorted(numbers[1:]) == sides:
        total, what = numbers[0], "the mines and the size"
    elif is_row:  # one or two numbers agree with a size too easily
        return None
    elif square and len(numbers) < 3:
        total = numbers[1] if numbers[1:] else None
        what = "the side" + (" and the mines" if numbers[1:] else " (--mines gives the mines)")
    elif len(numbers) == 1 and not lines[0].text[0].isspace():
        total, what = numbers[0], "the mines"
    else:
        return None
    return None if (total or 0) > width * height else (total, ((where, what),))


def _unlabelled(lines: list[Line]) -> Iterator[_Body]:
    """The lines as they stand, and without whatever could be labels."""
    top, bottom = (bool(lines[1:] and _column_count(lines[i].text)) for i in (0, -1))
    for above, below in sorted({(0, 0), (top, 0), (0, bottom), (top, bottom)}):
        body = lines[above : len(lines) - below]
        heads = lines[:above] + lines[len(lines) - below :]
        remarks = tuple((f"line {line.number}", "column labels") for line in heads)
        forms = [(body, 0.0, remarks)]
        for bare, part in _without_row_labels(body, sure=bool(heads)):
            forms.append((bare, -2.0 if heads else 0.0, (*remarks, (part, "row labels"))))
        for rows, cost, said in forms:
            for split in splits([line.text for line in rows]):
                width = len(split.rows[0])
                if all(width in _column_count(line.text) for line in heads):
                    short = heads and width < 3 and not cost  # `0 1` is a likelier row
                    yield rows, split, cost + 2 * bool(short), said


def _column_count(line: str) -> set[int]:
    """How many columns this line would label: none, unless it counts from 0, 1 or A."""
    text, counts = "".join(_COLUMN_LABEL.findall(line[:10_000])), set()
    if re.search(r"""[^\w\s|,;:"*\\/]""", line[:10_000]):
        return set()
    if len(text) > 1 and string.ascii_lowercase.startswith(text.lower()):
        counts.add(len(text))
    for start in (0, 1) if text[:2] in ("01", "12") else ():
        numbers = range(start, start + len(text))
        if text == "".join(str(number % 10) for number in numbers):
            counts.add(len(text))
        length = 0
        for count, number in enumerate(numbers, 1):
            if not text.startswith(str(number), length):
                break
            if (length := length + len(str(number))) == len(text):
                counts.add(count)
    return counts


def _without_row_labels(lines: list[Line], sure: bool) -> Iterator[tuple[list[Line], str]]:
    """The lines without labels on the left, or on both sides, and what was removed."""
    labels, rows, inner = [], [], []
    for number, text in lines:
        if not (label := _ROW_LABEL.match(text)):
            return
        labels.append(label[1].lower())
        rest, sure = text[label.end() :], sure or (label[2][-1] in "|:)" and label[1].isdigit())
        rows.append(Line(number, rest))
        if right := re.search(rf"(?:\| *|[,;\t ]){label[1]}[ |]*$", rest):
            inner.append(Line(number, rest[: right.start()]))
    counting = [[str(i + start) for i in range(len(labels))] for start in (0, 1)]
    counting.append(list(string.ascii_lowercase[: len(labels)]))
    if (labels in counting or labels[::-1] in counting) and (sure or len(labels) > 2):
        yield rows, "the first column"
        if len(inner) == len(rows):
            yield inner, "the first and last columns"


def _fault(lines: list[Line]) -> mswp.ParseError:
    """The error for lines that have no shape."""
    lines = [line for line in lines if line.text.strip()]
    first = lines[0].number
    if _is_mine_list(lines):
        return NotRows(
            "this looks like a size, a number of mines and a list of their places, which does not "
            "say whether rows or columns come first: write the board as rows of H and M",
            first,
        )
    header = next((i for i, line in enumerate(lines[:3]) if not _NUMBERS.fullmatch(line.text)), 0)
    for start in dict.fromkeys([0, header, 1, 2]):
        even = [one for one in splits([line.text for line in lines[start:]]) if not one.padded]
        if even and start <= (header or 2):
            size = f"{len(even[0].rows[0])} wide and {len(even[0].rows)} high"
            if not start or (len(even[0].rows) > 1 and _NUMBERS.fullmatch(lines[0].text)):
                return mswp.ParseError(f"the rows are {size}, which the header does not say", first)
    lines = lines[header:]
    split = next(attempts([line.text for line in lines]), None)
    widths = [len(row) for row in split.rows] if split else []
    if len(widths) != len(lines) or len(set(widths)) == 1:
        return mswp.ParseError("these lines are not rows of cells, such as H H M", first)
    width = max(dict.fromkeys(widths[:100]), key=widths.count)
    odd = next(i for i, found in enumerate(widths) if found != width)
    return mswp.ParseError(
        f"this row has {counted(widths[odd], 'cell')}, but line "
        f"{lines[widths.index(width)].number} has {width}: "
        f"make the rows equally long {_IF_TRIMMED}",
        lines[odd].number,
    )


def _is_mine_list(lines: list[Line]) -> bool:
    if not all(_NUMBERS.fullmatch(line.text) for line in lines):
        return False
    numbers = [int(word) for line in lines for word in re.findall("[0-9]+", line.text)]
    return len(numbers) > 4 and len(numbers) == 3 + 2 * numbers[2]
