"""These functions read a Road Shooters sheet of any kind, and change nothing."""

from __future__ import annotations

from typing import Any, cast

from campaign.core.state import TableState
from campaign.engine.play import check_character
from rules.road import shooter as character
from rules.road.boxes import Boxes
from rules.road.shooter import Shooter
from rules.road.statuses import DISARMED
from rules.road.weapons import Item
from sheets.models import Sheet
from sheets.road.catalog import perks_of
from sheets.road.gear import RoadKind
from sheets.road.others import VEHICLE
from sheets.road.shooter import SHOOTER


def kind_of(state: TableState, sheet: Sheet) -> RoadKind[Any]:
    return cast(RoadKind[Any], state.kind_of(sheet))


def tracks_of(state: TableState, sheet: Sheet) -> dict[str, Boxes]:
    kind = kind_of(state, sheet)
    return kind.tracks(kind.read(sheet), state.settings)


def shooter_of(sheet: Sheet) -> Shooter:
    return SHOOTER.read(check_character(sheet))


def is_helpless(state: TableState, sheet: Sheet) -> bool:
    """A character with a last move in him is not, until he has made it."""
    if (health := tracks_of(state, sheet).get("health")) is None or health.clean:
        return False
    if sheet.kind != SHOOTER.id:
        return True
    shooter = SHOOTER.read(sheet)
    return shooter.last_move_made or not any(character.effects(perks_of(shooter, state.settings), "last-move"))


def is_revealed(sheet: Sheet) -> bool:
    """Every player may know the numbers of a revealed sheet."""
    return not sheet.hidden and bool(sheet.body.get("revealed", sheet.kind == VEHICLE.id))


def marks(tracks: dict[str, Boxes]) -> list[str]:
    out = {name for name, boxes in tracks.items() if not boxes.clean and boxes.crossed + boxes.lost}
    if "damage" in out:
        return ["stalled" if tracks["damage"].crossed else "destroyed"]
    return [
        mark for name, mark in (("health", "helpless"), ("energy", "exhausted"), ("morale", "broken")) if name in out
    ]


def gun_with_most_ammo(shooter: Shooter) -> Item | None:
    return max((item for item in shooter.gear if item.kind == "gun"), key=lambda item: item.ammo_left, default=None)


def at_hand(state: TableState, sheet: Sheet) -> tuple[Item, ...]:
    """Someone who is disarmed can use none of what he carries."""
    return () if sheet.has_status(DISARMED) else tuple(kind_of(state, sheet).read(sheet).gear)
