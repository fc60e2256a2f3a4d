"""These checks must hold of a Road Shooters table, after an undo and in a file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from campaign.core.state import TableState
from campaign.models import Roll
from campaign.road.actions.declaration import WARNINGS
from campaign.road.actions.lasting_fire import harm_of
from campaign.road.actions.move_card import RANGE_LINES, SOURCES, MoveRolls
from campaign.road.actions.result_effects import GROUND_WAYS
from campaign.road.actions.rolled_move import RolledMove
from campaign.road.actions.waiting_harm import PENDING
from rules.lists import MAX_ITEMS
from rules.moves import OUTCOMES, Hold, Part
from rules.refusal import Phrase, Refusal
from rules.road.boxes import Wear
from rules.road.enemy import Enemy
from rules.road.harm import KINDS, Harm
from rules.road.moves import MoveRoll
from rules.road.places import LAST_PLACE, SIDES, Layout
from rules.road.rows import EFFECTS, MODES, SCOPES, WHEN, Consequence
from rules.road.setup import Strike
from rules.road.shooter import Bonus, Shooter
from rules.road.statuses import LEFT_BY_A_MOVE
from rules.road.vehicle import MAX_FIRE, Vehicle, check_cargo
from rules.road.weapons import HARMS, RANGES, Item
from sheets.fields import MAX_ID, Fields, Whole
from sheets.models import Sheet
from sheets.road.gear import ITEM
from sheets.road.others import ENEMY, VEHICLE
from sheets.road.shooter import SHOOTER

MAX_TEXT = 2000
MAX_LISTED = 2 * MAX_ITEMS  # an undo could once pass a list's limit, and such a table must still open
LONG_LISTS = {
    "earlier": 10_000,
    "parts": 2000,
    "helpers": 500,
    "passengers": 500,
    "area": 500,
    "area_names": 500,
    "used": 5000,
}
ANY_ID, COUNT, SUM, FIRE = range(MAX_ID + 1), range(1000), range(-9999, 10_000), range(MAX_FIRE + 1)
ANY_SHEET: dict[str, Collection[Any]] = {"fire": FIRE, "at": range(LAST_PLACE + 1), "side": SIDES}


def _ranges(fields: Fields) -> dict[str, Collection[Any]]:
    """A file is held to the ranges that a form takes."""
    found: dict[str, Collection[Any]] = {}
    for name, field in fields.items():
        if isinstance(field, Whole) and isinstance(field.min_value, int) and isinstance(field.max_value, int):
            found[name] = range(field.min_value, field.max_value + 1)
    return found


# For a list, it is what each item may be. A number that is not named here is an id.
ALLOWED: dict[type, dict[str, Collection[Any]]] = {
    Shooter: _ranges(SHOOTER.fields) | ANY_SHEET,
    Enemy: _ranges(ENEMY.fields) | ANY_SHEET,
    Vehicle: _ranges(VEHICLE.fields) | ANY_SHEET,
    Item: _ranges(ITEM) | {"ammo_crossed": _ranges(ITEM)["ammo"]},
    Wear: {"crossed": COUNT, "lost": COUNT},
    Bonus: {"value": range(-99, 100), "lasts": ("once", "next", "scene"), "scope": ("", *SCOPES)},
    Layout: {"first_place": range(LAST_PLACE + 1)},
    Hold: {"left": range(100)},
    Harm: {"amount": range(10_000), "kind": KINDS, "track": ("health", "energy"), "morale": COUNT, "ammo": COUNT},
    RolledMove: {
        "picks": range(100),
        "boost": range(-99, 100),
        "distance": RANGES,
        "distance_by": ("", *RANGE_LINES),
        "warnings": WARNINGS,
        "ground": ("", *GROUND_WAYS),
    },
    MoveRoll: {"dice": range(1, 7), "earlier": SUM, "ruled": OUTCOMES},
    Part: {"source": (*SOURCES, "perk", "bonus", "status"), "value": SUM},
    Consequence: {
        "status": ("", *LEFT_BY_A_MOVE),
        "when": WHEN,
        "mode": MODES,
        "effect": ("", *EFFECTS),
        "amount": range(-99, 100),
        "energy": COUNT,
    },
    Strike: {"damage": COUNT, "harm": HARMS, "bonus": SUM},
}


def _wrong_fields(value: Any, path: str = "", name: str = "", allowed: Collection[Any] | None = None) -> Iterator[str]:
    """Everything in the value that is out of range is named by its path."""
    if isinstance(value, Struct):
        limits = ALLOWED.get(type(value), {})
        for field in value.__struct_fields__:
            yield from _wrong_fields(getattr(value, field), f"{path}.{field}", field, limits.get(field))
    elif isinstance(value, tuple | dict):
        items = value.items() if isinstance(value, dict) else enumerate(value, 1)
        ids = [item.id for item in value if hasattr(item, "id")]
        if len(value) > LONG_LISTS.get(name, MAX_LISTED) or len(set(ids)) < len(ids):
            yield path
        else:
            for key, item in items:
                yield from _wrong_fields(item, f"{path}.{key}", allowed=allowed)
    elif value is not None and not isinstance(value, bool) and not _is_allowed(value, allowed):
        yield path


def _is_allowed(value: int | str, allowed: Collection[Any] | None) -> bool:
    if allowed is not None:
        return value in allowed
    return len(value) <= MAX_TEXT if isinstance(value, str) else value in ANY_ID


def _wrong_in_a_move(state: TableState, roll: Roll) -> Iterator[str]:
    made = MoveRolls().read(roll)
    yield from _wrong_fields(made)
    if len(made.roll.dice) not in (0, 2):
        yield "roll.dice"
    if not made.texts.keys() >= {"name", "risks", *OUTCOMES}:
        yield "texts"
    if made.distance and not made.distance_by:
        yield "distance_by"
    for field, number, kind in (("sheet", roll.sheet, SHOOTER), ("vehicle", made.vehicle, VEHICLE)):
        if (sheet := state.get(Sheet, number)) and sheet.kind != kind.id:
            yield field


def _out_of_range(state: TableState, **which: bool) -> Iterator[Refusal]:
    """`which` narrows the rolls and records."""

    def refusals(cause: str, name: object, fields: Iterable[str]) -> Iterator[Refusal]:
        return (Refusal("out_of_range", cause, name=name, field=field.lstrip(".")[:100]) for field in fields)

    for sheet in state.sheets:
        cause = Phrase("Sheet “{name}” has an impossible value in {field}.")
        yield from refusals(cause, sheet.name, _wrong_fields(state.kind_of(sheet).read(sheet)))
        for status in sheet.statuses:
            yield from refusals(cause, sheet.name, _wrong_fields(harm_of(status), "statuses"))
    for roll in state.each(Roll, kind=MoveRolls.id, removed=False, **which):
        cause = Phrase("Roll {name} has an impossible value in {field}.")
        yield from refusals(cause, roll.number, _wrong_in_a_move(state, roll))
    for record in PENDING.all(state, **which):
        cause = Phrase("Waiting harm {name} has an impossible value in {field}.")
        yield from refusals(cause, record.number, _wrong_fields(PENDING.read(record)))
    for group in state.groups:
        cause = Phrase("Group {name} has an impossible value in {field}.")
        limits: dict[str, Collection[Any]] = {"range": (None, "", *RANGES), "night": (None, True, False)}
        wrong = (field for field, allowed in limits.items() if group.state.get(field) not in allowed)
        yield from refusals(cause, group.name or group.number, wrong)
        layout = msgspec.convert(group.state.get("layout", {}), Layout)
        yield from refusals(cause, group.name or group.number, _wrong_fields(layout, "layout"))


def check_imported(state: TableState) -> None:
    """Only ranges are checked: an undo could once break an invariant, and such a table must still open."""
    for refusal in _out_of_range(state):
        raise refusal


def invariants(state: TableState) -> Iterator[Refusal]:
    yield from _out_of_range(state, open=True)  # the changes that an undo puts back may have come from a file
    places: Counter[int | None] = Counter()
    for sheet in state.sheets:
        body = state.kind_of(sheet).read(sheet)
        if any(len(getattr(body, name, ())) > MAX_ITEMS for name in ("gear", "bonuses", "holds", "traps", "defects")):
            cause = Phrase("{name} would have a list of more than {limit} items.")
            yield Refusal("list_full", cause, name=sheet.name, limit=MAX_ITEMS)
        if isinstance(body, Vehicle):
            places.update(body.aboard)
            try:
                check_cargo(body)
            except Refusal:
                cause = Phrase("{name} would carry more than its cargo limit of {limit}.")
                yield Refusal("no_room", cause, name=sheet.name, limit=body.cargo_limit)
    for sheet in state.sheets:
        if places[sheet.number] > 1:
            yield Refusal("two_places", Phrase("{name} would be in two seats at once."), name=sheet.name)
