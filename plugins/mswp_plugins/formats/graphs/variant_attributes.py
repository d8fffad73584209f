"""The attributes that a graph file has for a variant, clues, groups and known cells."""

import json
from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any

import mswp
from mswp_plugins.formats.graphs.cell_names import from_data, to_data
from mswp_plugins.formats.graphs.coordinates import finite
from mswp_plugins.formats.lines import excerpt
from mswp_plugins.formats.variant_data import VariantData

# Release 1.0 drops attributes that it does not know. It takes this one for the total, and stops.
GUARD = "MINES", "this needs a newer mswp"

_FORMS = {
    "known": "[CELL, ...]",
    "clues": '[{"cell": CELL, "kind": "liar", "value": 2}, ...]',
    "groups": '[{"name": "top", "cells": [CELL, ...], "mines": 2}, ...]',
    "beyond": '[{"cell": CELL, "neighbours": [NAME, ...]}, ...]',
    "unread": "[CELL, ...]",
}
KEYS = {"variant", *_FORMS}


def read(attributes: Mapping[str, Any]) -> VariantData:
    """GraphML and GML hold each list as the text of its JSON."""
    extras = VariantData(mswp.variant(attributes.get("variant")))
    for key, form in _FORMS.items():
        given = items = attributes.get(key, [])
        if isinstance(given, str):
            with suppress(ValueError, RecursionError):
                items = json.loads(given)
        try:
            for item in _list(items):
                _add(extras, key, item)
        except (TypeError, KeyError, ValueError):
            raise mswp.ParseError(f"`{key}` must look like {form}, not {excerpt(given)}") from None
    return extras


def _list(data: object) -> list[Any]:
    if not isinstance(data, list):
        raise TypeError
    return data


def _typed(data: Any, *kinds: type) -> Any:
    if not (data is None or type(data) in kinds):
        raise TypeError
    return data


def _add(extras: VariantData, key: str, item: Any) -> None:
    def cell(data: object) -> Hashable:
        extras.lines[found := from_data(data)] = None
        return found

    if key == "clues":
        where, kind = cell(item["cell"]), _typed(item["kind"], str) or ""
        extras.add_clue(where, kind, _typed(item.get("value"), int, str))
    elif key == "groups":
        cells, at = tuple(map(cell, _list(item["cells"]))), None
        if item.get("at") is not None:
            x, y, degrees = (finite("at", part) for part in _list(item["at"]))
            at = x, y, degrees
        one_run, colour = _typed(item.get("one_run"), bool), _typed(item.get("colour"), str)
        extras.groups.append(
            mswp.Group(
                item["name"], cells, item.get("mines"), one_run=one_run, colour=colour, at=at
            )
        )
    elif key == "beyond":
        extras.beyond[cell(item["cell"])] = list(map(from_data, _list(item["neighbours"])))
    else:
        (extras.known if key == "known" else extras.unread).append(cell(item))


def attributes_of(extras: VariantData) -> dict[str, Any]:
    attributes = {
        "variant": " ".join(extras.variant),
        "known": list(map(to_data, extras.known)),
        "clues": [
            _said(cell=to_data(cell), kind=str(kind), value=value)
            for cell, (kind, value) in extras.clues.items()
        ],
        "groups": [
            _said(
                name=group.name,
                cells=list(map(to_data, group.cells)),
                mines=group.mines,
                one_run=group.one_run,
                colour=group.colour,
                at=group.at and [finite("at", part) for part in group.at],
            )
            for group in extras.groups
        ],
        "beyond": [
            _said(cell=to_data(cell), neighbours=list(map(to_data, near)))
            for cell, near in extras.beyond.items()
        ],
        "unread": list(map(to_data, extras.unread)),
    }
    said = {key: value for key, value in attributes.items() if value}
    return said | dict([GUARD]) if said else {}


def _said(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
