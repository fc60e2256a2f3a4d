"""What a page's form sends, as an action's arguments."""

from __future__ import annotations

from typing import Any

from django.http import QueryDict


def arguments_in(form: QueryDict) -> dict[str, Any]:
    """A form's fields as JSON would have them: `names[]` is a list, and `gear.0.load` a field of a list's row."""
    arguments: dict[str, Any] = {}
    rows: dict[str, dict[str, dict[str, Any]]] = {}
    for name, values in form.lists():
        match name.split("."):
            case [listed, row, field]:
                value = values if field.endswith("[]") else values[-1]
                rows.setdefault(listed, {}).setdefault(row, {})[field.removesuffix("[]")] = value
            case _:
                arguments[name.removesuffix("[]")] = values if name.endswith("[]") else values[-1]
    return arguments | {listed: list(found.values()) for listed, found in rows.items()}
