"""Rules, which are laws and kinds of clue, and variants, which are sets of rules."""

import inspect
import pickle
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from traceback import extract_tb
from typing import Any, Self, TypeAlias, TypeVar

import mswp
from mswp.cells import Cell, Graph, cells_of
from mswp.errors import Error, Undecided
from mswp.forms import Connected, Form, Secret, Sum, Value, as_value
from mswp.forms.secrets import by_name
from mswp.rule_names import split_names

T = TypeVar("T")


class _Cache(dict[Hashable, Any]):
    """A dict whose content is left out of pickles and copies."""

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return dict, ()


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """A law or a kind of clue. Rules with the same name are equal, and `str(rule)` is the name.

    It also has the keywords that it was registered with as attributes.

    Attributes:
        name: Its name, with the options that differ from their defaults.
        function: The plugin's function.
        is_law: Whether it is a law, and not a kind of clue.
        built_in: Whether it comes with mswp.
        options: The value of each option, by its name.
    """

    name: str
    function: Callable[..., Any]
    _: KW_ONLY
    is_law: bool = False
    built_in: bool = False
    topology: str | None = None
    on_mine: bool = False
    checks_marks: bool = False
    shading: Callable[[Graph, Cell], object] | None = None
    display: Callable[[Value], object] | None = None
    laws: Callable[..., Any] | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    inner: "Rule | None" = None
    """The clue that this one is built from, if its function has the parameter `clue`."""

    @property
    def help(self) -> str:
        """The first paragraph of the function's docstring, with `{option}` filled in."""
        text = " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())
        for option, value in self.options.items():
            text = text.replace(f"{{{option}}}", str(value))
        if self.inner is None or self.inner == NUMBER:
            return text
        return f"{self.inner.help} {text}".strip()

    @property
    def mention(self) -> str:
        """The rule within a sentence, such as `the law 'quad'`."""
        return f"the {'law' if self.is_law else 'clue'} {self.name!r}"

    @property
    def has_laws(self) -> bool:
        """Whether it is a law, or a clue that brings laws for its secrets."""
        return self.is_law or self.laws is not None or bool(self.inner and self.inner.has_laws)

    @cached_property
    def uses_total(self) -> bool:
        """Whether its laws are given the number of mines."""
        function = self.function if self.is_law else self.laws
        if function and "total" in inspect.signature(function).parameters:
            return True
        return bool(self.inner and self.inner.uses_total)

    def form(self, graph: Graph, cell: Cell) -> Form:
        """Return the form of this kind of clue on one `cell` of a board's `graph`."""

        def declared() -> Form:
            self.check_shape(graph)
            inner = {} if self.inner is None else {"clue": self.inner.form(graph, cell)}
            form = self.function(graph, cell, **inner, **self.options)
            if not isinstance(form, Form) or isinstance(form, Connected):
                raise Error(f"{self.mention} gave {form!r:.60}, not a form such as mswp.Sum")
            form.check_as_clue()
            cells_of(graph).subset(form.cells, self.mention)
            return form

        return self.cached(graph, ("form", cell), declared)

    def forms(self, graph: Graph, total: int | None) -> tuple[Form, ...]:
        """Return the forms of this law, or of this clue's laws, for a `graph` and mine `total`."""

        def declared() -> tuple[Form, ...]:
            self.check_shape(graph)
            inherited = () if self.inner is None else self.inner.forms(graph, total)
            if (function := self.function if self.is_law else self.laws) is None:
                return inherited
            offered, parameters = (
                {**self.options, "total": total},
                inspect.signature(function).parameters,
            )
            given = function(graph, **{key: offered[key] for key in offered if key in parameters})
            forms = tuple(given) if isinstance(given, Iterable) else (given,)
            for form in forms:
                if not isinstance(form, Form):
                    raise Error(f"{self.mention} gave {form!r:.60}, not a form such as mswp.Sum")
                form.check_as_law()
                cells_of(graph).subset(form.cells, self.mention)
            return inherited + forms

        return self.cached(graph, ("forms", total if self.uses_total else None), declared)

    def secrets(self, graph: Graph, total: int | None) -> tuple[Secret, ...]:
        """The secrets that it names anywhere on a board's graph."""

        def named() -> tuple[Secret, ...]:
            clues = [] if self.is_law or self is NUMBER else [self.form(graph, c) for c in graph]
            forms = [*self.forms(graph, total), *clues]
            return tuple(by_name(secret for form in forms for secret in form.secrets).values())

        return self.cached(graph, ("all secrets", total if self.uses_total else None), named)

    def text_of(self, value: Value) -> str:
        """A value of this kind of clue as it is drawn."""
        if self.display is None:
            return str(value)
        with self.wrap_errors():
            text = self.display(value)
            if not (isinstance(text, str) and text.strip() and text.isprintable()):
                raise Error(f"it displays {value} as {text!r:.60}, which is not a line of text")
        return text

    def read_value(self, graph: Graph, cell: Cell, text: str, drawn: bool = False) -> Value | None:
        """Return the value that `text` stands for on a `cell` of `graph`, or None if none does.

        With `drawn`, only the text that pictures draw for a value is recognised.
        """
        values = self.cached(graph, ("values", cell), self.form(graph, cell).all_values)
        if not drawn and (value := as_value(text)) in values:
            return value
        return next((value for value in values if self.text_of(value) == text), None)

    def check_shape(self, graph: Graph) -> None:
        """Raise `Error` if the rule needs another topology than the graph's."""
        if self.topology is not None:
            shape = self.cached(graph, "shape", lambda: mswp.lattice(graph))
            if shape is None or shape.topology != self.topology:
                actual = "a graph of no named shape" if shape is None else shape.topology
                raise Error(f"{self.mention} needs a {self.topology}, and this board is {actual}")

    def cached(self, graph: Graph, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` returns, computed once for this rule on a frozen graph."""
        # The cache is on the graph, because forms refer to their graph and must not keep it alive.
        if not isinstance(cache := getattr(graph, "_forms", None), _Cache):
            cache = graph._forms = _Cache()  # type: ignore[attr-defined]
        if (entry := (self.function, self.name, key)) not in cache:
            with self.wrap_errors():
                cache[entry] = make()
        found: T = cache[entry]
        return found

    @contextmanager
    def wrap_errors(self) -> Iterator[None]:
        """Turn what the plugin's code raises within this block into an `Error` that names it."""
        try:
            yield
        except Undecided:
            raise
        except Error as error:
            if any(rule.mention in str(error) for rule in self._nested()):
                raise
            raise Error(f"{self.mention}{self._place(error)}: {error}") from error
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise Error(f"{self.mention} failed{self._place(error)}: {cause}") from error

    def _nested(self) -> list["Rule"]:
        return [self] if self.inner is None else [self, *self.inner._nested()]

    def _place(self, error: Exception) -> str:
        """The last line of a plugin's own file in a traceback."""
        codes = [
            getattr(rule.function, "__code__", None) for rule in self._nested() if not rule.built_in
        ]
        files = {code.co_filename for code in codes if code}
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in files]
        return f" at {frames[-1].filename}:{frames[-1].lineno}" if frames else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Rule: {self.name}>"

    def __reduce__(self) -> tuple[Callable[..., "Rule"], tuple[object, ...]]:
        """A built-in is stored by name, so that a pickle does not depend on where its code is."""
        if all(rule.built_in for rule in self._nested()):
            return built_in_rule, (self.name,)
        import cloudpickle

        stored = {one.name: getattr(self, one.name) for one in fields(self)[1:]}
        return unpickle_rule, (self.name, cloudpickle.dumps(stored))

    def __deepcopy__(self, memo: object) -> Self:
        return self


def built_in_rule(name: str) -> Rule:
    """The built-in rule of a name, even if a plugin has replaced it."""
    if name in (NUMBER.name, NONE.name) or name.startswith("builtin."):
        return rule_named(name)
    return rule_named(f"builtin.{name}")


def unpickle_rule(name: str, stored: bytes) -> Rule:
    return Rule(name, **pickle.loads(stored))


def _number(graph: Graph, cell: Cell) -> Form:
    """The number of mines among the cell's neighbours."""
    return Sum(graph[cell])


def _none(graph: Graph, cell: Cell) -> Form:
    """A safe cell with no number."""
    return Sum((), shows=lambda _: "?")


NUMBER = Rule("number", _number, built_in=True)
NONE = Rule("none", _none, built_in=True)


def options_of(function: Callable[..., Any], is_law: bool) -> dict[str, object]:
    """The options of a clue's or a law's function, with their defaults."""
    options: dict[str, object] = {}
    for parameter in list(inspect.signature(function).parameters.values())[1 if is_law else 2 :]:
        name, default = parameter.name, parameter.default
        if name == "clue" and default is parameter.empty and not is_law:
            options[name] = NUMBER
        elif name != "total" and isinstance(default, int | str):
            options[name] = default
    return options


class Variant(tuple[str, ...]):
    """A board's rules, as a sorted tuple of their names. `a | b` has the rules of both.

    Attributes:
        rules: Each `Rule`.
    """

    rules: tuple[Rule, ...]

    def __new__(cls, rules: Iterable[Rule] = ()) -> Self:
        ordered = sorted(set(rules), key=str)
        if [rule for rule in ordered if not (rule.is_law or rule.on_mine)] == [NUMBER]:
            ordered.remove(NUMBER)  # every board has numbers unless it says otherwise
        variant = super().__new__(cls, map(str, ordered))
        variant.rules = tuple(ordered)
        return variant

    @property
    def laws(self) -> list[Rule]:
        """The rules that are laws."""
        return [rule for rule in self.rules if rule.is_law]

    @property
    def rules_with_laws(self) -> list[Rule]:
        """The laws, and the clues that bring laws for their secrets."""
        return [rule for rule in self.rules if rule.has_laws]

    @property
    def clue_rules(self) -> list[Rule]:
        """The kinds of clue that safe cells are dealt."""
        return [rule for rule in self.rules if not (rule.is_law or rule.on_mine)] or [NUMBER]

    @property
    def mine_rules(self) -> list[Rule]:
        """The kinds of clue that marked mines show."""
        return [rule for rule in self.rules if rule.on_mine]

    @property
    def checks_marks(self) -> bool:
        """Whether a wrong mark loses, and a right one becomes a known mine."""
        return any(rule.checks_marks for rule in self.rules)

    def secrets(self, graph: Graph, total: int | None) -> dict[str, Secret]:
        """Return the rules' secrets by name, for a board with this `graph` and mine `total`."""
        return by_name(secret for rule in self.rules for secret in rule.secrets(graph, total))

    def check_clue(self, rule: Rule, graph: Graph, cell: Cell) -> None:
        """A player must know a clue's laws and secrets before any cell shows it."""
        if rule is NUMBER:
            return
        if (rule.form(graph, cell).secrets or rule.has_laws) and rule not in self.rules:
            raise Error(f"{rule.mention} has secrets or laws, so the variant must name it")

    def rule(self, name: "str | Rule") -> Rule:
        """Return the rule called `name`, from this variant or else from an installed plugin."""
        return next((rule for rule in self.rules if rule.name == name), None) or rule_named(name)

    def __or__(self, other: "Variant") -> "Variant":
        return Variant([*self.rules, *other.rules])

    def __reduce__(self) -> tuple[type["Variant"], tuple[object, ...]]:
        return Variant, (self.rules,)


CLASSIC = Variant()

RuleNames: TypeAlias = str | Iterable[str | Rule] | None


def rule_named(name: str | Rule) -> Rule:
    """The rule of a name. Only the plugin layer knows the names, so the package is asked."""
    if isinstance(name, Rule):
        return name
    if name in (NUMBER.name, NONE.name):
        return NUMBER if name == NUMBER.name else NONE
    if len(found := mswp.variant([name, NONE]).rules) != 2:
        raise Error(f"{name!r:.60} is not the name of one rule")
    return next(rule for rule in found if rule != NONE)


def as_variant(names: RuleNames, find: Callable[[str], Rule] = rule_named) -> Variant:
    """The variant in `"liar quad"` or `["liar", "quad"]`."""
    if names is None or isinstance(names, Variant):
        return names or CLASSIC
    if not isinstance(names, Iterable):
        raise Error(f"a variant is names such as 'liar quad', not {names!r:.60}")
    rules: list[Rule] = []
    for name in [names] if isinstance(names, str) else names:
        if isinstance(name, Rule):
            rules.append(name)
        elif isinstance(name, str):
            rules += map(find, split_names(name))
        else:
            raise Error(f"a variant is names such as 'liar quad', not {name!r:.60}")
    return Variant(rules)
