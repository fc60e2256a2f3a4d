"""`shirma serve`."""

from __future__ import annotations

import errno
import os
import socket
import sys
import threading

import django

from campaign.project.database import prepare
from rules.refusal import Refusal

BACKLOG = 1024
MAX_FRAME_IN = 1024  # a page only ever says which sheet it shows


def serve(host: str, port: int, *, demo: bool) -> None:
    address = _free_address(host, port)
    django.setup()
    from campaign.project.backups import back_up_daily, hold_the_folder

    held = hold_the_folder(alone=False)
    prepare()
    threading.Thread(target=back_up_daily, daemon=True).start()

    from daphne.server import Server
    from django.db import connection

    from campaign.demo import add_demo_tables
    from campaign.live.watchers import MAX_MESSAGE
    from campaign.project.asgi import application
    from campaign.project.greeting import greeting
    from campaign.project.hosts import listening_url, remember_url

    remember_url(listening_url(address, port))
    if demo:
        add_demo_tables()
    text = greeting(demo=demo)
    connection.close()

    interface = address.replace(":", r"\:")
    server = Server(
        application,
        endpoints=[f"tcp:port={port}:interface={interface}:backlog={BACKLOG}"],
        websocket_max_frame_size=MAX_FRAME_IN,
        websocket_max_message_size=MAX_MESSAGE,  # in either direction
        ready_callable=lambda: _print(text),
    )
    with held:
        server.run()
    if not server.listening_addresses:
        raise _port_in_use(port)


def _print(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    print(text.encode(encoding, errors="replace").decode(encoding), flush=True)


def _free_address(host: str, port: int) -> str:
    """Tries the port first, since daphne only logs a failure to listen."""
    if not 1 <= port <= 65535:
        raise Refusal("bad_port", "A port is a number from 1 to 65535, not {port}.", port=port)
    try:
        family, kind, _protocol, _name, where = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family, kind) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(where)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _port_in_use(port) from None
        cause = "Cannot listen on {host}, port {port}: {error}."
        raise Refusal("cannot_listen", cause, host=host, port=port, error=error.strerror) from None
    return str(where[0])


def _port_in_use(port: int) -> Refusal:
    return Refusal(
        "port_in_use",
        "Port {port} is already in use. Is Shirma running in another window? Stop it, or choose another port:\n"
        '  shirma serve --port {other}      or      make run ARGS="--port {other}"',
        port=port,
        other=port + 1 if port < 65535 else 8000,
    )
