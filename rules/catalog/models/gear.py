from __future__ import annotations

from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from rules.catalog.models.base import CatalogRow, choices, number
from rules.road.weapons import HARMS, ITEM_KINDS, RANGES


class Example(CatalogRow):
    example = models.BooleanField(
        _("example"), default=False, help_text=_("Made up for Shirma: the game itself lists no such thing.")
    )

    class Meta(CatalogRow.Meta):
        abstract = True


class Gear(Example):
    game = models.CharField(_("game"), max_length=20, choices=[("tarawa", _("Tarawa")), ("road", _("Road Shooters"))])
    load = number(_("load"), 99, default=1)
    pack = models.BooleanField(_("is a pack"), default=False, help_text=_("Tarawa: Physics never cancels its load."))
    kind = models.CharField(_("kind"), max_length=20, choices=choices(ITEM_KINDS), default="item")
    damage = number(_("damage"), 99)
    harm = models.CharField(_("sort of harm"), max_length=20, choices=choices(HARMS), default="ordinary")
    range_from = models.CharField(_("range from"), max_length=20, choices=choices(RANGES), default="personal")
    range_to = models.CharField(_("range to"), max_length=20, choices=choices(RANGES), default="personal")
    ammo = number(_("ammo boxes"), 20, help_text=_("With none, it never runs out."))
    burst = models.BooleanField(_("fires bursts or shot"), default=False)
    armour = number(_("armour"), 20)

    class Meta(Example.Meta):
        verbose_name = _("item of gear")
        verbose_name_plural = _("gear")

    def problems(self) -> dict[str, Any]:
        found, ranges = {}, list(RANGES)
        if {self.range_from, self.range_to} <= set(ranges) and ranges.index(self.range_from) > ranges.index(
            self.range_to
        ):
            found["range_to"] = _("The span of ranges runs from near to far.")
        if self.kind == "item" and (self.damage or self.ammo):
            found["kind"] = _("Only a weapon has damage or ammo.")
        return found


class EnemyTemplate(Example):
    health_boxes = number(_("Health"), 99, least=1, default=3)
    energy_boxes = number(_("Energy"), 99, least=1, default=3)
    morale_boxes = number(_("Morale"), 99, default=3, help_text=_("With none, he never gives up."))
    armour = number(_("armour"), 20)
    weapon = models.ForeignKey(
        Gear,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        limit_choices_to={"game": "road"},
        verbose_name=_("weapon"),
    )

    class Meta(Example.Meta):
        verbose_name = _("enemy template")
        verbose_name_plural = _("enemy templates")


class VehicleTemplate(Example):
    boxes = number(_("Damage boxes"), 99, least=1, default=6)
    hull = number(_("Hull"), 20)
    fuel = number(_("Fuel"), 999, default=6)
    wheels = number(_("Wheels"), 20, default=4)
    headlights = number(_("Headlights"), 20, default=2)
    cargo_limit = number(_("Cargo limit"), 999, default=10)

    class Meta(Example.Meta):
        verbose_name = _("vehicle template")
        verbose_name_plural = _("vehicle templates")
