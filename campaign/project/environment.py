"""The environment gives the public address, the database, the channel layer, the mail server and the proxies."""

from __future__ import annotations

import email.utils
import os
import re
import secrets
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import idna
from django.core.exceptions import ImproperlyConfigured

USUAL_PORTS = {"http": 80, "https": 443}
POOL = 8  # connections for each process, so that ten of them stay within PostgreSQL's default of 100


def _needs(module: str, variable: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f"{variable} needs Shirma's “server” extra. In a checkout: pip install '.[server]'")


def origin(url: str) -> str:
    """A browser writes an origin in lower case, with a Cyrillic name in punycode, and with no usual port."""
    if not url:
        return ""
    try:
        parts = urlsplit(url.rstrip("/"))
        name, port = parts.hostname or "", parts.port
        if not name or parts.scheme not in USUAL_PORTS or parts.path:
            raise ValueError(url)
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
    except ValueError:
        raise ImproperlyConfigured(f"SHIRMA_URL must look like https://games.example.org, and it is {url}.") from None
    name = f"[{name}]" if ":" in name else name
    return f"{parts.scheme}://{name}" + ("" if port in (None, USUAL_PORTS[parts.scheme]) else f":{port}")


def database(folder: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "shirma.sqlite3"}
    if url := os.environ.get("DATABASE_URL", "").strip():
        try:
            found = dict(dj_database_url.parse(url))
        except ValueError:
            found = {"ENGINE": ""}
    if found["ENGINE"].endswith("sqlite3"):
        # Without these three, concurrent writes fail with "database is locked".
        options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30}
        return found | {"CONN_MAX_AGE": None, "OPTIONS": options}
    if not found["ENGINE"].endswith("postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
    _needs("psycopg_pool", "DATABASE_URL")
    options = {
        "pool": {"min_size": 1, "max_size": POOL, "timeout": 8, "reconnect_timeout": 5},
        "connect_timeout": 5,
        "application_name": f"shirma {secrets.token_hex(4)}",  # by which a restore knows of other processes
    }
    return found | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | found.get("OPTIONS", {})}


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379.")
    _needs("channels_redis", "REDIS_URL")
    # Under redis-py 8 the core layer's idle connections die after five seconds. The pub/sub one's do not.
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url], "prefix": "shirma"}}


def sender(typed: str) -> tuple[str, str]:
    """The result is a From header and its address. A name is quoted, since a comma in it would make two senders."""
    name, bracket, address = typed.removesuffix(">").rpartition("<")
    if not bracket:
        name, address = email.utils.parseaddr(typed)
    if not re.fullmatch(r"[^\s@<>,]+@[^\s@<>,]+", address := address.strip()):
        raise ImproperlyConfigured("SHIRMA_EMAIL_FROM must look like Our club <games@example.org>.")
    name = email.utils.quote(email.utils.unquote(" ".join(name.split())))
    return f'"{name}" <{address}>' if name else address, address


def mail(url: str) -> dict[str, Any]:
    """The result is Django's own EMAIL_ settings."""
    if not url:
        return {}
    import dj_email_url

    try:
        found = dict(dj_email_url.parse(url))
    except ValueError:
        found = {}
    if "EMAIL_BACKEND" not in found:
        raise ImproperlyConfigured("EMAIL_URL must look like submission://user:password@mail.example.org.")
    if found["EMAIL_PORT"] == 465:  # that port speaks TLS from the first byte
        found |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return found | {"EMAIL_TIMEOUT": found["EMAIL_TIMEOUT"] or 15}


def proxies(listed: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(one, strict=False) for one in listed.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"SHIRMA_PROXIES lists addresses or networks, such as 10.0.0.0/8: {error}."
        ) from None
