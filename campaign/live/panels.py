"""A panel is a part of a page that is drawn again when what it shows has changed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, QueryDict
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.engine.actions import GM, SEATED
from campaign.live.screen import Screen
from rules.catalog.models import in_readers_language
from sheets.models import Sheet

Context = dict[str, Any]


def _nothing(screen: Screen) -> Context:
    return {}


@dataclass(frozen=True)
class Rows:
    """A panel's part for each sheet, so that a change to one sheet redraws one row."""

    template: str
    shows: Callable[[Screen, Sheet], bool]
    context: Callable[[Screen, Sheet], Context]
    follows: tuple[str, ...] = ("sheet",)


@dataclass(frozen=True)
class Panel:
    name: str
    template: str
    context: Callable[[Screen], Context] = _nothing
    roles: tuple[str, ...] = SEATED
    # Besides what redraws everything: "focus" for the sheet on show; "sheet", "roll" or a kind of record for those of
    # the seat's own sheets, or of none; and the same after "any " for those of other sheets too.
    follows: tuple[str, ...] = ()
    rows: Rows | None = None

    def draw(self, screen: Screen) -> SafeString:
        if "focus" in self.follows and screen.sheet is None:
            return format_html('<div id="{}" class="panel"></div>', self.name)
        context = screen.context() | self.context(screen)
        if self.rows:
            screen.state.fetch_open_rolls()
            shown = [sheet for sheet in screen.state.sheets if self.rows.shows(screen, sheet)]
            context["rows"] = [self.draw_row(screen, sheet) for sheet in sorted(shown, key=lambda one: one.retired)]
        return format_html(
            '<div id="{}" class="panel">{}</div>', self.name, get_template(self.template).render(context)
        )

    def draw_row(self, screen: Screen, sheet: Sheet) -> str:
        assert self.rows
        context = {"id": self.row_id(sheet), "gm": screen.viewer.is_gm, "settings": screen.state.settings}
        return get_template(self.rows.template).render(context | self.rows.context(screen, sheet))

    def row_id(self, sheet: Sheet) -> str:
        return f"{self.name}-{sheet.number}"


@dataclass(frozen=True)
class Page:
    """A page or fragment of a game's own, fetched from under a seat's address. It is not kept up to date."""

    template: str
    context: Callable[[Screen, QueryDict], Context]
    roles: tuple[str, ...] = GM


def printed(template: str, context: Callable[[Screen], Context]) -> Page:
    """The sheet on show, for paper."""

    def with_a_sheet(screen: Screen, query: QueryDict) -> Context:
        if screen.sheet is None:
            raise Http404
        kind = screen.state.kind_of(screen.sheet)
        gear = [(in_readers_language(item.name), kind.describe_item(item)) for item in kind.read(screen.sheet).gear]
        return context(screen) | {"gear": gear}

    return Page(template, with_a_sheet, SEATED)
