"""These pages lead to a seat and away from it: home, a new table, the links, leaving, and deleting the table."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.actions.ready_characters import on_offer
from campaign.actions.seats import seats_known_as
from campaign.core.awaited import Awaited
from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES, Game
from campaign.core.held_seats import cookie_name, find_seat, held_seats, remember, seat_by_token
from campaign.core.links import seat_page
from campaign.core.state import TableState
from campaign.engine.actions import GM, SEATED
from campaign.engine.awaited import awaited_by
from campaign.engine.breaks import break_of
from campaign.engine.deletion import delete_table
from campaign.engine.perform import Unseated
from campaign.engine.rates import JOINING, TooOften
from campaign.engine.tables import create_table, join_table
from campaign.files.upload_cookie import give_permit
from campaign.models import Seat, Table, new_token
from campaign.notices.letters import send_ways_back
from campaign.packs.exporting import PARTS, pack_of
from campaign.packs.format import MAX_MEGABYTES, Pack, open_pack
from campaign.packs.importing import import_contents
from campaign.packs.reading import Reader
from campaign.pictures.store import pictures_of
from campaign.web.access import seated
from campaign.web.errors import refuse
from rules.files import check_size
from rules.refusal import Forbidden, Phrase, Refusal
from rules.text import fold
from sheets.words import explain

MIN_JOIN_KEY = 16


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return _home(request)


def _tile(seat: Seat) -> tuple[Seat, Game, list[Awaited], datetime | None]:
    state = TableState(seat.table)
    meeting = break_of(state).meeting if seat.role in SEATED and not seat.table.archived else None
    with in_dialect_of(state.game):
        return seat, state.game, awaited_by(state, seat), meeting


def _home(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    seats = held_seats(request)
    context = {
        "seats": [_tile(seat) for seat in seats],
        "sources": {seat.table_id: seat.table.name for seat in seats if seat.is_gm},
        "games": GAMES.values(),
        "options": [(game, name, game.settings[name]) for game in GAMES.values() for name in game.new_table_options],
        "key": new_token(),
        "no_accounts": not request.user.is_authenticated and not User.objects.exists(),
        "cause": refusal and explain(refusal),
    }
    response = render(request, "home.html", context, status=refusal.status if refusal else 200)
    if request.user.is_authenticated:
        give_permit(response)
    return response


def _pack_to_start_from(request: HttpRequest) -> Pack | None:
    if file := request.FILES.get("pack"):
        check_size(file.size or 0, MAX_MEGABYTES)
        pack = open_pack(file.name or "", file.read())
        if pack.game and pack.game not in GAMES:
            raise Refusal("no_such_game", Phrase("This Shirma does not know the game “{game}”."), game=pack.game)
        return pack
    if not (source := request.POST.get("source")):
        return None
    gm = next((seat for seat in held_seats(request) if seat.is_gm and str(seat.table_id) == source), None)
    if gm is None:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))
    return pack_of(TableState(gm.table), PARTS)


def _fill(gm: Seat, pack: Pack | None, *, with_adventure: bool) -> None:
    """A table whose pack is refused is not left behind half made."""
    game = GAMES[gm.table.game]
    try:
        with in_dialect_of(game):
            reader = Reader(gm)
            if with_adventure and game.adventure:
                reader.adventure()
            if pack:
                reader.pack(pack)
            import_contents(gm, reader.contents)
    except Refusal:
        if not Table.objects.get(pk=gm.table_id).seq:
            delete_table(gm.table)
        raise


@require_POST
@login_required(redirect_field_name=None)
def new_table(request: HttpRequest) -> HttpResponse:
    user, form = request.user, request.POST
    assert isinstance(user, User)
    try:
        pack = _pack_to_start_from(request)
        game = GAMES.get(pack.game if pack and pack.game else form.get("game", ""))
        seat = create_table(
            game=game.id if game else "",
            name=form.get("name", ""),
            user=user,
            gm_name=user.username,
            settings={name: name in form for name in (game.new_table_options if game else ())},
            key=form.get("key", ""),
        )
        if not seat.table.seq:  # or else this is the same form again
            _fill(seat, pack, with_adventure="adventure" in form)
    except Refusal as refusal:
        return _home(request, refusal)
    return redirect(seat_page(seat))


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    table = Table.objects.filter(join_token=token, importing=False).first()
    if table is None:
        return refuse(
            request, Refusal("bad_link", Phrase("This join link no longer works. Ask the GM for a new one.")), 404
        )
    held = [seat for seat in held_seats(request) if seat.table_id == table.pk]
    if player := next((seat for seat in held if seat.role in (Seat.PLAYER, Seat.WAITING)), None):
        return redirect(seat_page(player))

    # The key lets a repeated tap claim the same seat, so it must be too long to guess.
    key = request.POST.get("key", "")
    key, refusal = key if len(key) >= MIN_JOIN_KEY else new_token(), None
    asks_for_a_way_back = request.method == "POST" and "way_back" in request.POST
    if asks_for_a_way_back:
        _send_way_back(table, request.POST.get("name", ""))
    elif request.method == "POST":
        try:
            JOINING.count((table.pk, request.META.get("REMOTE_ADDR")))
            seat = join_table(table, name=request.POST.get("name", ""), key=key, ready=request.POST.get("ready", ""))
        except Refusal as refused:
            key, refusal = new_token(), refused
        else:
            return remember(redirect(seat_page(seat)), seat)
    state = TableState(table)
    context = {
        "table": table,
        "game": state.game,
        "key": key,
        "closed": state.settings["joining"] == "closed",
        "offers": [] if state.settings["joining"] == "closed" else on_offer(state),
        "gm_seat": next((seat for seat in held if seat.is_gm), None),
        "cause": refusal and explain(refusal),
        "is_taken": refusal is not None and refusal.code == "name_taken",
        "way_back_is_sent": asks_for_a_way_back,
    }
    with in_dialect_of(state.game):
        return render(request, "join.html", context, status=refusal.status if refusal else 200)


@require_safe
def portrait(request: HttpRequest, token: str, ready: int) -> HttpResponse:
    """Someone who has the join link and no seat yet may see the portrait of a character on offer."""
    table = Table.objects.filter(join_token=token, importing=False).first()
    offers = on_offer(state) if table and (state := TableState(table)).settings["joining"] != "closed" else []
    number = next((one.portrait for one in offers if one.id == ready), None) or 0
    data = pictures_of(table).filter(number=number).values_list("thumbnail", flat=True).first() if table else None
    if not data:
        raise Http404
    return HttpResponse(bytes(data), content_type="image/webp", headers={"Cache-Control": "private, no-cache"})


def _send_way_back(table: Table, name: str) -> None:
    """The way back goes to the seat's own channels, so the page need not say whether there are any."""
    for seat in seats_known_as(TableState(table), name):
        with suppress(TooOften):
            send_ways_back(seat)


@require_POST
def paste_link(request: HttpRequest) -> HttpResponse:
    """An app on an iPhone's Home Screen has cookies of its own, and no address bar."""
    if found := re.search(r"/(?:s|j|r|back)/[\w-]+", request.POST.get("link", ""), re.ASCII):
        return redirect(found[0])
    return _home(request, Refusal("bad_link", Phrase("That is not a link to a seat or to a table.")))


@require_safe
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    seat = seat_by_token(token)
    return remember(redirect(seat_page(seat)), seat) if seat else refuse(request, Unseated(), 404)


@require_safe
def find_my_seat(request: HttpRequest, table_id: int) -> HttpResponse:
    seat = find_seat(request, table_id, None)
    return redirect(seat_page(seat)) if seat else refuse(request, Unseated(), 403)


@require_POST
@seated(*SEATED, Seat.WAITING)
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    """This browser forgets the seat. The seat itself stays."""
    response = redirect("home")
    response.delete_cookie(cookie_name(seat.table_id, seat.number), samesite="Lax")
    return response


@require_POST
@seated(*GM)
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not seat.owner:
        return refuse(request, Forbidden("owner_only", Phrase("Only the GM who made this table can delete it.")))
    if fold(request.POST.get("name", "")) != fold(seat.table.name):
        return refuse(request, Refusal("wrong_name", Phrase("That is not the table's name, so nothing was deleted.")))
    delete_table(seat.table)
    return redirect("home")
