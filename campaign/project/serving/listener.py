from __future__ import annotations

import errno
import socket

from rules.refusal import Refusal

BACKLOG = 1024


def listen(host: str, port: int) -> socket.socket:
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
