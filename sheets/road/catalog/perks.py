from __future__ import annotations

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import CatalogRow, Detail, choices, number
from rules.road.rows import IN_SCOPE, PERK_EFFECTS, SCOPES
from sheets.road.catalog.moves import Move

# The fields that mean something for each kind of effect. Those marked ! must be filled in.
_USES = {
    "modifier": "amount! move scope energy once_a_scene",
    "damage": "amount! move scope energy once_a_scene",
    "box": "amount! track!",
    "load": "amount!",
    "reroll": "move scope energy once_a_scene only_on_miss",
    "bonus": "amount! scope once_a_scene",
    "steady": "move scope energy once_a_scene",
    "grant": "move!",
}
_OPTIONAL = ("amount", "move", "scope", "track", "energy", "once_a_scene", "only_on_miss")


class Perk(CatalogRow):
    class Meta(CatalogRow.Meta):
        verbose_name = gettext_lazy("perk")
        verbose_name_plural = gettext_lazy("perks")


class PerkEffect(Detail):
    text_labels = {"text": gettext_lazy("only when (the player ticks it)")}

    row = models.ForeignKey(Perk, models.CASCADE, related_name="effects")
    kind = models.CharField(gettext_lazy("effect"), max_length=20, choices=choices(PERK_EFFECTS))
    amount = number(gettext_lazy("amount"), 20, least=-20)
    move = models.ForeignKey(
        Move, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=gettext_lazy("move")
    )
    scope = models.CharField(
        gettext_lazy("or a sort of moves"),
        max_length=20,
        choices=choices(SCOPES),
        blank=True,
        help_text=gettext_lazy("With neither: all."),
    )
    track = models.CharField(
        gettext_lazy("track"),
        max_length=20,
        choices=[("health", gettext_lazy("Health")), ("energy", gettext_lazy("Energy"))],
        blank=True,
    )
    once_a_scene = models.BooleanField(gettext_lazy("once a scene"), default=False)
    only_on_miss = models.BooleanField(gettext_lazy("only on a miss"), default=False)

    class Meta(Detail.Meta):
        verbose_name = gettext_lazy("effect")
        verbose_name_plural = gettext_lazy("effects")

    def clean(self) -> None:
        uses, problems = _USES.get(self.kind, "").split(), {}
        for name in _OPTIONAL if self.kind else ():
            filled = bool(self.move_id if name == "move" else getattr(self, name))
            if f"{name}!" in uses and not filled:
                problems[name] = gettext_lazy("This effect needs this field.")
            elif filled and name not in uses and f"{name}!" not in uses:
                problems[name] = gettext_lazy("This effect does not use this field. Leave it empty.")
        if self.move and self.move.stat == "no-roll":
            problems["move"] = gettext_lazy("That move is not rolled.")
        elif (
            self.move
            and self.kind == "damage"
            and not (self.move.kind in IN_SCOPE["attacks"] or self.move.unskilled_id)
        ):
            problems["move"] = gettext_lazy("That move deals no damage.")
        if self.move_id and self.scope:
            problems["scope"] = gettext_lazy("Name either one move or a sort of moves.")
        if self.kind == "reroll" and not (self.once_a_scene or self.energy):
            problems["once_a_scene"] = gettext_lazy("A reroll needs a limit: once a scene, or a cost in Energy.")
        if problems:
            raise ValidationError(problems)

    def unused_fields(self) -> set[str]:
        uses = _USES.get(self.kind, "").replace("!", "").split()
        has_no_condition = self.kind in ("", "box", "load", "grant")
        return {name for name in _OPTIONAL if name not in uses} | (
            {"text_en", "text_ru"} if has_no_condition else set()
        )
