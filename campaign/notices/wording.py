"""Notices are worded for one reader at the moment of sending. They pass the same gates as a page does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from campaign.core.awaited import Awaited
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.log.cards import Card, Values, plain_text, speaker, values_for, write
from campaign.log.entries import entries
from campaign.models import Entry, Seat
from campaign.notices.channels.outgoing import cut
from campaign.notices.kinds import DEADLINE, MENTION, NUDGE, SESSION, WHISPER
from campaign.notices.models import Notice
from campaign.notices.reasons import Reason, is_for_the_feed, kind_of_entry, standing_reasons
from campaign.prose.forums import Veiled
from rules.text import isolated

QUOTED = 280
MOST_LINES = 6


@dataclass(frozen=True)
class Line:
    text: str
    opens: dict[str, object]  # the query of the page's address
    is_awaited: bool = False


def _quoted(prose: str) -> str:
    return cut(" ".join(Veiled().prose(prose).split()), QUOTED)


def _place_of(awaited: Awaited, seat: Seat) -> dict[str, object]:
    return {"tab": "squad"} if seat.is_gm else {"tab": awaited.tab, "sheet": awaited.sheet or ""}


def _awaited_line(reason: Reason, seat: Seat) -> Line:
    awaited, parts = reason.awaited, [cut(reason.awaited.text, 2 * QUOTED)]
    if reason.kind in (DEADLINE, SESSION) and awaited.deadline:
        parts.append(_("Time left: {time}.").format(time=timeuntil(awaited.deadline.time, timezone.now())))
    elif awaited.quote:
        parts.append(_quoted(awaited.quote))
    return Line("\n".join(parts), _place_of(awaited, seat), is_awaited=True)


def _entry_line(kind: str, entry: Entry, values: Values, card: Card) -> Line:
    said = _quoted(card.prose) or cut(values.get("comment", ""), QUOTED)
    if kind == WHISPER:
        head = _("{name} whispers to you:").format(name=speaker(values))
        said = "\n".join(filter(None, (card.title if card.banner else "", said)))
    elif kind == MENTION:
        head = _("{name} mentions you:").format(name=speaker(values))
    else:
        # Of an outcome, the lines that follow the prose start with the casualties.
        head, said = card.title, "\n".join(filter(None, (said, *(cut(one.text, QUOTED) for one in card.lines[:3]))))
    opens: dict[str, object] = {"tab": "story", "view": entry.view or "log"}
    return Line(f"{head}\n{said}".strip(), opens | ({"at": entry.seq} if entry.view == Entry.STORY else {}))


def lines_for(state: TableState, seat: Seat, notices: Sequence[Notice]) -> list[Line]:
    """A notice whose reason has passed gets no line."""
    viewer, reasons = state.viewer(seat), {one.key: one for one in standing_reasons(state, seat)}
    told = {one.seq: one for one in entries(state.table).filter(seq__in=[one.seq for one in notices if one.seq])}
    lines, awaited = [], {}
    for notice in notices:
        if notice.seq is None:
            if reason := reasons.get(notice.key):
                awaited[reason.awaited.key] = _awaited_line(reason, seat)  # a reminder replaces the first word
        elif (entry := told.get(notice.seq)) and kind_of_entry(state, viewer, entry):
            if notice.kind != NUDGE:
                lines.append(_entry_line(notice.kind, entry, *_card(state, viewer, entry)))
            elif reasons:
                lines.append(Line(_("The GM is waiting for you."), {}))
                awaited = {one.awaited.key: _awaited_line(one, seat) for one in reasons.values()} | awaited
    return [*_once(lines), *awaited.values()]


def _once(lines: list[Line]) -> list[Line]:
    return list({line.text: line for line in lines}.values())


def _card(state: TableState, viewer: Viewer, entry: Entry) -> tuple[Values, Card]:
    values = values_for(entry, viewer)
    values.pop("was", None)
    return values, write(entry.message, values, state.game)


def as_one(lines: Sequence[Line]) -> tuple[str, str]:
    """A burst becomes one text, with a query that opens the page at what awaits, or else at the first thing told."""
    awaited, news = ([line for line in lines if line.is_awaited is wanted] for wanted in (True, False))
    shown = [*news[: max(1, MOST_LINES - len(awaited))], *awaited[: MOST_LINES - 1]]
    texts = [line.text for line in shown]
    if len(lines) > len(shown):
        texts.append(_("And more: {count}.").format(count=len(lines) - len(shown)))
    return isolated("\n\n".join(texts)), urlencode((awaited or news)[0].opens)


def feed_text(state: TableState, entry: Entry | None, *, with_rolls: bool) -> str:
    """A feed gets what the shared screen may see of the entry now."""
    if entry is None or not is_for_the_feed(state, entry, with_rolls=with_rolls):
        return ""
    values, card = _card(state, state.onlooker(), entry)
    card.prose = cut(Veiled().prose(card.prose), 4 * QUOTED)
    return plain_text(card, values)
