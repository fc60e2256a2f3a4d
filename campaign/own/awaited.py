"""The table waits for results to be applied, and for the GM's move after a miss."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.awaited import played_by
from campaign.engine.misses import waiting_misses
from campaign.models import Roll
from campaign.own.actions.rolled import MoveRolls
from rules.catalog.models import in_readers_language
from sheets.models import Sheet

FOLLOWS = ("miss", "roll")


def awaited(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    """A miss names no sheet, so that a player who rolls again is never asked about it."""
    for roll, sheet in waiting_misses(state) if viewer.is_gm else ():
        told = _("Make a move: {name} missed on “{move}”.").format(name=sheet.name, move=_name(roll))
        yield Awaited("miss", roll.number, told, buttons="own/miss.html", piece=roll)
    for sheet in played_by(state, viewer):
        for roll in state.open_rolls(sheet):
            if roll.kind == MoveRolls.id and viewer.hears(roll) and MoveRolls().read(roll).awaits_applying:
                names = {"name": sheet.name, "move": _name(roll)}
                yield Awaited(
                    "result",
                    roll.number,
                    _("Apply the result: {name}, “{move}”.").format(**names),
                    sheet.number,
                    buttons="own/result.html",
                    context=partial(_choices, state, sheet, roll),
                    piece=roll,
                    loss=_("{name}: “{move}” was not applied.").format(**names),
                )


def _name(roll: Roll) -> str:
    return in_readers_language(roll.state.get("name", {}))


def _choices(state: TableState, sheet: Sheet, roll: Roll) -> dict[str, Any]:
    return {"form": MoveRolls().form(state, sheet, roll, gm=True)}
