"""This is the WebSocket at /ws/<table id>/. Here it only listens; `web/frames.py` makes it take actions too."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import parse_cookie

from campaign.core.hosts import is_known_host
from campaign.live.hub import HUB
from campaign.live.shown_parts import ShownParts
from campaign.live.watchers import Watcher, identify
from campaign.log.bookmarks import place_of
from sheets.fields import number_in

_PATH = re.compile(r"/ws/([0-9]{1,9})/")


class PlainWire:
    """This wire serves under `runserver` and other servers. It cannot tell that a socket has stopped reading."""

    paused = False
    on_resume: Callable[[], object] = bool

    def __init__(self, socket: TableSocket) -> None:
        self.socket = socket

    def send(self, text: bytes) -> None:
        HUB.spawn(_unless_closed(self.socket.send(text.decode())))

    def close(self, code: int) -> None:
        HUB.spawn(_unless_closed(self.socket.close(code)))


async def _unless_closed(sending: Awaitable[None]) -> None:
    """The hub learns of a closed socket a moment late. Daphne then raises the first, and other servers the second."""
    with suppress(Disconnected, OSError):
        await sending


class TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = "none"  # the hub has the process's one channel
    watcher: Watcher | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.watcher:
                HUB.drop(self.watcher)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock one starts a thread for every message, to close database connections that we do not hold.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        path, cookies = _PATH.fullmatch(self.scope["path"]), parse_cookie(headers.get("cookie", ""))
        found = None
        if path and _is_own_page(headers):
            found = await HUB.query(identify, cookies, int(path[1]), number_in(query.get("seat")))
        if found is None:
            await self.close()
            return
        seat, session = found
        after = number_in(query.get("after"))
        seq = seat.table.seq if after is None else await HUB.query(place_of, seat.table, after, query.get("bookmark"))
        language = query.get("language") or cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
        await self.accept()
        self.watcher = Watcher(
            seat=seat,
            session=session,
            language=language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE,
            focus=number_in(query.get("sheet")),
            seq=seq,
            game=seat.table.game,
            wire=self.scope.get("extensions", {}).get("shirma.wire") or PlainWire(self),
        )
        HUB.add(self.watcher)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.watcher and text_data and text_data.startswith("sheet "):
            self.watcher.focus = number_in(text_data.removeprefix("sheet "))
            self.watcher.shown = ShownParts()  # The page is about to fetch its panels.
        elif self.watcher and text_data in ("here", "away"):
            self.watcher.is_looking = text_data == "here"
            HUB.moved.add(self.watcher.seat.table_id)


def _is_own_page(headers: dict[str, str]) -> bool:
    """Browsers send our cookies with any site's socket, so the page that opened it must be ours."""
    host, origin = headers.get("host", ""), headers.get("origin", "")
    try:
        same = urlsplit(origin).netloc.lower() == host.lower()
    except ValueError:
        return False
    return is_known_host(host) and bool(origin) and (same or origin == settings.SHIRMA_URL)
