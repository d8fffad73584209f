"""Laws and kinds of clue by name, and laying them over what a file holds."""

from dataclasses import replace

from mswp.board import Board
from mswp.clues import Clue
from mswp.errors import Error, unknown_name
from mswp.plugin.entries import BUILT_IN
from mswp.plugin.registry import Plugins, Registry, plugins_first, registry
from mswp.position import Position
from mswp.rules import NONE, NUMBER, Rule, RuleNames, Variant, as_variant, rule_named


def variant(names: RuleNames, *, plugins: Plugins = ()) -> Variant:
    """The laws and kinds of clue in `"liar quad"`, for the `variant=` of a board or position.

    The result carries its rules, so what is made with it needs `plugins` no more.
    """
    registered = registry(plugins)
    return as_variant(names, lambda name: _rule(name, registered))


def _rule(name: str, registered: Registry) -> Rule:
    if name in (NUMBER.name, NONE.name):
        return rule_named(name)
    usable = [*registered.all("clue"), *registered.all("law")]
    fitting = [entry for entry in usable if entry.name == name] or [
        entry for entry in usable if entry.built_in and BUILT_IN + entry.name == name
    ]
    if not fitting:
        names = [NUMBER.name, NONE.name, *(entry.name for entry in usable)]
        raise Error(f"{unknown_name('clue or law', name, names)}, or load its plugin with --plugin")
    fitting = plugins_first(fitting)
    if len(fitting) > 1:
        raise Error(f"{name!r} names both a clue and a law: rename one")
    entry = fitting[0]
    return Rule(
        entry.name,
        entry.function,
        is_law=entry.kind == "law",
        built_in=entry.built_in,
        topology=entry.topology,
        on_mine=entry.on_mine,
        checks_marks=entry.checks_marks,
        shading=entry.shading,
        display=entry.display,
    )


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
