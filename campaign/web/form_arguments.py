"""What a page's form sends becomes an action's arguments."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.datastructures import MultiValueDict

OBJECTS = ("changes", "values")


def form_of(fields: Mapping[str, Any]) -> MultiValueDict[str, Any]:
    """A page names a frame's arguments as its form does, so that a tap is the same whichever way it comes."""
    is_listed = {name for name, value in fields.items() if name.endswith("[]") and isinstance(value, list)}
    return MultiValueDict({name: value if name in is_listed else [value] for name, value in fields.items()})


def arguments_in(form: MultiValueDict[str, Any]) -> dict[str, Any]:
    """A form's fields become what JSON would have: `names[]` is a list, and `gear.0.load` a field of a list's row.

    `stats.grit` is a field of an object. Only the `OBJECTS` may hold lists of rows, as in `values.lines.0.when`.
    """
    fields = list(form.lists())
    prefixes = tuple(f"{name}." for name in OBJECTS)
    arguments = _nested((name, values) for name, values in fields if not name.startswith(prefixes))
    for argument, prefix in zip(OBJECTS, prefixes, strict=True):
        if inside := [(name.removeprefix(prefix), values) for name, values in fields if name.startswith(prefix)]:
            arguments[argument] = _nested(inside)
    return arguments


def _nested(fields: Iterable[tuple[str, list[str]]]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    rows: dict[str, dict[str, dict[str, Any]]] = {}
    objects: dict[str, dict[str, Any]] = {}
    for name, values in fields:
        match name.split("."):
            case [listed, row, field]:
                value = values if field.endswith("[]") else values[-1]
                rows.setdefault(listed, {}).setdefault(row, {})[field.removesuffix("[]")] = value
            case [whole, field]:
                objects.setdefault(whole, {})[field] = values[-1]
            case _:
                arguments[name.removesuffix("[]")] = values if name.endswith("[]") else values[-1]
    return arguments | objects | {listed: list(found.values()) for listed, found in rows.items()}
