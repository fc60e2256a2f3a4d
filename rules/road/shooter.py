"""A character's sheet."""

from __future__ import annotations

from msgspec import Struct

from rules.refusal import Phrase
from rules.refusal import Phrase as _

STATS: dict[str, Phrase] = {
    "might": _("Might"),
    "aim": _("Aim"),
    "expertise": _("Expertise"),
    "personality": _("Personality"),
    "luck": _("Luck"),
}
LOWEST_STAT = -1
HIGHEST_STAT = 2


class Shooter(Struct, frozen=True):
    might: int = 0
    aim: int = 0
    expertise: int = 0
    personality: int = 0
    luck: int = 0

    def stat(self, name: str | None) -> int:
        return int(getattr(self, name)) if name else 0
