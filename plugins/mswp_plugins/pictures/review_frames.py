"""A reviewed game as frames. A guess has two: what could be known, and what it showed."""

from typing import Any

import mswp
from mswp_plugins.pictures import cell_styles
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.frames import Frames, changes_of
from mswp_plugins.pictures.scene import Scene, loss


def frames_of(review: mswp.Review) -> Frames:
    scene = Scene(review.start, [clue for one in review.moves for clue in one.move.clues.values()])
    result, *rest = review.summary()
    story, marks = Frames(scene, result.removesuffix(".")), set(review.start.marks)
    story.add("start", " ".join(rest), marks=len(marks))
    for one in review.moves:
        if one.verdict == "wasted":
            continue
        line, move, why = f"click {one.number}: {one}", one.move, one.sentence
        changes: dict[Any, CellStyle] = {}
        if one.guess:
            shown = _foresight(one, marks)
            steps = one.advice.steps if one.advice else ()
            story.add(
                f"before {line}",
                why,
                changes=shown,
                moved=one.unproved,
                steps=steps,
                marks=len(marks),
                stop=True,
            )
            changes = {
                cell: cell_styles.FLAG if cell in marks else cell_styles.HIDDEN for cell in shown
            }
            why = "The guess lost the game." if one.lost else "The guess held."
        made = changes_of(move, scene)
        if move.action == "reveal" and made[move.cell] == cell_styles.HIDDEN:  # it was open already
            del made[move.cell]
        made |= {move.cell: loss(move)} if one.lost else {}
        marks.difference_update(made)
        marks.update([move.cell] * (move.action == "mark" and not one.lost))
        story.add(line, why, changes=changes | made, moved=[one.click.cell], marks=len(marks))
    hit = {one.move.cell for one in review.moves if one.lost}
    mines = dict.fromkeys(review.board.mines - marks - hit, cell_styles.MINE)
    wrong = dict.fromkeys(marks - review.board.mines, cell_styles.WRONG_FLAG)
    ending = {} if review.outcome == "unfinished" else mines | wrong
    story.end(" ".join([f"{review.outcome.capitalize()}.", *rest]), ending)
    return story


def _foresight(one: Any, marks: set[Any]) -> dict[Any, CellStyle]:
    """The guessed cell's chance of a mine, and the cells of the way to a safe move."""
    shown: dict[Any, CellStyle] = {}
    for step in one.advice.steps if one.advice else ():
        shown |= {cell: cell_styles.MINE for cell in step.mines if cell not in marks}
        shown |= {
            cell: cell_styles.WRONG_FLAG if cell in marks else cell_styles.SAFE
            for cell in step.safe
        }
    if len(one.unproved) == 1 and one.risk is not None and one.exact:
        chance = 1 - one.risk if one.click.action == "mark" else one.risk
        shown.setdefault(one.unproved[0], cell_styles.chance(chance))
    return shown
