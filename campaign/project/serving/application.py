"""The ASGI application serves static files, pages and sockets. Django must be set up before it is imported."""

from __future__ import annotations

from typing import Any

from django.conf import settings
from servestatic import ServeStaticASGI

from campaign.live.hub import HUB
from campaign.notices.sender import SENDER
from campaign.project.serving.handler import PooledHandler
from campaign.project.serving.static import gather
from campaign.web.frames import ActingSocket

_http = ServeStaticASGI(PooledHandler(), root=gather(), prefix=settings.STATIC_URL, immutable_file_test=".")
_socket = ActingSocket.as_asgi()


async def application(scope: Any, receive: Any, send: Any) -> None:
    HUB.start()
    SENDER.start()  # under another server than `shirma serve`, this is the first chance
    await (_socket if scope["type"] == "websocket" else _http)(scope, receive, send)
