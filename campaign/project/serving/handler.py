"""Django's ASGI handler runs here on a fixed pool of threads.

The stock one starts a thread and opens a database connection for every request, and changes threads twice for every
middleware. All of our views are synchronous, so here a request goes to one long-lived thread, once.
"""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from campaign.project.serving.proxies import as_the_client_sent_it

THREADS = 12


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = scope.get("extensions", {}).get("shirma.body") or await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(as_the_client_sent_it(scope), body)
            if request is not None:
                response = await asyncio.get_running_loop().run_in_executor(self.pool, self.respond, request)
        assert response is not None
        await self.send_response(response, send)

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if isinstance(response, StreamingHttpResponse):  # a file on disk, which closes itself once it is sent
            response.streaming_content = _in_turn(iter(response))
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response


async def _in_turn(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    for chunk in chunks:
        yield chunk
        await asyncio.sleep(0)
