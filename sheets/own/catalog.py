"""An own game's moves and playbooks name its stats, values and bands by their ids, which only the table knows."""

from __future__ import annotations

from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy

from rules.catalog.models.base import CatalogRow, Detail, choices, number
from rules.catalog.rows import GEAR, Kind, declare
from rules.dice.notation import parse
from rules.own import moves
from rules.own.moves import ACCESS, EFFECTS, MODES, Move
from rules.own.values import MAX_MODIFIER
from rules.refusal import Refusal
from sheets.settings import Settings
from sheets.words import explain

LONGEST_DESCRIPTION, LONGEST_LINE = 10_000, 3000
_USES = {
    "change": {"value", "amount"},
    "hold": {"amount"},
    "forward": {"amount"},
    "ongoing": {"amount"},
    "dice": {"dice"},
    "status": {"status_en", "status_ru", "amount"},
}
_OF_EFFECTS = {"value", "amount", "dice", "status_en", "status_ru"}
GIVES = {"stat": gettext_lazy("A stat"), "value": gettext_lazy("A value"), "gear": gettext_lazy("An item")}


def _text(label: Any, limit: int, **options: Any) -> Any:
    return models.TextField(label, max_length=limit, blank=True, **options)


def _word(label: Any, limit: int = 130, **options: Any) -> Any:
    return models.CharField(label, max_length=limit, **{"blank": True, **options})


def _unreadable(formula: str) -> str:
    try:
        understood = parse(formula)
    except Refusal as refusal:
        return explain(refusal)
    return str(gettext_lazy("Give only the dice, such as 2d6.")) if understood.target or understood.comment else ""


class Described(CatalogRow):
    """Its description is Markdown, and may be long."""

    text_en = _text(gettext_lazy("description in English"), LONGEST_DESCRIPTION)
    text_ru = _text(gettext_lazy("description in Russian"), LONGEST_DESCRIPTION)

    class Meta(CatalogRow.Meta):
        abstract = True


class OwnLine(Detail):
    energy = None
    text_en = _text(gettext_lazy("text in English"), LONGEST_LINE)
    text_ru = _text(gettext_lazy("text in Russian"), LONGEST_LINE)

    class Meta(Detail.Meta):
        abstract = True


class Playbook(Described):
    class Meta(Described.Meta):
        verbose_name = gettext_lazy("playbook")
        verbose_name_plural = gettext_lazy("playbooks")


class PlaybookLine(OwnLine):
    text_labels = {"text": gettext_lazy("what it starts with")}

    row = models.ForeignKey(Playbook, models.CASCADE, related_name="starts")
    gives = models.CharField(gettext_lazy("it gives"), max_length=20, choices=list(GIVES.items()), default="stat")
    stat = _word(gettext_lazy("stat"))
    value = _word(gettext_lazy("value"))
    amount = number(gettext_lazy("amount"), 99, least=-99)

    class Meta(OwnLine.Meta):
        verbose_name = gettext_lazy("starting stat, value or item")
        verbose_name_plural = gettext_lazy("starting stats, values and gear")

    def clean(self) -> None:
        if self.gives == "gear" and not self.words("text"):
            raise ValidationError({"text_en": gettext_lazy("Give a text in at least one language.")})
        if self.gives in ("stat", "value") and not getattr(self, self.gives):
            raise ValidationError({self.gives: gettext_lazy("This field is required.")})

    def unused_fields(self) -> set[str]:
        unused = {"stat": {"value", "text_en", "text_ru"}, "value": {"stat", "amount"}}
        return unused.get(self.gives, {"stat", "value", "amount"})


class OwnMove(Described):
    text_labels = CatalogRow.text_labels | {"text": gettext_lazy("when it happens"), "group": gettext_lazy("group")}

    stat = _word(gettext_lazy("stat"), default=moves.ASK, blank=False)
    access = models.CharField(gettext_lazy("who has it"), max_length=20, choices=choices(ACCESS), default=moves.BASIC)
    playbook = models.ForeignKey(
        Playbook, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=gettext_lazy("playbook")
    )
    group_en = _word(gettext_lazy("group in English"), 80)
    group_ru = _word(gettext_lazy("group in Russian"), 80)
    modifier = number(gettext_lazy("Modifier"), MAX_MODIFIER, least=-MAX_MODIFIER)
    formula = _word(gettext_lazy("dice of its own"), help_text=gettext_lazy("With none, it rolls the game's."))

    class Meta(Described.Meta):
        verbose_name = gettext_lazy("move")
        verbose_name_plural = gettext_lazy("moves")

    def problems(self) -> dict[str, Any]:
        found: dict[str, Any] = {"formula": cause} if self.formula and (cause := _unreadable(self.formula)) else {}
        if self.access == moves.START and not self.playbook_id:
            found["playbook"] = gettext_lazy("Choose the playbook that starts with it.")
        return found

    def unused_fields(self) -> set[str]:
        unused = {"playbook"} if self.access == moves.BASIC else set()
        return unused | ({"modifier", "formula"} if self.stat == moves.NO_ROLL else set())


class OwnMoveLine(OwnLine):
    text_labels = Detail.text_labels | {"status": gettext_lazy("Status")}

    row = models.ForeignKey(OwnMove, models.CASCADE, related_name="lines")
    when = _word(gettext_lazy("when"), default=moves.HIT, blank=False)
    mode = models.CharField(gettext_lazy("how"), max_length=20, choices=choices(MODES), default="pick")
    picks = number(gettext_lazy("choices to pick"), 9, help_text=gettext_lazy("If this outcome has choices."))
    effect = models.CharField(gettext_lazy("effect"), max_length=20, choices=choices(EFFECTS), blank=True)
    value = _word(gettext_lazy("value"))
    amount = number(gettext_lazy("amount"), 99, least=-99)
    dice = _word(gettext_lazy("Dice"))
    status_en = _word(gettext_lazy("status in English"), 80)
    status_ru = _word(gettext_lazy("status in Russian"), 80)

    class Meta(OwnLine.Meta):
        verbose_name = gettext_lazy("outcome or choice")
        verbose_name_plural = gettext_lazy("outcomes and choices")

    def clean(self) -> None:
        needed = gettext_lazy("This effect needs this field.")
        problems = {
            "text_en": self.mode != "automatic"
            and not self.words("text")
            and gettext_lazy("Give a text in at least one language."),
            "effect": self.mode == "hold" and self.effect and gettext_lazy("What hold is spent on is only a text."),
            "value": self.effect == "change" and not self.value and needed,
            "amount": (self.effect in ("forward", "ongoing") and not self.amount and needed)
            or (self.effect == "hold" and (self.amount or 0) < 1 and needed),
            "dice": self.effect == "dice" and _unreadable(self.dice),
            "status_en": self.effect == "status" and not self.words("status") and needed,
        }
        if found := {name: cause for name, cause in problems.items() if cause}:
            raise ValidationError(found)

    def unused_fields(self) -> set[str]:
        if self.mode == "hold":
            return {"when", "picks", "effect", *_OF_EFFECTS}
        return _OF_EFFECTS - _USES.get(self.effect, set()) | (set() if self.mode == "automatic" else {"picks"})


PLAYBOOKS = declare(Kind("playbooks", Playbook, "starts", PlaybookLine))
MOVES = declare(
    Kind(
        "own-moves",
        OwnMove,
        "lines",
        OwnMoveLine,
        leading=("stat", "access", "playbook"),
        rare=("group", "modifier", "formula"),
        leading_in_lines=("when", "mode", "text"),
    )
)
CATALOG = (MOVES.name, PLAYBOOKS.name, GEAR.name)


def every_move(settings: Settings) -> dict[str, Move]:
    """Retired, switched-off and secret moves are included."""
    rows = settings.catalog.rows[MOVES.name]
    return settings.remembered("own moves", lambda: {one: msgspec.convert(row, Move) for one, row in rows.items()})
