"""Packs and the table's spreadsheets are downloaded, previewed and imported here."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaign.actions.handouts import HANDOUTS
from campaign.actions.preparations import PREPARED
from campaign.actions.ready_characters import on_offer
from campaign.catalog.rows import kind_at, rows_for_a_file
from campaign.core.notebook import notebook_of
from campaign.core.state import TableState
from campaign.engine.actions import GM
from campaign.engine.records import RecordKind
from campaign.engine.stale_previews import Changed, preview_digest
from campaign.models import Seat
from campaign.packs.exporting import USUAL, export_pack
from campaign.packs.format import MAX_MEGABYTES
from campaign.packs.importing import STATES, Line, changes_something, import_contents, preview
from campaign.packs.reading import Contents, Reader
from campaign.web.access import seated
from campaign.web.errors import refuse
from campaign.web.pages.files import as_file, uploaded
from rules.catalog.files import importer
from rules.catalog.files.admin import ENCODINGS
from rules.catalog.rows import KINDS
from rules.encodings import TwoReadings
from rules.refusal import Refusal
from sheets.fields import AnyObject
from sheets.words import explain, say

MOST_LISTED = 100  # More pages than this go all together.


def _parts(state: TableState) -> list[tuple[str, list[tuple[object, str]]]]:
    counts = Counter(kind for kind, _row in state.settings.catalog.own)
    parts: dict[str, list[tuple[object, str]]] = {
        _("Rules"): [
            ("rules", say(one.label)) for one in state.game.own_settings.values() if isinstance(one, AnyObject)
        ],
        _("Catalog"): [(kind, f"{capfirst(KINDS[kind].title)}: {counts[kind]}") for kind in KINDS if counts[kind]],
        _("On offer to newcomers"): [(one.id, one.name) for one in on_offer(state, reserved_too=True)],
    }
    kinds: dict[str, RecordKind[Any]] = {_("Prepared scenes"): PREPARED, _("Handouts"): HANDOUTS}
    for title, kind in kinds.items():
        parts[title] = [(record.number, record.state["title"]) for record in kind.open(state)]
    pages = [page for page in notebook_of(state.table).pages.values() if page.note.seat is None]
    each = [(page.number, page.whole.title) for page in pages[:MOST_LISTED]]
    parts[_("Pages")] = [*each] if len(pages) <= MOST_LISTED else [("notes", f"{_('Pages')}: {len(pages)}")]
    return [(title, choices) for title, choices in parts.items() if choices]


@require_safe
@ensure_csrf_cookie
@seated(*GM)
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    return render(request, "catalog/packs.html", {"table": seat.table, "game": state.game, "parts": _parts(state)})


def give_pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    named = [part.strip() for one in request.GET.getlist("only") for part in one.split(",") if part.strip()]
    data = export_pack(TableState(seat.table), named if "only" in request.GET else USUAL)
    return HttpResponse(data, headers=as_file(f"{seat.table.name}.pack.json"))


@require_safe
@seated(*GM)
def spreadsheet(request: HttpRequest, seat: Seat, extension: str) -> HttpResponse:
    state = TableState(seat.table)
    if extension not in importer.FORMATS or (kind := request.GET.get("kind", "")) not in state.game.catalog:
        raise Http404
    data = importer.export(KINDS[kind], extension, rows_for_a_file(state, kind))
    return HttpResponse(data, headers=as_file(f"{kind}.{extension}"))


def _read(request: HttpRequest, seat: Seat) -> Contents:
    reader, encoding = Reader(seat), request.POST.get("encoding", "")
    if "adventure" in request.POST:
        reader.adventure()
    elif kind := request.POST.get("kind"):
        data = uploaded(request, MAX_MEGABYTES)
        reader.spreadsheet(kind_at(reader.play, kind), str(request.FILES["file"]), data, encoding)
    else:
        reader.files([(str(file), file.read()) for file in request.FILES.getlist("file")] or [("", b"")], encoding)
    return reader.contents


def _planned(lines: Sequence[Line]) -> dict[str, Any]:
    groups = [(state, label, [one for one in lines if one.state == state]) for state, label in STATES.items()]
    return {
        "groups": [group for group in groups if group[2]],
        "promise": preview_digest(lines) if changes_something(lines) else "",
    }


def _take(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The file comes twice: for its preview, and then with that preview's promise."""
    is_text = request.POST.get("kind") and not str(request.FILES.get("file", "")).lower().endswith(".xlsx")
    context: dict[str, Any] = {"cause": "", "samples": [], "groups": [], "promise": ""}
    context |= {"encodings": ENCODINGS if is_text else {}, "encoding": request.POST.get("encoding", "")}
    try:
        contents = _read(request, seat)
        try:
            if (promise := request.POST.get("promise")) and import_contents(seat, contents, promise):
                messages.success(request, _("Imported. One undo in the log takes it all back."))
                return HttpResponseClientRefresh()
        except Changed as refusal:
            context["cause"] = explain(refusal)
        context |= _planned(preview(seat, contents))
    except TwoReadings as question:
        context["cause"] = explain(question)
        context["samples"] = [(name, ENCODINGS[name], line) for name, line in question.samples.items()]
    except Refusal as refusal:
        return render(request, "catalog/plan.html", context | {"cause": explain(refusal)}, status=refusal.status)
    return render(request, "catalog/plan.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@seated(*GM)
def pack(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        return _take(request, seat) if request.method == "POST" else give_pack(request, seat)
    except Refusal as refusal:
        return refuse(request, refusal)
