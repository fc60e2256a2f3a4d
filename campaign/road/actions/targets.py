"""A move's form offers these targets, and opens on one of them."""

from __future__ import annotations

from django.utils.translation import gettext as _

from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.road.actions.declaration import driven_by
from campaign.road.actions.harm_lines import MARKS
from campaign.road.actions.positions import carrier_of, is_standing, nearest_first, range_on_the_road, side_of
from campaign.road.actions.sheet_facts import tracks_of
from rules.road.places import OURS, THEIRS
from rules.road.rows import MoveRow, SkillRow
from rules.road.weapons import is_further
from sheets.models import Sheet
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER
from sheets.words import say

_KINDS = {
    "vehicle": [VEHICLE.id],
    "driving": [VEHICLE.id],
    "ram": [VEHICLE.id, ENEMY.id],
    "patient": [SHOOTER.id, ENEMY.id],
    "social": [ENEMY.id],
}


def targets_for(state: TableState, viewer: Viewer, sheet: Sheet, move: MoveRow, skill: SkillRow | None) -> list[Sheet]:
    wanted, own_vehicle = skill.target if skill else move.kind, driven_by(state, sheet)
    if wanted in ("", "plain") or (wanted in ("ram", "driving") and own_vehicle is None):
        return []
    order = _KINDS.get(wanted, [ENEMY.id, VEHICLE.id, SHOOTER.id])
    found = [one for one in state.in_play() if one.kind in order and viewer.knows(one) and one is not sheet]
    found = [one for one in found if viewer.sees(one) and (one is not own_vehicle or wanted == "vehicle")]
    return sorted(nearest_first(state, sheet, found), key=lambda one: order.index(one.kind))


def target_name(state: TableState, target: Sheet) -> str:
    """The name also says how the target is doing, if a shot at it would not be part of a fight."""
    mark = ""
    if target.kind == VEHICLE.id:
        if not is_standing(target):
            mark = say(MARKS["destroyed" if VEHICLE.read(target).is_destroyed else "stalled"])
    elif not all(tracks_of(state, target)[name].clean for name in ("health", "energy")):
        mark = _("Down")
    elif target.kind == ENEMY.id and not is_standing(target):
        mark = say(MARKS["broken"])
    return f"{target.shown_name} ({mark.lower()})" if mark else target.shown_name


def usual_target(
    state: TableState, sheet: Sheet, move: MoveRow, skill: SkillRow | None, offered: list[Sheet]
) -> Sheet | None:
    """An attack opens on a standing enemy within its reach, or on nobody."""
    wanted, carrier = skill.target if skill else move.kind, carrier_of(state, sheet)
    if wanted == "patient":
        return next((one for one in offered if one.kind == SHOOTER.id and _needs_first_aid(state, one)), None)
    if wanted == "vehicle":
        ours = [one for one in offered if one is carrier or side_of(state, one) == OURS]
        return next((one for one in ours if not VEHICLE.read(one).is_destroyed), None)

    reach = (skill.reach if skill else "") or ("close" if move.kind == "melee" else "sniper")
    foes = [one for one in offered if is_standing(one) and not one.hidden and side_of(state, one) == THEIRS]
    foes = [one for one in foes if one is not carrier and not is_further(range_on_the_road(state, sheet, one), reach)]
    if wanted in ("ram", "driving"):
        return next((one for one in foes if one.kind == VEHICLE.id), None)
    last = SHOOTER.read(sheet).last_shot.get("target")
    again = [one for one in foes if one.number == last and (one.kind == ENEMY.id or wanted == "shot")]
    return next((one for one in (*again, *foes) if one.kind == ENEMY.id or one in again), None)


def _needs_first_aid(state: TableState, sheet: Sheet) -> bool:
    return not tracks_of(state, sheet)["health"].clean
