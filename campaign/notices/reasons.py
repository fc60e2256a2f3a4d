"""These rules decide what a seat, or a table's feed, has a reason to be told."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import timezone

from campaign.actions.nudges import NUDGE as NUDGING
from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.awaited import awaited_by
from campaign.models import Entry, Seat
from campaign.notices.kinds import DEADLINE, MENTION, NUDGE, OWN_DOING, WHISPER, kind_of_awaited
from campaign.notices.mentions import mentions


@dataclass(frozen=True)
class Reason:
    """A reason holds for as long as something is awaited."""

    kind: str
    key: str
    awaited: Awaited


def standing_reasons(state: TableState, seat: Seat) -> Iterator[Reason]:
    now, seen = timezone.now(), set()
    for one in awaited_by(state, seat):
        if one.kind in OWN_DOING or one.key in seen:
            continue
        seen.add(one.key)
        yield Reason(kind_of_awaited(one.kind, is_gm=seat.is_gm), one.key, one)
        if one.deadline and one.deadline.reminder <= now < one.deadline.time:
            yield Reason(DEADLINE, f"{one.key} by {one.deadline.time:%Y-%m-%d %H:%M:%S}", one)


def kind_of_entry(state: TableState, viewer: Viewer, entry: Entry) -> str:
    """The kind is empty if this entry is no reason for a notice to this seat."""
    if entry.seat == viewer.seat or entry.undone_by or not viewer.hears(entry) or "reveals" in entry.public:
        return ""
    if entry.message == NUDGING.id:
        return "" if viewer.is_gm else NUDGE
    if kind := state.game.news_for(state, viewer, entry):
        return kind
    # The GM reads every whisper, but is told only of those that are for nobody else.
    if "to" in entry.public and entry.view and not (viewer.is_gm and entry.public["to"]):
        return WHISPER
    return MENTION if mentions(state, viewer, entry) else ""


def is_for_the_feed(state: TableState, entry: Entry, *, with_rolls: bool) -> bool:
    if entry.undone_by or not state.onlooker().hears(entry):
        return False
    return entry.message in state.game.announced or (with_rolls and entry.roll is not None)
