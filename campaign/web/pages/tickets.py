"""Only a POST spends a link from a notice or a letter, since messengers and mail scanners fetch links."""

from __future__ import annotations

from contextlib import suppress

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaign.core.games import GAMES
from campaign.core.held_seats import find_seat, remember
from campaign.core.links import seat_page
from campaign.engine.perform import writing
from campaign.engine.rates import TooOften
from campaign.notices import letters, tickets
from campaign.notices.models import EMAIL, Subscription
from campaign.notices.subscriptions import subscribe, unsubscribe, ways_back_to
from campaign.web.errors import refuse
from rules.refusal import Phrase, Refusal

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def _no_longer_works(request: HttpRequest) -> HttpResponse:
    return refuse(request, Refusal("bad_link", Phrase("This link has been used, or it no longer works.")), 404)


def _ask(request: HttpRequest, text: str, button: str = "", status: int = 200, **more: object) -> HttpResponse:
    return render(request, "notices/question.html", {"text": text, "button": button, **more}, status=status)


@get_or_post
def way_back(request: HttpRequest, token: str) -> HttpResponse:
    ticket = tickets.find(token, tickets.WAY_BACK)
    if ticket is None or ticket.seat is None:
        return _no_longer_works(request)
    seat, query = ticket.seat, ticket.details["query"]
    onward = redirect(f"{seat_page(seat)}?{query}" if query else seat_page(seat))
    if find_seat(request, seat.table_id, seat.number):
        return onward
    if request.method == "POST" and "again" not in request.POST and tickets.spend(ticket):
        return remember(onward, seat)

    game = GAMES[seat.table.game]
    if request.method == "POST" and "again" in request.POST:
        with suppress(TooOften):
            letters.send_ways_back(seat)
        return _ask(request, _("If this seat has Telegram or email linked, a way back has been sent there."), game=game)
    if request.method != "POST" and tickets.is_good(ticket):
        return _ask(request, seat.table.name, _("Continue as {name}").format(name=seat.name), game=game)
    again = _("Send me a new one") if ways_back_to(seat).exists() else ""
    return _ask(request, _("This link has been used, or it no longer works."), again, 410, name="again", game=game)


@get_or_post
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    ticket = tickets.find(token, tickets.ADDRESS, tickets.ACCOUNT)
    if ticket is None or not tickets.is_good(ticket):
        return _no_longer_works(request)
    address, seat = ticket.details["address"], ticket.seat
    if request.method != "POST":
        if seat:
            text = _("Send the notices of {name} at “{table}” to {address}?")
            return _ask(request, text.format(name=seat.name, table=seat.table.name, address=address), _("Confirm"))
        return _ask(request, _("Use {address} to reset your password?").format(address=address), _("Confirm"))
    try:
        with writing():
            if not tickets.spend(ticket):
                return _no_longer_works(request)
            if seat:
                subscribe(seat.table, seat, EMAIL, address, name=address[:120], language=ticket.details["language"])
            else:
                User.objects.filter(pk=ticket.details["user"]).update(email=address)
    except Refusal as refusal:
        return refuse(request, refusal)
    return _ask(request, _("The address is confirmed."))


@csrf_exempt  # a mail program posts here itself
@get_or_post
def stop(request: HttpRequest, token: str) -> HttpResponse:
    subscription = Subscription.objects.filter(token=token, channel=EMAIL)
    if not subscription.exists():
        return _ask(request, _("This address gets no notices from that table."), status=404)
    if request.method != "POST":
        return _ask(request, _("Stop the notices from this table?"), _("Unsubscribe"))
    unsubscribe(subscription)
    return _ask(request, _("This address gets no notices from that table."))
