"""The manual's text, for tests that ask whether a name is documented."""

import inspect
import pkgutil
import re
from functools import cached_property
from pathlib import Path

PAGES = sorted((Path(__file__).parent.parent / "docs").glob("*.md"))
DIRECTIVE = re.compile(r"^::: (\S+)(?:\n +options:\n +members: \[(.*)\])?", re.MULTILINE)


def reference():
    """Each name in the API reference, with its object and the names of its members there."""
    for page in PAGES:
        for found in DIRECTIVE.finditer(page.read_text("utf-8")):
            value = pkgutil.resolve_name(found[1])
            members = members_of(value) if found[2] is None else re.findall(r"\w+", found[2])
            yield found[1], value, members


def members_of(value):
    """The public methods, properties and fields that have a docstring."""
    if not inspect.isclass(value):
        return []
    members = [
        name
        for name, member in vars(value).items()
        if isinstance(member, property | cached_property) or inspect.isroutine(member)
        if member.__doc__ and (name == "__call__" or not name.startswith("_"))
    ]
    return members + re.findall(r'^ +(?:self\.)?(\w+)(?::| =).*\n +"""', source_of(value), re.M)


def source_of(value):
    return inspect.getsource(value).partition('"""')[2]


def names_in(docstring):
    """The words that a docstring shows as code, or lists under Args or Attributes."""
    listed = re.findall(r"^ +\**(\w+): ", docstring, re.MULTILINE)
    return listed + re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", docstring)))


def sections():
    """The sections of the pages for users, and one for each name in the API reference."""
    for page in PAGES:
        if page.name != "architecture.md":
            yield from re.split(r"^##+ ", page.read_text("utf-8"), flags=re.MULTILINE)
    for name, value, members in reference():
        shown = [name, *members, *names_in(inspect.getdoc(value) or "")]
        yield " ".join(f"`{word}`" for word in shown)
