"""The `html` output."""

from collections.abc import Iterator

import mswp
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.drawing import Drawing
from mswp_plugins.pictures.svg import template_values
from mswp_plugins.pictures.template_loader import fill


def write(value: mswp.Solution | mswp.Analysis | mswp.Review) -> Iterator[str]:
    """One self-contained page that steps through a solution, an analysis or a review."""
    walkthrough = mswp.walkthrough(value)
    drawing, total = Drawing(walkthrough.view), walkthrough.view.position.total
    palette: dict[CellStyle, int] = {}

    def numbered(style: CellStyle) -> int:
        return palette.setdefault(style, len(palette))

    # As stepper.js reads them.
    start, frames = [numbered(style) for style in drawing.styles.values()], []
    for frame in walkthrough.frames:
        clues, groups = drawing.read_by(frame.steps)
        styles = [numbered(drawing.style(cell, shown)) for cell, shown in frame.changes.items()]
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
    neighbours = [drawing.indices(drawing.graph[cell]) for cell in drawing.graph]
    return fill(
        "page.html.j2",
        summary=walkthrough.summary,
        stop=walkthrough.stop if any(frame.stop for frame in walkthrough.frames) else "",
        palette=palette,
        data={"neighbours": neighbours, "start": start, "frames": frames},
        asset=mswp.page_asset,
        **template_values(drawing, prose=False),
    )
