"""A browser holds seats by a cookie for each link that it has opened, or by its account."""

from __future__ import annotations

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaign.core import queries
from campaign.models import Seat, Table
from sheets.fields import MAX_ID

_TOKEN = re.compile(r"[\w-]{16,40}", re.ASCII)
_RANKS = {Seat.GM: 0, Seat.SCREEN: 2}
_SEATS = Seat.objects.filter(removed=False).select_related("table")


def seat_by_token(token: str) -> Seat | None:
    seat = queries.first(Seat, token=token, removed=False) if _TOKEN.fullmatch(token) else None
    table = queries.first(Table, id=seat.table_id) if seat else None
    if seat is None or table is None:
        return None
    seat.table = table
    return seat


def cookie_name(table_id: int, number: int) -> str:
    return f"seat-{table_id}-{number}"


def held_seats(request: HttpRequest) -> list[Seat]:
    """The newest tables come first, and at each table the GM's seats do."""
    tokens = [token for name, token in request.COOKIES.items() if name.startswith("seat-") and _TOKEN.fullmatch(token)]
    seats = _SEATS.filter(token__in=tokens)
    if request.user.is_authenticated:
        seats |= _SEATS.filter(user=request.user)
    return sorted(seats, key=lambda seat: (seat.table.archived, -seat.table_id, _RANKS.get(seat.role, 1), -seat.number))


def find_seat(request: HttpRequest, table_id: int, number: int | None) -> Seat | None:
    if number is None:
        return next((seat for seat in held_seats(request) if seat.table_id == table_id), None)
    seat = seat_by_token(request.COOKIES.get(cookie_name(table_id, number), ""))
    if seat and (seat.table_id, seat.number) == (table_id, number):
        return seat
    if request.user.is_authenticated and max(table_id, number) <= MAX_ID:
        return _SEATS.filter(table_id=table_id, number=number, user=request.user).first()
    return None


def came_by_link(request: HttpRequest, seat: Seat) -> bool:
    return request.COOKIES.get(cookie_name(seat.table_id, seat.number)) == seat.token


def remember(response: HttpResponse, seat: Seat) -> HttpResponse:
    response.set_cookie(
        cookie_name(seat.table_id, seat.number),
        seat.token,
        max_age=settings.COOKIE_AGE,
        secure=settings.SHIRMA_HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response
