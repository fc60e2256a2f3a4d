"""What harm does to a person or a vehicle."""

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


def to_person(tracks: dict[str, Boxes], harm: Harm, armour: int) -> dict[str, Boxes]:
    """Armour stops ordinary harm from outside, and nothing heavier."""
    after = dict(tracks)
    if harm.kind == "explosion":
        after |= {name: tracks[name].lose(harm.amount) for name in ("health", "energy")}
    elif harm.kind != "ordinary":
        after[harm.track] = tracks[harm.track].lose(harm.amount)
    else:
        stopped = 0 if harm.pierces or harm.track == "morale" else armour
        after[harm.track] = tracks[harm.track].cross(max(0, harm.amount - stopped))
    if "morale" in after:
        after["morale"] = after["morale"].cross(harm.morale)
    return after


def kills(health: Boxes, harm: Harm) -> bool:
    return harm.attack and harm.amount > 0 and not health.clean


def to_vehicle(track: Boxes, harm: Harm, hull: int) -> Boxes:
    amount = harm.amount if harm.pierces or harm.kind == "fire" else max(0, harm.amount - hull)
    return track.batter(amount) if harm.kind == "ordinary" else track.lose(amount)


def burn(stage: int) -> Harm:
    """A turn on fire."""
    return Harm(max(0, stage - 1), "fire")
