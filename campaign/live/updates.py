"""What a page needs in order to go from one `seq` to the latest. Sockets and catching up send the same thing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from django.template.loader import get_template
from django.utils.translation import get_language

from campaign.engine.topics import EVERYTHING, FOR_THE_GM, HOLDINGS
from campaign.live.layout import panels_of
from campaign.live.screen import Screen
from campaign.log.cards import personal_parts
from campaign.log.reading import card_html, entries, page_of_cards
from campaign.models import Entry, Seat, Table
from campaign.queries import select
from sheets.models import Sheet

MAX_BEHIND = 500  # a page further behind starts again from the newest cards, and pages back from there


def is_within_reach(table: Table, after: int) -> bool:
    return 0 <= table.seq - after <= MAX_BEHIND


def entries_after(table: Table, after: int) -> list[Entry]:
    if after == table.seq or not is_within_reach(table, after):
        return []
    return sorted(select(Entry, table_id=table.pk, seq__gt=after, seq__lte=table.seq), key=lambda entry: entry.seq)


def update_for(screen: Screen, after: int, news: Sequence[Entry], *, redraw: bool = False) -> dict[str, Any]:
    table, viewer = screen.state.table, screen.viewer
    update: dict[str, Any] = {"after": after, "seq": table.seq, "focus": screen.focus}
    news = [entry for entry in news if entry.seq > after]
    if not is_within_reach(table, after) or any(f" {HOLDINGS}:{viewer.seat} " in entry.topics for entry in news):
        update["log"] = get_template("table/log_page.html").render({"log": page_of_cards(table, viewer)})
        redraw = True

    heard = [entry for entry in news if viewer.hears(entry)]
    if heard:
        update["cards"] = [_card(screen, entry) for entry in heard]
    if amended := [entry for entry in _amended(screen, news) if viewer.hears(entry)]:
        update["amended"] = [_card(screen, entry) for entry in amended]

    topics = {topic for entry in news for topic in entry.topics.split() if _may_show(screen, entry, topic)}
    if panels := _panels(screen, topics | {EVERYTHING} if redraw else topics):
        update["panels"] = panels
    return update


def _card(screen: Screen, entry: Entry) -> str:
    """Drawn once for each language and kind of reader, however many sockets there are."""
    key = ("card", entry.seq, get_language(), screen.viewer.is_gm, personal_parts(entry, screen.viewer))
    if key not in screen.state.memo:
        screen.state.memo[key] = card_html(entry, screen.viewer, screen.state.game)
    html: str = screen.state.memo[key]
    return html


def _amended(screen: Screen, news: Sequence[Entry]) -> list[Entry]:
    key = ("amended", *sorted({seq for entry in news for seq in entry.amends}))
    if key not in screen.state.memo:
        screen.state.memo[key] = list(entries(screen.state.table).filter(seq__in=key[1:])) if key[1:] else []
    amended: list[Entry] = screen.state.memo[key]
    return amended


def _may_show(screen: Screen, entry: Entry, topic: str) -> bool:
    """Even a panel that comes unchanged says that something happened to its sheet, so it must not come for a secret."""
    kind, _, number = topic.partition(":")
    if screen.viewer.is_gm or topic == EVERYTHING:
        return True
    if kind == "sheet" and screen.seat.role == Seat.SCREEN:
        return bool(screen.state.settings["screen_tracks"])
    if kind == "sheet":
        return int(number) in screen.viewer.sheets or bool(screen.state.settings["open_sheets"])
    return screen.viewer.hears(entry)


def _panels(screen: Screen, topics: set[str]) -> dict[str, str]:
    if not topics:
        return {}
    if EVERYTHING in topics or (FOR_THE_GM in topics and screen.viewer.is_gm):
        return {panel.name: panel.draw(screen) for panel in panels_of(screen)}

    viewer = screen.viewer
    touched: dict[str, set[int]] = {}
    for topic in topics:
        kind, _, number = topic.partition(":")
        if not number:
            touched[kind] = set()
            continue
        touched.setdefault(f"any {kind}", set()).add(int(number))
        if viewer.is_gm or int(number) in viewer.sheets:
            touched.setdefault(kind, set()).add(int(number))
    if touched.get("sheet") and screen.sheet and screen.sheet.number in touched["sheet"]:
        touched["focus"] = set()

    drawn: dict[str, str] = {}
    for panel in panels_of(screen):
        if touched.keys() & panel.follows:
            drawn[panel.name] = panel.draw(screen)
        elif panel.rows:
            for changed in {one for kind in panel.rows.follows for one in touched.get(kind, ())}:
                sheet = screen.state.get(Sheet, changed)
                if sheet and panel.rows.shows(screen, sheet):
                    drawn[panel.row_id(sheet)] = panel.draw_row(screen, sheet)
    return drawn
