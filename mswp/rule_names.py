"""The notation of rules: `liar quad`, `modulo(by=4)` and `liar(clue=multiple)`."""

import re

from mswp.errors import Error

_MAX_DEPTH = 8


def split_names(text: str) -> list[str]:
    """The parts of a text between the spaces and commas that are outside all brackets."""
    parts, depth = [""], 0
    for character in re.sub(r"\s*([(=])\s*", r"\1", text):
        depth += (character == "(") - (character == ")")
        if not 0 <= depth <= _MAX_DEPTH:
            break
        if depth == 0 and (character == "," or character.isspace()):
            parts.append("")
        else:
            parts[-1] += character
    if depth:
        raise Error(f"the brackets in {text!r:.60} do not match, or are nested too deeply")
    return [part for part in parts if part]


def split_options(text: str) -> tuple[str, list[tuple[str | None, str]]]:
    """A rule's name, and each option's key and value. The key is None if it is left out."""
    name, bracket, rest = text.partition("(")
    if bracket and not rest.endswith(")"):
        raise Error(f"cannot read the rule {text!r:.60}: write it as in 'modulo(by=4)'")
    options: list[tuple[str | None, str]] = []
    for option in split_names(rest[:-1]):
        keyed = re.fullmatch(r"([\w-]+)=(.*)", option, re.DOTALL)
        options.append((keyed[1].replace("-", "_"), keyed[2]) if keyed else (None, option))
    return name, options
