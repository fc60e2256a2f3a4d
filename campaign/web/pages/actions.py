"""A page sends its actions here."""

from __future__ import annotations

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaign.core.held_seats import came_by_link, remember
from campaign.engine.actions import SEATED
from campaign.engine.arguments import bind
from campaign.engine.perform import perform, permitted, run
from campaign.engine.play import Play
from campaign.engine.stale_previews import as_rehearsed, preview_digest
from campaign.log.cards import values_for, write
from campaign.models import Seat
from campaign.panels.updates import answer_to_tap
from campaign.web.access import seated
from campaign.web.errors import json_answer, json_refusal, refuse
from campaign.web.form_arguments import arguments_in
from rules.refusal import Forbidden, Phrase, Refusal


@require_POST
@seated(*SEATED)
def do(request: HttpRequest, seat: Seat, action: str) -> HttpResponse:
    return perform_for_a_page(request, seat, action, arguments_in(request.POST))


def perform_for_a_page(request: HttpRequest, seat: Seat, action: str, arguments: dict[str, Any]) -> HttpResponse:
    try:
        done = perform(seat, action, arguments, request.headers.get("Idempotency-Key", ""))
    except Refusal as refusal:
        return json_refusal(refusal, 403 if refusal.status == 401 else None)
    response = json_answer(answer_to_tap(done.entry))
    # A GM who revokes their own link stays seated in the browser that did it.
    if action == "seat.revoke" and came_by_link(request, seat):
        remember(response, done.play.get(Seat, seat.number) or seat)
    return response


@require_POST
@seated(Seat.PLAYER)
def only_looking(request: HttpRequest, seat: Seat, action: str) -> HttpResponse:
    return json_refusal(
        Forbidden("only_looking", Phrase("You are only looking. To act for this player, use the dashboard."))
    )


@require_safe
@seated(*SEATED)
def preview(request: HttpRequest, seat: Seat, action: str) -> HttpResponse:
    """A preview shows what an action would do. Nothing is saved."""
    play, arguments = Play(seat.table, seat), arguments_in(request.GET)
    try:
        chosen = permitted(seat, seat.table, action)
        if chosen.preview:
            return HttpResponse(chosen.preview(play, bind(play, chosen, arguments, partial=True)))
        if not chosen.rehearsed:
            raise Forbidden("no_preview", Phrase("This action has no preview."))
        entry = run(play, chosen, arguments)
    except Refusal as refusal:
        return refuse(request, refusal)
    card = write(entry.message, values_for(entry, play.actor), play.game)
    return render(request, "table/rehearsal.html", {"card": card, "promise": preview_digest(as_rehearsed(play, entry))})
