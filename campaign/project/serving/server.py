"""Daphne gets what it lacks: a limit on a request's size, and a way to know that a reader has stopped."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip  # it installs the reactor, so it comes first
from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import HTTPFactory
from twisted.internet import reactor

from campaign.live.watchers import MAX_MESSAGE
from campaign.project.serving.listener import BACKLOG
from campaign.project.serving.uploads import Channel, LimitedRequest

MAX_FRAME_IN = MAX_MESSAGE  # as for a request to the API
LONGEST_AT_ONCE = 64 * 1024  # a longer frame would seldom go in one write


class Factory(HTTPFactory):  # type: ignore[misc]
    protocol = Channel

    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = LimitedRequest
        return protocol

    def log(self, request: Any) -> None:
        """Twisted would format an access log that daphne throws away."""


class Wire:
    """A wire is a socket's way out. Twisted pauses it while the other end is not reading."""

    __slots__ = ("on_resume", "paused", "protocol")

    def __init__(self, protocol: Any) -> None:
        self.protocol, self.paused = protocol, False
        self.on_resume: Callable[[], object] = bool
        protocol.transport.unregisterProducer()  # the HTTP channel, which daphne leaves there after the upgrade
        protocol.transport.registerProducer(self, True)

    def send(self, text: bytes) -> None:
        """Twisted would queue the text and wait for room, which costs more than the write. Room is seldom lacking."""
        if self.protocol.state != self.protocol.STATE_OPEN:  # the hub learns of a closed socket a moment late
            return
        transport, frame = self.protocol.transport, PreparedMessage(text, False, False, False).payloadHybi
        # The reactor lists a socket as long as anything is queued for it, such as the handshake. That must go first.
        if len(frame) < LONGEST_AT_ONCE and transport not in transport.reactor.getWriters():
            written = transport.writeSomeData(frame)
            if written == len(frame):
                return
            frame = frame[written:] if isinstance(written, int) else frame  # Twisted will meet that error again
        transport.write(frame)

    def close(self, code: int) -> None:
        self.protocol.sendClose(code)

    def pauseProducing(self) -> None:
        self.paused = True

    def resumeProducing(self) -> None:
        self.paused = False
        self.on_resume()

    def stopProducing(self) -> None:
        self.paused = True


class Outflow:
    """A download waits here while its reader is behind. Daphne would hold the whole file in memory."""

    def __init__(self, request: Any) -> None:
        self.request = request
        self.has_room: asyncio.Event | None = None

    async def room(self) -> None:
        if self.has_room is None:
            self.has_room = asyncio.Event()
            self.has_room.set()
            if self.request.channel:
                self.request.registerProducer(self, True)
        if not self.request.channel:
            raise asyncio.CancelledError
        await self.has_room.wait()

    def pauseProducing(self) -> None:
        if self.has_room:
            self.has_room.clear()

    def resumeProducing(self) -> None:
        if self.has_room:
            self.has_room.set()

    stopProducing = resumeProducing


class ShirmaServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, listener: socket.socket) -> None:
        super().__init__(
            application,
            endpoints=["the listener"],
            websocket_max_frame_size=MAX_FRAME_IN,
            websocket_max_message_size=MAX_MESSAGE,  # in either direction
            ready_callable=self.listen,
        )
        self.endpoints: list[str] = []  # daphne insists on one, and would give it the stock factory
        self.listener = listener

    def listen(self) -> None:
        if os.name == "posix":
            self.listener.setblocking(False)
            reactor.adoptStreamPort(self.listener.fileno(), self.listener.family, Factory(self))
        else:  # Twisted cannot adopt a socket on Windows
            host, port = self.listener.getsockname()[:2]
            self.listener.close()
            reactor.listenTCP(port, Factory(self), BACKLOG, host)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket":
            extensions: dict[str, Any] = {"shirma.wire": Wire(protocol)}
        else:
            extensions = {"shirma.body": protocol.body, "shirma.room": Outflow(protocol).room}
        return super().create_application(protocol, scope | {"extensions": extensions})
