"""What a Fallout table waits for: votes on a save, and the check after a load."""

from __future__ import annotations

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.actions.awaited import played_by
from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.fallout.actions.saves import PROPOSALS, yet_to_agree

FOLLOWS = ("proposal", "sheet")


def awaited(state: TableState, viewer: Viewer) -> Iterator[Awaited]:
    own = played_by(state, viewer)
    for record in PROPOSALS.open(state):
        if silent := [sheet for sheet in yet_to_agree(state, record) if sheet in own]:
            text = _("The party wants to save. Will {names} burn a fate point?")
            told = text.format(names=", ".join(sheet.name for sheet in silent))
            yield Awaited("vote", record.number, told, silent[0].number, buttons="fallout/needs/vote.html")
    for sheet in own:
        if sheet.body.get("check_due") is not None:
            told = _("{name} has yet to roll the check after the load.").format(name=sheet.name)
            yield Awaited("check", sheet.number, told, sheet.number, buttons="fallout/needs/check.html")
