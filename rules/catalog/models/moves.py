from __future__ import annotations

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from rules.catalog.models.base import CatalogRow, Detail, choices, number
from rules.road.rows import EFFECTS, MODES, MOVE_KINDS, TARGETS, WHEN, WITHOUT_AMOUNT
from rules.road.shooter import STATS
from rules.road.weapons import RANGES

_PICKS = _("How many of the choices below are picked, or how many questions are held.")
_RISKS = _("One on each line. The GM is prompted with them on a miss.")


class Rollable(CatalogRow):
    energy = number(_("costs Energy"), 9, help_text=_("Paid before the roll."))
    full_en = models.TextField(_("on 10+, in English"), max_length=1000, blank=True)
    full_ru = models.TextField(_("on 10+, in Russian"), max_length=1000, blank=True)
    picks_full = number(_("picks on 10+"), 9, help_text=_PICKS)
    partial_en = models.TextField(_("on 7–9, in English"), max_length=1000, blank=True)
    partial_ru = models.TextField(_("on 7–9, in Russian"), max_length=1000, blank=True)
    picks_partial = number(_("picks on 7–9"), 9, help_text=_PICKS)
    risks_en = models.TextField(_("risks in English"), max_length=1000, blank=True, help_text=_RISKS)
    risks_ru = models.TextField(_("risks in Russian"), max_length=1000, blank=True, help_text=_RISKS)

    class Meta(CatalogRow.Meta):
        abstract = True


class Move(Rollable):
    OTHER_STATS = [
        ("plain", _("Plain 2d6")),
        ("any", _("Any stat or none, chosen when rolling")),
        ("no-roll", _("Not rolled")),
    ]

    stat = models.CharField(_("stat"), max_length=20, choices=[*choices(STATS), *OTHER_STATS])
    kind = models.CharField(_("kind"), max_length=20, choices=choices(MOVE_KINDS), default="plain")
    miss_en = models.TextField(_("on a miss, in English"), max_length=1000, blank=True)
    miss_ru = models.TextField(_("on a miss, in Russian"), max_length=1000, blank=True)
    gm_picks = models.BooleanField(_("the GM picks"), default=False)
    two_weapons = models.BooleanField(_("fires two weapons"), default=False)
    ammo = number(_("costs ammo"), 9, help_text=_("Paid before the roll."))
    extra_ammo = number(_("extra ammo"), 9, help_text=_("Up to this many more boxes may be spent, for +1 each."))
    burst_bonus = number(_("bonus with a burst weapon"), 9)
    vehicle_ammo = number(_("more ammo against a vehicle"), 9)
    unskilled = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("move for an unknown skill"),
        help_text=_("Set this, and the move asks for a skill."),
    )
    granted = models.BooleanField(_("only by a perk"), default=False, help_text=_("A perk must grant it."))

    class Meta(Rollable.Meta):
        verbose_name = _("move")
        verbose_name_plural = _("moves")

    def problems(self) -> dict[str, Any]:
        for_shots = ("two_weapons", "ammo", "extra_ammo", "burst_bonus", "vehicle_ammo")
        found = {
            name: _("Only a shot can have this.") for name in for_shots if getattr(self, name) and self.kind != "shot"
        }
        if (self.stat == "no-roll") != (self.kind == "help"):
            found["stat"] = _("Help or hindrance is not rolled, and every other move is.")
        if self.unskilled and self.unskilled.stat == "no-roll":
            found["unskilled"] = _("That move is not rolled.")
        return found


class Skill(Rollable):
    target = models.CharField(_("used on"), max_length=20, choices=choices(TARGETS), blank=True)
    reach = models.CharField(_("reaches as far as"), max_length=20, choices=choices(RANGES), blank=True)
    boost = number(_("boost"), 9, help_text=_("After the roll, 1 Energy adds this, once."))
    set_ahead = models.BooleanField(
        _("set ahead"), default=False, help_text=_("Like a trap: set now, and rolled when it matters.")
    )

    class Meta(Rollable.Meta):
        verbose_name = _("skill")
        verbose_name_plural = _("skills")


class Consequence(Detail):
    when = models.CharField(_("when"), max_length=20, choices=choices(WHEN), default="hit")
    mode = models.CharField(_("how"), max_length=20, choices=choices(MODES), default="pick")
    effect = models.CharField(_("effect"), max_length=20, choices=choices(EFFECTS), blank=True)
    amount = number(_("amount"), 20, least=-20)

    class Meta(Detail.Meta):
        abstract = True
        verbose_name = _("choice or consequence")
        verbose_name_plural = _("choices and consequences")

    def clean(self) -> None:
        signed = self.effect in ("deal", "damage") or self.effect.startswith("bonus")
        if not self.words("text") and (self.mode != "automatic" or not self.effect or self.effect.startswith("bonus")):
            raise ValidationError({"text_en": _("Give a text in at least one language.")})
        if self.mode == "question" and (self.effect or self.energy):
            raise ValidationError({"effect": _("A question has no effect or cost.")})
        if self.effect not in WITHOUT_AMOUNT and not self.amount:
            raise ValidationError({"amount": _("This effect needs an amount.")})
        if self.amount and self.effect in WITHOUT_AMOUNT - {"deal"}:
            raise ValidationError({"amount": _("This effect takes no amount.")})
        if (self.amount or 0) < 0 and not signed:
            raise ValidationError({"amount": _("This effect's amount cannot be negative.")})


class MoveConsequence(Consequence):
    row = models.ForeignKey(Move, models.CASCADE, related_name="consequences")


class SkillConsequence(Consequence):
    row = models.ForeignKey(Skill, models.CASCADE, related_name="consequences")
