"""Tarawa's part of the settings page."""

from __future__ import annotations

from django.utils.translation import gettext_lazy as _

from rules.tarawa.marine import MAX_COUNTER
from rules.tarawa.settings import Settings
from sheets.fields import Fields, Whole

SETTINGS: Fields = {
    "condition_start": Whole(
        _("Starting Condition"), 1, MAX_COUNTER, help_text=_("Also its maximum, before wounds and lasting states.")
    ),
    "morale_start": Whole(_("Starting Morale"), 1, MAX_COUNTER, help_text=_("Morale may rise above this.")),
    "last_day": Whole(_("Last day"), 1, 9999, help_text=_("From this day on, points cannot be burned.")),
}
for _name, _field in SETTINGS.items():
    _field.initial = getattr(Settings(), _name)
