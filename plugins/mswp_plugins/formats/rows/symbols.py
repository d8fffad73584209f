"""What the symbols in rows can mean, what they usually mean, and how `--symbols` says it."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Mapping

import mswp
from mswp_plugins.formats.lines import excerpt

BLANK = "blank"
ROLES = ("hidden", "zero", "mine", "safe", "hole", "flag")

# A meaning has a cost, and the cheapest is the usual one. From UNUSUAL up it is only offered.
UNUSUAL = 3
_STRANGE = {"hidden": 2, "zero": 2, "mine": 2, "safe": 2, "flag": 2}
_PLAIN = {"hidden": 0, "zero": 0, "safe": 0}
_HIDDEN, _MINE, _FLAG = {"hidden": 0}, {"mine": 0}, {"flag": 0}
_USUAL: dict[str, dict[str, int]] = {
    symbol: costs
    for symbols, costs in {
        f". - _ · • ~ {BLANK} null none nan □ ▢ ☐ ◻ ▫ ⬜ ⬛ ◼ ▪": _PLAIN,
        ":white_large_square: :black_large_square:": _PLAIN,
        "? h u c hidden unknown ❓ ❔ :question: :grey_question:": _HIDDEN,
        "■ █ ▓ ▒ ░ 🟦 🟩 🟫 🟪 🟨 🟧 🔲 🔳 :blue_square: :green_square:": {"hidden": 0, "zero": 2},
        "#": {"hidden": 0, "mine": 0, "safe": 2},
        "x ×": {"hidden": 0, "mine": 0, "flag": 2},
        "*": {"mine": 0, "flag": 0, "hidden": 2},
        "m mine bomb true 💣 💥 ✹ ✱ ✸ ☼ ¤ :bomb: :boom:": _MINE,
        "@": {"mine": 1, "hidden": 2, "flag": 2},
        "b": {"mine": 0, "zero": 0},
        "o": _PLAIN | {"mine": 1},
        "e empty": {"safe": 0, "zero": 0},
        "s safe false": {"safe": 0},
        "f p ! flag ⚑ ⚐ ▶ 🚩 ⛳ 🏴 :triangular_flag_on_post:": _FLAG,
        "r": {"revealed": 0},
        "-1": {"hidden": 0, "mine": 0, "flag": 1},
        "-2": {"hidden": 0, "flag": 0},
    }.items()
    for symbol in symbols.split()
}
_NUMBERS = {"0": {"safe": 0, "hidden": 2}, "9": {"mine": 0, "hidden": 1}}
_NUMBERS |= {"10": {"hidden": 0, "mine": 1}, "11": {"flag": 0}}
_NUMBER = re.compile("0|[1-9][0-9]{0,6}")
_SPELT_NUMBERS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_SAME = {f":{word}:": str(number) for number, word in enumerate(_SPELT_NUMBERS)} | {"": BLANK}
_LOOKALIKES = str.maketrans("\u2013\u2014\u2212│┃║", "---|||", "\ufe0e\ufe0f\u20e3\u200b\ufeff")
_FORM = 'write them as in "hidden=# zero=. flag=!", with mine=, safe= and hole= too'


def folded(text: str) -> str:
    """Text in which keycaps and wide characters are the plain ones."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def symbol_of(cell: str) -> str:
    """A cell as typed, without the quotes and the emphasis around it."""
    if wrapped := re.fullmatch(r"""(["'`]|\*\*(?=[^*]))(.*)\1""", cell := cell.strip()):
        cell = wrapped[2].strip()
    if whole := re.fullmatch(r"(-?[0-9]+)\.0*(?:e\+00)?", cell):
        cell = whole[1]
    return _SAME.get(cell, cell)


def is_number(symbol: str) -> bool:
    return bool(_NUMBER.fullmatch(symbol))


def is_usual(symbol: str) -> bool:
    return symbol.lower() in _USUAL


def costs(symbol: str, among: Collection[str], given: Mapping[str, str]) -> dict[str, int]:
    """Each role that a symbol may have beside the others, and how unusual that would be."""
    if symbol in given:
        return {given[symbol]: 0}
    if is_number(symbol):
        numbers = {other for other in among if is_number(other) and other not in given}
        if given:
            return {"safe" if numbers == {"0"} and "mine" in given.values() else "number": 0}
        layout = {"mine": 0} if symbol == "1" and len(among) == 2 and "0" in among else {}
        if int(symbol) > 11 and int(symbol) == max(map(int, numbers)):  # a marker, such as 99
            return {"number": 0} | dict.fromkeys(["hidden", "mine", "flag"], UNUSUAL)
        return {"number": 0} | _NUMBERS.get(symbol, {}) | layout
    usual = _USUAL.get(symbol.lower(), _STRANGE if len(symbol) == 1 else {})
    return dict.fromkeys(ROLES, UNUSUAL + 1) | {"hole": UNUSUAL + (symbol not in "-#")} | usual


def parse(text: str, among: Collection[str]) -> dict[str, str]:
    """The role of each symbol that `--symbols` names. `among` are those in the rows."""
    roles: dict[str, str] = {}
    for part in re.findall(r"""\w+=(?:" "|' '|\S*)|\S+""", folded(text)):
        role, equals, value = part.partition("=")
        if not equals or (role := role.lower()) not in ROLES:
            raise mswp.ParseError(f"{excerpt(part)} is not a role for --symbols: {_FORM}")
        if len(value) > 1 and value not in among:
            value = value.removesuffix(",")
        value = BLANK if value == "space" else symbol_of(value)
        whole = value in among or is_usual(value) or re.fullmatch(r"-?[0-9]+|:\w+:", value)
        for symbol in [value] if whole else value:
            if roles.setdefault(symbol, role) != role:
                raise mswp.ParseError(
                    f"{excerpt(symbol)} cannot be both {roles[symbol]} and {role}"
                )
    return roles


def option(roles: Mapping[str, str]) -> str:
    """The `--symbols` that give these roles, ready to paste into a shell."""
    text = " ".join(f"{role}={s}" for role in ROLES for s in sorted(roles) if roles[s] == role)
    return "--symbols " + (shlex.quote(text) if re.search(r'["$`\\]|!\S', text) else f'"{text}"')
