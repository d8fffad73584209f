"""Pictures in Jupyter."""


class Drawn:
    """A value that draws itself through the `svg` output."""

    def _repr_svg_(self) -> str:
        from mswp.host.saving import render

        return str(render(self._picture(), "svg"))

    def _picture(self) -> object:
        return self
