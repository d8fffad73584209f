"""The attributes of a graph, its nodes and its edges that are the user's own, such as weights.

A rule may read them, so a file either keeps them or checks that no rule would notice their loss.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

import networkx as nx

import mswp
from mswp_plugins.formats.lines import note
from mswp_plugins.formats.states import Value
from mswp_plugins.formats.variant_data import CREDITS, KEYS

LABELS = {"tile": str, "topology": str, "width": int, "height": int, "coordinates": str}
"""The graph's attributes that give its shape, and their types."""
OF_GRAPHS = {"mines", "screenshot", *LABELS, *CREDITS, *KEYS}
OF_NODES = {"x", "y", "polygon", "mswp_cell"}

_NAMES: WeakKeyDictionary[Any, set[str]] = WeakKeyDictionary()
_LAYOUTS = 24


def storable(attributes: Mapping[Any, Any], ours: set[str]) -> dict[str, Any]:
    """The attributes, other than `ours`, that JSON can hold, as JSON gives them back."""
    kept = {}
    for key, value in attributes.items():
        if isinstance(key, str) and key not in ours:
            with suppress(AttributeError, TypeError, ValueError, RecursionError):
                text = json.dumps(value, allow_nan=False, default=lambda array: array.tolist())
                kept[key] = json.loads(text)
    return kept


def names(graph: Any) -> set[str]:
    """The names of all the user's attributes."""
    if graph not in _NAMES:  # the boards of a deck share their graph
        found = graph.graph.keys() - OF_GRAPHS
        found.update(key for own in graph.nodes.values() for key in own if key not in OF_NODES)
        found.update(key for own in graph.edges.values() for key in own)
        _NAMES[graph] = set(map(str, found))
    return _NAMES[graph]


def check_left_out(value: Value, format: str, stored: Callable[[], Any]) -> None:
    """Refuse to write a value whose rules differ on the graph that a format has `stored`."""
    if not names(value.graph):
        return
    graph = stored()
    lost = ", ".join(sorted(names(value.graph) - names(graph) - {"name", "pos"}))
    if rule := changed_rule(value, graph):
        cure = "use --format json, with attributes that JSON can hold"
        raise mswp.Error(f"{format} cannot hold the attributes that the rule {rule} reads: {cure}")
    if lost:
        note(f"{format} leaves out these attributes: {lost:.200}")


def changed_rule(value: Value, graph: Any) -> str | None:
    """The name of a rule of the value that has other forms on this copy of its graph."""
    graph = mswp.Board(nx.Graph(graph)).graph
    rules = {*value.variant.rules, *(clue.rule for clue in value.clues.values())}
    for rule in sorted(rules, key=str):
        original = list(_behaviour(rule, value, value.graph))
        try:
            if list(_behaviour(rule, value, graph)) != original:
                return rule.name
        except mswp.Error:  # it misses an attribute
            return rule.name
    return None


def _behaviour(rule: mswp.Rule, value: Value, graph: Any) -> Iterator[object]:
    """What a rule's forms make of some random layouts, since functions cannot be compared."""
    rng, cells = Random(0), list(value.graph)
    layouts = [{cell for cell in cells if rng.random() < i / _LAYOUTS} for i in range(_LAYOUTS + 1)]
    laws = rule.forms(graph, value.total)
    clues = [] if rule.is_law else [rule.form(graph, cell) for cell in cells]
    for number, form in enumerate([*laws, *clues]):
        yield set(form.cells), set(form.secrets)
        if isinstance(form, mswp.Connected):
            yield set(map(frozenset, form.graph.edges)), form.anchors, form.safe
        if isinstance(form, mswp.Regions):
            yield set(map(frozenset, form.graph.edges)), form.touching, form.safe
        for mines in layouts:
            named = sorted(form.secrets, key=lambda secret: secret.name)
            secrets = {secret.name: rng.choice(secret.values) for secret in named}
            if number < len(laws):
                yield form.breach(mines, secrets) is None
            else:
                yield form.values(form.measure(mines, secrets))
            if isinstance(form, mswp.Scan):  # few random layouts may obey a law
                yield form.measure(mines, secrets)
