from __future__ import annotations

from typing import Any

from django.utils.translation import gettext_lazy

from campaign.core.games import Game
from sheets.fields import MAX_NAME, Fields, Text, Whole
from sheets.models import Sheet

MAX_DAY = 9999
TABLE_FIELDS: Fields = {
    "name": Text(gettext_lazy("Table name"), MAX_NAME),
    "day": Whole(
        gettext_lazy("Day"), 1, MAX_DAY, help_text=gettext_lazy("Setting the day here refills and expires nothing.")
    ),
}


def table_fields(game: Game, sheet: Sheet | None = None) -> Fields:
    return {**TABLE_FIELDS, **game.settings}


def without_lists(settings: dict[str, Any]) -> dict[str, Any]:
    """Players may know only these settings, since the GM's lists and a game's own rules can hold secrets."""
    return {name: value for name, value in settings.items() if not isinstance(value, list | dict)}
