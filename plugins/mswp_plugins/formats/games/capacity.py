"""Whether another program's format can hold a board or a position. Every writer asks here."""

from collections.abc import Collection, Iterator
from typing import Literal, TypeAlias

import mswp
from mswp_plugins.formats.states import Value

Feature: TypeAlias = Literal[
    "a level's text",
    "a hidden mine total",
    "groups",
    "known mines",
    "flags",
    "unread cells",
    "a cut edge",
    "revealed cells",
]


def require(
    value: Value, format: str, holds: Collection[Feature] = (), rules: Collection[str] = ()
) -> None:
    """Raise `Error` if the value has a feature that is not in `holds`, or a rule not in `rules`."""
    for rule in (*value.variant.rules, *(clue.rule for clue in value.clues.values())):
        if rule.name not in ("number", *rules) or not rule.built_in:
            raise cannot_hold(format, rule.mention)
    for feature in _features(value):
        if feature in holds:
            continue
        if feature == "revealed cells":
            raise mswp.Error(f"{format} cannot hold {feature}: `mswp convert --hide` drops them")
        raise cannot_hold(format, feature)


def cannot_hold(format: str, what: str) -> mswp.Error:
    return mswp.Error(f"{format} cannot hold {what}: use --format rows, graph or json")


def _features(value: Value) -> Iterator[Feature]:
    if value.graph.graph.get("text"):
        yield "a level's text"
    if value.groups:
        yield "groups"
    if value.known:
        yield "known mines"
    if isinstance(value, mswp.Board):
        if value.total_hidden:
            yield "a hidden mine total"
        if value.revealed:
            yield "revealed cells"
    else:
        if value.marks - value.known:
            yield "flags"
        if value.unread:
            yield "unread cells"
        if value.beyond:
            yield "a cut edge"
