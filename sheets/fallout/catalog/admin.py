from __future__ import annotations

from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy

from rules.catalog.admin import HELD_ITEMS, LISTING, NAMES, PREVIEW, RowAdmin
from rules.fallout.dweller import HARMS
from sheets.fallout.catalog.rows import Armour, Creature, Medicine, Trait, Weapon
from sheets.fallout.traits import PAIRS

_ADDED = gettext_lazy("An edit applies to enemies that are added from now on.")
_TAKEN = gettext_lazy("An edit applies to characters who take it from now on.")


def _fieldsets(description: Any, *fields: str | tuple[str, ...]) -> Any:
    return [(None, {"description": description, "fields": [*NAMES, *fields, "example"]}), LISTING, PREVIEW]


@admin.register(Weapon)
class WeaponAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "damage", "skill", "in_use"]
    list_filter = ["skill", "example", "retired"]
    fieldsets = _fieldsets(
        HELD_ITEMS, ("damage", "harm"), ("skill", "cost"), "range", ("ammo", "spare"), ("load", "price")
    )


@admin.register(Armour)
class ArmourAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "armour_class", "in_use"]
    list_filter = ["example", "retired"]
    fieldsets = _fieldsets(
        HELD_ITEMS, "armour_class", *((f"dt_{harm}", f"dr_{harm}") for harm in HARMS), ("load", "price")
    )


@admin.register(Medicine)
class MedicineAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "heals", "in_use"]
    list_filter = ["example", "retired"]
    fieldsets = _fieldsets(HELD_ITEMS, "heals", "cost", ("load", "price"))


@admin.register(Creature)
class CreatureAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "hp", "in_use"]
    list_filter = ["example", "retired"]
    fieldsets = _fieldsets(
        _ADDED,
        ("hp", "sequence"),
        ("armour_class", "dt", "dr"),
        ("attack_en", "attack_ru"),
        ("skill", "damage", "harm"),
        ("second_attack_en", "second_attack_ru"),
        ("second_skill", "second_damage", "second_harm"),
        "natural",
    )


@admin.register(Trait)
class TraitAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "least_level", "in_use"]
    list_filter = ["innate", "example", "retired"]
    fieldsets = _fieldsets(_TAKEN, ("least_level", "innate"), *((f"{pair}corrects", f"{pair}by") for pair in PAIRS))
