"""A view laid out as a picture: each cell's place and style, the groups' counts and the legend."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import mswp
from mswp_plugins.pictures.cell_styles import CellStyle, highlighted, style_of
from mswp_plugins.pictures.geometry import Geometry, geometry_of
from mswp_plugins.pictures.group_counts import badges_of, heads_of

Drawable: TypeAlias = (
    mswp.Board | mswp.Game | mswp.Position | mswp.Solution | mswp.Analysis | mswp.Rating
)

_MOST_BADGES = 3
_MOST_NAMED = 6
_EMPHASES = {"best": "best guess", "conflict": "in the conflict", "stuck": "where play stops"}
# The cells that the legend explains, in its order.
_SEEN = [mswp.CellView("known"), mswp.CellView("no-number", text="?"), mswp.CellView("unread")]
_VERDICTS = [
    mswp.CellView("safe"),
    mswp.CellView("mine"),
    mswp.CellView("mine", flagged=True),
    mswp.CellView("safe", flagged=True),
    mswp.CellView("undecided"),
    mswp.CellView("unsettled"),
]


class Drawing:
    """A view with the styles that paint it. On `paper`, all is black, white or grey."""

    def __init__(self, view: mswp.View, *, paper: bool = False) -> None:
        self.view, self.paper = view, paper
        self.graph, self.groups = view.position.graph, view.position.groups
        self.index = {cell: i for i, cell in enumerate(self.graph)}
        self.heads = heads_of(self.groups, self.geometry) if self.groups else {}
        self._colours = [""] * len(self.groups) if paper else view.colours
        self._badges = badges_of(self.groups, self._colours, self.heads)
        # A 0 is written where a blank could be taken for a cell that has no number.
        self._zeros = bool(paper or view.rules or self.groups)
        self._cache: dict[tuple[mswp.CellView, int], CellStyle] = {}
        self.palette: dict[CellStyle, int] = {}
        """The styles that were `numbered`, for a page's script."""
        self.cells = {cell: view.cell(cell) for cell in self.graph}
        self.styles = {cell: self.style(cell, shown) for cell, shown in self.cells.items()}
        self.caption = " · ".join(view.caption)
        self.notes = view.notes + view.descriptions
        self.legend = {
            name: self._sample(mswp.CellView("hidden", shading=shading))
            for shading, name in view.shadings.items()
        }
        self._add_to_legend(_SEEN)
        clues, self.lit_groups = self.read_by(view.steps)
        self.layers = {
            "behind": [cell for cell in clues if not self.cells[cell].emphasis],
            "counted": [*dict.fromkeys(c for i in self.lit_groups for c in self.groups[i].cells)],
        }
        """The cells to outline in each layer of templates/picture.svg.j2."""
        if view.steps and isinstance(last := view.steps[-1], mswp.Step):
            self.layers["moved"] = [*last.safe, *last.mines]
        for cell in clues:
            self.styles[cell] = highlighted(self.styles[cell])

    @cached_property
    def geometry(self) -> Geometry:
        return geometry_of(self.graph)

    def style(self, cell: Any, shown: mswp.CellView) -> CellStyle:
        """The style of `cell` when it displays `shown`."""
        key = shown, len(self.view.position.beyond.get(cell, ()))
        if key not in self._cache:
            self._cache[key] = self._style(*key)
        return self._cache[key]

    def numbered(self, cell: Any, shown: mswp.CellView) -> int:
        """The index of that style in the `palette`."""
        return self.palette.setdefault(self.style(cell, shown), len(self.palette))

    def _style(self, shown: mswp.CellView, unseen: int) -> CellStyle:
        style = self._sample(shown)
        tooltip = [style.tooltip]
        if shown.shading:
            tooltip.append(self.view.shadings[shown.shading].removesuffix(" square"))
        if unseen:
            tooltip.append(f"with {mswp.counted(unseen, 'neighbour')} out of sight")
        if names := [self.view.group_names[i] for i in shown.groups]:
            names = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]
            tooltip.append(f"in {' and '.join(names)}")
        badges = [self._badges[i] for i in shown.groups if self._badges[i]]
        if len(badges) > _MOST_BADGES:
            badges = [*badges[: _MOST_BADGES - 1], "+"]
        if shown.counted is not None:
            style = style._replace(counted=tuple(sorted(self.indices(shown.counted))))
        return style._replace(tooltip=", ".join(tooltip), badge=" ".join(badges))

    def _sample(self, shown: mswp.CellView) -> CellStyle:
        return style_of(shown, zeros=self._zeros, paper=self.paper)

    def indices(self, cells: Iterable[Any]) -> list[int]:
        return [self.index[cell] for cell in cells]

    @property
    def neighbours(self) -> list[list[int]]:
        return [self.indices(self.graph[cell]) for cell in self.graph]

    def read_by(self, steps: Sequence[mswp.Step | mswp.Reason]) -> tuple[list[Any], list[int]]:
        """The cells whose clues the steps read, and the indices of the groups that they read."""
        read = (step.clues if isinstance(step, mswp.Step) else step.numbers for step in steps)
        names = {name for step in steps for name in step.groups}
        groups = [i for i, group in enumerate(self.groups) if group.name in names]
        return [*dict.fromkeys(cell for cells in read for cell in cells)], groups

    @property
    def counters(self) -> dict[int, CellStyle]:
        """The counts that stand in the legend, by the index of their group."""
        counters = {}
        for i, (group, badge) in enumerate(zip(self.groups, self._badges, strict=True)):
            if badge or i not in self.heads:
                style = self._sample(mswp.CellView("hidden", colour=self._colours[i]))
                counters[i] = style._replace(text=str(group), badge=badge)
        return counters

    def _add_to_legend(self, samples: list[mswp.CellView]) -> None:
        used = {shown.meaning for shown, _ in self._cache}
        self.legend |= {one.meaning: self._sample(one) for one in samples if one.meaning in used}

    def add_verdicts_to_legend(self) -> None:
        """Explain each kind of verdict that is drawn. A chance is explained by a real cell."""
        self._add_to_legend(_VERDICTS)
        drawn = [shown._replace(shading=0, colour="") for shown, _ in self._cache]
        chances = [one._replace(flagged=False, emphasis="") for one in drawn if one.chance]
        near = [one for one in chances if not one.far]
        far = [one for one in chances if one.far]
        if chances:
            estimated = "estimated " if any(one.error is not None for one in chances) else ""
            self.legend[f"{estimated}chance of a mine"] = self._sample((near or far)[0])
        if near and far:
            self.legend["the same, beside no number"] = self._sample(far[0])
        for one in drawn:
            if one.emphasis:
                self.legend.setdefault(_EMPHASES[one.emphasis], self._sample(one))


def drawing_of(value: Drawable) -> Drawing:
    drawing = Drawing(mswp.view(value, steps=isinstance(value, mswp.Analysis) and value.explain))
    if isinstance(value, mswp.Analysis | mswp.Rating):
        drawing.add_verdicts_to_legend()
    return drawing
