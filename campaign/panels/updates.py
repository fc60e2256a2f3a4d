"""An update takes a page from one `seq` to the latest. Sockets and catching up send the same thing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.template.loader import get_template

from campaign.core.games import GAMES
from campaign.core.queries import select
from campaign.engine.topics import EDITED, EVERYTHING, FOR_EVERY_PAGE, FOR_THE_GM, HOLDINGS, PASSAGE, UNSEEN
from campaign.log.bookmarks import NOWHERE, bookmark_at, bookmark_of
from campaign.log.card_html import card_html, older_open_cards, page_of_cards
from campaign.log.cards import personal_parts
from campaign.log.entries import entries
from campaign.log.passages import PASSAGES
from campaign.models import Entry, Seat, Table
from campaign.panels.layout import IN_EVERY_GAME, panels_for, panels_of
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Panel
from sheets.models import Sheet
from sheets.settings import secret_rows_offered

LATEST_TAPS = 20
MAX_BEHIND = 500  # a page further behind starts again from the newest cards, and pages back from there


def is_within_reach(table: Table, after: int) -> bool:
    return after != NOWHERE and 0 <= table.seq - after <= MAX_BEHIND


def entries_after(table: Table, after: int) -> list[Entry]:
    if after == table.seq or not is_within_reach(table, after):
        return []
    return sorted(select(Entry, table_id=table.pk, seq__gt=after, seq__lte=table.seq), key=lambda entry: entry.seq)


def update_for(page: OpenPage, after: int, news: Sequence[Entry], *, redraw: bool = False) -> dict[str, Any]:
    with secret_rows_offered(page.viewer.is_gm):  # A GM's request may be the one that draws a player's update.
        return _update_for(page, after, news, redraw)


def _update_for(page: OpenPage, after: int, news: Sequence[Entry], redraw: bool) -> dict[str, Any]:
    table, viewer = page.state.table, page.viewer
    update: dict[str, Any] = {"after": after, "seq": table.seq, "focus": page.focus}
    news = [entry for entry in news if entry.seq > after]
    if not is_within_reach(table, after) or any(f" {HOLDINGS}:{viewer.seat} " in entry.topics for entry in news):
        log = page_of_cards(table, viewer)
        update["log"] = get_template("table/log_page.html").render({"log": log})
        update["kept"] = older_open_cards(page.state, viewer, log["before"]) if page.seat.role != Seat.SCREEN else []
        redraw = True

    heard = [entry for entry in news if viewer.hears(entry)]
    if heard:
        update["cards"] = [_card(page, entry) for entry in heard]
    if amended := [entry for entry in _amended(page, news) if viewer.hears(entry)]:
        update["amended"] = [_card(page, entry) for entry in amended]

    topics = {topic for entry in news for topic in entry.topics.split() if _may_show(page, entry, topic)}
    topics = {kind if (kind := topic.partition(":")[0]) in FOR_EVERY_PAGE else topic for topic in topics}
    topics |= _story_topics(news, heard, amended)
    if panels := _panels(page, topics | {EVERYTHING} if redraw else topics):
        update["panels"] = panels
    if update.keys() & {"log", "cards", "amended", "panels"}:
        update["bookmark"] = _bookmark(page, news)
    if taps := _taps(page, after, news):
        update["taps"] = taps
    return update


def _story_topics(news: Sequence[Entry], heard: Sequence[Entry], amended: Sequence[Entry]) -> set[str]:
    """An amended entry may have left the chronicle, as a post does when another replaces it."""
    changed = {entry.seq for entry in amended if entry.view == Entry.STORY or entry.message in PASSAGES}
    passages = changed | {entry.seq for entry in heard if entry.view == Entry.STORY}
    topics = {Entry.STORY, *(f"{PASSAGE}:{seq}" for seq in passages)} if passages else set()
    is_edited = any(entry.view != Entry.STORY and changed.intersection(entry.amends) for entry in news)
    return topics | {EDITED} if is_edited else topics


def answer_to_tap(entry: Entry) -> dict[str, Any]:
    made = {"note": entry.public["note"]} if "note" in entry.public else {}
    return {"seq": entry.seq, "sheet": entry.sheet, "seat": entry.public.get("seat"), **made}


def _taps(page: OpenPage, after: int, news: Sequence[Entry]) -> dict[str, Any]:
    """The seat gets the answers to its own taps again, by their keys, in case one was lost on its way."""
    table, seat = page.state.table, page.seat.number
    if not is_within_reach(table, after):
        news = list(Entry.objects.filter(table=table, seat=seat, key__gt="").order_by("-seq")[:LATEST_TAPS])
    return {entry.key: answer_to_tap(entry) for entry in news if entry.key and entry.seat == seat}


def _bookmark(page: OpenPage, news: Sequence[Entry]) -> str:
    table = page.state.table
    key = ("bookmark", table.seq)
    if key not in page.state.memo:
        page.state.memo[key] = bookmark_of(news[-1]) if news else bookmark_at(table, table.seq)
    bookmark: str = page.state.memo[key]
    return bookmark


def _card(page: OpenPage, entry: Entry) -> str:
    """A card is drawn once for each language and kind of reader, however many sockets there are."""
    key = ("card", entry.seq, page.language, page.viewer.is_gm, personal_parts(entry, page.viewer))
    if key not in page.state.memo:
        page.state.memo[key] = card_html(entry, page.viewer, page.state.game)
    html: str = page.state.memo[key]
    return html


def _amended(page: OpenPage, news: Sequence[Entry]) -> list[Entry]:
    key = ("amended", *sorted({seq for entry in news for seq in entry.amends}))
    if key not in page.state.memo:
        page.state.memo[key] = list(entries(page.state.table).filter(seq__in=key[1:])) if key[1:] else []
    amended: list[Entry] = page.state.memo[key]
    return amended


def _may_show(page: OpenPage, entry: Entry, topic: str) -> bool:
    """Even a panel that comes unchanged says that something happened to its sheet, so it must not come for a secret."""
    kind, _separator, number = topic.partition(":")
    if page.viewer.is_gm:
        return True
    if kind in FOR_EVERY_PAGE:
        return not number or page.viewer.groups is None or int(number) in page.viewer.groups
    if kind in ("sheet", "tracks", "figures"):
        sheet = page.state.get(Sheet, int(number))
        if sheet is None or not (page.viewer.knows(sheet) and page.viewer.sees(sheet)):
            return False
    if kind in ("tracks", "figures"):
        return kind == "figures" or page.seat.role == Seat.SCREEN
    if kind == "sheet":
        is_open = page.state.settings["open_sheets"] and f" {UNSEEN}:{number} " not in entry.topics
        return int(number) in page.viewer.sheets or bool(is_open)
    return page.viewer.hears(entry)


@lru_cache(1000)
def _following(game: str, role: str, topics: frozenset[str]) -> list[Panel]:
    """Most pages have no panel that follows somebody else's roll, and a table may have hundreds of pages."""
    every = (*IN_EVERY_GAME, *panels_for(GAMES[game]))
    return [panel for panel in every if role in panel.roles and topics & panel.all_that_it_follows]


def _panels(page: OpenPage, topics: set[str]) -> dict[str, str]:
    if not topics:
        return {}
    if EVERYTHING in topics or (FOR_THE_GM in topics and page.viewer.is_gm):
        return {panel.name: panel.draw(page) for panel in panels_of(page)}

    viewer = page.viewer
    touched: dict[str, set[int]] = {}
    for topic in topics:
        kind, _separator, number = topic.partition(":")
        if not number:
            touched[kind] = set()
            continue
        touched.setdefault(f"any {kind}", set()).add(int(number))
        if viewer.is_gm or int(number) in viewer.sheets:
            touched.setdefault(kind, set()).add(int(number))
    if touched.get("sheet") and page.sheet and page.sheet.number in touched["sheet"]:
        touched["focus"] = set()

    drawn: dict[str, str] = {}
    for panel in _following(page.state.game.id, page.seat.role, frozenset(touched)):
        if "focus" in panel.follows and page.sheet is None:  # it is empty, and stays so
            continue
        if touched.keys() & panel.follows:
            drawn[panel.name] = panel.draw(page)
        elif panel.parts and touched.keys() & panel.parts.follows:
            parts = panel.parts.draw(page, {one for kind in panel.parts.follows for one in touched.get(kind, ())})
            drawn |= {panel.name: panel.draw(page)} if parts is None else parts
        elif panel.rows:
            for changed in {one for kind in panel.rows.follows for one in touched.get(kind, ())}:
                sheet = page.state.get(Sheet, changed)
                if sheet and panel.rows.shows(page, sheet):
                    drawn[panel.row_id(sheet)] = panel.draw_row(page, sheet)
    return drawn
