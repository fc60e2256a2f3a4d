"""An item's columns have the names of the fields that it gets on a sheet."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import choices, number
from rules.catalog.models.gear import Example
from rules.catalog.rows import CHARACTERS, GEAR, Kind, declare
from rules.fallout.derived import SKILL_NAMES
from rules.fallout.dweller import HARMS, WEAPON_SKILLS
from rules.stacks import MAX_PRICE
from sheets.fallout.fields import PLAIN_ITEM, protection_label
from sheets.fallout.traits import CORRECTABLE, PAIRS

_SHIPPED = files(__package__) / "shipped"


def _formula(label: Any, **options: Any) -> Any:
    return models.CharField(label, max_length=60, **options)


def _unreadable(row: Example, *formulas: str) -> dict[str, Any]:
    found = {}
    for name in formulas:
        try:
            PLAIN_ITEM["damage"].clean(getattr(row, name))
        except ValidationError as error:
            found[name] = error
    return found


def _harm(label: Any) -> Any:
    return models.CharField(label, max_length=20, choices=choices(HARMS), default="normal")


class Weapon(Example):
    damage = _formula(gettext_lazy("damage"), help_text=gettext_lazy("For a weapon: dice, such as 1d8+2"))
    harm = _harm(gettext_lazy("sort of harm"))
    skill = models.CharField(
        gettext_lazy("skill"),
        max_length=20,
        choices=choices({skill: SKILL_NAMES[skill] for skill in WEAPON_SKILLS}),
        default="small-guns",
    )
    cost = number(gettext_lazy("Action points"), 99, least=1, default=5)
    range = number(gettext_lazy("Range, m"), 9999, default=1)
    ammo = number(gettext_lazy("Magazine"), 999, help_text=gettext_lazy("With none, it never runs out."))
    spare = number(gettext_lazy("Spare ammo"), 9999)
    load = number(gettext_lazy("Weight"), 999, default=1)
    price = number(gettext_lazy("Price of one"), MAX_PRICE)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("weapon")
        verbose_name_plural = gettext_lazy("Fallout weapons")

    def problems(self) -> dict[str, Any]:
        return _unreadable(self, "damage")


class Armour(Example):
    armour_class = number(gettext_lazy("Armour class"), 999)
    dt_normal = number(protection_label("dt", "normal"), 999)
    dr_normal = number(protection_label("dr", "normal"), 100)
    dt_laser = number(protection_label("dt", "laser"), 999)
    dr_laser = number(protection_label("dr", "laser"), 100)
    dt_fire = number(protection_label("dt", "fire"), 999)
    dr_fire = number(protection_label("dr", "fire"), 100)
    dt_plasma = number(protection_label("dt", "plasma"), 999)
    dr_plasma = number(protection_label("dr", "plasma"), 100)
    dt_explosive = number(protection_label("dt", "explosive"), 999)
    dr_explosive = number(protection_label("dr", "explosive"), 100)
    load = number(gettext_lazy("Weight"), 999, default=1)
    price = number(gettext_lazy("Price of one"), MAX_PRICE)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("armour")
        verbose_name_plural = gettext_lazy("Fallout armour")


class Medicine(Example):
    heals = _formula(gettext_lazy("Heals"), help_text=gettext_lazy("Dice, such as 1d10+10"))
    cost = number(gettext_lazy("Action points"), 99, least=1, default=2)
    load = number(gettext_lazy("Weight"), 999)
    price = number(gettext_lazy("Price of one"), MAX_PRICE)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("medicine")
        verbose_name_plural = gettext_lazy("Fallout medicine")

    def problems(self) -> dict[str, Any]:
        return _unreadable(self, "heals")


class Creature(Example):
    text_labels = Example.text_labels | {
        "attack": gettext_lazy("attack"),
        "second_attack": gettext_lazy("second attack"),
    }

    hp = number(gettext_lazy("Hit points"), 9999, least=1, default=20)
    armour_class = number(gettext_lazy("Armour class"), 999)
    dt = number(gettext_lazy("DT"), 999)
    dr = number(gettext_lazy("DR, %"), 100)
    sequence = number(gettext_lazy("Sequence"), 999, default=10)
    attack_en = models.CharField(gettext_lazy("attack in English"), max_length=80, blank=True)
    attack_ru = models.CharField(gettext_lazy("attack in Russian"), max_length=80, blank=True)
    skill = number(gettext_lazy("skill"), 999, default=50)
    damage = _formula(gettext_lazy("damage"), blank=True)
    harm = _harm(gettext_lazy("sort of harm"))
    second_attack_en = models.CharField(gettext_lazy("second attack in English"), max_length=80, blank=True)
    second_attack_ru = models.CharField(gettext_lazy("second attack in Russian"), max_length=80, blank=True)
    second_skill = number(gettext_lazy("its skill"), 999)
    second_damage = _formula(gettext_lazy("its damage"), blank=True)
    second_harm = _harm(gettext_lazy("its sort of harm"))
    natural = models.BooleanField(gettext_lazy("Its attacks are parts of its body, and not loot"), default=False)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("enemy template")
        verbose_name_plural = gettext_lazy("Fallout enemies")

    def problems(self) -> dict[str, Any]:
        return _unreadable(self, "damage", "second_damage")

    def idle_fields(self) -> set[str]:
        return {"attack_en", "attack_ru", "second_attack_en", "second_attack_ru"} | (
            set() if self.second_damage else {"second_harm"}
        )


def _corrects(label: Any) -> Any:
    return models.CharField(label, max_length=30, choices=choices(CORRECTABLE), blank=True)


class Trait(Example):
    least_level = number(gettext_lazy("least level"), 99, least=1, default=1)
    innate = models.BooleanField(
        gettext_lazy("a trait"),
        default=False,
        help_text=gettext_lazy("A character starts with it. No level offers it."),
    )
    corrects = _corrects(gettext_lazy("It corrects"))
    by = number(gettext_lazy("By how much"), 999, least=-999)
    second_corrects = _corrects(gettext_lazy("It also corrects"))
    second_by = number(gettext_lazy("By how much"), 999, least=-999)
    third_corrects = _corrects(gettext_lazy("It also corrects"))
    third_by = number(gettext_lazy("By how much"), 999, least=-999)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("perk or trait")
        verbose_name_plural = gettext_lazy("Fallout perks and traits")

    def problems(self) -> dict[str, Any]:
        halves = (pair for pair in PAIRS if bool(getattr(self, f"{pair}corrects")) != bool(getattr(self, f"{pair}by")))
        return {f"{pair}by": gettext_lazy("Say both what it corrects and by how much.") for pair in halves}

    def idle_fields(self) -> set[str]:
        return {"least_level"} if self.least_level == 1 else set()

    def unused_fields(self) -> set[str]:
        """One empty pair is asked for at a time."""
        empty = [pair for pair in PAIRS if not getattr(self, f"{pair}corrects")]
        return {f"{pair}by" for pair in empty} | {f"{pair}corrects" for pair in empty[1:]}


def _declare(name: str, model: type[Example], short_name: Any, **options: Any) -> str:
    return declare(Kind(name, model, shipped=[_SHIPPED / f"{name}.toml"], short_name=short_name, **options)).name


_RARE_PROTECTION = tuple(f"{what}_{harm}" for harm in HARMS if harm != "normal" for what in ("dt", "dr"))
_SECOND_ATTACK = ("second_attack", "second_skill", "second_damage", "second_harm")
CHARACTERS.shipped.append(_SHIPPED / "characters.toml")
CATALOG = (
    _declare("weapons", Weapon, gettext_lazy("Weapons"), can_be_proposed=True),
    _declare("armour", Armour, gettext_lazy("Armour"), can_be_proposed=True, rare=_RARE_PROTECTION),
    _declare("medicine", Medicine, gettext_lazy("medicine"), can_be_proposed=True),
    GEAR.name,
    _declare("creatures", Creature, gettext_lazy("Enemies"), for_the_gm=True, rare=_SECOND_ATTACK),
    _declare("traits", Trait, gettext_lazy("Perks and traits"), can_be_proposed=True),
    CHARACTERS.name,
)
