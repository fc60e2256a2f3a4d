"""The rules are one setting of the table, so they are logged, undone and exported with the others."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import ValidationError

from rules.files import misfit
from rules.own.game_rules import Rules, checked
from rules.refusal import Phrase, Refusal
from sheets.fields import AnyObject
from sheets.models import stored
from sheets.words import explain

RULES = "rules"
MOST_BYTES = 100_000  # They are read with every action.


class RulesField(AnyObject):
    def to_python(self, value: Any) -> dict[str, Any] | None:
        if super().to_python(value) is None:
            return None
        try:
            return as_stored(msgspec.convert(value, Rules))
        except msgspec.ValidationError as error:
            raise ValidationError("{}: {}".format(*misfit(error))) from None
        except Refusal as refusal:
            raise ValidationError(explain(refusal)) from None


def as_stored(rules: Rules) -> dict[str, Any]:
    if len(msgspec.json.encode(rules)) > MOST_BYTES:
        raise Refusal(
            "too_large", Phrase("The rules take more than {limit} KB. Shorten some texts."), limit=MOST_BYTES // 1000
        )
    whole, usual = stored(checked(rules)), stored(msgspec.structs.asdict(Rules()))
    return {name: value for name, value in whole.items() if value != usual[name]}


def rules_of(settings: Mapping[str, Any]) -> Rules:
    """A page asks for them many times, so they are kept beside the settings that they were read from."""
    kept: dict[str, Rules] = getattr(settings, "__dict__", {})
    if "own_rules" not in kept:
        kept["own_rules"] = msgspec.convert(settings.get(RULES) or {}, Rules)
    return kept["own_rules"]
