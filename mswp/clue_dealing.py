"""What a board holds beside its mines under a variant: its secrets, and what each cell shows."""

from collections.abc import Iterable, Mapping, Set
from random import Random
from typing import NamedTuple

from mswp.cells import Cell, Graph, cell_name, cells_of
from mswp.clues import Clue
from mswp.errors import Error
from mswp.forms import Secret, SecretValues, Value
from mswp.position import Position, as_clue, first_name, require_mapping
from mswp.rules import NONE, NUMBER, Rule, Variant

_NAMED_CELLS = 8  # in a message


class _Choice(NamedTuple):
    """A cell's kind of clue, the clue itself if it is given, and a die to choose among values."""

    rule: Rule
    clue: Clue | None
    die: float


class ClueDealer:
    """Deals for one layout. What is not given is drawn from `seed`, so it is always the same."""

    def __init__(
        self, graph: Graph, mines: Set[Cell], variant: Variant, given: object, seed: bytes
    ) -> None:
        self._graph = graph
        self._mines = mines
        self._variant = variant
        self._rng = Random(seed)
        for rule in variant.rules:
            rule.check_shape(graph)
        self._laws = {rule: rule.forms(graph, len(mines)) for rule in variant.rules_with_laws}
        self._choices = self._choose(require_mapping(given, "clues must map cells to their kinds"))

    def _choose(self, given: Mapping[Cell, object]) -> dict[Cell, _Choice]:
        """Stored boards rely on the order of these draws: two for every cell, in node order."""
        cells_of(self._graph).subset(given, "clues")
        on_safe, on_mines, choices = self._variant.clue_rules, self._variant.mine_rules, {}
        for cell in self._graph:
            # Python keeps `random()` alone the same in every version.
            dice = self._rng.random(), self._rng.random()
            rules = on_mines if cell in self._mines else on_safe
            if cell in given or rules:
                wanted = given[cell] if cell in given else rules[int(dice[0] * len(rules))]
                if not (wanted is NUMBER and NUMBER in rules):
                    choices[cell] = self._choice(cell, wanted, dice[1])
        return choices

    def _choice(self, cell: Cell, wanted: object, die: float) -> _Choice:
        if isinstance(wanted, str | Rule) and wanted != "?":
            clue, rule = None, self._variant.rule(wanted)
        else:
            clue = as_clue(wanted, self._variant)
            rule = clue.rule
        if rule.is_law:
            raise Error(f"{rule} is a law, not a kind of clue")
        if rule.on_mine != (cell in self._mines):
            owner = "a mine" if rule.on_mine else "a safe cell"
            raise Error(f"{rule.mention} at {first_name(self._graph, [cell])} needs {owner}")
        self._variant.check_clue(rule, self._graph, cell)
        return _Choice(rule, clue, die)

    def secrets(self, given: object) -> dict[str, Value]:
        """The given secrets, and the others drawn uniformly among those that fit.

        `given` is a mapping, or None, or a `Random` to draw with.
        """
        rng = given if isinstance(given, Random) else self._rng
        complaint = "secrets must map the names of secrets to their values"
        values = {} if given is rng else dict(require_mapping(given, complaint))
        secrets = self._variant.secrets(self._graph, len(self._mines))
        for name, value in values.items():
            if name not in secrets:
                raise Error(f"the board's rules have no secret {name!r:.60}")
            if value not in secrets[name].values:
                raise Error(f"the secret {name!r} cannot be {value!r:.60}")
        if secrets.keys() - values.keys():
            values = self._draw_secrets(secrets.values(), values, rng)
        return {name: values[name] for name in secrets}

    def _draw_secrets(
        self, secrets: Iterable[Secret], given: SecretValues, rng: Random
    ) -> dict[str, Value]:
        # Drawing uniformly takes counting, which lies in a layer above the values.
        from mswp.inference.secret_sampling import draw_secrets

        self.check_laws(None)
        shown = {cell: one.clue for cell, one in self._choices.items() if one.clue}
        seen = Position(
            self._graph,
            None,
            len(self._mines),
            clues=shown,
            known=self._mines,
            variant=self._variant,
        )
        if (drawn := draw_secrets(seen, secrets, given, rng)) is None:
            rules = " and ".join(rule.mention for rule in self._variant.rules if rule != NUMBER)
            raise Error(f"no secrets of {rules} fit the board's mines and clues")
        return drawn

    def check_laws(self, secrets: SecretValues | None) -> None:
        """Raise `Error` if the board breaks a law. With None, forms with secrets are left out."""
        for rule, forms in self._laws.items():
            with rule.wrap_errors():
                for form in forms:
                    if secrets is None and form.secrets:
                        continue
                    if (cells := form.breach(self._mines, secrets or {})) is not None:
                        place = self._place(cells, form.secrets)
                        raise Error(f"the board breaks {rule.mention}{place}. {rule.help}".strip())

    def _place(self, cells: Iterable[Cell], secrets: Iterable[Secret]) -> str:
        ordered = sorted(cells, key=cells_of(self._graph).index.__getitem__)
        names = [f"({cell_name(cell, quoted=True)})" for cell in ordered[: _NAMED_CELLS + 1]]
        names += [f"the secret {secret.name!r}" for secret in secrets]
        if len(names) > _NAMED_CELLS:
            names[_NAMED_CELLS:] = ["..."]
        return f" at {', '.join(names)}" if names else ""

    def clues(self, secrets: SecretValues) -> dict[Cell, Clue]:
        """What each cell shows, unless that is its number."""
        clues = {cell: self._clue(cell, choice, secrets) for cell, choice in self._choices.items()}
        others = {cell: clue for cell, clue in clues.items() if clue.rule != NUMBER}
        if len(others) < len(clues) and NUMBER not in self._variant.clue_rules:
            raise Error("a cell shows its number, so the variant needs 'number' too")
        return others

    def _clue(self, cell: Cell, choice: _Choice, secrets: SecretValues) -> Clue:
        rule, clue, die = choice
        form = rule.form(self._graph, cell)
        with rule.wrap_errors():
            values = sorted(form.values(form.measure(self._mines, secrets)), key=str)
        if (clue and clue.value not in values) or (rule.on_mine and not values):
            possible = " or ".join(map(str, values)) or "nothing"
            place, wrong = first_name(self._graph, [cell]), f", not {clue}" if clue else ""
            raise Error(f"{rule.mention} at {place} can show {possible}{wrong}")
        return clue or (Clue(rule, values[int(die * len(values))]) if values else Clue(NONE))
