"""A stranger reads a table's pitch and applies, and later reads the GM's answer. Neither page shows the table."""

from __future__ import annotations

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign.actions.recruiting import APPLICATION_FIELDS
from campaign.core.dialects import in_dialect_of
from campaign.core.games import CHARACTER
from campaign.core.held_seats import cookie_name, held_seats, remember
from campaign.core.links import seat_link, seat_page
from campaign.core.state import TableState
from campaign.engine.applications import APPLICATIONS, STAGES, applications, build_fields, is_recruiting, pitch_of
from campaign.engine.perform import perform
from campaign.engine.rates import APPLYING
from campaign.engine.tables import arrive
from campaign.models import Seat, Table, new_token
from campaign.panels.common import FieldSpec
from campaign.web.access import seated
from campaign.web.errors import refuse
from campaign.web.form_arguments import arguments_in
from campaign.web.pages.lobby import MIN_JOIN_KEY
from rules.refusal import Phrase, Refusal
from sheets.models import stored
from sheets.words import explain


def _sent(request: HttpRequest, state: TableState) -> dict[str, Any]:
    given = arguments_in(request.POST)
    build = {name: given[name] for name in build_fields(state) if name in given}
    return {name: given.get(name, "") for name in APPLICATION_FIELDS} | {"build": build}


def _form(state: TableState, values: dict[str, Any]) -> dict[str, Any]:
    kind = state.game.kind(CHARACTER)
    build = stored(kind.in_full(kind.new(state.settings), state.settings)) | values.get("build", {})
    return {
        "table": state.table,
        "game": state.game,
        "fields": [FieldSpec(name, field, values.get(name, "")) for name, field in APPLICATION_FIELDS.items()],
        "steps": [
            (step, [FieldSpec(name, kind.fields[name], build.get(name, "")) for name in step.fields])
            for step in kind.steps(state.settings)
            if step.fields
        ],
    }


@require_http_methods(["GET", "HEAD", "POST"])
def pitch(request: HttpRequest, token: str) -> HttpResponse:
    table = Table.objects.filter(pitch_token=token, importing=False).first()
    if table is None or not is_recruiting(state := TableState(table)):
        return refuse(request, Refusal("bad_link", Phrase("This table is not looking for players now.")), 404)
    held = [seat for seat in held_seats(request) if seat.table_id == table.pk]
    if own := next((seat for seat in held if seat.role in (Seat.PLAYER, Seat.WAITING)), None):
        return redirect(seat_page(own))

    key, sent, refusal = request.POST.get("key", ""), {}, None
    if request.method == "POST":
        sent = _sent(request, state)
        try:
            APPLYING.count((table.pk, request.META.get("REMOTE_ADDR")))
            seat = arrive(table, "seat.apply", sent, key if len(key) >= MIN_JOIN_KEY else new_token())
        except Refusal as refused:
            refusal = refused
        else:
            return remember(redirect(seat_page(seat)), seat)
    with in_dialect_of(state.game):
        context = {"pitch": pitch_of(state), "key": new_token(), "cause": refusal and explain(refusal)}
        return render(
            request, "people/pitch.html", _form(state, sent) | context, status=refusal.status if refusal else 200
        )


def standing(request: HttpRequest, seat: Seat, refusal: Refusal | None = None) -> HttpResponse | None:
    """The result is None for someone who came by the join link, and has sent no application."""
    state = TableState(seat.table)
    if (record := applications(state).get(seat.number)) is None:
        return None
    application = APPLICATIONS.read(record)
    values = _sent(request, state) if refusal else stored(application) | {"name": seat.name}
    context = {
        "application": application,
        "stage": STAGES[application.stage],
        "link": seat_link(seat, request),
        "cause": refusal and explain(refusal),
    }
    return render(
        request, "people/standing.html", _form(state, values) | context, status=refusal.status if refusal else 200
    )


@require_POST
@seated(Seat.WAITING)
def change(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        if "withdraw" in request.POST:
            perform(seat, "seat.withdraw", {})
            response = redirect("home")
            response.delete_cookie(cookie_name(seat.table_id, seat.number), samesite="Lax")
            return response
        perform(seat, "seat.apply", _sent(request, TableState(seat.table)))
    except Refusal as refusal:
        return standing(request, seat, refusal) or refuse(request, refusal)
    return redirect(seat_page(seat))
