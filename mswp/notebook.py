"""Pictures in Jupyter."""

from typing import Any

# A larger picture would stall the browser and swell the notebook.
_MOST_CELLS = 10_000


class Drawn:
    """A value that draws itself through the `svg` output."""

    def _repr_svg_(self) -> str | None:
        """The picture, or None, for which Jupyter shows the repr."""
        from mswp.host.saving import render

        position: Any = getattr(self, "position", self)
        return str(render(self, "svg")) if len(position.graph) <= _MOST_CELLS else None
