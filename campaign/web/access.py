"""This check stands in front of every view under a seat's address."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.core.held_seats import _SEATS, find_seat
from campaign.engine.perform import Unseated
from campaign.engine.tables import OWNER
from campaign.models import Seat
from campaign.web.errors import refuse
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import MAX_ID
from sheets.settings import secret_rows_offered


class SignedOut(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__("signed_out", Phrase("You are not signed in. Sign in, or open the GM's link again."))


def _looked_through(gm: Seat, player: int) -> Seat | None:
    if not gm.is_gm or player > MAX_ID:
        return None
    return _SEATS.filter(table_id=gm.table_id, number=player, role=Seat.PLAYER).first()


SeatView = Callable[Concatenate[HttpRequest, Seat, ...], HttpResponse]


def seated(*roles: str) -> Callable[[SeatView], Callable[..., HttpResponse]]:
    """A view under a seat's address gets that seat, if this browser holds it.

    Under `as/<player>/`, a GM's address gives the view that player's seat. Only routes that change nothing are there.
    """

    def decorate(view: SeatView) -> Callable[..., HttpResponse]:
        @wraps(view)
        def checked(request: HttpRequest, table_id: int, number: int, **rest: Any) -> HttpResponse:
            seat = find_seat(request, table_id, number)
            if seat is None:
                is_signed_out = number == OWNER and not request.user.is_authenticated
                return refuse(request, SignedOut() if is_signed_out else Unseated(), status=403)
            if "player" in rest:
                seat = _looked_through(seat, rest.pop("player"))
            if seat is None or seat.role not in roles:
                return refuse(request, Forbidden("not_allowed", Phrase("This seat cannot do this.")))
            with in_dialect_of(GAMES[seat.table.game]), secret_rows_offered(seat.is_gm):
                return view(request, seat, **rest)

        return checked

    return decorate
