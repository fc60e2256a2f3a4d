"""A page may say what it showed of an action. If that has changed since, the action is refused and shown again.

The page sends a digest as the argument `promise`. It is made only of what that seat may see, and never of dice.
"""

from __future__ import annotations

import hashlib

import msgspec

from campaign.engine.play import Play
from campaign.log.cards import plain_text, values_for, write
from campaign.models import Entry
from rules.refusal import Phrase, Refusal


class Changed(Refusal):
    status = 409

    def __init__(self) -> None:
        super().__init__("changed", Phrase("Something has changed since this was shown. Look at it again."))


def preview_digest(shown: object) -> str:
    """`shown` is anything that can be JSON, such as a roll's modifiers and its price."""
    encoded = msgspec.json.encode(shown, enc_hook=str.__str__, order="sorted")
    return hashlib.md5(encoded, usedforsecurity=False).hexdigest()[:16]


def refuse_if_stale(play: Play, shown: object) -> None:
    """An action with a preview or a price passes here what its page would show now, from the same function."""
    promise, play.promise = play.promise, ""
    if promise and promise != preview_digest(shown):
        raise Changed


def as_rehearsed(play: Play, entry: Entry) -> str:
    """A rehearsal shows the card as the acting seat gets it."""
    values = values_for(entry, play.actor)
    return plain_text(write(entry.message, values, play.game), values)
