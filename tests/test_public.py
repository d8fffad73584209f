"""The public surface is a promise: `public.txt` may gain lines and words, and never lose one."""

import inspect
import re
from pathlib import Path

import click

import mswp
from mswp import testing
from mswp.cli.app import app
from mswp.host import hooks

TESTS = Path(__file__).parent


def surface():
    """Each public function or class with its parameters, and each command with its options."""
    for module in (mswp, testing):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", parameters(name, getattr(module, name))
    yield "hooks", [name for name in vars(hooks) if name.startswith("register_")]
    yield from commands("mswp", app)


def parameters(name, value):
    made_by_mswp = ("Analysis", "Report", "Solution", "Error", "IllegalMove", "hookimpl")
    if name in made_by_mswp:
        return []
    found = inspect.signature(value).parameters.values()
    return [one.name + "=" * (one.default is not one.empty) for one in found]


def commands(name, command):
    yield name, [flag for one in command.params for flag in one.opts if flag.startswith("-")]
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from commands(f"{name} {child}", command.get_command(None, child))


def test_names_parameters_hooks_and_options_are_as_pinned():
    lines = [" ".join([f"{name}:", *words]) for name, words in surface()]
    assert lines == (TESTS / "public.txt").read_text().splitlines()


def test_the_manual_uses_every_public_name():
    manual = "".join(page.read_text("utf-8") for page in TESTS.parent.glob("docs/*.md"))
    names = [*mswp.__all__, *testing.__all__]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", manual)] == []
