"""The chronicle has these pages and downloads, and the forms that write to it."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from campaign.actions.deaths import farewell_for, the_fallen
from campaign.actions.posts import EDIT, RECAPS, editable_text
from campaign.core.dialects import in_dialect_of
from campaign.core.held_seats import find_seat
from campaign.core.links import chronicle_link, seat_page
from campaign.core.state import TableState
from campaign.core.viewer import ALL
from campaign.engine.actions import GM, SEATED
from campaign.engine.perform import Unseated
from campaign.engine.play import Play
from campaign.engine.stale_previews import preview_digest
from campaign.log.entries import entries
from campaign.models import Entry, Seat, Table
from campaign.panels.open_page import OpenPage
from campaign.panels.story import leaf_asked_for, post_form
from campaign.prose.forums import DIALECTS
from campaign.prose.html import as_html
from campaign.story.chronicle import Chronicle
from campaign.story.downloads import EXTENSIONS, as_file
from campaign.story.read_marks import mark_read, read_up_to, unread
from campaign.web.access import seated
from campaign.web.errors import refuse
from campaign.web.pages.files import as_download
from rules.refusal import Refusal
from sheets.fields import MAX_POST, number_in
from sheets.models import Sheet

MOST_VERSIONS = 20
BookView = Callable[Concatenate[HttpRequest, Chronicle, ...], HttpResponse]


def _chronicle(seat: Seat) -> Chronicle:
    state = TableState(seat.table)
    return Chronicle(state, state.viewer(seat))


def by_open_link(view: BookView) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def checked(request: HttpRequest, token: str, **rest: Any) -> HttpResponse:
        table = Table.objects.filter(chronicle_token=token, importing=False).first()
        if table is None:
            raise Http404
        state = TableState(table)
        with in_dialect_of(state.game):
            response = view(request, Chronicle(state, state.onlooker()), **rest)
        response["X-Robots-Tag"] = "noindex"
        return response

    return checked


def _pages(request: HttpRequest, chronicle: Chronicle, seat: Seat | None) -> HttpResponse:
    read = number_in(request.GET.get("read"))
    if read is None and seat:
        read = read_up_to(seat).get(Entry.STORY)
    context = {
        "book": leaf_asked_for(chronicle, request.GET.dict(), read),
        "table": chronicle.state.table,
        "game": chronicle.state.game,
        "gm": chronicle.viewer.is_gm,
        "me": seat,
    }
    return render(request, "story/leaf.html" if seat else "story/book.html", context)


@require_safe
@seated(*SEATED)
def pages(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _pages(request, _chronicle(seat), seat)


@by_open_link
def open_pages(request: HttpRequest, chronicle: Chronicle) -> HttpResponse:
    if "contents" in request.GET:
        shown = {"table": chronicle.state.table, "game": chronicle.state.game, "chapters": chronicle.contents()}
        return render(request, "story/book.html", shown | {"shows_contents": True})
    return _pages(request, chronicle, None)


@require_safe
@seated(*SEATED)
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    chronicle = _chronicle(seat)
    context = {
        "chapters": chronicle.contents(),
        "me": seat,
        "gm": seat.is_gm,
        "dialects": DIALECTS,
        "has_recap": bool(RECAPS.open(chronicle.state)),
    }
    return render(request, "story/contents.html", context)


@require_safe
@seated(*GM)
def sharing(request: HttpRequest, seat: Seat) -> HttpResponse:
    link = chronicle_link(seat.table, request) if seat.table.chronicle_token else ""
    return render(request, "story/sharing.html", {"link": link})


def _download(request: HttpRequest, chronicle: Chronicle, markup: str) -> HttpResponse:
    dialect = request.GET.get("dialect", "")
    if markup not in EXTENSIONS or dialect not in ("", *DIALECTS):
        raise Http404
    return as_download(as_file(chronicle, markup, dialect), f"{chronicle.state.table.name}.{EXTENSIONS[markup]}")


@require_safe
@seated(*SEATED)
def download(request: HttpRequest, seat: Seat, markup: str) -> HttpResponse:
    chronicle = _chronicle(seat)
    if "open" in request.GET:
        chronicle.viewer = chronicle.state.onlooker()
    return _download(request, chronicle, markup)


open_download = by_open_link(_download)


@require_safe
def find_post(request: HttpRequest, table_id: int, seq: int) -> HttpResponse:
    """A post's link names no seat, so it works for everyone at the table."""
    seat = find_seat(request, table_id, None)
    if seat is None:
        return refuse(request, Unseated(), 403)
    return redirect(f"{seat_page(seat)}?tab=story&view=story&at={seq}")


@require_POST
@seated(*SEATED)
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    view, seq = request.POST.get("view"), number_in(request.POST.get("seq"))
    if view in (Entry.STORY, Entry.TALK) and seq is not None:
        mark_read(seat, view, seq)
        left = unread(seat.table, TableState(seat.table).viewer(seat), view, read_up_to(seat)[view])
        return HttpResponse(str(left), content_type="text/plain")
    return HttpResponse(status=204)


@require_POST
@seated(*SEATED)
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    return HttpResponse(as_html(request.POST.get("text", "")[: 2 * MAX_POST]))


@require_safe
@ensure_csrf_cookie
@seated(*SEATED)
def writing(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    page = OpenPage(state, seat, state.viewer(seat), number_in(request.GET.get("sheet")))
    return render(request, "story/post_form.html", page.context() | post_form(page))


@require_safe
@seated(*SEATED)
def editing(request: HttpRequest, seat: Seat) -> HttpResponse:
    play = Play(seat.table, seat)
    try:
        entry = play.entry_at(number_in(request.GET.get("entry")) or 0)
        text = entry.public.get(editable_text(play, entry), "")
    except Refusal as refusal:
        return refuse(request, refusal)
    edits = entries(seat.table).filter(play.actor.heard(), seq__gt=entry.seq, message=EDIT.id, public__entry=entry.seq)
    context = {
        "entry": entry,
        "text": text,
        "promise": preview_digest(text),
        "versions": [(one.time, one.public["was"]) for one in edits.order_by("-seq")[:MOST_VERSIONS]],
        "can_pin": seat.is_gm and entry.audience == ALL,
    }
    return render(request, "story/edit_form.html", context)


@require_safe
@seated(*SEATED)
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The page shows one person, or else the roll of the fallen."""
    state = TableState(seat.table)
    viewer, fallen = state.viewer(seat), the_fallen(state, state.viewer(seat))
    if "sheet" in request.GET:
        sheet = state.get(Sheet, number_in(request.GET["sheet"]))
        if sheet is None or not viewer.knows(sheet):
            raise Http404
        shown = [sheet]
    else:
        shown = fallen
    listed = [
        {
            "name": one.shown_name,
            "portrait": one.portrait,
            "bio": one.bio,
            "farewell": farewell_for(state, viewer, one) if one in fallen else None,
        }
        for one in shown
    ]
    return render(request, "story/people.html", {"people": listed})
