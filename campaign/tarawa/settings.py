from __future__ import annotations

from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from rules.refusal import Phrase
from rules.scene import DANGERS
from rules.tarawa import casualties, ladder
from rules.tarawa.casualties import GRADES
from rules.tarawa.marine import COUNTERS, MAX_COUNTER
from rules.tarawa.settings import Settings
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Many, Row, Text, Whole, section
from sheets.words import in_every_language, say

SHARES = {share: share for share in ("1/10", "1/5", "1/4", "1/3", "1/2", "2/3", "3/4")}
STATES: list[dict[str, Any]] = [
    {"name": Phrase("Thirst"), "points": 2},
    {"name": Phrase("Hunger"), "points": 1},
    {"name": Phrase("Salt loss"), "points": 2},
    {"name": Phrase("Sunburn"), "points": 1},
    {"name": Phrase("Lack of sleep"), "share": "1/4"},
    {"name": Phrase("General exhaustion"), "share": "1/4"},
    {"name": Phrase("Concussion"), "points": 3},
    {"name": Phrase("Light wound"), "wound": True},
    {"name": Phrase("Moderate wound"), "points": 2, "wound": True},
    {"name": Phrase("Grave wound"), "wound": True, "out_of_action": True},
]
CONSUMABLES: list[dict[str, Any]] = [
    {"name": Phrase("Coffee"), "condition": 1, "morale": 1},
    {"name": Phrase("Glucose"), "condition": 2},
    {"name": Phrase("Tobacco"), "stress": -1},
    {"name": Phrase("Benzedrine"), "condition": 4, "morale": 1, "stress": 2},
]
_SHIPPED_NAMES = {row["name"]: row["name"] for row in (*STATES, *CONSUMABLES)}


def named(name: str) -> str:
    """A shipped name becomes a phrase, so that it reads in both languages. The GM's own stays as typed."""
    return str(name) if name not in _SHIPPED_NAMES else _SHIPPED_NAMES[name]


class ListedName(Text):
    """The field shows a shipped name in the GM's language, and knows it again when it comes back."""

    def prepare_value(self, value: Any) -> str:
        return say(named(value or ""))

    def tidy(self, text: str) -> str:
        text = super().tidy(text)
        return next((str(name) for name in _SHIPPED_NAMES if text in in_every_language(name).values()), text)


STATE: Fields = {
    "name": ListedName(gettext_lazy("Name of the state"), MAX_NAME),
    "points": Whole(gettext_lazy("Points off"), 0, MAX_COUNTER, required=False),
    "share": Choice(gettext_lazy("Share off"), SHARES, required=False),
    "wound": Flag(gettext_lazy("A wound")),
    "out_of_action": Flag(gettext_lazy("Out of action")),
}
CONSUMABLE: Fields = {
    "name": ListedName(gettext_lazy("Item"), MAX_NAME),
    **{name: Whole(label, -MAX_COUNTER, MAX_COUNTER, required=False) for name, label in COUNTERS.items()},
}


MAX_CASUALTIES = 30
GRADE = Choice(gettext_lazy("Grade"), GRADES)
CASUALTIES = Many(gettext_lazy("Casualties"), GRADE, MAX_CASUALTIES)


def _pair(first: str, second: str) -> Any:
    return format_lazy("{}: {}", gettext_lazy(first), gettext_lazy(second))


def _count(label: Any, help_text: Any, low: int = 0) -> Whole:
    return Whole(label, low, MAX_COUNTER, help_text=help_text)


def _penalty(label: Any, help_text: Any) -> Whole:
    return Whole(label, -100, 0, help_text=help_text)


_COUNTERS: Fields = {
    "condition_start": _count(
        gettext_lazy("Starting Condition"), gettext_lazy("Also its maximum, before wounds and lasting states."), 1
    ),
    "morale_start": _count(gettext_lazy("Starting Morale"), gettext_lazy("Morale may rise above this."), 1),
    "last_day": Whole(
        gettext_lazy("Last day"), 1, 9999, help_text=gettext_lazy("From this day on, points cannot be burned.")
    ),
    "winded_at": _count(gettext_lazy("Winded at"), gettext_lazy("A marine with this Condition or less is winded.")),
    "winded_penalty": _penalty(
        gettext_lazy("Penalty when winded"), gettext_lazy("Ordinary. The rulebook suggests −10 to −15.")
    ),
    "shaken_penalty": _penalty(
        gettext_lazy("Penalty when shaken"), gettext_lazy("Ordinary, while Stress is at or above Morale.")
    ),
    "low_morale_at": _count(gettext_lazy("Low Morale at"), gettext_lazy("This Morale or less brings a penalty.")),
    "low_morale_penalty": _penalty(
        gettext_lazy("Penalty for low Morale"), gettext_lazy("Ordinary. The rulebook suggests −10 to −15.")
    ),
}
_REST: Fields = {
    "long_rest_minutes": Whole(
        gettext_lazy("A long rest, in minutes"),
        30,
        1440,
        help_text=gettext_lazy("From this length, Stress falls by 4 and then by half."),
    ),
    "long_rest_morale": _count(
        gettext_lazy("Morale from a long rest"), gettext_lazy("Once in a rest, and not above the starting Morale.")
    ),
    "night_morale": _count(gettext_lazy("Morale from a night's sleep"), gettext_lazy("Not above the starting Morale.")),
}
_LISTS: Fields = {
    "states": Many(
        gettext_lazy("Lasting states and wounds"),
        Row(STATE),
        50,
        initial=STATES,
        help_text=gettext_lazy("Each lowers maximum Condition until you remove it. Comrades can see a wound."),
    ),
    "consumables": Many(
        gettext_lazy("Consumables"),
        Row(CONSUMABLE),
        50,
        initial=CONSUMABLES,
        help_text=gettext_lazy("Each moves counters once. A marine who has one among his gear can take it himself."),
    ),
}
_TURN: Fields = {
    "open_groups": Flag(
        gettext_lazy("Groups read each other"),
        help_text=gettext_lazy("Off: once the squad splits, open play reaches only its own group."),
    ),
    "post_required": Flag(
        gettext_lazy("An answer needs a post"),
        initial=False,
        help_text=gettext_lazy("A turn awaits a marine until he has written a post, or given a link to one."),
    ),
    "npc_luck": Flag(
        gettext_lazy("NPCs roll luck"),
        help_text=gettext_lazy("Blind, when a turn is resolved, so that they do not always shield the players."),
    ),
    "lucky_points": Flag(
        gettext_lazy("Luck adds to a group task"),
        help_text=gettext_lazy("A passed action with lucky effect scores half as much again. New tables have it on."),
    ),
    "hatch_modifier": Whole(
        gettext_lazy("Open hatch"), -100, 100, help_text=gettext_lazy("Ordinary, for the tank commander's action.")
    ),
    **{
        f"shock_from_{grade}": _count(
            _pair(name, "Shock"), gettext_lazy("The Shock that this hit gives. You can change it for each hit.")
        )
        for grade, name in GRADES.items()
        if grade != "killed"
    },
    "moderate_wound_condition": _count(
        gettext_lazy("Moderate wound: Condition"), gettext_lazy("How much maximum Condition it takes.")
    ),
}
_LADDER: Fields = {
    ladder.setting_for(factor): Whole(name, -99, 99, help_text=gettext_lazy("Added to his score on the ladder."))
    for factor, name in ladder.FACTORS.items()
}
_CASUALTIES: Fields = {
    casualties.setting_for(danger, how_bad): Many(
        _pair(DANGERS[danger], losses),
        GRADE,
        8,
        help_text=gettext_lazy("Who is hit when the group's luck comes out so."),
    )
    for danger in ("very-dangerous", "dangerous", "calm")
    for how_bad, losses in casualties.SEVERITIES.items()
}
SETTINGS: Fields = {
    **section(gettext_lazy("Counters and penalties"), _COUNTERS, Settings()),
    **section(gettext_lazy("Rest"), _REST, Settings()),
    **section(gettext_lazy("Lists"), _LISTS, Settings()),
    **section(gettext_lazy("Turns and hits"), _TURN, Settings()),
    **section(gettext_lazy("The ladder"), _LADDER, Settings()),
    **section(gettext_lazy("Casualties"), _CASUALTIES, Settings()),
}
