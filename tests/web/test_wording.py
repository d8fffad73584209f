"""No message reaches the page with an option or a command in it."""

import ast
import re
from pathlib import Path

import pytest

from mswp.web.wording import for_page

ROOT = Path(__file__).parents[2]
REACHABLE = [
    "mswp/*.py",
    "mswp/[egip]*/**/*.py",
    "mswp/solver/**/*.py",
    "plugins/mswp_plugins/**/*.py",
]
# These serve the command line alone.
UNREACHABLE = {"saved_games.py", "terminal.py"}


def messages():
    for file in (file for pattern in REACHABLE for file in ROOT.glob(pattern)):
        nodes = (
            [] if file.name in UNREACHABLE else list(ast.walk(ast.parse(file.read_text("utf-8"))))
        )
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        parts = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
        for node in set(nodes) - docstrings - parts:
            if isinstance(node, ast.JoinedStr):
                yield "".join(
                    part.value if isinstance(part, ast.Constant) else "9" for part in node.values
                )
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def test_every_message_of_the_library_is_reworded():
    shell = re.compile(r"(?<![\w(-])--[a-z]+\b(?![-:])|`mswp ")
    found = [text for text in messages() if shell.search(text)]
    assert len(found) > 20
    assert [text for text in map(for_page, found) if shell.search(text)] == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("play-outs need the mine total: give it with --mines", "give it in the field Mines"),
        ("so try --mines 99.", "so set Mines to 99."),
        ("If it is the whole board, use --cut none", 'press "It is the whole board"'),
        ("it cannot hold flags: `mswp convert --hide` drops them", "it cannot hold flags"),
        ("my--mines.txt: the file is empty", "my--mines.txt: the file is empty"),
    ],
)
def test_a_message_names_a_field(message, expected):
    assert for_page(message).endswith(expected)
