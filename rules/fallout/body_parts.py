"""An aimed attack is harder, and more often critical, the smaller the part that it names."""

from __future__ import annotations

from typing import NamedTuple

from rules.refusal import Phrase
from rules.statuses import REMOVED, TURN


class BodyPart(NamedTuple):
    name: Phrase
    melee: int  # the penalty to hit
    ranged: int
    critical: int  # what it adds to the critical chance
    injuries: tuple[str, ...]  # that a critical hit there may leave


PARTS = {
    "legs": BodyPart(Phrase("Legs"), 10, 20, 20, ("crippled-leg", "knocked-down")),
    "arms": BodyPart(Phrase("Arms"), 15, 30, 10, ("crippled-arm", "knocked-down")),
    "groin": BodyPart(Phrase("Groin"), 15, 30, 20, ("knocked-down", "crippled")),
    "head": BodyPart(Phrase("Head"), 20, 40, 25, ("knocked-down", "blinded", "crippled")),
    "eyes": BodyPart(Phrase("Eyes"), 30, 60, 30, ("blinded", "knocked-down")),
}
PART_NAMES = {part_id: part.name for part_id, part in PARTS.items()}
INJURIES = {
    "crippled": (Phrase("Crippled"), REMOVED),
    "crippled-leg": (Phrase("Crippled leg"), REMOVED),
    "crippled-arm": (Phrase("Crippled arm"), REMOVED),
    "blinded": (Phrase("Blinded"), REMOVED),
    "knocked-down": (Phrase("Knocked down"), TURN),
}
