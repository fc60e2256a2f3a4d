"""A change moves a number by so much, or edits the named rows of a list.

Changes are laid on the value as it is when they arrive, so two people who edit one list both keep their work.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from rules.refusal import Phrase, Refusal
from rules.text import plain_signs, usual_width
from sheets.fields import MAX_NAME, Fields, Many, Row, Whole, check_known, clean, is_blank
from sheets.words import say

_STEP = re.compile(r"([+-])\s*([0-9]{1,9})")


class Changes(Row):
    """A number's change is `"+5"`, and a list's is `[{"row": "Caps", "value": 900}, {"name": "Ammo", "value": 5}]`.

    A change with no `row` adds one, and a row that is left blank goes. A list of plain values has one column, `value`.
    """

    def __init__(self) -> None:
        super().__init__({})
        self.label = gettext_lazy("Changes")
        self.required = False

    def to_python(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict | None):
            raise ValidationError(gettext("Give the changes by the name of their field."))
        return value or {}


CHANGES = Changes()


def digest(value: object) -> str:
    return hashlib.md5(json.dumps(value, sort_keys=True).encode(), usedforsecurity=False).hexdigest()[:10]


def keyed(rows: Sequence[Any]) -> dict[str, Any]:
    """Rows are keyed by name. Namesakes are told apart by what they hold, and exact copies by their order."""
    names = [str(row.get("name", "") if isinstance(row, dict) else row) for row in rows]
    namesakes, copies, found = Counter(names), Counter[str](), {}
    for name, row in zip(names, rows, strict=True):
        key = f"{name}\t{digest(row)}" if isinstance(row, dict) and namesakes[name] > 1 else name
        copies[key] += 1
        found[key if copies[key] == 1 else f"{key}\t{copies[key]}"] = row
    return found


def with_changes(fields: Fields, now: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Each field that `changes` names gets its whole new value, checked."""
    check_known(fields, changes)
    changed = {
        name: _changed_list(field, now[name], changes[name])
        if isinstance(field, Many) and field.limit
        else _changed_value(field, now[name], changes[name])
        for name, field in fields.items()
        if name in changes
    }
    return clean(fields, changed, partial=True)


def is_count(field: forms.Field | None) -> bool:
    """A count is never negative, so a sign before it can only mean more or less."""
    return isinstance(field, Whole) and isinstance(field.min_value, int) and field.min_value >= 0


def _changed_value(field: forms.Field | None, now: Any, typed: Any) -> Any:
    step = _STEP.fullmatch(plain_signs(usual_width(typed)).strip()) if isinstance(typed, str) else None
    if step and isinstance(field, Whole) and is_count(field):
        return field.within_bounds((now or 0) + int(step[1] + step[2]))
    return typed


def _changed_list(field: Many, now: Any, changes: Any) -> list[Any]:
    if not isinstance(changes, list) or not all(isinstance(change, dict) for change in changes):
        raise Refusal("bad_argument", Phrase("{label}: give a list of changed rows."), label=say(field.label))
    rows, added = keyed(field.prepare_value(now)), []
    columns = field.item.fields if isinstance(field.item, Row) else {"value": field.item}
    for change in changes:
        cells = {name: cell for name, cell in change.items() if name != "row"}
        check_known(columns, cells)
        if change.get("row") is None:
            added.append(cells if isinstance(field.item, Row) else cells.get("value"))
        elif (key := str(change["row"])) in rows:
            rows[key] = _changed_row(field.item, rows[key], cells)
        elif not (cells.keys() == columns.keys() and is_blank(cells)):  # two people may remove the same row
            raise Refusal(
                "no_such_row",
                Phrase("{label}: “{row}” has been renamed or removed, so nothing was saved."),
                label=say(field.label),
                row=key.partition("\t")[0][:MAX_NAME].encode(errors="replace").decode(),
            )
    return [*rows.values(), *added]


def _changed_row(item: forms.Field, row: Any, cells: dict[str, Any]) -> Any:
    if not isinstance(item, Row):
        return cells.get("value", row)
    if row is None:
        return None
    row = row | {name: _changed_value(item.fields[name], row.get(name), cell) for name, cell in cells.items()}
    return None if all(cell is False or cell == "false" or is_blank(cell) for cell in row.values()) else row
