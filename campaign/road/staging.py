"""A prepared scene says where the party starts, how its places are laid out, and whether it is night."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext_lazy

from campaign.actions.cast import SHOWN, numbers_of
from campaign.actions.gear import gear_rows
from campaign.actions.preparations import Prepared
from campaign.core.games import Staging
from campaign.core.state import TableState
from campaign.engine.actions import Report
from campaign.engine.play import Play
from campaign.models import Group
from campaign.panels.catalog_search import options_of, template_options
from campaign.road.actions.places import LAYOUT, lay_out
from campaign.road.actions.positions import carrier_of, place_of, put, side_of
from rules.road.places import LAST_PLACE, OURS, SIDES, THEIRS, Layout
from sheets.fields import Flag, Whole
from sheets.models import Sheet
from sheets.road.others import ENEMY, VEHICLE


def _ours(state: TableState) -> list[Sheet]:
    """Those aboard a vehicle go where it does, so it goes with the party unless it is the enemy's."""
    moving = (carrier_of(state, sheet) or sheet for sheet in state.in_play() if side_of(state, sheet) == OURS)
    return [sheet for sheet in dict.fromkeys(moving) if side_of(state, sheet) != THEIRS]


def _capture(state: TableState, group: Group) -> dict[str, Any]:
    places = [place for sheet in _ours(state) if (place := place_of(state, sheet)) is not None]
    setup = {"night": bool(group.state.get("night"))} | group.state.get("layout", {})
    return {"setup": setup | ({"party_at": max(places)} if places else {})}


def _begin(play: Play, group: Group, prepared: Prepared, report: Report) -> Report:
    if "night" in prepared.setup:
        group.state = group.state | {"night": prepared.setup["night"]}
    lay_out(group, msgspec.convert(prepared.setup, Layout))
    for sheet in _ours(play) if "party_at" in prepared.setup else ():
        if sheet.pk or place_of(play, sheet) is None:  # one that has come with the scene has its own place
            put(play, sheet, at=prepared.setup["party_at"])
    return report


def end_scene(play: Play, group: Group) -> None:
    lay_out(group, Layout())


def new_foes(state: TableState) -> dict[str, Any]:
    return {
        "shown": SHOWN,
        "sides": SIDES,
        "enemy_templates": template_options(state, "enemies"),
        "vehicle_templates": template_options(state, "vehicles"),
        "weapons": options_of(state, "weapons", lambda: (one for one in gear_rows(state) if one["kind"] != "item")),
        "perks": template_options(state, "perks"),
        "enemy_fields": numbers_of(ENEMY),
        "vehicle_fields": numbers_of(VEHICLE),
    }


STAGING = Staging(
    fields={
        "party_at": Whole(gettext_lazy("The party's place on the road"), 0, LAST_PLACE, required=False),
        "night": Flag(gettext_lazy("Night")),
        **LAYOUT,
    },
    template="road/prepared.html",
    adding="road/board/new_foes.html",
    context=new_foes,
    capture=_capture,
    begin=_begin,
)
