"""Gunfire leaves these statuses, and the rules react to them."""

from __future__ import annotations

from rules.refusal import Phrase
from rules.statuses import REMOVED, SCENE, TURN

HALTED, PINNED, STOPPED, DISARMED, AIMING = "halted", "pinned", "stopped", "disarmed", "aiming"
LEFT_BY_A_MOVE = {
    HALTED: Phrase("Halted"),
    PINNED: Phrase("Pinned"),
    STOPPED: Phrase("Stopped"),
    DISARMED: Phrase("Disarmed"),
}
NAMES = LEFT_BY_A_MOVE | {AIMING: Phrase("Aiming")}
UNDER_FIRE = (HALTED, PINNED)  # These fall on a whole area, and last only until the shooter's next move.
LASTS = {HALTED: SCENE, PINNED: SCENE, STOPPED: TURN, DISARMED: REMOVED, AIMING: SCENE}
