"""Changing a marine, and telling his player and the GM what changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from campaign.engine.messages import CommonValues
from campaign.log.cards import Card
from rules.tarawa.marine import COUNTERS, Marine
from rules.tarawa.mind import Suppression
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE


class MarineNews(TypedDict, total=False):
    """What an entry tells of one marine."""

    name: str
    moved: dict[str, tuple[int, int]]  # by counter: before and after
    suppressions: Sequence[Suppression]
    most: int  # his maximum Condition, when a lasting state comes or goes


class NewsValues(CommonValues, MarineNews, total=False):
    each: list[MarineNews]


def change(sheet: Sheet, marine: Marine, suppressions: Sequence[Suppression] = ()) -> MarineNews:
    """Writes the marine to his sheet. Returns the entry's personal part."""
    before = MARINE.read(sheet)
    MARINE.write(sheet, marine)
    moved = {
        name: (before.score(name), marine.score(name)) for name in COUNTERS if before.score(name) != marine.score(name)
    }
    news: MarineNews = {"name": sheet.name, "moved": moved}
    if suppressions:
        news["suppressions"] = suppressions
    return news


def moved_text(news: MarineNews) -> str:
    moved = news.get("moved", {})
    return ", ".join(
        f"{label} {moved[name][0]} → {moved[name][1]}" for name, label in COUNTERS.items() if name in moved
    )


def add_news(written: Card, values: NewsValues, unchanged: str = "") -> Card:
    """What happened to the card's own marine, then to each of the others whom the reader may know about."""
    written.add(moved_text(values))
    for text in MARINE.tell(values):
        written.add(text, flagged=True)
    for one in values.get("each", ()):
        if moved := moved_text(one) or unchanged:
            written.add(f"{one['name']}: {moved}")
        for text in MARINE.tell(one):
            written.add(f"{one['name']}: {text}", flagged=True)
    return written
