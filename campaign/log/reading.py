"""The log as one seat may read it."""

from __future__ import annotations

from typing import Any

from django.db.models import QuerySet
from django.template.loader import get_template
from django.utils.translation import gettext

from campaign.engine.undo import is_final
from campaign.games import GAMES, Game
from campaign.log.cards import plain_text, section_for, speaker, values_for, write
from campaign.log.search import matching
from campaign.models import Entry, Table
from campaign.state import TableState
from campaign.viewer import ALL, AUDIENCES, BLIND, Viewer

PAGE = 40
MESSAGE = "log.say"
_NOT_SHOWN = ("search_public", "search_personal", "search_secret")


def entries(table: Table) -> QuerySet[Entry]:
    """Up to the table's `seq` as it was read, so that a page and its cards are of one moment."""
    return Entry.objects.filter(table_id=table.pk, seq__lte=table.seq).defer(*_NOT_SHOWN)


def page_of_cards(
    table: Table, viewer: Viewer, *, before: int | None = None, query: str = "", sheet: int | None = None
) -> dict[str, Any]:
    """The newest cards first, and where the next page starts."""
    found = entries(table).filter(viewer.heard(), matching(query, viewer))
    if sheet is not None:
        found = found.filter(topics__contains=f" sheet:{sheet} ")
    if before is not None:
        found = found.filter(seq__lt=before)
    page = list(found.order_by("-seq")[: PAGE + 1])
    return {
        "cards": [card_html(entry, viewer, GAMES[table.game]) for entry in page[:PAGE]],
        "before": page[PAGE - 1].seq if len(page) > PAGE else None,
        "query": query,
        "sheet": sheet,
    }


def older_open_cards(state: TableState, viewer: Viewer, before: int | None) -> list[str]:
    """Cards past the first page whose rolls this seat can still change: by post, a roll stays open for weeks."""
    state.fetch_open_rolls()
    rolls = [roll.number for sheet in state.sheets if viewer.controls(sheet) for roll in state.open_rolls(sheet)]
    # With a condition on `seq`, SQLite would walk the whole log by that index.
    found = Entry.objects.filter(viewer.heard(), table=state.table, roll__in=rolls)
    older = sorted((entry for entry in found if entry.seq < (before or 0)), key=lambda entry: -entry.seq)
    return [card_html(entry, viewer, state.game) for entry in older]


def can_be_revealed(entry: Entry) -> bool:
    return (
        entry.audience != ALL
        and not entry.revealed
        and not entry.undone_by
        and (entry.roll is not None or entry.message == MESSAGE)
    )


def _audience_name(entry: Entry) -> Any:
    if entry.audience == BLIND and entry.roll is None:
        return gettext("GM only")
    return AUDIENCES[entry.audience] if entry.audience != ALL else ""


def card_html(entry: Entry, viewer: Viewer, game: Game) -> str:
    values = values_for(entry, viewer)
    context = {
        "seq": str(entry.seq),
        "roll": str(entry.roll or ""),
        "sheet": str(entry.sheet or ""),
        "time": entry.time.isoformat(timespec="seconds"),
        "speaker": speaker(values),
        "comment": values.get("comment"),
        "audience": entry.audience,
        "audience_name": _audience_name(entry),
        "revealed": entry.revealed,
        "undone": entry.undone_by is not None,
        "can_undo": viewer.is_gm and bool(entry.changes) and not entry.undone_by and not is_final(entry),
        "abandoned": entry.abandoned_by is not None,
        "can_reveal": viewer.is_gm and can_be_revealed(entry),
        "card": (written := write(entry.message, values, game)),
        "section": written.section or section_for(entry.message, game),
    }
    return get_template("table/card.html").render(context)


def entry_json(entry: Entry, viewer: Viewer, game: Game) -> dict[str, Any]:
    values = values_for(entry, viewer)
    return {
        "seq": entry.seq,
        "time": entry.time.isoformat(timespec="seconds"),
        "action": entry.action,
        "audience": entry.audience,
        "text": plain_text(write(entry.message, values, game), values),
        "result": values,
    } | {name: True for name in ("abandoned", "undone") if getattr(entry, f"{name}_by")}
