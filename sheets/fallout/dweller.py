"""Fallout's sheets."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.fallout import fate
from rules.fallout.dweller import STATS, Dweller, Enemy, Item
from sheets.fallout.fields import GEAR, HP, ITEM, NAMED
from sheets.fields import Whole
from sheets.kinds import SheetKind
from sheets.settings import Settings

MAX_LEVEL = 99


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
            "fate_owed": fate.owed(body),
            "fate_spent": fate.count(body, "spent"),
            "fate_burned": fate.count(body, "burned", "saved"),
            "check_due": body.check_due is not None,
        }

    def on_screen(self, body: Dweller, settings: Settings) -> list[tuple[Any, object]]:
        return [(gettext_lazy("HP"), body.hp), (gettext_lazy("Fate"), fate.as_others_know(body))]

    def counters(self, body: Dweller, settings: Settings) -> list[tuple[Any, int]]:
        return [(HP.label, body.hp), (gettext_lazy("Fate"), fate.available(body)), *body.counters.items()]

    def at_a_glance(self, body: Dweller) -> dict[str, Any]:
        return {"away": body.away}


class EnemyKind(Armed, SheetKind[Enemy]):
    id = "enemy"
    body_type = Enemy
    is_ally = False
    fields = {"hp": HP, "gear": GEAR}

    def counters(self, body: Enemy, settings: Settings) -> list[tuple[Any, int]]:
        return [(HP.label, body.hp)]

    def at_a_glance(self, body: Enemy) -> dict[str, Any]:
        return {"down": not body.hp}


DWELLER = DwellerKind()
ENEMY = EnemyKind()
