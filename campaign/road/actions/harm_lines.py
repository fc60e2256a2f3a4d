"""A card tells of harm in these lines."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypedDict

import msgspec
from django.utils.translation import gettext as _

from campaign.engine.messages import CommonValues, Stored
from campaign.log.cards import Card
from rules.catalog.models import in_readers_language
from rules.moves import Words
from rules.refusal import Phrase
from rules.road.boxes import Boxes
from rules.road.harm import KINDS, Harm
from rules.road.shooter import TRACKS
from rules.text import signed
from sheets.words import say

MARKS = {
    "killed": Phrase("Killed"),
    "helpless": Phrase("Helpless: the next attack kills"),
    "exhausted": Phrase("Cannot act or resist"),
    "broken": Phrase("Surrenders or flees"),
    "stalled": Phrase("Does not drive"),
    "destroyed": Phrase("Destroyed"),
    "alight": Phrase("Catches fire"),
    "aim-lost": Phrase("The damage breaks the aim"),
    "under-fire": Phrase("Pinned, and acts under fire"),
}


class SheetNews(TypedDict, total=False):
    whose: str
    tracks: dict[str, tuple[Stored, Stored]]  # Boxes, before and after
    marks: list[str]
    spent: list[tuple[Words, int]]  # boxes of ammo, by weapon
    used_up: list[Words]
    gained: list[tuple[Words, int]]  # bonuses from someone else's move


class NewsValues(CommonValues, SheetNews, total=False):
    """`News` adds these to an entry."""

    seen: list[SheetNews]  # by everyone
    each: list[SheetNews]


def harm_text(harm: Harm | Stored) -> str:
    """Harm is told before armour, which is the target's own business."""
    harm = harm if isinstance(harm, Harm) else msgspec.convert(harm, Harm)
    parts = []
    if harm.amount or harm.attack:
        damage, notes = _("damage {damage}").format(damage=harm.amount), ", ".join(_notes_on(harm)).lower()
        parts.append(f"{damage} ({notes})" if notes else damage)
    if harm.morale:
        parts.append(f"{say(TRACKS['morale'])} −{harm.morale}")
    if harm.ammo:
        parts.append(_("ammo −{boxes}").format(boxes=harm.ammo))
    return ", ".join(parts)


def _notes_on(harm: Harm) -> Iterator[str]:
    if harm.kind != "ordinary":
        yield say(KINDS[harm.kind])
    if harm.track != "health":
        yield say(TRACKS[harm.track])
    if harm.pierces:
        yield _("past armour")


def _track_text(name: str, before: Stored, after: Stored) -> str:
    return f"{say(TRACKS[name])} {Boxes(**before)} → {Boxes(**after)}"


def add_news(written: Card, values: NewsValues) -> Card:
    for one in (values, *values.get("each", ()), *values.get("seen", ())):
        whose = "" if one is values or one.get("whose") == values.get("who") else f"{one.get('whose')}: "
        for name, (before, after) in one.get("tracks", {}).items():
            written.add(whose + _track_text(name, before, after))
        for weapon, boxes in one.get("spent", ()):
            written.add(f"{whose}{in_readers_language(weapon)}, {_('ammo −{}').format(boxes)}")
        for item in one.get("used_up", ()):
            written.add(whose + _("Used up: {item}").format(item=in_readers_language(item)))
        for text, value in one.get("gained", ()):
            written.add(
                whose
                + _("{bonus} for later: {condition}").format(bonus=signed(value), condition=in_readers_language(text))
            )
        for mark in one.get("marks", ()):
            written.add(whose + say(MARKS[mark]), flagged=True)
    return written
