"""Actions may come as frames on a page's socket. They meet the same checks and refusals as those that come by HTTP."""

from __future__ import annotations

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from django.db import close_old_connections

from campaign.core.dialects import in_dialect_of
from campaign.core.games import GAMES
from campaign.core.held_seats import seat_by_token
from campaign.core.state import TableState
from campaign.engine.actions import SEATED
from campaign.engine.perform import Unseated, perform
from campaign.engine.rates import TooOften
from campaign.live.hub import HUB
from campaign.live.socket import TableSocket
from campaign.live.watchers import Watcher, is_signed_in
from campaign.panels.updates import answer_to_tap
from campaign.web.access import SignedOut
from campaign.web.errors import as_json, failure_as_refusal
from campaign.web.form_arguments import arguments_in, form_of
from campaign.web.pages.line import COMMAND, typed_intent
from rules.files import MEGABYTE
from rules.refusal import Forbidden, Phrase, Refusal

MOST_WAITING = 4 * MEGABYTE  # of one socket's frames
LONG_REQUEST = 8192  # A longer frame or form may take a while to read, so it keeps out of the way of rolls.
LEAST_WEIGHT = 4096  # what a short frame counts for, so that a thousand may wait

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(4, thread_name_prefix="frame")
_for_long_frames = ThreadPoolExecutor(1, thread_name_prefix="long frame")


class ActingSocket(TableSocket):
    """A socket's frames are run one at a time, in the order in which they came."""

    waiting = 0
    turn: asyncio.Lock | None = None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.watcher and text_data and text_data.lstrip().startswith("{")):
            await super().receive(text_data, bytes_data)
            return
        weight = max(len(text_data), LEAST_WEIGHT)
        if self.waiting + weight > MOST_WAITING or self.watcher.wire.paused:
            busy = TooOften("too_often", Phrase("Too many actions are waiting on this socket. Wait for their answers."))
            self.answer(self.watcher, _refused(self.watcher, _read(text_data), busy))
            return
        self.waiting += weight
        HUB.spawn(self.run_in_turn(self.watcher, text_data, weight))

    async def run_in_turn(self, watcher: Watcher, text: str, weight: int) -> None:
        self.turn = self.turn or asyncio.Lock()
        async with self.turn:
            threads = _for_long_frames if len(text) > LONG_REQUEST else _threads
            answer = await asyncio.get_running_loop().run_in_executor(threads, _on_a_thread, watcher, text)
        self.waiting -= weight
        self.answer(watcher, answer)

    def answer(self, watcher: Watcher, text: bytes) -> None:
        if not watcher.wire.paused:  # it will find the answer among the taps of its next update
            watcher.wire.send(text)


def _on_a_thread(watcher: Watcher, text: str) -> bytes:
    try:
        return answer_to(watcher, text)
    finally:
        close_old_connections()


def answer_to(watcher: Watcher, text: str) -> bytes:
    frame = _read(text)
    try:
        with in_dialect_of(GAMES[watcher.game], watcher.language):
            return msgspec.json.encode({"key": _key_of(frame), **_act(watcher, frame)})
    except Refusal as refusal:
        return _refused(watcher, frame, refusal)
    except Exception as error:
        logger.exception("An action on a socket failed")
        return _refused(watcher, frame, failure_as_refusal(error))


def _read(text: str) -> dict[str, Any]:
    try:
        frame: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return frame


def _key_of(frame: dict[str, Any]) -> Any:
    key = frame.get("key")
    return key if isinstance(key, str) and key.isprintable() else None


def _refused(watcher: Watcher, frame: dict[str, Any], refusal: Refusal) -> bytes:
    with in_dialect_of(GAMES[watcher.game], watcher.language):
        return json.dumps({"key": _key_of(frame), **as_json(refusal)}).encode()


def _act(watcher: Watcher, frame: dict[str, Any]) -> dict[str, Any]:
    action, given, key = frame.get("do"), frame.get("arguments", {}), frame.get("key", "")
    if not (isinstance(action, str) and isinstance(given, dict) and isinstance(key, str)):
        cause = Phrase("A frame is one JSON object: “do” and “key” are text, and “arguments” is an object.")
        raise Refusal("bad_json", cause)
    if watcher.session and not is_signed_in(watcher):
        raise SignedOut
    if watcher.seat.role not in SEATED:
        raise Forbidden("not_allowed", Phrase("This seat cannot do this."))
    if action != COMMAND:
        return answer_to_tap(perform(watcher.seat, action, arguments_in(form_of(given)), key).entry)
    seat = seat_by_token(watcher.seat.token)
    if seat is None:
        raise Unseated
    line = {name: str(value) for name, value in given.items()}
    return answer_to_tap(perform(seat, *typed_intent(TableState(seat.table), seat, line), key).entry)
