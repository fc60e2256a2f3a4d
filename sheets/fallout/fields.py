"""The fields of Fallout's sheets."""

from __future__ import annotations

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from rules.dice.notation import parse
from rules.lists import MAX_ITEMS
from rules.refusal import Refusal
from rules.text import fold
from sheets.fields import MAX_NAME, Fields, Many, Row, Text, Whole
from sheets.words import explain

MAX_HP = 9999


class Named(Many):
    """Name → number. A form sends it as rows."""

    def __init__(self, label: Any, name: Any, most: int) -> None:
        super().__init__(
            label, Row({"name": Text(name, MAX_NAME), "value": Whole(gettext_lazy("Value"), 0, most)}), MAX_ITEMS
        )

    def prepare_value(self, value: Any) -> Any:
        return (
            [{"name": name, "value": value[name]} for name in sorted(value, key=fold)]
            if isinstance(value, dict)
            else value
        )

    def to_python(self, value: Any) -> Any:
        rows = super().to_python(
            [{"name": name, "value": one} for name, one in value.items()] if isinstance(value, dict) else value
        )
        if rows and len({fold(row["name"]) for row in rows}) < len(rows):
            raise ValidationError(gettext("Two rows have the same name."))
        return None if rows is None else {row["name"]: row["value"] for row in rows}


class Formula(Text):
    def tidy(self, text: str) -> str:
        try:
            return text and str(parse(text))
        except Refusal as refusal:
            raise ValidationError(explain(refusal)) from None


ITEM: Fields = {
    "name": Text(gettext_lazy("Item"), MAX_NAME),
    "damage": Formula(
        gettext_lazy("Damage"), MAX_NAME, required=False, help_text=gettext_lazy("For a weapon: dice, such as 1d8+2")
    ),
    "load": Whole(gettext_lazy("Weight"), 0, 999, required=False, initial=0),
}
HP = Whole(gettext_lazy("Hit points"), 0, MAX_HP)
GEAR = Many(gettext_lazy("Gear"), Row(ITEM), MAX_ITEMS)
NAMED = {
    "skills": Named(gettext_lazy("Skills"), gettext_lazy("Skill"), 999),
    "counters": Named(gettext_lazy("Counters"), gettext_lazy("Counter"), 999_999),
}
