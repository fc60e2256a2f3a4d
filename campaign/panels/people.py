"""These pages say who is away or silent, and who applies to play."""

from __future__ import annotations

from django.db.models import Max
from django.http import QueryDict

from campaign.actions.recruiting import PITCH_FIELDS
from campaign.core.games import CHARACTER
from campaign.core.state import TableState
from campaign.engine.absences import absent
from campaign.engine.actions import PLAYER
from campaign.engine.applications import (
    APPLICATIONS,
    STAGES,
    Application,
    applications,
    body_applied_with,
    build_fields,
    is_recruiting,
    pitch_of,
)
from campaign.engine.stale_previews import preview_digest
from campaign.log.edits import value_lines
from campaign.models import Entry, Seat
from campaign.panels.common import FieldSpec, groups
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from rules.refusal import Refusal
from sheets.words import explain


def _attendance(page: OpenPage, query: QueryDict) -> Context:
    """Whoever has been silent the longest comes first."""
    state, away = page.state, absent(page.state)
    entries = Entry.objects.filter(table=state.table).order_by()
    last = dict(entries.values_list("seat").annotate(Max("time")))
    players = sorted(state.find(Seat, role=Seat.PLAYER), key=lambda seat: last.get(seat.number, state.table.created))
    return {"players": [(seat, last.get(seat.number), away.get(seat.number)) for seat in players]}


def _remarks(state: TableState, application: Application) -> list[str]:
    kind = state.game.kind(CHARACTER)
    try:
        return kind.tell(kind.excess(body_applied_with(state, application.build), state.settings))
    except Refusal as refusal:  # The rules have changed since.
        return [explain(refusal)]


def _recruiting(page: OpenPage, query: QueryDict) -> Context:
    state, pitch = page.state, pitch_of(page.state)
    sent = sorted(map(APPLICATIONS.read, applications(state).values()), key=lambda one: [*STAGES].index(one.stage))
    values = {"text": pitch.text, "pace": pitch.pace, "places": pitch.places, "shown": is_recruiting(state)}
    return {
        "fields": [FieldSpec(name, field, values[name]) for name, field in PITCH_FIELDS.items()],
        "is_published": is_recruiting(state),
        "groups": groups(page),
        "applications": [
            {
                "sent": one,
                "promise": preview_digest(one.as_promised),
                "seat": state.get(Seat, one.seat),
                "stage": STAGES[one.stage],
                "build": value_lines(one.build, build_fields(state)),
                "remarks": _remarks(state, one),
            }
            for one in sent
        ],
    }


PEOPLE_PAGES = {
    "attendance": GamePage("people/attendance.html", _attendance),
    "away": GamePage(
        "people/away.html", lambda page, query: {"absence": absent(page.state).get(page.seat.number)}, PLAYER
    ),
    "recruiting": GamePage("people/recruiting.html", _recruiting),
}
