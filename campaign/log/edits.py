"""An edit reads as “before → after” on a card. Of a list or a long text, only the part that changed is shown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.log.cards import Line
from rules.catalog.models import in_readers_language
from rules.catalog.models.base import LANGUAGES
from rules.text import minus
from sheets.fields import AnyObject, Choice, Fields, Flag, Many, PictureId, Row
from sheets.words import say

MAX_QUOTED = 60
MAX_LISTED = 12  # a list of choices up to this long is shown whole, since its order may matter
CONTEXT = 20  # characters on each side of a change in a long text


def edit_lines(edits: Mapping[str, Sequence[Any]], fields: Fields) -> list[Line]:
    return [
        Line(f"{say(field.label)}: {_change(edits[name][0], edits[name][1], field)}")
        for name, field in fields.items()  # in the form's order: PostgreSQL keeps none for an object's keys
        if name in edits
    ]


def value_lines(values: Mapping[str, Any], fields: Fields) -> list[str]:
    def shown(value: Any, field: forms.Field) -> str:
        return ", ".join(_shown(one, field.item) for one in value) if isinstance(field, Many) else _shown(value, field)

    given = {name: field for name, field in fields.items() if values.get(name) not in (None, "", [])}
    return [f"{say(field.label)}: {shown(values[name], field)}" for name, field in given.items()]


def _change(before: Any, after: Any, field: forms.Field) -> str:
    if isinstance(field, AnyObject):
        return _("replaced")
    if isinstance(field, PictureId):
        return _("a new picture") if after else _("no picture")
    if isinstance(field, Many) and isinstance(before, list | tuple) and isinstance(after, list | tuple):
        return _list_change(before, after, field.item)
    return " → ".join(_excerpts(_shown(before, field), _shown(after, field)))


def _list_change(before: Sequence[Any], after: Sequence[Any], item: forms.Field) -> str:
    if not isinstance(item, Choice) or max(len(before), len(after)) > MAX_LISTED:
        gone, new = _missing(before, after, item), _missing(after, before, item)
        parts = []
        for row in new:
            old = next((old for old in gone if isinstance(item, Row) and old.get("name") == row.get("name")), None)
            if isinstance(item, Row) and old:
                gone.remove(old)
                parts.append(_row_change(old, row, item))
            else:
                parts.append(f"+ {_shown(row, item)}")
        parts += [f"− {_shown(row, item)}" for row in gone]
        if parts:
            return "; ".join(parts)
        if [_shown(row, item) for row in before] == [_shown(row, item) for row in after]:
            return _("no change")
        return _("put in another order")
    return " → ".join(", ".join(_shown(one, item) for one in listed) or "—" for listed in (before, after))


def _missing(rows: Sequence[Any], others: Sequence[Any], item: forms.Field) -> list[Any]:
    """The missing rows are those that `others` has no copy of."""
    unmatched, missing = [_shown(row, item) for row in others], []
    for row in rows:
        if (shown := _shown(row, item)) in unmatched:
            unmatched.remove(shown)
        else:
            missing.append(row)
    return missing


def _row_change(before: dict[str, Any], after: dict[str, Any], item: Row) -> str:
    cells = []
    for name, column in item.fields.items():
        old, new = (
            _shown(row.get(name, False if isinstance(column, Flag) else None), column) for row in (before, after)
        )
        if old != new:
            cells.append(f"{old} → {new}" if _is_pair(item) else f"{say(column.label)} {old} → {new}")
    return _row(after, item, cells)


def _row(row: dict[str, Any], item: Row, cells: list[str]) -> str:
    name = _shown(row.get("name"), item.fields.get("name", item))
    if not cells:
        return name
    return f"{name} {cells[0]}" if _is_pair(item) else f"{name} ({', '.join(cells)})"


def _cells(row: dict[str, Any], item: Row) -> list[str]:
    cells = []
    for name, column in item.fields.items():
        value = row.get(name)
        if name == "name" or value is None or value is False or value in ("", column.initial):
            continue
        if value is True:
            cells.append(say(column.label))
        else:
            cells.append(_shown(value, column) if _is_pair(item) else f"{say(column.label)} {_shown(value, column)}")
    return cells


def _is_pair(item: Row) -> bool:
    """A pair is a name and one value, which needs no label."""
    return item.fields.keys() == {"name", "value"}


def _shown(value: Any, field: forms.Field) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, int):
        return minus(value)
    if isinstance(value, dict) and isinstance(field, Row):
        return _row(value, field, _cells(value, field))
    if isinstance(value, dict) and value.keys() <= {"", *LANGUAGES}:
        return in_readers_language(value)
    if isinstance(field, Choice):
        return say(field.options.get(value, value)) or "—"
    return " ".join(say(field.prepare_value(value)).split()) or "—"


def _excerpts(before: str, after: str) -> tuple[str, str]:
    """The two texts lose most of what they start and end with in common."""
    if max(len(before), len(after)) <= MAX_QUOTED:
        return before, after
    start = _alike_for(before, after)
    end = _alike_for(before[start:][::-1], after[start:][::-1])
    return _excerpt(before, start - CONTEXT, end - CONTEXT), _excerpt(after, start - CONTEXT, end - CONTEXT)


def _alike_for(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _excerpt(text: str, cut_first: int, cut_last: int) -> str:
    kept = text[max(0, cut_first) : len(text) - max(0, cut_last)]
    if len(kept) > 3 * MAX_QUOTED:
        kept = f"{kept[:MAX_QUOTED]} … {kept[-MAX_QUOTED:]}"
    return f"{'…' if cut_first > 0 else ''}{kept}{'…' if cut_last > 0 else ''}"
