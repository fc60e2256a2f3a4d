from __future__ import annotations

from rules.refusal import Phrase
from rules.tarawa.marine import Marine, half_up

MOVEMENTS = {"none": Phrase("From one spot"), "light": Phrase("Light movement"), "heavy": Phrase("Heavy movement")}
USUAL_MOVEMENT = {"combat": "light", "physics": "heavy"}  # load hinders no other attribute
# From this load up: the penalty for light and for heavy movement.
_PENALTIES = ((6, -15, -20), (4, -10, -15), (2, -5, -10), (1, 0, -5))


def _gear(marine: Marine) -> int:
    return sum(item.load for item in marine.gear if not item.pack)


def carried_free(marine: Marine) -> int:
    return min(_gear(marine), half_up(marine.physics))


def load(marine: Marine) -> int:
    """The pack is added afterwards, and Physics never cancels it."""
    pack = 0 if marine.pack_dropped else sum(item.load for item in marine.gear if item.pack)
    return _gear(marine) - carried_free(marine) + pack


def load_penalty(carried: int, movement: str) -> int:
    for least, light, heavy in _PENALTIES:
        if carried >= least:
            return {"none": 0, "light": light, "heavy": heavy}[movement]
    return 0
