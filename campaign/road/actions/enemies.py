"""Adding enemies, and what players know of them."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from campaign.actions.cast import (
    FOR_LATER,
    HOW_SHOWN,
    NAME,
    SHOWN,
    TEMPLATE,
    VisibilityValues,
    add_to_scene,
    arrival,
    bring_on,
    cast_of,
    extras,
    from_template,
    set_shown,
    show_card,
)
from campaign.actions.gear import gear_rows
from campaign.actions.preparations import Extra
from campaign.core.viewer import BLIND
from campaign.engine.actions import GM, Report, action
from campaign.engine.messages import Message
from campaign.engine.play import Play, check_in_play
from campaign.models import Group
from campaign.road.actions.places import PLACE, SIDE
from campaign.road.actions.positions import vehicle_of
from rules import lists
from rules.refusal import Phrase, Refusal
from rules.road.enemy import Enemy
from rules.road.vehicle import boarded
from sheets.fields import MAX_NAME, Choice, Id, Text, Whole, optional
from sheets.models import Sheet, stored
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER


@action(
    "road.enemy.add",
    {
        "template": TEMPLATE,
        "name": NAME,
        "count": Whole(gettext_lazy("How many"), 1, 30, required=False),
        **{name: optional(field) for name, field in ENEMY.fields.items() if name != "gear"},
        "weapon": Text(gettext_lazy("Weapon"), MAX_NAME, required=False),
        "shown": HOW_SHOWN,
        "at": PLACE,
        "side": SIDE,
        "vehicle": Id(gettext_lazy("Aboard"), required=False),
        "scene": FOR_LATER,
    },
    roles=GM,
    group=True,
)
def add(
    play: Play, group: Group, template: str = "", name: str = "", count: int = 1, shown: str = "seen", **given: Any
) -> Report:
    """With a `scene` they wait in that prepared scene, and `vehicle` is one of its cast."""
    typed_weapon, vehicle, scene = given.pop("weapon", ""), given.pop("vehicle", None), given.pop("scene", None)
    name, values = from_template(play, "enemies", template, name, given)
    weapon = play.settings.catalog.rows["gear"].get(values.get("weapon", ""))
    weapon = play.settings.row("gear", typed_weapon, gear_rows(play)) if typed_weapon else weapon
    enemy = msgspec.convert(
        values | {"gear": [weapon | {"id": 1}] if weapon else [], "revealed": shown == "revealed"}, Enemy
    )
    body = stored(enemy if vehicle is None else replace(enemy, at=None))
    added = extras(play, scene, Extra(0, name, ENEMY.id, body, hidden=shown == "hidden"), count)
    if scene is not None:
        carriers = [] if vehicle is None else [_boarded(lists.item_at(cast_of(play, scene), vehicle), added, enemy)]
        return add_to_scene(play, scene, [*added, *carriers])

    sheets = bring_on(play, group, added)
    if vehicle is not None:
        carrier = check_in_play(play.sheet_at(vehicle))
        side = None if shown == "hidden" and not carrier.hidden else enemy.side
        VEHICLE.write(carrier, boarded(vehicle_of(carrier), [sheet.number for sheet in sheets], side))
    return arrival(sheets)


def _boarded(carrier: Extra, riders: list[Extra], enemy: Enemy) -> Extra:
    vehicle = vehicle_of(Sheet(kind=carrier.kind, name=carrier.name, body=carrier.body))
    side = None if riders[0].hidden and not carrier.hidden else enemy.side
    return replace(carrier, body=stored(boarded(vehicle, [one.id for one in riders], side)))


VISIBILITY = Message[VisibilityValues]("road.show")
VISIBILITY.card(show_card)


@action("road.show", {"shown": Choice(gettext_lazy("What players see"), SHOWN)}, roles=GM, sheet="any")
def show(play: Play, sheet: Sheet, shown: str) -> Report:
    if sheet.kind == SHOOTER.id:
        raise Refusal("is_a_character", Phrase("Only enemies and vehicles can be hidden or revealed."))
    return set_shown(play, sheet, shown) or VISIBILITY.report({"shown": shown}, audience=BLIND)
