"""Links and QR codes are shown on request."""

from __future__ import annotations

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from campaign.actions.seats import may_manage
from campaign.core import links
from campaign.core.hosts import PICKED, is_local, is_loopback, offered_urls, public_url
from campaign.core.state import TableState
from campaign.engine.actions import GM, SEATED
from campaign.engine.applications import is_recruiting
from campaign.models import Seat
from campaign.web.access import seated


def _shown(link: str) -> dict[str, object]:
    qr = segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return {"link": link, "qr": mark_safe(qr), "loopback": is_loopback(link), "local": is_local(link)}


@require_safe
@seated(*GM)
def invite(request: HttpRequest, seat: Seat) -> HttpResponse:
    offered, picked = offered_urls(), request.GET.get("address", "")
    if picked:
        request.COOKIES[PICKED] = picked
    url = public_url(request)
    context = {
        "joining": TableState(seat.table).settings["joining"],
        "address": url,
        "addresses": offered if url in offered else {url: "", **offered},
        "is_picking": bool(picked),
        **_shown(links.join_link(seat.table, request)),
    }
    response = render(request, "table/invite.html", context)
    if picked in offered:  # so that the players' own links and the shared screen's follow it
        response.set_cookie(PICKED, picked, max_age=settings.COOKIE_AGE, httponly=True, samesite="Lax")
    return response


@require_safe
@seated(*GM)
def seat_link(request: HttpRequest, seat: Seat, other: int) -> HttpResponse:
    shown = next((one for one in TableState(seat.table).seats if one.number == other), None)
    if shown is None or not may_manage(seat, shown):
        raise Http404
    return render(request, "table/seat_link.html", {"other": shown, **_shown(links.seat_link(shown, request))})


@require_safe
@seated(*GM)
def pitch_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not is_recruiting(TableState(seat.table)):
        return HttpResponse()
    return render(request, "people/pitch_link.html", _shown(links.pitch_link(seat.table, request)))


@require_safe
@seated(*SEATED)
def own_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "table/seat_link.html", {"other": seat, **_shown(links.seat_link(seat, request))})


@require_safe
@seated(*GM)
def all_links(request: HttpRequest, seat: Seat) -> HttpResponse:
    players = [one for one in TableState(seat.table).seats if one.role == Seat.PLAYER]
    return render(request, "table/links.html", {"links": [(one, links.seat_link(one, request)) for one in players]})
