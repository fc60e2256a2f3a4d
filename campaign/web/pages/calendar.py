"""The next session goes into a calendar as a file."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign.core.awaited import REMINDER
from campaign.core.hosts import public_url
from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.engine.breaks import BREAKS, USUAL_LENGTH, break_record
from campaign.models import Seat
from campaign.web.access import seated
from campaign.web.errors import refuse
from rules.refusal import Phrase, Refusal


@require_safe
@seated(*SEATED)
def next_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The file has no seat's link, since calendars are shared. A date that is moved replaces the earlier one."""
    from icalendar import Alarm, Calendar, Event  # It takes a while to load, and few requests need it.

    table, record = seat.table, break_record(TableState(seat.table))
    if record is None or (time := BREAKS.read(record).meeting) is None:
        return refuse(request, Refusal("no_date", Phrase("The next session has no date yet")), 404)
    event = Event.new(
        uid=f"shirma-{table.created:%Y%m%d%H%M%S%f}-{record.number}",
        stamp=timezone.now(),
        sequence=table.seq,
        summary=table.name,
        start=time,
        end=time + USUAL_LENGTH,
        url=f"{public_url(request)}/t/{table.pk}/",
    )
    alarm = Alarm.new(description=table.name)
    alarm.add("action", "DISPLAY")
    alarm.TRIGGER = -REMINDER
    event.add_component(alarm)
    calendar = Calendar.new(prodid="-//Shirma//EN", subcomponents=[event])
    disposition = 'attachment; filename="session.ics"'
    return HttpResponse(
        calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers={"Content-Disposition": disposition}
    )
