"""The reference tells the game in Shirma's own words, with this table's settings and the live catalog."""

from __future__ import annotations

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.catalog.rows import rows_at
from campaign.catalog.shown import shown_row
from campaign.core.dialects import plain_language
from campaign.core.state import TableState
from campaign.core.table_settings import without_lists
from campaign.engine.actions import SEATED
from campaign.models import Seat
from campaign.web.access import seated
from rules.catalog.rows import KINDS
from sheets.fields import AnyObject


def _says_something(detail: Any) -> bool:
    """Beside a row's own words, a choice or an effect with neither words nor an amount has nothing to tell."""
    if hasattr(detail, "text_en") and detail.words("text"):
        return True
    return bool(getattr(detail, "effect", "") and getattr(detail, "amount", 0))


def _rows(state: TableState, name: str) -> list[dict[str, Any]]:
    known = rows_at(state, name)
    shown = (
        shown_row(state, KINDS[name], known[row["id"]]) for row in state.settings.offered(name) if row["id"] in known
    )
    return [one | {"worded": [*filter(_says_something, one["details"])]} for one in shown]


@require_safe
@seated(*SEATED)
def reference(request: HttpRequest, seat: Seat) -> HttpResponse:
    state = TableState(seat.table)
    game, known = state.game, state.settings if seat.is_gm else without_lists(state.settings)
    context = {
        **game.reference(state),
        "table": seat.table,
        "game": game,
        "texts": [f"{folder}/rules.{plain_language()}.html" for folder in (game.id, "reference")],
        "settings": known,
        "chosen": [
            (field, known[name])
            for name, field in game.settings.items()
            if name in known and not isinstance(field, AnyObject)
        ],
        "catalog": [
            (name, KINDS[name].model._meta.verbose_name_plural, _rows(state, name))
            for name in state.catalog_kinds
            if seat.is_gm or not KINDS[name].for_the_gm
        ],
    }
    return render(request, "reference/page.html", context)
