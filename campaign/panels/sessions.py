"""Between sessions every page has the recap and the next date. The GM ends a session on a page of its own."""

from __future__ import annotations

from django.http import QueryDict
from django.utils import timezone

from campaign.core.games import CHARACTER
from campaign.engine.absences import absent
from campaign.engine.actions import WATCHING
from campaign.engine.awaited import awaited_by
from campaign.engine.breaks import BREAKS, EPILOGUES, break_of, owing_epilogues
from campaign.engine.topics import EDITED
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.story.chronicle import Chronicle
from campaign.story.recap import draft
from rules import style
from sheets.words import why_not


def _recap(page: OpenPage, ended: int | None) -> str:
    """A new scene puts the recap away, for a GM who simply plays on."""
    if ended is None or page.group.scene.id > ended:
        return ""
    chronicle = Chronicle(page.state, page.viewer)
    entry = chronicle.entries.filter(seq=ended).first()
    return chronicle.passage(entry).card.prose if entry else ""


def between_sessions(page: OpenPage) -> Context:
    between = break_of(page.state)
    return {
        "between": between,
        "recap": _recap(page, between.ended),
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


BETWEEN_SESSIONS = Panel(
    "between", "session/between.html", between_sessions, WATCHING, (BREAKS.id, f"any {EPILOGUES.id}", EDITED)
)
SESSION_PAGES = {"session": GamePage("session/end.html", _ending)}
