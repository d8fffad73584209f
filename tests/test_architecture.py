"""The tree is as docs/architecture.md says."""

import ast
import configparser
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_manual_lists_the_layers_that_the_linter_holds():
    linter = configparser.ConfigParser()
    linter.read(ROOT / ".importlinter")
    layers = linter["importlinter:contract:layers"]["layers"].split("\n")
    table = (ROOT / "docs/architecture.md").read_text("utf-8").partition("| Beside it")[0]
    rows = re.findall(r"^\| (`\w+`(?:, `\w+`)*) \|", table, re.MULTILINE)
    assert [re.findall(r"\w+", row) for row in rows] == [
        re.findall(r"\w+", layer.replace("__main__", "")) for layer in layers if layer
    ]


def test_the_bridge_alone_imports_the_kernel_or_asks_whether_it_is_there():
    def running(node):
        """All but what only a type checker sees."""
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield node
            for child in ast.iter_child_nodes(node):
                yield from running(child)

    askers = {
        file.relative_to(ROOT).as_posix()
        for file in ROOT.glob("mswp/**/*.py")
        for node in running(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Attribute)
        and re.search(r"\b(_native|AVAILABLE)\b", ast.unparse(node))
    }
    assert askers == {"mswp/kernel/__init__.py"}
