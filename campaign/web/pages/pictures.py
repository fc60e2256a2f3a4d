"""Pictures are sent and fetched here, and the GM has a page that frees them."""

from __future__ import annotations

import hashlib

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.cache import get_conditional_response
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from campaign.actions.handouts import HANDOUTS
from campaign.actions.preparations import PREPARED
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.actions import GM, SEATED, WATCHING
from campaign.models import Entry, Seat
from campaign.pictures.access import may_fetch, on_the_table
from campaign.pictures.decoding import MAX_MEGABYTES
from campaign.pictures.store import TABLE_MEGABYTES, bytes_used, pictures_of
from campaign.prose.pictures import pictures_in
from campaign.story.chronicle import Chronicle
from campaign.story.uploads import upload
from campaign.web.access import seated
from campaign.web.errors import json_answer, json_refusal
from campaign.web.pages.story import by_open_link
from rules.files import MEGABYTE, check_size
from rules.refusal import Refusal
from sheets.fields import number_in


def take_picture(request: HttpRequest, seat: Seat) -> dict[str, int]:
    check_size(number_in(request.headers.get("Content-Length")) or 0, MAX_MEGABYTES)
    return {"picture": upload(seat, request.read(MAX_MEGABYTES * MEGABYTE + 1))}


def give_picture(request: HttpRequest, state: TableState, viewer: Viewer, number: int) -> HttpResponse:
    """A picture that this seat may not see gets the answer that a missing one does."""
    column = "thumbnail" if "small" in request.GET else "image"
    is_allowed = number_in(number) is not None and may_fetch(state, viewer, number)
    data = pictures_of(state.table).filter(number=number).values_list(column, flat=True).first() if is_allowed else None
    if not data and is_allowed and not request.path.startswith("/api/"):
        return redirect(static("art/deleted.svg"))  # Old posts still name a picture that the GM has deleted.
    if not data:
        raise Http404
    tag = f'"{hashlib.md5(data, usedforsecurity=False).hexdigest()}"'
    # A browser asks each time, since the picture may have been taken back.
    headers = {"ETag": tag, "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    response = HttpResponse(bytes(data), content_type="image/webp", headers=headers)
    return get_conditional_response(request, etag=tag, response=response) or response


@require_POST
@seated(*SEATED)
def send(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        return json_answer(take_picture(request, seat))
    except Refusal as refusal:
        return json_refusal(refusal)


@require_safe
@seated(*WATCHING)
def fetch(request: HttpRequest, seat: Seat, picture: int) -> HttpResponse:
    state = TableState(seat.table)
    return give_picture(request, state, state.viewer(seat), picture)


@by_open_link
def open_fetch(request: HttpRequest, chronicle: Chronicle, picture: int) -> HttpResponse:
    return give_picture(request, chronicle.state, chronicle.viewer, picture)


def _in_use(state: TableState, gm: Viewer) -> set[int | None]:
    in_entries = Entry.objects.filter(table=state.table, pictures__gt="", undone_by=None)
    used = {int(number) for listed in in_entries.values_list("pictures", flat=True) for number in listed.split()}
    kept = [record.state for record in HANDOUTS.open(state)]
    in_texts = (number for one in kept for number in pictures_in(one.get("text", "")))
    used = used.union(*(PREPARED.read(record).pictures for record in PREPARED.open(state)))
    return {*used, *on_the_table(state, gm), *in_texts, *(one.get("picture") for one in kept)}


@require_safe
@ensure_csrf_cookie
@seated(*GM)
def album(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    used, names = _in_use(state, state.viewer(seat)), {one.number: one.name for one in state.seats}
    rows = pictures_of(seat.table).order_by("-size").values_list("number", "size", "seat")
    context = {
        "table": seat.table,
        "game": state.game,
        "used": bytes_used(seat.table),
        "room": TABLE_MEGABYTES * MEGABYTE,
        "pictures": [
            {"id": number, "size": size, "by": names.get(sender, ""), "in_use": number in used}
            for number, size, sender in rows
        ],
    }
    return render(request, "story/album.html", context)
