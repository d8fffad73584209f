"""What a picture shows: each cell's face, a caption and a legend.

Only a Board has mines to show. Everything else is drawn from what its player sees.
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

import mswp
from mswp import counted
from mswp_plugins.pictures import faces
from mswp_plugins.pictures.faces import Face
from mswp_plugins.results.terminal import is_far

Drawable: TypeAlias = mswp.Board | mswp.Game | mswp.Position | mswp.Solution | mswp.Analysis

_LONGEST_NAME = 200


@dataclass
class Scene:
    graph: Any
    faces: dict[Any, Face]
    remarks: list[str]
    legend: dict[str, Face] = field(default_factory=dict)

    @property
    def caption(self) -> str:
        shape = mswp.lattice(self.graph)
        if shape is None:
            size = counted(len(self.graph), "cell")
        else:
            size = f"{shape.topology} {shape.width}×{shape.height}".removeprefix("grid ")
        return " · ".join([size, *self.remarks])


def scene_of(value: Drawable) -> Scene:
    if isinstance(value, mswp.Analysis):
        return _analysis(value)
    if isinstance(value, mswp.Position):
        return _position(value)
    if isinstance(value, mswp.Board):
        scene = _position(mswp.Game(value).position)
        scene.faces.update(dict.fromkeys(value.mines, faces.MINE))
        return scene
    scene = _position(value.position)
    if isinstance(value, mswp.Game):
        scene.remarks += ["won"] * value.won + ["lost"] * value.lost
    else:
        scene.remarks += [value.outcome, counted(value.guesses, "guess", "guesses")]
        if value.outcome == "lost" and value.moves:
            scene.faces[value.moves[-1].cell] = faces.HIT
    return scene


def name_of(cell: Any, longest: int = _LONGEST_NAME) -> str:
    """The name as a move has it, so that no control character reaches a picture."""
    name = mswp.cell_name(cell, quoted=True)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _position(position: mswp.Position) -> Scene:
    shown = dict.fromkeys(position.graph, faces.HIDDEN)
    shown.update(dict.fromkeys(position.marks, faces.FLAG))
    shown.update((cell, faces.number(number)) for cell, number in position.numbers.items())
    total = "mine total unknown" if position.total is None else counted(position.total, "mine")
    return Scene(position.graph, shown, [total])


def _analysis(analysis: mswp.Analysis) -> Scene:
    position = analysis.position
    scene = _position(position)
    if analysis.consistent is False:
        scene.remarks.append("no layout fits" + " this total" * bool(analysis.conflict_total))
        for cell in analysis.conflict:
            face = scene.faces[cell] = faces.conflicting(position.numbers[cell])
            scene.legend.setdefault("in the conflict", face)
        return scene
    for cell in position.hidden:
        scene.faces[cell] = _verdict(analysis, cell)
    used = set(scene.faces.values())
    verdicts = faces.SAFE, faces.MINE, faces.RIGHT_FLAG, faces.WRONG_FLAG
    for face in (*verdicts, faces.UNDECIDED, faces.UNSETTLED):
        if face in used:
            scene.legend[face.meaning] = face
    _add_chances(scene, analysis)
    if analysis.density is not None:
        scene.remarks.append(f"density {analysis.density:g}")
    if analysis.stopped:
        scene.remarks.append("undecided: a budget ran out")
    return scene


def _verdict(analysis: mswp.Analysis, cell: Any) -> Face:
    position = analysis.position
    flagged = cell in position.marks
    if cell in analysis.safe:
        return faces.WRONG_FLAG if flagged else faces.SAFE
    if cell in analysis.mines:
        return faces.RIGHT_FLAG if flagged else faces.MINE
    face = faces.UNDECIDED
    if cell in analysis.unsettled:
        face = faces.UNSETTLED
    elif cell in analysis.probabilities:
        far = is_far(position, cell)
        face = faces.chance(analysis.probabilities[cell], error=analysis.errors.get(cell), far=far)
    if flagged:
        return face._replace(meaning=f"flagged, {face.meaning}", icon="small-flag")
    return face


def _add_chances(scene: Scene, analysis: mswp.Analysis) -> None:
    """Explain each kind of chance by one of the picture's own cells, and ring the best guess."""
    chance = "chance of a mine" if analysis.exact else "estimated chance of a mine"
    figures = [face._replace(icon="") for face in scene.faces.values() if "%" in face.text]
    near = [face for face in figures if face.fill != faces.HIDDEN.fill]
    far = [face for face in figures if face.fill == faces.HIDDEN.fill]
    if figures:
        scene.legend[chance] = (near or far)[0]
    if near and far:
        scene.legend["the same, beside no number"] = far[0]
    if not analysis.safe and (best := analysis.best):
        face = scene.faces[best.cell]
        face = face._replace(meaning=f"best guess, {face.meaning}", ringed=True)
        scene.faces[best.cell] = scene.legend["best guess"] = face
