"""A panel is a part of a page that is drawn again when what it shows has changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.actions.money import currency_of, money_of
from campaign.core.drawing import draw
from campaign.engine.actions import GM, SEATED
from campaign.panels.open_page import OpenPage
from sheets.gear import with_its_count
from sheets.models import Sheet

Context = dict[str, Any]


def _nothing(page: OpenPage) -> Context:
    return {}


@dataclass(frozen=True)
class Rows:
    """A panel may have a row for each sheet, so that a change to one sheet redraws one row."""

    template: str
    shows: Callable[[OpenPage, Sheet], bool]
    context: Callable[[OpenPage, Sheet], Context]
    follows: tuple[str, ...] = ("sheet",)


@dataclass(frozen=True)
class Parts:
    """A large panel may say what a change to a few sheets alters in it, so that the rest need not be sent."""

    # HTML by its element's id, for these sheets. None asks for the whole panel.
    draw: Callable[[OpenPage, set[int]], dict[str, str] | None]
    follows: tuple[str, ...]


@dataclass(frozen=True)
class Panel:
    name: str
    template: str
    context: Callable[[OpenPage], Context] = _nothing
    roles: tuple[str, ...] = SEATED
    # Besides what redraws everything: "focus" for the sheet on show; "sheet", "roll" or a kind of record for those of
    # the seat's own sheets, or of none; and the same after "any " for those of other sheets too.
    follows: tuple[str, ...] = ()
    rows: Rows | None = None
    # For a panel of buttons that go on cards: the same buttons by roll, so that the first paint has them in place.
    offers: Callable[[OpenPage], Iterable[tuple[int, str]]] | None = None
    parts: Parts | None = None

    @property
    def all_that_it_follows(self) -> set[str]:
        return {*self.follows, *(self.rows.follows if self.rows else ()), *(self.parts.follows if self.parts else ())}

    def draw(self, page: OpenPage) -> SafeString:
        if "focus" in self.follows and page.sheet is None:
            return format_html('<div id="{}" class="panel"></div>', self.name)
        context = page.context() | {"offers": page.offers} | self.context(page)
        if self.rows:
            page.state.fetch_open_rolls()
            shown = [sheet for sheet in page.state.sheets if self.rows.shows(page, sheet)]
            shown.sort(key=lambda sheet: sheet.retired and page.viewer.sees(sheet))  # those out of the game come last
            context["rows"] = [self.draw_row(page, sheet) for sheet in shown]
        return format_html('<div id="{}" class="panel">{}</div>', self.name, draw(self.template, context))

    def draw_row(self, page: OpenPage, sheet: Sheet) -> str:
        assert self.rows
        context = {"id": self.row_id(sheet), "gm": page.viewer.is_gm, "settings": page.state.settings}
        return draw(self.rows.template, context | self.rows.context(page, sheet))

    def row_id(self, sheet: Sheet) -> str:
        return f"{self.name}-{sheet.number}"


@dataclass(frozen=True)
class GamePage:
    """A game's own page or fragment is fetched from under a seat's address, and is not kept up to date."""

    template: str
    context: Callable[[OpenPage, QueryDict], Context]
    roles: tuple[str, ...] = GM


def printed(template: str, context: Callable[[OpenPage], Context]) -> GamePage:
    """The page has the sheet on show, laid out for paper."""

    def with_a_sheet(page: OpenPage, query: QueryDict) -> Context:
        if page.sheet is None:
            raise Http404
        kind = page.state.kind_of(page.sheet)
        gear = [(with_its_count(item), kind.describe_item(item)) for item in kind.read(page.sheet).gear]
        purse = [(currency_of(page.state), str(money))] if (money := money_of(page.sheet)) else []
        return context(page) | {"gear": [*purse, *gear]}

    return GamePage(template, with_a_sheet, SEATED)
