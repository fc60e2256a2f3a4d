"""The JSON API knows a seat by its bearer token alone, and ignores cookies."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt

from campaign.actions.clocks import clocks_for
from campaign.actions.note_links import Links
from campaign.actions.preparations import PREPARED, yet_to_play
from campaign.actions.ready_characters import on_offer
from campaign.catalog.shown import listed_for_a_gm, listed_for_a_player
from campaign.core.dialects import in_dialect_of, plain_language
from campaign.core.games import GAMES
from campaign.core.held_seats import seat_by_token
from campaign.core.state import TableState
from campaign.core.table_settings import without_lists
from campaign.engine.actions import ACTIONS, SEATED, open_to
from campaign.engine.awaited import awaited_by
from campaign.engine.perform import NotAdmitted, Unseated, perform
from campaign.engine.rates import ACTING
from campaign.files.format import MAX_SCENES_MEGABYTES
from campaign.files.scenes import import_scenes
from campaign.log.entries import entries, entry_json
from campaign.models import Seat
from campaign.notices.bot_commands import start_link
from campaign.packs.importing import import_contents, preview
from campaign.packs.reading import Reader
from campaign.prose.forums import DIALECTS
from campaign.story.chronicle import Chronicle
from campaign.story.downloads import EXTENSIONS, as_file
from campaign.web.errors import TooLarge, json_answer, json_refusal
from campaign.web.pages.files import give_scenes, streamed
from campaign.web.pages.packs import give_pack
from campaign.web.pages.pictures import give_picture, take_picture
from rules.catalog.rows import KINDS
from rules.files import MEGABYTE, check_size
from rules.refusal import Forbidden, Phrase, Refusal
from sheets.fields import Choice, Flag, Id, Text, Whole, clean, describe, number_in
from sheets.models import Sheet
from sheets.settings import secret_rows_offered

MAX_LIMIT = 1000
MAX_BODY = 1024 * 1024
LOG_QUERY = {
    "after": Id("after", required=False),
    "limit": Whole(gettext_lazy("Limit"), 1, MAX_LIMIT, required=False),
}
PACK_QUERY = {"dry_run": Flag("dry_run"), "name": Text("name", required=False)}
STORY_QUERY = {
    "format": Choice("format", EXTENSIONS, required=False),
    "dialect": Choice("dialect", DIALECTS, required=False),
}
CONTENT_TYPES = {"markdown": "text/markdown", "bbcode": "text/plain", "html": "text/html"}
View = Callable[Concatenate[HttpRequest, Seat, ...], dict[str, Any] | HttpResponse]


class WrongMethod(Refusal):
    status = 405


def endpoint(method: str) -> Callable[[View], Callable[..., HttpResponse]]:
    def decorate(view: View) -> Callable[..., HttpResponse]:
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, **rest: Any) -> HttpResponse:
            request.COOKIES = {}
            translation.activate(translation.get_language_from_request(request))
            try:
                if request.method != method:
                    raise WrongMethod("wrong_method", Phrase("This address takes {method} requests."), method=method)
                seat = _bearer(request)
            except Refusal as refusal:
                return json_refusal(refusal)
            with in_dialect_of(GAMES[seat.table.game]):
                try:
                    answer = view(request, seat, **rest)
                    return json_answer(answer) if isinstance(answer, dict) else answer
                except Refusal as refusal:
                    return json_refusal(refusal)

        return checked

    return decorate


def _bearer(request: HttpRequest) -> Seat:
    scheme, _space, token = request.headers.get("Authorization", "").strip().partition(" ")
    seat = seat_by_token(token.strip()) if scheme.lower() == "bearer" else None
    if seat is None:
        raise Unseated
    if seat.role == Seat.WAITING:
        raise NotAdmitted
    return seat


@endpoint("GET")
def state(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    if seat.role == Seat.SCREEN:  # its link may be on a stream, and open sheets are for the players
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    now, table = TableState(seat.table), seat.table
    viewer = now.viewer(seat)
    return {
        "table": {"id": table.pk, "game": table.game, "name": table.name, "day": table.day, "seq": table.seq},
        "settings": now.settings if seat.is_gm else without_lists(now.settings),
        "seat": {"id": seat.number, "name": seat.name, "role": seat.role, "sheets": sorted(viewer.sheets)},
        "scene": now.view_scene(now.group_of(now.main_sheet(viewer)), viewer),
        "groups": [{"id": group.number, "name": group.name} for group in now.groups],
        "sheets": [now.view_sheet(sheet, viewer) for sheet in now.find(Sheet) if viewer.knows(sheet)],
        "seats": [{"id": one.number, "name": one.name, "role": one.role} for one in now.seats if seat.is_gm],
        "clocks": clocks_for(now, viewer),
        "ready": [{"id": one.id, "name": one.name, "line": one.line} for one in on_offer(now)],
        "prepared": [{"id": one.number, "title": PREPARED.read(one).title} for one in yet_to_play(now) if seat.is_gm],
    }


@endpoint("GET")
def log(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    query = clean(LOG_QUERY, {name: request.GET[name] for name in LOG_QUERY if name in request.GET})
    now = TableState(seat.table)
    viewer = now.viewer(seat)
    found = entries(seat.table).filter(viewer.heard(), seq__gt=query.get("after", 0)).order_by("seq")
    return {"entries": [entry_json(entry, viewer, now.game) for entry in found[: query.get("limit", 100)]]}


@endpoint("GET")
def awaited(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    listed = awaited_by(TableState(seat.table), seat)
    return {"awaited": [{name: getattr(one, name) for name in ("kind", "about", "text", "sheet")} for one in listed]}


@endpoint("GET")
def notes(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    if seat.role not in SEATED:
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    now = TableState(seat.table)
    links = Links(now, now.viewer(seat))
    return {
        "notes": [
            {"id": page.number, "title": page.as_read_by(links.viewer).title, "text": links.text_of(page)}
            | {"tags": page.note.tags, "shared": page.note.shared}
            for page in sorted(links.notebook.read_by(links.viewer), key=lambda page: page.number)
        ]
    }


@endpoint("GET")
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    query = clean(STORY_QUERY, {name: request.GET[name] for name in STORY_QUERY if name in request.GET})
    now, markup = TableState(seat.table), query.get("format", "markdown")
    file = as_file(Chronicle(now, now.viewer(seat)), markup, query.get("dialect", ""))
    return streamed(file, {"Content-Type": f"{CONTENT_TYPES[markup]}; charset=utf-8"})


@endpoint("POST")
def link_telegram(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    if seat.role not in SEATED:
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    ACTING.count(seat.token)
    return {"link": start_link(seat, plain_language())}


send_picture = endpoint("POST")(take_picture)


@endpoint("POST")
def _take_scenes(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    check_size(number_in(request.headers.get("Content-Length")) or 0, MAX_SCENES_MEGABYTES)
    done = import_scenes(seat, request.read(MAX_SCENES_MEGABYTES * MEGABYTE + 1))
    return {"entry": entry_json(done.entry, done.play.actor, done.play.game)}


@csrf_exempt
def scenes(request: HttpRequest) -> HttpResponse:
    return (_take_scenes if request.method == "POST" else endpoint("GET")(give_scenes))(request)


def _check_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Forbidden("not_allowed", Phrase("Only the GM can do this."))


@endpoint("GET")
def _give_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    _check_gm(seat)
    return give_pack(request, seat)


@endpoint("POST")
def _take_pack(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    reader, query = Reader(seat), clean(PACK_QUERY, request.GET.dict())
    check_size(number_in(request.headers.get("Content-Length")) or 0, MAX_SCENES_MEGABYTES)
    reader.files([(query.get("name", "pack.json"), request.read(MAX_SCENES_MEGABYTES * MEGABYTE + 1))])
    lines = preview(seat, reader.contents)
    done = None if query.get("dry_run") else import_contents(seat, reader.contents)
    return {
        "lines": [{"state": one.state, "what": one.what, "name": one.name} for one in lines],
        "entry": done and entry_json(done.entry, done.play.actor, done.play.game),
    }


@csrf_exempt
def pack(request: HttpRequest) -> HttpResponse:
    return (_take_pack if request.method == "POST" else _give_pack)(request)


@endpoint("GET")
def catalog(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """A player gets the rows that the rules reference has."""
    if seat.role not in SEATED:
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    table, found = TableState(seat.table), {}
    with secret_rows_offered(seat.is_gm):
        for kind in (name for name in table.catalog_kinds if seat.is_gm or not KINDS[name].for_the_gm):
            found[kind] = listed_for_a_gm(table, kind) if seat.is_gm else listed_for_a_player(table, kind)
    return {"catalog": found}


@endpoint("GET")
def picture(request: HttpRequest, seat: Seat, picture: int) -> HttpResponse:
    now = TableState(seat.table)
    return give_picture(request, now, now.viewer(seat), picture)


@endpoint("GET")
def actions(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    game, listed = TableState(seat.table).game, []
    for one in open_to(seat, game):
        arguments = {name: describe(field) for name, field in one.fields.items()}
        for name, field in (one.writes(game, None) if one.writes else {}).items():
            arguments[name] = describe(field) | {"required": False}
        listed.append({"id": one.id, "arguments": arguments})
    return {"actions": listed}


@endpoint("POST")
def act(request: HttpRequest, seat: Seat, action: str) -> dict[str, Any]:
    done = perform(seat, action, _arguments(request), request.headers.get("Idempotency-Key", ""))
    answer = entry_json(done.entry, done.play.actor, done.play.game)
    if more := ACTIONS[action].answer:
        answer["result"] |= more(done.play, done.entry)
    return {"entry": answer}


def _arguments(request: HttpRequest) -> dict[str, Any]:
    if (number_in(request.headers.get("Content-Length")) or 0) > MAX_BODY:
        raise TooLarge(MAX_BODY)
    try:
        arguments = json.loads(request.body.strip() or b"{}")
    except RequestDataTooBig:
        raise TooLarge(MAX_BODY) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_json", Phrase("The request is not valid JSON: {cause}"), cause=str(error)[:100]) from None
    if not isinstance(arguments, dict):
        raise Refusal("bad_json", Phrase("Send the arguments as one JSON object."))
    return arguments
