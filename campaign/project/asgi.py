from __future__ import annotations

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
django.setup(set_prefix=False)

from django.conf import settings  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from campaign.live.hub import HUB  # noqa: E402
from campaign.live.socket import TableSocket  # noqa: E402
from campaign.project.serving.handler import PooledHandler  # noqa: E402
from campaign.project.serving.static import gather  # noqa: E402

_http = ServeStaticASGI(PooledHandler(), root=gather(), prefix=settings.STATIC_URL, immutable_file_test=".")
_socket = TableSocket.as_asgi()


async def application(scope: Any, receive: Any, send: Any) -> None:
    HUB.start()
    await (_socket if scope["type"] == "websocket" else _http)(scope, receive, send)
