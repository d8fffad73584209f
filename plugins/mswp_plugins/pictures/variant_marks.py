"""What a variant adds to the cells: colours, letters for groups and clues, and its rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, product
from string import ascii_lowercase
from typing import Any

import mswp
from mswp_plugins.pictures import cell_styles
from mswp_plugins.pictures.cell_styles import CellStyle
from mswp_plugins.pictures.group_counts import Head
from mswp_plugins.pictures.text_metrics import printable
from mswp_plugins.results.rules import coloured_squares, kind_letters, kinds_of, rule_lines

_MOST_BADGES = 3
_MOST_NAMED = 6


class VariantMarks:
    """Those of one board. A page passes the clues that come `later`, which the key must explain."""

    def __init__(
        self,
        position: mswp.Position,
        heads: dict[int, Head],
        later: Iterable[mswp.Clue] = (),
        colours: bool = True,
    ) -> None:
        self._position = position
        self.index = {cell: i for i, cell in enumerate(position.graph)}
        kinds = kinds_of(position, later)
        self._letters = kind_letters(position, kinds)
        self._shaded = coloured_squares(position, kinds)
        self.rules = [printable(line) for line in rule_lines(position, kinds)]
        # Where a blank could be taken for a cell with no number, and on paper, a 0 is written.
        self._zeros = bool(kinds or position.variant or position.groups) or not colours
        self.heads = heads
        self.counters: dict[int, CellStyle] = {}
        """For the legend, by each group's index."""
        self._tints: dict[Any, str] = {}
        self._badges: dict[Any, list[str]] = defaultdict(list)
        self._groups: dict[Any, list[str]] = defaultdict(list)
        badges = _badges()
        for i, group in enumerate(position.groups):
            self._add(i, group, cell_styles.colour_of(group.colour) if colours else None, badges)

    def _add(self, i: int, group: mswp.Group, colour: str | None, badges: Iterator[str]) -> None:
        """A group gets a letter unless its colour or its line shows which cells it has."""
        head, name = self.heads.get(i), printable(group.name)
        taken = colour in self._tints.values() or not self._tints.keys().isdisjoint(group.cells)
        plain = (colour and not taken) or (head and head.aim is not None)
        badge = "" if plain else next(badges)
        for cell in group.cells:
            self._groups[cell].append(name)
            self._badges[cell] += [badge] * bool(badge)
            if colour:
                self._tints.setdefault(cell, colour)
        if badge or not head:
            counter = cell_styles.HIDDEN._replace(meaning=name, text=str(group), badge=badge)
            self.counters[i] = cell_styles.tinted(counter, colour) if colour else counter

    @property
    def legend(self) -> dict[str, CellStyle]:
        return {"coloured square": cell_styles.shaded(cell_styles.HIDDEN)} if self._shaded else {}

    def number(self, shown: int) -> CellStyle:
        return (
            cell_styles.number(shown)._replace(text=str(shown))
            if self._zeros
            else cell_styles.number(shown)
        )

    def clue(self, cell: Any, clue: mswp.Clue) -> CellStyle:
        if clue.kind == "none":
            return cell_styles.NO_NUMBER
        meaning, text = f"shows {clue} ({clue.kind})", str(clue)
        if clue.rule.on_mine:
            face = cell_styles.KNOWN._replace(meaning=f"known mine, {meaning}", icon="small-mine")
        else:
            digits = "".join(filter(str.isdecimal, text.split(",")[0]))[:3]
            face = cell_styles.number(int(digits or 0))._replace(meaning=meaning)
        cells = clue.rule.form(self._position.graph, cell).cells
        counted = tuple(sorted(self.index[other] for other in cells))
        return face._replace(text=text, letter=self._letters.get(clue.kind, ""), counts=counted)

    def on(self, cell: Any, face: CellStyle) -> CellStyle:
        """The face with the colours and letters of its cell. A revealed cell leaves its groups."""
        if cell in self._shaded:
            face = cell_styles.shaded(face)._replace(where=", coloured")
        if beyond := self._position.beyond.get(cell):
            unseen = mswp.counted(len(beyond), "neighbour")
            face = face._replace(where=f"{face.where}, with {unseen} out of sight")
        if cell not in self._groups or face.kind.startswith("open"):
            return face
        names, badges = self._groups[cell], self._badges[cell]
        names = names[:_MOST_NAMED] + ["…"] * (len(names) > _MOST_NAMED)
        badges = badges if len(badges) <= _MOST_BADGES else [*badges[: _MOST_BADGES - 1], "+"]
        where = f"{face.where}, in {' and '.join(names)}"
        face = face._replace(where=where, badge=" ".join(badges))
        return cell_styles.tinted(face, self._tints[cell]) if cell in self._tints else face


def _badges() -> Iterator[str]:
    """a to z, then aa, and so on. Capitals are for the kinds of clue."""
    return map("".join, chain.from_iterable(product(ascii_lowercase, repeat=n) for n in count(1)))
