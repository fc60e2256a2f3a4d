"""Live pages read the database here, all on the hub's threads, so a socket holds no connection."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Protocol

import msgspec
from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from campaign.core import queries
from campaign.core.dialects import in_dialect_of
from campaign.core.held_seats import came_by_link, find_seat
from campaign.core.state import TableState
from campaign.core.viewer import Viewer
from campaign.engine.actions import WATCHING
from campaign.engine.hooks import Committed
from campaign.engine.topics import EVERYTHING
from campaign.live.shown_parts import ShownParts
from campaign.models import Seat, Table
from campaign.panels.open_page import OpenPage
from campaign.panels.updates import entries_after, is_within_reach, update_for

SQL_BATCH = 500
MAX_MESSAGE = 1024 * 1024
PREVIEWED = "data-previewed"
LONG_PANEL = 2000  # characters. It pays to find out what a page has of a longer one.


class Wire(Protocol):
    """A wire is a socket's way out, which the server provides."""

    paused: bool  # the other end is not reading. It is sent nothing, and later gets what it missed
    on_resume: Callable[[], object]

    def send(self, text: bytes) -> None: ...

    def close(self, code: int) -> None: ...


@dataclass(eq=False, slots=True)
class Watcher:
    """A watcher stands for one socket."""

    seat: Seat
    session: str | None  # if it holds the seat by an account, not by a link
    language: str
    focus: int | None
    seq: int  # the latest that it has been sent
    wire: Wire
    stale: bool = False  # something outside the table has changed, such as the catalog
    viewer: Viewer | None = None  # until its first update
    password: str | None = None  # the account's hash, as it was when the session was last found good
    is_looking: bool = True  # its page is on show, and somebody has touched it lately
    game: str = ""
    shown: ShownParts = field(default_factory=ShownParts)

    def is_behind(self, seq: int | None) -> bool:
        return (self.seq != seq or self.viewer is None or self.stale) and not self.wire.paused


def identify(cookies: dict[str, str], table_id: int, number: int | None) -> tuple[Seat, str | None] | None:
    """The result is the seat that these cookies hold, and their session if that is how they hold it."""
    request = HttpRequest()
    request.COOKIES = cookies
    session = cookies.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session)
    request.user = SimpleLazyObject(lambda: get_user(request))  # type: ignore[assignment]
    seat = find_seat(request, table_id, number)
    if seat is None or seat.role not in WATCHING:
        return None
    return seat, None if came_by_link(request, seat) else session


def signed_out(watchers: Iterable[Watcher]) -> list[Watcher]:
    return [
        watcher
        for watcher in watchers
        if watcher.session
        and not identify({settings.SESSION_COOKIE_NAME: watcher.session}, watcher.seat.table_id, watcher.seat.number)
    ]


def is_signed_in(watcher: Watcher) -> bool:
    """This is asked before every update, so two plain reads stand in for the full check while they find nothing new."""
    user = queries.first(User, id=watcher.seat.user_id)
    if user is None or not user.is_active or queries.first(Session, session_key=watcher.session) is None:
        return False
    if user.password != watcher.password and signed_out([watcher]):
        return False
    watcher.password = user.password
    return True


def latest_seqs(table_ids: Sequence[int]) -> dict[int, int]:
    seqs: dict[int, int] = {}
    for start in range(0, len(table_ids), SQL_BATCH):
        seqs |= Table.objects.filter(pk__in=table_ids[start : start + SQL_BATCH]).values_list("pk", "seq")
    return seqs


def heartbeat(seq: int) -> bytes:
    return b'{"heartbeat":%d}' % seq


def _follows_on(committed: Committed, watchers: Sequence[Watcher]) -> bool:
    """An entry follows on if it is all that the watchers lack. One that changes the seats is always read back."""
    before, entry = committed.entry.seq - 1, committed.entry
    return EVERYTHING not in entry.topics and all(
        one.seq == before and one.viewer and not one.stale for one in watchers
    )


def _keep_what_differs(update: dict[str, Any], watcher: Watcher, page: OpenPage, committed: Committed | None) -> None:
    if watcher.shown.focus != page.focus:
        watcher.shown = ShownParts(page.focus)
    shown, panels = watcher.shown, update["panels"]
    is_new_to_it = any(name not in shown.digests and len(html) > LONG_PANEL for name, html in panels.items())
    if is_new_to_it and committed and committed.before:
        earlier = replace(page, state=committed.before)
        shown.changes_in(update_for(earlier, watcher.seq, [committed.entry]).get("panels", {}))
    changes = shown.changes_in(panels)
    # A page may have fetched a part of several entries, so what it has is known only across one.
    if update["seq"] - update["after"] <= 1 and "log" not in update:
        update["panels"], update["redrawn"] = (
            changes,
            [name for name in panels.keys() - changes.keys() if PREVIEWED in panels[name]],
        )


def prepare(
    table_id: int, watchers: Sequence[Watcher], committed: Committed | None = None
) -> list[tuple[Watcher, bytes | None]]:
    """Each socket that is behind gets a message. One whose seat is gone, or that has signed out, gets None."""
    committed = committed if committed and _follows_on(committed, watchers) else None
    table = committed.state.table if committed else queries.first(Table, id=table_id)
    if table is None:
        return [(watcher, None) for watcher in watchers]
    state = committed.state if committed else TableState(table)
    behind = [watcher for watcher in watchers if watcher.is_behind(table.seq)]
    reachable = [watcher.seq for watcher in behind if is_within_reach(table, watcher.seq)]
    news = [committed.entry] if committed else entries_after(table, min(reachable, default=table.seq))

    # Seats and who holds which sheet change only with entries that redraw everything.
    reshuffled = len(reachable) < len(behind) or any(EVERYTHING in entry.topics for entry in news)
    if reshuffled:
        state.find(Seat)
        state.fetch_open_rolls()

    messages: list[tuple[Watcher, bytes | None]] = []
    for language in {watcher.language for watcher in behind}:
        with in_dialect_of(state.game, language):
            for watcher in (one for one in behind if one.language == language):
                if reshuffled or watcher.viewer is None:
                    seat = state.get(Seat, watcher.seat.number)
                    if seat is None or seat.token != watcher.seat.token:
                        messages.append((watcher, None))
                        continue
                    watcher.seat, watcher.viewer = seat, state.viewer(seat)
                if watcher.session and not is_signed_in(watcher):
                    messages.append((watcher, None))
                    continue
                page = OpenPage(state, watcher.seat, watcher.viewer, watcher.focus, language=language)
                update = update_for(page, watcher.seq, news, redraw=watcher.stale)
                if "panels" in update:
                    _keep_what_differs(update, watcher, page, committed)
                encoded = msgspec.json.encode(update, enc_hook=str.__str__)
                # A page that only learns the `seq` fetches the rest.
                messages.append((watcher, encoded if len(encoded) < MAX_MESSAGE else heartbeat(table.seq)))
    for watcher in behind:
        watcher.seq, watcher.stale = table.seq, False
    return messages
