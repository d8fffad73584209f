"""The `html` output."""

from collections.abc import Iterator
from typing import Any

import mswp
from mswp import counted
from mswp_plugins.pictures import faces
from mswp_plugins.pictures.faces import Face
from mswp_plugins.pictures.scene import name_of, scene_of
from mswp_plugins.pictures.svg import picture
from mswp_plugins.pictures.templating import fill

_ENDINGS = {
    "won": "Won",
    "lost": "Lost",
    "stuck": "Stuck where a guess is needed",
    "undecided": "Undecided",
}


def write(solution: mswp.Solution) -> Iterator[str]:
    """One self-contained page that steps through a solution, with the reason for each move."""
    scene = scene_of(solution.start)
    index = {cell: i for i, cell in enumerate(scene.graph)}
    palette: dict[Face, int] = {}

    def painted(shown: dict[Any, Face]) -> list[tuple[int, int]]:
        return [(index[c], palette.setdefault(face, len(palette))) for c, face in shown.items()]

    start = [face for _, face in painted(scene.faces)]
    moves = [
        {
            "line": str(move),
            "why": _why(move),
            "guess": move.guess,
            "cell": index[move.cell],
            "numbers": [index[cell] for cell in move.reason.numbers] if move.reason else [],
            "changes": painted(_changes(move)),
        }
        for move in solution.explained()
    ]
    game = {
        "total": solution.start.total,
        "names": [name_of(cell) for cell in index],
        "neighbours": [[index[other] for other in scene.graph[cell]] for cell in index],
        "faces": [face._asdict() | {"size": face.font_size} for face in palette],
        "start": start,
        "moves": moves,
    }
    guesses = counted(solution.guesses, "guess", "guesses")
    summary = f"{_ENDINGS[solution.outcome]}: {counted(len(moves), 'move')}, {guesses}"
    return fill("page.html.j2", game=game, summary=summary, **picture(scene))


def _changes(move: mswp.Move) -> dict[Any, Face]:
    if move.action != "reveal":
        return {move.cell: faces.FLAG if move.action == "mark" else faces.HIDDEN}
    return {cell: faces.number(n) for cell, n in move.opened.items()} or {move.cell: faces.HIT}


def _why(move: mswp.Move) -> str:
    if move.reason:
        return str(move.reason)
    if move.guess:
        return "A guess, and a mine." if faces.HIT in _changes(move).values() else "A guess."
    if move.action == "unmark":
        return "This flag was never proved."
    return "This move is proved, but a budget ran out before its reason was found."
