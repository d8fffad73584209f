"""The `html` output."""

from collections.abc import Iterator

import mswp
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill


def write(value: mswp.Solution | mswp.Analysis | mswp.Review) -> Iterator[str]:
    """One self-contained page that steps through a solution, an analysis or a review."""
    walkthrough = mswp.walkthrough(value)
    drawing, total = Drawing(walkthrough.view), walkthrough.view.position.total

    # As stepper.js reads them.
    start, frames = [drawing.numbered(cell, shown) for cell, shown in drawing.cells.items()], []
    for frame in walkthrough.frames:
        clues, groups = drawing.read_by(frame.steps)
        styles = [drawing.numbered(cell, shown) for cell, shown in frame.changes.items()]
        frames.append(
            {
                "line": frame.line,
                "why": frame.why,
                "changes": list(zip(drawing.indices(frame.changes), styles, strict=True)),
                "moved": drawing.indices(frame.cells),
                "behind": sorted(drawing.indices(clues)),
                "groups": groups,
                "counter": "" if total is None else f"Mines left: {total - frame.flags}",
                "stop": frame.stop,
            }
        )
    frames[-1]["ending"] = walkthrough.ending
    return fill(
        "page.html.j2",
        summary=walkthrough.summary,
        stop=walkthrough.stop if any(frame.stop for frame in walkthrough.frames) else "",
        data={"neighbours": drawing.neighbours, "start": start, "frames": frames},
        **template_values(drawing, prose=False),
    )
