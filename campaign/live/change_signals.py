"""Whoever holds sockets is told that a table has moved on. A lost hint costs only a moment, as the hub polls too."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from campaign.engine.hooks import AFTER_COMMIT, Committed

PROCESSES = "shirma"  # the layer's one group, with one channel in it for each server process
TIMEOUT = 2


@dataclass
class Listener:
    """The listener is this process's hub, once it runs."""

    loop: asyncio.AbstractEventLoop | None = None
    hear: Callable[[int, int, Committed | None], None] | None = None
    spread: Callable[[dict[str, Any]], None] | None = None  # acts on a message, and passes it to the other processes


LISTENER = Listener()


def announce(table_id: int, seq: int, committed: Committed | None = None) -> None:
    if LISTENER.loop and LISTENER.hear:
        LISTENER.loop.call_soon_threadsafe(LISTENER.hear, table_id, seq, committed)
    else:
        async_to_sync(broadcast)({"type": "entry", "table": table_id, "seq": seq})


AFTER_COMMIT.append(lambda committed: announce(committed.entry.table_id, committed.entry.seq, committed))


def fingerprint(session: str) -> str:
    """A fingerprint names a session without being a key to it."""
    return hashlib.sha256(session.encode()).hexdigest()


@receiver(user_logged_out)
def announce_sign_out(request: HttpRequest, **rest: Any) -> None:
    if not request.session.session_key:
        return
    message = {"type": "signed_out", "session": fingerprint(request.session.session_key)}
    if LISTENER.loop and LISTENER.spread:
        LISTENER.loop.call_soon_threadsafe(LISTENER.spread, message)
    else:
        async_to_sync(broadcast)(message)


async def broadcast(message: dict[str, Any]) -> bool:
    try:
        await asyncio.wait_for(get_channel_layer().group_send(PROCESSES, message), TIMEOUT)
    except Exception:  # each layer has errors of its own, and none of them may fail an action
        return False
    return True


def layer_answers() -> bool:
    if LISTENER.loop:
        return asyncio.run_coroutine_threadsafe(broadcast({"type": "ping"}), LISTENER.loop).result()
    return async_to_sync(broadcast)({"type": "ping"})
