"""The attributes that a graph file has for a variant, clues, groups and known cells."""

import json
from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any

import mswp
from mswp_plugins.formats.graphs.cell_names import from_data, to_data
from mswp_plugins.formats.graphs.coordinates import finite
from mswp_plugins.formats.lines import excerpt
from mswp_plugins.formats.variant_data import CREDITS, VariantData

_FORMS = {
    "known": "[CELL, ...]",
    "clues": '[{"cell": CELL, "kind": "liar", "value": 2}, ...]',
    "groups": '[{"name": "top", "cells": [CELL, ...], "mines": 2}, ...]',
    "beyond": '[{"cell": CELL, "neighbours": [NAME, ...]}, ...]',
    "unread": "[CELL, ...]",
    "secret_values": '[{"name": "A", "value": 2}, ...]',
}


def read(attributes: Mapping[str, Any]) -> VariantData:
    """GraphML and GML hold each list as the text of its JSON."""
    total = attributes.get("total")
    if isinstance(total, str) and total.strip().lower() != "hidden":
        raise mswp.ParseError(f"`total` can only be hidden, not {excerpt(total)}: see `mines`")
    data = VariantData(
        mswp.variant(attributes.get("variant")),
        total_hidden=isinstance(total, str),
        credits={key: str(attributes[key]) for key in CREDITS if key in attributes},
    )
    for key, form in _FORMS.items():
        given = items = attributes.get(key, [])
        if isinstance(given, str):
            with suppress(ValueError, RecursionError):
                items = json.loads(given)
        try:
            for item in _list(items):
                _add(data, key, item)
        except (TypeError, KeyError, ValueError):
            raise mswp.ParseError(f"`{key}` must look like {form}, not {excerpt(given)}") from None
    return data


def _list(item: object) -> list[Any]:
    if not isinstance(item, list):
        raise TypeError
    return item


def _typed(data: Any, *kinds: type) -> Any:
    if not (data is None or type(data) in kinds):
        raise TypeError
    return data


def _add(data: VariantData, key: str, item: Any) -> None:
    def cell(name: object) -> Hashable:
        data.lines[found := from_data(name)] = None
        return found

    if key == "clues":
        where, kind = cell(item["cell"]), _typed(item["kind"], str) or ""
        data.add_clue(where, kind, _typed(item.get("value"), int, str))
    elif key == "groups":
        cells, at = tuple(map(cell, _list(item["cells"]))), None
        if item.get("at") is not None:
            x, y, degrees = (finite("at", part) for part in _list(item["at"]))
            at = x, y, degrees
        one_run, colour = _typed(item.get("one_run"), bool), _typed(item.get("colour"), str)
        data.groups.append(
            mswp.Group(
                item["name"], cells, item.get("mines"), one_run=one_run, colour=colour, at=at
            )
        )
    elif key == "secret_values":
        data.add_secret(_typed(item["name"], str), _typed(item["value"], int, str))
    elif key == "beyond":
        data.beyond[cell(item["cell"])] = list(map(from_data, _list(item["neighbours"])))
    else:
        (data.known if key == "known" else data.unread).append(cell(item))


def attributes_of(data: VariantData) -> dict[str, Any]:
    attributes = {
        **data.credits,
        "variant": " ".join(data.variant),
        "total": "hidden" if data.total_hidden else None,
        "known": list(map(to_data, data.known)),
        "clues": [
            _without_none(cell=to_data(cell), kind=str(kind), value=value)
            for cell, (kind, value) in data.clues.items()
        ],
        "groups": [
            _without_none(
                name=group.name,
                cells=list(map(to_data, group.cells)),
                mines=group.mines,
                one_run=group.one_run,
                colour=group.colour,
                at=group.at and [finite("at", part) for part in group.at],
            )
            for group in data.groups
        ],
        "beyond": [
            _without_none(cell=to_data(cell), neighbours=list(map(to_data, near)))
            for cell, near in data.beyond.items()
        ],
        "unread": list(map(to_data, data.unread)),
        "secret_values": [{"name": name, "value": value} for name, value in data.secrets.items()],
    }
    return {key: value for key, value in attributes.items() if value}


def _without_none(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
