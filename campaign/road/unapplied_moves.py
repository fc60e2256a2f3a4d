"""The GM is told of unapplied moves before a new day closes the open rolls."""

from __future__ import annotations

from typing import Any

from django.utils.translation import gettext as _

from campaign.core.games import Unfinished
from campaign.core.state import TableState
from campaign.models import Roll
from campaign.road.actions.move_card import MoveRolls, unapplied
from rules.catalog.models import in_readers_language
from sheets.models import Sheet


def _find(state: TableState) -> list[Any]:
    """This is asked once the day has moved on, so the rolls are yesterday's."""
    found = []
    for roll in unapplied(state.find(Roll, open=True, kind=MoveRolls.id, day=state.table.day - 1)):
        sheet = state.get(Sheet, roll.sheet)
        if sheet and not sheet.retired and roll.scene == state.group_of(sheet).scene.id:
            found.append({"name": sheet.name, "move": MoveRolls().read(roll).texts["name"]})
    return found


def not_applied_line(one: dict[str, Any]) -> str:
    return _("{name}: “{move}” was not applied.").format(name=one["name"], move=in_readers_language(one["move"]))


UNAPPLIED_MOVES = Unfinished(_find, not_applied_line)
