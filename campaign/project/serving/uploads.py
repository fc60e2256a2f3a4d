"""A limit on a request's body, applied as it arrives. Stock daphne takes in any amount, and holds it in memory."""

from __future__ import annotations

import io
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from campaign.files.format import MAX_TABLE_MEGABYTES
from campaign.files.permit import has_permit
from campaign.web.api import MAX_BODY
from campaign.web.errors import TooLarge, refuse_unread
from rules.files import MEGABYTE

LINGER = 10  # seconds of reading and dropping the rest: a browser shows no answer until it has sent everything


def limit_for(request: HttpRequest) -> int:
    if request.path.startswith("/api/"):
        return MAX_BODY
    if has_permit(request):
        return MAX_TABLE_MEGABYTES * MEGABYTE
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class LimitedRequest(WebRequest):  # type: ignore[misc]
    received = 0
    refused = False

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.head = HttpRequest()
        self.head.path, self.head.COOKIES = self.channel._path.decode("latin-1"), parse_cookie(self.header("cookie"))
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
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        request = self.head
        request.META = {"HTTP_ACCEPT": self.header("accept"), "HTTP_ACCEPT_LANGUAGE": self.header("accept-language")}
        with translation.override(translation.get_language_from_request(request)):
            answer = refuse_unread(request, TooLarge(self.limit))
        answer["Content-Length"], answer["Connection"] = len(answer.content), "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + answer.serialize())
        self.channel.callLater(LINGER, self.transport.abortConnection)

    def header(self, name: str) -> str:
        return bytes(self.getHeader(name.encode()) or b"").decode("latin-1")

    def process(self) -> None:
        if self.refused:
            self.transport.loseConnection()
            return
        # The handler gets the file itself, in place of a queue of its pieces.
        self.body: io.IOBase = self.content
        self.content: io.IOBase = io.BytesIO()
        super().process()
