"""A marine's sheet."""

from __future__ import annotations

from typing import Any

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rules.refusal import Phrase, Refusal
from rules.tarawa import marine as rules
from rules.tarawa import pools
from rules.tarawa.marine import ATTRIBUTES, COUNTERS, MAX_ATTRIBUTE, MAX_COUNTER, Marine
from rules.tarawa.settings import Settings as Rulings
from sheets.fields import MAX_NAME, Prose, Text, Whole
from sheets.kinds import Settings, SheetKind

HINTS = {
    "combat": _("Shooting and close fighting"),
    "physics": _("Strength, speed and stamina"),
    "grit": _("Nerve and will"),
    "intellectual": _("Wits, attention and know-how"),
    "leadership": _("Commanding and inspiring"),
    "luck": _("Rerolls luck rolls"),
    "condition": _("Strength left in the body. High is good"),
    "morale": _("The will to fight on. High is good"),
    "stress": _("Strained nerves. High is bad"),
    "shock": _("From wounds and blasts. High is bad"),
}


def rulings(settings: Settings) -> Rulings:
    return msgspec.convert(settings, Rulings)


class MarineKind(SheetKind[Marine]):
    id = "character"
    body_type = Marine
    fields = {
        "rank": Text(_("Rank"), MAX_NAME, required=False),
        "role": Text(_("Role"), MAX_NAME, required=False),
        **{name: Whole(label, 0, MAX_ATTRIBUTE, help_text=HINTS[name]) for name, label in ATTRIBUTES.items()},
        **{name: Whole(label, 0, MAX_COUNTER, help_text=HINTS[name]) for name, label in COUNTERS.items()},
        "skills": Prose(_("Skills"), 2000, required=False),
    }
    build = frozenset({*ATTRIBUTES, "skills"})

    def new(self, settings: Settings) -> Marine:
        return rules.recruit(rulings(settings))

    def correct(self, body: Marine, values: dict[str, Any], settings: Settings) -> Marine:
        most = rules.ceiling(body, "condition", rulings(settings))
        if values.get("condition", 0) > most:
            raise Refusal("bad_argument", Phrase("Condition cannot be above its maximum, {most}."), most=most)
        return super().correct(body, {"condition": min(body.condition, most), **values}, settings)

    def adjust(self, body: Marine, name: str, by: int, settings: Settings) -> Marine:
        if name in COUNTERS:
            return rules.move(body, name, by, rulings(settings))
        return super().adjust(body, name, by, settings)

    def new_day(self, body: Marine) -> Marine:
        return pools.new_day(body)

    def overnight(self, body: Marine) -> dict[str, Any]:
        morning = pools.new_day(body)
        left = {name: pools.points_left(morning, name) for name in ATTRIBUTES}
        refilled = {name: points for name, points in left.items() if points > pools.points_left(body, name)}
        return {"refilled": refilled} if refilled else {}

    def tell_overnight(self, values: dict[str, Any]) -> list[str]:
        refilled = ", ".join(f"{ATTRIBUTES[name]} {points}" for name, points in values.get("refilled", {}).items())
        return [gettext("points refill to {pools}").format(pools=refilled)] if refilled else []

    def in_full(self, body: Marine, settings: Settings) -> dict[str, Any]:
        return super().in_full(body, settings) | {
            "condition_max": rules.ceiling(body, "condition", rulings(settings)),
            "rerolls": {name: pools.points_left(body, name) for name in ATTRIBUTES},
            "burned": {name: pool.burned + pool.burned_today for name, pool in body.pools.items()},
        }


MARINE = MarineKind()
