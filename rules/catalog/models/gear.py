from __future__ import annotations

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import CatalogRow, choices, number
from rules.road.weapons import HARMS, ITEM_KINDS, RANGES


class Example(CatalogRow):
    example = models.BooleanField(
        gettext_lazy("example"),
        default=False,
        help_text=gettext_lazy("Made up for Shirma: the game itself lists no such thing."),
    )

    class Meta(CatalogRow.Meta):
        abstract = True


class Gear(Example):
    game = models.CharField(
        gettext_lazy("game"),
        max_length=20,
        choices=[("tarawa", gettext_lazy("Tarawa")), ("road", gettext_lazy("Road Shooters"))],
    )
    load = number(gettext_lazy("load"), 99, default=1)
    pack = models.BooleanField(
        gettext_lazy("is a pack"), default=False, help_text=gettext_lazy("Tarawa: Physics never cancels its load.")
    )
    kind = models.CharField(gettext_lazy("kind"), max_length=20, choices=choices(ITEM_KINDS), default="item")
    damage = number(gettext_lazy("damage"), 99)
    harm = models.CharField(gettext_lazy("sort of harm"), max_length=20, choices=choices(HARMS), default="ordinary")
    range_from = models.CharField(
        gettext_lazy("range from"), max_length=20, choices=choices(RANGES), default="personal"
    )
    range_to = models.CharField(gettext_lazy("range to"), max_length=20, choices=choices(RANGES), default="personal")
    ammo = number(gettext_lazy("ammo boxes"), 20, help_text=gettext_lazy("With none, it never runs out."))
    burst = models.BooleanField(gettext_lazy("fires bursts or shot"), default=False)
    armour = number(gettext_lazy("armour"), 20)

    class Meta(Example.Meta):
        verbose_name = gettext_lazy("item of gear")
        verbose_name_plural = gettext_lazy("gear")

    def problems(self) -> dict[str, Any]:
        found, ranges = {}, list(RANGES)
        if {self.range_from, self.range_to} <= set(ranges) and ranges.index(self.range_from) > ranges.index(
            self.range_to
        ):
            found["range_to"] = gettext_lazy("The span of ranges runs from near to far.")
        if self.kind == "item" and (self.damage or self.ammo):
            found["kind"] = gettext_lazy("Only a weapon has damage or ammo.")
        return found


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
