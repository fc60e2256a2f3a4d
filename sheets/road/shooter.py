"""A Road Shooter's sheet."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules.lists import MAX_ITEMS
from rules.road import shooter as rules
from rules.road.boxes import Boxes
from rules.road.shooter import HIGHEST_STAT, LOWEST_STAT, STATS, Shooter
from sheets.fields import MAX_NAME, Many, Text, Whole
from sheets.road.catalog import perks_of
from sheets.road.gear import GEAR, RoadKind
from sheets.settings import Settings

LEARNED = {"skills": gettext_lazy("Skills"), "perks": gettext_lazy("Perks")}


class ShooterKind(RoadKind[Shooter]):
    id = "character"
    body_type = Shooter
    fields = {
        **{name: Whole(label, LOWEST_STAT, HIGHEST_STAT) for name, label in STATS.items()},
        **{name: Many(label, Text(label, MAX_NAME), MAX_ITEMS) for name, label in LEARNED.items()},
        "gear": GEAR,
    }
    build = frozenset({*STATS, *LEARNED})

    def correct(self, body: Shooter, values: dict[str, Any], settings: Settings) -> Shooter:
        for kind in LEARNED.keys() & values.keys():
            every = settings.catalog.rows[kind]
            allowed = [*settings.offered(kind), *(every[held] for held in getattr(body, kind) if held in every)]
            values = values | {
                kind: tuple(dict.fromkeys(settings.row(kind, one, allowed)["id"] for one in values[kind]))
            }
        return super().correct(body, values, settings)

    def at_another_table(self, body: Shooter) -> Shooter:
        return replace(body, bonuses=(), holds=(), used={}, last_shot={})

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        rows = settings.catalog.rows
        return view | {kind: [rows[kind].get(one, {}).get("name", one) for one in view[kind]] for kind in LEARNED}

    def tracks(self, body: Shooter, settings: Settings) -> dict[str, Boxes]:
        perks = perks_of(body, settings)
        return {name: rules.track(body, perks, name) for name in ("health", "energy")}

    def armour(self, body: Shooter) -> int:
        return max((item.armour for item in body.gear), default=0)

    def in_full(self, body: Shooter, settings: Settings) -> dict[str, Any]:
        perks = perks_of(body, settings)
        return super().in_full(body, settings) | {
            "load_limit": rules.load_limit(body, perks),
            "burden": rules.burden(body, perks),
            "armour": self.armour(body),
        }

    def on_screen(self, body: Shooter, settings: Settings) -> list[tuple[Any, object]]:
        return [(rules.TRACKS[name], boxes) for name, boxes in self.tracks(body, settings).items()]

    def at_a_glance(self, body: Shooter) -> dict[str, Any]:
        return {"fire": body.fire}


SHOOTER = ShooterKind()
