"""“Before → after”, for a card."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.log.cards import Line
from rules.catalog.models import in_readers_language
from rules.catalog.models.base import LANGUAGES
from rules.text import minus
from sheets.fields import Choice, Fields, Many
from sheets.words import say

MAX_QUOTED = 60
MAX_LISTED = 12


def edit_lines(edits: Mapping[str, Sequence[Any]], fields: Fields) -> list[Line]:
    return [
        Line(f"{say(field.label)}: {_shown(edits[name][0], field)} → {_shown(edits[name][1], field)}")
        for name, field in fields.items()  # in the form's order: PostgreSQL keeps none for an object's keys
        if name in edits
    ]


def _shown(value: Any, field: forms.Field) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, int):
        return minus(value)
    if isinstance(field, Choice):
        return say(field.options.get(value))
    if isinstance(value, list):
        item = field.item if isinstance(field, Many) else field
        listed = ", ".join(_shown(one, item) for one in value[:MAX_LISTED]) or "—"
        return f"{listed}…" if len(value) > MAX_LISTED else listed
    if isinstance(value, dict) and value.keys() == set(LANGUAGES):
        return in_readers_language(value)
    if isinstance(value, dict):
        return " ".join(_shown(part, field) for part in value.values() if part and part is not True)
    text = " ".join(str(value).split())
    return f"{text[:MAX_QUOTED]}…" if len(text) > MAX_QUOTED else text or "—"
