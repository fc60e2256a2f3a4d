"""`shirma serve`."""

from __future__ import annotations

import errno
import os
import socket
import sys
import threading

import django
from django.conf import settings

from campaign.project.database import hold_the_folder, prepare
from rules.refusal import Refusal

BACKLOG = 1024
MAX_WORKERS = 64


def serve(host: str, port: int, *, demo: bool, workers: int = 1) -> None:
    django.setup()
    _check_workers(workers)
    from django.db import connection

    from campaign.project.backups import back_up_daily
    from campaign.project.hosts import listening_url, remember_url
    from campaign.project.serving.greeting import greeting
    from campaign.project.serving.static import gather
    from campaign.project.serving.workers import supervise, work

    with _listen(host, port) as listener, hold_the_folder(alone=False):
        prepare(demo=demo)
        gather()
        threading.Thread(target=back_up_daily, daemon=True).start()
        remember_url(listening_url(listener.getsockname()[0], port))
        _print(greeting(demo=demo))
        connection.close()
        if workers == 1:
            work(listener)
        else:
            supervise(listener, workers)


def _check_workers(workers: int) -> None:
    if not 1 <= workers <= MAX_WORKERS:
        raise Refusal("bad_workers", "--workers is a number from 1 to {most}.", most=MAX_WORKERS)
    on_postgres = "postgresql" in settings.DATABASES["default"]["ENGINE"]
    lacking = [
        not on_postgres and "PostgreSQL (set DATABASE_URL), since SQLite has one writer at a time",
        not settings.REDIS_URL and "Redis (set REDIS_URL), to carry a roll to the other workers' sockets",
        os.name != "posix" and "Linux or macOS, to share a port",
    ]
    if workers > 1 and any(lacking):
        needs = "; and ".join(one for one in lacking if one)
        raise Refusal("bad_workers", "More than one worker needs {needs}.", needs=needs)


def _print(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    print(text.encode(encoding, errors="replace").decode(encoding), flush=True)


def _listen(host: str, port: int) -> socket.socket:
    if not 1 <= port <= 65535:
        raise Refusal("bad_port", "A port is a number from 1 to 65535, not {port}.", port=port)
    try:
        family, _kind, _protocol, _name, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(where, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            cause = "Cannot listen on {host}, port {port}: {error}."
            raise Refusal("cannot_listen", cause, host=host, port=port, error=error.strerror) from None
        raise Refusal(
            "port_in_use",
            "Port {port} is already in use. Is Shirma running in another window? Stop it, or choose another port:\n"
            '  shirma serve --port {other}      or      make run ARGS="--port {other}"',
            port=port,
            other=port + 1 if port < 65535 else 8000,
        ) from None
