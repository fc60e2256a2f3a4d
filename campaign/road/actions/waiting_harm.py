"""Harm and danger wait in these records until the GM rules on them."""

from __future__ import annotations

from msgspec import Struct

from campaign.engine.records import RecordKind
from rules.refusal import Phrase
from rules.road.harm import Harm


class Pending(Struct, frozen=True):
    attacker: int
    target: int
    harm: Harm
    gunfire: bool = False  # on a vehicle it counts only if it hits the machinery
    roll: int | None = None


PENDING = RecordKind("harm", Pending, Phrase("That harm is no longer waiting."), says_it_waits=True)


class Danger(Struct, frozen=True):
    """A character has chosen to be put in danger, and the GM has yet to say what comes of it."""

    roll: int
    scene: int


DANGERS = RecordKind("danger", Danger, Phrase("That danger has passed."))
