"""A player's seat has a share of the server's room for text, far above what a campaign takes."""

from __future__ import annotations

from typing import Any

from campaign.engine.play import Play
from campaign.models import TextUsed
from rules.files import FileTooLarge
from rules.refusal import Phrase

SHARE = 10_000_000  # characters
SHORT = 300  # An action with no more text than this is never counted or refused, so rolls go on.


def _length(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_length, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0


def count_text(play: Play) -> None:
    if play.seat.is_gm or not play.seat.pk or (length := _length(dict(play.given))) <= SHORT:
        return
    used, _is_new = TextUsed.objects.get_or_create(seat_id=play.seat.pk)
    used.characters += length
    if used.characters > SHARE:
        cause = Phrase("One seat may write {limit} million characters, and this one has. Ask the GM for a new seat.")
        raise FileTooLarge("no_room", cause, limit=SHARE // 10**6)
    used.save()
