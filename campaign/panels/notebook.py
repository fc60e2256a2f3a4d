"""The notebook is a list beside the open page. The GM's also has scenes, handouts, clocks and loot."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, QueryDict
from django.utils.translation import gettext_lazy

from campaign.actions.note_links import Links
from campaign.actions.notes import TAGS, as_promised
from campaign.actions.scenes import MAX_TITLE, START
from campaign.core.notebook import Note, Page, page_of
from campaign.engine.actions import GM, SEATED
from campaign.engine.stale_previews import preview_digest
from campaign.log.search import MAX_WORDS
from campaign.models import Entry, Seat
from campaign.panels.common import groups
from campaign.panels.loot import for_the_notebook
from campaign.panels.open_page import OpenPage
from campaign.panels.panel import Context, GamePage, Panel
from campaign.panels.preparations import clocks, prepared, with_played
from campaign.panels.story import handout_on_stage, handouts
from rules.text import fold, loosely
from sheets.fields import MAX_LINE, number_in
from sheets.models import Sheet

LISTED = 40
MOST_PINNED = 8
MOST_OFFERED = 6
PARTS: dict[str, tuple[Any, Callable[[OpenPage, int | None], Context]]] = {
    "scenes": (gettext_lazy("Scenes"), lambda page, opened: with_played(page)),
    "handouts": (gettext_lazy("Handouts"), lambda page, opened: handouts(page)),
    "clocks": (gettext_lazy("Clocks"), lambda page, opened: clocks(page)),
    "loot": (gettext_lazy("Loot"), for_the_notebook),
}


def _tags(note: Note) -> list[tuple[str, Any]]:
    return [(tag, TAGS.get(tag, tag)) for tag in note.tags]


def _listed(links: Links, query: QueryDict) -> Context:
    """Pages with the words in their titles come first."""
    typed, tag, viewer = query.get("q", "")[:MAX_LINE], query.get("tag", ""), links.viewer
    found = [(one, one.as_read_by(viewer)) for one in links.notebook.read_by(viewer) if not tag or tag in one.note.tags]
    for word in loosely(typed).split()[:MAX_WORDS]:
        found = [pair for pair in found if word in pair[1].words]
        found.sort(key=lambda pair: word not in pair[1].loose_title)
    start = number_in(query.get("from")) or 0
    return {
        "listed": [(one.number, reading.title, one.note.shared) for one, reading in found[start : start + LISTED]],
        "more": start + LISTED if len(found) > start + LISTED else 0,
        "query": typed,
        "tag": tag,
    }


def _opened(page: OpenPage, links: Links, opened: Page) -> Context:
    note, reading = opened.note, opened.as_read_by(page.viewer)
    author = page.state.get(Seat, note.seat)
    titles = (fold(note.title), *(title for title, _was_shared in note.former))
    return {
        "id": opened.number,
        "title": note.title,
        "html": links.html(reading.text, note.links),
        "tags": _tags(note),
        "is_shared": note.shared,
        "author": author.name if author else "",
        "can_write": note.is_written_by(page.viewer),
        "is_own": note.is_owned_by(page.viewer),
        "backlinks": links.leading_to(opened.number, *titles),
    }


def _page_at(links: Links, query: QueryDict) -> Page:
    if (found := links.notebook.get(number_in(query.get("page")), links.viewer)) is None:
        raise Http404
    return found


def editor(page: OpenPage, query: QueryDict) -> Context:
    links = Links(page.state, page.viewer)
    new = Note("", query.get("new", "")[:MAX_TITLE], pinned=False, seat=page.seat.number)
    edited = _page_at(links, query) if "page" in query else page_of(0, new)
    if not edited.note.is_written_by(page.viewer):
        raise Http404
    note = edited.note
    return {
        "edited": {
            "id": edited.number,
            "title": note.title,
            "text": links.text_of(edited),
            "tags": [(tag, name, tag in note.tags) for tag, name in (TAGS | dict(_tags(note))).items()],
            "is_shared": note.shared,
            "is_pinned": note.pinned and page.viewer.is_gm,
            "is_own": note.is_owned_by(page.viewer),
            "promise": preview_digest(as_promised(edited, links)) if edited.number else "",
        }
    }


def _person(page: OpenPage, links: Links, query: QueryDict) -> Context:
    sheet = page.state.get(Sheet, number_in(query.get("person")))
    if sheet is None or not page.viewer.knows(sheet):
        raise Http404
    return {"person": page.view(sheet), "backlinks": links.leading_to(sheet.number, fold(sheet.name))}


def notebook(page: OpenPage, query: QueryDict) -> Context:
    parts = {
        name: one[0] for name, one in PARTS.items() if page.viewer.is_gm and (name != "loot" or page.state.game.money)
    }
    part, opened = query.get("part", ""), number_in(query.get("open"))
    context: Context = {"part": part if part in parts else "", "parts": parts.items()}
    if part in parts:
        here = {"groups": groups(page), "group": page.group.number, "open": opened}
        return context | here | PARTS[part][1](page, opened)
    links = Links(page.state, page.viewer)
    context |= _listed(links, query) | {"tags": TAGS, "opened": None, "person": None, "is_editing": False}
    if "new" in query or "edit" in query:
        edited = f"page={_page_at(links, query).number}" if "edit" in query else urlencode({"new": query["new"]})
        return context | {"is_editing": True, "editor_query": edited}
    if "person" in query:
        return context | _person(page, links, query)
    return context | ({"opened": _opened(page, links, _page_at(links, query))} if "page" in query else {})


def _titles(page: OpenPage, query: QueryDict) -> Context:
    titles = Links(page.state, page.viewer).titles_with(query.get("q", "")[:MAX_TITLE])
    return {"titles": dict.fromkeys(islice(titles, MOST_OFFERED))}


def jottings(page: OpenPage) -> Context:
    links = Links(page.state, page.viewer)
    opening = Entry.objects.filter(table=page.state.table, seq=page.group.scene.id, message=START.id)
    secret = opening.values_list("secret", flat=True).first() or {} if page.group.scene.title else {}
    pinned = links.notebook.pinned[:MOST_PINNED]
    return (prepared(page) | handouts(page) | handout_on_stage(page)) | {
        "scene_notes": links.html(secret.get("notes", "")),
        "pinned": [(one.number, one.note.title, links.html(one.note.text, one.note.links)) for one in pinned],
    }


JOTTINGS = Panel("jottings", "panels/jottings.html", jottings, GM, ("note", "prepared", "handout", "on-stage"))
NOTEBOOK_PAGES = {
    "notebook": GamePage("notebook/page.html", notebook, SEATED),
    "notebook-list": GamePage(
        "notebook/list.html", lambda page, query: _listed(Links(page.state, page.viewer), query), SEATED
    ),
    "notebook-editor": GamePage("notebook/editor.html", editor, SEATED),
    "notebook-titles": GamePage("notebook/titles.html", _titles, SEATED),
}
