from __future__ import annotations

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from rules.catalog.admin import LISTING, NAMES, PREVIEW, RowAdmin
from sheets.road.catalog.forms import ConsequenceSet, RollableForm
from sheets.road.catalog.moves import Move, MoveConsequence, Skill, SkillConsequence
from sheets.road.catalog.perks import Perk, PerkEffect
from sheets.road.catalog.templates import EnemyTemplate, VehicleTemplate

SUCCESSES: Any = [("full_en", "full_ru"), "picks_full", ("partial_en", "partial_ru"), "picks_partial"]
_ADDED_ENEMIES = gettext_lazy(
    "An edit applies to enemies that are added from now on. Enemies that are already at a table keep their numbers."
)
_ADDED_VEHICLES = gettext_lazy(
    "An edit applies to vehicles that are added from now on. Vehicles that are already at a table keep their numbers."
)


class ConsequenceInline(admin.StackedInline):  # type: ignore[type-arg]
    formset = ConsequenceSet
    fields = [("text_en", "text_ru"), ("when", "mode"), ("effect", "amount", "energy"), "status"]
    extra = 0
    max_num = 30


class MoveConsequenceInline(ConsequenceInline):
    model = MoveConsequence


class SkillConsequenceInline(ConsequenceInline):
    model = SkillConsequence


class PerkEffectInline(admin.StackedInline):  # type: ignore[type-arg]
    model = PerkEffect
    fieldsets = [
        (
            None,
            {
                "description": gettext_lazy("A text is the condition that the player ticks, such as “when flirting”."),
                "fields": [
                    ("kind", "amount"),
                    ("move", "scope", "track"),
                    ("energy", "once_a_scene", "only_on_miss"),
                    ("text_en", "text_ru"),
                ],
            },
        )
    ]
    max_num = 10

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


@admin.register(Move)
class MoveAdmin(RowAdmin):
    form = RollableForm
    list_display = ["id", "name_en", "name_ru", "stat", "in_use"]
    list_filter = ["stat", "kind", "retired"]
    inlines = [MoveConsequenceInline]
    fieldsets = [
        (None, {"fields": [*NAMES, ("stat", "kind"), "energy"]}),
        (
            gettext_lazy("Outcomes"),
            {"fields": [*SUCCESSES, "gm_picks", ("miss_en", "miss_ru"), ("risks_en", "risks_ru")]},
        ),
        (
            gettext_lazy("Ammo, skills and perks"),
            {
                "classes": ["collapse"],
                "fields": ["ammo", "extra_ammo", "burst_bonus", "vehicle_ammo", "two_weapons", "unskilled", "granted"],
            },
        ),
        LISTING,
        PREVIEW,
    ]


@admin.register(Skill)
class SkillAdmin(RowAdmin):
    form = RollableForm
    list_display = ["id", "name_en", "name_ru", "in_use"]
    list_filter = ["target", "retired"]
    inlines = [SkillConsequenceInline]
    fieldsets = [
        (None, {"fields": [*NAMES, ("risks_en", "risks_ru"), ("target", "reach"), "energy", "boost", "set_ahead"]}),
        (gettext_lazy("Outcomes"), {"fields": SUCCESSES}),
        LISTING,
        PREVIEW,
    ]


@admin.register(Perk)
class PerkAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "in_use"]
    list_filter = ["effects__kind", "retired"]
    inlines = [PerkEffectInline]
    fieldsets = [(None, {"fields": NAMES}), LISTING, PREVIEW]


@admin.register(EnemyTemplate)
class EnemyAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "health_boxes", "morale_boxes", "in_use"]
    list_filter = ["example", "retired"]
    fieldsets = [
        (
            None,
            {
                "description": _ADDED_ENEMIES,
                "fields": [
                    *NAMES,
                    "health_boxes",
                    "energy_boxes",
                    "morale_boxes",
                    "armour",
                    "weapon",
                    "perk",
                    "example",
                ],
            },
        ),
        LISTING,
        PREVIEW,
    ]


@admin.register(VehicleTemplate)
class VehicleAdmin(RowAdmin):
    list_display = ["id", "name_en", "name_ru", "boxes", "hull", "in_use"]
    list_filter = ["example", "retired"]
    fieldsets = [
        (
            None,
            {
                "description": _ADDED_VEHICLES,
                "fields": [*NAMES, "boxes", "hull", "fuel", "wheels", "headlights", "cargo_limit", "example"],
            },
        ),
        LISTING,
        PREVIEW,
    ]
