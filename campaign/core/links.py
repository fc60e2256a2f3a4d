from __future__ import annotations

from django.http import HttpRequest
from django.urls import reverse

from campaign.core.hosts import public_url
from campaign.models import Seat, Table


def seat_link(seat: Seat, request: HttpRequest | None = None) -> str:
    return public_url(request) + reverse("seat_link", args=[seat.token])


def join_link(table: Table, request: HttpRequest | None = None) -> str:
    return public_url(request) + reverse("join", args=[table.join_token])


def seat_page(seat: Seat) -> str:
    return reverse("seat", args=[seat.table_id, seat.number])


def chronicle_link(table: Table, request: HttpRequest | None = None) -> str:
    return f"{public_url(request)}/c/{table.chronicle_token}/"


def pitch_link(table: Table, request: HttpRequest | None = None) -> str:
    return public_url(request) + reverse("pitch", args=[table.pitch_token])
