"""The names that this server answers to, and the address that it gives out."""

from __future__ import annotations

import ipaddress
import socket
from functools import cache
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

DEFAULT_PORT = 8000
_NOT_FOR_PHONES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "vethernet")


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
    """Whether only people on the same network can open it."""
    name = urlsplit(url).hostname or ""
    address = _as_address(name)
    return not address.is_global if address else name in _own_names() or name.endswith((".local", ".lan"))


def network_address() -> str | None:
    """The machine's likeliest address on the home network, found without opening a connection."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = _as_address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                virtual = adapter.nice_name.lower().startswith(_NOT_FOR_PHONES)
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return min(found)[-1] if found else None


def listening_url(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        host = network_address() or "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def remember_url(url: str) -> None:
    """For the commands that print links while the server runs in another process."""
    (settings.SHIRMA_DATA / "address").write_text(url)


def public_url(request: HttpRequest | None = None) -> str:
    """Where links should point. A GM on localhost needs links that phones can open."""
    if settings.SHIRMA_URL:
        return str(settings.SHIRMA_URL)
    used = f"{request.scheme}://{request.get_host()}" if request else None
    if used and not is_loopback(used):
        return used
    try:
        return (settings.SHIRMA_DATA / "address").read_text()
    except FileNotFoundError:
        return used or listening_url("0.0.0.0", DEFAULT_PORT)
