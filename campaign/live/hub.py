"""The hub holds this process's sockets, and brings them up to date whenever their table may have moved on."""

from __future__ import annotations

import asyncio
import contextvars
import json
import logging
import secrets
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import close_old_connections

from campaign.engine.hooks import Committed
from campaign.live import change_signals, watchers
from campaign.live.presence import Presence
from campaign.live.watchers import Watcher
from rules.catalog.models import Revision

UNSEATED = 4403
THREADS = 4
PATIENCE = 0.1  # seconds for which one table's update holds up the next
POLL = 2  # seconds between looks at the database, for writes that no hint announced
HEARTBEAT = 10  # seconds between signs of life to each page
RESUBSCRIBE = 600  # a layer forgets members of a group that it has not heard from

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, set[Watcher]] = {}
        self.due: dict[int, Committed | None] = {}  # tables to bring up to date, oldest first
        self.drawing: set[int] = set()  # tables whose updates are being drawn
        self.moved: set[int] = set()  # tables where someone came or went
        self.presence = Presence(3 * HEARTBEAT)
        self.lookers = Presence(3 * HEARTBEAT)  # those of the present whose page is on show
        self.stamp: str | None = None  # the catalog's
        self.process = secrets.token_hex(8)
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="hub")
        self.tasks: set[asyncio.Task[Any]] = set()
        self.wake = asyncio.Event()

    def start(self) -> None:
        if change_signals.LISTENER.loop is None:
            change_signals.LISTENER.loop, change_signals.LISTENER.hear = asyncio.get_running_loop(), self.announce
            change_signals.LISTENER.spread = self.spread
            for step in (self.deliver, self.listen, self.poll, self.beat, self.tell_presence):
                self.spawn(self.keep(step))

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work, context=contextvars.Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def keep(self, step: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """The step is repeated for ever, since the database or the layer may be away for a while."""
        while True:
            try:
                await step()
            except Exception:
                logger.exception("Live updates failed, and will be tried again")
                await asyncio.sleep(1)

    async def query(self, function: Callable[..., T], *arguments: Any) -> T:
        def run() -> T:
            try:
                return function(*arguments)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self.threads, run)

    def add(self, watcher: Watcher) -> None:
        self.rooms.setdefault(watcher.seat.table_id, set()).add(watcher)
        watcher.wire.on_resume = partial(self.hint, watcher.seat.table_id)
        self.moved.add(watcher.seat.table_id)
        self.hint(watcher.seat.table_id)

    def drop(self, watcher: Watcher) -> None:
        table_id = watcher.seat.table_id
        self.rooms.get(table_id, set()).discard(watcher)
        self.moved.add(table_id)
        if not self.rooms.get(table_id):
            self.rooms.pop(table_id, None)

    def hint(self, table_id: int, committed: Committed | None = None) -> None:
        """`committed` spares reading the entry back, unless something else is due there too."""
        if table_id in self.rooms:
            self.due[table_id] = None if table_id in self.due else committed
            self.wake.set()

    def announce(self, table_id: int, seq: int, committed: Committed | None = None) -> None:
        self.hint(table_id, committed)
        self.tell_others({"type": "entry", "table": table_id, "seq": seq})

    def spread(self, message: dict[str, Any]) -> None:
        self.hear(message)
        self.tell_others(message)

    def everyone(self) -> list[Watcher]:
        return [watcher for room in self.rooms.values() for watcher in room]

    def tell_others(self, message: dict[str, Any]) -> None:
        if settings.REDIS_URL:
            self.spawn(change_signals.broadcast(message | {"from": self.process}))

    async def deliver(self) -> None:
        """Tables take turns, and one whose update is slow to draw goes on beside the rest."""
        await self.wake.wait()
        while table_id := next((one for one in self.due if one not in self.drawing), None):
            self.drawing.add(table_id)
            await asyncio.wait([self.spawn(self.bring_up_to_date(table_id, self.due.pop(table_id)))], timeout=PATIENCE)
        self.wake.clear()

    async def bring_up_to_date(self, table_id: int, committed: Committed | None) -> None:
        try:
            room = list(self.rooms.get(table_id, ()))
            for watcher, text in await self.query(watchers.prepare, table_id, room, committed):
                self.send(watcher, text)
        except Exception:
            logger.exception("Live updates failed, and will be tried again")
        finally:
            self.drawing.discard(table_id)
            self.wake.set()

    def send(self, watcher: Watcher, text: bytes | None) -> None:
        """Sending None closes the socket for good."""
        if text is None:
            watcher.wire.close(UNSEATED)
            self.drop(watcher)
        else:
            watcher.wire.send(text)

    async def listen(self) -> None:
        layer = get_channel_layer()
        channel = await layer.new_channel()
        try:
            await layer.group_add(change_signals.PROCESSES, channel)
            async with asyncio.timeout(RESUBSCRIBE):
                while True:
                    self.hear(await layer.receive(channel))
        except TimeoutError:
            pass
        finally:
            await layer.group_discard(change_signals.PROCESSES, channel)

    def hear(self, message: dict[str, Any]) -> None:
        if message.get("from") == self.process:
            return
        if message["type"] == "entry":
            self.hint(message["table"])
        elif message["type"] == "signed_out":
            for watcher in self.everyone():
                if watcher.session and change_signals.fingerprint(watcher.session) == message["session"]:
                    self.send(watcher, None)
        elif message["type"] == "presence":
            for table_id, seats in message["tables"]:
                if set(seats) != self.presence.elsewhere(table_id):
                    asyncio.get_running_loop().call_soon(self.send_online, table_id)
                self.presence.report(message["from"], table_id, seats)
            for table_id, seats in message.get("looking", ()):
                self.lookers.report(message["from"], table_id, seats)

    async def poll(self) -> None:
        await asyncio.sleep(POLL)
        stamp, self.stamp = self.stamp, await self.query(Revision.current)
        if stamp not in (None, self.stamp):
            for table_id, room in self.rooms.items():
                for watcher in room:
                    watcher.stale = True
                self.hint(table_id)
        if self.rooms:
            seqs = await self.query(watchers.latest_seqs, list(self.rooms))
            for table_id, room in self.rooms.items():
                if any(watcher.is_behind(seqs.get(table_id)) for watcher in room):
                    self.hint(table_id)

    async def beat(self) -> None:
        await asyncio.sleep(HEARTBEAT)
        self.presence.expire()
        self.lookers.expire()
        self.moved.update(self.rooms)
        for watcher in await self.query(watchers.signed_out, self.everyone()):
            self.send(watcher, None)
        seqs = await self.query(watchers.latest_seqs, list(self.rooms))
        for table_id, seq in seqs.items():
            for watcher in list(self.rooms.get(table_id, ())):
                if not watcher.wire.paused:
                    self.send(watcher, watchers.heartbeat(seq))
            await asyncio.sleep(0)  # lets a roll through between tables

    async def tell_presence(self) -> None:
        await asyncio.sleep(0.25)
        moved, self.moved = self.moved, set()
        for table_id in moved:
            self.send_online(table_id)
        if moved:
            tables = [[table_id, sorted(self.seats_here(table_id))] for table_id in moved]
            looking = [[table_id, sorted(self.looking_here(table_id))] for table_id in moved]
            self.tell_others({"type": "presence", "tables": tables, "looking": looking})

    def looking_here(self, table_id: int) -> set[int]:
        return {watcher.seat.number for watcher in list(self.rooms.get(table_id, ())) if watcher.is_looking}

    def is_looking(self, table_id: int, seat: int) -> bool:
        """Any thread may ask."""
        return seat in self.looking_here(table_id) or seat in self.lookers.elsewhere(table_id)

    def seats_here(self, table_id: int) -> set[int]:
        return {watcher.seat.number for watcher in self.rooms.get(table_id, ())}

    def send_online(self, table_id: int) -> None:
        text = json.dumps({"online": sorted(self.seats_here(table_id) | self.presence.elsewhere(table_id))}).encode()
        for watcher in list(self.rooms.get(table_id, ())):
            if watcher.seat.is_gm and not watcher.wire.paused:
                self.send(watcher, text)


HUB = Hub()
