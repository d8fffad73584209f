"""What a picture shows: each cell's face, a caption and a legend.

Only a Board has mines to show. Everything else is drawn from what its player sees.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import mswp
from mswp import counted
from mswp_plugins.pictures import cell_styles
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.geometry import Geometry, geometry_of
from mswp_plugins.pictures.group_counts import heads_of
from mswp_plugins.pictures.text_metrics import printable
from mswp_plugins.pictures.variant_marks import VariantMarks
from mswp_plugins.results.terminal import far_cells

Drawable: TypeAlias = mswp.Board | mswp.Game | mswp.Position | mswp.Solution | mswp.Analysis

# Those that need a word in the legend, in its order.
_PLAIN = (cell_styles.KNOWN, cell_styles.NO_NUMBER, cell_styles.UNREAD)
_VERDICTS = (
    *(cell_styles.SAFE, cell_styles.MINE, cell_styles.RIGHT_FLAG, cell_styles.WRONG_FLAG),
    *(cell_styles.UNDECIDED, cell_styles.UNSETTLED),
)
_MOST_STEPS = 6


class Scene:
    """A position to begin with. `notes` are paragraphs under the legend."""

    def __init__(
        self, position: mswp.Position, later: Iterable[mswp.Clue] = (), colours: bool = True
    ) -> None:
        self.position, self.graph = position, position.graph
        heads = heads_of(position.groups, self.plan) if position.groups else {}
        self.markings = VariantMarks(position, heads, later, colours)
        total = position.total
        self.remarks = ["mine total unknown" if total is None else counted(total, "mine")]
        self.remarks += [" + ".join(position.variant)] * bool(position.variant)
        self.remarks += ["cut from a larger board"] * bool(position.beyond)
        self.legend = self.markings.legend
        self.notes = list(self.markings.rules)
        self.lit: dict[str, list[Any]] = {}
        """The cells in each of the layers of templates/picture.svg.j2."""
        self.lit_groups: list[int] = []
        self.faces: dict[Any, CellStyle] = {}
        self.paint(shown := self._shown())
        self.explain(_PLAIN, shown.values())

    def _shown(self) -> dict[Any, CellStyle]:
        position, markings = self.position, self.markings
        shown = dict.fromkeys(self.graph, cell_styles.HIDDEN)
        shown.update(dict.fromkeys(position.marks, cell_styles.FLAG))
        shown.update(dict.fromkeys(position.known, cell_styles.KNOWN))
        shown.update(dict.fromkeys(position.unread, cell_styles.UNREAD))
        shown.update((cell, markings.number(n)) for cell, n in position.numbers.items())
        shown.update((cell, markings.clue(cell, clue)) for cell, clue in position.clues.items())
        return shown

    def paint(self, shown: dict[Any, CellStyle]) -> None:
        self.faces.update((cell, self.markings.on(cell, face)) for cell, face in shown.items())

    def explain(self, samples: Iterable[CellStyle], used: Iterable[CellStyle]) -> None:
        """Put into the legend those of the samples that are used."""
        used = set(used)
        self.legend.update((face.meaning, face) for face in samples if face in used)

    def groups_named(self, names: Iterable[str]) -> list[int]:
        names = set(names)
        return [i for i, group in enumerate(self.position.groups) if group.name in names]

    def light_groups(self, names: Iterable[str]) -> None:
        self.lit_groups = self.groups_named(names)
        groups = (self.position.groups[i] for i in self.lit_groups)
        self.lit["counted"] = [*dict.fromkeys(cell for group in groups for cell in group.cells)]

    @cached_property
    def plan(self) -> Geometry:
        return geometry_of(self.graph)

    @property
    def title(self) -> str:
        """The level's own, with its author."""
        title, author = (printable(self.graph.graph.get(key, "")) for key in ("title", "author"))
        return f"{title}, by {author}" if title and author else title or (author and f"By {author}")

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
        return _steps(value) if value.explain and _first_steps(value) else _analysis(value)
    if isinstance(value, mswp.Position):
        return Scene(value)
    if isinstance(value, mswp.Board):
        scene = Scene(mswp.Game(value).position)
        scene.paint(dict.fromkeys(value.mines - value.known, cell_styles.MINE))
        return scene
    scene = Scene(value.position)
    if isinstance(value, mswp.Game):
        scene.remarks += ["won"] * value.won + ["lost"] * value.lost
    else:
        scene.remarks += [value.outcome, counted(value.guesses, "guess", "guesses")]
        if value.outcome == "lost" and value.moves:
            scene.paint({value.moves[-1].cell: loss(value.moves[-1])})
    return scene


def loss(move: mswp.Move) -> CellStyle:
    return cell_styles.MISMARKED if move.action == "mark" else cell_styles.HIT


def _analysis(analysis: mswp.Analysis) -> Scene:
    scene = Scene(analysis.position)
    if analysis.consistent is False:
        scene.remarks.append("no layout fits" + " this total" * bool(analysis.conflict_total))
        for cell in analysis.conflict:
            face = scene.faces[cell] = cell_styles.conflicting(scene.faces[cell])
            scene.legend.setdefault("in the conflict", face)
        if reason := analysis.conflict_reason:
            scene.light_groups(reason.groups)
            scene.notes.insert(0, str(reason))
        return scene
    shown = verdicts(analysis)
    scene.explain(_VERDICTS, shown.values())
    _explain_chances(scene, shown.values(), analysis.exact)
    if not analysis.safe and (best := analysis.best):
        face = shown[best.cell]
        face = face._replace(meaning=f"best guess, {face.meaning}", ringed=True)
        shown[best.cell] = scene.legend["best guess"] = face
    scene.paint(shown)
    if analysis.density is not None:
        scene.remarks.append(f"density {analysis.density:g}")
    if analysis.stopped:
        scene.remarks.append("undecided: a budget ran out")
    return scene


def _first_steps(analysis: mswp.Analysis) -> Sequence[mswp.Step]:
    """Those that lead to the advised cell, or with no safe cell, the first with a new mine."""
    if analysis.hint and analysis.hint.steps:
        return analysis.hint.steps
    return [step for step in analysis.steps if is_new(step, analysis.position)][:1]


def is_new(step: mswp.Step, position: mswp.Position) -> bool:
    return bool(step.safe) or not position.marks.issuperset(step.mines)


def _steps(analysis: mswp.Analysis) -> Scene:
    """What the first steps prove and the clues that they read, with nothing else to distract."""
    scene, steps = Scene(analysis.position), _first_steps(analysis)
    found = verdicts(analysis)
    shown = {c: found[c] for step in steps for c in (*step.safe, *step.mines) if c in found}
    scene.paint(shown)
    scene.explain(_VERDICTS, shown.values())
    told = steps[-_MOST_STEPS:]
    scene.lit["moved"] = [*told[-1].safe, *told[-1].mines]
    scene.lit["behind"] = [*dict.fromkeys(cell for step in told for cell in step.clues)]
    scene.light_groups(name for step in told for name in step.groups)
    for cell in scene.lit["behind"]:
        scene.faces[cell] = cell_styles.lit(scene.faces[cell])
    first = len(steps) - len(told)
    sentences = [f"{n}. " * bool(steps[1:]) + str(step) for n, step in enumerate(told, first + 1)]
    earlier = [f"After {counted(first, 'earlier step')}:"] * bool(first)
    scene.notes = earlier + sentences + scene.notes
    return scene


def verdicts(analysis: mswp.Analysis) -> dict[Any, CellStyle]:
    """What an analysis says of each hidden cell. Known mines and unread cells stay as they are."""
    position, chances, unsettled = analysis.position, analysis.probabilities, analysis.unsettled
    far, shown = far_cells(position), {}
    for cell in position.hidden:
        flagged = cell in position.marks
        if cell in position.known or cell in position.unread:
            continue
        if cell in analysis.safe:
            face = cell_styles.WRONG_FLAG if flagged else cell_styles.SAFE
        elif cell in analysis.mines:
            face = cell_styles.RIGHT_FLAG if flagged else cell_styles.MINE
        else:
            face = cell_styles.UNSETTLED if cell in unsettled else cell_styles.UNDECIDED
            if cell in chances and cell not in unsettled:
                face = cell_styles.chance(
                    chances[cell], error=analysis.errors.get(cell), far=cell in far
                )
            if flagged:
                face = face._replace(meaning=f"flagged, {face.meaning}", icon="small-flag")
        shown[cell] = face
    return shown


def _explain_chances(scene: Scene, shown: Iterable[CellStyle], exact: bool) -> None:
    """Each kind of chance, by one of the picture's own cells."""
    figures = [face._replace(icon="") for face in dict.fromkeys(shown) if "%" in face.text]
    near = [face for face in figures if face.kind == "chance"]
    far = [face for face in figures if face.kind != "chance"]
    if figures:
        scene.legend["chance of a mine" if exact else "estimated chance of a mine"] = (near or far)[
            0
        ]
    if near and far:
        scene.legend["the same, beside no number"] = far[0]
