"""Django's ASGI handler runs here on fixed pools of threads.

The stock one starts a thread and opens a database connection for every request, and changes threads twice for every
middleware. All of our views are synchronous, so here a request goes to one long-lived thread, once.
"""

from __future__ import annotations

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from campaign.engine.rates import TooOften
from campaign.project.serving.lanes import lane_for
from campaign.project.serving.proxies import as_the_client_sent_it
from campaign.web.errors import refuse_unread

SWITCH_INTERVAL = 0.001  # A roll gives up the core at each query, and waits this long for each busy thread.


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        sys.setswitchinterval(SWITCH_INTERVAL)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        extensions = scope.get("extensions", {})
        try:
            body = extensions.get("shirma.body") or await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(as_the_client_sent_it(scope), body)
            if request is not None:
                response = await self.in_its_lane(request)
        assert response is not None
        if isinstance(response, StreamingHttpResponse):  # a file on disk, which closes itself once it is sent
            response.streaming_content = _in_turn(
                iter(() if scope["method"] == "HEAD" else response), extensions.get("shirma.room")
            )
        await self.send_response(response, send)

    async def in_its_lane(self, request: HttpRequest) -> HttpResponseBase:
        try:
            return await lane_for(request).run(self.respond, request)
        except TooOften as refusal:
            with translation.override(translation.get_language_from_request(request)):
                return refuse_unread(request, refusal)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if isinstance(response, StreamingHttpResponse):
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response


async def _in_turn(chunks: Iterator[bytes], room: Callable[[], Awaitable[object]] | None) -> AsyncIterator[bytes]:
    for chunk in chunks:
        yield chunk
        await asyncio.sleep(0)
        if room:
            await room()
