"""A marine's sheet holds only what was put in. Everything else is worked out from it."""

from __future__ import annotations

from typing import Annotated

from msgspec import Struct, field

from rules.tarawa.effect import WEAPONS
from rules.tarawa.settings import Settings
from rules.text import one_of

# Players use the English names in either language.
ATTRIBUTES = {name: name.title() for name in ("combat", "physics", "grit", "intellectual", "leadership", "luck")}
ACTION_ATTRIBUTES = {name: label for name, label in ATTRIBUTES.items() if name != "luck"}
COUNTERS = {name: name.title() for name in ("condition", "morale", "stress", "shock")}
MAX_ATTRIBUTE = 20
MAX_COUNTER = 999


class Pool(Struct, frozen=True):
    """A pool says what has become of an attribute's points."""

    spent: int = 0  # today, a point burned today included
    gifted: int = 0  # received today
    burned: int = 0  # on earlier days
    burned_today: int = 0


class Item(Struct, frozen=True):
    id: int
    name: dict[str, str]  # by language
    load: int
    pack: bool = False
    weapon: Annotated[str, one_of(("", *WEAPONS))] = ""  # its class of task dice
    count: int = 1  # Its load is that of them all.


class LastingState(Struct, frozen=True):
    """A lasting state, such as thirst or a wound, lowers maximum Condition until it is removed."""

    id: int
    name: dict[str, str]
    points: int = 0
    share: str | None = None  # such as "1/4"
    wound: bool = False  # comrades can see it
    out_of_action: bool = False


class Rush(Struct, frozen=True):
    """A rush is adrenaline that waits for the action roll that it will fuel."""

    scene: int
    bonus: int
    dropped: int  # Condition: the crash comes after that roll


class Rest(Struct, frozen=True):
    """The rest in progress keeps how far it has got, so that two parts give what one would."""

    minutes: int = 0
    idle_minutes: int = 0
    stress_shed: int = 0
    stress_halved: bool = False
    morale_raised: bool = False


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
    gear: tuple[Item, ...] = ()
    pack_dropped: bool = False
    states: tuple[LastingState, ...] = ()
    adrenaline_debt: int = 0
    rush: Rush | None = None
    rest: Rest = Rest()
    shock_minutes: int = 0  # toward the next point wearing off
    gm_modifier: int = 0  # for his next action roll
    allowed_to_act: bool = False  # once, though he is unfit
    pass_offered: str = ""
    pass_taken: bool = False  # it counts on the ladder until a turn of his is applied
    commander: bool = False
    tank: str = ""  # the name of the one that he rides in
    commands_tank: bool = False

    def score(self, name: str) -> int:
        """`name` is an attribute or a counter."""
        return int(getattr(self, name))


def recruit(settings: Settings) -> Marine:
    return Marine(condition=settings.condition_start, morale=settings.morale_start)


def half_up(number: int) -> int:
    return -(-number // 2)
