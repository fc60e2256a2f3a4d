"""Fallout's sheets."""

from __future__ import annotations

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.dice.notation import parse
from rules.fallout import fate
from rules.fallout.dweller import STATS, Dweller, Enemy, Item
from rules.lists import MAX_ITEMS
from rules.refusal import Refusal
from rules.text import fold
from sheets.fields import MAX_NAME, Fields, Many, Row, Text, Whole
from sheets.kinds import SheetKind
from sheets.settings import Settings
from sheets.words import explain

MAX_HP = 9999
MAX_LEVEL = 99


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


class Armed:
    item_type = Item
    item_fields = ITEM

    def describe_item(self, item: Item) -> str:
        return item.damage

    def item_view(self, item: Item) -> dict[str, Any]:
        return {"name": in_readers_language(item.name), "load": item.load, "damage": item.damage}


class DwellerKind(Armed, SheetKind[Dweller]):
    id = "character"
    body_type = Dweller
    fields = {
        "level": Whole(gettext_lazy("Level"), 1, MAX_LEVEL),
        "hp": HP,
        **{name: Whole(label, 1, 10) for name, label in STATS.items()},
        **NAMED,
        "gear": GEAR,
    }
    build = frozenset({"level", "skills", *STATS})

    def correct(self, body: Dweller, values: dict[str, Any], settings: Settings) -> Dweller:
        if values.get("level", body.level) < body.level:  # the levels above it were a slip, and so were their points
            body = replace(body, fate=replace(body.fate, highest_level=values["level"]))
        return super().correct(body, values, settings)

    def at_another_table(self, body: Dweller) -> Dweller:
        return replace(body, check_due=None, aftermath=0, aftermath_scene=0)

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        return view | {name: field.prepare_value(view[name]) for name, field in NAMED.items()}

    def in_full(self, body: Dweller, settings: Settings) -> dict[str, Any]:
        return super().in_full(body, settings) | {
            "fate": {"available": fate.available(body), "uses_left": fate.uses_left(body)},
            "fate_spent": fate.count(body, "spent"),
            "fate_burned": fate.count(body, "burned", "saved"),
            "check_due": body.check_due is not None,
        }

    def on_screen(self, body: Dweller, settings: Settings) -> list[tuple[Any, object]]:
        return [(gettext_lazy("HP"), body.hp), (gettext_lazy("Fate"), fate.available(body))]

    def at_a_glance(self, body: Dweller) -> dict[str, Any]:
        return {"away": body.away}


class EnemyKind(Armed, SheetKind[Enemy]):
    id = "enemy"
    body_type = Enemy
    is_ally = False
    fields = {"hp": HP, "gear": GEAR}

    def at_a_glance(self, body: Enemy) -> dict[str, Any]:
        return {"down": not body.hp}


DWELLER = DwellerKind()
ENEMY = EnemyKind()
