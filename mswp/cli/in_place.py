"""Whether `convert` may replace its input: only if the new files hold all that the old one did."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx

import mswp
from mswp.errors import Error, collected_notes
from mswp.game import loaded_board
from mswp.plugin.loader import load_played
from mswp.plugin.recording import Recording
from mswp.plugin.registry import Plugins
from mswp.plugin.writer import BINARY_SUFFIXES

# A # may also be a cell, so only words count as a comment. `# board 2` and `# tile=hex` are data.
_COMMENT = re.compile(
    r"(?:^|\s)(?:#(?! board \d+\s*$| \w+=)|//|<!--)(.*[^\W\d_]{2}.*)", re.MULTILINE
)


def check_nothing_is_lost(
    file: str, outputs: dict[str, bytes], plugins: Plugins, **reading: Any
) -> None:
    """Raise `Error` unless the `outputs`, by name and content, can stand in for the file."""
    with collected_notes() as notes:
        items = list(mswp.load_all(file, plugins=plugins, **reading))
        # A note with --symbols tells how the file was read. The others tell what was skipped.
        skipped = [note for note in notes if "--symbols" not in note]
        old_text = Path(file).read_bytes().decode(errors="replace")
        new_text = b"".join(outputs.values()).decode(errors="replace")
        if Path(file).suffix.lower() in BINARY_SUFFIXES:
            lost = "the picture"
        elif len(items) == 1 and _has_moves(file, plugins, reading):
            lost = "the moves"
        elif skipped:
            lost = "what was skipped on reading it"
        elif any(comment.strip() not in new_text for comment in _COMMENT.findall(old_text)):
            lost = "its comments"
        elif _reloaded(outputs, plugins) != [_contents(item) for item in items]:
            lost = "a part of the board, such as its mines or which cells are revealed"
        else:
            return
    raise Error(f"replacing {file} would lose {lost}: write to another file")


def _has_moves(file: str, plugins: Plugins, reading: dict[str, Any]) -> bool:
    parser, topology, symbols = reading["parser"], reading["topology"], reading["symbols"]
    return isinstance(load_played(file, parser, topology, plugins, symbols), Recording)


def _reloaded(outputs: dict[str, bytes], plugins: Plugins) -> list[object] | None:
    """The contents of the new files, or None if they cannot be read."""
    contents: list[object] = []
    with TemporaryDirectory() as folder:
        for name, data in outputs.items():
            copy = Path(folder, Path(name).name)
            copy.write_bytes(data)
            try:
                contents += [_contents(one) for one in mswp.load_all(copy, plugins=plugins)]
            except Error:
                return None
    return contents


def _contents(item: mswp.Board | mswp.Position) -> object:
    """The item, the board under it, and its graph's attributes, which equality ignores."""
    board = loaded_board(item) if isinstance(item, mswp.Position) else item
    graph = item.graph
    return item, board, graph.graph, dict(graph.nodes(data=True)), nx.to_dict_of_dicts(graph)
