"""Every action roll gathers its modifiers here, whatever started it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Phrase, Refusal
from rules.tarawa.body import is_out_of_action
from rules.tarawa.load import USUAL_MOVEMENT, load, load_penalty
from rules.tarawa.marine import Marine, Rest
from rules.tarawa.mind import rush_in
from rules.tarawa.settings import Settings

CAP = 30
PER_SHOCK = -5
WATCHING = -10
BY_SITUATION = {"winded": Phrase("Winded"), "shaken": Phrase("Shaken"), "low-morale": Phrase("Low Morale")}


class Part(Struct, frozen=True, omit_defaults=True):
    source: str
    value: int
    capped: bool = True  # an ordinary modifier
    off: bool = False  # switched off for this roll
    detail: str = ""


class Declared(Struct, frozen=True):
    """This much is said before the die is thrown."""

    attribute: str
    scene: int = 0
    movement: str | None = None
    watching: str = ""  # the comrade's name
    buy_off_shock: int = 0
    switched_off: Sequence[str] = ()
    given: Sequence[Part] = ()  # typed in, set by the turn, or brought by a status


def ordinary(parts: Sequence[Part]) -> int:
    return sum(part.value for part in parts if part.capped and not part.off)


def total(parts: Sequence[Part]) -> int:
    return max(-CAP, min(CAP, ordinary(parts))) + sum(part.value for part in parts if not part.capped and not part.off)


def _condition_for_the_roll(marine: Marine, scene: int) -> int:
    return marine.condition + rush_in(marine, scene).dropped


def by_situation(marine: Marine, scene: int, settings: Settings) -> dict[str, int]:
    penalties = {
        "winded": settings.winded_penalty * (_condition_for_the_roll(marine, scene) <= settings.winded_at),
        "shaken": settings.shaken_penalty * (marine.stress >= marine.morale),
        "low-morale": settings.low_morale_penalty * (marine.morale <= settings.low_morale_at),
    }
    return {source: value for source, value in penalties.items() if value}


def gather(marine: Marine, declared: Declared, settings: Settings) -> tuple[Part, ...]:
    parts = []
    if declared.attribute in USUAL_MOVEMENT and load(marine):
        movement = declared.movement or USUAL_MOVEMENT[declared.attribute]
        parts.append(Part("load", load_penalty(load(marine), movement), detail=movement))
    for source, value in by_situation(marine, declared.scene, settings).items():
        parts.append(Part(source, value, off=source in declared.switched_off))
    outside_the_cap = {
        "shock": PER_SHOCK * marine.shock,
        "bought-off": -PER_SHOCK * declared.buy_off_shock,
        "adrenaline": rush_in(marine, declared.scene).bonus,
    }
    parts += [part for part in (Part("gm", marine.gm_modifier), *declared.given) if part.value]
    parts += [Part(source, value, capped=False) for source, value in outside_the_cap.items() if value]
    if declared.watching:
        parts.append(Part("watching", WATCHING, capped=False, detail=declared.watching))
    return tuple(parts)


def check_fit(marine: Marine, scene: int) -> None:
    """Only a player's own action is checked. The GM may roll for anyone."""
    if marine.allowed_to_act:
        return
    if is_out_of_action(marine):
        raise Refusal("unfit", Phrase("This marine is out of action. The GM can allow one roll."))
    if not _condition_for_the_roll(marine, scene):
        raise Refusal("unfit", Phrase("At Condition 0 a marine cannot act. The GM can allow one roll."))
    if not marine.morale:
        raise Refusal("unfit", Phrase("Combat Fatigue: at Morale 0 a marine cannot act. The GM can allow one roll."))


def act(marine: Marine, buy_off_shock: int = 0) -> Marine:
    """After an action, a marine has paid for it, used up what was waiting for it, and is no longer resting."""
    if buy_off_shock > marine.shock:
        raise Refusal("not_that_much_shock", Phrase("There is only {shock} Shock to buy off."), shock=marine.shock)
    if buy_off_shock > marine.condition:
        cause = Phrase("Buying off Shock costs 1 Condition a point, and Condition is {condition}.")
        raise Refusal("cannot_pay", cause, condition=marine.condition)
    condition = marine.condition - buy_off_shock
    return replace(marine, condition=condition, rush=None, gm_modifier=0, allowed_to_act=False, rest=Rest())
