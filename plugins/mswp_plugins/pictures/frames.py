"""What a page steps through: frames, each with its words and the cells that it changes."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import mswp
from mswp import counted, percent
from mswp_plugins.pictures import cell_styles
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.scene import Scene, is_new, loss, verdicts
from mswp_plugins.pictures.text_metrics import name_of

# Each guess needs an analysis of its own, which on a vast board could take longer than the game.
_SECONDS_FOR_GUESSES = 10
_NO_RISK = "Nothing was proved safe. A budget ran out before the risk of this guess was known."
_OUTCOMES = {
    "won": "Won",
    "lost": "Lost",
    "stuck": "Stuck where a guess is needed",
    "undecided": "Undecided",
}


class Frames:
    """Frames as mswp/web/shared/stepper.js reads them. The keys G and P go to each `stop`."""

    def __init__(self, scene: Scene, summary: str, stop: str = "guess") -> None:
        self.scene, self.summary, self.stop = scene, summary, stop
        self.palette: dict[CellStyle, int] = {}
        self.start = [self._index(face) for face in scene.faces.values()]
        self.frames: list[dict[str, Any]] = []

    def _index(self, face: CellStyle) -> int:
        return self.palette.setdefault(face, len(self.palette))

    def _painted(self, changes: Mapping[Any, CellStyle]) -> list[tuple[int, int]]:
        on, index = self.scene.markings.on, self.scene.markings.index
        return [(index[cell], self._index(on(cell, face))) for cell, face in changes.items()]

    def add(
        self,
        line: str,
        why: str,
        *,
        changes: Mapping[Any, CellStyle] | None = None,
        moved: Iterable[Any] = (),
        steps: Sequence[mswp.Step | mswp.Reason] = (),
        marks: int = 0,
        stop: bool = False,
    ) -> None:
        """A frame. It lights the clues and groups of `steps`, and has so many `marks` placed."""
        index, total = self.scene.markings.index, self.scene.position.total
        read = (step.clues if isinstance(step, mswp.Step) else step.numbers for step in steps)
        self.frames.append(
            {
                "line": line,
                "why": why,
                "changes": self._painted(changes or {}),
                "moved": [index[cell] for cell in moved],
                "behind": sorted({index[cell] for cells in read for cell in cells}),
                "groups": self.scene.groups_named(name for step in steps for name in step.groups),
                "counter": "" if total is None else f"Mines left: {total - marks}",
                "stop": stop,
            }
        )

    def end(self, words: str, changes: Mapping[Any, CellStyle]) -> None:
        """The last frame also says how it all ended."""
        last = self.frames[-1]
        last.update(ending=words, changes=[*dict(last["changes"] + self._painted(changes)).items()])


def of_solution(solution: mswp.Solution) -> Frames:
    moves, start = solution.explained().moves, solution.start
    scene = Scene(start, [clue for move in moves for clue in move.clues.values()])
    sizes = f"{counted(len(moves), 'move')}, {counted(solution.guesses, 'guess', 'guesses')}"
    story = Frames(scene, f"{_OUTCOMES[solution.outcome]}: {sizes}")
    marks, deadline = set(start.marks), time.monotonic() + _SECONDS_FOR_GUESSES
    story.add("start", "The board before the first move.", marks=len(marks))
    for i, move in enumerate(moves):
        lost = solution.outcome == "lost" and i == len(moves) - 1
        changes = {move.cell: loss(move)} if lost else changes_of(move, scene)
        marks.difference_update(changes)
        marks.update([move.cell] * (move.action == "mark" and not lost))
        why = _NO_RISK if move.guess else _proof(move)
        if move.guess and (left := deadline - time.monotonic()) > 0:
            analysis = mswp.analyse(_after(start, moves[:i]), time_limit=left)
            why = _risk(move, analysis)
            if analysis.stopped and not analysis.probabilities:  # the time is up
                deadline = 0
        story.add(
            str(move),
            why,
            changes=changes,
            moved=[move.cell],
            steps=move.steps,
            marks=len(marks),
            stop=move.guess,
        )
    story.end(*_ending(solution))
    return story


def of_analysis(analysis: mswp.Analysis) -> Frames:
    position, scene = analysis.position, Scene(analysis.position)
    marks = set(position.marks)
    if analysis.consistent is False:
        story, reason = Frames(scene, "No layout fits"), analysis.conflict_reason
        steps = [reason] if reason else []
        story.add("conflict", str(reason or "No layout fits."), steps=steps, marks=len(marks))
        return story
    shown, new = verdicts(analysis), [step for step in analysis.steps if is_new(step, position)]
    found = (
        counted(len(analysis.safe), "safe cell"),
        counted(len(analysis.mines - marks), "new mine"),
    )
    story = Frames(scene, f"{found[0]} and {found[1]}, in {counted(len(new), 'step')}", "safe cell")
    old = {cell: shown[cell] for cell in analysis.mines & marks if cell in shown}
    flags = f" Flagged and proved: {counted(len(old), 'mine')}." * bool(old)
    story.add("start", f"The position as it is.{flags}", changes=old, marks=len(marks))
    for number, step in enumerate(new, 1):
        cells = [*step.safe, *step.mines]
        marks = marks.difference(step.safe).union(step.mines)
        story.add(
            f"step {number}",
            str(step),
            changes={cell: shown[cell] for cell in cells if cell in shown},
            moved=cells,
            steps=[step],
            marks=len(marks),
            stop=bool(step.safe),
        )
    story.end(_advice(analysis), shown)
    return story


def _advice(analysis: mswp.Analysis) -> str:
    if analysis.stopped:
        return f"Undecided: {analysis.stopped}."
    words = "Nothing more is forced."
    if len(analysis.probabilities) > len(analysis.safe) + len(analysis.mines):
        words += f" Each figure is the {'' if analysis.exact else 'estimated '}chance of a mine."
    return f"{words} {analysis.best.why}" if analysis.best and not analysis.safe else words


def changes_of(move: mswp.Move, scene: Scene) -> dict[Any, CellStyle]:
    checked = scene.position.variant.checks_marks
    flag = cell_styles.KNOWN if checked else cell_styles.FLAG
    return {
        move.cell: flag if move.action == "mark" else cell_styles.HIDDEN,
        **{cell: scene.markings.number(number) for cell, number in move.opened.items()},
        **{cell: scene.markings.clue(cell, clue) for cell, clue in move.clues.items()},
    }


def _after(start: mswp.Position, moves: Sequence[mswp.Move]) -> mswp.Position:
    def play() -> Any:
        yield from moves

    return mswp.Solution(start, play()).position


def _proof(move: mswp.Move) -> str:
    if move.steps:
        return " ".join(map(str, move.steps))
    if move.action == "unmark":
        return "This flag was never proved."
    return "This move is proved, but a budget ran out before its reason was found."


def _risk(move: mswp.Move, analysis: mswp.Analysis) -> str:
    """The risk of a guess in the position before it, and what speaks for it."""
    chances, best = analysis.probabilities, analysis.best
    if move.cell not in chances or move.cell in analysis.unsettled or not best:
        return _NO_RISK
    about = "an estimated " * (move.cell in analysis.errors)
    risk = f"The risk of a mine was {about}{percent(chances[move.cell], 1)}."
    if best.cell == move.cell:
        return f"{best.why} {risk}"
    safest = min(chances.keys() - analysis.unsettled, key=chances.__getitem__)
    if chances[move.cell] <= chances[safest] + 1e-9:
        seems = "was" if analysis.exact else "looked"
        return f"Nothing was proved safe, and no cell {seems} safer than this guess. {risk}"
    return f"{risk} The strategy chose this guess. The advice here is another: {best.why}"


def _ending(solution: mswp.Solution) -> tuple[str, dict[Any, CellStyle]]:
    """A solution knows no mine that its player does not, so the rest gets verdicts or chances."""
    end = solution.position
    if solution.outcome == "won":
        safe = [cell for cell in end.hidden if cell not in end.marks]
        words = "Won: every mine is marked" + ", so the cells with a tick are safe" * bool(safe)
        return f"{words}.", dict.fromkeys(safe, cell_styles.SAFE)
    if solution.outcome == "undecided":
        return "Undecided: a budget ran out before the next move was found.", {}
    shown = verdicts(mswp.analyse(end, time_limit=_SECONDS_FOR_GUESSES))
    if solution.outcome == "stuck" or not solution.moves:
        return "Stuck: a guess is needed. Each figure is the chance of a mine.", shown
    last = solution.moves[-1]
    shown.pop(last.cell, None)
    fault = "was no mine" if last.action == "mark" else "was a mine"
    return f"Lost: {name_of(last.cell)} {fault}. The figures are the chances before that.", shown
