from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions import cast
from campaign.actions.gear import gear_rows
from campaign.actions.preparations import Extra
from campaign.engine.actions import GM, Report, action
from campaign.engine.play import Play, check_in_play
from campaign.models import Group
from campaign.road.actions.places import PLACE, SIDE
from campaign.road.actions.positions import vehicle_of
from rules import lists
from rules.refusal import Phrase
from rules.road.vehicle import boarded
from sheets.fields import MAX_NAME, Id, Text
from sheets.models import Sheet, stored
from sheets.road.others import ENEMY, VEHICLE

ARGUMENTS = cast.adding_fields(
    ENEMY,
    count=cast.COUNT,
    weapon=Text(gettext_lazy("Weapon"), MAX_NAME, required=False),
    perks=ENEMY.fields["perks"],
    at=PLACE,
    side=SIDE,
    vehicle=Id(gettext_lazy("Aboard"), required=False),
)


@action("road.enemy.add", ARGUMENTS, roles=GM, group=True)
def add(play: Play, group: Group, weapon: str = "", vehicle: int | None = None, **given: Any) -> Report:
    """With a `scene`, the enemies wait in that prepared scene, and `vehicle` is one of its cast."""

    def armed(values: dict[str, Any]) -> dict[str, Any]:
        templates_own = play.settings.catalog.rows["gear"].get(values.get("weapon", ""))
        row = play.settings.row("gear", weapon, gear_rows(play)) if weapon else templates_own
        place = values.get("at") if vehicle is None else None
        its_own = [values["perk"]] if values.get("perk") else []
        perks = [one["id"] for one in play.settings.picked("perks", values.get("perks") or its_own, its_own)]
        return values | {"gear": stored([ENEMY.item_from(row, 1)] if row else []), "at": place, "perks": perks}

    added, scene = cast.drafted(play, ENEMY, "enemies", given, armed), given.get("scene")
    if scene is not None:
        if vehicle is not None:
            extra = lists.item_at(cast.cast_of(play, scene), vehicle)
            carrier = Sheet(kind=extra.kind, name=extra.name, body=extra.body, hidden=extra.hidden)
            _board(carrier, [one.id for one in added], added[0])
            added.append(replace(extra, body=carrier.body))
        return cast.add_to_scene(play, scene, added)

    sheets = cast.bring_on(play, group, added)
    if vehicle is not None:
        _board(check_in_play(play.sheet_at(vehicle)), [sheet.number for sheet in sheets], added[0])
    return cast.arrival(sheets)


def _board(carrier: Sheet, riders: list[int], model: Extra) -> None:
    """The vehicle takes its riders' side, unless that would give hidden ones away."""
    side = None if model.hidden and not carrier.hidden else model.body["side"]
    VEHICLE.write(carrier, boarded(vehicle_of(carrier), riders, side))


cast.declare_showing("road.show", "is_a_character", Phrase("Only enemies and vehicles can be hidden or revealed."))
