"""Between sessions every page has the recap and the next date. The GM ends a session on a page of its own."""

from __future__ import annotations

from django.http import QueryDict
from django.utils import timezone

from campaign.core.games import CHARACTER
from campaign.engine.absences import absent
from campaign.engine.actions import SEATED
from campaign.engine.awaited import awaited_by
from campaign.engine.breaks import BREAKS, EPILOGUES, break_of, break_record, owing_epilogues
from campaign.engine.topics import EDITED
from campaign.log.cards import Card
from campaign.models import Seat
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.story.chronicle import Chronicle
from campaign.story.recap import draft
from rules import style
from sheets.words import why_not


def _card_of(page: OpenPage, seq: int) -> Card | None:
    chronicle = Chronicle(page.state, page.viewer)
    entry = chronicle.entries.filter(seq=seq).first()
    return chronicle.passage(entry).card if entry else None


def _recap(page: OpenPage, ended: int | None) -> Card | None:
    """A new scene puts the recap away, for a GM who simply plays on."""
    return _card_of(page, ended) if ended and page.group.scene.id < ended else None


def _on_the_screen(page: OpenPage) -> Context:
    record, between = break_record(page.state), break_of(page.state)
    written = EPILOGUES.all(page.state, parent=record.number) if record and between.is_the_end else []
    card = _card_of(page, written[-1].made_by) if written else _recap(page, between.ended)
    return {"card": card, "is_an_epilogue": bool(written), "between": between}


def between_sessions(page: OpenPage) -> Context:
    between, recap = break_of(page.state), _recap(page, break_of(page.state).ended)
    return {
        "is_archived": page.state.table.archived,
        "between": between,
        "recap": recap and recap.prose,
        "owing": [sheet for sheet in owing_epilogues(page.state) if page.viewer.controls(sheet)],
        "absence": absent(page.state).get(page.seat.number),
    }


def _ending(page: OpenPage, query: QueryDict) -> Context:
    state, between = page.state, break_of(page.state)
    characters = [sheet for sheet in state.in_play() if sheet.kind == CHARACTER]
    return {
        "waiting": [*dict.fromkeys(one.text for seat in state.seats for one in awaited_by(state, seat))],
        "characters": [(sheet, "") for sheet in characters],
        "for_style": [(sheet, why_not(style.award, sheet.style, state.group_of(sheet).scene)) for sheet in characters],
        "draft": draft(state),
        "between": between,
        "is_planned": between.next and between.next > timezone.now(),
        **state.game.awards.context(state),
    }


_FOLLOWS = (BREAKS.id, f"any {EPILOGUES.id}", EDITED)
SESSION_PANELS = [
    Panel("between", "session/between.html", between_sessions, SEATED, _FOLLOWS),
    Panel("between", "session/on_the_screen.html", _on_the_screen, (Seat.SCREEN,), _FOLLOWS),
]
SESSION_PAGES = {"session": GamePage("session/end.html", _ending)}
