"""The GM lists and edits the table's catalog here, and a player proposes a row on the same form."""

from __future__ import annotations

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from campaign.catalog.editing import checked_row
from campaign.catalog.forms import RowForm
from campaign.catalog.proposals import checked_proposal
from campaign.catalog.rows import SERVERS, as_it_is, origins
from campaign.catalog.shown import shown_row
from campaign.core.dialects import plain_language
from campaign.core.state import TableState
from campaign.engine.actions import GM, PLAYER, SEATED
from campaign.engine.proposed_rows import PROPOSED
from campaign.engine.stale_previews import preview_digest
from campaign.models import Seat
from campaign.web.access import seated
from campaign.web.errors import refuse
from rules.catalog.models.base import LANGUAGES
from rules.catalog.rows import KINDS, Kind, Values
from rules.refusal import Refusal
from rules.text import loosely
from sheets.fields import MAX_LINE, MAX_NAME, number_in
from sheets.words import explain

AT_A_TIME = 100
Context = dict[str, Any]


class Listed(NamedTuple):
    kind: str
    label: Any
    row: Values
    origin: str
    is_on: bool


def _kind(name: str | None, among: list[str]) -> Kind:
    if not among or name not in (None, *among):
        raise Http404
    return KINDS[name or among[0]]


def _chips(kinds: list[str]) -> list[tuple[str, Any]]:
    return [(name, KINDS[name].title) for name in kinds]


def _listed(state: TableState, kinds: list[str], query: str) -> list[Listed]:
    """The table's own rows come first."""
    words, settings, found = loosely(query).split(), state.settings, []
    for kind in kinds:
        for row_id, origin in origins(state, kind).items():
            row = settings.catalog.rows[kind][row_id]
            text = loosely(" ".join([row_id, *row["name"].values(), *row["text"].values()])) if words else ""
            if all(word in text for word in words):
                label = KINDS[kind].model._meta.verbose_name
                found.append(Listed(kind, label, row, origin, not settings.is_off(kind, row_id)))
    return sorted(found, key=lambda one: (one.origin == SERVERS, one.row["retired"]))


def _drawn(state: TableState, seat: Seat, form: RowForm, about: Context) -> Context:
    """`about` has the `row` that is edited or the `proposal` that is looked over, and whether it is `secret`."""
    kind, inputs = form.kind, form.inputs(state)
    has_a_name = any(form.values[f"name_{language}"] for language in LANGUAGES)
    context = about | {
        "gm": seat.is_gm,
        "kind": kind,
        "label": kind.model._meta.verbose_name,
        "inputs": inputs,
        "lines": list(form.line_inputs(state)),
        "line_label": kind.detail_model and kind.detail_model._meta.verbose_name,
        "is_only_translated": has_a_name and not form.values[f"name_{plain_language()}"],
        "action": "catalog.accept" if about["proposal"] else "catalog.write" if seat.is_gm else "catalog.propose",
        "card": None,
        "latest": (latest := preview_digest(as_it_is(state, kind.name, about["row"])) if about["row"] else ""),
        "promise": about.get("promise") or latest,
    }
    try:
        if has_a_name and seat.is_gm:
            row = checked_row(state, kind, form.to_be_saved() | {"id": about["row"]})
        elif has_a_name:
            row = checked_proposal(state, kind.name, form.to_be_saved())
    except Refusal as refusal:
        return context | {"lacking": explain(refusal)}
    return context | {"card": shown_row(state, kind, row.values) if has_a_name else None}


def _opened(state: TableState, seat: Seat, kind: Kind, query: QueryDict) -> Context | None:
    about: Context = {"row": "", "proposal": None, "secret": False}
    if "proposal" in query:
        number = number_in(query["proposal"]) or 0
        proposed = PROPOSED.read(PROPOSED.at(state, number))
        form = RowForm.of(state, KINDS[proposed.kind], proposed.values)
        return _drawn(state, seat, form, about | {"proposal": number, "by": proposed.by})
    if "new" in query:
        return _drawn(state, seat, RowForm.of(state, kind, state.game.rows.new(state, kind.name)), about)
    if (found := as_it_is(state, kind.name, query.get("row") or query.get("copy") or "")) is None:
        return None
    about["secret"] = found.secret
    if "copy" in query:
        names = {f"name_{language}": name and f"{name[: MAX_NAME - 2]} 2" for language, name in found.name.items()}
        return _drawn(state, seat, RowForm.of(state, kind, found.values | names), about)
    about |= {"row": found.values["id"], "is_retired": found.values["retired"]}
    about["origin"] = origins(state, kind.name)[about["row"]]
    return _drawn(state, seat, RowForm.of(state, kind, found.values), about)


@require_safe
@ensure_csrf_cookie
@seated(*GM)
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    state, query = TableState(seat.table), request.GET.get("q", "").strip()[:MAX_LINE]
    kinds = list(state.game.catalog)
    kind = _kind(request.GET.get("kind"), kinds)
    try:
        editor = _opened(state, seat, kind, request.GET)
    except Refusal as refusal:
        return refuse(request, refusal)
    kind = editor["kind"] if editor else kind
    found, most = (
        _listed(state, kinds if query else [kind.name], query),
        number_in(request.GET.get("most")) or AT_A_TIME,
    )
    context = {
        "table": seat.table,
        "game": state.game,
        "is_in_play": bool(state.catalog_kinds),
        "kinds": _chips(kinds),
        "kind": kind,
        "query": query,
        "listed": found[:most],
        "more": most + AT_A_TIME if len(found) > most else 0,
        "editor": editor,
    }
    return render(request, "catalog/rows.html" if getattr(request, "htmx", False) else "catalog/page.html", context)


@require_safe
@ensure_csrf_cookie
@seated(*PLAYER)
def proposing(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    kind = _kind(request.GET.get("kind"), kinds := state.kinds_to_propose)
    editor = _drawn(state, seat, RowForm.of(state, kind, {}), {"row": "", "proposal": None, "secret": False})
    context = {"table": seat.table, "game": state.game, "kinds": _chips(kinds), "kind": kind, "editor": editor}
    return render(request, "catalog/proposing.html", context)


@require_POST
@seated(*SEATED)
def redraw(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The form comes back with the inputs that now matter, and with its preview. Nothing is saved."""
    state, sent = TableState(seat.table), request.POST.dict()
    kind = _kind(request.GET.get("kind", ""), list(state.game.catalog) if seat.is_gm else state.kinds_to_propose)
    form = RowForm.as_sent(state, kind, sent)
    form.lines.pop(str(sent.get("drop")), None)
    if "add" in sent:
        form.add_line()
    about = {
        "row": request.GET.get("row", "") if seat.is_gm else "",
        "proposal": number_in(request.GET.get("proposal")) if seat.is_gm else None,
        "secret": "secret" in sent,
        "promise": sent.get("promise") if seat.is_gm else "",
    }
    return render(request, "catalog/inputs.html", {"editor": _drawn(state, seat, form, about)})
