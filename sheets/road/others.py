"""Players get the numbers of enemies and vehicles only once the GM has revealed them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from rules.road.boxes import Boxes
from rules.road.enemy import Enemy
from rules.road.harm import Harm, past_hull
from rules.road.places import OURS, THEIRS
from rules.road.vehicle import Vehicle, check_cargo
from sheets.fields import Whole
from sheets.road.gear import GEAR, LEARNED_FIELDS, RoadKind
from sheets.settings import Settings
from sheets.stash import MONEY


class EnemyKind(RoadKind[Enemy]):
    id = "enemy"
    body_type = Enemy
    is_ally = False
    can_hide = True
    is_named_by_template = True
    template_kind = "enemies"
    fields = {
        "health_boxes": Whole(gettext_lazy("Health"), 1, 99),
        "energy_boxes": Whole(gettext_lazy("Energy"), 1, 99),
        "morale_boxes": Whole(gettext_lazy("Morale"), 0, 99),
        "armour": Whole(gettext_lazy("Armour"), 0, 20),
        "perks": LEARNED_FIELDS["perks"],
        "money": MONEY,
        "gear": GEAR,
    }

    def tracks(self, body: Enemy, settings: Settings) -> dict[str, Boxes]:
        return {name: body.track(name) for name in ("health", "energy", "morale")}

    def as_template(self, body: Enemy) -> dict[str, Any]:
        weapon = next((item for item in body.gear if item.kind != "item"), None)
        links = {"weapon": weapon, "perk": next(iter(body.perks), None)}
        return super().as_template(body) | links | {"armour": self.armour(body)}

    def armour(self, body: Enemy) -> int:
        return max((body.armour, *(item.armour for item in body.gear)))

    def at_a_glance(self, body: Enemy) -> dict[str, Any]:
        seen = super().at_a_glance(body) | {"down": body.is_down, "broken": body.is_broken, "revealed": body.revealed}
        return seen | (self.in_full(body, Settings()) if body.revealed else {})


class VehicleKind(RoadKind[Vehicle]):
    id = "vehicle"
    body_type = Vehicle
    is_ally = False
    can_hide = True
    is_named_by_template = True
    template_kind = "vehicles"
    fields = {
        "boxes": Whole(gettext_lazy("Damage boxes"), 1, 99),
        "hull": Whole(gettext_lazy("Hull"), 0, 20),
        "fuel": Whole(gettext_lazy("Fuel"), 0, 999),
        "wheels": Whole(gettext_lazy("Wheels"), 0, 20),
        "headlights": Whole(gettext_lazy("Headlights"), 0, 20),
        "cargo_limit": Whole(gettext_lazy("Cargo limit"), 0, 999),
        "gear": GEAR,
    }

    def correct(self, body: Vehicle, values: dict[str, Any], settings: Settings) -> Vehicle:
        vehicle = super().correct(body, values, settings)
        check_cargo(vehicle)
        return vehicle

    def with_gear(self, body: Vehicle, gear: tuple[Any, ...]) -> Vehicle:
        check_cargo(loaded := replace(body, gear=gear))
        return loaded

    def at_another_table(self, body: Vehicle) -> Vehicle:
        return replace(body, driver=None, passengers=(), at=None)

    def renumbered(self, body: Vehicle, numbers: Mapping[int, int]) -> Vehicle:
        passengers = tuple(numbers[one] for one in body.passengers if one in numbers)
        return replace(body, driver=numbers.get(body.driver or 0), passengers=passengers)

    def belongs_to_the_scene(self, body: Vehicle) -> bool:
        """One with no side, whose cargo is open to the players, may well be theirs."""
        return body.side == THEIRS or not (body.side == OURS or body.revealed)

    def load_limit(self, body: Vehicle, settings: Settings) -> int:
        return body.cargo_limit

    def is_open_store(self, body: Vehicle) -> bool:
        return body.revealed

    def tracks(self, body: Vehicle, settings: Settings) -> dict[str, Boxes]:
        return {"damage": body.track}

    def armour(self, body: Vehicle) -> int:
        return body.hull_now

    def damage_taken(self, body: Vehicle, harm: Harm) -> int:
        return past_hull(harm, self.armour(body))

    def in_full(self, body: Vehicle, settings: Settings) -> dict[str, Any]:
        return super().in_full(body, settings) | {"hull_now": body.hull_now}

    def at_a_glance(self, body: Vehicle) -> dict[str, Any]:
        seen = super().at_a_glance(body) | {
            "down": not body.track.clean,
            "destroyed": body.is_destroyed,
            "defects": [{"id": defect.id, "kind": defect.kind} for defect in body.defects],
            "revealed": body.revealed,
            "has_driver": body.driver is not None,
        }
        return seen | (self.in_full(body, Settings()) if body.revealed else {})


ENEMY = EnemyKind()
VEHICLE = VehicleKind()
