"""A game's own fragment may be drawn from text that is too long for an address, such as a paste. Nothing is saved."""

from __future__ import annotations

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.models import Seat
from campaign.panels.open_page import OpenPage
from campaign.web.access import seated


@require_POST
@seated(*SEATED)
def read(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    state = TableState(seat.table)
    found = state.game.pages.get(name)
    if found is None:
        raise Http404
    if seat.role not in found.roles:
        raise PermissionDenied
    opened = OpenPage(state, seat, state.viewer(seat), None)
    return render(request, found.template, {**opened.context(), **found.context(opened, request.POST)})
