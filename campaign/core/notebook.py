"""A table's pages are records. They are read once for each change to them, so a long notebook opens as fast."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from django.utils.text import Truncator
from msgspec import Struct
from msgspec.structs import replace

from campaign.core.queries import select
from campaign.core.viewer import Viewer
from campaign.models import Record, Table
from campaign.prose.forums import Plain
from campaign.prose.gm_blocks import without_gm_blocks
from campaign.prose.pictures import pictures_in, with_pictures_renumbered
from campaign.prose.wiki_links import names_in, without_hidden_names
from rules.text import fold, loosely

NOTE = "note"  # the kind of record
OPENING = 60  # characters that stand for the title of a page that has none
MOST_HELD = 12_000_000  # characters of all tables' pages together


class Note(Struct, frozen=True, omit_defaults=True):
    text: str
    title: str = ""
    tags: tuple[str, ...] = ()
    shared: bool = False
    pinned: bool = True  # on the dashboard
    seat: int | None = None  # the player who began it
    # A link survives a rename by these two: what each name meant when it was written, and the page's earlier titles.
    links: dict[str, int] = {}
    former: tuple[tuple[str, bool], ...] = ()  # each with whether the page was shared under it

    @property
    def pictures(self) -> set[int]:
        return set(pictures_in(self.text))

    def with_pictures(self, numbers: Mapping[int, int]) -> Note:
        return replace(self, text=with_pictures_renumbered(self.text, numbers))

    def is_read_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or viewer.seat == self.seat or (self.shared and bool(viewer.seat))

    def is_owned_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or viewer.seat == self.seat

    def is_written_by(self, viewer: Viewer) -> bool:
        return self.is_owned_by(viewer) or (self.shared and self.seat is not None)


class Reading:
    """This is a page as the GM gets it, or as a player does."""

    def __init__(self, note: Note, text: str) -> None:
        self.note, self.text = note, text

    @cached_property
    def title(self) -> str:
        return (
            self.note.title
            or Truncator(" ".join(Plain().prose(without_hidden_names(self.text)[:1000]).split())).chars(OPENING)
            or "…"
        )

    @cached_property
    def words(self) -> str:
        return loosely(" ".join((self.note.title, *self.note.tags, without_hidden_names(self.text))))

    @cached_property
    def loose_title(self) -> str:
        return loosely(self.title)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(map(fold, names_in(self.text)))

    @cached_property
    def pictures(self) -> set[int]:
        return pictures_in(self.text)


class Page(NamedTuple):
    number: int
    note: Note
    whole: Reading
    for_players: Reading

    def as_read_by(self, viewer: Viewer) -> Reading:
        return self.whole if viewer.is_gm else self.for_players


def page_of(number: int, note: Note) -> Page:
    whole, text = Reading(note, note.text), without_gm_blocks(note.text)
    return Page(number, note, whole, whole if text == note.text else Reading(note, text))


class Notebook:
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = {page.number: page for page in pages}

    def read_by(self, viewer: Viewer) -> Iterator[Page]:
        """The pages come in the order of their titles."""
        return iter(self._in_order) if viewer.is_gm else (one for one in self._in_order if one.note.is_read_by(viewer))

    def get(self, number: int | None, viewer: Viewer) -> Page | None:
        page = self.pages.get(number or 0)
        return page if page and page.note.is_read_by(viewer) else None

    @cached_property
    def _in_order(self) -> list[Page]:
        return sorted(self.pages.values(), key=lambda page: (page.for_players.loose_title, page.number))

    @cached_property
    def pinned(self) -> list[Page]:
        return [page for page in reversed(self.pages.values()) if page.note.pinned]

    @cached_property
    def by_title(self) -> dict[str, list[tuple[Page, bool]]]:
        """Present titles come first. Each page says whether all its readers have known it by that title."""
        found = defaultdict(list)
        for page in self.pages.values():
            found[fold(page.note.title)].append((page, True))
        for page in self.pages.values():
            for title, was_shared in page.note.former:
                found[title].append((page, was_shared))
        return dict(found)

    @cached_property
    def by_link(self) -> dict[str | int, list[Page]]:
        """These pages may link to this title, or to this number."""
        found: dict[str | int, list[Page]] = defaultdict(list)
        for page in self.pages.values():
            titles = (name.partition("#")[0].strip() for name in page.whole.names)
            for key in {*page.whole.names, *titles, *page.note.links.values()}:
                found[key].append(page)  # type: ignore[index]
        return dict(found)


class _Held(NamedTuple):
    stamp: str
    notebook: Notebook


def _weight(held: _Held) -> int:
    return min(1 + sum(500 + len(page.note.text) for page in held.notebook.pages.values()), MOST_HELD)


_held: LRUCache[int, _Held] = LRUCache(MOST_HELD, _weight)
_lock = threading.Lock()


def notebook_of(table: Table) -> Notebook:
    """The pages are as they are stored. A table from an earlier release has no stamp, and few pages."""
    with _lock:
        held = _held.get(table.pk)
    if held and held.stamp == table.notes_stamp != "":
        return held.notebook
    earlier = held.notebook.pages if held else {}

    def page(number: int, state: dict[str, Any]) -> Page:
        note = msgspec.convert(state, Note)
        return earlier[number] if number in earlier and earlier[number].note == note else page_of(number, note)

    records = select(Record, table_id=table.pk, kind=NOTE, open=True, removed=False)
    notebook = Notebook([page(one.number, one.state) for one in sorted(records, key=lambda one: one.number)])
    with _lock:
        _held[table.pk] = _Held(table.notes_stamp, notebook)
    return notebook
