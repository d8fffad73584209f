"""What a position displays: its cells, its caption, and the descriptions of its rules."""

import inspect
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, partial

from mswp.cells import Cell, Graph
from mswp.clues import Clue
from mswp.display.cell_view import CellView
from mswp.explain.text.words import counted
from mswp.moves import Reason, Step
from mswp.plugin.topologies import lattice
from mswp.position import Position
from mswp.rules import NONE, NUMBER, Rule

HIDDEN, FLAG, KNOWN = CellView("hidden"), CellView("flag"), CellView("known")
_LONGEST_LINE = 200
_LONGEST_TEXT = 2000
_LONGEST_LETTER = 3


class View:
    """All that is displayed of a position or a result. `mswp.view` makes one.

    Its texts have no control characters, but are not escaped for HTML or any other format.

    Attributes:
        position: The position that is displayed.
        shadings: The name of each colouring of squares, by its number.
        group_names: Each group's name.
    """

    def __init__(self, position: Position, later: Iterable[Clue] = ()) -> None:
        """`later` are clues that will be shown in a later frame, and so need a description."""
        self.position, variant = position, position.variant
        kinds = {*variant.rules, *(clue.rule for clue in (*position.clues.values(), *later))}
        kinds -= {*variant.laws, NUMBER}
        self.rules = [*variant.laws, *sorted(kinds, key=str)]
        """The laws, and the kinds of clue other than the number."""
        self._letters = _letters(kinds, with_numbers=NUMBER in variant.clue_rules)
        self._shading, self.shadings = _shadings(self.rules, position.graph)
        self.colours = [_colour(group.colour) for group in position.groups]
        """Each group's colour as `#rrggbb`, or an empty text."""
        self.group_names = [one_line(group.name) for group in position.groups]
        self._groups: dict[Cell, list[int]] = defaultdict(list)
        for i, group in enumerate(position.groups):
            for cell in group.cells:
                self._groups[cell].append(i)
        self.verdicts: dict[Cell, CellView] = {}
        """The cells of which a result says more than the position does."""
        self.remarks: list[str] = []
        """What the caption says of a result, such as `won`."""
        self.notes: list[str] = []
        """Sentences about a result."""
        self.steps: list[Step | Reason] = []
        """The steps or the conflict to highlight."""

    def cell(self, cell: Cell) -> CellView:
        """Return what `cell` displays."""
        return self.placed(cell, self.verdicts.get(cell) or self.seen(cell))

    def seen(self, cell: Cell) -> CellView:
        """What the player sees in a cell, without its shading and groups."""
        position = self.position
        if cell in position.numbers:
            return number_view(position.numbers[cell])
        if cell in position.clues:
            return self.clue(cell, position.clues[cell])
        if cell in position.unread:
            return CellView("unread")
        if cell in position.known:
            return KNOWN
        return FLAG if cell in position.marks else HIDDEN

    def clue(self, cell: Cell, clue: Clue) -> CellView:
        """What a cell would display with this clue, without its shading and groups."""
        if clue.rule == NONE:
            return CellView("no-number", text="?")
        return CellView(
            "known" if clue.rule.on_mine else "clue",
            text=clue.text,
            kind=clue.kind,
            letter=self._letters.get(clue.kind, ""),
            counted=clue.rule.form(self.position.graph, cell).cells,
        )

    def placed(self, cell: Cell, content: CellView) -> CellView:
        """`content` with the shading and the groups of `cell`. A revealed cell has no groups."""
        if cell in self._shading:
            content = content._replace(shading=self._shading[cell])
        if cell in self._groups and not content.revealed:
            groups = tuple(self._groups[cell])
            colour = next((self.colours[i] for i in groups if self.colours[i]), "")
            content = content._replace(groups=groups, colour=colour)
        return content

    @property
    def title(self) -> str:
        """The level's title, with its author."""
        own = self.position.graph.graph
        title, author = one_line(own.get("title", "")), one_line(own.get("author", ""))
        if not author:
            return title
        return f"{title}, by {author}" if title else f"By {author}"

    @property
    def text(self) -> list[str]:
        """The paragraphs of the level's own text."""
        text = str(self.position.graph.graph.get("text") or "")
        lines = _shortened(text, _LONGEST_TEXT).splitlines()
        return [one_line(line, _LONGEST_TEXT) for line in lines if line.strip()]

    @property
    def caption(self) -> list[str]:
        """The board's size, its total, its variant and the remarks, as short phrases."""
        position = self.position
        size = counted(len(position.graph), "cell")
        if shape := lattice(position.graph):
            size = f"{shape.topology} {shape.width}×{shape.height}".removeprefix("grid ")
        total = "mine total unknown" if position.total is None else counted(position.total, "mine")
        cut = "cut from a larger board" if position.beyond else ""
        variant = one_line(" + ".join(position.variant))
        return [phrase for phrase in (size, total, variant, cut, *self.remarks) if phrase]

    @property
    def descriptions(self) -> list[str]:
        """A line for each rule, with its name, its letter if it has one, and what it says."""
        lines = []
        for rule in self.rules:
            if rule != NONE:
                letter = self._letters.get(rule.name)
                name = f"{rule} ({letter})" if letter else rule.name
                text = " ".join([rule.help, *_examples(rule)])
                lines.append(one_line(f"{name}: {text}" if text else name, _LONGEST_TEXT))
        if any(group.one_run is not None for group in self.position.groups):
            lines.append("A count is {3} if its mines form one run, and -3- if they form several.")
        return lines

    @cached_property
    def cut_sides(self) -> list[str]:
        """Those of `left`, `top`, `right` and `bottom` beyond which a lattice goes on."""
        position = self.position
        if not (position.beyond and (shape := lattice(position.graph))):
            return []
        unseen = frozenset[Cell]().union(*position.beyond.values())
        rows, columns = range(shape.height), range(shape.width)
        outside = {
            "left": [(-1, y) for y in rows],
            "top": [(x, -1) for x in columns],
            "right": [(shape.width, y) for y in rows],
            "bottom": [(x, shape.height) for x in columns],
        }
        return [side for side, cells in outside.items() if not unseen.isdisjoint(cells)]


def number_view(number: int) -> CellView:
    return CellView("clue", text=str(number), kind=NUMBER.name)


def one_line(text: object, longest: int = _LONGEST_LINE) -> str:
    line = _shortened(" ".join(str(text).split()), longest)
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in line)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _examples(rule: Rule) -> list[str]:
    """The later paragraphs of a rule's docstring that begin with `For example`."""
    paragraphs = (inspect.getdoc(rule.function) or "").split("\n\n")[1:]
    return [text for text in paragraphs if text.startswith("For example")]


def _letters(kinds: Iterable[Rule], with_numbers: bool) -> dict[str, str]:
    """The shortest start of each name that no other has, if values could be confused."""
    # The values of `runs` have braces or dashes, and a clue on a mine is drawn with its mine.
    names = sorted(k.name for k in kinds if k.name not in (NONE.name, "runs") and not k.on_mine)
    if len(names) < (1 if with_numbers else 2):
        return {}
    letters = {}
    for number, name in enumerate(names, 1):
        starts = (name[:n] for n in range(1, _LONGEST_LETTER + 1))
        unique = (s for s in starts if sum(other.startswith(s) for other in names) == 1)
        letters[name] = next(unique, f"{name[0]}{number}").capitalize()
    return letters


def _shadings(rules: list[Rule], graph: Graph) -> tuple[Mapping[Cell, int], dict[int, str]]:
    """Each coloured cell's shading, and the name of each shading. Most boards have only one."""
    shading_rules: dict[Cell, list[str]] = defaultdict(list)
    for rule in rules:
        if rule.shading:
            for cell in rule.cached(graph, rule.shading, partial(_shaded_cells, rule, graph)):
                shading_rules[cell].append(rule.name)
    names = {cell: " and ".join(own) for cell, own in shading_rules.items()}
    numbers = {name: n for n, name in enumerate(sorted(set(names.values())), 1)}
    labels = {n: one_line(f"coloured for {name}") for name, n in numbers.items()}
    shading = {cell: numbers[name] for cell, name in names.items()}
    return shading, {1: "coloured square"} if len(labels) == 1 else labels


def _shaded_cells(rule: Rule, graph: Graph) -> list[Cell]:
    assert rule.shading
    return [cell for cell in graph if rule.shading(graph, cell)]


def _colour(name: object) -> str:
    """A CSS colour as `#rrggbb`, or an empty text if it is not one."""
    if not isinstance(name, str):
        return ""
    from PIL import ImageColor

    try:
        return f"#{bytes(ImageColor.getrgb(name.replace(' ', ''))[:3]).hex()}"
    except ValueError:
        return ""
