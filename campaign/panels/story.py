"""The Story tab has the chronicle, the discussion and the log. Handouts and a sheet's person are drawn here too."""

from __future__ import annotations

from collections.abc import Mapping

from campaign.actions.handouts import HANDOUTS, ON_STAGE, SHOWN
from campaign.core.games import CHARACTER
from campaign.log.card_html import page_of_cards
from campaign.models import Entry, Seat
from campaign.panels.common import FieldSpec, groups
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, Panel
from campaign.story.chronicle import Chronicle
from campaign.story.read_marks import read_up_to, unread
from campaign.story.recap import recap_of
from sheets.fields import MAX_LINE, number_in
from sheets.kinds import COMMON_FIELDS

VIEWS = (Entry.STORY, Entry.TALK, "log")


def leaf_asked_for(chronicle: Chronicle, query: Mapping[str, str], read: int | None) -> Context:
    """With no place named, the book opens where its reader stopped, and for a newcomer at the recap."""
    words, handouts = query.get("q", "").strip()[:MAX_LINE], SHOWN.id if "handouts" in query else ""
    start, before, at = (number_in(query.get(name)) for name in ("from", "before", "at"))
    if words or handouts:
        leaf = chronicle.matching(words, handouts, start or 0)
        return {"leaf": leaf, "query": words, "handouts": bool(handouts), "is_found": True}

    new = chronicle.first_after(read) if read is not None else None
    if start is not None:
        leaf = chronicle.starting_at(start)
    elif before is not None or "end" in query:
        leaf = chronicle.ending_before(before)
    elif at or new:
        leaf = chronicle.around(at or new or 0)
    else:
        leaf = chronicle.starting_at(0) if read is None else chronicle.ending_before(None)
    opens_at_the_end = not (start is not None or at or new or read is None) or before is not None or "end" in query
    return {
        "leaf": leaf,
        "start": leaf.earlier or 0,
        "recap": recap_of(chronicle) if leaf.earlier is None else None,
        "new": new,
        "at": at,
        "opens_at_the_end": opens_at_the_end,
        "read_to": (leaf.later or chronicle.state.table.seq + 1) - 1,
    }


def story_tab(page: OpenPage, query: Mapping[str, str], *, is_current: bool) -> Context:
    """Only the view that is on show is drawn at once. The others are fetched when they are opened."""
    table, viewer, read = page.state.table, page.viewer, read_up_to(page.seat)
    usual = "log" if viewer.is_gm or query.get("tab") == "log" else Entry.STORY
    view = query["view"] if query.get("view") in VIEWS else usual
    context: Context = {
        "view": view,
        "read": read,
        "unread": {name: unread(table, viewer, name, read.get(name, 0)) for name in (Entry.STORY, Entry.TALK)},
    }
    context["all_unread"] = sum(context["unread"].values())
    if is_current and view == Entry.STORY:
        context["book"] = leaf_asked_for(Chronicle(page.state, viewer), query, read.get(Entry.STORY))
    if view == Entry.TALK:
        context["talk"] = page_of_cards(table, viewer, view=Entry.TALK)
    return context


def has_recap_to_read(page: OpenPage) -> bool:
    is_new = not page.viewer.is_gm and Entry.STORY not in read_up_to(page.seat)
    return is_new and recap_of(Chronicle(page.state, page.viewer)) is not None


def hearers(page: OpenPage) -> Context:
    """This seat can whisper to these. A player with no living character is listed by the last one that they had."""
    viewer = page.viewer
    played = (sheet for sheet in page.state.sheets if sheet.kind == CHARACTER and sheet.seat not in (None, viewer.seat))
    known = list(filter(viewer.knows, played))
    # Of another closed group the dead are listed too, or the list would tell who they are.
    listed = [sheet for sheet in known if not (sheet.retired and viewer.sees(sheet))]
    last = {sheet.seat: sheet for sheet in known}
    listed += [last[seat] for seat in last.keys() - {sheet.seat for sheet in listed}]
    return {"hearers": [{"id": one.number, "name": one.name} for one in sorted(listed, key=lambda one: one.number)]}


def post_form(page: OpenPage) -> Context:
    speakers = [sheet.shown_name for sheet in page.state.in_play() if sheet.seat is None and not sheet.hidden]
    return hearers(page) | {
        "speakers": speakers if page.viewer.is_gm else [],
        "group": page.group.number,
        "groups": groups(page),
        "has_groups": len(page.state.groups) > 1,
        "starts_on_group": page.viewer.is_gm and page.state.groups_are_closed,
    }


def handout_on_stage(page: OpenPage) -> Context:
    """A new scene takes the handout off the stage."""
    scenes = max(group.scene.id for group in page.state.groups)
    shown = [seq for record in ON_STAGE.open(page.state) if (seq := ON_STAGE.read(record).entry) > scenes]
    chronicle = Chronicle(page.state, page.viewer)
    entry = chronicle.entries.filter(seq__in=shown).first() if shown else None
    return {"on_stage": chronicle.passage(entry).card if entry else None}


def handouts(page: OpenPage) -> Context:
    kept = [(record.number, HANDOUTS.read(record)) for record in HANDOUTS.open(page.state)]
    return {"handouts": kept, "groups": groups(page), **hearers(page)}


def person(page: OpenPage) -> Context:
    assert page.sheet
    view = page.context()["sheet"]
    texts = {name: FieldSpec(name, COMMON_FIELDS[name], view[name]) for name in ("notes", "bio")}
    return {"prefix": f"person-{page.sheet.number}", **texts}


STORY_PANELS = [
    Panel("whisper-to", "story/whisper_to.html", hearers),
    Panel("person", "panels/person.html", person, follows=("focus",)),
    Panel("handout", "panels/screen_handout.html", handout_on_stage, (Seat.SCREEN,), ("on-stage", Entry.STORY)),
]
