"""A marine's sheet: only what was put in. Everything else is worked out from it."""

from __future__ import annotations

from msgspec import Struct, field
from msgspec.structs import replace

from rules.tarawa.settings import Settings

# Players use the English names in either language.
ATTRIBUTES = {name: name.title() for name in ("combat", "physics", "grit", "intellectual", "leadership", "luck")}
ACTION_ATTRIBUTES = {name: label for name, label in ATTRIBUTES.items() if name != "luck"}
COUNTERS = {name: name.title() for name in ("condition", "morale", "stress", "shock")}
MAX_ATTRIBUTE = 20
MAX_COUNTER = 999


class Pool(Struct, frozen=True):
    """What has become of an attribute's points."""

    spent: int = 0  # today, a point burned today included
    burned: int = 0  # on earlier days
    burned_today: int = 0


class Marine(Struct, frozen=True):
    combat: int = 0
    physics: int = 0
    grit: int = 0
    intellectual: int = 0
    leadership: int = 0
    luck: int = 0
    pools: dict[str, Pool] = field(default_factory=lambda: dict.fromkeys(ATTRIBUTES, Pool()))
    condition: int = 12
    morale: int = 12
    stress: int = 0
    shock: int = 0
    rank: str = ""
    role: str = ""
    skills: str = ""

    def score(self, name: str) -> int:
        """An attribute or a counter, by name."""
        return int(getattr(self, name))


def recruit(settings: Settings) -> Marine:
    return Marine(condition=settings.condition_start, morale=settings.morale_start)


def ceiling(marine: Marine, counter: str, settings: Settings) -> int:
    return settings.condition_start if counter == "condition" else MAX_COUNTER


def move(marine: Marine, counter: str, by: int, settings: Settings) -> Marine:
    """Moves a counter, which stops at its bounds."""
    return replace(marine, **{counter: max(0, min(marine.score(counter) + by, ceiling(marine, counter, settings)))})
