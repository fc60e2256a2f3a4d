"""The bot listens to Telegram by long polling, which needs no public address."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from typing import Any

from django.db import DatabaseError, close_old_connections

from campaign.notices.bot_commands import handle
from campaign.notices.channels.outgoing import NotSentError
from campaign.notices.channels.telegram import bot_id, bot_token, call, checked_name, known_name
from campaign.notices.host_values import host_value, keep_host_value
from rules.refusal import Refusal

WAIT = 25  # seconds that Telegram holds a poll open
SHORTEST_POLL = 0.2  # a relay may not hold one open
LONGEST_PAUSE = 60
OFFSET, FAILURE = "bot offset", "bot failure"
UPDATES = ["message", "callback_query", "my_chat_member"]

logger = logging.getLogger(__name__)


def listen(may_go_on: Callable[[], bool]) -> None:
    failures = 0
    while may_go_on() and (token := bot_token()):
        started = time.monotonic()
        try:
            _poll(token, may_go_on)
        except (NotSentError, Refusal) as error:
            _note(str(error))
            asked = getattr(error, "retry_after", None)
            wake_at = time.monotonic() + (asked or min(2**failures, LONGEST_PAUSE))
            failures = min(failures + 1, 10)
            while time.monotonic() < wake_at and may_go_on() and bot_token() == token:
                time.sleep(1)
        else:
            failures = 0
            _note("")
            time.sleep(max(0, started + SHORTEST_POLL - time.monotonic()))


def _note(failure: str) -> None:
    if (host_value(FAILURE) or "") != failure:
        keep_host_value(FAILURE, failure)


def _poll(token: str, may_go_on: Callable[[], bool]) -> None:
    name = known_name(token) or checked_name(token)
    offset = (host_value(OFFSET) or {}).get(bot_id(token), 0)
    # After a failure the first poll returns at once, so that the host's page need not wait to say that all is well.
    asked = {"offset": offset, "timeout": 0 if host_value(FAILURE) else WAIT, "allowed_updates": UPDATES}
    close_old_connections()  # PostgreSQL's pool gets its connection back while this waits
    updates: list[dict[str, Any]] = call("getUpdates", asked, token, timeout=WAIT + 10)
    for update in updates:
        if not may_go_on() or bot_token() != token:
            return
        try:
            handle(update, name)
        except DatabaseError:
            raise
        except Exception:  # or one odd update would be fetched again for ever
            logger.exception("The bot could not read an update")
        keep_host_value(OFFSET, {bot_id(token): update["update_id"] + 1})
