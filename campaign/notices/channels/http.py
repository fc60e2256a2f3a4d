"""A post to an outside service follows no redirect, and its address never gets into an error."""

from __future__ import annotations

import os
import re
from collections.abc import Collection
from email.utils import parsedate_to_datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils import timezone

from campaign.notices.channels.outgoing import NotSentError

if TYPE_CHECKING:
    import httpx

TIMEOUT = 15
MAX_ADDRESS = 2000
# Stricter than any parser, so that no two of them can read different hosts from it.
_ADDRESS = re.compile(r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+)(?P<port>:[0-9]{1,5})?(?P<path>/[!-\[\]-~]*)")


def is_allowed(address: str, own_hosts: Collection[str]) -> bool:
    """A user hands the server this address, so it must be a service's own, or one that the operator has listed.

    One of `own_hosts` that starts with a dot stands for the names under it.
    """
    found = _ADDRESS.fullmatch(address) if len(address) <= MAX_ADDRESS else None
    if found is None:
        return False
    host, port = found["host"], found["port"] or ""
    if {host, host + port} & set(settings.SHIRMA_PUSH_HOSTS):
        return True
    is_own = any(host.endswith(one) if one.startswith(".") else host == one for one in own_hosts)
    return is_own and found["scheme"] == "https" and port in ("", ":443")


@cache
def _client() -> httpx.Client:
    import httpx

    # Desktops write a SOCKS proxy with no version, which the library does not take.
    for name in (name for name in os.environ if name.lower() in ("all_proxy", "https_proxy", "http_proxy")):
        os.environ[name] = re.sub("^socks://", "socks5://", os.environ[name])
    try:
        return httpx.Client(timeout=TIMEOUT, follow_redirects=False, headers={"User-Agent": "Shirma"})
    except (ValueError, httpx.InvalidURL):
        raise NotSentError("The proxy in ALL_PROXY or HTTPS_PROXY must start with http:// or socks5://") from None


def post(address: str, **request: Any) -> httpx.Response:
    client = _client()
    try:
        return client.post(address, **request)
    except Exception as error:  # A proxy's library has errors of its own.
        raise NotSentError(f"No answer ({type(error).__name__})") from None


def json_of(response: httpx.Response) -> dict[str, Any]:
    """The result is empty for whatever else a proxy or a block page may answer."""
    try:
        found = response.json()
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def failure_of(response: httpx.Response, retry_after: object = None) -> NotSentError:
    asked = str(retry_after or response.headers.get("Retry-After", ""))
    try:
        seconds = (
            float(asked) if asked[:1].isdigit() else (parsedate_to_datetime(asked) - timezone.now()).total_seconds()
        )
    except (TypeError, ValueError):
        seconds = None
    return NotSentError(f"HTTP {response.status_code}", seconds)
