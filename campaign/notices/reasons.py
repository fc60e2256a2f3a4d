"""These rules decide what a seat, or a table's feed, has a reason to be told."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.actions.nudges import NUDGE as NUDGING
from campaign.core.awaited import Awaited, Deadline
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.absences import absent
from campaign.engine.awaited import awaited_by
from campaign.engine.breaks import break_of
from campaign.models import Entry, Seat
from campaign.notices.kinds import DEADLINE, MENTION, NUDGE, OWN_DOING, SESSION, WHISPER, kind_of_awaited
from campaign.notices.mentions import mentions


@dataclass(frozen=True)
class Reason:
    """A reason holds for as long as something is awaited."""

    kind: str
    key: str
    awaited: Awaited


def standing_reasons(state: TableState, seat: Seat) -> Iterator[Reason]:
    if seat.number in absent(state):
        return
    now, seen = timezone.now(), set()
    between = break_of(state)
    if between.next and between.reminder and between.reminder <= now < between.next and not state.table.archived:
        meeting = Awaited(SESSION, 0, _("The next session is about to begin."), deadline=Deadline(now, between.next))
        yield Reason(SESSION, f"{SESSION} at {between.next:%Y-%m-%d %H:%M:%S}", meeting)
    for one in awaited_by(state, seat):
        if one.kind in OWN_DOING or one.key in seen:
            continue
        seen.add(one.key)
        yield Reason(kind_of_awaited(one.kind, is_gm=seat.is_gm), one.key, one)
        if one.deadline and one.deadline.reminder <= now < one.deadline.time:
            yield Reason(DEADLINE, f"{one.key} by {one.deadline.time:%Y-%m-%d %H:%M:%S}", one)


def moments_of_change(state: TableState) -> Iterator[datetime | None]:
    """At these times the standing reasons change with no entry."""
    for deadline in state.game.deadlines(state):
        yield from (deadline.reminder, deadline.time)
    yield break_of(state).reminder
    yield from (absence.until for absence in absent(state).values())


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
