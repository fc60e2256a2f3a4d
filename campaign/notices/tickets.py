"""A ticket works once. One that was made for a seat ends when that seat's link is revoked."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign.core.hosts import public_url
from campaign.engine.perform import writing
from campaign.models import Seat
from campaign.notices.models import Ticket

WAY_BACK, CHAT, FEED, ADDRESS, ACCOUNT, ROLL = "way back", "chat", "feed", "address", "account", "roll"
AN_HOUR, TWO_DAYS = timedelta(hours=1), timedelta(days=2)


def issue(purpose: str, seat: Seat | None, lifetime: timedelta = AN_HOUR, **details: Any) -> Ticket:
    expires, links = timezone.now() + lifetime, seat.links if seat else 0
    with writing():
        return Ticket.objects.create(purpose=purpose, seat=seat, links=links, details=details, expires=expires)


def find(token: str, *purposes: str) -> Ticket | None:
    """A used or expired ticket is found too, but not one of a seat that has been revoked or removed."""
    tickets = Ticket.objects.select_related("seat__table").filter(purpose__in=purposes)
    ticket = tickets.filter(token=token).first() if token.isascii() and token.isprintable() else None
    if ticket and ticket.seat and (ticket.seat.removed or ticket.seat.links != ticket.links):
        return None
    return ticket


def is_good(ticket: Ticket) -> bool:
    return not ticket.used and ticket.expires > timezone.now()


def spend(ticket: Ticket) -> bool:
    """Of two who try at once, one gets it."""
    with writing():
        return is_good(ticket) and bool(Ticket.objects.filter(pk=ticket.pk, used=False).update(used=True))


def way_back(seat: Seat, lifetime: timedelta = AN_HOUR, query: str = "") -> str:
    return f"{public_url()}/back/{issue(WAY_BACK, seat, lifetime, query=query).token}"
