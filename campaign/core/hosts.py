"""The server answers to some names, and gives out one address."""

from __future__ import annotations

import ipaddress
import socket
from functools import cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from campaign.core.addresses import network_addresses

DEFAULT_PORT = 8000
PICKED = "address"  # the cookie of a GM who has picked another address under Invite
_EVERY_ADDRESS = ("0.0.0.0", "::")


@cache
def _own_names() -> frozenset[str]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    return frozenset({"localhost", machine, short, f"{short}.local", f"{short}.lan"})


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def is_known_host(host: str) -> bool:
    """Another name could be a stranger's, pointed here so that their pages count as ours."""
    name, _port = split_domain_port(host)
    return name in _own_names() or name == urlsplit(settings.SHIRMA_URL).hostname or _as_address(name) is not None


def is_loopback(url: str) -> bool:
    name = urlsplit(url).hostname or ""
    address = _as_address(name)
    return name == "localhost" or bool(address and (address.is_loopback or address.is_unspecified))


def is_local(url: str) -> bool:
    """An address is local if only people on the same network can open it."""
    name = urlsplit(url).hostname or ""
    address = _as_address(name)
    return not address.is_global if address else name in _own_names() or name.endswith((".local", ".lan"))


def network_address() -> str | None:
    return next((address.ip for address in network_addresses()), None)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listening_url(host: str, port: int) -> str:
    return url_of(network_address() or "127.0.0.1" if host in _EVERY_ADDRESS else host, port)


def remember_url(url: str) -> None:
    """Commands that print links read this address while the server runs in another process."""
    (settings.SHIRMA_DATA / "address").write_text(url)


def _listened_at() -> tuple[str, int] | None:
    try:
        url = urlsplit((settings.SHIRMA_DATA / "address").read_text())
    except FileNotFoundError:
        return None
    return (url.hostname, url.port or 80) if url.hostname else None


def offered_urls() -> dict[str, str]:
    """The server's addresses, each with its adapter's name, are looked up each time: a laptop may change networks."""
    host, port = _listened_at() or ("", 0)
    if settings.SHIRMA_URL or host not in _EVERY_ADDRESS:
        return {}
    return {url_of(address.ip, port): address.adapter for address in network_addresses()}


def public_url(request: HttpRequest | None = None) -> str:
    """Links point here, since a GM on localhost needs links that phones can open."""
    if settings.SHIRMA_URL:
        return str(settings.SHIRMA_URL)
    picked = request.COOKIES.get(PICKED) if request else None
    if picked and picked in offered_urls():
        return picked
    used = f"{request.scheme}://{request.get_host()}" if request else None
    if used and not is_loopback(used):
        return used
    listened_at = _listened_at()
    return listening_url(*listened_at) if listened_at else used or listening_url("0.0.0.0", DEFAULT_PORT)
