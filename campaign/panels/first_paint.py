"""What scripts arrange on a live page comes arranged already, so that the page is whole at once and does not jump."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe

from campaign.engine.actions import SEATED
from campaign.log.card_html import card_html, current_among, page_of_cards
from campaign.log.cards import is_housekeeping
from campaign.models import Entry
from campaign.panels.awaited import awaited_on
from campaign.panels.common import advice
from campaign.panels.layout import panels_of
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context
from campaign.panels.story import has_recap_to_read, story_tab

IN_FEED = 5


def _opening_tab(page: OpenPage, usual: str) -> str:
    if has_recap_to_read(page):
        return "story"
    is_yet_to_be_built = page.sheet and not page.viewer.is_gm and advice(page)["blank_sheet"]
    return "play" if is_yet_to_be_built else usual


def first_paint(page: OpenPage, query: Mapping[str, str]) -> Context:
    offers: dict[int, str] = defaultdict(SafeString)
    for panel in panels_of(page):
        for roll, buttons in panel.offers(page) if panel.offers else ():
            offers[roll] += mark_safe(buttons.strip())
    page.offers = dict(offers)
    log = page_of_cards(page.state.table, page.viewer, offers=offers)
    if page.viewer.is_gm:
        tabs, waiting = ["squad", "play", "story"], ["squad"] * len(awaited_on(page))
    else:
        tabs = ["play", *(["game"] if page.state.game.tab else []), "story", "sheet"]
        waiting = [one.tab for one in awaited_on(page)]
    tab = "story" if query.get("tab") == "log" else query.get("tab")
    if tab not in tabs:
        tab = _opening_tab(page, [*waiting, *tabs][0])
    return {
        "log": log,
        "feed": _feed(page, current_among(log["entries"]), offers),
        "tab": tab,
        "waiting_tabs": waiting,
        **(story_tab(page, query, is_current=tab == "story") if page.seat.role in SEATED else {}),
    }


def _feed(page: OpenPage, current: Sequence[Entry], offers: Mapping[int, str]) -> dict[str, list[str]]:
    """The Play tab's cards are picked as `feed.js` picks them, and the newest comes first."""
    if page.sheet is None:
        return {"whole": [], "brief": []}
    played = [entry for entry in current if not is_housekeeping(entry.message, page.state.game)]
    own = [entry for entry in played if entry.roll and entry.sheet == page.sheet.number]
    recent = [] if page.viewer.is_gm else played[:IN_FEED]
    with_buttons = [entry for entry in played if "<button" in offers.get(entry.roll or 0, "")]
    offer = next((entry for entry in recent if entry in with_buttons and entry not in own), None)
    hero = own[0] if own else None
    if hero and hero not in with_buttons and (hero not in recent or (offer and offer.seq > hero.seq)):
        hero = None

    roles = dict.fromkeys(recent, "compact")
    roles |= {entry: "full" for entry in with_buttons if entry in own or entry == offer}
    roles |= {hero: "hero"} if hero else {}
    shown = sorted(roles, key=lambda entry: (entry != (hero or offer), -entry.seq))
    game, viewer = page.state.game, page.viewer
    whole = [] if own or viewer.is_gm else [get_template("panels/advice.html").render(advice(page))]
    cards: dict[str, list[str]] = {"whole": [*whole], "brief": []}
    for one in shown:
        drawn = card_html(one, viewer, game, offers.get(one.roll or 0, ""), in_feed=roles[one])
        is_the_latest_blow = "data-befalls" in drawn and not any("data-befalls" in other for other in cards["whole"])
        cards["brief" if roles[one] == "compact" and not is_the_latest_blow else "whole"].append(drawn)
    return cards
