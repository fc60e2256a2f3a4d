"""A short catalog is drawn on the sheet. A long one is searched, so that a change to the sheet does not send it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.actions.gear import gear_rows
from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage
from rules.catalog.models import in_readers_language
from rules.catalog.rows import Values
from rules.text import loosely
from sheets.fields import MAX_LINE
from sheets.models import Sheet

LONGEST_LIST = 60
MOST_FOUND = 20


def options_of(state: TableState, name: str, rows: Callable[[], Iterable[Values]]) -> SafeString:
    """A select's options are drawn once for each change to the catalog, since the board is redrawn after any shot."""

    def label(row: Values) -> str:
        return in_readers_language(row["name"]) + (f" ({_('example')})" if row.get("example") else "")

    return state.settings.remembered(
        ("options", name, get_language()),
        lambda: format_html_join("", '<option value="{}">{}</option>', ((row["id"], label(row)) for row in rows())),
    )


def template_options(state: TableState, kind: str) -> SafeString:
    return options_of(state, kind, lambda: state.settings.offered(kind))


class Offer(NamedTuple):
    """An offer is the action that takes a row, with a note on the row."""

    action: str
    arguments: dict[str, str]
    note: str


def search_page(
    rows_for: Callable[[OpenPage, Sheet], Iterable[Values]], offer: Callable[[OpenPage, Sheet, Values], Offer]
) -> GamePage:
    def context(page: OpenPage, query: QueryDict) -> Context:
        stashes = (one for one in page.state.stashes if one.number == page.focus and page.viewer.is_gm)
        if (sheet := next(stashes, page.sheet)) is None:
            raise Http404
        words, found = loosely(query.get("q", "")[:MAX_LINE]).split(), []
        matching = (row for row in rows_for(page, sheet) if _has_all(row, words))
        for row in islice(matching, MOST_FOUND + 1):
            action, arguments, note = offer(page, sheet, row)
            given = urlencode({"sheet": sheet.number, **arguments})
            found.append((in_readers_language(row["name"]), note, action, given))
        return {"sheet": {"id": sheet.number}, "found": found[:MOST_FOUND], "has_more": len(found) > MOST_FOUND}

    return GamePage("table/catalog_search.html", context, SEATED)


def _has_all(row: Values, words: list[str]) -> bool:
    names = loosely(" ".join([row["id"], *row["name"].values()]))
    return all(word in names for word in words)


GEAR_SEARCH = search_page(
    lambda page, sheet: gear_rows(page.state),
    lambda page, sheet, row: Offer("gear.pick", {"row": row["id"]}, page.state.kind_of(sheet).describe_row(row)),
)
