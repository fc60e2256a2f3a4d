from __future__ import annotations

import re
import time
from typing import Any

from django.conf import settings

from campaign.notices.channels import http
from campaign.notices.channels.outgoing import (
    GoneError,
    MovedError,
    NotSentError,
    Parcel,
    TooSoonError,
    cut,
    length,
    without_pings,
)
from campaign.notices.host_values import host_value, keep_host_value
from rules.refusal import Phrase, Refusal

TOKEN, NAME = "bot token", "bot name"
LONGEST = 4096
# Seconds between messages: to one person, to one group, and in all. Each is a little over Telegram's own.
PRIVATE_PACE, GROUP_PACE, PACE = 1.1, 3.1, 0.04
_free_at: dict[str, float] = {}  # by chat; under "" the time that Telegram has asked the whole bot to wait for


class BotRefusedError(NotSentError):
    def __init__(self, status: int, answer: dict[str, Any], token: str) -> None:
        self.status, self.said = status, str(answer.get("description", "")).replace(token, "***")
        self.details = answer["parameters"] if isinstance(answer.get("parameters"), dict) else {}
        wait = self.details.get("retry_after")
        super().__init__(f"HTTP {status} {self.said}".strip(), wait if isinstance(wait, int | float) else None)


def bot_token() -> str:
    return str(settings.SHIRMA_TELEGRAM_TOKEN or host_value(TOKEN) or "")


def bot_id(token: str) -> str:
    return token.partition(":")[0]


def call(method: str, arguments: dict[str, Any], token: str = "", timeout: float = http.TIMEOUT) -> Any:
    if not (token := token or bot_token()):
        raise NotSentError("The bot has no token")
    response = http.post(f"{settings.SHIRMA_TELEGRAM_API}/bot{token}/{method}", json=arguments, timeout=timeout)
    answer = http.json_of(response)
    if not answer.get("ok"):
        raise BotRefusedError(response.status_code, answer, token)
    return answer.get("result")


def checked_name(token: str) -> str:
    """Telegram is asked whose token this is."""
    if not re.fullmatch(r"[0-9]{1,20}:[\w-]{1,100}", token, re.ASCII):
        raise Refusal("bad_token", Phrase("A bot's token looks like 123456:ABC-def. BotFather gives it."))
    try:
        name = str(call("getMe", {}, token)["username"])
    except NotSentError as error:
        if isinstance(error, BotRefusedError) and error.status in (401, 404):
            raise Refusal("bad_token", Phrase("Telegram does not know this token.")) from None
        cause = Phrase("Telegram cannot be reached from this server: {cause}. If it is blocked, set HTTPS_PROXY.")
        raise Refusal("no_telegram", cause, cause=str(error)) from None
    keep_host_value(NAME, {bot_id(token): name})
    return name


def known_name(token: str) -> str:
    return str((host_value(NAME) or {}).get(bot_id(token), ""))


def bot_name() -> str:
    if not (token := bot_token()):
        raise Refusal("no_telegram", Phrase("This server has no Telegram bot. Its host can add one."))
    return known_name(token) or checked_name(token)


def _keep_pace(chat: str) -> None:
    now = time.monotonic()
    if (wait := max(_free_at.get(chat, 0), _free_at.get("", 0)) - now) > 0:
        raise TooSoonError(wait)
    for past in [one for one, free in _free_at.items() if free <= now]:
        del _free_at[past]
    time.sleep(PACE)


def send(parcel: Parcel) -> None:
    chat, _slash, topic = parcel.address.partition("/")
    _keep_pace(chat)
    # With no `parse_mode`, nothing in the text is markup.
    text = without_pings("\n".join(filter(None, (parcel.subject, parcel.text))))
    text = "\n\n".join(filter(None, (cut(text, LONGEST - length(parcel.link) - 2), parcel.link)))
    message: dict[str, Any] = {"chat_id": int(chat), "text": text, "link_preview_options": {"is_disabled": True}}
    if topic:
        message["message_thread_id"] = int(topic)
    if parcel.buttons:
        rows = [[{"text": label, "callback_data": data}] for label, data in parcel.buttons]
        message["reply_markup"] = {"inline_keyboard": rows}
    try:
        call("sendMessage", message)
    except BotRefusedError as refused:
        if moved_to := refused.details.get("migrate_to_chat_id"):
            raise MovedError(str(moved_to)) from None
        is_telegrams_own = refused.said != ""  # a block page on the way may answer 403 too
        if (refused.status == 403 and is_telegrams_own) or re.search(
            "(chat|thread) not found|TOPIC_DELETED", refused.said
        ):
            raise GoneError(str(refused)) from None
        if refused.retry_after:
            _free_at[""] = time.monotonic() + refused.retry_after
        raise
    finally:
        _free_at[chat] = time.monotonic() + (GROUP_PACE if chat.startswith("-") else PRIVATE_PACE)
