"""A break lasts from the end of one session to the start of the next. After the last one, players write epilogues."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.utils import timezone
from msgspec import Struct

from campaign.core.awaited import REMINDER
from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.engine.records import RecordKind
from campaign.models import Record
from sheets.models import Sheet

USUAL_LENGTH = timedelta(hours=4)  # of a session


class Break(Struct, frozen=True):
    ended: int | None = None  # the entry that ended the session, and has the recap
    next: datetime | None = None
    is_the_end: bool = False

    @property
    def meeting(self) -> datetime | None:
        """The date stays on show for latecomers."""
        return self.next if self.next and self.next + USUAL_LENGTH > timezone.now() else None

    @property
    def reminder(self) -> datetime | None:
        return self.next and self.next - REMINDER


class Epilogue(Struct, frozen=True):
    """Its text is in the entry that made the record."""


BREAKS = RecordKind("break", Break, one_at_a_time=True)
EPILOGUES = RecordKind("epilogue", Epilogue, one_at_a_time=True)


def break_record(state: TableState) -> Record | None:
    return next(iter(BREAKS.open(state)), None)


def break_of(state: TableState) -> Break:
    return next(map(BREAKS.read, BREAKS.open(state)), Break())


def owing_epilogues(state: TableState) -> list[Sheet]:
    """Each player is asked once, for the character whom they play or played last."""
    record = break_record(state)
    if record is None or not BREAKS.read(record).is_the_end:
        return []
    played = [sheet for sheet in state.sheets if sheet.kind == CHARACTER and sheet.seat]
    written = {one.sheet for one in EPILOGUES.all(state, parent=record.number)}
    done = {sheet.seat for sheet in played if sheet.number in written}
    last = {sheet.seat: sheet for sheet in sorted(played, key=lambda sheet: not sheet.retired)}
    return [sheet for seat, sheet in last.items() if seat not in done]
