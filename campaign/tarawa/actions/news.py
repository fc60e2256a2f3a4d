"""Changing a marine, and telling his player and the GM what changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from campaign.log.cards import Card, Values
from rules.tarawa.marine import COUNTERS, Marine
from rules.tarawa.mind import Suppression
from sheets.models import Sheet
from sheets.tarawa.marine import MARINE


def change(sheet: Sheet, marine: Marine, suppressions: Sequence[Suppression] = ()) -> dict[str, Any]:
    """Writes the marine to his sheet. Returns the entry's personal part."""
    before = MARINE.read(sheet)
    MARINE.write(sheet, marine)
    moved = {name: [before.score(name), marine.score(name)] for name in COUNTERS}
    news: dict[str, Any] = {"name": sheet.name, "moved": {name: one for name, one in moved.items() if one[0] != one[1]}}
    return news | ({"suppressions": suppressions} if suppressions else {})


def moved_text(news: Values) -> str:
    moved = news.get("moved", {})
    return ", ".join(
        f"{label} {moved[name][0]} → {moved[name][1]}" for name, label in COUNTERS.items() if name in moved
    )


def add_news(written: Card, values: Values, unchanged: str = "") -> Card:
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
