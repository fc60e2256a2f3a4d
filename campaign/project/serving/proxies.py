"""Behind a reverse proxy, headers tell who really sent a request, and by which scheme."""

from __future__ import annotations

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def _is_proxy(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in settings.SHIRMA_PROXIES)


def as_the_client_sent_it(scope: dict[str, Any]) -> dict[str, Any]:
    """Only a proxy that we know is believed: anyone can send these headers."""
    client, scheme = (scope.get("client") or [""])[0], "https" if settings.SHIRMA_HTTPS else "http"
    if settings.SHIRMA_PROXIES and _is_proxy(client):
        forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
        hops = [hop.strip() for hop in forwarded.decode("latin-1").split(",") if hop.strip()]
        while hops and _is_proxy(client):
            client = hops.pop()
        if (b"x-forwarded-proto", b"http") in scope["headers"]:
            scheme = "http"
    # Daphne takes a root path from a header that any client can send.
    return scope | {"client": [client, 0], "scheme": scheme, "root_path": ""}
