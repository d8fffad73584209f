"""Laws and kinds of clue by name, and laying them over what a file holds."""

import re
from dataclasses import replace

from mswp.board import Board
from mswp.clues import Clue
from mswp.errors import Error, unknown_name
from mswp.plugin.entries import BUILT_IN, Entry
from mswp.plugin.registry import Plugins, Registry, plugins_first, registry
from mswp.position import Position
from mswp.rule_names import split_options
from mswp.rules import NONE, NUMBER, Rule, RuleNames, Variant, as_variant, options_of

_PLAIN = {"number": NUMBER, "v": NUMBER, "none": NONE}
_TRUTHS: dict[str, object] = {"true": True, "false": False}
_APOSTROPHES = str.maketrans("\u2019\u2032", "''")  # as word processors and tables write them


def variant(names: RuleNames, *, plugins: Plugins = ()) -> Variant:
    """Return a `Variant` for the `variant=` of a board or position.

    The result holds the rules' functions, so values that are made with it do not need `plugins`.

    Args:
        names: The names or ids of laws and kinds of clue, as a list or as in `"liar quad"`.
        plugins: Plugins to use besides the installed ones.

    Raises:
        Error: For an unknown rule or an invalid option.
    """
    registered = registry(plugins)
    return as_variant(names, lambda name: _rule(name, registered))


def _rule(text: str, registered: Registry) -> Rule:
    name, given = split_options(text)
    if name.casefold() in _PLAIN:
        if given:
            raise Error(f"the clue {name!r} has no options")
        return _PLAIN[name.casefold()]
    entry = _entry(name, registered)
    defaults = options_of(entry.function, is_law=entry.kind == "law")
    options = defaults | _parse_options(entry, given, defaults)
    inner = None
    if defaults.get("clue") is NUMBER:
        prefix = BUILT_IN if name.startswith(BUILT_IN) and options["clue"] is not NUMBER else ""
        options["clue"] = inner = _rule(f"{prefix}{options['clue']}", registered)
        if inner.is_law or inner == NONE:
            raise Error(f"the clue {entry.name!r} is built from a clue, which {inner} is not")
    changed = ",".join(f"{key}={value}" for key, value in options.items() if value != defaults[key])
    return Rule(
        f"{entry.name}({changed})" if changed else entry.name,
        entry.function,
        is_law=entry.kind == "law",
        built_in=entry.built_in,
        topology=entry.topology or (inner.topology if inner else None),
        on_mine=entry.on_mine or bool(inner and inner.on_mine),
        checks_marks=entry.checks_marks,
        shading=entry.shading or (inner.shading if inner else None),
        display=entry.display,
        laws=entry.laws,
        options={key: value for key, value in options.items() if value is not inner},
        inner=inner,
    )


def _entry(name: str, registered: Registry) -> Entry:
    usable = [*registered.all("clue"), *registered.all("law")]
    if name.startswith(BUILT_IN):
        usable = [entry for entry in usable if entry.built_in]
    bare = name.removeprefix(BUILT_IN)
    alias = bare.casefold().translate(_APOSTROPHES)
    fitting = (
        [entry for entry in usable if entry.name == name]
        or [entry for entry in usable if entry.name.removeprefix(BUILT_IN) == bare]
        or [entry for entry in usable if alias in map(str.casefold, (entry.name, *entry.aliases))]
    )
    if not fitting:
        names = [NUMBER.name, NONE.name, *(entry.name for entry in usable)]
        raise Error(f"{unknown_name('clue or law', name, names)}, or load its plugin with --plugin")
    entry, *others = plugins_first(fitting)
    if others and others[0].name == entry.name:
        raise Error(f"{name!r} names both a clue and a law: rename one")
    if others:
        raise Error(f"{name!r} is an alias of both {entry.name!r} and {others[0].name!r}")
    return entry


def _parse_options(
    entry: Entry, given: list[tuple[str | None, str]], defaults: dict[str, object]
) -> dict[str, object]:
    """Each value gets the type of its default. A value with no key is for the next option."""
    rule, found = f"the {entry.kind} {entry.name!r}", dict[str, object]()
    for key, text in given:
        if not defaults:
            raise Error(f"{rule} has no options")
        if key is None:
            fitting = (k for k in defaults if (defaults[k] is NUMBER) != _is_number(text))
            key = next((k for k in [*fitting, *defaults] if k not in found), next(iter(defaults)))
        key = next((own for own in defaults if own.casefold() == key.casefold()), key)
        if key not in defaults:
            raise Error(f"{rule}: {unknown_name('option', key, defaults)}")
        if key in found:
            raise Error(f"{rule} is given the option {key!r} twice")
        default = defaults[key]
        if isinstance(default, bool):
            value: object
            expected, value = "true or false", _TRUTHS.get(text.casefold())
        elif isinstance(default, int):
            expected, value = "a whole number", int(text) if _is_number(text) else None
        else:
            is_word = default is NUMBER or re.fullmatch(r"[\w.+-]+", text)
            expected, value = "one word", text if text and is_word else None
        if value is None:
            raise Error(f"the option {key!r} of {rule} must be {expected}, not {text!r:.60}")
        found[key] = value
    return found


def _is_number(text: str) -> bool:
    return bool(re.fullmatch("-?[0-9]{1,9}", text))


def with_variant(item: Board | Position, added: Variant) -> Board | Position:
    """The board or position with more rules. Its numbers become the new kind of clue, if any."""
    whole = item.variant | added
    if whole == item.variant:
        return item
    before, kinds = item.variant.clue_rules, whole.clue_rules
    if kinds != before and before != [NUMBER]:
        raise Error(
            f"its clues are {' and '.join(map(str, before))} already, so they cannot be changed"
        )
    if isinstance(item, Board):
        return item.__replace__(variant=whole)
    if kinds == before or not item.numbers:
        return replace(item, variant=whole)
    if len(kinds) > 1:
        raise Error(f"each number could be {' or '.join(map(str, kinds))}: the file must say which")
    shown = {cell: Clue(kinds[0], number) for cell, number in item.numbers.items()}
    return replace(item, numbers={}, clues={**item.clues, **shown}, variant=whole)
