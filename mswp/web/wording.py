"""The library's messages name options and commands. The page has fields and buttons instead."""

import re

_FIELDS = {
    "from": "Format",
    "format": "Format",
    "mines": "Mines",
    "symbols": "Symbols",
    "topology": "Shape",
    "variant": "Variant",
}
_REWRITES = [
    (r"`mswp play`", "the tab Play"),
    (r"`mswp review`", "the tab Step through"),
    (r"(?<!try )`mswp analyse`", "the tab Analyse"),
    (r"[:.] [^:.`]*`mswp .*", ""),  # advice that needs a shell
    (r"load its plugin with --plugin", "start the workbench with its plugin"),
    (r"(use|add --mines \d+ or) --cut none", 'press "It is the whole board"'),
    (r"(with )?--cut( [a-z,]+\b)?", 'under "Cut sides"'),
    (r"give --mines, or a SPEC such as \S+", "fill in --mines"),
    (r"\b(?:try|add|give|use) --(\w+) (?=[\d\"'])", r"set --\1 to "),
    (r"\bwith --(\w+)(?![\w ]*\w)", r"in the field --\1"),
]


def for_page(message: object) -> str:
    """The text of an error or a note, for somebody who has only the page."""
    text = str(message)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return re.sub(rf"(?<![\w-])--({'|'.join(_FIELDS)})\b", lambda found: _FIELDS[found[1]], text)
