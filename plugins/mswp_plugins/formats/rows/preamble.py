"""What surrounds the rows in other people's files: comments, headers, titles and borders."""

import re
from typing import NamedTuple

import mswp
from mswp_plugins.formats.lines import Line, at, take_headers
from mswp_plugins.formats.rows import symbols
from mswp_plugins.formats.states import total_of

SYMBOLS_HEADER = re.compile(r"""^[ \t"']*+(?i:symbols)[ \t]*+:[ \t]*+(.*)""", re.MULTILINE)
NESTED = re.compile(r"""^(?:[\w. ]*+[=:(])?[\w. (]*+(\[\s*+[\[("']|\{\s*+\{)""", re.MULTILINE)

_SKIPPED = re.compile(r"\s*(?:```[\w-]*|sep=.|//\s.*[^\W\d_]{3}.*)\s*")
_WORD = re.compile(r":[a-z_]{3,}:|[^\W\d_]{2,}")
_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))#(?![A-Z/0]{3,}[!?]|N/A)")  # not a spreadsheet's #REF!
_BORDER = re.compile(r"[\s+|:=_\-\u2500-\u257f]+")
_SURE_BORDER = re.compile(r"[\u2500-\u257f]|\+[-=]|[-=]\+|\|\s*:?--+:?\s*\||--+\s*\|\s*:?--")
_RULE = re.compile(r"\s*([-=_])\1{2,}\s*")
_INNER_LIST = re.compile(r"[\[({]([^\[\](){}]*+)[\])}]")
_LISTED_ROW = re.compile(r"""\s*(?:[\[({]([^\[\](){}]*+)[\])}]|"([^"]{2,})"|'([^']{2,})'),?\s*""")
_SIZES = re.compile(r"\s*[0-9]+(?:[\s,]+[0-9]+)?\s*")
_KEYS = {
    "height": "rows?|height",
    "width": "col(?:umn)?s?|width",
    "left": r"(?:mines?|bombs?)[ _](?:left|remaining)|remaining(?:[ _](?:mines|bombs))?",
    "total": r"(?:total[ _]|num(?:ber[ _]of)?[ _]?|n_?)?(?:mines|bombs)|mine[ _]?count",
}
_SETTING = re.compile(
    r"\s*+(?:{})\s*+[:=]\s*+(?P<value>[0-9]{{1,9}})[\s,;]*+".format(
        "|".join(f"(?P<{key}>{words})" for key, words in _KEYS.items())
    ),
    re.IGNORECASE,
)


class Preamble(NamedTuple):
    lines: list[Line]
    """What is left: the rows, with any labels, empty lines and lines of sizes."""
    heading: Line | None
    """A blank first row, if it may be the empty heading that a Markdown table needs."""
    settings: dict[str, int]
    topology: Line | None
    symbols: str | None
    titles: list[Line]


def _has_words(text: str) -> bool:
    """Words, and not just the cells of a row that happen to be letters."""
    return any(
        word[0] != ":"
        and len(set(word.lower())) > 1
        and not symbols.is_usual(word)
        and not all(map(symbols.is_usual, word))
        for word in _WORD.findall(text[:1000])
    )


def is_prose(text: str) -> bool:
    # `Row 3: x x 1` is a row with a label.
    return _has_words(re.sub(r"(?i)^\s*row\s*[0-9]+", "", text))


def uncommented(text: str, first: int = 1) -> list[Line]:
    """The lines, less their comments. A `#` that can be a cell stays."""
    lines = []
    for number, line in enumerate(text.split("\n"), first):
        if "#" in line and (mark := _COMMENT.search(line)):
            rest = line[mark.start() :]
            worded = _has_words(rest) or re.match(r"#+ +[^\W\d_]{2,}\b", rest)
            if worded and not (line := line[: _comment_start(line)].rstrip()):
                continue
        if not _SKIPPED.fullmatch(line):
            lines.append(Line(number, line))
    plain = [text for _, text in lines if text.strip()[:1] not in ("", "#") and not is_prose(text)]
    if not plain:
        return lines
    if any("#" in line for line in plain):
        # Among rows without spaces, a line that starts with `# ` is a comment.
        joined = all(len(line.split()) == 1 and not line[0].isspace() for line in plain)
        comment = re.compile(r"# +\S")
        widths = {len(line) for line in plain}
        return [x for x in lines if not (joined and comment.match(x.text)) or len(x.text) in widths]
    # Lines of # that are not as long as a row, and are the only ones with a #, are banners.
    outlines = {_outline(line) for line in plain}
    hashed = [(_outline(line.text), line.text) for line in lines if "#" in line.text]
    numbered = [outline for outline, text in hashed if outline[0] > 2 and re.search("[0-9]", text)]
    repeated = numbered and sum(outline == numbered[0] for outline, _ in hashed) > 1
    delimited = all(re.match(r"# *[|,;\t]", text) for _, text in hashed)
    if repeated or delimited or any(outline in outlines for outline, _ in hashed):
        return lines
    return [line for line in lines if "#" not in line.text]


def _comment_start(line: str) -> int:
    """The last # before the words, since those before it may be cells."""
    starts = [mark.start() for mark in _COMMENT.finditer(line)]
    if not line[: starts[0]].strip():
        return 0
    word = next((m.start() for m in _WORD.finditer(line, starts[0]) if m[0][0] != ":"), len(line))
    return max(start for start in starts if start < word)


def _outline(line: str) -> tuple[int, bool]:
    """A row's number of cells, and whether they have separators."""
    words = re.findall(r"[^\s,;|]+", line)
    if words[1:] or re.search("[,;|]", line):
        return len(words), True
    return len(line.strip()), False


def has_hash_cells(text: str) -> bool:
    return "#" in text and any("#" in line.text for line in uncommented(text[:100_000]))


def take(text: str, first: int) -> Preamble:
    """Separate from the rows every line that is clearly not one."""
    text = symbols.folded(text)
    if all(line.startswith("> ") for line in text.strip().split("\n")):  # quoted in a forum
        text = re.sub("(?m)^> ", "", text)
    given = " ".join(
        re.sub(r"\s#\s.*", "", found).strip() for found in SYMBOLS_HEADER.findall(text)
    )
    settings: dict[str, int] = {}
    lines = uncommented(SYMBOLS_HEADER.sub("```", text), first)
    headers, lines = take_headers(
        [line for line in lines if not _take_settings(line, settings)], "topology", "mines"
    )
    if mines := headers.get("mines"):
        with at(mines.number):
            settings["total"] = total_of(mines.text)
    lines, titles = _untitled(_unnested(lines))
    rows, topology = _unbordered(lines), headers.get("topology")
    return Preamble(rows, _empty_heading(lines), settings, topology, given or None, titles)


def is_header(line: str) -> bool:
    return "\n" not in line and bool(
        _SETTING.fullmatch(line) or re.match("(symbols|topology):", line)
    )


def _take_settings(line: Line, settings: dict[str, int]) -> bool:
    if not _SETTING.match(line.text) or _SETTING.sub("", line.text):
        return False
    for found in _SETTING.finditer(line.text):
        key = next(key for key in _KEYS if found[key])
        if settings.setdefault(key, int(found["value"])) != int(found["value"]):
            raise mswp.ParseError(f"`{found[key]}` is given twice: keep one", line.number)
    return True


def _unnested(lines: list[Line]) -> list[Line]:
    """A line for each inner list, or each string, of a list in JSON, Python, NumPy or C."""
    text = "\n".join(line.text for line in lines)
    if not (opening := NESTED.search(text)):
        return [
            Line(number, "".join(row.groups("")) if (row := _LISTED_ROW.fullmatch(line)) else line)
            for number, line in lines
        ]
    start, end = opening.start(1) + 1, max(text.rfind("]"), text.rfind("}"))
    top, bottom = text.count("\n", 0, start), text.count("\n", 0, end)
    inner = re.compile(r""""([^"]*)"|'([^']*)'""") if opening[1][-1] in "\"'" else _INNER_LIST
    if end < start or inner.sub("", text[start:end]).strip(", \t\n"):
        raise mswp.ParseError("this is not one whole list of rows", lines[top].number)
    rows, index, last = [], top, start
    for row in inner.finditer(text, start, end):
        index, last = index + text.count("\n", last, row.start()), row.start()
        cells = "".join(row.groups("")).replace("\n", " ")
        if inner is _INNER_LIST:
            cells = cells.strip(", ") if "," in cells else ",".join(cells.split())
        rows.append(Line(lines[index].number, cells))
    return [*lines[:top], *rows, *lines[bottom + 1 :]]


def _untitled(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    rows = [i for i, line in enumerate(lines) if line.text.strip() and not is_prose(line.text)]
    if not rows:
        return lines, []
    alphabet = set("".join(lines[i].text for i in rows[:100]))
    widths = {_outline(lines[i].text)[0] for i in rows[:100]}
    start, end = rows[0], rows[-1] + 1
    titles = []
    for i in [*range(start), *range(end, len(lines))]:
        words = re.findall(r"[^\s,;|]+", lines[i].text)
        parts = words if words[1:] else list("".join(words))
        row_like = (
            len(words) == 1 and len(parts) in widths and not re.match("[A-Z][a-z]{3}", words[0])
        )
        if row_like:
            continue
        if words and 2 * sum(part in alphabet for part in parts) < len(parts) + (len(words) == 2):
            titles.append(lines[i])
    return [line for line in lines if line not in titles] if titles else lines, titles


def _is_border(text: str) -> bool:
    return bool(_BORDER.fullmatch(text) and _SURE_BORDER.search(text))


def _unbordered(lines: list[Line]) -> list[Line]:
    """The lines without a table's borders, and without the empty ones at the end."""
    rows = [text for _, text in lines[:100] if not (_is_border(text) or _RULE.fullmatch(text))]
    others, outlines = set("".join(rows)), set(map(_outline, rows))
    separated = "|" in others or all(separated for cells, separated in outlines if cells)
    kept: list[Line] = []
    for line in lines:
        text = line.text.strip()
        ruled = rows and _RULE.fullmatch(text) and (text[0] not in others or separated)
        if not (_is_border(text) or (ruled and _outline(text) not in outlines)):
            kept.append(line)
    while kept and not kept[-1].text:
        kept.pop()
    return kept


def _empty_heading(lines: list[Line]) -> Line | None:
    borders = [i for i, line in enumerate(lines) if _is_border(line.text)]
    if len(borders) == 1 and borders[0] and "|" in lines[borders[0]].text:
        above = lines[borders[0] - 1]
        if "|" in above.text and not above.text.strip("| "):
            return above
    return None
