"""When a marine changes, his player and the GM are told what changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from campaign.core.viewer import BLIND, PRIVATE
from campaign.engine.messages import CommonValues
from campaign.engine.play import Play
from campaign.log.cards import Card
from rules.tarawa.marine import ATTRIBUTES, COUNTERS, Marine
from rules.tarawa.mind import Suppression
from rules.tarawa.pools import points_left
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE


class MarineNews(TypedDict, total=False):
    """An entry tells this of one marine."""

    name: str
    moved: dict[str, tuple[int, int]]  # by counter: before and after
    points_left: dict[str, tuple[int, int]]  # by attribute: before and after
    suppressions: Sequence[Suppression]
    most: int  # his maximum Condition, when a lasting state comes or goes


class NewsValues(CommonValues, MarineNews, total=False):
    each: list[MarineNews]


def never_blind(play: Play) -> None:
    """Whatever changes a marine's sheet calls this, since his player always gets the card."""
    if play.audience == BLIND:
        play.audience = PRIVATE


def change(sheet: Sheet, marine: Marine, suppressions: Sequence[Suppression] = ()) -> MarineNews:
    """The marine is written to his sheet, and the entry's personal part is returned."""
    before = MARINE.read(sheet)
    MARINE.write(sheet, marine)
    moved = {
        name: (before.score(name), marine.score(name)) for name in COUNTERS if before.score(name) != marine.score(name)
    }
    news: MarineNews = {"name": sheet.name, "moved": moved}
    points = {name: (points_left(before, name), points_left(marine, name)) for name in ATTRIBUTES}
    if spent := {name: (was, now) for name, (was, now) in points.items() if was != now}:
        news["points_left"] = spent
    if suppressions:
        news["suppressions"] = suppressions
    return news


def has_news(news: MarineNews) -> bool:
    return bool(news.get("moved") or news.get("points_left"))


def moved_text(news: MarineNews) -> str:
    moved = news.get("moved", {}) | news.get("points_left", {})
    labels = COUNTERS | {name: f"● {label}" for name, label in ATTRIBUTES.items()}
    return ", ".join(f"{label} {moved[name][0]} → {moved[name][1]}" for name, label in labels.items() if name in moved)


def add_news(written: Card, values: NewsValues, unchanged: str = "") -> Card:
    """A card tells what happened to its own marine, then to each of the others whom the reader may know about."""
    written.add(moved_text(values))
    for text in MARINE.tell(values):
        written.add(text, flagged=True)
    for one in values.get("each", ()):
        if moved := moved_text(one) or unchanged:
            written.add(f"{one['name']}: {moved}")
        for text in MARINE.tell(one):
            written.add(f"{one['name']}: {text}", flagged=True)
    return written
