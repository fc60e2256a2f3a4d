"""Road Shooters adds these columns to the catalog of gear."""

from __future__ import annotations

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import choices, number
from rules.catalog.models.gear import GearColumns
from rules.road.weapons import HARMS, ITEM_KINDS, RANGES


def _choice(label: Any, options: Any, default: str) -> models.CharField[str, str]:
    return models.CharField(label, max_length=20, choices=choices(options), default=default)


def _problems(item: Any) -> dict[str, Any]:
    found, ranges = {}, list(RANGES)
    is_a_span = item.range_from in ranges and item.range_to in ranges
    if is_a_span and ranges.index(item.range_from) > ranges.index(item.range_to):
        found["range_to"] = gettext_lazy("The span of ranges runs from near to far.")
    if item.kind == "item" and (item.damage or item.ammo):
        found["kind"] = gettext_lazy("Only a weapon has damage or ammo.")
    return found


def _idle_fields(item: Any) -> set[str]:
    return {"kind", "harm", "range_from", "range_to"} if item.kind == "item" else set()


def _unused_fields(item: Any) -> set[str]:
    return {"damage", "harm", "range_from", "range_to", "ammo", "burst"} if item.kind == "item" else set()


COLUMNS = GearColumns(
    "road",
    {
        "kind": _choice(gettext_lazy("kind"), ITEM_KINDS, "item"),
        "damage": number(gettext_lazy("damage"), 99),
        "harm": _choice(gettext_lazy("sort of harm"), HARMS, "ordinary"),
        "range_from": _choice(gettext_lazy("range from"), RANGES, "personal"),
        "range_to": _choice(gettext_lazy("range to"), RANGES, "personal"),
        "ammo": number(gettext_lazy("ammo boxes"), 20, help_text=gettext_lazy("With none, it never runs out.")),
        "burst": models.BooleanField(gettext_lazy("fires bursts or shot"), default=False),
        "armour": number(gettext_lazy("armour"), 20),
    },
    layout=["kind", ("damage", "harm"), ("range_from", "range_to"), "ammo", "burst", "armour"],
    filters=["kind"],
    problems=_problems,
    idle_fields=_idle_fields,
    unused_fields=_unused_fields,
)
