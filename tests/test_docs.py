"""The manual's examples do what it says. Each page runs in a folder of its own.

A block with a `title` is written to that file, a `pycon` block is a doctest, and each `$` line
of a `console` block is run and held against the lines below it, where `...` matches anything.
"""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import manual
import mswp
from mswp import testing
from mswp.plugin import hooks

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *manual.PAGES]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_commands(block):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, _, expected = example.partition("\n")
        result = subprocess.run(
            ["bash", "-c", line],
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        complaint = f"$ {line}\n{result.stdout}"
        assert doctest.OutputChecker().check_output(expected, result.stdout, FLAGS), complaint
        assert "Traceback" not in result.stdout, complaint
        assert result.returncode in (0, 1, 3) or "error" in expected.lower(), complaint


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, with_kernel):
    shutil.copytree(ROOT / "boards", tmp_path / "boards")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            check_commands(block)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert anchor in anchors(target.read_text(encoding="utf-8"))


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
    return slugs + [found[1] for found in manual.DIRECTIVE.finditer(text)]


def test_the_reference_has_every_public_name_and_hook():
    names = {f"{module.__name__}.{name}" for module in (mswp, testing) for name in module.__all__}
    names |= {f"{hooks.__name__}.{name}" for name in vars(hooks) if name.startswith("register_")}
    names.remove("mswp.hookimpl")  # pluggy's object, which has a section of plain text
    assert names - {name for name, _, _ in manual.reference()} == set()


def functions_in_the_reference():
    for name, value, members in manual.reference():
        if inspect.isfunction(value):
            yield name, value
        for member in members:
            if callable(method := getattr(value, member, None)):
                yield f"{name}.{member}", method


def test_each_docstring_in_the_reference_names_its_parameters():
    missing = [
        f"{name}: {parameter}"
        for name, function in functions_in_the_reference()
        for parameter in inspect.signature(function).parameters
        if parameter not in ("self", *manual.names_in(inspect.getdoc(function) or ""))
    ]
    assert not missing, "\n".join(missing)
