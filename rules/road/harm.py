from __future__ import annotations

from msgspec import Struct

from rules.refusal import Phrase
from rules.road.boxes import Boxes

KINDS = {
    "ordinary": Phrase("Ordinary"),
    "heavy": Phrase("Heavy"),
    "explosion": Phrase("Explosion"),
    "fire": Phrase("Fire"),
}


class Harm(Struct, frozen=True, omit_defaults=True):
    amount: int = 0
    kind: str = "ordinary"
    track: str = "health"
    pierces: bool = False
    attack: bool = False  # on the helpless, it kills
    morale: int = 0
    ammo: int = 0  # what a partner supplies
    ignites: bool = False


def past_armour(harm: Harm, armour: int) -> int:
    """Armour stops ordinary harm from outside, and nothing heavier."""
    goes_through = harm.kind != "ordinary" or harm.pierces or harm.track == "morale"
    return harm.amount if goes_through else max(0, harm.amount - armour)


def past_hull(harm: Harm, hull: int) -> int:
    return harm.amount if harm.pierces or harm.kind == "fire" else max(0, harm.amount - hull)


def to_person(tracks: dict[str, Boxes], harm: Harm, armour: int) -> dict[str, Boxes]:
    after = dict(tracks)
    if harm.kind == "explosion":
        after |= {name: tracks[name].lose(harm.amount) for name in ("health", "energy")}
    elif harm.kind != "ordinary":
        after[harm.track] = tracks[harm.track].lose(harm.amount)
    else:
        after[harm.track] = tracks[harm.track].cross(past_armour(harm, armour))
    if "morale" in after:
        after["morale"] = after["morale"].cross(harm.morale)
    return after


def kills(health: Boxes, harm: Harm, armour: int = 0) -> bool:
    return harm.attack and past_armour(harm, armour) > 0 and not health.clean


def to_vehicle(track: Boxes, harm: Harm, hull: int) -> Boxes:
    amount = past_hull(harm, hull)
    return track.batter(amount) if harm.kind == "ordinary" else track.lose(amount)


def burn(stage: int) -> Harm:
    """The result is the harm of one turn on fire."""
    return Harm(max(0, stage - 1), "fire")
