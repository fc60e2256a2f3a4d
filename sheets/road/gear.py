"""Characters, enemies and vehicles all carry this gear."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Generic

from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from rules.road.boxes import Boxes
from rules.road.harm import Harm, past_armour
from rules.road.shooter import TRACKS
from rules.road.weapons import HARMS, ITEM_KINDS, RANGES, Item
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Many, Row, Text, Whole
from sheets.kinds import Body, SheetKind
from sheets.settings import Settings
from sheets.stash import FOR_TRADE
from sheets.words import say

ITEM: Fields = {
    "name": Text(gettext_lazy("Item"), MAX_NAME),
    "load": Whole(gettext_lazy("Load"), 0, 99, initial=1, help_text=gettext_lazy("Pocket 0, visible 1, heavy 2")),
    "kind": Choice(gettext_lazy("What it is"), ITEM_KINDS, required=False),
    "damage": Whole(gettext_lazy("Damage"), 0, 99, required=False, initial=0),
    "harm": Choice(gettext_lazy("Sort of harm"), HARMS, required=False),
    "range_from": Choice(gettext_lazy("Range from"), RANGES, required=False),
    "range_to": Choice(gettext_lazy("Range to"), RANGES, required=False),
    "ammo": Whole(gettext_lazy("Ammo boxes"), 0, 20, required=False, initial=0),
    "burst": Flag(gettext_lazy("Fires bursts or shot")),
    "armour": Whole(gettext_lazy("Armour"), 0, 20, required=False, initial=0),
    **FOR_TRADE,
}
GEAR = Many(gettext_lazy("Gear"), Row(ITEM), MAX_ITEMS)
LEARNED = {"skills": gettext_lazy("Skills"), "perks": gettext_lazy("Perks")}
LEARNED_FIELDS = {name: Many(label, Text(label, MAX_NAME), MAX_ITEMS) for name, label in LEARNED.items()}
_OF_WEAPONS = ("damage", "harm", "range_from", "range_to", "ammo", "burst")


def describe(item: Item) -> str:
    parts = []
    if item.kind != "item":
        parts.append(gettext("damage {damage}").format(damage=item.damage))
        parts.append(" – ".join(dict.fromkeys(say(RANGES[end]) for end in (item.range_from, item.range_to))))
    if item.ammo:
        parts.append(f"{gettext('ammo')} {Boxes(item.ammo_left, item.ammo - item.ammo_left)}")
    if item.harm != "ordinary":
        parts.append(say(HARMS[item.harm]))
    if item.armour:
        parts.append(gettext("armour {armour}").format(armour=item.armour))
    parts.append(gettext("load {load}").format(load=item.load))
    return " · ".join(parts)


def _lacks_kind(item: Item, typed: Mapping[str, Any]) -> bool:
    """An item lacks a kind if it was given what only a weapon has, and nobody said what it is."""
    plain = Item(item.id, item.name, item.load)
    armed = any(typed.get(name) and getattr(item, name) != getattr(plain, name) for name in _OF_WEAPONS)
    return armed and item.kind == "item" and not typed.get("kind")


def _is_plainly_a_gun(item: Item) -> bool:
    """Nothing else fires bursts or reaches beyond medium range. Ammo with no damage could be a box of it."""
    far = bool({item.range_from, item.range_to} & {"long", "sniper"})
    return bool(item.damage) and (item.burst or far or (item.ammo > 0 and item.harm in ("ordinary", "nonlethal")))


def _likely_kind(item: Item) -> str:
    if _is_plainly_a_gun(item):
        return "gun"
    if not item.damage:
        return "item"
    if item.harm == "explosion":
        return "thrown"
    return "gun" if item.ammo or item.range_to == "medium" else "melee"


def counted(boxes: Boxes) -> dict[str, int]:
    return {"clean": boxes.clean, "crossed": boxes.crossed, "lost": boxes.lost}


class RoadKind(SheetKind[Body], Generic[Body]):
    item_type = Item
    item_fields = ITEM

    def correct(self, body: Body, values: dict[str, Any], settings: Settings) -> Body:
        for kind in LEARNED.keys() & values.keys():
            values = values | {
                kind: tuple(row["id"] for row in settings.picked(kind, values[kind], getattr(body, kind)))
            }
        return super().correct(body, values, settings)

    def for_log(self, view: dict[str, Any], settings: Settings) -> dict[str, Any]:
        rows = settings.catalog.rows
        learned = LEARNED.keys() & view.keys()
        return view | {kind: [rows[kind].get(one, {}).get("name", one) for one in view[kind]] for kind in learned}

    def check_item(self, item: Item, typed: Mapping[str, Any]) -> None:
        if _lacks_kind(item, typed) and not _is_plainly_a_gun(item):
            cause = Phrase("This looks like a weapon. Under “What it is”, choose a gun, a melee or a thrown weapon.")
            raise Refusal("which_kind", cause)

    def finish_item(self, item: Item, typed: Mapping[str, Any]) -> Item:
        near, far = sorted((item.range_from, item.range_to), key=list(RANGES).index)
        item = replace(item, range_from=near, range_to=far, ammo_crossed=min(item.ammo_crossed, item.ammo))
        return replace(item, kind=_likely_kind(item)) if _lacks_kind(item, typed) else item

    def describe_briefly(self, item: Item) -> str:
        first, *rest = self.describe_item(item).split(" · ")
        return " · ".join((first, *(part for part in rest if "☐" in part or "☒" in part)))

    def describe_item(self, item: Item) -> str:
        return describe(item)

    def describe_row(self, row: dict[str, Any]) -> str:
        """A list of options cannot draw boxes."""
        return super().describe_row(row | {"ammo": 0})

    def tracks(self, body: Body, settings: Settings) -> dict[str, Boxes]:
        raise NotImplementedError

    def counters(self, body: Body, settings: Settings) -> list[tuple[Any, int]]:
        return [(TRACKS[name], boxes.clean) for name, boxes in self.tracks(body, settings).items()]

    def armour(self, body: Body) -> int:
        raise NotImplementedError

    def damage_taken(self, body: Body, harm: Harm) -> int:
        return past_armour(harm, self.armour(body))

    def at_a_glance(self, body: Any) -> dict[str, Any]:
        return {"fire": body.fire, "at": body.at, "side": body.side}

    def at_another_table(self, body: Body) -> Body:
        return replace(body, at=None)

    def in_full(self, body: Body, settings: Settings) -> dict[str, Any]:
        tracks = {name: counted(boxes) for name, boxes in self.tracks(body, settings).items()}
        weapons = [
            {"id": item.id, "name": in_readers_language(item.name), "ammo": item.ammo, "left": item.ammo_left}
            for item in getattr(body, "gear")  # noqa: B009
            if item.kind != "item"
        ]
        return super().in_full(body, settings) | tracks | {"load": self.load(body), "weapons": weapons}
