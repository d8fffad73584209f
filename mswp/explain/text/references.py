"""How sentences refer to clues and cells."""

from collections.abc import Iterable
from typing import TypeGuard

from mswp.clues import Clue, Group
from mswp.errors import printable
from mswp.explain.text.words import counted, listed, mention
from mswp.inference.constraints import Constraint, ExactCount, Forced, WeightedSum
from mswp.inference.evidence import Evidence
from mswp.inference.model import TOTAL
from mswp.inference.secret_variables import cells_only, has_secrets
from mswp.rules import Rule


class References:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._nodes = evidence.cells.nodes

    def clue(self, key: int) -> str:
        """The source of a constraint."""
        if key == TOTAL:
            return "the mine count"
        shows = self.evidence.model.sources[source := self.evidence.model.source_of(key)]
        if isinstance(shows, Group):
            return mention_group(shows)
        if isinstance(shows, Rule):
            if not shows.is_law:  # the laws that a clue brings for its secrets
                return f"the rule {shows}"
            with_total = self.evidence.model.cite([key]).total
            return f"the law {shows} with the mine count" if with_total else f"the law {shows}"
        text = shows.text if isinstance(shows, Clue) else shows
        return f"the {text}{self._meaning(source)} at {mention(self._nodes[source])}"

    def _meaning(self, source: int) -> str:
        """The numbers of mines that a clue stands for, if a reader could take it at face value."""
        model = self.evidence.model
        clue, constraint = model.sources[source], model.constraint(source)
        if not isinstance(clue, Clue) or clue.rule.display or has_secrets(constraint.cells):
            return ""
        if not isinstance(clue.value, int):
            return ""
        if isinstance(constraint, ExactCount) and constraint.cells:
            counts = [constraint.mines]
        elif isinstance(constraint, WeightedSum) and set(constraint.weights) == {1}:
            counts = sorted(constraint.sums)
        else:
            return ""
        form = clue.rule.form(model.position.graph, self._nodes[source])
        if counts == [clue.value] or len(form.cells) != len(constraint.cells):
            return ""
        amounts = [*map(str, counts[:-1]), counted(counts[-1], "mine")]
        return f" (meaning {listed(amounts, 'counts', 'or')})"

    def clues(self, keys: Iterable[int]) -> str:
        sources = sorted(
            self.evidence.model.sources_of(keys), key=lambda source: (source == TOTAL, source)
        )
        return listed(list(dict.fromkeys(map(self.clue, sources))), "clues")

    def cells(self, cells: Iterable[int], last: str = "and") -> str:
        cells = sorted(cells_only(cells))
        names = [mention(self._nodes[cell]) for cell in cells if cell < len(self._nodes)]
        if unseen := len(cells) - len(names):
            names.append(f"{counted(unseen, 'cell')} out of sight")
        return listed(names, "cells", last)

    def facts(self, found: Forced, verb: bool = True) -> str:
        """`a is safe and b is a mine`. Without secrets, the verb may be left out."""
        clauses = []
        for mine in (False, True):
            if cells := [cell for cell in cells_only(found) if found[cell] == mine]:
                be = "" if not verb else "is " if len(cells) == 1 else "are "
                clauses.append(f"{self.cells(cells)} {be}{state(mine, len(cells))}")
        if has_secrets(found):
            return listed(self.evidence.model.secrets.statements(found) + clauses, "facts")
        return (", and " if len(found) > 2 else " and ").join(clauses)

    def has(self, key: int, part: Constraint) -> list[int]:
        """The mines that a constraint had before this much was left of it."""
        settled, still = self.evidence.propagator.settled, set(part.cells)
        cells = cells_only(self.evidence.model.constraint(key).cells)
        return [cell for cell in cells if cell not in still and settled.get(cell)]

    def more(self, key: int, part: Constraint) -> str:
        said = self.evidence.model.constraint(key)
        begun = said.mines > part.bounds[0] if is_count(said) else self.has(key, part)
        return "more " if begun and not self.evidence.model.is_law(key) else ""

    def needs(self, key: int, part: Constraint, would: bool = False) -> str:
        low, high = part.bounds
        if key == TOTAL:
            be = "would be" if would else "is" if low == 1 else "are"
            return f"{counted(low, 'mine')} {be} left"
        least = "at least " if low < high else ""
        mines = least + counted(low, self.more(key, part) + "mine")
        where = f" among {self.cells(part.cells)}" if self.needs_place(key) else ""
        return f"{self.clue(key)} {'would need' if would else 'needs'} {mines}{where}"

    def needs_place(self, key: int) -> bool:
        """Whether a reader cannot see which cells a count is about."""
        said = self.evidence.model.constraint(key)
        return self.evidence.model.is_law(key) or not is_count(said)

    def notes(self, parts: Iterable[int]) -> tuple[str, ...]:
        """What the rules in an argument say, where that is more than a count of neighbours."""
        notes: dict[str, None] = {}
        for key in parts:
            shows = self.evidence.model.sources.get(source := self.evidence.model.source_of(key))
            if isinstance(shows, Rule):
                notes[_rule(shows)] = None
            elif isinstance(shows, Group) and key != source:
                runs = "one run" if shows.one_run else "several runs"
                notes[f"The mines of {self.clue(key)} form {runs}."] = None
            elif isinstance(shows, Clue):
                said, near = (
                    self.evidence.model.constraint(key),
                    self.evidence.cells.neighbours[source],
                )
                digits = str(shows).strip("{-}")
                if not (digits.isdecimal() and said == ExactCount(near, int(digits))):
                    notes[_rule(shows.rule)] = None
        return tuple(filter(None, notes))


def bracketed(notes: Iterable[str]) -> str:
    """Notes to put after a sentence, each once."""
    text = " ".join(dict.fromkeys(notes))
    return f" ({text})" if text else ""


def is_count(constraint: Constraint) -> TypeGuard[ExactCount]:
    """Whether a constraint can be spoken of as a number of mines."""
    return isinstance(constraint, ExactCount) and not has_secrets(constraint.cells)


def mention_group(group: Group) -> str:
    """A count at the head of a line has no name on the board, so its cells are named."""
    if group.at is None or not group.cells:
        return f"the group {printable(group.name)!r}"
    ends = dict.fromkeys([group.cells[0], group.cells[-1]])
    return f"the {group} of the line through {' and '.join(map(mention, ends))}"


def _rule(rule: Rule) -> str:
    return rule.help and f"{capital(rule.name)}: {rule.help[0].lower()}{rule.help[1:]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def state(mine: bool, cells: int = 1) -> str:
    return "safe" if not mine else "a mine" if cells == 1 else "mines"
