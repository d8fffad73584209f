"""The lines that rows and the typed graph have for a variant, clues, groups, secrets and so on."""

import json
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any

import mswp
from mswp_plugins.formats.graphs import cell_names
from mswp_plugins.formats.graphs.coordinates import finite
from mswp_plugins.formats.lines import EXTRA, at, content, excerpt
from mswp_plugins.formats.variant_data import CREDITS, VariantData

_GROUP = re.compile(
    rf"""(?P<name>{cell_names.QUOTED}|[^:="]++)\s*+
    (?:=\s*+(?P<count>[0-9]{{1,9}}|\{{[0-9]{{1,9}}\}}|-[0-9]{{1,9}}-)\s*+)?:""",
    re.VERBOSE,
)
_GROUP_FORM = "write a group as `group NAME = COUNT: cells`, with a count such as 2, {2} or -2-"
_PAIR = re.compile(r"\(\s*(-?[0-9]{1,9})[\s,]+(-?[0-9]{1,9})\s*\)")
_BARE = re.compile(r'[^\s,;:#"\[=]++')
_VALUE = re.compile(rf"\s*+=\s*+({cell_names.QUOTED}|\S++)")
_SECRET = re.compile(rf'({cell_names.QUOTED}|[^="#]++){_VALUE.pattern}')
_SECRETS_FORM = 'write secrets as `secrets: A=2 "left out"=north`'
_LOOK = re.compile(rf"\b(colour|at)=({cell_names.QUOTED}|\S++)")
_NOISE = re.compile(r"\x1b\[[0-9;]*m|[\s\"',;]")
_WORDS = re.compile(r" *+([a-zA-Z]{3,9})\b *+([:=]?) *+([^#]++)")
_WITH_CELLS = re.compile(r".*[\[(] *+[0-9]++ ++[0-9]++ *+[\])]")
_CHECKED = 20  # lines, at either end
_SIDES = re.compile(r"(?:(?:left|top|right|bottom|all)\b[\s,]*+)++", re.IGNORECASE)
_CUT_FORM = "write cut sides as `cut: left top`, with any of left, top, right and bottom, or all"
_CREDIT = re.compile(rf"^# ({'|'.join(CREDITS)})=({cell_names.QUOTED})[ \t]*$", re.MULTILINE)
_ON_A_LINE = 12


def take(
    text: str, first: int, is_cell: Callable[[str], bool] = lambda line: False
) -> tuple[str, VariantData | None]:
    """The text with these lines made comments, and what they say, if there are any."""
    tail = max(0, text.rfind("\n", 0, max(0, len(text) - 200 * _CHECKED)))
    below = list(content(text[tail:], first + text.count("\n", 0, tail)))[-_CHECKED:]
    for line in (*islice(content(text, first), _CHECKED), *below):
        if not EXTRA.match(line.text) and not is_cell(line.text):
            with at(line.number, 1):
                _check_spelling(line.text[:200])
    data = VariantData(credits={key: _unquoted(said) for key, said in _CREDIT.findall(text)})
    number, last = first, 0
    for match in EXTRA.finditer(text):
        number, last = number + text.count("\n", last, match.start()), match.start()
        with at(number):
            _read(data, match[1].lower(), match[2].strip(), number)
    rest, found = EXTRA.subn("```", _CREDIT.sub("```", text) if data.credits else text)
    return rest, data if found or data.credits else None


def _check_spelling(line: str) -> None:
    """A mistyped line would pass for a title, and the board for classic."""
    if not (words := _WORDS.match(_NOISE.sub(" ", line))):
        return
    key, rest = words[1].lower(), " ".join(words[3].split())
    near = "".join(get_close_matches(key, ["variant", "group", "clue", "known"], 1, 0.75))
    rules = None
    if near == "variant" or key in ("law", "laws", "rule", "rules", "clue", "clues"):
        with suppress(mswp.Error):
            rules = mswp.variant(rest)
    if rules or (near == "variant" and words[2]):
        raise mswp.ParseError(f"write this header as `variant: {rest}`")
    if get_close_matches(f"{key} {rest.lower()}", ["total hidden"], 1, 0.85):
        raise mswp.ParseError("write this header as `total: hidden`")
    if get_close_matches(key, ["cut"], 1, 0.55) and _SIDES.fullmatch(rest):
        raise mswp.ParseError(_CUT_FORM)
    if words[2] and "=" in rest and get_close_matches(key, ["secrets"], 1, 0.7):
        raise mswp.ParseError(_SECRETS_FORM)
    if near and _WITH_CELLS.match(rest):
        forms = {"group": _GROUP_FORM, "clue": "write clues as `clue KIND: cells`"}
        raise mswp.ParseError(forms.get(near, "write this as `known: cells`"))


def _read(data: VariantData, key: str, rest: str, line: int) -> None:
    if key == "variant":
        words = re.sub('[;"\u201c\u201d]', " ", rest.partition("#")[0]).strip(":=, \t\xa0")
        if not words:
            raise mswp.ParseError("name a law or a kind of clue, as in `variant: liar quad`")
        data.variant = data.variant | _variant(words)
        return
    if key.startswith("secret"):
        _read_secrets(data, rest.removeprefix(":"))
        return
    if key == "total":
        data.total_hidden = True
        return
    if key == "cut":
        sides = re.findall(r"[^\s,;:=\"']+", rest.partition("#")[0].lower())
        if not (sides and _SIDES.fullmatch(" ".join(sides))):
            raise mswp.ParseError(_CUT_FORM)
        data.cut += sides
        return
    group = _GROUP.match(rest) if key == "group" else None
    if key == "group" and not group:
        raise mswp.ParseError(_GROUP_FORM)
    kind = rest.partition(":")[0].strip()
    entries, comment = _entries(rest[group.end() :] if group else rest.partition(":")[2])
    cells = [cell for cell, _ in entries]
    if key != "clue" and any(value is not None for _, value in entries):
        raise mswp.ParseError(f"only a `clue` line gives its cells values, and this is a {key}")
    for cell in cells[:1] if key == "beyond" else cells:
        data.lines.setdefault(cell, line)
    if group:
        data.groups.append(_group(group, cells, comment))
    elif key == "clue":
        mswp.variant([kind])
        for cell, value in entries:
            data.add_clue(cell, kind, value)
    elif key == "beyond" and cells:
        data.beyond.setdefault(cells[0], []).extend(cells[1:])
    else:
        (data.known if key == "known" else data.unread).extend(cells)


def _variant(words: str) -> mswp.Variant:
    """A last `'` belongs to an id such as `1T'`, unless it closes a quotation."""
    if words.startswith("'"):
        return mswp.variant(words[1:].removesuffix("'"))
    try:
        return mswp.variant(words)
    except mswp.Error:
        if not words.endswith("'"):
            raise
    return mswp.variant(words.removesuffix("'"))


def _read_secrets(data: VariantData, text: str) -> None:
    start = 0
    while (start := cell_names.skip(text, start)) < len(text) and text[start] != "#":
        if not (given := _SECRET.match(text, start)):
            raise mswp.ParseError(f"cannot read {excerpt(text[start:])}: {_SECRETS_FORM}")
        data.add_secret(_unquoted(given[1].strip()), _value(given[2]))
        start = given.end()


def _value(text: str) -> int | str:
    word = _unquoted(text.rstrip(",;"))
    return int(word) if cell_names.WHOLE.fullmatch(word) else word


def _spelt_value(value: int | str) -> str:
    return _quoted_unless(r"[\w{},.+-]*[\w}-]", str(value))


def _entries(text: str) -> tuple[list[tuple[Hashable, Any]], str]:
    """Cells, each perhaps with `=VALUE`, and the comment after them."""
    entries, start = [], 0
    cell: Hashable
    while (start := cell_names.skip(text, start)) < len(text) and text[start] != "#":
        if pair := _PAIR.match(text, start):
            cell, start = (int(pair[1]), int(pair[2])), pair.end()
        elif word := _BARE.match(text, start):
            cell, start = cell_names.read(word[0], 0)[0], word.end()
        elif text[start] in '"[':
            cell, start = cell_names.read(text, start)
        else:
            raise mswp.ParseError(
                f"{excerpt(text[start:])} is not a cell: write one as [3,4] or hall"
            )
        value: int | str | None = None
        if given := _VALUE.match(text, start):
            value, start = _value(given[1]), given.end()
        entries.append((cell, value))
    return entries, text[start:]


def _group(head: re.Match[str], cells: list[Hashable], comment: str) -> mswp.Group:
    count, looks, place = head["count"] or "", dict(_LOOK.findall(comment)), None
    if "at" in looks and looks["at"].count(",") == 2:
        x, y, degrees = (finite("at", part) for part in looks["at"].split(","))
        place = x, y, degrees
    return mswp.Group(
        _unquoted(head["name"].strip()),
        tuple(cells),
        int(count.strip("{-}")) if count else None,
        one_run={"{": True, "-": False}.get(count[:1]),
        colour=_unquoted(looks["colour"]) if "colour" in looks else None,
        at=place,
    )


def _unquoted(text: str) -> str:
    return str(cell_names.from_json(text)) if text.startswith('"') else text


def _quoted_unless(plain: str, text: str) -> str:
    return (
        text if re.fullmatch(plain, text) else json.dumps(text, ensure_ascii=not text.isprintable())
    )


def header_lines(data: VariantData) -> Iterator[str]:
    """The lines that are written above the cells."""
    for key, text in data.credits.items():
        yield f"# {key}={cell_names.to_json(text)}"
    if data.variant:
        yield f"variant: {' '.join(data.variant)}"
    if data.total_hidden:
        yield "total: hidden"


def footer_lines(data: VariantData) -> Iterator[str]:
    """The lines that name cells or sides, which are written below the cells."""
    yield from _wrapped("known", [*map(cell_names.spelt, data.known)])
    clues: dict[str, list[str]] = {}
    for cell, (kind, value) in data.clues.items():
        said = "" if value is None else f"={_spelt_value(value)}"
        clues.setdefault(kind, []).append(cell_names.spelt(cell) + said)
    for kind in sorted(clues):
        yield from _wrapped(f"clue {kind}", clues[kind])
    names = [_quoted_unless(r"\w+", name) for name in data.secrets]
    values = map(_spelt_value, data.secrets.values())
    yield from _wrapped("secrets", [*map("{}={}".format, names, values)])
    for group in data.groups:
        name = _quoted_unless(r"\w[\w.-]*(?: [\w.-]+)*", group.name)
        line = " ".join([f"group {name} = {group}:", *map(cell_names.spelt, group.cells)])
        looks = [f"colour={_quoted_unless(r'[#A-Za-z0-9]+', group.colour)}"] if group.colour else []
        looks += [f"at={','.join(str(finite('at', n)) for n in group.at)}"] if group.at else []
        yield f"{line}  # {' '.join(looks)}" if looks else line
    if data.cut:
        yield f"cut: {' '.join(data.cut)}"
    for cell, near in data.beyond.items():
        yield f"beyond: {' '.join(map(cell_names.spelt, [cell, *near]))}"
    yield from _wrapped("unread", [*map(cell_names.spelt, data.unread)])


def _wrapped(key: str, words: list[str]) -> Iterator[str]:
    for start in range(0, len(words), _ON_A_LINE):
        yield f"{key}: {' '.join(words[start : start + _ON_A_LINE])}"
