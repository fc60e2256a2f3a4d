from __future__ import annotations

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from campaign.core.hosts import is_known_host

Respond = Callable[[HttpRequest], HttpResponse]

# Older Safari does not count a WebSocket to the same host as 'self'.
POLICY = (
    "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://{host} wss://{host}; "
    "base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"
)


def guard(get_response: Respond) -> Respond:
    """The guard turns away unknown host names, forbids inline script, and keeps pages out of caches."""

    def respond(request: HttpRequest) -> HttpResponse:
        host = request.get_host()
        if not is_known_host(host):
            advice = "Shirma does not know this host name. To use it, set SHIRMA_URL to the server's public address."
            return HttpResponse(advice, status=400, content_type="text/plain")
        response = get_response(request)
        if settings.SHIRMA_HTTPS:  # a tunnel may have put its own end into the Host header
            host = urlsplit(settings.SHIRMA_URL).netloc
        response.headers.setdefault("Content-Security-Policy", POLICY.format(host=host))
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return respond


class Compress(GZipMiddleware):
    """A download goes as it is, or it would lose the length that a progress bar needs. So does a picture."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_packed = response.get("Content-Type", "").startswith("image/")
        return response if response.streaming or is_packed else super().process_response(request, response)
