"""These views draw the player's page, the GM's dashboard, and what they fetch."""

from __future__ import annotations

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from campaign.core.dialects import plain_language
from campaign.core.games import GAMES
from campaign.core.held_seats import came_by_link, remember
from campaign.core.state import TableState
from campaign.core.table_settings import table_fields
from campaign.engine.actions import GM, SEATED, WATCHING
from campaign.log.bookmarks import bookmark_at, place_of
from campaign.log.card_html import older_open_cards, page_of_cards
from campaign.models import Entry, Seat
from campaign.notices.subscriptions import dropped_for, follow_language
from campaign.panels.first_paint import first_paint
from campaign.panels.layout import SHARED_PAGES
from campaign.panels.open_page import OpenPage
from campaign.panels.updates import entries_after, update_for
from campaign.web.access import seated
from campaign.web.errors import json_answer
from campaign.web.pages.applying import standing
from sheets.fields import MAX_LINE, AnyObject, number_in

YOUNG_TABLE = 100  # entries


def _opened(request: HttpRequest, seat: Seat) -> OpenPage:
    state = TableState(seat.table)
    return OpenPage(state, seat, state.viewer(seat), number_in(request.GET.get("sheet")))


def _is_new_here(request: HttpRequest, seat: Seat) -> bool:
    """A GM with an account gets pointers at a table that has hardly been played, until they are dismissed."""
    is_young = seat.table.seq < YOUNG_TABLE and seat.table.day == 1
    return seat.user_id is not None and is_young and "pointers" not in request.COOKIES


def _is_looking(request: HttpRequest) -> bool:
    """The GM may be looking at the table as this player."""
    return request.resolver_match is not None and "player" in request.resolver_match.kwargs


@require_safe
@ensure_csrf_cookie
@seated(*WATCHING, Seat.WAITING)
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.role == Seat.WAITING:
        status = 202 if "waiting" in request.GET else 200  # for the page's own question: is it still so?
        shown = {"seat": seat, "table": seat.table, "game": GAMES[seat.table.game]}
        response = standing(request, seat) or render(request, "table/waiting.html", shown, status=status)
    else:
        opened = _opened(request, seat)
        painted = first_paint(opened, request.GET.dict())
        context = {
            **opened.context(),
            **painted,
            "page": opened,
            "looking": _is_looking(request),
            "bookmark": bookmark_at(seat.table, seat.table.seq),
            "kept": older_open_cards(opened.state, opened.viewer, painted["log"]["before"]),
            "by_link": came_by_link(request, seat),
            "pointers": _is_new_here(request, seat),
        }
        if seat.table.subscribed and not _is_looking(request):
            follow_language(seat, plain_language())
            context["has_dropped_channel"] = dropped_for(seat).exists()
        response = render(request, f"table/{seat.role}.html", context)
    if came_by_link(request, seat):
        return remember(response, seat)
    request.session.modified = True  # renews the account's cookie
    return response


@require_safe
@seated(*WATCHING)
def update(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A page that saw a gap or has no socket gets here what a socket would have brought."""
    after = place_of(seat.table, number_in(request.GET.get("after")) or 0, request.GET.get("bookmark"))
    news = entries_after(seat.table, after)
    found = update_for(_opened(request, seat), after, news, redraw="redraw" in request.GET)
    if _is_looking(request):
        found.pop("taps", None)
    return json_answer(found)


@require_safe
@seated(*SEATED)
def log(request: HttpRequest, seat: Seat) -> HttpResponse:
    query, before = request.GET.get("q", "").strip()[:MAX_LINE], number_in(request.GET.get("before"))
    viewer, sheet = TableState(seat.table).viewer(seat), number_in(request.GET.get("sheet"))
    if sheet is not None and not viewer.is_gm and sheet not in viewer.sheets:
        raise PermissionDenied
    view = Entry.TALK if request.GET.get("view") == Entry.TALK else ""
    if not query and not view and before is None and sheet is None:
        return HttpResponse()  # the search was cleared, and the live log is already on the page
    found = page_of_cards(seat.table, viewer, before=before, query=query, sheet=sheet, view=view)
    return render(request, "table/log_page.html", {"log": found, "first": before is None and not view})


@require_safe
@ensure_csrf_cookie
@seated(*GM)
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    state, table = TableState(seat.table), seat.table
    values = state.settings | {"name": table.name, "day": table.day}
    sections: dict[str, list[Any]] = {}
    for name, field in table_fields(state.game).items():
        if not isinstance(field, AnyObject):  # Its game has a page for it.
            sections.setdefault(str(getattr(field, "section", "")), []).append((name, field, values[name]))
    context = {
        "table": table,
        "game": state.game,
        "sections": sections.items(),
        "owner": seat.owner,
    }
    return render(request, "table/settings.html", context)


@require_safe
@ensure_csrf_cookie
@seated(*SEATED)
def game_page(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    opened = _opened(request, seat)
    found = opened.state.game.pages.get(name) or SHARED_PAGES.get(name)
    if found is None:
        raise Http404
    if seat.role not in found.roles:
        raise PermissionDenied
    context = {**opened.context(), **found.context(opened, request.GET)}
    return render(request, found.template, context)
