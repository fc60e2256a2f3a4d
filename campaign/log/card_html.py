"""Cards are drawn as HTML, one at a time or a page at a time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext

from campaign.core.drawing import draw
from campaign.core.games import GAMES, Game
from campaign.core.state import TableState
from campaign.core.viewer import ALL, AUDIENCES, BLIND, Viewer
from campaign.log.cards import Line, is_housekeeping, section_for, speaker, values_for, write
from campaign.log.entries import can_be_revealed, entries, has_something_to_undo, is_final
from campaign.log.passages import HANDOUT
from campaign.log.search import matching
from campaign.models import Entry, Table
from rules.text import isolated

PAGE = 40


def page_of_cards(
    table: Table,
    viewer: Viewer,
    *,
    before: int | None = None,
    query: str = "",
    sheet: int | None = None,
    view: str = "",
    offers: Mapping[int, str] | None = None,
) -> dict[str, Any]:
    """The newest cards come first. `offers` are the buttons for each roll's latest card."""
    found = entries(table).filter(viewer.heard(), matching(query, viewer))
    if sheet is not None:
        found = found.filter(topics__contains=f" sheet:{sheet} ")
    if view:
        found = found.filter(view=view)
    if before is not None:
        found = found.filter(seq__lt=before)
    page = list(found.order_by("-seq")[: PAGE + 1])
    buttons = {entry.seq: (offers or {}).get(entry.roll or 0, "") for entry in current_among(page)}
    return {
        "entries": page[:PAGE],
        "cards": [
            card_html(entry, viewer, GAMES[table.game], buttons.get(entry.seq, ""), prefix=f"{view}-" if view else "")
            for entry in page[:PAGE]
        ],
        "before": page[PAGE - 1].seq if len(page) > PAGE else None,
        "query": query,
        "sheet": sheet,
        "view": view,
    }


def current_among(newest_first: Sequence[Entry]) -> list[Entry]:
    """An entry is current unless it is undone, or a later card of the same roll has outdated it."""
    latest: dict[int, Entry] = {}
    for entry in newest_first:
        if entry.undone_by is None:
            latest.setdefault(entry.roll or entry.seq, entry)
    return list(latest.values())


def older_open_cards(state: TableState, viewer: Viewer, before: int | None) -> list[str]:
    """By post, a roll stays open for weeks, so cards past the first page may have rolls that can still change."""
    state.fetch_open_rolls()
    rolls = [roll.number for sheet in state.sheets if viewer.controls(sheet) for roll in state.open_rolls(sheet)]
    # With a condition on `seq`, SQLite would walk the whole log by that index.
    found = Entry.objects.filter(viewer.heard(), table=state.table, roll__in=rolls)
    older = sorted((entry for entry in found if entry.seq < (before or 0)), key=lambda entry: -entry.seq)
    return [card_html(entry, viewer, state.game) for entry in older]


def audience_name(entry: Entry) -> Any:
    if entry.audience == BLIND and entry.roll is None:
        return gettext("GM only")
    return AUDIENCES[entry.audience] if entry.audience != ALL else ""


def _state(entry: Entry, game: Game) -> str:
    marks = {
        "abandoned": entry.abandoned_by,
        "undone": entry.undone_by,
        "housekeeping": is_housekeeping(entry.message, game),
        "handout": entry.message == HANDOUT,
        "opening": entry.message == "scene.start",
        "pin": entry.message == "story.pin",
    }
    return " ".join(name for name, holds in marks.items() if holds)


def card_html(
    entry: Entry, viewer: Viewer, game: Game, buttons: str = "", *, in_feed: str = "", prefix: str = ""
) -> str:
    """`in_feed` is for the copy on the Play tab, and holds its further classes. Any other copy's id has a `prefix`."""
    values = values_for(entry, viewer)
    written = write(entry.message, values, game)
    written.title = isolated(written.title)
    written.lines = [Line(isolated(line.text), line.flagged) for line in written.lines]
    context = {
        "seq": str(entry.seq),
        "roll": str(entry.roll or ""),
        "sheet": str(entry.sheet or ""),
        "time": entry.time.isoformat(timespec="seconds"),
        "speaker": isolated(speaker(values)),
        "state": _state(entry, game),
        "buttons": buttons,
        "in_feed": in_feed,
        "prefix": "feed-" if in_feed else prefix,
        "comment": values.get("comment"),
        "audience": entry.audience,
        "audience_name": audience_name(entry),
        "revealed": entry.revealed,
        "undone": entry.undone_by is not None,
        "can_undo": viewer.is_gm and has_something_to_undo(entry) and not entry.undone_by and not is_final(entry),
        "abandoned": entry.abandoned_by is not None,
        "can_reveal": viewer.is_gm and can_be_revealed(entry),
        "view": entry.view,
        "seat": str(entry.seat),
        "edited": values.get("edited"),
        "card": written,
        "section": written.section or section_for(entry.message, game),
    }
    return draw("table/card.html", context)
