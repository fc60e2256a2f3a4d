"""A request's body is limited as it arrives. Stock daphne takes in any amount, and holds it in memory."""

from __future__ import annotations

import io
from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from twisted.web.http import HTTPChannel

from campaign.files.format import MAX_SCENES_MEGABYTES, MAX_TABLE_MEGABYTES
from campaign.files.upload_cookie import has_permit
from campaign.pictures.decoding import MAX_MEGABYTES
from campaign.project.serving.lanes import PACK_ROUTE, PICTURE_ROUTE
from campaign.web.api import MAX_BODY
from campaign.web.errors import TooLarge, refuse_unread
from rules.files import MEGABYTE

LINGER = 10  # seconds of reading and dropping the rest: a browser shows no answer until it has sent everything


def limit_for(request: HttpRequest) -> int:
    if PICTURE_ROUTE.fullmatch(request.path):
        return MAX_MEGABYTES * MEGABYTE
    if PACK_ROUTE.fullmatch(request.path):
        return (MAX_SCENES_MEGABYTES + 1) * MEGABYTE  # a form wraps the file
    if request.path.startswith("/api/"):
        return MAX_BODY
    if has_permit(request):
        return MAX_TABLE_MEGABYTES * MEGABYTE
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class Channel(HTTPChannel):  # type: ignore[misc]
    """The request line is kept, since the limit depends on the path, and Twisted tells that only after the body."""

    request_line = b""

    def lineReceived(self, line: bytes) -> None:
        self.request_line = self.request_line or line
        super().lineReceived(line)
        if not line:  # the end of the headers
            self.request_line = b""


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Twisted calls `gotLength` after the headers, `handleContentChunk` for each piece of the body, then `process`."""

    received = 0
    refused = False

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)  # parsing would read the body into memory

    def gotLength(self, length: int | None) -> None:
        self.method, self.uri, self.clientproto = self.channel.request_line.split(b" ")
        self.head = HttpRequest()
        self.head.path = unquote(self.uri.partition(b"?")[0])
        self.head.COOKIES = parse_cookie(self.header("cookie"))
        self.limit = limit_for(self.head)
        super().gotLength(length)  # a body that may be large goes to a temporary file
        if (length or 0) > self.limit:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > self.limit and not self.refused:  # a chunked one names no length
            self.refuse()
        if not self.refused:
            super().handleContentChunk(data)

    def refuse(self) -> None:
        """The answer goes now, with no `finish`: Twisted would take the rest of the body for the next request."""
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would go on to invite the body
        request = self.head
        request.META = {"HTTP_ACCEPT": self.header("accept"), "HTTP_ACCEPT_LANGUAGE": self.header("accept-language")}
        with translation.override(translation.get_language_from_request(request)):
            answer = refuse_unread(request, TooLarge(self.limit))
        answer["Content-Length"], answer["Connection"] = len(answer.content), "close"
        self.setResponseCode(answer.status_code)
        for name, value in answer.items():
            self.setHeader(name, value)
        self.write(answer.content)
        self.channel.callLater(LINGER, self.transport.abortConnection)

    def finish(self) -> None:
        if self.producer and self.channel:  # A download has registered one, and Twisted minds if it is left.
            self.unregisterProducer()
        super().finish()

    def header(self, name: str) -> str:
        return bytes(self.getHeader(name.encode()) or b"").decode("latin-1")

    def process(self) -> None:
        if self.refused:
            self.loseConnection()
            return
        # The handler gets the file itself. Daphne would read all of it into a queue, so it gets an empty one.
        self.body: io.IOBase = self.content
        self.content: io.IOBase = io.BytesIO()
        super().process()
