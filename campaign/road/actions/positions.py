"""These functions say who is where on the road, and on whose side."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import mode

import msgspec
from msgspec.structs import replace

from campaign.core.state import TableState
from campaign.road.actions.sheet_facts import kind_of
from rules.refusal import Phrase, Refusal
from rules.road.places import OURS, Layout, range_between
from rules.road.vehicle import Vehicle
from sheets.models import Sheet
from sheets.road.others import ENEMY, VEHICLE


def vehicle_of(sheet: Sheet) -> Vehicle:
    if sheet.kind != VEHICLE.id:
        raise Refusal("not_a_vehicle", Phrase("{name} is not a vehicle."), name=sheet.shown_name)
    return VEHICLE.read(sheet)


def carrier_of(state: TableState, sheet: Sheet) -> Sheet | None:
    """A carrier is the vehicle that the sheet is aboard."""
    for vehicle in state.find(Sheet, kind=VEHICLE.id):
        if sheet.number in (vehicle.body.get("driver"), *vehicle.body.get("passengers", ())):
            return vehicle
    return None


def place_of(state: TableState, sheet: Sheet) -> int | None:
    place: int | None = (carrier_of(state, sheet) or sheet).body.get("at")
    return place


def side_of(state: TableState, sheet: Sheet) -> str:
    return str(kind_of(state, sheet).read(sheet).side)


def range_on_the_road(state: TableState, one: Sheet, other: Sheet) -> str | None:
    if (carrier_of(state, one) or one).number == (carrier_of(state, other) or other).number:
        return "personal"
    here, there = place_of(state, one), place_of(state, other)
    return None if here is None or there is None else range_between(here, there)


def nearest_first(state: TableState, sheet: Sheet, others: Iterable[Sheet]) -> list[Sheet]:
    """Those who have no place come last."""
    here = place_of(state, sheet)

    def gap(other: Sheet) -> float:
        there = place_of(state, other)
        return float("inf") if here is None or there is None else abs(here - there)

    return sorted(others, key=gap)


def is_standing(sheet: Sheet) -> bool:
    """An enemy stands while he fights, and a vehicle while it drives. Anyone can see this much."""
    if sheet.retired:
        return False
    if sheet.kind == VEHICLE.id:
        return bool(VEHICLE.read(sheet).track.clean)
    return sheet.kind == ENEMY.id and not ((enemy := ENEMY.read(sheet)).is_down or enemy.is_broken)


def put(state: TableState, sheet: Sheet, **position: int | str | None) -> None:
    kind = kind_of(state, sheet)
    kind.write(sheet, replace(kind.read(sheet), **position))


def get_out(state: TableState, sheet: Sheet) -> None:
    """He is left standing where the vehicle is."""
    if vehicle := carrier_of(state, sheet):
        body = VEHICLE.read(vehicle)
        driver = None if body.driver == sheet.number else body.driver
        passengers = tuple(number for number in body.passengers if number != sheet.number)
        VEHICLE.write(vehicle, replace(body, driver=driver, passengers=passengers))
        put(state, sheet, at=body.at)


def layout_of(state: TableState) -> Layout:
    return msgspec.convert(state.groups[0].state.get("layout", {}), Layout)


def enemies_beside(state: TableState, shooter: Sheet, target: Sheet) -> list[Sheet]:
    """The result is the shooter's enemies who stand at the target's place, or are aboard it."""
    enemies = (one for one in state.in_play() if one.kind == ENEMY.id)
    foes = (
        one for one in enemies if one is target or (is_standing(one) and side_of(state, one) != side_of(state, shooter))
    )
    return [one for one in foes if range_on_the_road(state, one, target) in ("personal", "close")]


def place_of_the_party(state: TableState) -> int | None:
    """The party is where most of its characters are. If none of the living has a place, the fallen say where."""
    ours = [one for one in state.sheets if one.kind != ENEMY.id and side_of(state, one) == OURS]
    in_sight = [one for one in ours if not (carrier_of(state, one) or one).hidden]
    characters = [one for one in in_sight if one.kind != VEHICLE.id]
    for some in ([one for one in characters if not one.retired], characters, in_sight):
        if places := [place for one in some if (place := place_of(state, one)) is not None]:
            return mode(places)
    return None


def join_the_party(state: TableState, sheet: Sheet) -> None:
    if state.kind_of(sheet).is_ally:
        put(state, sheet, at=place_of_the_party(state))


def empty_out(state: TableState, sheet: Sheet) -> None:
    """Those aboard a vehicle that leaves the table are left standing at its place."""
    for number in VEHICLE.read(sheet).aboard if sheet.kind == VEHICLE.id else ():
        if rider := state.get(Sheet, number):
            get_out(state, rider)
