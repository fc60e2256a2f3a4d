"""The GM adds enemies and vehicles from these rows."""

from __future__ import annotations

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import number
from rules.catalog.models.gear import Example, Gear
from sheets.road.catalog.perks import Perk


class EnemyTemplate(Example):
    health_boxes = number(gettext_lazy("Health"), 99, least=1, default=3)
    energy_boxes = number(gettext_lazy("Energy"), 99, least=1, default=3)
    morale_boxes = number(
        gettext_lazy("Morale"), 99, default=3, help_text=gettext_lazy("With none, he never gives up.")
    )
    armour = number(gettext_lazy("armour"), 20)
    weapon = models.ForeignKey(
        Gear,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        limit_choices_to={"game": "road"},
        verbose_name=gettext_lazy("weapon"),
    )
    perk = models.ForeignKey(
        Perk,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=gettext_lazy("perk"),
        help_text=gettext_lazy("The GM is reminded of it."),
    )

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("enemy template")
        verbose_name_plural = gettext_lazy("enemy templates")


class VehicleTemplate(Example):
    boxes = number(gettext_lazy("Damage boxes"), 99, least=1, default=6)
    hull = number(gettext_lazy("Hull"), 20)
    fuel = number(gettext_lazy("Fuel"), 999, default=6)
    wheels = number(gettext_lazy("Wheels"), 20, default=4)
    headlights = number(gettext_lazy("Headlights"), 20, default=2)
    cargo_limit = number(gettext_lazy("Cargo limit"), 999, default=10)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("vehicle template")
        verbose_name_plural = gettext_lazy("vehicle templates")
