"""Pictures in Jupyter."""

from typing import Any

import mswp

# A larger picture would stall the browser and swell the notebook.
_MOST_CELLS = 10_000


class SvgRepr:
    """A value that draws itself through the `svg` output."""

    def _repr_svg_(self) -> str | None:
        """The picture, or None, for which Jupyter shows the repr."""
        position: Any = getattr(self, "position", self)
        return str(mswp.render(self, "builtin.svg")) if len(position.graph) <= _MOST_CELLS else None
