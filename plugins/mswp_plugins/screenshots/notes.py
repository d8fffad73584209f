"""What the user should know about the reading of a picture."""

from collections.abc import Iterator, Mapping

import mswp
from mswp_plugins.screenshots.reader import Reading
from mswp_plugins.screenshots.sides import Side

_MOST_NAMED = 40


def notes(reading: Reading, source: mswp.Source) -> Iterator[str]:
    position = reading.position
    shot = position.graph.graph["screenshot"]
    if reading.doubt:
        yield f"compare this draft with the picture, since {reading.doubt}"
    if shot["mines"]:
        note = "mines are shown, so the game is read as it stood before its last click"
        yield note if shot["exploded"] else f"{note}, though which cell that was cannot be told"
    if unread := [cell for cell in position.graph if cell in position.unread]:
        names = ", ".join(map(mswp.cell_name, unread[:_MOST_NAMED]))
        if len(unread) > _MOST_NAMED:
            names += f" and {len(unread) - _MOST_NAMED} more"
        yield (
            f"{mswp.counted(len(unread), 'cell')} could not be read: {names}. "
            "Such a cell is taken as hidden, and never advised as a guess"
        )
    size = f"{reading.grid.width}x{reading.grid.height}"
    if reading.cut.keys() - set(source.cut):
        note = f"{_cut_sides(reading.cut)}, so these {size} cells are read as a part of a board"
        if shot["total"] and not source.cut:
            yield f"{note}. If they are the whole board, add --mines {shot['total']} or --cut none"
        else:
            yield f"{note}. If they are the whole board, use --cut none"
    elif source.total is None and not source.cut:
        note = f"the number of mines is not read from a picture. This board is {size}"
        if shot["total"]:
            yield f"{note}, which usually has {shot['total']}: if so, add --mines {shot['total']}"
        else:
            yield f"{note}: give its total with --mines"


def _cut_sides(cut: Mapping[str, Side]) -> str:
    phrases = {Side.CUT: "is cut off or covered", Side.UNCLEAR: "shows no frame"}
    parts = []
    for kind, phrase in phrases.items():
        if names := [name for name, side in cut.items() if side is kind]:
            listed = ", ".join(names[:-1]) + " and " if names[1:] else ""
            parts.append(f"{phrase} at the {listed}{names[-1]}")
    return f"the board {', and '.join(parts)}"
