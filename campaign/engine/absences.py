"""A player may be away until some time. The table then does not wait for them."""

from __future__ import annotations

from datetime import datetime

from django.utils import timezone
from msgspec import Struct

from campaign.core.state import TableState
from campaign.engine.records import RecordKind


class Absence(Struct, frozen=True):
    seat: int
    until: datetime
    order: str = ""  # Only the GM and this seat may read it.


ABSENCES = RecordKind("away", Absence)
GOING_AWAY = "seat.away"


def absent(state: TableState) -> dict[int | None, Absence]:
    """The absences that have not run out are given by seat."""
    every = map(ABSENCES.read, ABSENCES.open(state))
    return {one.seat: one for one in every if one.until > timezone.now()}
