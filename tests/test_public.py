"""The public surface is a promise: these lists may grow, and never shrink."""

import inspect
import re
from pathlib import Path

import click

import mswp
from mswp.cli.app import COMMANDS, app

NAMES = """
Analysis Board Error Game IllegalMove Move ParseError Position Report Solution Source analyse
cell_name check_size generate hookimpl lattice load load_all render replay save simulate solve
topology
"""


def test_the_public_names_are_pinned_and_exist():
    assert mswp.__all__ == NAMES.split()
    assert all(getattr(mswp, name) for name in mswp.__all__)


def test_the_manual_uses_every_public_name():
    manual = "".join(
        page.read_text("utf-8") for page in Path(__file__).parents[1].glob("docs/*.md")
    )
    assert [name for name in mswp.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []
