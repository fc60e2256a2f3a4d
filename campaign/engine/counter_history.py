"""The history of a sheet's counters is read from the changes in the log."""

from __future__ import annotations

import copy
from typing import NamedTuple

from django.db.models import Q

from campaign.core.differences import with_value
from campaign.core.state import TableState
from campaign.engine.topics import EVERYTHING
from campaign.models import Entry
from sheets.models import Sheet
from sheets.words import say

LATEST_ENTRIES = 3000


class Moment(NamedTuple):
    day: int
    counters: dict[str, int]  # by label


def counter_history(state: TableState, sheet: Sheet) -> list[Moment]:
    """Each change of a counter and each new day is one moment, and the oldest comes first."""
    kind, earlier, day = state.kind_of(sheet), copy.copy(sheet), state.table.day
    touching = Q(topics__contains=f" sheet:{sheet.number} ") | Q(topics__contains=f" {EVERYTHING} ")
    log = Entry.objects.filter(touching, table=state.table, seq__lte=state.table.seq).order_by("-seq")

    def now() -> Moment:
        return Moment(day, {say(label): value for label, value in kind.counters(kind.read(earlier), state.settings)})

    moments = [now()]
    for changes in log.values_list("changes", flat=True)[:LATEST_ENTRIES]:
        for piece, number, (field, *inside), before, _after in reversed(changes):
            if (piece, field) == ("table", "day"):
                day = before
            elif (piece, number, field) == ("sheet", sheet.number, "body"):
                earlier.body = with_value(earlier.body, inside, before)
        if [sheet.number, ["removed"], True] in [change[1:4] for change in changes if change[0] == "sheet"]:
            break  # this is where it was made
        if (moment := now()) != moments[-1]:
            moments.append(moment)
    return moments[::-1]
