from __future__ import annotations

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import CatalogRow, Detail, choices, number
from rules.road.rows import EFFECTS, MODES, MOVE_KINDS, TARGETS, WHEN, WITHOUT_AMOUNT
from rules.road.shooter import STATS
from rules.road.statuses import LEFT_BY_A_MOVE
from rules.road.weapons import RANGES

_PICKS = gettext_lazy("How many of the choices below are picked, or how many questions are held.")
_FOR_SHOTS = ("two_weapons", "ammo", "extra_ammo", "burst_bonus", "vehicle_ammo")
_RISKS = gettext_lazy("One on each line. The GM is prompted with them on a miss.")


class Rollable(CatalogRow):
    text_labels = CatalogRow.text_labels | {
        "full": gettext_lazy("on 10+"),
        "partial": gettext_lazy("on 7–9"),
        "miss": gettext_lazy("on a miss"),
        "risks": gettext_lazy("risks"),
    }

    energy = number(gettext_lazy("costs Energy"), 9, help_text=gettext_lazy("Paid before the roll."))
    full_en = models.TextField(gettext_lazy("on 10+, in English"), max_length=1000, blank=True)
    full_ru = models.TextField(gettext_lazy("on 10+, in Russian"), max_length=1000, blank=True)
    picks_full = number(gettext_lazy("picks on 10+"), 9, help_text=_PICKS)
    partial_en = models.TextField(gettext_lazy("on 7–9, in English"), max_length=1000, blank=True)
    partial_ru = models.TextField(gettext_lazy("on 7–9, in Russian"), max_length=1000, blank=True)
    picks_partial = number(gettext_lazy("picks on 7–9"), 9, help_text=_PICKS)
    risks_en = models.TextField(gettext_lazy("risks in English"), max_length=1000, blank=True, help_text=_RISKS)
    risks_ru = models.TextField(gettext_lazy("risks in Russian"), max_length=1000, blank=True, help_text=_RISKS)

    class Meta(CatalogRow.Meta):
        abstract = True


class Move(Rollable):
    OTHER_STATS = [
        ("plain", gettext_lazy("Plain 2d6")),
        ("any", gettext_lazy("Any stat or none, chosen when rolling")),
        ("no-roll", gettext_lazy("Not rolled")),
    ]

    stat = models.CharField(gettext_lazy("stat"), max_length=20, choices=[*choices(STATS), *OTHER_STATS])
    kind = models.CharField(gettext_lazy("kind"), max_length=20, choices=choices(MOVE_KINDS), default="plain")
    miss_en = models.TextField(gettext_lazy("on a miss, in English"), max_length=1000, blank=True)
    miss_ru = models.TextField(gettext_lazy("on a miss, in Russian"), max_length=1000, blank=True)
    gm_picks = models.BooleanField(gettext_lazy("the GM picks"), default=False)
    two_weapons = models.BooleanField(gettext_lazy("fires two weapons"), default=False)
    ammo = number(gettext_lazy("costs ammo"), 9, help_text=gettext_lazy("Paid before the roll."))
    extra_ammo = number(
        gettext_lazy("extra ammo"), 9, help_text=gettext_lazy("Up to this many more boxes may be spent, for +1 each.")
    )
    burst_bonus = number(gettext_lazy("bonus with a burst weapon"), 9)
    vehicle_ammo = number(gettext_lazy("more ammo against a vehicle"), 9)
    unskilled = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=gettext_lazy("move for an unknown skill"),
        help_text=gettext_lazy("Set this, and the move asks for a skill."),
    )
    granted = models.BooleanField(
        gettext_lazy("only by a perk"), default=False, help_text=gettext_lazy("A perk must grant it.")
    )

    class Meta(Rollable.Meta):
        verbose_name = gettext_lazy("move")
        verbose_name_plural = gettext_lazy("moves")

    def problems(self) -> dict[str, Any]:
        found = {
            name: gettext_lazy("Only a shot can have this.")
            for name in _FOR_SHOTS
            if getattr(self, name) and self.kind != "shot"
        }
        if (self.stat == "no-roll") != (self.kind == "help"):
            found["stat"] = gettext_lazy("Help or hindrance is not rolled, and every other move is.")
        if self.unskilled and self.unskilled.stat == "no-roll":
            found["unskilled"] = gettext_lazy("That move is not rolled.")
        return found

    def unused_fields(self) -> set[str]:
        return set() if self.kind == "shot" else set(_FOR_SHOTS)


class Skill(Rollable):
    target = models.CharField(gettext_lazy("used on"), max_length=20, choices=choices(TARGETS), blank=True)
    reach = models.CharField(gettext_lazy("reaches as far as"), max_length=20, choices=choices(RANGES), blank=True)
    boost = number(gettext_lazy("boost"), 9, help_text=gettext_lazy("After the roll, 1 Energy adds this, once."))
    set_ahead = models.BooleanField(
        gettext_lazy("set ahead"),
        default=False,
        help_text=gettext_lazy("Like a trap: set now, and rolled when it matters."),
    )

    class Meta(Rollable.Meta):
        verbose_name = gettext_lazy("skill")
        verbose_name_plural = gettext_lazy("skills")


class Consequence(Detail):
    when = models.CharField(gettext_lazy("when"), max_length=20, choices=choices(WHEN), default="hit")
    mode = models.CharField(gettext_lazy("how"), max_length=20, choices=choices(MODES), default="pick")
    effect = models.CharField(gettext_lazy("effect"), max_length=20, choices=choices(EFFECTS), blank=True)
    amount = number(gettext_lazy("amount"), 20, least=-20)
    status = models.CharField(
        gettext_lazy("leaves the target"),
        max_length=20,
        choices=choices(LEFT_BY_A_MOVE),
        blank=True,
        help_text=gettext_lazy("A move that halts or pins covers an area."),
    )

    class Meta(Detail.Meta):
        abstract = True
        verbose_name = gettext_lazy("choice or consequence")
        verbose_name_plural = gettext_lazy("choices and consequences")

    def clean(self) -> None:
        signed = self.effect in ("deal", "damage") or self.effect.startswith("bonus")
        speaks_for_itself = (self.effect or self.status) and not self.effect.startswith("bonus")
        if not self.words("text") and not (self.mode == "automatic" and speaks_for_itself):
            raise ValidationError({"text_en": gettext_lazy("Give a text in at least one language.")})
        if self.mode == "question" and (self.effect or self.energy or self.status):
            raise ValidationError({"effect": gettext_lazy("A question has no effect or cost.")})
        if self.effect not in WITHOUT_AMOUNT and not self.amount:
            raise ValidationError({"amount": gettext_lazy("This effect needs an amount.")})
        if self.amount and self.effect in WITHOUT_AMOUNT - {"deal"}:
            raise ValidationError({"amount": gettext_lazy("This effect takes no amount.")})
        if (self.amount or 0) < 0 and not signed:
            raise ValidationError({"amount": gettext_lazy("This effect's amount cannot be negative.")})

    def unused_fields(self) -> set[str]:
        if self.mode == "question":
            return {"effect", "amount", "energy", "status"}
        return {"amount"} if self.effect in WITHOUT_AMOUNT - {"deal"} else set()


class MoveConsequence(Consequence):
    row = models.ForeignKey(Move, models.CASCADE, related_name="consequences")


class SkillConsequence(Consequence):
    row = models.ForeignKey(Skill, models.CASCADE, related_name="consequences")
