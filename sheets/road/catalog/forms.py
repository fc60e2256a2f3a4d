"""These checks on a move or a skill span its row and its consequences."""

from __future__ import annotations

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.catalog.forms import RowForm
from rules.moves import offered
from rules.road.rows import Consequence

# What a move or skill must be for an effect to have anything to act on.
_AGAINST_SOMEONE = {"shot", "melee", "ram", "social", "enemy"}
_NEEDS = {
    "deal": {"shot", "melee", "ram", "enemy"},
    "trade": {"melee", "ram"},
    "morale": _AGAINST_SOMEONE,
    "ammo": {"shot"},
    "dent": {"driving", "ram"},
    "fuel": {"driving", "ram"},
    "repair": {"vehicle"},
    "mend": {"vehicle"},
    "heal": {"patient"},
}
_NEEDS_ANOTHER = {"damage": "deal", "half": "deal", "pierce": "deal", "guard": "trade"}


class RollableForm(RowForm):
    def clean(self) -> dict[str, Any]:
        cleaned = super().clean() or {}
        self._check_picks(cleaned)
        return cleaned

    def _check_picks(self, cleaned: dict[str, Any]) -> None:
        """The choices belong to another form, and are read here so that the error can stand at the field."""
        listed = []
        for place in range(min(int(self.data.get("consequences-TOTAL_FORMS") or 0), 1000)):
            line = {name: self.data.get(f"consequences-{place}-{name}") for name in ("when", "mode", "DELETE")}
            filled = any(self.data.get(f"consequences-{place}-{name}") for name in ("text_en", "text_ru", "effect"))
            if filled and not line["DELETE"]:
                listed.append(Consequence(str(line["when"]), str(line["mode"])))
        for outcome in ("full", "partial"):
            picks = cleaned.get(f"picks_{outcome}")
            choices, questions = (len(offered(listed, outcome, mode)) for mode in ("pick", "question"))
            if picks is None:
                continue
            if picks > choices and (choices or not questions):
                cause = _("It cannot pick {picks}: this outcome has {choices} to choose from.")
                self.add_error(f"picks_{outcome}", cause.format(picks=picks, choices=choices))
            elif not picks and (choices or questions):
                self.add_error(f"picks_{outcome}", _("This outcome has choices or questions. Say how many are picked."))


class ConsequenceSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        kept = [form for form in self.forms if form.cleaned_data.get("effect") and not form.cleaned_data.get("DELETE")]
        effects = {form.cleaned_data["effect"] for form in kept}
        nature = getattr(self.instance, "kind", None) or getattr(self.instance, "target", "")
        for form in self.forms if nature not in _AGAINST_SOMEONE else ():
            if form.cleaned_data.get("status") and not form.cleaned_data.get("DELETE"):
                form.add_error("status", _("This effect has nothing to act on in a row of this kind."))
        for form in kept:
            effect = form.cleaned_data["effect"]
            if effect in _NEEDS and nature not in _NEEDS[effect]:
                form.add_error("effect", _("This effect has nothing to act on in a row of this kind."))
            elif _NEEDS_ANOTHER.get(effect, effect) not in effects:
                form.add_error("effect", _("This changes damage, and no other line deals or trades any."))
