"""A link leads to a page, a sheet or a scene, and only to one that its reader may open."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.actions.preparations import PREPARED
from campaign.actions.scenes import START
from campaign.core.notebook import Page, notebook_of
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.models import Entry
from campaign.prose.gm_blocks import parts_of
from campaign.prose.wiki_links import Find, Link, html_with_links, names_in, with_present_titles, without_hidden_names
from rules.text import fold, loosely

MOST_BACKLINKS = 100
ANY_SEAT = -1


class Target(NamedTuple):
    number: int  # A scene in the chronicle has none, and is never renamed.
    link: Link


class Links:
    def __init__(self, state: TableState, viewer: Viewer) -> None:
        self.state, self.viewer, self.notebook = state, viewer, notebook_of(state.table)

    def _of_page(self, page: Page) -> Target:
        return Target(page.number, Link(page.as_read_by(self.viewer).title, f"notebook?page={page.number}"))

    @cached_property
    def _pieces(self) -> dict[int, Target]:
        found = {}
        for sheet in filter(self.viewer.knows, self.state.sheets):
            address = f"./?sheet={sheet.number}&tab=play" if self.viewer.is_gm else f"notebook?person={sheet.number}"
            found[sheet.number] = Target(sheet.number, Link(sheet.shown_name, address))
        for record in PREPARED.open(self.state) if self.viewer.is_gm else ():
            address = f"notebook?part=scenes&open={record.number}"
            found[record.number] = Target(record.number, Link(record.state["title"], address))
        return found

    @cached_property
    def _chapters(self) -> list[Target]:
        told = Entry.objects.filter(self.viewer.heard(), table=self.state.table, view=Entry.STORY, undone_by=None)
        scenes = told.filter(message=START.id).order_by("seq").values_list("seq", "public")
        return [Target(0, Link(values["title"], f"./?tab=story&view=story&at={seq}")) for seq, values in scenes]

    @cached_property
    def _others_by_title(self) -> dict[str, Target]:
        return {fold(one.link.title): one for one in (*self._chapters, *reversed(self._pieces.values()))}

    def _by_number(self, number: int | None) -> Target | None:
        if number in self.notebook.pages:
            return self._of_page(page) if (page := self.notebook.get(number, self.viewer)) else None
        return self._pieces.get(number) if number else None

    def _by_title(self, title: str) -> Target | None:
        for page, is_known in self.notebook.by_title.get(title, ()) if title else ():
            if page.note.is_read_by(self.viewer) and (is_known or page.note.is_owned_by(self.viewer)):
                return self._of_page(page)
        return self._others_by_title.get(title)

    def target(self, name: str, meant: Mapping[str, int]) -> Target | None:
        name = fold(name)
        return (
            self._by_number(meant.get(name)) or self._by_title(name) or self._by_title(name.partition("#")[0].strip())
        )

    def _finder(self, meant: Mapping[str, int]) -> Find:
        def find(name: str) -> Link | None:
            if found := self.target(name, meant):
                return found.link
            return Link(name, f"notebook?{urlencode({'new': name})}", True) if self.viewer.is_gm else None

        return find

    def text_of(self, page: Page) -> str:
        """A shared text is saved again or exported, so it gets only the new titles that all its readers know."""
        namer = self._of_any_player if page.note.shared else self
        text = page.as_read_by(self.viewer).text
        if not page.note.is_written_by(self.viewer):
            text = without_hidden_names(text, self._finder(page.note.links))
        return with_present_titles(text, namer._finder(page.note.links))

    @cached_property
    def _of_any_player(self) -> Links:
        return Links(self.state, replace(self.state.onlooker(), seat=ANY_SEAT))

    def html(self, text: str, meant: Mapping[str, int] | None = None) -> SafeString:
        drawn, find = "", self._finder(meant or {})
        for part in parts_of(text):
            html = html_with_links(part.text, find)
            if part.is_for_the_gm:
                html = format_html('<aside class="for-the-gm"><small>{}</small>{}</aside>', _("Only for the GM"), html)
            drawn += html if self.viewer.is_gm or not part.is_for_the_gm else ""
        return SafeString(drawn)

    def meant_by(self, text: str, before: Mapping[str, int]) -> dict[str, int]:
        """Of several with one title, a link keeps the one that it had."""
        kept = {fold(one.link.title): one for one in map(self._by_number, before.values()) if one}
        found = {name: kept.get(name) or self.target(name, {}) for name in map(fold, names_in(text))}
        numbers = {name: one.number if one else before.get(name) for name, one in found.items()}
        return {name: number for name, number in numbers.items() if number}

    def leading_to(self, number: int, *titles: str) -> list[Link]:
        keys: list[str | int] = [number, *titles]
        pages = {page.number: page for key in keys for page in self.notebook.by_link.get(key, ())}

        def leads_there(page: Page) -> bool:
            targets = (self.target(name, page.note.links) for name in page.as_read_by(self.viewer).names)
            return any(one and one.number == number for one in targets)

        readable = (one for one in pages.values() if one.number != number and one.note.is_read_by(self.viewer))
        return sorted(self._of_page(page).link for page in filter(leads_there, readable))[:MOST_BACKLINKS]

    def titles_with(self, typed: str) -> Iterator[str]:
        typed = loosely(typed)
        pages = self.notebook.read_by(self.viewer)
        yield from (page.note.title for page in pages if page.note.title and typed in page.whole.loose_title)
        yield from (one.link.title for one in self._others_by_title.values() if typed in loosely(one.link.title))
