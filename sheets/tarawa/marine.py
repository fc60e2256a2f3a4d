from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext, gettext_lazy
from msgspec.structs import replace

from rules.catalog.models import in_readers_language
from rules.lists import MAX_ITEMS
from rules.refusal import Phrase, Refusal
from rules.tarawa import body as physical
from rules.tarawa import counters, load, mind, pools
from rules.tarawa.effect import WEAPONS
from rules.tarawa.marine import ATTRIBUTES, COUNTERS, MAX_ATTRIBUTE, MAX_COUNTER, Item, Marine, recruit
from rules.tarawa.settings import Settings as Rulings
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Many, Prose, Row, Text, Whole
from sheets.kinds import Notes, SheetKind, Step, Tally
from sheets.settings import Settings
from sheets.words import say

HINTS = {
    "combat": gettext_lazy("Shooting and close fighting"),
    "physics": gettext_lazy("Strength, speed and stamina"),
    "grit": gettext_lazy("Nerve and will"),
    "intellectual": gettext_lazy("Wits, attention and know-how"),
    "leadership": gettext_lazy("Commanding and inspiring"),
    "luck": gettext_lazy("Rerolls luck rolls"),
    "condition": gettext_lazy("Strength left in the body. High is good"),
    "morale": gettext_lazy("The will to fight on. High is good"),
    "stress": gettext_lazy("Strained nerves. High is bad"),
    "shock": gettext_lazy("From wounds and blasts. High is bad"),
}
MAX_COUNT = 99
ITEM: Fields = {
    "name": Text(gettext_lazy("Item"), MAX_NAME),
    "load": Whole(gettext_lazy("Load"), 0, 99, initial=1),
    "pack": Flag(gettext_lazy("It is a pack")),
    "weapon": Choice(gettext_lazy("Task dice"), WEAPONS, required=False),
    "count": Whole(gettext_lazy("How many"), 1, MAX_COUNT, required=False, initial=1),
}


def rulings(settings: Settings) -> Rulings:
    return msgspec.convert(settings, Rulings)


def _points_in_all(marine: Marine) -> Tally:
    return Tally(gettext("Attributes"), sum(getattr(marine, name) for name in ATTRIBUTES))


class MarineKind(SheetKind[Marine]):
    id = "character"
    body_type = Marine
    fields = {
        "rank": Text(gettext_lazy("Rank"), MAX_NAME, required=False),
        "role": Text(gettext_lazy("Role"), MAX_NAME, required=False),
        **{name: Whole(label, 0, MAX_ATTRIBUTE, help_text=HINTS[name]) for name, label in ATTRIBUTES.items()},
        **{name: Whole(label, 0, MAX_COUNTER, help_text=HINTS[name]) for name, label in COUNTERS.items()},
        "skills": Prose(gettext_lazy("Skills"), 2000, required=False),
        "gear": Many(gettext_lazy("Gear"), Row(ITEM), MAX_ITEMS),
    }
    build = frozenset({*ATTRIBUTES, "skills"})
    item_type = Item
    item_fields = ITEM

    def new(self, settings: Settings) -> Marine:
        return recruit(rulings(settings))

    def correct(self, body: Marine, values: dict[str, Any], settings: Settings) -> Marine:
        most = physical.max_condition(body, rulings(settings))
        if values.get("condition", 0) > most:
            raise Refusal("bad_argument", Phrase("Condition cannot be above its maximum, {most}."), most=most)
        if "gear" in values:
            values = values | {"gear": [{"pack": False} | row for row in values["gear"]]}
        return super().correct(body, {"condition": min(body.condition, most), **values}, settings)

    def adjust(self, body: Marine, name: str, by: int, settings: Settings) -> tuple[Marine, Notes]:
        if name not in COUNTERS:
            return super().adjust(body, name, by, settings)
        marine, suppressions = counters.move(body, {name: by}, rulings(settings))
        notes: Notes = {"suppressions": suppressions} if suppressions else {}
        if name == "morale" and mind.is_hard_to_inspire(by, marines=1):
            notes["hard_to_inspire"] = True
        return marine, notes

    def steps(self, settings: Settings) -> list[Step]:
        points = gettext("Each point is one reroll a day. There is no budget, and the ready-made marines have 14 each.")
        return [
            Step(gettext("Rank and role"), gettext("Such as a private and a rifleman."), ("rank", "role")),
            Step(gettext("Attributes"), points, (*ATTRIBUTES,), tally=_points_in_all),
            Step(gettext("Skills"), gettext("In your own words. The GM weighs them."), ("skills",)),
        ]

    def missing(self, body: Marine, settings: Settings) -> list[str]:
        has = {
            gettext("a rank and a role"): body.rank and body.role,
            gettext("attributes"): any(getattr(body, name) for name in ATTRIBUTES),
            gettext("gear"): body.gear,
        }
        return [what for what, present in has.items() if not present]

    def at_another_table(self, body: Marine) -> Marine:
        return replace(body, rush=None, pass_taken=False)

    def new_day(self, body: Marine, settings: Settings) -> tuple[Marine, Notes]:
        morning = pools.new_day(body)
        left = {name: pools.points_left(morning, name) for name in ATTRIBUTES}
        notes = {
            "refilled": {name: points for name, points in left.items() if points > pools.points_left(body, name)},
            "gifts_lost": max(0, pools.points_left(body, "luck") - left["luck"]),
        }
        return morning, {name: note for name, note in notes.items() if note}

    def tell(self, notes: Mapping[str, Any]) -> list[str]:
        told = []
        if refilled := notes.get("refilled"):
            listed = ", ".join(f"{label} {refilled[name]}" for name, label in ATTRIBUTES.items() if name in refilled)
            told.append(gettext("points refill to {pools}").format(pools=listed))
        if "shock_gone" in notes:
            told.append(f"Shock {notes['shock_gone']} → 0")
        if "gifts_lost" in notes:
            told.append(gettext("gifted Luck expires: {points}").format(points=notes["gifts_lost"]))
        for stress, morale, stress_after, morale_after in notes.get("suppressions", ()):
            forced = mind.is_breaking(stress, morale)
            cause = gettext("Suppression: Stress has reached Morale + 4.") if forced else gettext("Suppression.")
            effect = gettext("Stress loses half, {0} → {1}; Morale loses a quarter (2 at least), {2} → {3}.")
            told.append(f"{cause} {effect.format(stress, stress_after, morale, morale_after)}")
        if "hard_to_inspire" in notes:
            told.append(gettext("Words seldom raise Morale by more than 2 for one man, or 1 for a group."))
        return told

    def in_full(self, body: Marine, settings: Settings) -> dict[str, Any]:
        rules = rulings(settings)
        return super().in_full(body, settings) | {
            "pack_dropped": body.pack_dropped,
            "load": load.load(body),
            "carried_free": load.carried_free(body),
            "condition_max": physical.max_condition(body, rules),
            "gm_modifier": body.gm_modifier,
            "adrenaline_debt": body.adrenaline_debt,
            "states": [
                {"id": one.id, "name": in_readers_language(one.name), "points": one.points, "share": one.share}
                for one in body.states
            ],
            "warnings": counters.warnings(body, rules),
            "rerolls": {name: pools.points_left(body, name) for name in ATTRIBUTES},
            "burned": {name: pool.burned + pool.burned_today for name, pool in body.pools.items()},
        }

    def item_view(self, item: Item) -> dict[str, Any]:
        own = {"pack": item.pack, "weapon": item.weapon, "count": item.count if item.count > 1 else None}
        return super().item_view(item) | {name: value for name, value in own.items() if value}

    def describe_item(self, item: Item) -> str:
        weight = "▼" * item.load if item.load <= 5 else f"▼×{item.load}"
        count = f"×{item.count}" if item.count > 1 else ""
        return " · ".join(filter(None, (count, weight or gettext("no load"), say(WEAPONS.get(item.weapon)))))

    def shown_as_statuses(self, view: Mapping[str, Any]) -> list[str]:
        return list(view["wounds"])

    def with_gear(self, body: Marine, gear: tuple[Item, ...]) -> Marine:
        return replace(body, gear=gear, pack_dropped=body.pack_dropped and any(item.pack for item in gear))

    def load(self, body: Marine) -> int:
        return load.load(body)

    def on_screen(self, body: Marine, settings: Settings) -> list[tuple[Any, object]]:
        return [(label, getattr(body, name)) for name, label in COUNTERS.items()]

    def at_a_glance(self, body: Marine) -> dict[str, Any]:
        wounds = [in_readers_language(state.name) for state in body.states if state.wound]
        return {"rank": body.rank, "role": body.role, "wounds": wounds}


MARINE = MarineKind()


class NpcKind(MarineKind):
    """A marine with no player needs only a name."""

    id = "npc"


NPC = NpcKind()
