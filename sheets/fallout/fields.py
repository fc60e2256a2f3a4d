from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from rules.dice.notation import parse
from rules.fallout.derived import DERIVED, SKILL_NAMES
from rules.fallout.dweller import HARMS, STATS, WEAPON_SKILLS
from rules.fallout.fight import MAX_HP
from rules.lists import MAX_ITEMS
from rules.refusal import Refusal
from rules.text import fold
from sheets.fields import MAX_NAME, Choice, Fields, Flag, Many, Row, Text, Whole, section
from sheets.stash import FOR_TRADE
from sheets.words import explain

MAX_XP = 10_000_000


class Named(Many):
    """The value maps names to numbers, and a form sends it as rows."""

    takes_a_mapping = True

    def __init__(self, label: Any, name: Any, most: int) -> None:
        super().__init__(
            label, Row({"name": Text(name, MAX_NAME), "value": Whole(gettext_lazy("Value"), 0, most)}), MAX_ITEMS
        )

    def prepare_value(self, value: Any) -> Any:
        return (
            [{"name": name, "value": value[name]} for name in sorted(value, key=fold)]
            if isinstance(value, dict)
            else value
        )

    def to_python(self, value: Any) -> Any:
        rows = super().to_python(
            [{"name": name, "value": one} for name, one in value.items()] if isinstance(value, dict) else value
        )
        if rows and len({fold(row["name"]) for row in rows}) < len(rows):
            raise ValidationError(gettext("Two rows have the same name."))
        return None if rows is None else {row["name"]: row["value"] for row in rows}


class ById(Named):
    """This is `Named` for names that come from a list. A zero is no row."""

    def __init__(self, label: Any, names: Mapping[str, Any], least: int, most: int) -> None:
        super().__init__(label, label, most)
        self.item = Row({"name": Choice(label, names), "value": Whole(gettext_lazy("Value"), least, most)})

    def to_python(self, value: Any) -> Any:
        found = super().to_python(value)
        return found and {name: number for name, number in found.items() if number}


class Formula(Text):
    def tidy(self, text: str) -> str:
        try:
            return text and str(parse(text))
        except Refusal as refusal:
            raise ValidationError(explain(refusal)) from None


def _number(label: Any, most: int, **options: Any) -> Whole:
    return Whole(label, 0, most, required=False, initial=0, **options)


def protection_label(what: str, harm: str) -> Any:
    names = {"dt": gettext_lazy("DT"), "dr": gettext_lazy("DR, %")}
    return format_lazy("{}: {}", gettext_lazy(str(HARMS[harm])), names[what])


PLAIN_ITEM: Fields = {
    "name": Text(gettext_lazy("Item"), MAX_NAME),
    "damage": Formula(
        gettext_lazy("Damage"), MAX_NAME, required=False, help_text=gettext_lazy("For a weapon: dice, such as 1d8+2")
    ),
    "load": Whole(gettext_lazy("Weight"), 0, 999, required=False, initial=0),
    **FOR_TRADE,
}
_WEAPON: Fields = {
    "skill": Choice(gettext_lazy("Skill"), {skill: SKILL_NAMES[skill] for skill in WEAPON_SKILLS}, required=False),
    "cost": _number(gettext_lazy("Action points"), 99, help_text=gettext_lazy("With none: 5, or 2 for medicine")),
    "harm": Choice(gettext_lazy("Sort of harm"), HARMS, required=False),
    "range": _number(gettext_lazy("Range, m"), 9999),
    "ammo": _number(gettext_lazy("Magazine"), 999, help_text=gettext_lazy("With none, it never runs out.")),
    "fired": _number(gettext_lazy("Shots fired"), 999),
    "spare": _number(gettext_lazy("Spare ammo"), 99_999),
    "chance": _number(gettext_lazy("An enemy's skill with it"), 999),
}
_ARMOUR: Fields = {
    "armour_class": _number(gettext_lazy("Armour class"), 999),
    **{
        f"{what}_{harm}": _number(protection_label(what, harm), most)
        for harm in HARMS
        for what, most in (("dt", 999), ("dr", 100))
    },
}
_MEDICINE: Fields = {
    "heals": Formula(gettext_lazy("Heals"), MAX_NAME, required=False, help_text=gettext_lazy("Dice, such as 1d10+10"))
}
ITEM: Fields = {
    **PLAIN_ITEM,
    **section(gettext_lazy("As a weapon"), _WEAPON, None),
    **section(gettext_lazy("As armour"), _ARMOUR, None),
    **section(gettext_lazy("As medicine"), _MEDICINE, None),
    "in_use": Flag(gettext_lazy("In hand, or worn")),
}
HP = Whole(gettext_lazy("Hit points"), 0, MAX_HP)
GEAR = Many(gettext_lazy("Gear"), Row(ITEM), MAX_ITEMS)
NAMED = {
    "skills": Named(gettext_lazy("Skills"), gettext_lazy("Skill"), 999),
    "counters": Named(gettext_lazy("Counters"), gettext_lazy("Counter"), 999_999),
}
CORRECTED = {**DERIVED, **SKILL_NAMES}
BY_ID = {
    "skill_points": ById(gettext_lazy("Points put in"), SKILL_NAMES, 0, 9999),
    "corrections": ById(gettext_lazy("Corrections"), CORRECTED, -999, 999),
}
PERK: Fields = {
    "name": Text(gettext_lazy("Perk or trait"), MAX_NAME),
    "corrects": Choice(gettext_lazy("It corrects"), {**STATS, **CORRECTED}, required=False),
    "by": Whole(gettext_lazy("By how much"), -999, 999, required=False),
}
BASE_GAME: Fields = {
    "xp": Whole(gettext_lazy("Experience"), 0, MAX_XP),
    "tags": Many(gettext_lazy("Tagged skills"), Choice(gettext_lazy("Skill"), SKILL_NAMES), len(SKILL_NAMES)),
    **BY_ID,
    "perks": Many(gettext_lazy("Perks and traits"), Row(PERK), MAX_ITEMS),
    "traits": Many(
        gettext_lazy("Perks and traits from the catalog"), Text(gettext_lazy("Perk or trait"), MAX_NAME), MAX_ITEMS
    ),
}
