"""The `html` output."""

from collections.abc import Iterator

import mswp
from mswp_plugins.pictures import frames, review_frames
from mswp_plugins.pictures.svg import picture
from mswp_plugins.pictures.template_loader import fill


def write(value: mswp.Solution | mswp.Analysis | mswp.Review) -> Iterator[str]:
    """One self-contained page that steps through a solution, an analysis or a review."""
    if isinstance(value, mswp.Analysis):
        story = frames.of_analysis(value)
    elif isinstance(value, mswp.Review):
        story = review_frames.frames_of(value)
    else:
        story = frames.of_solution(value)
    scene, index = story.scene, story.scene.markings.index
    neighbours = [[index[other] for other in scene.graph[cell]] for cell in index]
    return fill(
        "page.html.j2",
        summary=story.summary,
        stop=story.stop if any(frame["stop"] for frame in story.frames) else "",
        palette=story.palette,
        story={"neighbours": neighbours, "start": story.start, "frames": story.frames},
        **picture(scene, prose=False),
    )
